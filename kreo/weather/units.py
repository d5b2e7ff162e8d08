"""Metric readings in the units that the user is used to."""

from dataclasses import dataclass
from typing import Literal

from kreo.config.settings import Settings
from kreo.language.locales import find_country

_FAHRENHEIT_COUNTRIES = frozenset({"US", "PR", "GU", "VI", "AS", "MP", "BS", "BZ", "KY", "PW"})
_MPH_COUNTRIES = frozenset({"GB", "IM", "JE", "GG"})
_KM_PER_MILE = 1.609344
_MM_PER_INCH = 25.4


@dataclass(frozen=True)
class Units:
    fahrenheit: bool
    miles: bool
    inches: bool

    @classmethod
    def of(cls, settings: Settings, fahrenheit: bool | None = None) -> "Units":
        system, country = settings.weather.units, find_country(settings.locale)
        is_us = system == "us" or (system == "auto" and country in _FAHRENHEIT_COUNTRIES)
        is_uk = system == "uk" or (system == "auto" and country in _MPH_COUNTRIES)
        return cls(is_us if fahrenheit is None else fahrenheit, is_us or is_uk, is_us)

    @property
    def scale(self) -> Literal["°C", "°F"]:
        return "°F" if self.fahrenheit else "°C"

    def degrees(self, celsius: float) -> int:
        return round(celsius * 1.8 + 32 if self.fahrenheit else celsius)

    def temperature(self, *celsius: float) -> str:
        """As "9°C", or "4 to 9°C" for readings that differ."""
        return f"{describe_range(*map(self.degrees, celsius))}{self.scale}"

    def speed(self, kmh: float) -> str:
        return f"{round(kmh / _KM_PER_MILE)} mph" if self.miles else f"{round(kmh)} km/h"

    def rainfall(self, mm: float) -> str:
        if self.inches:
            return f"{max(mm / _MM_PER_INCH, 0.01):.2f} in"
        return f"{round(mm)} mm" if mm >= 1 else "under 1 mm"

    def snowfall(self, cm: float) -> str:
        if self.inches:
            return f"{max(cm * 10 / _MM_PER_INCH, 0.1):.1f} in"
        return f"{round(cm)} cm" if cm >= 1 else "under 1 cm"


def describe_range(*numbers: int) -> str:
    least, most = min(numbers), max(numbers)
    return f"{least}" if least == most else f"{least} to {most}"
