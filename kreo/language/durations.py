"""Lengths of time. Hours and below are elapsed time; days and above keep the wall clock."""

import re
from datetime import UTC, date, datetime, timedelta
from fractions import Fraction
from typing import Literal, Self

from dateutil.relativedelta import relativedelta
from pydantic import BaseModel, ConfigDict

from kreo.language.numbers import amount, digits, fraction, integer
from kreo.language.rules import Rule, either, phrase, repeated, token, words
from kreo.language.tokens import NUMERIC, Span, Token

Unit = Literal["second", "minute", "hour", "day", "week", "fortnight", "month", "year"]

_DAY_SECONDS = 86_400
_SECONDS: dict[Unit, int] = {"second": 1, "minute": 60, "hour": 3600}
_DAYS: dict[Unit, int] = {"day": 1, "week": 7, "fortnight": 14}
_MONTHS: dict[Unit, int] = {"month": 1, "year": 12}
_LARGEST_LAST: list[Unit] = [*_SECONDS, *_DAYS, *_MONTHS]


class Duration(BaseModel):
    """A week is 7 `days` and a year is 12 `months`. Negative values point into the past."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    months: int = 0
    days: int = 0
    seconds: int = 0

    @classmethod
    def of(cls, count: Fraction | int, unit: Unit) -> Self:
        if unit in _SECONDS:
            return cls(seconds=round(count * _SECONDS[unit]))
        if unit in _DAYS:
            days, rest = divmod(Fraction(count) * _DAYS[unit], 1)
            return cls(days=days, seconds=round(rest * _DAY_SECONDS))
        months, rest = divmod(Fraction(count) * _MONTHS[unit], 1)
        return cls(months=months, days=round(rest * 30))

    def __add__(self, other: "Duration") -> "Duration":
        return Duration(
            months=self.months + other.months,
            days=self.days + other.days,
            seconds=self.seconds + other.seconds,
        )

    def __mul__(self, times: int) -> "Duration":
        return Duration(
            months=self.months * times, days=self.days * times, seconds=self.seconds * times
        )

    def __neg__(self) -> "Duration":
        return self * -1

    @property
    def is_elapsed(self) -> bool:
        """True when it holds no calendar days or months."""
        return not (self.months or self.days)

    @property
    def nominal_seconds(self) -> int:
        """The length with 24-hour days and 30-day months, as a timer counts."""
        return (self.months * 30 + self.days) * _DAY_SECONDS + self.seconds

    def after(self, moment: datetime) -> datetime:
        """In the moment's own zone. Raises OverflowError or ValueError beyond the calendar."""
        moved = moment
        if not self.is_elapsed:
            moved += relativedelta(months=self.months, days=self.days)
        return (moved.astimezone(UTC) + timedelta(seconds=self.seconds)).astimezone(moment.tzinfo)

    def after_day(self, day: date) -> date:
        whole_days = self.days + int(self.seconds / _DAY_SECONDS)
        return day + relativedelta(months=self.months, days=whole_days)


_UNIT_WORDS: dict[str, Unit] = {
    "second[s]|sec[s]": "second",
    "minute[s]|min[s]": "minute",
    "hour[s]|hr[s]": "hour",
    "day[s]": "day",
    "week[s]|wk[s]": "week",
    "fortnight[s]": "fortnight",
    "month[s]|mth[s]|mos": "month",
    "year[s]|yr[s]": "year",
}
_UNIT_LETTERS: dict[str, Unit] = {
    "s": "second",
    "m": "minute",
    "h": "hour",
    "d": "day",
    "w": "week",
    "mo": "month",
    "y": "year",
}

unit: Rule[Unit] = words(_UNIT_WORDS)
_unit_letter = words(_UNIT_LETTERS).map_span(
    lambda letter, span: letter if span.source.word(span.start - 1)[-1:].isdigit() else None
)


def _read_sixtieths(found: Token) -> Fraction | None:
    whole, _, rest = found.word.partition(":")
    fits = len(whole) <= 2 and len(rest) == 2 and rest < "60"
    return int(whole) + Fraction(int(rest), 60) if fits else None


def _read_decimal_comma(_: object, span: Span) -> Fraction | None:
    return Fraction(span.text.replace(",", ".")) if re.fullmatch(r"\d+,\d\d?", span.text) else None


_term: Rule[tuple[Fraction, Unit]] = either(
    phrase(
        "{count} {unit}",
        count=token(_read_sixtieths, [NUMERIC]),
        unit=unit.where(lambda name: name in ("hour", "minute")),
    ).build(lambda count, unit: (count, unit)),
    phrase("{count} decade[s]", count=amount).build(lambda count: (count * 10, "year")),
    phrase(
        "{count} [more|extra|further|additional|full|whole] {unit} [and {part}]",
        count=either(amount, phrase("{a} {b}", a=digits, b=digits).map_span(_read_decimal_comma)),
        unit=either(unit, _unit_letter),
        part=fraction.not_before(phrase("[of] [a|an] {unit}", unit=unit)),
    ).build(lambda count, unit, part=0: (count + part, unit)),
    phrase("{unit} and {part}", unit=unit, part=fraction).build(
        lambda unit, part: (1 + part, unit)
    ),
)


def _add_terms(terms: tuple[tuple[Fraction, Unit], ...]) -> Duration | None:
    sizes = [_LARGEST_LAST.index(name) for _, name in terms]
    if sizes != sorted(set(sizes), reverse=True):
        return None
    return sum((Duration.of(*term) for term in terms), Duration())


def _add_unnamed(term: tuple[Fraction, Unit], rest: int) -> Duration | None:
    """In "1 hour 30" and "2 minutes 15", the last number counts the next unit down."""
    if term[1] not in ("hour", "minute") or not 5 <= rest < 60:
        return None
    return Duration.of(term[0] + Fraction(rest, 60), term[1])


#: "90 seconds", "an hour and a half", "1h30", "2 weeks and 3 days", "a couple of minutes".
duration: Rule[Duration] = either(
    repeated(_term, phrase("and|plus|&")).map(_add_terms),
    phrase("{term} {rest}", term=_term, rest=integer.not_before(either(unit, _unit_letter))).build(
        _add_unnamed
    ),
)
