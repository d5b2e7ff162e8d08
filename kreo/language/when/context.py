"""What a reading is resolved against, and what resolving gives."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, time, tzinfo
from typing import Literal, get_args

from kreo.config.settings import DayParts, Settings
from kreo.language.when.model import PartOfDay, SunEvent, When

DEFAULT_PARTS: Mapping[PartOfDay, time] = {
    part: getattr(DayParts(), part) for part in get_args(PartOfDay)
}

SunFinder = Callable[[SunEvent, date], datetime | None]
ZoneFinder = Callable[[str], str | None]


def _know_nothing(*_: object) -> None:
    return None


@dataclass(frozen=True)
class TimeContext:
    #: In the user's zone, as a `ZoneInfo`.
    now: datetime
    locale: str = "en_GB"
    parts: Mapping[PartOfDay, time] = field(default_factory=lambda: DEFAULT_PARTS)
    #: None where the user's home is unknown, or the sun doesn't rise or set that day.
    find_sun: SunFinder = _know_nothing
    #: The IANA zone of a place name, or None.
    find_zone: ZoneFinder = _know_nothing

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

    def has_passed(self, moment: datetime) -> bool:
        # Datetimes in one zone compare by wall clock, which misleads when the clocks go back.
        return moment.timestamp() <= self.now.timestamp()


def context_from(
    settings: Settings,
    now: datetime,
    *,
    find_sun: SunFinder = _know_nothing,
    find_zone: ZoneFinder = _know_nothing,
) -> TimeContext:
    """A `now` without a zone is taken to be the user's wall-clock time."""
    local = now.astimezone(settings.zone) if now.tzinfo else now.replace(tzinfo=settings.zone)
    parts = {part: getattr(settings.day_parts, part) for part in DEFAULT_PARTS}
    return TimeContext(local, settings.locale, parts, find_sun, find_zone)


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


class UnclearError(Exception):
    """Carries a doubt out of the resolver's depths. Callers only ever see the doubt."""

    def __init__(self, kind: DoubtKind, question: str, *candidates: When) -> None:
        super().__init__(question)
        self.doubt = Doubt(kind, question, candidates)


@dataclass(frozen=True)
class Period:
    start: datetime
    #: Exclusive.
    end: datetime
    #: Reads after "Nothing is due": "today", "on Friday 12 March", "in April".
    label: str
