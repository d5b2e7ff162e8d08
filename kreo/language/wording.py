"""Times in English words. The locale decides only the clock's style and the date's order."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import date, datetime, time
from typing import TYPE_CHECKING

from kreo.language.durations import Duration
from kreo.language.locales import find_habits

if TYPE_CHECKING:
    from kreo.language.when.context import TimeContext

WEEKDAY_NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTH_NAMES = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_NEAR_DAYS = {-1: "yesterday", 0: "today", 1: "tomorrow"}


def join_words(items: Iterable[str], conjunction: str = "and") -> str:
    *most, last = [*items] or [""]
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def describe_ordinal(number: int) -> str:
    suffixes = {} if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{suffixes.get(number % 10, 'th')}"


def describe_count(count: int, unit: str) -> str:
    return f"{count:,} {unit}{'' if count == 1 else 's'}"


def describe_time(at: datetime | time, locale: str) -> str:
    """As "15:00" or "3:00 pm", by the clock of the value's own zone."""
    if find_habits(locale).uses_am_pm:
        return f"{at.hour % 12 or 12}:{at.minute:02} {'am' if at.hour < 12 else 'pm'}"
    return f"{at.hour:02}:{at.minute:02}"


def describe_month_day(month: int, day: int, locale: str, letters: int | None = None) -> str:
    name = MONTH_NAMES[month - 1][:letters]
    return f"{day} {name}" if find_habits(locale).day_first else f"{name} {day}"


def describe_date(day: date, context: TimeContext, letters: int | None = None) -> str:
    """As "Wednesday 10 March", with the year when it isn't this one."""
    gap = " " if find_habits(context.locale).day_first else ", "
    pieces = [
        WEEKDAY_NAMES[day.weekday()][:letters],
        describe_month_day(day.month, day.day, context.locale, letters),
    ]
    return gap.join(pieces if day.year == context.today.year else [*pieces, str(day.year)])


def name_near_day(day: date, context: TimeContext) -> str | None:
    return _NEAR_DAYS.get((day - context.today).days)


def describe_day(day: date, context: TimeContext) -> str:
    """As "tomorrow, Wednesday 10 March" or "Friday 12 March"."""
    near = name_near_day(day, context)
    return f"{near}, {describe_date(day, context)}" if near else describe_date(day, context)


def describe_moment(at: datetime, context: TimeContext) -> str:
    """As "tomorrow, Wednesday 10 March, at 15:00", in the user's zone."""
    local = at.astimezone(context.zone)
    comma = "," if name_near_day(local.date(), context) else ""
    return f"{describe_day(local.date(), context)}{comma} at {describe_time(local, context.locale)}"


def describe_short(at: datetime | date, context: TimeContext) -> str:
    """For lists: "today 15:00", "Fri 12 Mar 09:00", or the day alone for a date."""
    if isinstance(at, datetime):
        local = at.astimezone(context.zone)
        return f"{describe_short(local.date(), context)} {describe_time(local, context.locale)}"
    return name_near_day(at, context) or describe_date(at, context, letters=3)


def describe_duration(length: Duration | float, max_units: int | None = None) -> str:
    """As "1 hour 30 minutes", without a sign. A number is seconds."""
    if not isinstance(length, Duration):
        days, seconds = divmod(round(abs(length)), 86_400)
        length = Duration(days=days, seconds=seconds)
    days, seconds = abs(length.days), abs(length.seconds)
    years, months = divmod(abs(length.months), 12)
    counts = {
        "year": years,
        "month": months,
        **({"day": days} if days % 7 else {"week": days // 7}),
        "hour": seconds // 3600,
        "minute": seconds // 60 % 60,
        "second": seconds % 60,
    }
    said = [describe_count(count, unit) for unit, count in counts.items() if count]
    return " ".join(said[:max_units]) or "0 seconds"
