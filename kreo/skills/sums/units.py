"""The units that Kreo knows, with their exact sizes.

Pint, which the tests check them against, would keep 20 MB for good after the first conversion.
"""

from dataclasses import dataclass, replace
from fractions import Fraction
from math import pi

from kreo.language.rules import Rule, either, phrase, words


@dataclass(frozen=True)
class Unit:
    kind: str
    label: str
    """With "(s)" where it takes a plural, or "singular|plural"."""
    size: Fraction
    """In its kind's SI unit, or in bits. In a country-dependent unit, the American size."""
    british_size: Fraction | None = None
    system: str = ""
    """ "UK" or "US", where the user said which."""

    def name(self, *, plural: bool = True) -> str:
        if "|" in self.label:
            return self.label.split("|")[plural]
        return self.label.replace("(s)", "s" * plural)


Size = Fraction | int | str
Rows = dict[str, tuple[Size, ...]]

_INCH = Fraction("0.0254")
_MILE = 63_360 * _INCH
_POUND = Fraction("0.45359237")
_POUND_FORCE = _POUND * Fraction("9.80665")
MILLILITRE = Fraction(1, 10**6)
_GALLON = 231 * _INCH**3
BRITISH_GALLON = Fraction("4546.09") * MILLILITRE
_DAY = 86_400
_YEAR = 365 * _DAY
PER_100_KM = "litres per 100 km"


def _metric(stem: str, prefix: str, letters: str, size: Size) -> Rows:
    name = prefix + stem
    return {f"{name}re[s]|{name}er[s]|{letters}": (f"{name}re(s)", size)}


def _regular(sizes: dict[str, Size]) -> Rows:
    """Each key is a name with a plain plural, then its short forms."""
    entries = ((key.split(), size) for key, size in sizes.items())
    return {
        "|".join([f"{name}[s]", *short]): (f"{name}(s)", size) for (name, *short), size in entries
    }


#: By kind, then by wording: the label, the size, and the British size if it differs.
_TABLE: dict[str, Rows] = {
    "length": {
        **_metric("met", "nano", "nm", "1e-9"),
        **_metric("met", "micro", "micron[s]", "1e-6"),
        **_metric("met", "milli", "mm", "0.001"),
        **_metric("met", "centi", "cm[s]", "0.01"),
        **_metric("met", "deci", "dm", "0.1"),
        **_metric("met", "", "m", 1),
        **_metric("met", "kilo", "km[s]|k", 1000),
        **_regular({"yard yd[s]": 36 * _INCH, "mile mi": _MILE}),
        **_regular({"furlong": _MILE / 8, "fathom": 72 * _INCH}),
        "inch[es]|in|ins": ("inch|inches", _INCH),
        "foot|feet|ft": ("foot|feet", 12 * _INCH),
        "nautical mile[s]": ("nautical mile(s)", 1852),
        "light year[s]|lightyear[s]": ("light year(s)", 9_460_730_472_580_800),
        "marathon[s]": ("marathon(s)", 42_195),
    },
    "weight": {
        **_regular({"microgram mcg": "1e-9", "milligram mg": "1e-6", "carat": "0.0002"}),
        **_regular({"gram g gm[s] gramme[s]": "0.001", "kilogram kg[s] kilo[s] kilogramme[s]": 1}),
        **_regular({"ounce oz": _POUND / 16, "pound lb[s]": _POUND}),
        "stone[s]|st": ("stone", 14 * _POUND),
        "tonne[s]|metric ton[s|ne|nes]": ("tonne(s)", 1000),
        "ton[s]": ("ton(s)", 2000 * _POUND, 2240 * _POUND),
    },
    "volume": {
        **_metric("lit", "milli", "ml[s]|cc|mil[s]", MILLILITRE),
        **_metric("lit", "centi", "cl", "1e-5"),
        **_metric("lit", "deci", "dl", "1e-4"),
        **_metric("lit", "", "l|ltr[s]", "0.001"),
        "teaspoon[s|ful|fuls]|tsp[s]|tea spoon[s]": ("teaspoon(s)", _GALLON / 768, 5 * MILLILITRE),
        "tablespoon[s|ful|fuls]|tbsp[s]|tbs|table spoon[s]": (
            "tablespoon(s)",
            _GALLON / 256,
            15 * MILLILITRE,
        ),
        "(fluid|fl) (ounce[s]|oz)|floz": ("fluid ounce(s)", _GALLON / 128, BRITISH_GALLON / 160),
        "cup[s]": ("cup(s)", _GALLON / 16, 250 * MILLILITRE),
        "pint[s]|pt[s]": ("pint(s)", _GALLON / 8, BRITISH_GALLON / 8),
        "quart[s]|qt[s]": ("quart(s)", _GALLON / 4, BRITISH_GALLON / 4),
        "gallon[s]|gal[s]": ("gallon(s)", _GALLON, BRITISH_GALLON),
    },
    "temperature": {
        "[°|º|degree[s]|deg] (c|celsius|centigrade|celcius)|℃": ("°C", 1),
        "[°|º|degree[s]|deg] (f|fahrenheit|farenheit)|℉": ("°F", "5/9"),
        "[degree[s]] kelvin[s]": ("kelvin", 1),
    },
    "speed": {
        "mph": ("mph", _MILE / 3600),
        "kph|kmh|kmph": ("km/h", "1000/3600"),
        **_regular({"knot kt[s]": "1852/3600"}),
    },
    "area": {
        **_regular({"acre": _MILE**2 / 640, "hectare ha": 10_000}),
        "sqft": ("square foot|square feet", (12 * _INCH) ** 2),
    },
    "time": {
        **_regular({"millisecond ms": "0.001", "second sec[s] s": 1, "minute min[s]": 60}),
        **_regular({"hour hr[s] h": 3600, "day": _DAY, "week": 7 * _DAY, "fortnight": 14 * _DAY}),
        **_regular({"month": _YEAR // 12, "year yr[s]": _YEAR, "decade": 10 * _YEAR}),
        "leap year[s]": ("leap year(s)", 366 * _DAY),
        "century|centuries": ("century|centuries", 100 * _YEAR),
    },
    "data": {
        **_regular({"bit": 1, "kilobit kbit[s]": "1e3", "megabit mbit[s]": "1e6"}),
        **_regular({"gigabit gbit[s]": "1e9", "byte": 8, "kilobyte kb": "8e3"}),
        **_regular({"megabyte mb meg[s]": "8e6", "gigabyte gb gig[s]": "8e9"}),
        **_regular({"terabyte tb": "8e12", "petabyte pb": "8e15", "kibibyte kib": 8 << 10}),
        **_regular({"mebibyte mib": 8 << 20, "gibibyte gib": 8 << 30, "tebibyte tib": 8 << 40}),
    },
    "data rate": {"mbps": ("Mbit/s", "1e6"), "gbps": ("Gbit/s", "1e9")},
    "energy": {
        **_regular({"joule j": 1, "kilojoule kj": "1e3", "megajoule mj": "1e6"}),
        # The calorie on a food label is the kilocalorie.
        "calorie[s]|kilocalorie[s]|kcal[s]|cal[s]": ("kcal", 4184),
        "kwh|kilowatt hour[s]": ("kWh", 3_600_000),
        "wh|watt hour[s]": ("Wh", 3600),
        "btu[s]": ("BTU", "1055.056"),
    },
    "power": {
        **_regular({"watt w": 1, "kilowatt kw": 1000}),
        "horsepower|hp|bhp": ("horsepower", 550 * 12 * _INCH * _POUND_FORCE),
    },
    "pressure": {
        **_regular({"pascal pa": 1, "kilopascal kpa": 1000, "millibar mbar hpa": 100}),
        **_regular({"atmosphere atm": 101_325}),
        "psi": ("psi", _POUND_FORCE / _INCH**2),
        "bar[s]": ("bar", 100_000),
    },
    "angle": _regular({"radian rad": 1, "degree ° deg": Fraction(pi) / 180}),
    "fuel economy": {
        "mpg|miles (per|to the|a) gallon": ("mpg", _MILE / _GALLON, _MILE / BRITISH_GALLON),
        "(l|litres|liters) (per|/) 100 (km|kilometres|kilometers)": (PER_100_KM, "1e-8"),
    },
    "money": {
        "£|$|€|¥|₹|quid|[pound[s]] sterling|british pound[s]|gbp|euro[s]|eur|buck[s]|usd|cad|aud"
        "|[us|american|canadian|australian|aussie|nz|hong kong|singapore] dollar[s]|nzd|chf|jpy|inr"
        "|[japanese] yen|yuan|[indian] rupee[s]|[mexican] peso[s]|[swiss] franc[s]|krona|krone[r]"
        "|zloty|[turkish] lira|rand|baht|dirham[s]|rouble[s]|ruble[s]|bitcoin[s]|btc": (
            "money",
            1,
        ),
    },
}

_UNITS = {
    wording: Unit(kind, str(label), Fraction(size), Fraction(british[0]) if british else None)
    for kind, rows in _TABLE.items()
    for wording, (label, size, *british) in rows.items()
}
_named = words(_UNITS)
UNITS_BY_NAME = {unit.name(plural=False): unit for unit in _UNITS.values()}

_length = _named.where(lambda found: found.kind == "length")


#: "m2" is an area, while "6ft 2" is a height.
_glued_two = phrase("2").map_span(lambda _, span: span.source.tokens[span.start].glued or None)


def _raise_length(length: Unit, power: int) -> Unit:
    word, kind = ("square", "area") if power == 2 else ("cubic", "volume")
    label = f"{word} {length.name(plural=False)}|{word} {length.name()}"
    return Unit(kind, label, length.size**power)


def _divide_by_time(amount: Unit, time: Unit) -> Unit | None:
    kind = {"length": "speed", "data": "data rate"}.get(amount.kind)
    if kind is None or time.kind != "time":
        return None
    per = f" per {time.name(plural=False)}"
    label = f"{amount.name(plural=False)}{per}|{amount.name()}{per}"
    return Unit(kind, label, amount.size / time.size)


unit: Rule[Unit] = either(
    phrase("{amount} (per|/|an|a) {time}", amount=_named, time=_named).build(_divide_by_time),
    phrase("(square|sq) {length}|{length} (squared|²|{two})", length=_length, two=_glued_two).build(
        lambda length: _raise_length(length, 2)
    ),
    phrase("(cubic|cu) {length}|{length} (cubed|³)", length=_length).build(
        lambda length: _raise_length(length, 3)
    ),
    phrase(
        "{system} {plain}",
        system=words({"us|u s|american": "US", "uk|british|imperial|english|metric": "UK"}),
        plain=_named.where(lambda found: bool(found.british_size)),
    ).build(lambda system, plain: replace(plain, system=system)),
    _named,
)
