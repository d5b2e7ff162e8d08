"""A place, and the form in which names are compared."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

Kind = Literal["city", "region", "country", "zone"]

# Letters that have no plain form in Unicode's decomposition.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i", "&": "and"}
)
_SILENT = re.compile(r"[\u0300-\u036f'’‘ʻ`.]")
_WORD = re.compile(r"[^\W_]+")
_SHORTENED = {"saint": "st", "fort": "ft", "mount": "mt"}


@dataclass(frozen=True)
class Place:
    """A region or country has the zone and position of its largest city."""

    name: str
    kind: Kind
    zone: str
    latitude: float = 0.0
    longitude: float = 0.0
    within: str = ""
    """The state, province or country that tells it from others of its name."""
    population: int = 0
    cities: tuple["Place", ...] = ()
    """For a region or country, the largest city of each of its main zones, largest first."""
    rivals: tuple["Place", ...] = ()
    """Others of the same name that were nearly as likely to be meant."""

    @property
    def full_name(self) -> str:
        return f"{self.name}, {self.within}" if self.within not in ("", self.name) else self.name


def name_key(name: str) -> str:
    """Lower case with no accents or punctuation, so that "St. Étienne" is "st etienne"."""
    plain = name.casefold()
    if not plain.isascii() or "&" in plain:
        plain = unicodedata.normalize("NFKD", plain).translate(_PLAIN_LETTERS)
    words = _WORD.findall(_SILENT.sub("", plain))
    return " ".join([_SHORTENED.get(word, word) for word in words]).removeprefix("the ")
