"""Reads the dates and times of one calendar, each in its zone."""

import re
from datetime import UTC, date, datetime, timedelta, tzinfo
from functools import cache, lru_cache
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from icalendar import vDuration, vUTCOffset
from icalendar.timezone.windows_to_olson import WINDOWS_TO_OLSON

from kreo.domain.errors import InvalidInputError
from kreo.tasks.calendars.components import Component, Property
from kreo.tasks.times import to_instant, to_wall
from kreo.tasks.zones import Observance, build_zone

_MAX_DEFINED_ZONES = 60
_TIME = re.compile(r"\d{4}-?\d\d-?\d\d(T\d\d:?\d\d(:?\d\d)?(\.\d+)?(Z|[+-]\d\d:?\d\d)?)?")


class Zone(NamedTuple):
    name: str
    observances: tuple[Observance, ...] = ()

    @property
    def clock(self) -> tzinfo:
        return build_zone(self.observances) if self.observances else ZoneInfo(self.name)


class Time(NamedTuple):
    value: date
    """A date, or a wall-clock time in `zone`."""
    zone: Zone
    floating: bool = False
    """The file named no zone for it."""

    @property
    def wall(self) -> datetime:
        return to_wall(self.value, UTC)

    @property
    def instant(self) -> datetime:
        return to_instant(self.value, self.zone.clock)


class Clocks:
    def __init__(self, calendar: Component, home_zone: str, warnings: list[str]) -> None:
        self.home = Zone(home_zone)
        self._warnings = warnings
        self._definitions = {
            one.text("TZID").strip('"/'): one for one in calendar.walk("VTIMEZONE")
        }
        self._defined: dict[str, tuple[Observance, ...]] = {}
        # Google writes times in UTC, and names once the zone whose clock they keep.
        name = _guess_name(calendar.text("X-WR-TIMEZONE"))
        self._default = Zone(name) if name else None

    def read(self, found: Property, text: str | None = None) -> Time:
        value = read_time(found.name, found.value if text is None else text)
        if not isinstance(value, datetime):
            return Time(value, self.home, floating=True)
        if value.tzinfo:
            zone = self._default or Zone("UTC")
            return Time(to_wall(value.astimezone(zone.clock), zone.clock), zone)
        if tzid := found.parameter("TZID"):
            return Time(value, self._find_zone(tzid, value.year))
        return Time(value, self._default or self.home, floating=self._default is None)

    def _find_zone(self, tzid: str, year: int) -> Zone:
        name = _guess_name(tzid)
        if name == tzid.strip("/"):
            return Zone(name)
        observances = self._define(tzid.strip("/"))
        if name and (not observances or _agree(name, observances, year)):
            return Zone(name)
        fallback = self._default or self.home
        if observances:
            return Zone(name or fallback.name, observances)
        self._warnings.append(f"The zone {tzid[:80]!r} is not known, so {fallback.name} was used.")
        return fallback

    def _define(self, tzid: str) -> tuple[Observance, ...]:
        if tzid not in self._defined and tzid in self._definitions:
            if len(self._defined) >= _MAX_DEFINED_ZONES:
                raise InvalidInputError("The file defines too many time zones.")
            parts = self._definitions[tzid].walk("STANDARD", "DAYLIGHT")
            self._defined[tzid] = tuple(filter(None, map(_read_observance, parts)))
        return self._defined.get(tzid, ())


def read_time(name: str, text: str) -> date:
    text = text.strip().upper()
    # RFC 5545 allows a leap second, which Python doesn't. Some programs put a Z after a date.
    text = re.sub(r"(T\d{4})60", r"\g<1>59", text) if "T" in text else text.removesuffix("Z")
    try:
        if not _TIME.fullmatch(text):
            raise ValueError(text)
        value = datetime.fromisoformat(text) if "T" in text else date.fromisoformat(text)
    except ValueError:
        raise InvalidInputError(f"{name} is not a real date or time: {text[:40]!r}.") from None
    # Moving these between zones would leave the calendar.
    if value.year in (1, 9999):
        raise InvalidInputError(f"The year {value.year} in {name} is out of range.")
    return value


def read_duration(name: str, text: str) -> timedelta:
    try:
        duration: timedelta = vDuration.from_ical(text.strip().upper())
    except ValueError:
        raise InvalidInputError(f"{name} is not a length of time: {text[:40]!r}.") from None
    return duration


def _read_observance(part: Component) -> Observance | None:
    try:
        offset = vUTCOffset.from_ical(part.text("TZOFFSETTO"))
        before = vUTCOffset.from_ical(part.text("TZOFFSETFROM") or part.text("TZOFFSETTO"))
        texts = [text for found in part.all("RDATE") for text in found.value.split(",")]
        start, *more = (
            to_wall(read_time("DTSTART", text.rstrip("Z")), UTC)
            for text in [part.text("DTSTART") or "16010101", *texts]
        )
    except (ValueError, InvalidInputError):
        return None
    return Observance(
        start=start,
        offset_before_seconds=int(before.total_seconds()),
        offset_seconds=int(offset.total_seconds()),
        rule=part.text("RRULE") or None,
        more_starts=tuple(more),
    )


@cache
def _list_names() -> dict[str, str]:
    # Looked up here, and never as a path, because Windows finds files in any case.
    names = {name.casefold(): name for name in available_timezones()}
    return {name.casefold(): zone for name, zone in WINDOWS_TO_OLSON.items()} | names


def _guess_name(tzid: str) -> str | None:
    """An IANA or Windows name, perhaps after a prefix such as /mozilla.org/20070129_1/."""
    parts = tzid[-200:].casefold().strip("/").split("/")
    found = (_list_names().get("/".join(parts[at:])) for at in range(len(parts)))
    return next(filter(None, found), None)


@lru_cache(maxsize=1024)
def _agree(name: str, observances: tuple[Observance, ...], year: int) -> bool:
    """Whether a file's definition is the known zone, whose future the system keeps up with."""
    days = (datetime(year, 1, 1, 12, tzinfo=UTC) + timedelta(days) for days in range(0, 365, 7))
    known, defined = ZoneInfo(name), build_zone(observances)
    return all(
        at.astimezone(known).utcoffset() == at.astimezone(defined).utcoffset() for at in days
    )
