"""Reads requests to convert units."""

from dataclasses import dataclass, replace
from fractions import Fraction

from kreo.language.numbers import amount, fraction, integer, number
from kreo.language.rules import Rule, either, free_text, phrase, repeated
from kreo.language.tokens import Span
from kreo.skills.questions import asked
from kreo.skills.sums.expressions import currency_sign
from kreo.skills.sums.units import UNITS_BY_NAME, Unit, unit

Measure = tuple[tuple[Fraction, Unit], ...]


@dataclass(frozen=True)
class Conversion:
    measure: Measure
    """One part, or several as in "5 foot 10"."""
    targets: tuple[Unit, ...]
    """One unit, or several as in "feet and inches"."""


#: What the last number counts in "11 stone 4", and so what "in stone" is also given in.
SMALLER = {
    larger: UNITS_BY_NAME[smaller]
    for larger, smaller in {"stone": "pound", "foot": "inch", "pound": "ounce"}.items()
} | {"metre": UNITS_BY_NAME["centimetre"], "hour": UNITS_BY_NAME["minute"]}
_PAIRS = (
    *(("mile", "kilometre"), ("foot", "metre"), ("inch", "centimetre"), ("pound", "kilogram")),
    *(("ounce", "gram"), ("°F", "°C"), ("mph", "km/h"), ("gallon", "litre"), ("acre", "hectare")),
    *(("fluid ounce", "millilitre"), ("stone", "kilogram"), ("yard", "metre"), ("pint", "litre")),
    ("cup", "millilitre"),
)
_COUNTERPARTS = {b: a for a, b in reversed(_PAIRS)} | dict(_PAIRS)

signed_amount: Rule[Fraction] = either(
    amount,
    phrase("(-|minus|negative) {n}", n=number).build(lambda n: -n),
    phrase("{top} / {bottom}", top=integer, bottom=integer.where(bool)).build(
        lambda top, bottom: Fraction(top, bottom)
    ),
)
_part = either(
    phrase("{n} [of] {unit} [and {more}]", n=signed_amount, unit=unit, more=fraction).build(
        lambda n, unit, more=0: (n + more, unit)
    ),
    phrase("{sign} {n}", sign=currency_sign, n=number).build(
        lambda sign, n: (n, UNITS_BY_NAME["money"])
    ),
)


def _add_unnamed(first: tuple[Fraction, Unit], rest: Fraction) -> Measure | None:
    smaller = SMALLER.get(first[1].name(plural=False))
    return (first, (rest, smaller)) if smaller else None


def _read_primes(slots: dict[str, Fraction], span: Span) -> Measure | None:
    """5'10", whose marks are punctuation and no tokens."""
    if span.source.tokens[span.start].after not in ("'", "’"):
        return None
    feet = ((slots["feet"], UNITS_BY_NAME["foot"]),)
    return (*feet, (slots["inches"], UNITS_BY_NAME["inch"])) if "inches" in slots else feet


measure: Rule[Measure] = either(
    repeated(_part, phrase("and")).where(lambda parts: len({u.kind for _, u in parts}) == 1),
    phrase("{first} {rest}", first=_part, rest=number).build(_add_unnamed),
    phrase("{feet} [{inches}]", feet=number, inches=number).map_span(_read_primes),
)
targets: Rule[tuple[Unit, ...]] = either(
    phrase("{a} (and|&) {b}", a=unit, b=unit).build(lambda a, b: (a, b)), unit.map(lambda u: (u,))
)
_one_of_unit: Rule[Measure] = unit.map(lambda found: ((Fraction(1), found),))
_SLOTS: dict[str, Rule[object]] = {
    "measure": measure,
    "one": _one_of_unit,
    "targets": targets,
    "stuff": phrase("of {name}", name=free_text.where(lambda name: len(name.words) < 4)),
    "into": phrase(
        "[converted|expressed] (in|to|into|in to|as)|=|- >|→|equals|is|is (what|how much) in"
    ),
    "convert": phrase("convert|converting|change|turn|switch|translate|calculate|work out|put"),
    "what": phrase(
        "what's|what (are|was|would|does)|what|how (much|far|long|hot|big|fast) (is|are)"
    ),
    "how_many": phrase("how (many|much)|what (amount|number) of|[what's] the number of"),
    "how_to": phrase(
        "how (do|can|would|should|does) (i|you|one|we) [go about]|how to|help me [to]"
        "|i (need|want) to"
    ),
}
_SLOTS["what"] |= phrase("how (heavy|tall|cold|warm|many) is")


def _convert(
    targets: tuple[Unit, ...] = (), measure: Measure = (), one: Measure = (), **_: object
) -> Conversion | None:
    parts = measure or one
    source = parts[0][1]
    if not targets:
        counterpart = _COUNTERPARTS.get(source.name(plural=False))
        return Conversion(parts, (UNITS_BY_NAME[counterpart],)) if counterpart else None
    if source.kind != targets[0].kind:
        parts = tuple((count, _reinterpret(part, targets[0])) for count, part in parts)
        targets = tuple(_reinterpret(target, parts[0][1]) for target in targets)
    kinds = {parts[0][1].kind, targets[0].kind}
    # "10 miles in an hour" and "calories in a cup of rice" tell of something else altogether.
    if len(kinds) > 1 and (kinds & {"time", "energy"} or one):
        return None
    return Conversion(parts, targets)


#: What a name means instead, beside a unit of some other kind.
_OTHER_MEANINGS = {
    ("ounce", "volume"): "fluid ounce",
    ("pound", "money"): "money",
    ("metre", "time"): "minute",
    ("kilometre", "temperature"): "kelvin",
}


def _reinterpret(found: Unit, other: Unit) -> Unit:
    name = found.name(plural=False)
    if name == "degree" and other.kind == "temperature":
        return UNITS_BY_NAME["°C" if other.label == "°F" else "°F"]
    meaning = _OTHER_MEANINGS.get((name, other.kind))
    return replace(UNITS_BY_NAME[meaning], system=found.system) if meaning else found


def retarget(earlier: Conversion, measure: Measure, targets: tuple[Unit, ...]) -> Conversion | None:
    """The earlier conversion with whatever a follow-up names in place of its own."""
    return _convert(targets or earlier.targets, measure or earlier.measure)


_remark = free_text.where(lambda span: len(span.words) <= 8 and not number.search(span.sentence))
#: "The recipe says 425 F for the pie, what's that in Celsius?"
_after_remark: Rule[Conversion] = phrase(
    "[{before}] {measure} [{after}] ({what} (that|it|this) [be] in {targets}"
    "|{how_many} {targets} (is|would) (that|it|this) [be]|(convert|put) (that|it) {into} {targets}"
    "|i need (that|it) in {targets})",
    before=_remark,
    after=_remark,
    **_SLOTS,
).build(_convert)
_plain: Rule[Conversion] = asked(
    phrase(
        "[{what}|[{how_to}] {convert}] {measure} [{stuff}] [be|is] {into} {targets} [is [what]]",
        "[{what}|[{how_to}] {convert}] [from] {one} (in|to|into) {targets} [conversion]",
        "{how_to} {convert} (between|from) {one} (and|to) {targets}",
        "{how_to} convert {one} and {targets}",
        "how (are|is) {one} converted (to|into) {targets}",
        "[what's|what would be] the (conversion [rate|factor]|exchange rate) (between|of|from|for)"
        " {one} (and|to|into) {targets}",
        "{how_many} {targets} [{stuff}] [are|is] [there] (in|to|per|make [up]|go into|equal[s])"
        " ({measure}|{one}) [{stuff}]",
        "{how_many} {targets} [{stuff}] (is|are|for|would be|(do|would|will) i (need|get) for)"
        " {measure} [{stuff}]",
        "{how_many} {targets} (does|do|would|will) {measure} [{stuff}] (make|equal|be|weigh|hold)",
        "{how_many} {targets} [are|is] (equal|equivalent) to {measure}",
        "{measure} [{stuff}] [is|are|equals|makes|=|is (equal|equivalent) to] {how_many} {targets}",
        "[if] (i have|i'm|i weigh|it's|i ran) {measure} ({how_many} {targets} is that"
        "|what's that in {targets})",
        "{measure} what's that in {targets}",
        "[what's] the equivalent of {measure} in {targets}",
        "{targets} (in|per) (a|an|one) {one}",
        "convert {measure}|[{what}|convert] {measure} (in|to|into) (metric|imperial)",
        **_SLOTS,
    ).build(_convert)
)
conversion: Rule[Conversion] = either(_plain, _after_remark)
