"""Answers about rain, snow, storms and fog. Each is None where the forecast lacks the figures."""

from collections.abc import Sequence

from kreo.domain.weather import Sky
from kreo.weather.forecast import Hour, readings
from kreo.weather.outlook import Outlook
from kreo.weather.sky import FALLING_SKIES, condition_of, prevailing, sky_of

_MEASURABLE_MM = 0.1
_POSSIBLE_PERCENT = 30
_LIKELY_PERCENT = 50
_GALE_GUSTS_KMH = 75
_LULL_HOURS = 2


def _is_likely(hour: Hour) -> bool:
    if hour.chance is None:
        return (hour.water or 0) >= _MEASURABLE_MM
    return hour.chance >= (_POSSIBLE_PERCENT if hour.water else _LIKELY_PERCENT)


def _is_possible(hour: Hour) -> bool:
    return (hour.water or 0) >= _MEASURABLE_MM or (hour.chance or 0) >= _POSSIBLE_PERCENT


def _is_known(hour: Hour) -> bool:
    return hour.water is not None or hour.chance is not None


def _is_snowy(hour: Hour) -> bool:
    return bool(hour.snow) or sky_of(hour) == "snow"


def _is_falling_now(outlook: Outlook) -> bool:
    return outlook.window.is_now and sky_of(outlook.hours[0]) in FALLING_SKIES


def expects_wet(outlook: Outlook) -> bool:
    return _is_falling_now(outlook) or any(map(_is_likely, outlook.hours))


def _name_fall(hours: Sequence[Hour]) -> str:
    snowy = [_is_snowy(hour) for hour in hours]
    return "snow" if all(snowy) else "rain or snow" if any(snowy) else "rain"


def tell_rain(outlook: Outlook) -> str | None:
    hours = outlook.hours
    if outlook.window.is_now and (condition := condition_of(hours[0])):
        if _is_falling_now(outlook):
            return f"{condition.words}. {_tell_end(outlook, outlook.later)}"
        return f"it's dry. {_tell_next(outlook, [*hours, *outlook.later][:12])}".strip()
    if not any(map(_is_known, hours)):
        return None
    chance = max(readings(hours, "chance"), default=None)
    odds = (
        [] if chance is None else [f"{'' if outlook.is_moment else 'up to '}{chance:.0f}% chance"]
    )
    test = _is_likely if any(map(_is_likely, hours)) else _is_possible
    wet = [hour for hour in hours if test(hour)]
    if not wet:
        gaps = "" if all(map(_is_known, hours[:-1])) else ", though the forecast has gaps"
        return f"no rain is expected{f' ({odds[0]})' if chance else ''}{gaps}."
    fall, water = _name_fall(wet), sum(readings(hours, "water"))
    figures = ", ".join(odds + [outlook.units.rainfall(water)] * (water > 0 and fall == "rain"))
    is_sure = test is _is_likely and (chance is None or chance >= _LIKELY_PERCENT)
    text = f"{fall} is {'likely' if is_sure else 'possible'}{outlook.during(test)}"
    if outlook.window.is_days and wet[0] is not hours[0]:
        text += f", starting around {outlook.name_time(wet[0].start)}"
    return f"{text} ({figures})." if figures else f"{text}."


def _tell_next(outlook: Outlook, hours: Sequence[Hour]) -> str:
    first = next(filter(_is_likely, hours), None)
    if first is None:
        return ""
    is_due = outlook.times.has_passed(first.start)
    when = "within the hour" if is_due else f"from {outlook.name_time(first.start)}"
    return f"{_name_fall([first]).capitalize()} is expected {when}."


def _tell_end(outlook: Outlook, hours: Sequence[Hour]) -> str:
    for index, hour in enumerate(hours):
        if not _is_known(hour):
            break
        if not any(map(_is_likely, hours[index : index + _LULL_HOURS])):
            return f"It should stop around {outlook.name_time(hour.start)}."
    return "The forecast doesn't show when it stops."


def tell_rain_end(outlook: Outlook) -> str | None:
    hours = outlook.hours
    first = next(filter(_is_likely, hours), None)
    if first is None or _is_falling_now(outlook):
        return tell_rain(outlook)
    rest = [*hours[hours.index(first) + 1 :], *outlook.later]
    has_begun = outlook.times.has_passed(first.start)
    text = f"{'' if has_begun else _tell_next(outlook, [first])} {_tell_end(outlook, rest)}".strip()
    return text[0].lower() + text[1:]


def tell_umbrella(outlook: Outlook) -> str | None:
    rain = tell_rain(outlook)
    if expects_wet(outlook):
        return f"{rain} Take an umbrella."
    if any(map(_is_possible, outlook.hours)):
        return f"{rain} An umbrella might be worth taking."
    return rain and f"{rain} You shouldn't need an umbrella."


def tell_snow(outlook: Outlook) -> str | None:
    hours = outlook.hours
    if not any(hour.snow is not None or sky_of(hour) for hour in hours):
        return None
    if not any(map(_is_snowy, hours)):
        return "it isn't snowing." if outlook.window.is_now else "no snow is expected."
    depth = sum(readings(hours, "snow"))
    amount = f" ({outlook.units.snowfall(depth)})" if depth else ""
    return f"snow is expected{outlook.during(_is_snowy)}{amount}."


def _tell_sky(outlook: Outlook, sky: Sky, absent: str) -> str | None:
    if not any(map(sky_of, outlook.hours)):
        return None
    worst = prevailing([hour for hour in outlook.hours if sky_of(hour) == sky])
    when = worst and outlook.during(lambda hour: sky_of(hour) == sky)
    return f"expect {worst.words}{when}." if worst else absent


def tell_fog(outlook: Outlook) -> str | None:
    return _tell_sky(outlook, "fog", "no fog is expected.")


def tell_storm(outlook: Outlook) -> str | None:
    text = _tell_sky(outlook, "storm", "no thunder is expected.")
    gusts = max(readings(outlook.hours, "gusts"), default=0)
    if text and gusts >= _GALE_GUSTS_KMH:
        when = outlook.during(lambda hour: (hour.gusts or 0) >= _GALE_GUSTS_KMH)
        text += f" Expect gales{when}, with gusts of up to {outlook.units.speed(gusts)}."
    return text and f"{text} I don't get official warnings."
