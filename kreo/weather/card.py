"""The forecast card: a few columns of hours, or a column a day."""

from collections.abc import Sequence
from datetime import timedelta
from math import ceil

from kreo.domain.weather import ForecastColumn, WeatherCard
from kreo.language.wording import WEEKDAY_NAMES, describe_time
from kreo.weather.forecast import Hour, readings
from kreo.weather.outlook import Outlook, by_day
from kreo.weather.sky import prevailing

_HOUR_COLUMNS = 8


def draw_card(outlook: Outlook, place: str) -> WeatherCard:
    window, hours = outlook.window, outlook.hours
    if window.is_days:
        columns = [_day_column(outlook, some) for some in by_day(hours).values()]
    else:
        # A single hour is shown with those that follow it.
        last = hours[0].start + timedelta(hours=_HOUR_COLUMNS)
        hours = [*hours, *(hour for hour in outlook.later if hour.start < last)]
        step = ceil(len(hours) / _HOUR_COLUMNS)
        columns = [
            _hour_column(outlook, hours[at : at + step]) for at in range(0, len(hours), step)
        ]
    period = window.label.removeprefix("for ").removeprefix("in ").removeprefix("on ")
    return WeatherCard(
        place=place,
        period=period[0].upper() + period[1:],
        degrees=outlook.units.scale,
        columns=tuple(columns),
    )


def _column(
    outlook: Outlook, label: str, hours: Sequence[Hour], *temperatures: float | None
) -> ForecastColumn:
    condition, chances = prevailing(hours), readings(hours, "chance")
    high, low = (None if value is None else outlook.units.degrees(value) for value in temperatures)
    return ForecastColumn(
        label=label,
        sky=condition.sky if condition else None,
        is_night=all(hour.is_day == 0 for hour in hours),
        temperature=high,
        low=low,
        rain_percent=round(max(chances)) if chances else None,
    )


def _hour_column(outlook: Outlook, hours: Sequence[Hour]) -> ForecastColumn:
    label = describe_time(hours[0].start, outlook.times.locale).replace(":00 ", " ")
    return _column(outlook, label, hours, hours[0].temperature, None)


def _day_column(outlook: Outlook, hours: Sequence[Hour]) -> ForecastColumn:
    day, values = hours[0].start, readings(hours, "temperature")
    label = f"{WEEKDAY_NAMES[day.weekday()][:3]} {day.day}"
    return _column(outlook, label, hours, max(values, default=None), min(values, default=None))
