"""Answers about dates: which day, how many days, which week."""

from calendar import isleap
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from itertools import count

from dateutil.relativedelta import relativedelta

from kreo.domain.errors import InvalidInputError
from kreo.domain.outcomes import Focus, Say
from kreo.language.when import DateOnly, Doubt, Moment, TimeContext, When, resolve
from kreo.language.when.dates import find_bounds
from kreo.language.when.model import CalendarDay, Holiday, Stretch, Weekday
from kreo.language.wording import (
    MONTH_NAMES,
    describe_count,
    describe_date,
    describe_day,
    describe_duration,
    describe_time,
    join_words,
    name_near_day,
)
from kreo.skills.clock.query import Query

_SECONDS = {"hour": 3600, "minute": 60, "second": 1}


def find_moment(when: When | None, context: TimeContext) -> datetime:
    """A date alone gives its start. Raises InvalidInputError with whatever is unclear."""
    if when is None or when == When():
        return context.now
    found = resolve(when, context, allow_past=True)
    if isinstance(found, Doubt):
        if found.kind not in ("no_day", "weekday_mismatch") or found.best is None:
            # Only the reason is kept, since no answer to its question is awaited.
            raise InvalidInputError(found.question.partition(". ")[0].rstrip(".") + ".")
        found = found.best
    if isinstance(found, DateOnly):
        return datetime.combine(found.day, time(), context.zone)
    if isinstance(found, Moment):
        return found.at
    raise InvalidInputError("That's more than one time. Ask me about one of them.")


def _recurs(when: When | None) -> bool:
    """Whether it names a day that comes round again, and so could lie either side of today."""
    match when and when.day:
        case CalendarDay(year=None, year_offset=None, month_offset=None):
            return True
        case Holiday(year=None, year_offset=None, last=False) | Weekday(which="coming"):
            return True
        case Stretch(month=int(), year=None, year_offset=None, offset=None):
            return True
    return False


def find_past(when: When | None, context: TimeContext) -> datetime:
    """As `find_moment`, with "Christmas" or "Friday" taken as the last one."""
    at = find_moment(when, context)
    if at.date() > context.today and _recurs(when):
        for days in (8, *range(20, 420, 20)):
            earlier = find_moment(when, replace(context, now=context.now - timedelta(days=days)))
            if earlier.date() <= context.today:
                return earlier
    return at


def find_day(when: When | None, context: TimeContext, *, is_past: bool = False) -> date:
    return (find_past if is_past else find_moment)(when, context).date()


def _write_in_full(day: date, context: TimeContext) -> str:
    # A date's year is left out only where it is the present one.
    elsewhen = context.now.replace(year=2000 + (day.year == 2000), month=1, day=1)
    return describe_date(day, replace(context, now=elsewhen))


def _name_holiday(when: When | None) -> str | None:
    name = when.day.name if when and isinstance(when.day, Holiday) else None
    return name and name[0].upper() + name[1:]


def answer_date(query: Query, context: TimeContext, where: str = "") -> Say:
    day = find_day(query.when, context, is_past=query.is_past)
    subject = _name_holiday(query.when) or (name_near_day(day, context) or "that").capitalize()
    verb = "was" if day < context.today else "is"
    text = f"{subject} {verb} {_write_in_full(day, context)}{where}."
    return Say(text=text, focus=Focus(day=day))


def _find_ends(query: Query, context: TimeContext) -> tuple[datetime, datetime]:
    if query.kind == "until":
        return context.now, find_moment(query.when, context)
    if query.kind == "since":
        return find_past(query.when, context), context.now
    start = find_moment(query.when, context)
    if _recurs(query.when) and start.year > context.today.year:
        start = find_past(query.when, context)
    follows = query.end and (_recurs(query.end) or not (query.end.day or query.end.offset))
    return start, find_moment(query.end, replace(context, now=start) if follows else context)


def _count_working_days(first: date, last: date) -> int:
    weeks, rest = divmod((last - first).days, 7)
    return weeks * 5 + sum((first.weekday() + step) % 7 < 5 for step in range(1, rest + 1))


def _join_counts(**counts: int) -> str:
    return join_words(describe_count(n, name) for name, n in counts.items() if n) or "0 days"


def _measure(start: datetime, end: datetime, query: Query) -> tuple[str, int]:
    """The span in words, and its number in the unit that was asked for."""
    seconds = round((end.astimezone(UTC) - start.astimezone(UTC)).total_seconds())
    if query.unit in _SECONDS:
        whole, rest = divmod(seconds, _SECONDS[query.unit])
        minutes = rest // 60 if query.unit == "hour" else 0
        return _join_counts(
            **{query.unit: whole}, **({"minute": minutes} if minutes else {})
        ), whole
    if query.unit is None and any(when and when.names_time for when in (query.when, query.end)):
        return describe_duration(round(seconds / 60) * 60), seconds // 60
    first, last = start.date(), end.date()
    days, gap = (last - first).days, relativedelta(last, first)
    if query.unit == "working day":
        working = _count_working_days(first, last)
        return f"{describe_count(working, 'weekday')}, with no holidays taken off,", working
    if query.unit in ("week", "fortnight"):
        return _join_counts(week=days // 7, day=days % 7), days // 7
    if query.unit == "month":
        months = gap.years * 12 + gap.months
        return _join_counts(month=months, day=gap.days), months
    if query.unit == "year" or (query.unit is None and gap.years):
        return _join_counts(year=gap.years, month=gap.months, day=gap.days), gap.years
    return describe_count(days, "day"), days


def answer_count(query: Query, context: TimeContext) -> Say:
    start, end = _find_ends(query, context)

    def write(at: datetime, when: When | None) -> str:
        text = describe_day(at.date(), context)
        if when and when.names_time:
            joint = " " if name_near_day(at.date(), context) else " on "
            text = describe_time(at, context.locale) + joint + text
        return f"{name}, {text}" if (name := _name_holiday(when)) else text

    span, number = _measure(min(start, end), max(start, end), query)
    named = start if query.kind == "since" else end
    if query.kind == "between":
        text = f"It's {span} from {write(start, query.when)} to {write(end, query.end)}."
    elif named.date() == context.today and not (query.when and query.when.names_time):
        text = f"That's {describe_day(context.today, context)}."
    else:
        text = (
            f"It's {span} {'since' if named < context.now else 'until'} {write(named, query.when)}."
        )
    return Say(text=text, focus=Focus(day=named.date(), number=str(number)))


def answer_week(query: Query, context: TimeContext) -> Say:
    day = find_day(query.when, context, is_past=query.is_past)
    year, week, _ = day.isocalendar()
    text = f"{describe_date(day, context)} is in week {week} of {year}, by ISO numbering."
    return Say(text=text, focus=Focus(day=day, number=str(week)))


def _find_stretch(query: Query, context: TimeContext) -> tuple[date, date]:
    if query.when and isinstance(query.when.day, Stretch):
        return find_bounds(query.when.day, context.today)
    day = find_day(query.when, context)
    return day + relativedelta(day=1), day + relativedelta(day=31)


def answer_leap(query: Query, context: TimeContext) -> Say:
    year = _find_stretch(query, context)[0].year
    following = next(later for later in count(year + 1) if isleap(later))
    verdict = "is" if isleap(year) else "is not"
    return Say(text=f"{year} {verdict} a leap year. The next after it is {following}.")


def answer_length(query: Query, context: TimeContext) -> Say:
    first, last = _find_stretch(query, context)
    days = (last - first).days + 1
    month = f"{MONTH_NAMES[first.month - 1]} " if first.month == last.month else ""
    return Say(text=f"{month}{first.year} has {days} days.", focus=Focus(number=str(days)))
