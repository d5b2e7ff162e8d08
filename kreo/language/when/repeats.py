"""Rules for repeats and their limits: "every other Tuesday", "twice a day", "until June"."""

from fractions import Fraction

from kreo.language.durations import Duration, Unit, duration, unit
from kreo.language.numbers import integer, ordinal
from kreo.language.rules import Rule, either, phrase, repeated, words
from kreo.language.when import names
from kreo.language.when.clocks import clock, clock_range, part_of_day
from kreo.language.when.days import (
    counted_days,
    day,
    day_ordinal,
    day_piece,
    holiday,
    position,
    stretch,
    working_day,
)
from kreo.language.when.model import (
    WEEKEND,
    WORKING_DAYS,
    CalendarDay,
    Clock,
    Frequency,
    PartOfDay,
    Repeat,
    When,
)
from kreo.language.when.pieces import Piece, Strength, make_piece

_EVERY = "(every|each) [single]"
_and = phrase("(and|&|/|or|nor) [on] [every]")
_other = either(words({"other|alternate": 2}), ordinal.where(lambda n: n > 1))


def _day_set(name: Rule[int], group: Rule[tuple[int, ...]]) -> Rule[tuple[int, ...]]:
    one = either(_day_range, name.map(lambda day: (day,)), group)
    return repeated(one, _and).map(lambda sets: tuple(sorted({d for days in sets for d in days})))


def _is_plural(template: str) -> Rule[int]:
    return phrase(template).means(0).map_span(names.unless_possessive)


_any_weekday = either(names.weekday, names.plural_weekday)
_day_range: Rule[tuple[int, ...]] = phrase(
    "[from] {first} (to|through|thru|-) {last}", first=_any_weekday, last=_any_weekday
).build(lambda first, last: tuple((first + n) % 7 for n in range((last - first) % 7 + 1)))
_weekdays = _day_set(
    _any_weekday, either(working_day.means(WORKING_DAYS), words({"[the] weekend[s]": WEEKEND}))
)
_plural_days = _day_set(
    names.plural_weekday,
    either(
        _is_plural("weekdays|workdays|(week|work|working|business) days").means(WORKING_DAYS),
        _is_plural("weekends").means(WEEKEND),
    ),
)
_PLURAL_PARTS: dict[str, PartOfDay] = {
    "mornings": "morning",
    "afternoons": "afternoon",
    "evenings": "evening",
    "nights": "night",
}
_plural_parts = repeated(words(_PLURAL_PARTS), _and)


def _every_length(length: Duration) -> Repeat | None:
    sizes: list[tuple[Frequency, int, int]] = [
        ("year", length.months, 12),
        ("month", length.months, 1),
        ("week", length.days, 7),
        ("day", length.days, 1),
    ]
    if length.seconds or (length.months and length.days):
        seconds = length.nominal_seconds
        sizes = [("hour", seconds, 3600), ("minute", seconds, 60), ("second", seconds, 1)]
    for frequency, total, size in sizes:
        if total and total % size == 0:
            return Repeat(frequency=frequency, interval=total // size)
    return None


def _every_unit(name: Unit, interval: Fraction | int = 1) -> Repeat | None:
    return _every_length(Duration.of(interval, name))


def _weekly(days: tuple[int, ...], interval: int = 1) -> Repeat:
    return Repeat(frequency="week", interval=interval, weekdays=days)


_adverb: Rule[Repeat] = words(
    {
        "hourly": Repeat(frequency="hour"),
        "half hourly": Repeat(frequency="minute", interval=30),
        "daily|everyday": Repeat(frequency="day"),
        "weekly": Repeat(frequency="week"),
        "fortnightly|biweekly|bi weekly": Repeat(frequency="week", interval=2),
        "monthly": Repeat(frequency="month"),
        "quarterly": Repeat(frequency="month", interval=3),
        "yearly|annually|annual": Repeat(frequency="year"),
    }
)
_by_interval: Rule[Repeat] = either(
    phrase(f"{_EVERY} [{{interval}}] {{name}}", interval=_other, name=unit).build(_every_unit),
    phrase("[on] alternate {name}", name=unit).build(lambda name: _every_unit(name, 2)),
    phrase(f"{_EVERY} {{length}}", "at {length} intervals", length=duration).build(_every_length),
    phrase(f"{_EVERY} quarter").means(Repeat(frequency="month", interval=3)),
    phrase("{n} hourly", n=integer).build(lambda n: _every_unit("hour", n)),
)
_times = either(
    words({"once": 1, "twice": 2, "thrice": 3}), phrase("{n} (time[s]|x)", n=integer).slot("n")
).where(bool)
_per = either(phrase("(a|an|per) {name}", name=unit).build(_every_unit), _by_interval, _adverb)


def _several_times(times: int, each: Repeat) -> Repeat | None:
    if each.frequency == "hour":
        return _every_unit("hour", Fraction(each.interval, times))
    if each.frequency == "year" and 12 % times == 0:
        return _every_unit("month", 12 * each.interval // times)
    return each.but(times_per=times if times > 1 else None)


_each_month = either(
    _by_interval.where(lambda repeat: repeat.frequency == "month"),
    phrase("(every|each) {month}", month=names.month).build(
        lambda month: Repeat(frequency="year", months=(month,))
    ),
)
_MONTHLY = Repeat(frequency="month")
_positions = repeated(phrase("[the] {n}", n=position).slot("n"), _and)
_month_days = repeated(
    either(phrase("[the] {n}", n=day_ordinal).slot("n"), words({"[the] last": -1})), _and
)


def _nth_of(positions: tuple[int, ...], days: tuple[int, ...], each: Repeat = _MONTHLY) -> Repeat:
    if not days:
        return each.but(month_days=positions)
    return each.but(positions=positions, weekdays=days)


_in_month: Rule[Repeat] = either(
    phrase(
        "[on] [every] {positions} {days} [of|in] {each}",
        "[on] every {positions} {days} (of|in) (the|a) month",
        positions=_positions,
        days=counted_days,
        each=_each_month,
    ).build(_nth_of),
    phrase(
        "[on] {positions} {days} (of|in) (the|a) month",
        positions=_positions,
        days=counted_days.where(bool),
    ).build(_nth_of),
    # "Every second Tuesday" is fortnightly, but "every first Monday" can only be monthly.
    phrase(
        "every {positions} {days}",
        positions=_positions.where(lambda found: len(found) > 1 or found[0] != 2),
        days=counted_days.where(bool),
    ).build(_nth_of),
    phrase(
        "[on] {days} [of] {each}",
        "[on] every {days} [of the month]",
        days=_month_days,
        each=_each_month,
    ).build(lambda days, each=_MONTHLY: each.but(month_days=days)),
    phrase(
        "[at|on] [the] {edge} of {each}",
        edge=words({"start|beginning": 1, "middle": 15, "end": -1}),
        each=_each_month,
    ).build(lambda edge, each: each.but(month_days=(edge,))),
    phrase("every month end").means(_MONTHLY.but(month_days=(-1,))),
)

_repeat: Rule[Repeat] = either(
    phrase(
        f"[on] {_EVERY} [{{interval}}] {{days}}",
        interval=either(_other.where(lambda n: n == 2), integer.where(lambda n: n > 1)),
        days=_weekdays,
    ).build(_weekly),
    phrase("[on] alternate {days}", days=_plural_days).build(lambda days: _weekly(days, 2)),
    phrase("(on|at) {days}", days=_plural_days).build(_weekly),
    _by_interval,
    _in_month,
    phrase("{times} {each}", times=_times, each=_per).build(_several_times),
)
_yearly_day = either(holiday, day.where(lambda d: isinstance(d, CalendarDay) and bool(d.month)))
_with_more: Rule[When] = either(
    phrase(
        f"{_EVERY} [{{interval}}] {{parts}}", interval=_other, parts=repeated(part_of_day, _and)
    ).build(
        lambda parts, interval=1: When(
            parts=parts, repeat=Repeat(frequency="day", interval=interval)
        )
    ),
    phrase("[on] {days} {parts}", days=_weekdays, parts=_plural_parts).build(
        lambda days, parts: When(parts=parts, repeat=_weekly(days))
    ),
    phrase("in the {parts}", parts=_plural_parts).build(
        lambda parts: When(parts=parts, repeat=Repeat(frequency="day"))
    ),
    words(
        {
            "nightly": When(parts=("night",), repeat=Repeat(frequency="day")),
            "[on] weeknights|every weeknight": When(parts=("night",), repeat=_weekly(WORKING_DAYS)),
        }
    ),
    phrase("every {day}", day=_yearly_day).build(
        lambda day: When(day=day, repeat=Repeat(frequency="year"))
    ),
    phrase("{each} on the hour", each=either(_by_interval, _adverb)).build(
        lambda each: When(repeat=each.but(on_the_hour=True))
    ),
)

_STOP = "(stop|stopping|end|ending|finish|finishing)"
_UNTIL = f"(until|till|til|through|thru|up (to|until)|{_STOP} [on|at|in|after])"
_EXCEPT = "[but] (except|excluding|not|never|no|apart from|other than|but|skip|skipping)"
_START = "(start|starts|starting|begin|beginning|commencing) [it] [from]"
_limit: Rule[Repeat] = either(
    phrase(
        f"{_EXCEPT} [for] [on|at] {{days}}",
        days=_weekdays,
    ).build(lambda days: Repeat(except_weekdays=days)),
    phrase(
        "[and] [on] {days} (too|as well)", "(also|plus|add|include) [on] {days}", days=_weekdays
    ).build(lambda days: Repeat(also_weekdays=days)),
    phrase("(only|just) [on|at] {days}", "{days} only", days=_plural_days).build(
        lambda days: Repeat(weekdays=days)
    ),
    phrase(f"{_UNTIL} [and including] {{until}}", until=day).build(Repeat),
    phrase("for the rest of {until}", until=stretch).build(
        lambda until: Repeat(until=until.but(edge="end"))
    ),
    phrase(f"{_UNTIL} {{until_clock}}", until_clock=clock).build(Repeat),
    phrase(
        "(for|over) [the next|the following|another|just] {lasting}",
        f"{_STOP} after {{lasting}}",
        lasting=either(duration, phrase("{u}", u=unit).build(lambda u: Duration.of(1, u))),
    ).build(Repeat),
    phrase(
        f"[for|just|only|{_STOP} after] {{count}} [more] (times|doses|occurrences|sessions) "
        "[in all|in total|only]",
        count=integer.where(bool),
    ).build(Repeat),
    phrase("forever|for ever|indefinitely|[with] no end [date]|until further notice").means(
        Repeat(endless=True)
    ),
)
_several_days: Rule[Repeat] = either(
    phrase("[on] {days}", days=_weekdays.where(lambda days: len(days) > 1)).build(
        lambda days: Repeat(weekdays=days)
    ),
    phrase("[on] {days}", days=_month_days.where(lambda days: len(days) > 1)).build(
        lambda days: Repeat(month_days=days)
    ),
    phrase(
        "on {positions} {days}",
        positions=_positions.where(lambda found: len(found) > 1),
        days=counted_days.where(bool),
    ).build(_nth_of),
)
_start: Rule[When] = either(
    phrase(f"({_START}|from|as of) [on|in] {{piece}} [onwards|onward|on]", piece=day_piece).build(
        lambda piece: piece.when.but(starting=True)
    ),
    phrase(f"{_START} in {{length}} [time]", length=duration).build(
        lambda length: When(offset=length, starting=True)
    ),
    phrase(f"({_START}|from) now [on]").means(When(offset=Duration(), starting=True)),
)


def _start_clock(template: str, strength: Strength) -> Rule[Piece]:
    found = phrase(template, clock=clock).slot("clock")
    return make_piece(found, strength, lambda clock: When(clocks=(clock,)))


def _rate_range(ends: tuple[Clock, Clock]) -> Piece:
    """Without am, pm or minutes, "from 3 to 4" may as well be a move or an amount."""
    is_plain = any(end.exact or end.minute for end in ends)
    when = When(repeat=Repeat(from_clock=ends[0], until_clock=ends[1]))
    return Piece(when, Strength.LIKELY if is_plain else Strength.BARE)


def _repeat_piece(rule: Rule[Repeat], strength: Strength) -> Rule[Piece]:
    return make_piece(rule, strength, lambda repeat: When(repeat=repeat))


repeat_piece: Rule[Piece] = either(
    _repeat_piece(
        phrase("[repeat|repeating|recurring] {repeat}", repeat=_repeat).slot("repeat"),
        Strength.SURE,
    ),
    make_piece(_with_more, Strength.SURE, lambda when: when),
    _repeat_piece(phrase("[repeat|repeating] {it}", it=_adverb).slot("it"), Strength.LIKELY),
    _repeat_piece(phrase("[on] {days}", days=_plural_days).build(_weekly), Strength.LIKELY),
    _repeat_piece(_several_days, Strength.LIKELY),
    make_piece(_start, Strength.LIKELY, lambda when: when),
    _repeat_piece(_limit, Strength.BARE),
    clock_range.map(_rate_range),
    _start_clock("(starting|beginning) (at|from) {clock}", Strength.SURE),
    _start_clock(f"({_START} [at]|from) {{clock}}", Strength.BARE),
)
