"""The names of units and currencies, by the signs that stand for them."""

from typing import NamedTuple

#: The plural adds an s at the bar, or at the end. Case matters: "mW" is not "MW".
_REGULAR = {
    "km": "kilometre",
    "m": "metre",
    "cm": "centimetre",
    "mm": "millimetre",
    "mi": "mile",
    "yd": "yard",
    "kg": "kilogram",
    "g": "gram",
    "mg": "milligram",
    "mcg µg μg": "microgram",
    "lb lbs": "pound",
    "oz": "ounce",
    "l L": "litre",
    "ml mL": "millilitre",
    "cl": "centilitre",
    "dl dL": "decilitre",
    "mmol": "millimole",
    "IU": "international unit",
    "tsp": "teaspoon",
    "tbsp": "tablespoon",
    "gal": "gallon",
    "h hr hrs": "hour",
    "min mins": "minute",
    "s sec secs": "second",
    "ms": "millisecond",
    "wk wks": "week",
    "yr yrs": "year",
    "mph": "mile| per hour",
    "kph": "kilometre| per hour",
    "kn kt": "knot",
    "bpm": "beat| per minute",
    "rpm": "revolution| per minute",
    "fps": "frame| per second",
    "mpg": "mile| per gallon",
    "kB KB": "kilobyte",
    "MB": "megabyte",
    "GB": "gigabyte",
    "TB": "terabyte",
    "MiB": "mebibyte",
    "GiB": "gibibyte",
    "Mbps": "megabit| per second",
    "Gbps": "gigabit| per second",
    "W": "watt",
    "kW": "kilowatt",
    "MW": "megawatt",
    "kWh": "kilowatt hour",
    "V": "volt",
    "mAh": "milliamp hour",
    "kcal": "kilocalorie",
    "kJ": "kilojoule",
    "dB": "decibel",
    "hPa": "hectopascal",
    "mmHg": "millimetre| of mercury",
}
_IRREGULAR = {
    "ft": ("foot", "feet"),
    "%": ("percent", "percent"),
    "Hz": ("hertz", "hertz"),
    "kHz": ("kilohertz", "kilohertz"),
    "MHz": ("megahertz", "megahertz"),
    "GHz": ("gigahertz", "gigahertz"),
    "fl oz": ("fluid ounce", "fluid ounces"),
}

UNITS: dict[str, tuple[str, str]] = _IRREGULAR | {
    sign: (name.replace("|", ""), name.replace("|", "s") if "|" in name else f"{name}s")
    for signs, name in _REGULAR.items()
    for sign in signs.split()
}
"""The singular and the plural."""


class Currency(NamedTuple):
    one: str
    many: str
    coin: str = ""
    coins: str = ""


_POUND = Currency("pound", "pounds", "penny", "pence")
_DOLLAR = Currency("dollar", "dollars", "cent", "cents")
_EURO = Currency("euro", "euros", "cent", "cents")
_YEN = Currency("yen", "yen")
_RUPEE = Currency("rupee", "rupees", "paisa", "paise")


def _dollar_of(country: str) -> Currency:
    return _DOLLAR._replace(one=f"{country} dollar", many=f"{country} dollars")


CURRENCIES = {
    **dict.fromkeys(("£", "GBP"), _POUND),
    **dict.fromkeys(("€", "EUR"), _EURO),
    **dict.fromkeys(("¥", "JPY"), _YEN),
    **dict.fromkeys(("₹", "INR"), _RUPEE),
    "$": _DOLLAR,
    **dict.fromkeys(("US$", "USD"), _dollar_of("US")),
    **dict.fromkeys(("A$", "AU$", "AUD"), _dollar_of("Australian")),
    **dict.fromkeys(("C$", "CA$", "CAD"), _dollar_of("Canadian")),
    **dict.fromkeys(("NZ$", "NZD"), _dollar_of("New Zealand")),
}
