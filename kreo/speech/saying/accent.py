from dataclasses import dataclass

from kreo.config.settings import Settings
from kreo.language.locales import find_country, find_habits

_FAHRENHEIT_COUNTRIES = frozenset({"US", "BS", "BZ", "KY", "LR", "PR"})


@dataclass(frozen=True)
class Accent:
    """What the user's locale changes in how things are said."""

    locale: str
    american: bool
    day_first: bool
    uses_am_pm: bool
    usual_scale: str
    """`C` or `F`: the temperature scale that goes without saying."""


def find_accent(settings: Settings) -> Accent:
    habits, country = find_habits(settings.locale), find_country(settings.locale)
    units = settings.weather.units
    fahrenheit = country in _FAHRENHEIT_COUNTRIES if units == "auto" else units == "us"
    return Accent(
        settings.locale,
        country == "US",
        habits.day_first,
        habits.uses_am_pm,
        "F" if fahrenheit else "C",
    )
