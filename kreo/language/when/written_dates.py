"""Rules for dates of the calendar: "the 3rd of April", "Apr 3, 2027", "3/4", "2027-04-03"."""

import re
from typing import Any

from kreo.language.durations import duration, unit
from kreo.language.numbers import digits, integer, ordinal
from kreo.language.rules import Rule, either, one_of, phrase, token, words
from kreo.language.tokens import NUMERIC, Span, Token
from kreo.language.when import names
from kreo.language.when.clocks import meridiem, o_clock
from kreo.language.when.model import (
    CalendarDay,
)


def _in_full(year: int) -> int:
    return year if year >= 100 else year + (2000 if year < 70 else 1900)


def _after_apostrophe(year: int, span: Span) -> int | None:
    marked = span.source.text[: span.source.tokens[span.start].start].endswith((" '", " ’"))
    return _in_full(year) if marked and len(span.words[0]) == 2 else None


_years = duration.map(
    lambda length: (
        None if length.months % 12 or length.days or length.seconds else length.months // 12
    )
)
#: The fields that say which year: "2028", "of next year".
in_year: Rule[dict[str, int]] = phrase(
    "[of|in|-|/] [the year] {year}",
    "[of] {year_offset} year",
    year=either(names.year, digits.map_span(_after_apostrophe)),
    year_offset=either(names.step, words({"the": 0})),
) | phrase("in {ahead} [time]", "{ahead} from now", "{back} ago", ahead=_years, back=_years).build(
    lambda ahead=0, back=0: {"year_offset": ahead - back}
)

# A little over 31, so that "32 March" is asked about rather than overlooked.
day_number = either(ordinal, integer.not_before(either(meridiem, o_clock, unit))).where(
    lambda number: 1 <= number < 40
)
day_ordinal: Rule[int] = ordinal.where(lambda number: 1 <= number < 40).not_before(
    one_of(
        """one floor page chapter time item reminder task alarm timer place row line step round
        attempt try draft edition half birthday anniversary grade street avenue dose pill tablet"""
    )
)


def _make_date(day: int, month: int, year: dict[str, Any] | None = None) -> CalendarDay:
    return CalendarDay(day=day, month=month, **(year or {}))


def _read_day_and_year(found: Token) -> tuple[int, int] | None:
    """The end of "Apr.6.2027", which is one token."""
    fields = re.fullmatch(r"([1-9]|[0-3][1-9]|[1-3]0)\.((?:19|20)\d\d)", found.word)
    return (int(fields[1]), int(fields[2])) if fields else None


_short_year = phrase("(-|/) {n}", n=digits.where(lambda n: 10 <= n < 100)).build(
    lambda n: {"year": _in_full(n)}
)
worded_date: Rule[CalendarDay] = either(
    phrase(
        "[the] {day} [day] [of|-|/] {month} [{year}]",
        "{month} [the|-|/] {day} [{year}]",
        "{year} [-|/] {month} [-|/] {day}",
        "{year} [-|/] {day} [-|/] {month}",
        day=day_number,
        month=names.month,
        year=either(in_year, _short_year.not_before(meridiem)),
    ).build(_make_date),
    phrase(
        "[the] {day} [of] {month} {year}",
        "{month} {figure} {year}",
        figure=day_number.map_span(lambda n, span: n if span.words[0].isdigit() else None),
        day=day_number,
        month=names.month,
        # Smaller numbers are hours: "14 April 9".
        year=digits.where(lambda n: 12 < n < 100).not_before(
            either(meridiem, unit, digits, phrase("h|%"))
        ),
    ).build(
        # "March 18 9 30" and "March 18 19" more likely end in a time.
        lambda month, year, day=None, figure=None: (
            CalendarDay(day=day or figure, month=month, year=_in_full(year))
            if day or year > 23
            else None
        )
    ),
    phrase("{month} {rest}", month=names.month, rest=token(_read_day_and_year, [NUMERIC])).build(
        lambda month, rest: CalendarDay(day=rest[0], month=month, year=rest[1])
    ),
    phrase("[the] {day} [day] of {offset} month", day=day_number, offset=names.step).build(
        lambda day, offset: CalendarDay(day=day, month_offset=offset)
    ),
    phrase(
        "{offset} month [the] {day}", offset=names.step, day=day_number.where(lambda n: n > 12)
    ).build(lambda day, offset: CalendarDay(day=day, month_offset=offset)),
    phrase("[the] {day} [day] of the month", day=day_ordinal).build(CalendarDay),
    phrase("the ides of {month}", month=names.month).build(
        lambda month: _make_date(15 if month in (3, 5, 7, 10) else 13, month)
    ),
)


def _read_numbers(first: int, second: int, third: int | None = None) -> CalendarDay | None:
    if first >= 1900 and third is not None:
        valid = first < 2200 and 1 <= second <= 12 and 1 <= third <= 31
        return CalendarDay(year=first, month=second, day=third) if valid else None
    year = None if third is None else _in_full(third)
    if not (1 <= min(first, second) <= 12 and max(first, second) <= 31):
        return None
    if year is not None and not 1900 <= year < 2200:
        return None
    return CalendarDay(day=first, month=second, year=year, numeric=True)


def _read_one_token(word: str) -> CalendarDay | None:
    fields = (
        [word[:4], word[4:6], word[6:]] if len(word) == 8 and word.isdigit() else word.split(".")
    )
    if len(fields) != 3 or not all(field.isdigit() and len(field) <= 4 for field in fields):
        return None
    return _read_numbers(*map(int, fields))


def _read_dotted(word: str) -> CalendarDay | None:
    first, _, second = word.partition(".")
    is_short = first.isdigit() and second.isdigit() and len(word) <= 5
    return _read_numbers(int(first), int(second)) if is_short else None


def _numbers(*templates: str) -> Rule[CalendarDay]:
    found = phrase(*templates, first=digits, second=digits, third=digits)
    return found.not_before(either(meridiem, unit, phrase("/"))).build(_read_numbers)


full_numeric_date = either(
    _numbers(
        "{first} / {second} / {third}",
        "{first} - {second} - {third}",
        r"{first} \ {second} \ {third}",
    ),
    _numbers("{first} [/|-] {second} {third}").map_span(
        lambda day, span: day if max(map(len, span.words)) == 4 else None
    ),
    token(lambda found: _read_one_token(found.word), [NUMERIC]),
)
slashed_date = _numbers("{first} / {second}")
dashed_date = _numbers("{first} - {second}")
# "4.22" is a time, unless it comes after "on".
dotted_date = token(lambda found: _read_dotted(found.word), [NUMERIC])
