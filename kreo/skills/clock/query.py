"""A question about the time or the date, once it has been read."""

from typing import Literal

from kreo.domain.value import Value
from kreo.language.durations import Unit
from kreo.language.when import When

Kind = Literal[
    "time", "convert", "difference", "zone", "change", "rezone",
    "date", "until", "since", "between", "week", "leap", "length",
]  # fmt: skip


class Query(Value):
    kind: Kind
    place: str = ""
    other: str = ""
    """The place to convert to or compare with."""
    when: When | None = None
    end: When | None = None
    unit: Unit | Literal["working day"] | None = None
    is_past: bool = False
    """A date with no year is the last one, not the next."""
    refers_back: bool = False
    """It asks about "that", the day last spoken of."""
    direction: Literal["forward", "back"] | None = None
    evidence: Literal["plain", "likely", "weak"] = "likely"
    """How well the words show a question about clocks, without the place's help."""
