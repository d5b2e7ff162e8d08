"""Answers about warmth, wind and sun. Each is None where the forecast lacks the figures."""

from collections.abc import Sequence

from kreo.weather.forecast import Hour, peak_hour, readings
from kreo.weather.outlook import Outlook, by_day
from kreo.weather.sky import prevailing, sky_of
from kreo.weather.units import describe_range
from kreo.weather.wet import expects_wet

_NOTABLE_CELSIUS = 2
#: The ground freezes on a clear night while the air above it is still a little warmer than this.
_GROUND_FROST_CELSIUS = 3
_WAKING_HOURS = range(7, 23)
_SUNSCREEN_FROM_UV = 3
_COMPASS = (
    *("north", "north-east", "east", "south-east"),
    *("south", "south-west", "west", "north-west"),
)

#: Each by the value that it starts from, highest first.
_Bands = Sequence[tuple[float, str]]
_WINDS: _Bands = ((62, "a gale"), (39, "strong wind"), (20, "a fair breeze"), (0, "light wind"))
_UV: _Bands = ((11, "extreme"), (8, "very high"), (6, "high"), (3, "moderate"), (0, "low"))
_CLOTHES: _Bands = (
    (21, "It's warm enough for shorts, and you won't need a coat for warmth."),
    (16, "You won't need a coat for warmth, though it's a little cool for shorts."),
    (11, "Take a light jacket or a jumper."),
    (3, "Wear a coat."),
    (-99, "Wear a warm coat, a hat and gloves."),
)


def _band(value: float, bands: _Bands) -> str:
    return next((words for least, words in bands if value >= least), bands[-1][1])


def tell_temperature(outlook: Outlook) -> str | None:
    units, actual = outlook.units, readings(outlook.hours, "temperature")
    if not actual:
        return None
    text, feels = units.temperature(*actual), readings(outlook.hours, "feels")
    if feels and any(abs(end(feels) - end(actual)) >= _NOTABLE_CELSIUS for end in (min, max)):
        text += f", feeling like {units.temperature(*feels)}"
    return f"{text}."


def _tell_extreme(outlook: Outlook, name: str, sign: int) -> str | None:
    if outlook.is_moment or not readings(outlook.hours, "temperature"):
        return tell_temperature(outlook)
    value, hour = peak_hour(outlook.hours, "temperature", sign)
    return f"a {name} of {outlook.units.temperature(value)}{outlook.around(hour)}."


def tell_high(outlook: Outlook) -> str | None:
    return _tell_extreme(outlook, "high", 1)


def tell_low(outlook: Outlook) -> str | None:
    return _tell_extreme(outlook, "low", -1)


def tell_change(outlook: Outlook) -> str | None:
    """Highs against today's, or the rest of today against the present."""
    units, today = outlook.units, outlook.times.today
    days = by_day(outlook.hours)
    ahead = [readings(hours, "temperature") for day, hours in days.items() if day != today]
    before = readings(by_day(outlook.forecast.hours).get(today, []), "temperature")
    if not (before and any(ahead)) or outlook.is_moment:
        present = outlook.forecast.present.get("temperature")
        text = tell_temperature(outlook)
        return (
            text
            if not text or present is None
            else f"{text} It's {units.temperature(present)} now."
        )
    highs = [max(day) for day in ahead if day]
    gap = sum(highs) / len(highs) - max(before)
    verdict = "much like" if abs(gap) < 1.5 else "warmer than" if gap > 0 else "colder than"
    return (
        f"{verdict} today, reaching {units.temperature(*highs)} "
        f"against {units.temperature(max(before))}."
    )


def tell_frost(outlook: Outlook) -> str | None:
    if not readings(outlook.hours, "temperature"):
        return None
    low, coldest = peak_hour(outlook.hours, "temperature", -1)
    figure = f"{outlook.units.temperature(low)}{outlook.around(coldest)}"
    figure = f"at {figure}" if outlook.is_moment else f"with a low of {figure}"
    if low <= 0:
        when = outlook.during(lambda hour: hour.temperature is not None and hour.temperature <= 0)
        return f"frost is likely{when}, {figure}. Watch for ice."
    if low <= _GROUND_FROST_CELSIUS:
        return f"a ground frost is possible, {figure}."
    return f"no frost is expected, {figure}."


def _while_up(hours: Sequence[Hour]) -> Sequence[Hour]:
    return [hour for hour in hours if hour.start.hour in _WAKING_HOURS] or hours


def tell_clothes(outlook: Outlook) -> str | None:
    hours = _while_up(outlook.hours)
    feels = readings(hours, "feels") or readings(hours, "temperature")
    if not feels:
        return None
    advice, at_best = _band(min(feels), _CLOTHES), _band(max(feels), _CLOTHES)
    if advice != at_best and max(feels) >= _CLOTHES[0][0]:
        advice = "It gets warm enough for shorts, but take a layer for the cooler hours."
    wet = " Take something waterproof too." * expects_wet(outlook)
    return f"it will feel like {outlook.units.temperature(*feels)}. {advice}{wet}"


def tell_wind(outlook: Outlook) -> str | None:
    if not readings(outlook.hours, "wind"):
        return None
    speed, hour = peak_hour(outlook.hours, "wind")
    text = _band(speed, _WINDS)
    if hour.bearing is not None:
        text += f" from the {_COMPASS[round(hour.bearing / 45) % 8]}"
    text += f", {'' if outlook.is_moment else 'up to '}{outlook.units.speed(speed)}"
    text += outlook.around(hour)
    gusts = max(readings(outlook.hours, "gusts"), default=0)
    return f"{text}, with gusts of {outlook.units.speed(gusts)}." if gusts > speed else f"{text}."


def tell_humidity(outlook: Outlook) -> str | None:
    values = readings(outlook.hours, "humidity")
    return f"the humidity is {describe_range(*map(round, values))}%." if values else None


def tell_uv(outlook: Outlook) -> str | None:
    if not readings(outlook.hours, "uv"):
        return None
    value, hour = peak_hour(outlook.hours, "uv")
    index = round(value)
    text = f"the UV index {'is' if outlook.is_moment else 'reaches'} {index} ({_band(index, _UV)})"
    if index < _SUNSCREEN_FROM_UV:
        return f"{text}. Most people won't need sunscreen."
    return f"{text}{outlook.around(hour)}. Wear sunscreen."


def _is_sunny(hour: Hour) -> bool:
    return hour.is_day != 0 and sky_of(hour) in ("clear", "partly_cloudy")


def tell_sun(outlook: Outlook) -> str | None:
    hours = outlook.hours
    usual = prevailing(hours)
    if usual is None:
        return None
    if outlook.is_moment or all(hour.is_day == 0 for hour in hours):
        return f"{usual.words}."
    if not any(map(_is_sunny, hours)):
        return f"{usual.words}, with no sunshine expected."
    sunny = [hour for hour in hours if _is_sunny(hour)]
    is_clear = 2 * sum(sky_of(hour) == "clear" for hour in sunny) > len(sunny)
    return f"{'sunshine' if is_clear else 'sunny spells'}{outlook.during(_is_sunny)}."
