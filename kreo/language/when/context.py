"""What a reading is resolved against, and what resolving gives."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, time, tzinfo
from typing import Literal

from kreo.language.when.model import PartOfDay, SunEvent, When

DEFAULT_PARTS: Mapping[PartOfDay, time] = {
    "morning": time(9),
    "afternoon": time(14),
    "evening": time(18),
    "night": time(20),
}


@dataclass(frozen=True)
class TimeContext:
    #: In the user's zone, as a `ZoneInfo`.
    now: datetime
    locale: str = "en_GB"
    parts: Mapping[PartOfDay, time] = field(default_factory=lambda: DEFAULT_PARTS)
    #: None where the user's home is unknown, or the sun doesn't rise or set that day.
    find_sun: Callable[[SunEvent, date], datetime | None] = lambda _event, _day: None
    #: The IANA zone of a place name, or None.
    find_zone: Callable[[str], str | None] = lambda _place: None

    def __post_init__(self) -> None:
        if self.now.tzinfo is None:
            raise ValueError("A time context needs `now` with a time zone.")

    @property
    def zone(self) -> tzinfo:
        assert self.now.tzinfo is not None
        return self.now.tzinfo

    @property
    def today(self) -> date:
        return self.now.date()


@dataclass(frozen=True)
class Moment:
    #: In the zone that was named, or else the user's.
    at: datetime


@dataclass(frozen=True)
class DateOnly:
    day: date


@dataclass(frozen=True)
class Series:
    #: The rule's DTSTART, in `zone`. Its wall-clock time may be one that the clocks skip.
    first: datetime
    #: RFC 5545, without DTSTART or an "RRULE:" prefix. UNTIL is in UTC.
    rrule: str
    zone: str


Resolved = Moment | DateOnly | Series

DoubtKind = Literal[
    "passed",
    "no_such_date",
    "weekday_mismatch",
    "small_hours",
    "no_time",
    "no_day",
    "no_sun",
    "unknown_zone",
    "impossible",
]


@dataclass(frozen=True)
class Doubt:
    kind: DoubtKind
    question: str
    #: The readings offered, in the question's order. A yes takes a lone one.
    candidates: tuple[When, ...] = ()
    best: Resolved | None = None


Resolution = Resolved | Doubt


@dataclass(frozen=True)
class Period:
    start: datetime
    #: Exclusive.
    end: datetime
    #: Reads after "Nothing is due": "today", "on Friday 12 March", "in April".
    label: str
