"""Reads and checks an RFC 5545 repeat rule."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime
from functools import lru_cache

from kreo.domain.errors import InvalidInputError

WEEKDAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
MAX_COUNT = 100_000
_MAX_LENGTH = 2000
_FREQUENCIES = ("MINUTELY", "HOURLY", "DAILY", "WEEKLY", "MONTHLY", "YEARLY")
_RANGES = {
    "INTERVAL": (1, 100_000),
    "COUNT": (1, MAX_COUNT),
    "BYSECOND": (0, 59),
    "BYMINUTE": (0, 59),
    "BYHOUR": (0, 23),
    "BYMONTH": (1, 12),
    "BYMONTHDAY": (-31, 31),
    "BYYEARDAY": (-366, 366),
    "BYWEEKNO": (-53, 53),
    "BYSETPOS": (-366, 366),
}
PART_NAMES = frozenset({"FREQ", "UNTIL", "BYDAY", "WKST", *_RANGES})


@dataclass(frozen=True)
class Days:
    """Which days of a year qualify. An empty field lets every day through."""

    months: tuple[int, ...] = ()
    month_days: tuple[int, ...] = ()
    year_days: tuple[int, ...] = ()
    weeks: tuple[int, ...] = ()
    weekdays: tuple[tuple[int, int], ...] = ()
    """Each is (weekday, which of them), with Monday as 0, and 0 for all of them."""
    week_start: int = 0


@dataclass(frozen=True)
class Rule:
    frequency: str
    interval: int
    count: int | None
    until: date | None
    """A date, a wall-clock time or an instant. It is inclusive."""
    days: Days
    hours: tuple[int, ...]
    minutes: tuple[int, ...]
    seconds: tuple[int, ...]
    positions: tuple[int, ...]

    @property
    def within_day(self) -> bool:
        return self.frequency in ("MINUTELY", "HOURLY")

    @property
    def once_a_day(self) -> bool:
        """Whether no day has more than one occurrence."""
        return not self.within_day and len(self.hours) < 2 and len(self.minutes) < 2

    @property
    def is_plain_interval(self) -> bool:
        """Every so many hours or minutes, with no word of the clock or the calendar."""
        picks = self.hours or self.minutes or self.seconds or self.positions
        return self.within_day and not picks and self.days == Days(week_start=self.days.week_start)


def split_rule(text: str) -> dict[str, str]:
    if len(text) > _MAX_LENGTH:
        raise _mistake(f"it is over {_MAX_LENGTH} characters long")
    parts: dict[str, str] = {}
    for part in filter(None, "".join(text.upper().split()).removeprefix("RRULE:").split(";")):
        name, _, value = part.partition("=")
        if parts.setdefault(name, value) != value:
            raise _mistake(f"it gives {name} twice")
    return parts


def join_rule(parts: dict[str, str]) -> str:
    ordered = sorted(parts.items(), key=lambda part: part[0] != "FREQ")
    return ";".join(f"{name}={value}" for name, value in ordered)


@lru_cache(maxsize=1024)
def read_rule(text: str) -> Rule:
    parts = split_rule(text)
    if unknown := sorted(parts.keys() - PART_NAMES):
        raise _mistake(f"{unknown[0][:40]!r} is not a part of a rule such as FREQ=WEEKLY;BYDAY=MO")
    numbers = {name: _read_numbers(name, parts.get(name)) for name in _RANGES}
    if parts.get("FREQ") == "SECONDLY" or len(numbers["BYSECOND"]) > 1:
        raise _mistake("it repeats by the second, and the most is once a minute")
    if parts.get("FREQ") not in _FREQUENCIES:
        raise _mistake(f"FREQ must be one of {', '.join(_FREQUENCIES)}")
    weekdays = parts["BYDAY"].split(",") if "BYDAY" in parts else []
    return Rule(
        frequency=parts["FREQ"],
        interval=max(numbers["INTERVAL"], default=1),
        count=max(numbers["COUNT"], default=None),
        until=_read_until(parts["UNTIL"]) if "UNTIL" in parts else None,
        days=Days(
            months=numbers["BYMONTH"],
            month_days=numbers["BYMONTHDAY"],
            year_days=numbers["BYYEARDAY"],
            weeks=numbers["BYWEEKNO"],
            weekdays=tuple(sorted({_read_weekday(day) for day in weekdays})),
            week_start=_read_weekday(parts.get("WKST", "MO"))[0],
        ),
        hours=numbers["BYHOUR"],
        minutes=numbers["BYMINUTE"],
        seconds=numbers["BYSECOND"],
        positions=numbers["BYSETPOS"],
    )


def _read_numbers(name: str, text: str | None) -> tuple[int, ...]:
    if text is None:
        return ()
    low, high = _RANGES[name]
    numbers = set()
    for word in text.split(",") if name.startswith("BY") else [text]:
        number = int(word) if re.fullmatch(r"[+-]?[0-9]{1,9}", word) else None
        if number is None or not low <= number <= high or (number == 0 and low < 0):
            but = ", but not 0" if low < 0 else ""
            raise _mistake(f"{name} must be a whole number from {low} to {high:,}{but}")
        numbers.add(number)
    return tuple(sorted(numbers))


def _read_weekday(word: str) -> tuple[int, int]:
    match = re.fullmatch(rf"([+-]?[0-9]{{1,2}})?({'|'.join(WEEKDAYS)})", word)
    if not match or (match[1] and not 1 <= abs(int(match[1])) <= 53):
        raise _mistake(f"{word[:40]!r} is not a weekday such as MO or -1FR")
    return WEEKDAYS.index(match[2]), int(match[1] or 0)


def _read_until(text: str) -> date:
    try:
        until = date.fromisoformat(text) if "T" not in text else datetime.fromisoformat(text)
        return until.astimezone(UTC) if isinstance(until, datetime) and until.tzinfo else until
    except (ValueError, OverflowError):
        raise _mistake("UNTIL must be a date or time such as 20270310T150000Z") from None


def _mistake(cause: str) -> InvalidInputError:
    return InvalidInputError(f"The repeat rule can't be used: {cause}.")
