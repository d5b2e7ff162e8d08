"""The units that Kreo knows by name. Their sizes are Pint's, which this module doesn't load."""

from dataclasses import dataclass, replace

from kreo.language.rules import Rule, either, phrase, words


@dataclass(frozen=True)
class Unit:
    kind: str
    label: str
    """With "(s)" where it takes a plural, or "singular|plural"."""
    size: str
    """For Pint. In a country-dependent unit, the American size."""
    british_size: str = ""
    system: str = ""
    """ "UK" or "US", where the user said which."""

    def name(self, *, plural: bool = True) -> str:
        if "|" in self.label:
            return self.label.split("|")[plural]
        return self.label.replace("(s)", "s" * plural)


def _metre(prefix: str, letters: str) -> dict[str, tuple[str, ...]]:
    return {f"{prefix}metre[s]|{prefix}meter[s]|{letters}": (f"{prefix}metre(s)", f"{prefix}meter")}


def _litre(prefix: str, letters: str) -> dict[str, tuple[str, ...]]:
    return {f"{prefix}litre[s]|{prefix}liter[s]|{letters}": (f"{prefix}litre(s)", f"{prefix}liter")}


def _regular(*entries: str) -> dict[str, tuple[str, ...]]:
    """Each entry is a name that Pint shares, then its short forms."""
    names = (entry.split() for entry in entries)
    return {"|".join([f"{name}[s]", *short]): (f"{name}(s)", name) for name, *short in names}


#: By kind, then by wording: the label, the size, and the British size if it differs.
_TABLE: dict[str, dict[str, tuple[str, ...]]] = {
    "length": {
        **_metre("nano", "nm"),
        **_metre("micro", "micron[s]"),
        **_metre("milli", "mm"),
        **_metre("centi", "cm[s]"),
        **_metre("deci", "dm"),
        **_metre("", "m"),
        **_metre("kilo", "km[s]|k"),
        **_regular("yard yd[s]", "mile mi", "furlong", "fathom"),
        "inch[es]|in|ins": ("inch|inches", "inch"),
        "foot|feet|ft": ("foot|feet", "foot"),
        "nautical mile[s]": ("nautical mile(s)", "nautical_mile"),
        "light year[s]|lightyear[s]": ("light year(s)", "light_year"),
        "marathon[s]": ("marathon(s)", "42195 meter"),
    },
    "weight": {
        **_regular("microgram mcg", "milligram mg", "gram g gm[s] gramme[s]", "carat"),
        **_regular("kilogram kg[s] kilo[s] kilogramme[s]", "ounce oz", "pound lb[s]"),
        "stone[s]|st": ("stone", "stone"),
        "tonne[s]|metric ton[s|ne|nes]": ("tonne(s)", "metric_ton"),
        "ton[s]": ("ton(s)", "short_ton", "long_ton"),
    },
    "volume": {
        **_litre("milli", "ml[s]|cc|mil[s]"),
        **_litre("centi", "cl"),
        **_litre("deci", "dl"),
        **_litre("", "l|ltr[s]"),
        "teaspoon[s|ful|fuls]|tsp[s]|tea spoon[s]": ("teaspoon(s)", "teaspoon", "5 ml"),
        "tablespoon[s|ful|fuls]|tbsp[s]|tbs|table spoon[s]": (
            "tablespoon(s)",
            "tablespoon",
            "15 ml",
        ),
        "(fluid|fl) (ounce[s]|oz)|floz": ("fluid ounce(s)", "fluid_ounce", "imperial_fluid_ounce"),
        "cup[s]": ("cup(s)", "cup", "250 ml"),
        "pint[s]|pt[s]": ("pint(s)", "pint", "imperial_pint"),
        "quart[s]|qt[s]": ("quart(s)", "quart", "imperial_quart"),
        "gallon[s]|gal[s]": ("gallon(s)", "gallon", "imperial_gallon"),
    },
    "temperature": {
        "[°|º|degree[s]|deg] (c|celsius|centigrade|celcius)|℃": ("°C", "degC"),
        "[°|º|degree[s]|deg] (f|fahrenheit|farenheit)|℉": ("°F", "degF"),
        "[degree[s]] kelvin[s]": ("kelvin", "kelvin"),
    },
    "speed": {
        "mph": ("mph", "mile / hour"),
        "kph|kmh|kmph": ("km/h", "kilometer / hour"),
        **_regular("knot kt[s]"),
    },
    "area": {**_regular("acre", "hectare ha"), "sqft": ("square foot|square feet", "foot ** 2")},
    "time": {
        **_regular("millisecond ms", "second sec[s] s", "minute min[s]", "hour hr[s] h"),
        **_regular("day", "week", "fortnight"),
        "month[s]": ("month(s)", "common_year / 12"),
        "year[s]|yr[s]": ("year(s)", "common_year"),
        "leap year[s]": ("leap year(s)", "leap_year"),
        "decade[s]": ("decade(s)", "10 common_year"),
        "century|centuries": ("century|centuries", "100 common_year"),
    },
    "data": {
        **_regular("bit", "byte", "kilobit kbit[s]", "megabit mbit[s]", "gigabit gbit[s]"),
        **_regular("kilobyte kb", "megabyte mb meg[s]", "gigabyte gb gig[s]", "terabyte tb"),
        **_regular("kibibyte kib", "mebibyte mib", "gibibyte gib", "tebibyte tib", "petabyte pb"),
    },
    "data rate": {"mbps": ("Mbit/s", "megabit / second"), "gbps": ("Gbit/s", "gigabit / second")},
    "energy": {
        **_regular("joule j", "kilojoule kj", "megajoule mj"),
        # The calorie on a food label is the kilocalorie.
        "calorie[s]|kilocalorie[s]|kcal[s]|cal[s]": ("kcal", "kilocalorie"),
        "kwh|kilowatt hour[s]": ("kWh", "kilowatt_hour"),
        "wh|watt hour[s]": ("Wh", "watt_hour"),
        "btu[s]": ("BTU", "Btu"),
    },
    "power": {**_regular("watt w", "kilowatt kw"), "horsepower|hp|bhp": ("horsepower", "hp")},
    "pressure": {
        **_regular("pascal pa", "kilopascal kpa", "millibar mbar hpa", "atmosphere atm"),
        "psi": ("psi", "psi"),
        "bar[s]": ("bar", "bar"),
    },
    "angle": _regular("radian rad", "degree ° deg"),
    "fuel economy": {
        "mpg|miles (per|to the|a) gallon": ("mpg", "mile / gallon", "mile / imperial_gallon"),
        "(l|litres|liters) (per|/) 100 (km|kilometres|kilometers)": (
            "litres per 100 km",
            "liter / (100 kilometer)",
        ),
    },
    "money": {
        "£|$|€|¥|₹|quid|[pound[s]] sterling|british pound[s]|gbp|euro[s]|eur|buck[s]|usd|cad|aud"
        "|[us|american|canadian|australian|aussie|nz|hong kong|singapore] dollar[s]|nzd|chf|jpy|inr"
        "|[japanese] yen|yuan|[indian] rupee[s]|[mexican] peso[s]|[swiss] franc[s]|krona|krone[r]"
        "|zloty|[turkish] lira|rand|baht|dirham[s]|rouble[s]|ruble[s]|bitcoin[s]|btc": (
            "money",
            "",
        ),
    },
}

_named = words(
    {
        wording: Unit(kind, *details)
        for kind, units in _TABLE.items()
        for wording, details in units.items()
    }
)
UNITS_BY_NAME = {
    unit.name(plural=False): unit
    for unit in (Unit(kind, *row) for kind, units in _TABLE.items() for row in units.values())
}

_length = _named.where(lambda found: found.kind == "length")


#: "m2" is an area, while "6ft 2" is a height.
_glued_two = phrase("2").map_span(lambda _, span: span.source.tokens[span.start].glued or None)


def _raise_length(length: Unit, power: int) -> Unit:
    word, kind = ("square", "area") if power == 2 else ("cubic", "volume")
    label = f"{word} {length.name(plural=False)}|{word} {length.name()}"
    return Unit(kind, label, f"({length.size}) ** {power}")


def _divide_by_time(amount: Unit, time: Unit) -> Unit | None:
    kind = {"length": "speed", "data": "data rate"}.get(amount.kind)
    if kind is None or time.kind != "time":
        return None
    per = f" per {time.name(plural=False)}"
    label = f"{amount.name(plural=False)}{per}|{amount.name()}{per}"
    return Unit(kind, label, f"({amount.size}) / ({time.size})")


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
