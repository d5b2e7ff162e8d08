"""A forecast, worded as the answer to what was asked."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from kreo.config.settings import Settings
from kreo.domain.errors import NotFoundError
from kreo.domain.outcomes import Focus, Say
from kreo.language.when import TimeContext
from kreo.language.wording import describe_date, describe_short
from kreo.weather import air, wet
from kreo.weather.card import draw_card
from kreo.weather.forecast import Forecast, Hour, readings
from kreo.weather.outlook import Outlook, by_day
from kreo.weather.query import Query, Topic, Unknowable
from kreo.weather.sky import prevailing
from kreo.weather.towns import Spot
from kreo.weather.units import Units
from kreo.weather.windows import find_window

UNKNOWABLE: dict[Unknowable, str] = {
    "pollen": "My forecasts have no pollen counts.",
    "air": "My forecasts say nothing of air quality.",
    "warnings": "I don't get weather warnings, and can't track tornadoes, hurricanes or floods. "
    "Check your national weather service.",
    "climate": "I only have the forecast for the days ahead, with no records or averages.",
    "sea": "My forecasts say nothing of the sea or the tides.",
}

_Teller = Callable[[Outlook], str | None]
#: Each with what to call it when the forecast lacks it.
_TELLERS: dict[Topic, tuple[_Teller, str]] = {
    "rain": (wet.tell_rain, "rain"),
    "rain_end": (wet.tell_rain_end, "rain"),
    "umbrella": (wet.tell_umbrella, "rain"),
    "snow": (wet.tell_snow, "snow"),
    "storm": (wet.tell_storm, "storms"),
    "fog": (wet.tell_fog, "fog"),
    "frost": (air.tell_frost, "temperature"),
    "sun": (air.tell_sun, "cloud"),
    "uv": (air.tell_uv, "UV"),
    "wind": (air.tell_wind, "wind"),
    "humidity": (air.tell_humidity, "humidity"),
    "temperature": (air.tell_temperature, "temperature"),
    "high": (air.tell_high, "temperature"),
    "low": (air.tell_low, "temperature"),
    "change": (air.tell_change, "temperature"),
    "clothes": (air.tell_clothes, "temperature"),
}
_WINDY_KMH = 29
_WORTH_A_MENTION_PERCENT = 20


def answer_query(
    query: Query, spot: Spot, forecast: Forecast, times: TimeContext, settings: Settings
) -> Say:
    there = replace(times, now=times.now.astimezone(forecast.zone))
    units = Units.of(settings, query.fahrenheit)
    outlook = _look(query, forecast, there, units)
    window = outlook.window
    is_abroad = there.now.utcoffset() != times.now.utcoffset() and not window.is_now
    heading = f"{spot.name}, {window.label}{' (local time)' * is_abroad}:"
    if window.is_days and not query.topics:
        lines = [heading, *(_list_day(outlook, hours) for hours in by_day(outlook.hours).values())]
    else:
        parts = [_tell(topic, outlook) for topic in query.topics] or _sum_up(outlook)
        lines = [f"{heading} {_join(parts)}"]
    if window.is_now and not query.topics:
        ahead = _look(Query(), forecast, there, units)
        lines.append(f"{_capitalise(ahead.window.label)}: {_join(_sum_up(ahead))}")
    last = outlook.hours[-1]
    if last.end.timestamp() + 3600 < window.end.timestamp():
        lines.append(f"The forecast ends on {describe_date(last.start.date(), there)}.")
    return Say(
        text="\n".join(filter(None, [*lines, spot.remark])),
        card=draw_card(outlook, spot.name),
        focus=Focus(day=None if window.is_days else window.start.date()),
    )


def _look(query: Query, forecast: Forecast, times: TimeContext, units: Units) -> Outlook:
    window = find_window(query, times)
    hours = forecast.between(window.start, window.end)
    if not hours:
        raise NotFoundError("The forecast that I was sent has no figures for that time.")
    if window.is_now:
        hours = [forecast.at_present(hours[0])]
    return Outlook(forecast, window, hours, times, units)


def _capitalise(text: str) -> str:
    return text[:1].upper() + text[1:]


def _join(parts: Sequence[str]) -> str:
    first, *rest = dict.fromkeys(parts)
    return " ".join([first, *map(_capitalise, rest)])


def _tell(topic: Topic, outlook: Outlook) -> str:
    teller, name = _TELLERS[topic]
    return teller(outlook) or f"the forecast has no figures for {name}."


def _sum_up(outlook: Outlook) -> list[str]:
    condition, warmth = prevailing(outlook.hours), _tell("temperature", outlook)
    parts = [f"{condition.words}, {warmth}" if condition else warmth]
    if not outlook.window.is_now:
        parts.append(_tell("rain", outlook))
    if max(readings(outlook.hours, "wind"), default=0) >= _WINDY_KMH:
        parts.append(_tell("wind", outlook))
    return parts


def _list_day(outlook: Outlook, hours: Sequence[Hour]) -> str:
    units, condition = outlook.units, prevailing(hours)
    facts = [condition.words] if condition else []
    if temperatures := readings(hours, "temperature"):
        facts.append(units.temperature(*temperatures))
    if (chance := max(readings(hours, "chance"), default=0)) >= _WORTH_A_MENTION_PERCENT:
        facts.append(
            f"{chance:.0f}% chance of {'snow' if any(readings(hours, 'snow')) else 'rain'}"
        )
    if (wind := max(readings(hours, "wind"), default=0)) >= _WINDY_KMH:
        facts.append(f"wind up to {units.speed(wind)}")
    day = _capitalise(describe_short(hours[0].start.date(), outlook.times))
    return f"{day}: {', '.join(facts) or 'no figures'}"
