"""A piece is one detail of a time phrase, with how sure its words alone make it a time."""

from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple, TypeVar

from kreo.language.rules import Rule
from kreo.language.when.model import When

T = TypeVar("T")


class Strength(IntEnum):
    #: Usually something else: "4", "sat", "morning". A time only as an answer, or beside one.
    BARE = 0
    #: A time unless it describes the next word: "Sunday" but "Sunday roast".
    LIKELY = 1
    SURE = 2


class Piece(NamedTuple):
    when: When
    strength: Strength


def make_piece(rule: Rule[T], strength: Strength, make: Callable[[T], When]) -> Rule[Piece]:
    return rule.map(lambda value: Piece(make(value), strength))
