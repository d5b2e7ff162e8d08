"""Rules for days: "tomorrow", "next Friday", "3/4", "the last Monday of May", "next week"."""

from kreo.language.durations import Duration, duration
from kreo.language.numbers import amount, digits, ordinal
from kreo.language.rules import Rule, either, phrase, words
from kreo.language.when import names
from kreo.language.when.holidays import holiday_name
from kreo.language.when.model import (
    WORKING_DAYS,
    CalendarDay,
    Day,
    Holiday,
    NthDay,
    RelativeDay,
    ShiftedDay,
    Stretch,
    StretchUnit,
    Weekday,
)
from kreo.language.when.written_dates import (
    dashed_date,
    day_number,
    day_ordinal,
    full_numeric_date,
    in_year,
    slashed_date,
    worded_date,
)

TODAY = RelativeDay(days=0)

relative_day: Rule[Day] = words(
    {
        "today|2day|this day|[the] (current|present) (day|date)|[the] same day": 0,
        "tomorrow|tmrw|tmr|tmw|tomoz|2moro|2morrow|[the] (next|following) day": 1,
        "[the] day after (tomorrow|tmrw|tmr)|overmorrow": 2,
        "yesterday|yday|[the] previous day|the past day": -1,
        "[the] day before yesterday": -2,
    }
).map(lambda days: RelativeDay(days=days))


def _weekday_as(template: str, placed: Weekday) -> Rule[Day]:
    return phrase(template, weekday=names.weekday).map(lambda slots: placed.but(**slots))


placed_weekday: Rule[Day] = either(
    _weekday_as("this {weekday}", Weekday(weekday=0, which="this")),
    _weekday_as(
        "[this|the] (coming|upcoming) {weekday}|[this] {weekday} coming", Weekday(weekday=0)
    ),
    _weekday_as(
        "[the] (next|following) {weekday}|{weekday} next", Weekday(weekday=0, which="week", weeks=1)
    ),
    _weekday_as(
        "[the] {weekday} after next|next next {weekday}", Weekday(weekday=0, which="week", weeks=2)
    ),
    _weekday_as("(last|[this] past|[the] previous) {weekday}", Weekday(weekday=0, which="last")),
    _weekday_as("[the] {weekday} before last", Weekday(weekday=0, which="week", weeks=-2)),
)

_UNITS: dict[str, StretchUnit] = {
    "week|wk": "week",
    "weekend|week end|wkend": "weekend",
    "month": "month",
    "quarter|qtr": "quarter",
    "year|yr": "year",
}
_stretch_unit = words(_UNITS)
named_month: Rule[Stretch] = either(
    phrase("[this] {month} [{year}]", month=names.month, year=in_year).build(
        lambda month, year=None: Stretch(unit="month", month=month, **(year or {}))
    ),
    phrase("{offset} {month}", offset=names.step, month=names.month).build(
        lambda offset, month: Stretch(unit="month", month=month, offset=offset or None)
    ),
    phrase(
        "{year} (-|/) {month}",
        "{month} / {year}",
        year=names.year,
        month=digits.where(lambda number: 1 <= number <= 12),
    )
    .not_before(phrase("-|/"))
    .build(lambda year, month: Stretch(unit="month", month=month, year=year)),
)
stepped_stretch: Rule[Stretch] = either(
    phrase("{offset} {unit}", offset=names.step, unit=_stretch_unit).build(Stretch),
    phrase("[the] {unit} after next", unit=_stretch_unit).build(
        lambda unit: Stretch(unit=unit, offset=2)
    ),
    phrase("[the] {unit} before last", unit=_stretch_unit).build(
        lambda unit: Stretch(unit=unit, offset=-2)
    ),
)
_this_unit = phrase("[the] {unit}", unit=_stretch_unit).build(Stretch)
named_year = names.year.map(lambda year: Stretch(unit="year", year=year))
stretch: Rule[Stretch] = either(stepped_stretch, named_month, _this_unit, named_year)
_edge = words({"(start|beginning) of": "start", "middle of|mid": "middle", "end of": "end"})
stretch_edge: Rule[Day] = either(
    phrase(
        "[the] {edge} {whole}",
        "{part} [in] {named}",
        edge=_edge,
        whole=stretch,
        part=words({"early": "start", "late": "end"}),
        named=either(stepped_stretch, named_month),
    ).build(
        lambda edge=None, part=None, whole=None, named=None: (whole or named).but(edge=edge or part)
    ),
    words({"eow": "week", "eom|month end": "month", "eoy|year end": "year"}).map(
        lambda unit: Stretch(unit=unit, edge="end")
    ),
)

#: "first" is 1, "last" is -1 and "second to last" is -2.
position: Rule[int] = either(
    phrase("{n} [to|from] last", n=ordinal).build(lambda n: -n),
    ordinal,
    words({"last|final": -1, "penultimate|next to last": -2}),
).where(lambda n: 1 <= abs(n) <= 366)
working_day = phrase("weekday[s]|workday[s]|(week|work|working|business|school) day[s]")
#: The days that a position counts: one weekday, the working days, or () for every day.
counted_days: Rule[tuple[int, ...]] = either(
    names.weekday.map(lambda day: (day,)),
    working_day.means(WORKING_DAYS),
    words({"day": (), "weekend": (5,)}),
)
_counted_in_stretch = either(counted_days, words({"[full] week": (0,)}))
_nth_day: Rule[Day] = phrase(
    "[the] {nth} {weekdays} (of|in) {within}",
    "the {nth} {weekdays} {within}",
    nth=position,
    weekdays=_counted_in_stretch,
    within=stretch,
).build(NthDay)
nth_day_alone: Rule[Day] = phrase(
    "the {nth} {weekdays}", nth=position, weekdays=counted_days
).build(lambda nth, weekdays: NthDay(nth=nth, weekdays=weekdays, within=Stretch(unit="month")))

holiday: Rule[Holiday] = phrase(
    "[{step}] {name} [{year}]", "{year} {name}", step=names.step, name=holiday_name, year=in_year
).build(lambda name, step=0, year=None: Holiday(name=name, last=step < 0, **(year or {})))
_stepped_date: Rule[Day] = phrase(
    "{step} {date}", step=names.step, date=either(worded_date, slashed_date, dashed_date)
).build(lambda step, date: date.but(last=step < 0))
plain_weekday: Rule[Day] = names.weekday.map(lambda day: Weekday(weekday=day))
ordinal_date: Rule[Day] = phrase("the {day}", day=day_ordinal).build(CalendarDay)
weekday_and_number: Rule[Day] = phrase(
    "{weekday} [the] {day}",
    weekday=names.weekday,
    # "Friday 4" is a time of day.
    day=either(day_ordinal, day_number.where(lambda number: number > 12)).not_before(
        phrase("[of] {month}", "h", month=names.month)
    ),
).build(CalendarDay)

sure_day = either(
    relative_day, placed_weekday, _nth_day, _stepped_date, full_numeric_date, stepped_stretch
)
anchor_day = either(
    sure_day, worded_date, holiday, plain_weekday, ordinal_date, slashed_date, stretch_edge
)
direction = words({"after|from|following": 1, "before|prior to|ahead of": -1})
_whole_days = either(
    duration,
    words(
        {
            "[the] day": Duration(days=1),
            "the week": Duration(days=7),
            "the month": Duration(months=1),
        }
    ),
).where(lambda length: not length.seconds)
_some_days = either(
    either(names.weekday, names.plural_weekday).map(lambda day: (day,)),
    working_day.means(WORKING_DAYS),
)
_how_many = either(ordinal, amount.map(lambda n: int(n) if n.denominator == 1 else None)).where(
    lambda count: 1 <= count <= 5000
)


def _step_days(days: tuple[int, ...], count: int = 1, way: int = 1, base: Day = TODAY) -> Day:
    return ShiftedDay(base=base, weekdays=days, steps=count * way)


#: The Monday of "the week of 7 April".
week_of: Rule[Day] = phrase(
    "[the] week (of|beginning|commencing|starting) {base}", base=anchor_day
).build(lambda base: ShiftedDay(base=base, by=Duration(days=-7), weekdays=(0,), steps=1))
shifted_day: Rule[Day] = either(
    week_of,
    phrase("[the] {weekday} [of|in] {monday}", weekday=names.weekday, monday=week_of).build(
        lambda weekday, monday: ShiftedDay(base=monday, by=Duration(days=weekday))
    ),
    phrase("{by} ago {base}", by=_whole_days, base=either(relative_day, plain_weekday)).build(
        lambda by, base: ShiftedDay(base=base, by=-by)
    ),
    phrase("[in|within] {by} {way} {base}", by=_whole_days, way=direction, base=anchor_day).build(
        lambda by, way, base: ShiftedDay(base=base, by=by * way)
    ),
    phrase(
        "{by} [on] {base}",
        by=_whole_days.where(lambda length: length.days in (7, 14, 21) and not length.months),
        base=either(plain_weekday, relative_day),
    ).build(ShiftedDay),
    phrase(
        "{base} {by}",
        base=either(plain_weekday, relative_day),
        by=words({"week": Duration(days=7), "fortnight": Duration(days=14)}),
    ).build(ShiftedDay),
    phrase(
        "[the] [{count}] {days} {way} (now|{base})",
        "(in|within|after) {count} {days} [time]",
        "{count} {days} (hence|later|out)",
        count=_how_many,
        days=_some_days,
        way=direction,
        base=anchor_day,
    ).build(_step_days),
    phrase("{count} {days} (ago|back)", count=_how_many, days=_some_days).build(
        lambda count, days: _step_days(days, count, -1)
    ),
    phrase(
        "[the] (closest|nearest) {weekday} to {base}",
        "[the] {weekday} (closest|nearest) [to] {base}",
        weekday=names.weekday,
        base=anchor_day,
    ).build(
        lambda weekday, base: ShiftedDay(
            base=base, by=Duration(days=-4), weekdays=(weekday,), steps=1
        )
    ),
    phrase("[the] {base} weekend", base=holiday).build(
        lambda base: ShiftedDay(base=base, by=Duration(days=-4), weekdays=(5,), steps=1)
    ),
    phrase("[the] next {days}", days=working_day.means(WORKING_DAYS)).build(_step_days),
)

#: A day or a stretch of days in any form, with no preposition.
day: Rule[Day] = either(
    shifted_day,
    anchor_day,
    weekday_and_number,
    phrase("{weekday} {date}", weekday=names.weekday, date=worded_date).build(
        lambda weekday, date: date.but(weekday=weekday)
    ),
    stretch,
    day_ordinal.map(lambda number: CalendarDay(day=number)),
)
