"""What the time zone database alone can tell, with no table of cities."""

import re
from datetime import UTC, datetime, timedelta, tzinfo
from functools import cache
from importlib.resources import files

from kreo.places.names import ZONE_NAMES
from kreo.places.place import Place, name_key

# Elsewhere zones are named after islands, whose names ("Easter", "Norfolk") mislead.
_NAMED_AFTER_CITIES = re.compile(
    r"(Africa|America|Asia|Australia|Europe)/\w+|Pacific/(Auckland|Honolulu)"
)
_OFFSET = re.compile(r"(?:utc|gmt) ?(\+|-|plus|minus) ?0?([0-9]{1,2})(?::?00)?")
_ZONE_WORDS = frozenset({"time", "zone", "timezone", "standard", "daylight", "summer", "savings"})


@cache
def _countries_by_zone() -> dict[str, str]:
    table = files("tzdata").joinpath("zoneinfo", "zone.tab").read_text(encoding="utf-8")
    rows = (line.split("\t") for line in table.splitlines() if not line.startswith("#"))
    return {row[2]: row[0] for row in rows}


def country_of_zone(zone: str) -> str | None:
    return _countries_by_zone().get(zone)


def drop_zone_words(key: str) -> str:
    """ "pacific standard time" is "pacific"."""
    return " ".join(word for word in key.split() if word not in _ZONE_WORDS)


@cache
def _places_by_name() -> dict[str, Place]:
    places = {}
    for zone, names in ZONE_NAMES.items():
        for name in names:
            places[drop_zone_words(name_key(name))] = Place(names[0], "zone", zone)
    places["gmt"] = Place("GMT", "zone", "UTC")
    for zone in _countries_by_zone():
        city = zone.rpartition("/")[2].replace("_", " ")
        if _NAMED_AFTER_CITIES.fullmatch(zone):
            places[name_key(city)] = Place(city, "city", zone)
        places[name_key(zone)] = Place(city, "city", zone)
    return places


def find_named_zone(name: str) -> Place | None:
    """Reads "Tokyo", "Asia/Tokyo", "EST", "Pacific time" and "UTC+2". It has no position."""
    if offset := _OFFSET.fullmatch(drop_zone_words(name.casefold())):
        hours = int(offset[2]) * (-1 if offset[1] in ("-", "minus") else 1)
        # The signs of the Etc zones are the reverse of everyone else's.
        zone = f"Etc/GMT{-hours:+d}"
        return Place(f"UTC{hours:+d}", "zone", zone) if -12 <= hours <= 14 else None
    return _places_by_name().get(drop_zone_words(name_key(name)))


def utc_offset(zone: tzinfo, at: datetime) -> timedelta:
    return at.astimezone(zone).utcoffset() or timedelta()


def find_clock_change(zone: tzinfo, start: datetime, *, backwards: bool = False) -> datetime | None:
    """The first instant of the next (or last) new offset, in UTC, if there is one in a year."""
    step = timedelta(days=-1 if backwards else 1)
    near = start.astimezone(UTC).replace(second=0, microsecond=0)
    for _ in range(370):
        if utc_offset(zone, near) != utc_offset(zone, near + step):
            early, late = sorted((near, near + step))
            while (minutes := (late - early) // timedelta(minutes=1)) > 1:
                middle = early + timedelta(minutes=minutes // 2)
                unchanged = utc_offset(zone, middle) == utc_offset(zone, early)
                early, late = (middle, late) if unchanged else (early, middle)
            return late
        near += step
    return None
