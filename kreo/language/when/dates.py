"""Putting a day that was said on the calendar."""

from calendar import monthrange
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import count, islice

from dateutil.relativedelta import relativedelta

from kreo.language.locales import find_country, find_habits
from kreo.language.when.context import TimeContext, UnclearError
from kreo.language.when.holidays import find_holiday_dates
from kreo.language.when.model import (
    CalendarDay,
    Day,
    Holiday,
    NthDay,
    RelativeDay,
    ShiftedDay,
    Stretch,
    Weekday,
)
from kreo.language.wording import MONTH_NAMES, describe_ordinal

ONE_DAY = timedelta(days=1)
_MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}
#: Leap years can be eight years apart.
_YEARS_AHEAD = 9
_RECENT = timedelta(days=14)


class NoSuchDateError(Exception):
    """A day beyond its month's end. `last` is that month's last day."""

    def __init__(self, last: date, day: int) -> None:
        month = MONTH_NAMES[last.month - 1] + (f" {last.year}" if day == 29 else "")
        super().__init__(f"{month} has only {last.day} days.")
        self.last = last


def find_monday(day: date) -> date:
    return day - timedelta(days=day.weekday())


def find_date(day: Day, context: TimeContext) -> date:
    """A stretch gives the day at its edge, or else its first day that isn't over."""
    today = context.today
    match day:
        case RelativeDay():
            return find_date(day.named, context) if day.named else today + timedelta(days=day.days)
        case Weekday():
            return _find_weekday(day, today)
        case CalendarDay():
            return _find_calendar_day(order_numbers(day, context.locale), today)
        case NthDay():
            return _find_nth(day, today)
        case Holiday():
            return _find_holiday(day, context)
        case ShiftedDay():
            return _find_shifted(day, context)
        case Stretch():
            return _find_edge(day, today)


def _find_weekday(day: Weekday, today: date) -> date:
    ahead = (day.weekday - today.weekday()) % 7
    if day.which == "week":
        return find_monday(today) + timedelta(weeks=day.weeks, days=day.weekday)
    return today + timedelta(
        days={"this": ahead, "coming": ahead or 7, "last": ahead - 7}[day.which]
    )


def order_numbers(day: CalendarDay, locale: str) -> CalendarDay:
    """Reads "3/4" by the locale, unless only the other order is a date."""
    if not day.numeric or day.month is None:
        return day
    month_first = day.month > 12 or (day.day <= 12 and not find_habits(locale).day_first)
    return day.but(numeric=False, **({"day": day.month, "month": day.day} if month_first else {}))


def _said_year(day: CalendarDay | Holiday | Stretch, today: date) -> int | None:
    return day.year if day.year_offset is None else today.year + day.year_offset


def _list_months(day: CalendarDay, today: date) -> list[date]:
    """The first days of the months that could be meant, the likeliest first."""
    way, year = -1 if day.last else 1, _said_year(day, today)
    if day.month is None:
        offsets = range(0, 15 * way, way) if day.month_offset is None else [day.month_offset]
        return [today + relativedelta(months=offset, day=1) for offset in offsets]
    years = [year] if year else range(today.year, today.year + _YEARS_AHEAD * way, way)
    return [date(one, day.month, 1) for one in years]


def list_calendar_days(day: CalendarDay, today: date) -> Iterator[date]:
    months = _list_months(day, today)
    for first in months:
        if day.day <= monthrange(first.year, first.month)[1]:
            found = first.replace(day=day.day)
            if len(months) == 1 or (found < today if day.last else found >= today):
                yield found


def _find_calendar_day(day: CalendarDay, today: date) -> date:
    if found := next(list_calendar_days(day, today), None):
        return found
    ends = [first + relativedelta(day=31) for first in _list_months(day, today)]
    raise NoSuchDateError(next((end for end in ends if end >= today), ends[0]), day.day)


def find_bounds(stretch: Stretch, today: date) -> tuple[date, date]:
    """The first and last days."""
    offset = stretch.offset or 0
    if stretch.unit in ("week", "weekend"):
        monday = find_monday(today) + timedelta(weeks=offset)
        return monday + timedelta(days=5 * (stretch.unit == "weekend")), monday + timedelta(days=6)
    months, year = _MONTHS_IN[stretch.unit], _said_year(stretch, today)
    if stretch.month and not year:
        ahead = stretch.month - today.month
        year = today.year + {0: ahead < 0, 1: ahead <= 0, -1: -(ahead >= 0)}[offset]
    if year:
        first = date(year, stretch.month or 1, 1)
    else:
        present = date(today.year, today.month - (today.month - 1) % months, 1)
        first = present + relativedelta(months=months * offset)
    return first, first + relativedelta(months=months, days=-1)


def _find_edge(stretch: Stretch, today: date) -> date:
    first, last = find_bounds(stretch, today)
    if stretch.edge is None:
        return today if first <= today <= last else first
    if stretch.unit == "week" and today <= first + timedelta(days=4):
        last = first + timedelta(days=4)
    middle = first.replace(day=15) if stretch.unit == "month" else first + (last - first) / 2
    found = {"start": first, "middle": middle, "end": last}[stretch.edge]
    if found < today and stretch == Stretch(unit=stretch.unit, edge=stretch.edge):
        return _find_edge(stretch.but(offset=1), today)
    return found


def _find_nth(day: NthDay, today: date) -> date:
    within = day.within
    is_open = within.offset is None and _said_year(within, today) is None
    start = today
    for _ in range(_YEARS_AHEAD if is_open else 1):
        first, last = find_bounds(within, start)
        every = (first + timedelta(days=n) for n in range((last - first).days + 1))
        days = [one for one in every if not day.weekdays or one.weekday() in day.weekdays]
        if abs(day.nth) <= len(days):
            found = days[day.nth - (day.nth > 0)]
            if found >= today or not is_open:
                return found
        start = last + ONE_DAY
    raise UnclearError(
        "no_such_date",
        f"There is no {describe_ordinal(abs(day.nth))} one then. Which day do you mean?",
    )


def _find_holiday(day: Holiday, context: TimeContext) -> date:
    today, year = context.today, _said_year(day, context.today)
    way = -1 if day.last else 1
    for one in [year] if year else [today.year, today.year + way]:
        for found in find_holiday_dates(day.name, one, find_country(context.locale))[::way]:
            if year or (found < today if day.last else found >= today):
                return found
    raise UnclearError("no_such_date", f"I don't know when {day.name} is. What date is it?")


def _find_shifted(day: ShiftedDay, context: TimeContext) -> date:
    """On 9 March, "a week after 8 March" counts from yesterday rather than from next year."""
    base, today = day.base, context.today
    if isinstance(base, CalendarDay) and base.month and _said_year(base, today) is None:
        recent = find_date(base.but(last=True), context)
        found = _step(day.by.after_day(recent), day)
        if today - recent <= _RECENT and found >= find_monday(today):
            return found
    return _step(day.by.after_day(find_date(base, context)), day)


def _step(start: date, day: ShiftedDay) -> date:
    if not day.steps:
        return start
    way = 1 if day.steps > 0 else -1
    onward = (start + timedelta(days=n) for n in count(way, way))
    counted = (one for one in onward if one.weekday() in day.weekdays)
    return next(islice(counted, abs(day.steps) - 1, None))
