"""The wall-clock times that a rule gives, from any day on.

dateutil walks from a rule's start, and can search for centuries inside one step. So it is only ever
asked which days of a single year qualify. Intervals and times of day are arithmetic on top of that,
which lets an old rule be entered at any day, and a barren one be given up.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime, time
from functools import lru_cache
from itertools import groupby

from dateutil import rrule

from kreo.tasks.rule import Days, Rule
from kreo.tasks.times import LAST_YEAR

# The rarest date, 29 February on a given weekday, can be 40 years in coming.
_BARREN_YEARS = 41
_MINUTES_A_DAY = 24 * 60

DayTimes = tuple[date, Sequence[time]]


def expand(rule: Rule, start: datetime, since: date) -> Iterator[DayTimes]:
    """Each day from `since` on that has occurrences, with their times. UNTIL is the caller's."""
    last = find_counted_end(rule, start)
    if last and since > last.date():
        return
    for day, times in _expand_endlessly(rule, start, since):
        if last and day >= last.date():
            if day == last.date():
                yield day, [at for at in times if at <= last.time()]
            return
        yield day, times


@lru_cache(maxsize=4096)
def find_counted_end(rule: Rule, start: datetime) -> datetime | None:
    """The last occurrence that COUNT allows."""
    if rule.count is None:
        return None
    left = rule.count
    for day, times in _expand_endlessly(rule, start, start.date()):
        if left <= len(times):
            return datetime.combine(day, times[left - 1])
        left -= len(times)
    return None


def _expand_endlessly(rule: Rule, start: datetime, since: date) -> Iterator[DayTimes]:
    since = max(since, start.date())
    days = _with_defaults(rule, start)
    # Positions count within a whole period, and a week can begin in the year before.
    year = since.year - bool(rule.positions)
    barren_limit = _BARREN_YEARS + (rule.interval if rule.frequency == "YEARLY" else 0)
    give_up_after = year + barren_limit

    def qualifying_days() -> Iterator[date]:
        for number in range(year, LAST_YEAR + 1):
            if number > give_up_after:
                return
            in_year = _find_days(days, number)
            yield from in_year if rule.positions else (day for day in in_year if day >= since)

    spread = _spread_within_days if rule.within_day else _spread_over_periods
    for day, times in spread(rule, start, qualifying_days()):
        if day == start.date():
            times = [at for at in times if at >= start.time()]
        if times and day >= since:
            give_up_after = day.year + barren_limit
            yield day, times


def _with_defaults(rule: Rule, start: datetime) -> Days:
    """What the rule leaves unsaid comes from its start."""
    days = rule.days
    if not (days.weeks or days.year_days or days.month_days or days.weekdays):
        if rule.frequency == "YEARLY":
            days = replace(days, months=days.months or (start.month,), month_days=(start.day,))
        elif rule.frequency == "MONTHLY":
            days = replace(days, month_days=(start.day,))
        elif rule.frequency == "WEEKLY":
            days = replace(days, weekdays=((start.weekday(), 0),))
    if rule.frequency == "MONTHLY":
        # Naming the months makes "the second Tuesday" count within each of them.
        return replace(days, months=days.months or tuple(range(1, 13)))
    if rule.frequency != "YEARLY":
        return replace(days, weekdays=tuple((day, 0) for day, _ in days.weekdays))
    return days


@lru_cache(maxsize=1024)
def _find_days(days: Days, year: int) -> tuple[date, ...]:
    if len(days.weekdays) > 1 and any(nth for _, nth in days.weekdays):
        # dateutil would take "MO,1TU" to mean days that are both.
        each = (_find_days(replace(days, weekdays=(one,)), year) for one in days.weekdays)
        return tuple(sorted({day for found in each for day in found}))
    if days.months and any(abs(nth) > 5 for _, nth in days.weekdays):
        return ()
    weekdays = [rrule.weekday(day, nth or None) for day, nth in days.weekdays]
    only_this_year = rrule.rrule(
        rrule.YEARLY,
        dtstart=datetime.combine(date(year, 1, 1), time()),
        interval=10_000,
        wkst=days.week_start,
        bymonth=days.months or None,
        bymonthday=days.month_days or None,
        byyearday=days.year_days or None,
        byweekno=days.weeks or None,
        byweekday=weekdays or range(7),
    )
    return tuple(moment.date() for moment in only_this_year)


def _spread_over_periods(rule: Rule, start: datetime, days: Iterator[date]) -> Iterator[DayTimes]:
    second = max(rule.seconds, default=start.second)
    times = [
        time(hour, minute, second)
        for hour in rule.hours or [start.hour]
        for minute in rule.minutes or [start.minute]
    ]
    first_period = _number_period(rule, start.date())
    for period, group in groupby(days, lambda day: _number_period(rule, day)):
        if (period - first_period) % rule.interval:
            continue
        if not rule.positions:
            yield from ((day, times) for day in group)
            continue
        in_period = list(group)
        picked = _pick(rule.positions, len(in_period) * len(times))
        for index, indexes in groupby(picked, lambda at: at // len(times)):
            yield in_period[index], [times[at % len(times)] for at in indexes]


def _number_period(rule: Rule, day: date) -> int:
    match rule.frequency:
        case "YEARLY":
            return day.year
        case "MONTHLY":
            return day.year * 12 + day.month
        case "WEEKLY":
            # Day 1 of the calendar was a Monday.
            return (day.toordinal() - 1 - rule.days.week_start) // 7
        case _:
            return day.toordinal()


def _spread_within_days(rule: Rule, start: datetime, days: Iterator[date]) -> Iterator[DayTimes]:
    hourly = rule.frequency == "HOURLY"
    step_minutes = rule.interval * (60 if hourly else 1)
    origin = start.toordinal() * _MINUTES_A_DAY + start.hour * 60 + (0 if hourly else start.minute)
    offsets = (rule.minutes or (start.minute,)) if hourly else (0,)
    if rule.positions:
        offsets = tuple(offsets[index] for index in _pick(rule.positions, len(offsets)))
    second = max(rule.seconds, default=start.second)
    by_phase: dict[int, list[time]] = {}
    for day in days:
        phase = (origin - day.toordinal() * _MINUTES_A_DAY) % step_minutes
        if phase not in by_phase:
            steps = (divmod(minute, 60) for minute in range(phase, _MINUTES_A_DAY, step_minutes))
            by_phase[phase] = [
                time(hour, minute + offset, second)
                for hour, minute in steps
                if (not rule.hours or hour in rule.hours)
                and (hourly or not rule.minutes or minute in rule.minutes)
                for offset in offsets
            ]
        yield day, by_phase[phase]


def _pick(positions: Sequence[int], total: int) -> list[int]:
    return sorted({at - 1 if at > 0 else total + at for at in positions if abs(at) <= total})
