"""Rules for days: "tomorrow", "next Friday", "3/4", "the last Monday of May", "next week"."""

from typing import Any

from kreo.language.durations import Duration, duration, unit
from kreo.language.numbers import amount, digits, integer, ordinal
from kreo.language.rules import Rule, either, one_of, phrase, token, words
from kreo.language.tokens import NUMERIC, Span
from kreo.language.when import names
from kreo.language.when.clocks import meridiem, o_clock, part_of_day
from kreo.language.when.holidays import holiday_name
from kreo.language.when.model import (
    WORKING_DAYS,
    CalendarDay,
    Clock,
    Day,
    Holiday,
    NthDay,
    RelativeDay,
    ShiftedDay,
    Stretch,
    StretchUnit,
    Weekday,
    When,
)
from kreo.language.when.pieces import Piece, Strength, make_piece

_TODAY = RelativeDay(days=0)

_relative_day: Rule[Day] = words(
    {
        "today|this day": 0,
        "tomorrow|tmrw|tmr|tmw|tomoz|[the] (next|following) day": 1,
        "[the] day after (tomorrow|tmrw|tmr)|overmorrow": 2,
        "yesterday|the previous day": -1,
        "[the] day before yesterday": -2,
    }
).map(lambda days: RelativeDay(days=days))


def _weekday_as(template: str, placed: Weekday) -> Rule[Day]:
    return phrase(template, weekday=names.weekday).map(lambda slots: placed.but(**slots))


_placed_weekday: Rule[Day] = either(
    _weekday_as("this {weekday}", Weekday(weekday=0, which="this")),
    _weekday_as("[this|the] (coming|upcoming) {weekday}|{weekday} coming", Weekday(weekday=0)),
    _weekday_as(
        "[the] (next|following) {weekday}|{weekday} next", Weekday(weekday=0, which="week", weeks=1)
    ),
    _weekday_as("[the] {weekday} after next", Weekday(weekday=0, which="week", weeks=2)),
    _weekday_as("(last|[this] past|[the] previous) {weekday}", Weekday(weekday=0, which="last")),
    _weekday_as("[the] {weekday} before last", Weekday(weekday=0, which="week", weeks=-2)),
)

#: The fields that say which year: "2028", "of next year".
_in_year: Rule[dict[str, int]] = phrase(
    "[of|in|-|/] [the year] {year}",
    "[of] {year_offset} year",
    year=names.year,
    year_offset=names.step,
) | phrase("in {length}", length=duration).build(
    lambda length: (
        None
        if length.months % 12 or length != Duration(months=length.months)
        else {"year_offset": length.months // 12}
    )
)

_UNITS: dict[str, StretchUnit] = {
    "week|wk": "week",
    "weekend|week end|wkend": "weekend",
    "month": "month",
    "quarter|qtr": "quarter",
    "year|yr": "year",
}
_stretch_unit = words(_UNITS)
_named_month: Rule[Stretch] = either(
    phrase("[this] {month} [{year}]", month=names.month, year=_in_year).build(
        lambda month, year=None: Stretch(unit="month", month=month, **(year or {}))
    ),
    phrase("{offset} {month}", offset=names.step, month=names.month).build(
        lambda offset, month: Stretch(unit="month", month=month, offset=offset or None)
    ),
)
_stepped: Rule[Stretch] = either(
    phrase("{offset} {unit}", offset=names.step, unit=_stretch_unit).build(Stretch),
    phrase("[the] {unit} after next", unit=_stretch_unit).build(
        lambda unit: Stretch(unit=unit, offset=2)
    ),
    phrase("[the] {unit} before last", unit=_stretch_unit).build(
        lambda unit: Stretch(unit=unit, offset=-2)
    ),
)
_this_unit = phrase("[the] {unit}", unit=_stretch_unit).build(Stretch)
_named_year = names.year.map(lambda year: Stretch(unit="year", year=year))
stretch: Rule[Stretch] = either(_stepped, _named_month, _this_unit, _named_year)
_edge = words({"(start|beginning) of": "start", "middle of|mid": "middle", "end of": "end"})
_stretch_edge: Rule[Day] = phrase("[the] {edge} {whole}", edge=_edge, whole=stretch).build(
    lambda edge, whole: whole.but(edge=edge)
)

# A little over 31, so that "32 March" is asked about rather than overlooked.
_day_number = either(ordinal, integer.not_before(either(meridiem, o_clock, unit))).where(
    lambda number: 1 <= number < 40
)
day_ordinal: Rule[int] = ordinal.where(lambda number: 1 <= number < 40).not_before(
    one_of(
        """one floor page chapter time item reminder task alarm timer place row line step round
        attempt try draft edition half birthday anniversary grade street avenue dose pill tablet"""
    )
)


def _in_full(year: int) -> int:
    return year if year >= 100 else year + (2000 if year < 70 else 1900)


def _make_date(day: int, month: int, year: dict[str, Any] | None = None) -> CalendarDay:
    return CalendarDay(day=day, month=month, **(year or {}))


_short_year = phrase("(-|/) {n}", n=digits.where(lambda n: 10 <= n < 100)).build(
    lambda n: {"year": _in_full(n)}
)
_worded_date: Rule[CalendarDay] = either(
    phrase(
        "[the] {day} [day] [of|-|/] {month} [{year}]",
        "{month} [the|-|/] {day} [{year}]",
        "{year} [-|/] {month} [-|/] {day}",
        "{year} [-|/] {day} [-|/] {month}",
        day=_day_number,
        month=names.month,
        year=either(_in_year, _short_year.not_before(meridiem)),
    ).build(_make_date),
    phrase(
        "[the] {day} [of] {month} {year}",
        day=_day_number,
        month=names.month,
        # Smaller numbers are hours: "14 April 9".
        year=digits.where(lambda n: 12 < n < 100).not_before(
            either(meridiem, unit, digits, phrase("h|%"))
        ),
    ).build(lambda day, month, year: CalendarDay(day=day, month=month, year=_in_full(year))),
    phrase("[the] {day} [day] of {offset} month", day=_day_number, offset=names.step).build(
        lambda day, offset: CalendarDay(day=day, month_offset=offset)
    ),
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


_full_numeric = either(
    _numbers("{first} / {second} / {third}", "{first} - {second} - {third}"),
    _numbers("{first} [/|-] {second} {third}").map_span(
        lambda day, span: day if max(map(len, span.words)) == 4 else None
    ),
    token(lambda found: _read_one_token(found.word), [NUMERIC]),
)
_slashed = _numbers("{first} / {second}")
_dashed = _numbers("{first} - {second}")
# "4.22" is a time, unless it comes after "on".
_dotted = token(lambda found: _read_dotted(found.word), [NUMERIC])

#: "first" is 1, "last" is -1 and "second to last" is -2.
position: Rule[int] = either(
    phrase("{n} [to|from] last", n=ordinal).build(lambda n: -n),
    ordinal,
    words({"last|final": -1, "penultimate|next to last": -2}),
).where(lambda n: 1 <= abs(n) <= 366)
working_day = phrase("weekday[s]|workday[s]|(week|work|working|business) day[s]")
#: The days that a position counts: one weekday, the working days, or () for every day.
counted_days: Rule[tuple[int, ...]] = either(
    names.weekday.map(lambda day: (day,)),
    working_day.means(WORKING_DAYS),
    words({"day": (), "weekend": (5,)}),
)
_nth_day: Rule[Day] = phrase(
    "[the] {nth} {weekdays} (of|in) {within}", nth=position, weekdays=counted_days, within=stretch
).build(NthDay)
_nth_alone: Rule[Day] = phrase("the {nth} {weekdays}", nth=position, weekdays=counted_days).build(
    lambda nth, weekdays: NthDay(nth=nth, weekdays=weekdays, within=Stretch(unit="month"))
)

holiday: Rule[Holiday] = phrase(
    "[{step}] {name} [{year}]", step=names.step, name=holiday_name, year=_in_year
).build(lambda name, step=0, year=None: Holiday(name=name, last=step < 0, **(year or {})))
_stepped_date: Rule[Day] = phrase(
    "{step} {date}", step=names.step, date=either(_worded_date, _slashed, _dashed)
).build(lambda step, date: date.but(last=step < 0))
_plain_weekday: Rule[Day] = names.weekday.map(lambda day: Weekday(weekday=day))
_ordinal_date: Rule[Day] = phrase("the {day}", day=day_ordinal).build(CalendarDay)
_weekday_and_number: Rule[Day] = phrase(
    "{weekday} [the] {day}",
    weekday=names.weekday,
    # "Friday 4" is a time of day.
    day=either(day_ordinal, _day_number.where(lambda number: number > 12)).not_before(
        phrase("[of] {month}", "h", month=names.month)
    ),
).build(CalendarDay)

_sure = either(_relative_day, _placed_weekday, _nth_day, _stepped_date, _full_numeric, _stepped)
_anchor = either(
    _sure, _worded_date, holiday, _plain_weekday, _ordinal_date, _slashed, _stretch_edge
)
_direction = words({"after|from|following": 1, "before|prior to|ahead of": -1})
_whole_days = either(
    duration, words({"the day": Duration(days=1), "the week": Duration(days=7)})
).where(lambda length: not length.seconds)
_some_days = either(
    either(names.weekday, names.plural_weekday).map(lambda day: (day,)),
    working_day.means(WORKING_DAYS),
)
_how_many = either(ordinal, amount.map(lambda n: int(n) if n.denominator == 1 else None)).where(
    lambda count: 1 <= count <= 5000
)


def _step_days(days: tuple[int, ...], count: int = 1, way: int = 1, base: Day = _TODAY) -> Day:
    return ShiftedDay(base=base, weekdays=days, steps=count * way)


_shifted: Rule[Day] = either(
    phrase("[in] {by} {way} {base}", by=_whole_days, way=_direction, base=_anchor).build(
        lambda by, way, base: ShiftedDay(base=base, by=by * way)
    ),
    phrase(
        "{by} [on] {base}",
        by=_whole_days.where(lambda length: length.days in (7, 14, 21) and not length.months),
        base=either(_plain_weekday, _relative_day),
    ).build(ShiftedDay),
    phrase(
        "{base} {by}",
        base=either(_plain_weekday, _relative_day),
        by=words({"week": Duration(days=7), "fortnight": Duration(days=14)}),
    ).build(ShiftedDay),
    phrase(
        "[the] [{count}] {days} {way} (now|{base})",
        "in {count} {days} [time]",
        "{count} {days} hence",
        count=_how_many,
        days=_some_days,
        way=_direction,
        base=_anchor,
    ).build(_step_days),
    phrase("{count} {days} (ago|back)", count=_how_many, days=_some_days).build(
        lambda count, days: _step_days(days, count, -1)
    ),
    phrase(
        "[the] (closest|nearest) {weekday} to {base}",
        "[the] {weekday} (closest|nearest) [to] {base}",
        weekday=names.weekday,
        base=_anchor,
    ).build(
        lambda weekday, base: ShiftedDay(
            base=base, by=Duration(days=-4), weekdays=(weekday,), steps=1
        )
    ),
    phrase("[the] next {days}", days=working_day.means(WORKING_DAYS)).build(_step_days),
)
_weekend: Rule[Day] = phrase("(at|on|over) the weekend").means(Stretch(unit="weekend"))

#: A day or a stretch of days in any form, with no preposition.
day: Rule[Day] = either(
    _shifted,
    _anchor,
    _weekday_and_number,
    phrase("{weekday} {date}", weekday=names.weekday, date=_worded_date).build(
        lambda weekday, date: date.but(weekday=weekday)
    ),
    stretch,
    day_ordinal.map(lambda number: CalendarDay(day=number)),
)

_ON = "(on|by|around|before|due [on|by]|sometime [on]|later|earlier)"


def _day_piece(template: str, rule: Rule[Day], strength: Strength) -> Rule[Piece]:
    return make_piece(phrase(template, day=rule).slot("day"), strength, lambda day: When(day=day))


def _unless_verb(date: CalendarDay, span: Span) -> CalendarDay | None:
    """In "2 may be enough", May is no month."""
    is_verb = span.words[-1] == "may" and span.source.word(span.end) in ("be", "have", "not")
    return None if is_verb else date


_tonight = either(
    words(
        {
            "[later] (tonight|tonite)": When(day=_TODAY, parts=("night",)),
            "last night": When(day=RelativeDay(days=-1), parts=("night",)),
        }
    ),
    phrase("[later|early|earlier] this {part}", part=part_of_day).build(
        lambda part: When(day=_TODAY, parts=(part,))
    ),
    phrase("[the] (next|following) {part}", part=part_of_day).build(
        lambda part: When(day=RelativeDay(days=1), parts=(part,))
    ),
    phrase("[on] the {part} of {day}", part=part_of_day, day=_anchor).build(
        lambda part, day: When(day=day, parts=(part,))
    ),
    phrase(
        "[at|by] [the] end of [the] {day}",
        day=either(_relative_day, _plain_weekday, _placed_weekday),
    ).build(lambda day: When(day=day, clocks=(Clock(hour=23, minute=59, exact=True),))),
)
_number_alone: Rule[Day] = _day_number.map(lambda number: CalendarDay(day=number))
_in_digits = phrase("the {day}", day=day_ordinal).map_span(
    lambda slots, span: CalendarDay(**slots) if span.words[1].isdigit() else None
)

day_piece: Rule[Piece] = either(
    _day_piece(
        f"[{_ON}] {{day}}",
        either(_shifted, _sure, _worded_date.map_span(_unless_verb)),
        Strength.SURE,
    ),
    _day_piece(
        f"{_ON} {{day}}", either(_plain_weekday, _weekday_and_number, holiday), Strength.SURE
    ),
    _day_piece("[at|by|in|before|around] {day}", _stretch_edge, Strength.SURE),
    _day_piece("{day}", _weekend, Strength.SURE),
    make_piece(phrase("[by] {when}", when=_tonight).slot("when"), Strength.SURE, lambda when: when),
    _day_piece("(in|by|during) {day}", _named_month, Strength.LIKELY),
    _day_piece(f"{_ON} {{day}}", either(_ordinal_date, _slashed, _dashed), Strength.LIKELY),
    _day_piece(
        "on (the {day}|{day})", day_ordinal.map(lambda n: CalendarDay(day=n)), Strength.LIKELY
    ),
    _day_piece("on {day}", _dotted, Strength.LIKELY),
    _day_piece("on the {day}", _number_alone, Strength.LIKELY),
    _day_piece("(on|the) {day}", _number_alone, Strength.BARE),
    _day_piece("[at] {day}", holiday, Strength.LIKELY),
    _day_piece(
        "{day}",
        either(
            names.full_weekday.map(lambda n: Weekday(weekday=n)),
            _weekday_and_number,
            _in_digits,
            _slashed,
        ),
        Strength.LIKELY,
    ),
    _day_piece("[on] {day}", _nth_alone, Strength.BARE),
    _day_piece("[of|in] {day}", either(_stepped, _named_month, _named_year), Strength.BARE),
    _day_piece("{day}", either(_plain_weekday, _ordinal_date, _dashed), Strength.BARE),
    _day_piece("{day}", day_ordinal.map(lambda n: CalendarDay(day=n)), Strength.BARE),
    _day_piece("{day}", phrase("[the] weekend").means(Stretch(unit="weekend")), Strength.BARE),
)
