"""What the sky is doing, from the WMO's weather codes."""

from collections.abc import Sequence
from statistics import median_low
from typing import NamedTuple

from kreo.domain.weather import Sky
from kreo.weather.forecast import Hour


class Condition(NamedTuple):
    sky: Sky
    words: str


#: From the mildest to the most worth a mention.
_CONDITIONS = {
    0: Condition("clear", "clear"),
    1: Condition("clear", "mostly clear"),
    2: Condition("partly_cloudy", "partly cloudy"),
    3: Condition("cloudy", "overcast"),
    45: Condition("fog", "fog"),
    48: Condition("fog", "freezing fog"),
    51: Condition("drizzle", "light drizzle"),
    53: Condition("drizzle", "drizzle"),
    55: Condition("drizzle", "heavy drizzle"),
    80: Condition("rain", "light showers"),
    61: Condition("rain", "light rain"),
    81: Condition("rain", "showers"),
    63: Condition("rain", "rain"),
    82: Condition("rain", "heavy showers"),
    65: Condition("rain", "heavy rain"),
    77: Condition("snow", "snow grains"),
    85: Condition("snow", "snow showers"),
    71: Condition("snow", "light snow"),
    73: Condition("snow", "snow"),
    86: Condition("snow", "heavy snow showers"),
    75: Condition("snow", "heavy snow"),
    56: Condition("drizzle", "freezing drizzle"),
    57: Condition("drizzle", "heavy freezing drizzle"),
    66: Condition("rain", "freezing rain"),
    67: Condition("rain", "heavy freezing rain"),
    95: Condition("storm", "thunderstorms"),
    96: Condition("storm", "thunderstorms with hail"),
    99: Condition("storm", "thunderstorms with heavy hail"),
}
_SEVERITY = list(_CONDITIONS.values()).index
CALM_SKIES = ("clear", "partly_cloudy", "cloudy")
FALLING_SKIES = ("drizzle", "rain", "snow", "storm")


def condition_of(hour: Hour) -> Condition | None:
    return None if hour.code is None else _CONDITIONS.get(round(hour.code))


def sky_of(hour: Hour) -> Sky | None:
    condition = condition_of(hour)
    return condition and condition.sky


def prevailing(hours: Sequence[Hour]) -> Condition | None:
    """The worst that happens, or else the usual amount of cloud by day."""
    known = [(condition, hour) for hour in hours if (condition := condition_of(hour))]
    if not known:
        return None
    worst = max((condition for condition, _ in known), key=_SEVERITY)
    if worst.sky not in CALM_SKIES:
        is_brief = 2 * sum(condition.sky == worst.sky for condition, _ in known) < len(known)
        return Condition(worst.sky, f"{worst.words}{' at times' * is_brief}")
    by_day = [pair for pair in known if pair[1].is_day != 0] or known
    return _CONDITIONS[median_low(_SEVERITY(condition) for condition, _ in by_day)]
