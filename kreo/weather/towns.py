"""Which place a name means: by the built-in list first, and then by Open-Meteo's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pydantic import BaseModel, Field

from kreo.domain.value import Value
from kreo.places.gazetteer import Gazetteer
from kreo.places.names import COUNTRY_NAMES
from kreo.places.place import Place, name_key
from kreo.places.zones import country_of_zone

_MOST_OFFERED = 4
_MOST_SEARCHES = 4
_RIVAL_SHARE = 0.3


class Spot(Value):
    name: str
    latitude: float
    longitude: float
    zone: str = ""
    remark: str = ""
    """Why this place, where that may surprise."""


@dataclass(frozen=True)
class Unclear:
    names: tuple[str, ...]


class Match(BaseModel):
    """One of the geocoder's results."""

    name: str = Field(max_length=200)
    latitude: float = Field(ge=-90, le=90)
    longitude: float = Field(ge=-180, le=180)
    population: int | None = None
    country_code: str = ""
    country: str = ""
    admin1: str = ""
    admin2: str = ""
    admin3: str = ""

    @property
    def full_name(self) -> str:
        parts = (self.name, self.admin2, self.admin1 or self.country)
        return " ".join(", ".join(dict.fromkeys(filter(None, parts))).split())

    def lies_in(self, region: str) -> bool:
        areas = (self.admin1, self.admin2, self.admin3, self.country, self.country_code)
        known = name_key(" ".join((*areas, *COUNTRY_NAMES.get(self.country_code, ())))).split()
        return all(word in (*known, "in") or self._is_state(word) for word in region.split())

    def _is_state(self, word: str) -> bool:
        """Whether it could be the state's postal code, as "tx" could be that of Texas."""
        state = name_key(self.admin1)
        return len(word) == 2 and word[0] == state[:1] and word[1] in state[1:]


def find_listed(name: str, gazetteer: Gazetteer, *, mend: bool = False) -> Spot | Unclear | None:
    # With its comma, an unknown region is dropped, and "Newport, Shropshire" lands in Wales.
    place = gazetteer.find(name.replace(",", " "), mend_spelling=mend)
    if place is None:
        return None
    if place.cities:
        city = place.cities[0]
        remark = f"I took {city.name} for {place.name}. Name a town for anywhere else."
        return _to_spot(city, remark * (city.name != place.name))
    towns = [place, *(rival for rival in place.rivals if rival.kind == "city")]
    is_home = [country_of_zone(town.zone) == gazetteer.country for town in towns]
    if sum(home == is_home[0] for home in is_home) > 1:
        return Unclear(tuple(town.full_name for town in towns))
    larger = [town.full_name for town in towns if town.population > place.population]
    return _to_spot(place, f"For the other one, say “{larger[0]}”." if larger else "")


def _to_spot(place: Place, remark: str) -> Spot:
    return Spot(
        name=place.full_name,
        latitude=place.latitude,
        longitude=place.longitude,
        zone=place.zone,
        remark=remark,
    )


def split_regions(name: str) -> Iterator[tuple[str, str]]:
    """Each way to read it as a town and a region, since the geocoder takes only the town."""
    town, comma, region = name.partition(",")
    words = town.removeprefix("the ").split()
    for count in range(len(words), 0, -1)[: 1 if comma else _MOST_SEARCHES]:
        yield " ".join(words[:count]), name_key(" ".join([*words[count:], region]))


def choose_match(
    matches: Sequence[Match], town: str, region: str, country: str
) -> Spot | Unclear | None:
    # The geocoder also gives names that are merely alike, and towns by their postcodes.
    is_postcode = any(character.isdigit() for character in town)
    named = [match for match in matches if is_postcode or name_key(match.name) == name_key(town)]
    placed = [match for match in named if match.lies_in(region)]
    placed = [match for match in placed if match.country_code == country] or placed
    if not placed:
        return None
    placed.sort(key=lambda match: -(match.population or 0))
    least = (placed[0].population or 0) * _RIVAL_SHARE
    likely = [match for match in placed if (match.population or 0) >= least]
    names = tuple(dict.fromkeys(match.full_name for match in likely))
    if len(names) > 1:
        return Unclear(names[:_MOST_OFFERED])
    return Spot(name=names[0], latitude=likely[0].latitude, longitude=likely[0].longitude)
