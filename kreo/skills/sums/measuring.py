"""Converts units in exact fractions, and says which country's measure it used."""

from dataclasses import replace
from fractions import Fraction

from kreo.domain.outcomes import Failed, Focus, Say
from kreo.skills.sums.answering import keep_number
from kreo.skills.sums.conversions import SMALLER, Conversion, Measure
from kreo.skills.sums.figures import MEASURES, SUMS, round_half_up, write_figure
from kreo.skills.sums.terms import Number
from kreo.skills.sums.units import BRITISH_GALLON, MILLILITRE, PER_100_KM, UNITS_BY_NAME, Unit

NO_RATES = (
    "I can't convert currencies: I have no exchange rates offline, and I won't guess. "
    "If you know the rate, give me the sum, such as “50 times 1.17”."
)
_IMPERIAL_VOLUMES = ("pint(s)", "quart(s)", "gallon(s)", "fluid ounce(s)")
_METRIC_CUP = 250 * MILLILITRE
#: Where each scale puts absolute zero.
_ABSOLUTE_ZERO = {"°C": Fraction("-273.15"), "°F": Fraction("-459.67")}
_OF_YEARS = ("month(s)", "year(s)", "decade(s)", "century|centuries")


def answer_conversion(conversion: Conversion, locale: str) -> Say | Failed:
    conversion = _localise(conversion, locale)
    source, target = conversion.measure[0][1], conversion.targets[0]
    if "money" in (source.kind, target.kind):
        return Failed(text=NO_RATES)
    for other in conversion.targets:
        if other.kind != source.kind:
            return Failed(text=_explain_mismatch(conversion.measure, other, locale))
    if source.kind == "temperature":
        count = conversion.measure[0][0]
        if _convert(count, source, UNITS_BY_NAME["kelvin"]) < 0:
            return Failed(text="That's below absolute zero, so it isn't a temperature.")
    if source.kind == "fuel economy" and any(count <= 0 for count, _ in conversion.measure):
        return Failed(text="Fuel economy has to be more than zero.")
    value = _total(conversion.measure, target)
    answer = _write_answer(conversion, value, locale)
    text = f"{_write_measure(conversion.measure, locale)} is {answer}{_note(source, target)}."
    return Say(text=text, focus=Focus(number=keep_number(Number(value))))


def _localise(conversion: Conversion, locale: str) -> Conversion:
    units = [*(unit for _, unit in conversion.measure), *conversion.targets]
    said = {unit.system for unit in units} - {""}
    # "2 US cups in tablespoons" stays American; "a US pint in pints" must mean the other pint.
    shared = said and len({unit.label for unit in units}) > 1
    default = min(said) if shared else "US" if locale.endswith("_US") else "UK"

    def settle(unit: Unit) -> Unit:
        if not unit.british_size:
            return unit
        system = unit.system or default
        size = unit.british_size if system == "UK" else unit.size
        if size == _METRIC_CUP and any(other.label in _IMPERIAL_VOLUMES for other in units):
            size = BRITISH_GALLON / 16
        label = f"{system} {unit.label}"
        return replace(unit, size=size, label=label, system=system)

    return Conversion(
        tuple((count, settle(unit)) for count, unit in conversion.measure),
        tuple(map(settle, conversion.targets)),
    )


def _convert(count: Fraction, source: Unit, target: Unit) -> Fraction:
    base = (count - _ABSOLUTE_ZERO.get(source.label, 0)) * source.size
    if (source.label == PER_100_KM) != (target.label == PER_100_KM):
        # Miles to the gallon and litres to the kilometre are each other's inverse.
        base = 1 / base
    return base / target.size + _ABSOLUTE_ZERO.get(target.label, 0)


def _total(measure: Measure, target: Unit) -> Fraction:
    return sum((_convert(count, unit, target) for count, unit in measure), Fraction())


def _write_amount(count: Fraction, unit: Unit, locale: str, *, given: bool = False) -> str:
    digits, is_whole = write_figure(count, locale, SUMS if given else MEASURES)
    if given and not is_whole and count.denominator < 100:
        digits = str(count)
    name = unit.name(plural=digits != "1")
    if locale.endswith("_US"):
        name = name.replace("metre", "meter").replace("litre", "liter")
    about = "" if is_whole or given else "about "
    return f"{about}{digits}{'' if name.startswith('°') else ' '}{name}"


def _write_measure(measure: Measure, locale: str) -> str:
    return " ".join(_write_amount(count, unit, locale, given=True) for count, unit in measure)


def _write_answer(conversion: Conversion, value: Fraction, locale: str) -> str:
    target, *others = conversion.targets
    plain = _write_amount(value, target, locale)
    if others:
        if target.kind in ("length", "weight", "time", "volume") and (
            split := _split(value, target, others[0], locale)
        ):
            return split
        also = _write_amount(_total(conversion.measure, others[0]), others[0], locale)
        return f"{plain}, or {also}"
    if target.label in ("stone", "foot|feet") and len(conversion.measure) == 1 and value < 100:
        split = _split(value, target, SMALLER[target.name(plural=False)], locale)
        if split and value.denominator > 1:
            return f"{plain} ({split.removeprefix('about ')})"
    return plain


def _split(value: Fraction, larger: Unit, smaller: Unit, locale: str) -> str | None:
    """Rounds first, so that 5 feet 11.99 inches is 6 feet and never 5 feet 12."""
    ratio = _convert(Fraction(1), larger, smaller)
    if ratio <= 1 or ratio.denominator > 1 or value < 1:
        return None
    rounded = round_half_up(value * ratio, 1)
    whole, rest = divmod(rounded, ratio)
    about = "" if rounded == value * ratio else "about "
    parts = ((Fraction(whole), larger), (rest, smaller))
    return about + _write_measure(parts if rest else parts[:1], locale)


def _note(source: Unit, target: Unit) -> str:
    sizes = (source.size, target.size)
    if (source.label in _OF_YEARS) != (target.label in _OF_YEARS):
        return ", counting 365 days to a year"
    if _METRIC_CUP in sizes and MILLILITRE not in sizes and source.kind == "volume":
        return ", with a cup of 250 ml"
    if source.kind == "data" and any(
        unit.label.endswith(("abyte(s)", "obyte(s)")) for unit in (source, target)
    ):
        return ", counting in thousands (Windows counts in 1,024s)"
    return ""


def _explain_mismatch(measure: Measure, target: Unit, locale: str) -> str:
    source = measure[0][1]
    text = (
        f"I can't convert {source.name()} to {target.name()}: "
        f"one measures {source.kind} and the other {target.kind}."
    )
    if {source.kind, target.kind} != {"volume", "weight"}:
        return text
    millilitre, gram = UNITS_BY_NAME["millilitre"], UNITS_BY_NAME["gram"]
    before, after = (millilitre, gram) if source.kind == "volume" else (gram, millilitre)
    water = _write_amount(_convert(_total(measure, before), after, target), target, locale)
    return (
        f"{text} It depends on the ingredient. For water, {_write_measure(measure, locale)} is "
        f"about {water.removeprefix('about ')}; flour is much lighter, and honey heavier."
    )
