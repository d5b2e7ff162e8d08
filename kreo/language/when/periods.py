"""Spans of time for agenda questions: "this afternoon", "the next 3 days", "in April"."""

from datetime import date, datetime, timedelta

from kreo.language.durations import Duration, duration, unit
from kreo.language.rules import Rule, either, phrase
from kreo.language.when.context import DateOnly, Doubt, Moment, Period, TimeContext
from kreo.language.when.dates import ONE_DAY, find_bounds
from kreo.language.when.days import stretch, week_of
from kreo.language.when.hours import locate, place_range
from kreo.language.when.merging import merge
from kreo.language.when.model import (
    CalendarDay,
    Clock,
    PartOfDay,
    Reading,
    RelativeDay,
    ShiftedDay,
    Stretch,
    When,
)
from kreo.language.when.phrases import any_when, when
from kreo.language.when.resolver import resolve
from kreo.language.when.written_dates import day_number, full_numeric_date, worded_date
from kreo.language.wording import (
    MONTH_NAMES,
    describe_date,
    describe_duration,
    describe_moment,
    describe_time,
    name_near_day,
)

_PART_HOURS: dict[PartOfDay, tuple[int, int]] = {
    "morning": (0, 12),
    "afternoon": (12, 18),
    "evening": (17, 24),
    "night": (17, 28),
}
_NOW = When(offset=Duration())
_TODAY = RelativeDay(days=0)
_STEPS = {
    -1: "last {}",
    0: "this {}",
    1: "next {}",
    2: "the {} after next",
    -2: "the {} before last",
}


class PeriodReading(Reading):
    """One day or stretch, or the span from `first` to `last`, or a `length` from now."""

    first: When | None = None
    last: When | None = None
    length: Duration | None = None
    #: From now to the end of `first`.
    rest: bool = False
    #: Stops where `last` begins, rather than where it ends.
    before: bool = False


def _is_single(reading: When) -> bool:
    return not (reading.repeat or reading.starting or reading.shift) and bool(
        reading.day or reading.names_time
    )


def _between(first: When, last: When) -> PeriodReading:
    """What is said of one end goes for both: "2 to 4 tomorrow", "the 3rd to the 5th of May"."""
    opens, closes = first.day, last.day
    if first.clocks and last.clocks:
        clocks = (
            place_range(first.clocks[0], last.clocks[0])
            if not (first.parts or last.parts)
            else (first.clocks[0], last.clocks[0])
        )
        first = first.but(day=opens or closes, clocks=clocks[:1], parts=first.parts or last.parts)
        last = last.but(day=closes or opens, clocks=clocks[1:], parts=last.parts or first.parts)
    elif isinstance(opens, CalendarDay) and isinstance(closes, CalendarDay):
        if opens.month is None and opens.day <= closes.day:
            first = first.but(day=closes.but(day=opens.day, weekday=opens.weekday))
        elif closes.month is None and opens.day <= closes.day:
            last = last.but(day=opens.but(day=closes.day, weekday=closes.weekday))
    return PeriodReading(first=first, last=last)


def _within_day(day: When, span: PeriodReading) -> PeriodReading | None:
    ends = [end and (day if end == _NOW else merge(day, end)) for end in (span.first, span.last)]
    return span.but(first=ends[0], last=ends[1] or day) if ends[0] else None


_point = any_when.where(_is_single)
_whole = either(
    stretch.map(lambda found: When(day=found)), phrase("the day").means(When(day=_TODAY)), _point
)
_length = either(duration, unit.map(lambda name: Duration.of(1, name)))
_span: Rule[PeriodReading] = either(
    phrase("[for|in|during] {monday}", monday=week_of).build(
        lambda monday: _between(
            When(day=monday), When(day=ShiftedDay(base=monday, by=Duration(days=6)))
        )
    ),
    phrase("[from|between] {first} (-|to|and) {last}", first=day_number, last=worded_date).build(
        lambda first, last: _between(When(day=CalendarDay(day=first)), When(day=last))
    ),
    phrase(
        "between {first} and {last}",
        "[from] {first} (to|until|till|through|-) {last}",
        first=_point,
        last=_point,
    ).build(_between),
    phrase("(until|till|up to|up until|by|through) {last}", last=_point).build(
        lambda last: PeriodReading(first=_NOW, last=last)
    ),
    phrase("before {last}", last=_point).build(
        lambda last: PeriodReading(first=_NOW, last=last, before=True)
    ),
    phrase("after {first}", first=_point.where(lambda found: bool(found.clocks))).build(
        lambda first: PeriodReading(first=first, last=When(day=first.day or _TODAY))
    ),
)

period: Rule[PeriodReading] = either(
    # First, or the hyphens of "2027-03-11" would make it a span.
    phrase("[on|for] {day}", day=either(full_numeric_date, worded_date)).build(
        lambda day: PeriodReading(first=When(day=day))
    ),
    phrase(
        "[for|in|during] [the] (rest|remainder) of {first}", "later [on] {first}", first=_whole
    ).build(lambda first: PeriodReading(first=first, rest=True)),
    phrase("later [on]").means(PeriodReading(first=When(day=_TODAY), rest=True)),
    phrase(
        "[for|in|over|during|within] (the (next|coming) {length}|next {several})",
        "[for|in] the {length} ahead",
        length=_length,
        several=duration,
    ).build(lambda length=None, several=None: PeriodReading(length=length or several)),
    phrase(
        "[for|in|over|during] (the (last|past) {length}|(last|past) {several})",
        length=_length,
        several=duration,
    ).build(lambda length=None, several=None: PeriodReading(length=-(length or several))),
    phrase(
        "{day} {span}", day=when.where(lambda found: found == When(day=found.day)), span=_span
    ).build(
        lambda day, span: (
            _within_day(day, span)
            if span.last and (span.last.clocks or span.first.clocks)
            else None
        )
    ),
    _span,
    phrase("{first} and {last}", first=when.where(_is_single), last=when.where(_is_single)).build(
        _between
    ),
    phrase("[for|during|over|all] {first}", first=when.where(_is_single)).build(PeriodReading),
    phrase(
        "(for|during|over) {first}",
        first=_whole.where(lambda found: bool(found.day or found.parts)),
    ).build(PeriodReading),
    phrase("the (week|weekend|month)").map_span(
        lambda _, span: PeriodReading(first=When(day=stretch.whole(span.sentence)))
    ),
)


def _begin(day: date, context: TimeContext, hour: int = 0) -> datetime:
    return locate(day, Clock(hour=hour), context.zone)


def _name_stretch(said: Stretch, first: date, context: TimeContext) -> str:
    if said.month:
        year = "" if first.year == context.today.year else f" {first.year}"
        return f"in {MONTH_NAMES[first.month - 1]}{year}"
    return f"in {said.year}" if said.year else _STEPS[said.offset or 0].format(said.unit)


def _name_day(day: date, part: PartOfDay | None, context: TimeContext) -> str:
    near = name_near_day(day, context)
    if part is None:
        return near or f"on {describe_date(day, context)}"
    special = {("today", "night"): "tonight", ("yesterday", "night"): "last night"}
    if near is None:
        return f"on the {part} of {describe_date(day, context)}"
    return special.get((near, part), f"{'this' if near == 'today' else near} {part}")


def _cover(reading: When, context: TimeContext) -> Period | None:
    """All of the time that a reading names. A time of day stands for its hour."""
    if isinstance(reading.day, Stretch) and reading.day.edge is None:
        first, last = find_bounds(reading.day, context.today)
        label = _name_stretch(reading.day, first, context)
        return Period(_begin(first, context), _begin(last + ONE_DAY, context), label)
    part = reading.parts[0] if reading.parts and not reading.clocks else None
    if not (reading.day or reading.offset) and reading.clocks:
        reading = reading.but(day=_TODAY)
    found = resolve(reading, context, allow_past=True)
    if isinstance(found, Doubt) and found.kind == "weekday_mismatch" and reading.day:
        found = resolve(reading.but(day=reading.day.but(weekday=None)), context, allow_past=True)
    if not isinstance(found, Moment | DateOnly):
        return None
    day = found.day if isinstance(found, DateOnly) else found.at.astimezone(context.zone).date()
    whole_day = reading.offset and not reading.offset.is_elapsed and not reading.clocks
    if isinstance(found, Moment) and not (part or whole_day):
        label = describe_moment(found.at, context)
        return Period(
            found.at,
            Duration(seconds=3600).after(found.at),
            label if name_near_day(day, context) else f"on {label}",
        )
    opens, closes = _PART_HOURS[part] if part else (0, 24)
    return Period(
        _begin(day, context, opens), _begin(day, context, closes), _name_day(day, part, context)
    )


def _roll(length: Duration, context: TimeContext) -> Period:
    other = length.after(context.now)
    said = describe_duration(length)
    said = said.removeprefix("1 ") if said.count(" ") == 1 else said
    if length.nominal_seconds < 0:
        start = other if length.seconds else _begin(other.date(), context)
        return Period(start, context.now, f"in the last {said}")
    end = other if length.seconds else _begin(other.date() + ONE_DAY, context)
    return Period(context.now, end, f"in the next {said}")


def _strip_preposition(label: str) -> str:
    return label.removeprefix("on ").removeprefix("in ")


def _join(reading: PeriodReading, first: Period, context: TimeContext) -> Period | None:
    assert reading.last is not None
    last = _cover(reading.last, context)
    if last is None:
        return None
    # "Friday to Monday", said on a Saturday, ends on the Monday after that Friday.
    if last.end <= first.start and reading.last.day and reading.last.day.kind == "weekday":
        day = last.start.date() + timedelta(weeks=1)
        last = (
            _cover(reading.last.but(day=RelativeDay(days=(day - context.today).days)), context)
            or last
        )
    end = last.start if reading.before or reading.last.clocks or reading.last == _NOW else last.end
    if end < first.start:
        return None
    ending = f"{'before' if reading.before else 'until'} {_strip_preposition(last.label)}"
    if reading.last.clocks and first.start.date() == last.start.date():
        ending = f"{ending.split()[0]} {describe_time(end, context.locale)}"
    if reading.first == _NOW:
        return Period(first.start, end, ending)
    if reading.first and reading.first.clocks and not reading.last.names_time:
        return Period(first.start, end, f"from {_strip_preposition(first.label)}")
    return Period(first.start, end, f"from {_strip_preposition(first.label)} {ending}")


def resolve_period(reading: PeriodReading, context: TimeContext) -> Period | None:
    """None when it names no real span, such as 31 April."""
    try:
        if reading.length:
            return _roll(reading.length, context)
        first = _cover(reading.first, context) if reading.first else None
        if first and reading.last:
            return _join(reading, first, context)
    except (OverflowError, ValueError):
        return None
    if first and reading.rest and first.start <= context.now < first.end:
        return Period(context.now, first.end, f"for the rest of {_strip_preposition(first.label)}")
    return first
