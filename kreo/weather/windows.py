"""The stretch of time that a question is about, on the place's own clock."""

from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta

from kreo.domain.errors import InvalidInputError
from kreo.language.durations import Duration
from kreo.language.when import Moment, Period, TimeContext, When, resolve, resolve_period
from kreo.language.when.periods import PeriodReading
from kreo.language.wording import describe_date, describe_day, describe_moment, name_near_day
from kreo.weather.query import Query

FORECAST_DAYS = 16
_NO_PAST = "I only have forecasts, so I can't tell you what the weather was."

_NOW = PeriodReading(first=When(offset=Duration()))
_MORNING_STARTS = 6
_NIGHT_ENDS = 8
_LATE_EVENING = 20
_WEEK_DAYS = 7
_MOMENT = timedelta(seconds=1)


@dataclass(frozen=True)
class Window:
    start: datetime
    end: datetime
    label: str
    is_now: bool = False

    @property
    def is_days(self) -> bool:
        """Whether it is told day by day, rather than by the hour."""
        return self.end - self.start > timedelta(hours=25)


def find_window(query: Query, times: TimeContext) -> Window:
    """Raises InvalidInputError for a time that no forecast covers."""
    now = times.now
    if query.tense == "past":
        raise InvalidInputError(_NO_PAST)
    if query.period == _NOW or (query.period is None and query.tense == "now"):
        return Window(now, now + _MOMENT, "now", is_now=True)
    period = _resolve(query.period, times) if query.period else _imply(query, times)
    if times.has_passed(period.end):
        raise InvalidInputError(_NO_PAST)
    last_day = times.today + timedelta(days=FORECAST_DAYS - 1)
    if period.start.astimezone(times.zone).date() > last_day:
        raise InvalidInputError(
            f"That's too far ahead. The forecast ends on {describe_date(last_day, times)}."
        )
    start, label = period.start.astimezone(times.zone), period.label
    if near := name_near_day(start.date(), times):
        label = label.replace(f"{describe_day(start.date(), times)},", near)
    window = Window(start, period.end, label)
    # A day's high and low are those of all of it, as forecasters give them.
    is_whole_day = window.label == "today" and query.topics and {*query.topics} <= {"high", "low"}
    if is_whole_day or not times.has_passed(window.start):
        return window
    label = "for the rest of today" if window.label == "today" else window.label
    return replace(window, start=now, label=label)


def _at_hour(day: date, hour: int, times: TimeContext) -> datetime:
    return datetime.combine(day, time(), times.zone) + timedelta(hours=hour)


def _imply(query: Query, times: TimeContext) -> Period:
    now, today = times.now, times.today
    if query.tense == "next":
        return Period(now, _at_hour(today, 24 * _WEEK_DAYS, times), "in the next 7 days")
    if "frost" in query.topics or now.hour >= _LATE_EVENING:
        return Period(now, (now.astimezone(UTC) + timedelta(days=1)), "in the next 24 hours")
    return Period(_at_hour(today, 0, times), _at_hour(today, 24, times), "today")


def _resolve(reading: PeriodReading, times: TimeContext) -> Period:
    alone = reading.first if reading == PeriodReading(first=reading.first) else None
    # "At 8", once that has gone by, is the next 8 o'clock.
    if (
        alone
        and alone.clocks
        and not alone.day
        and isinstance(due := resolve(alone, times), Moment)
    ):
        label = describe_moment(due.at, times)
        return Period(due.at, due.at + _MOMENT, label)
    period = resolve_period(reading, times)
    if period is None:
        raise InvalidInputError("I couldn't work out which day or time you mean.")
    if reading.length and not reading.length.seconds and reading.length.nominal_seconds > 0:
        # Today is the first of "the next 3 days".
        days = max(2, (period.end.date() - times.today).days - 1)
        return replace(period, end=_at_hour(times.today, 24 * days, times))
    if alone is None:
        return period
    if alone.parts and not alone.clocks:
        return _fit_part(period, alone, times)
    is_moment = period.end.timestamp() - period.start.timestamp() <= 3600
    is_ahead = not times.has_passed(period.start)
    return replace(period, end=period.start + _MOMENT) if is_moment and is_ahead else period


def _fit_part(period: Period, said: When, times: TimeContext) -> Period:
    """An agenda's morning starts at midnight, and its night ends before the coldest hour."""
    day = period.start.date()
    if said.parts[0] == "morning":
        return replace(period, start=_at_hour(day, _MORNING_STARTS, times))
    if said.parts[0] != "night":
        return period
    if name_near_day(day, times) == "today" and times.now.hour < _MORNING_STARTS:
        return replace(period, start=times.now, end=_at_hour(day, _NIGHT_ENDS, times))
    return replace(
        period, start=_at_hour(day, 18, times), end=_at_hour(day, 24 + _NIGHT_ENDS, times)
    )
