"""Sets of token keys, by which a rule knows that a sentence isn't worth trying."""

from collections.abc import Iterable
from functools import cache

Keys = frozenset[str]


@cache
def share(keys: Keys) -> Keys:
    """The grammar has thousands of rules, and far fewer distinct sets of keys."""
    return keys


def unite(sets: Iterable[Keys | None]) -> Keys | None:
    """None stands for every key."""
    keys: set[str] = set()
    for one in sets:
        if one is None:
            return None
        keys |= one
    return frozenset(keys)
