"""Finds the town, region or country that a name most likely means."""

import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from kreo.config.home import Home
from kreo.config.settings import Settings
from kreo.places.names import NICKNAMES
from kreo.places.place import Place, name_key
from kreo.places.tables import read_tables
from kreo.places.zones import country_of_zone, drop_zone_words, find_named_zone

# How much larger a foreign place must be to win. In Britain, "I live in Perth" means Scotland,
# while "time in Perth" means Australia.
_NEARBY_WEIGHT = 60
_FARAWAY_WEIGHT = 3
_COUNTRY_WEIGHT = 4
_OTHER_NAME_WEIGHT = 0.1
_RIVAL_SHARE = 0.3
_MAIN_ZONE_SHARE = 0.03
_MAX_NAME_CHARACTERS = 80
_PARTS_OF_AREAS = frozenset(
    {"north", "south", "east", "west", "northern", "southern", "eastern", "western", "central"}
    | {"downtown", "upstate", "greater", "mainland"}
)

_TOWNS = """
SELECT *, coalesce(
    (SELECT name FROM areas WHERE areas.country = towns.country AND areas.region = towns.region),
    (SELECT name FROM areas WHERE areas.country = towns.country AND areas.region = ''), ''
) AS within FROM town_names JOIN towns ON id = town WHERE key = ?
"""
_LARGEST_BY_ZONE = """
SELECT name, zone, latitude, longitude, max(population) AS population, sum(population) AS total
FROM towns WHERE country = :country AND :region IN ('', region) GROUP BY zone ORDER BY 5 DESC
"""
_WELL_KNOWN = """
SELECT key FROM areas WHERE NOT is_code UNION ALL SELECT key FROM town_names
JOIN towns ON id = town WHERE is_main AND population > 300000
"""


@dataclass(frozen=True)
class Gazetteer:
    """The first search that needs the table of towns builds it, which takes a second or two."""

    folder: Path
    country: str
    """The user's own, whose places are preferred."""

    @classmethod
    def of(cls, settings: Settings) -> "Gazetteer":
        return cls(Home.find().data, home_country(settings))

    def find(self, name: str, *, mend_spelling: bool = False) -> Place | None:
        """A place with a position, such as where the user lives."""
        return self._search(name, _NEARBY_WEIGHT, mend_spelling)

    def find_clock(self, name: str, *, mend_spelling: bool = False) -> Place | None:
        """A place or zone whose time is wanted. Only its name and zone can be relied on."""
        return find_named_zone(name) or self._search(name, _FARAWAY_WEIGHT, mend_spelling)

    def find_zone(self, name: str) -> str | None:
        place = self.find_clock(name)
        return place.zone if place else None

    def _search(self, name: str, home_weight: int, mend_spelling: bool) -> Place | None:
        key = drop_zone_words(name_key(name))
        if not key or len(name) > _MAX_NAME_CHARACTERS:
            return None

        def read(database: sqlite3.Connection) -> Place | None:
            search = _Search(database, self.country, home_weight)
            for candidate in _list_readings(key, name):
                if place := search.choose(candidate):
                    return place
            return search.choose(_mend(database, key)) if mend_spelling else None

        return read_tables(self.folder, read)


def home_country(settings: Settings) -> str:
    """The zone comes first, since many PCs outside America are left set to en_US."""
    return country_of_zone(settings.timezone) or settings.locale.rpartition("_")[2]


def _list_readings(key: str, name: str) -> Iterator[str]:
    yield name_key(NICKNAMES.get(key, key))
    first, _, rest = key.partition(" ")
    if first in _PARTS_OF_AREAS and rest:
        yield name_key(NICKNAMES.get(rest, rest))
    if key.endswith((" city", " area")):
        yield key.rpartition(" ")[0]
    # The tables hold no counties, so "Leeds, West Yorkshire" has to be plain Leeds.
    if "," in name:
        yield name_key(name.partition(",")[0])


def _mend(database: sqlite3.Connection, key: str) -> str:
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    known = [row["key"] for row in database.execute(_WELL_KNOWN)]
    slips = 0 if len(key) < 5 else 1 if len(key) < 9 else 2
    nearest = process.extractOne(key, known, scorer=OSA.distance, score_cutoff=slips)
    return str(nearest[0]) if nearest else key


@dataclass(frozen=True)
class _Search:
    database: sqlite3.Connection
    country: str
    home_weight: int

    def choose(self, key: str) -> Place | None:
        scored = [*self._score_areas(key), *self._score_towns(key)] or self._score_qualified(key)
        if not scored:
            return None
        (top, best), *others = sorted(scored, key=lambda pair: -pair[0])
        rivals = {place.full_name: place for score, place in others if score > top * _RIVAL_SHARE}
        rivals.pop(best.full_name, None)
        return replace(best, rivals=tuple(rivals.values())[:3])

    def _weigh(self, row: sqlite3.Row) -> int:
        return self.home_weight if row["country"] == self.country else 1

    def _score_towns(
        self, key: str, area: sqlite3.Row | None = None
    ) -> Iterator[tuple[float, Place]]:
        for row in self.database.execute(_TOWNS, [key]):
            if area is None or (
                area["country"] == row["country"] and area["region"] in ("", row["region"])
            ):
                weight = self._weigh(row) * (1 if row["is_main"] else _OTHER_NAME_WEIGHT)
                yield row["population"] * weight, _to_city(row, row["within"])

    def _score_qualified(self, key: str) -> list[tuple[float, Place]]:
        """Reads "perth scotland", "portland in maine" and "austin tx usa"."""
        words = key.split()
        for split in range(len(words) - 1, 0, -1):
            town = " ".join(words[:split]).removesuffix(" in")
            town = town if self._has_town(town) else name_key(NICKNAMES.get(town, "").split(",")[0])
            for end in range(len(words), split, -1):
                if end < len(words) and not self._list_areas(" ".join(words[end:])):
                    continue
                areas = self._list_areas(" ".join(words[split:end]))
                if scored := [pair for area in areas for pair in self._score_towns(town, area)]:
                    return scored
        return []

    def _has_town(self, key: str) -> bool:
        return any(self._score_towns(key))

    def _list_areas(self, key: str) -> list[sqlite3.Row]:
        return self.database.execute(
            "SELECT * FROM areas WHERE key = ?", [name_key(key)]
        ).fetchall()

    def _score_areas(self, key: str) -> Iterator[tuple[float, Place]]:
        for area in self._list_areas(key):
            rows = self.database.execute(_LARGEST_BY_ZONE, dict(area)).fetchall()
            if area["is_code"] or not rows:
                continue
            total = sum(row["total"] for row in rows)
            cities = tuple(
                _to_city(row, area["name"])
                for row in rows
                if row is rows[0] or row["total"] >= total * _MAIN_ZONE_SHARE
            )
            place = replace(
                cities[0],
                name=area["name"],
                kind="region" if area["region"] else "country",
                within="US" if area["country"] == "US" and area["region"] else "",
                population=total,
                cities=cities,
            )
            yield total * self._weigh(area) * (1 if area["region"] else _COUNTRY_WEIGHT), place


def _to_city(row: sqlite3.Row, within: str) -> Place:
    position = row["latitude"], row["longitude"]
    return Place(row["name"], "city", row["zone"], *position, within, row["population"])
