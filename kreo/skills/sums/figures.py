"""Writes numbers and sums with the locale's separators, and says "about" of what is rounded."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from kreo.language.locales import find_habits
from kreo.skills.sums.terms import BINDING, Call, Number, Operation, Previous, Series, Term

_WIDE = Context(prec=3000, rounding=ROUND_HALF_UP)
_PLAIN_DIGITS = 40


@dataclass(frozen=True)
class Precision:
    exact_places: int
    """A number that ends within this many decimal places is shown whole."""
    places: int
    """Any other is rounded to this many, or to more where it is small."""
    significant: int = 0


SUMS = Precision(12, 6, 4)
MEASURES = Precision(3, 2, 3)
MONEY = Precision(2, 2, 1)


def round_half_up(value: Fraction, places: int) -> Fraction:
    scale = Fraction(10) ** places
    return int(abs(value) * scale + Fraction(1, 2)) * (1 if value > 0 else -1) / scale


def write_figure(value: Fraction, locale: str, precision: Precision) -> tuple[str, bool]:
    """The digits, and whether they are the whole of the value."""
    decimal = _WIDE.divide(Decimal(value.numerator), Decimal(value.denominator))
    size = decimal.adjusted()
    if value and not -_PLAIN_DIGITS // 2 < size < _PLAIN_DIGITS:
        power = Fraction(10) ** size
        digits, is_whole = write_figure(value / power, locale, Precision(6, 6))
        return f"{digits} × 10^{size}", is_whole
    places = precision.exact_places
    if round_half_up(value, places) != value:
        places = max(precision.places, precision.significant - size - 1)
    shown = _WIDE.quantize(decimal, Decimal(1).scaleb(-places))
    if precision is not MONEY or value.denominator == 1:
        shown = shown.normalize(_WIDE)
    habits = find_habits(locale)
    symbols = str.maketrans({".": habits.decimal_mark, ",": habits.group_mark})
    return f"{shown:,f}".translate(symbols), Fraction(shown) == value


def write_number(number: Number, locale: str, *, say_about: bool = True) -> str:
    precision = MONEY if number.currency else SUMS if number.is_exact else Precision(6, 6, 4)
    if number.is_percent and say_about:
        precision = MEASURES
    value = number.value * (100 if number.is_percent else 1)
    digits, is_whole = write_figure(abs(value), locale, precision)
    about = "about " if say_about and not (is_whole and number.is_exact) else ""
    return f"{about}{'-' * (value < 0)}{number.currency}{digits}{'%' * number.is_percent}"


def write_term(term: Term, previous: Number | None, locale: str, above: int = 0) -> str:
    """The sum as it was understood, with the brackets that it needs."""

    def write(inner: Term, binding: int = 0) -> str:
        return write_term(inner, previous, locale, binding)

    tightest = max(BINDING.values()) + 1
    match term:
        case Previous():
            return write(previous, above) if previous else "that"
        case Number(value):
            text = write_number(term, locale, say_about=False)
            if _recurs(value) and value.denominator < 1000 and not term.currency:
                text = text if term.is_percent else str(value)
            return f"({text})" if above > BINDING["/"] and (value < 0 or "/" in text) else text
        case Series(summary, items):
            return f"the {summary} of {'; '.join(map(write, items))}".replace(
                ";", "," if find_habits(locale).decimal_mark == "." else ";"
            )
        case Call("!" | "%" as sign, operand):
            return write(operand, tightest) + sign
        case Call("−", operand):
            text = "-" + write(operand, BINDING["^"])
            return f"({text})" if above > BINDING["^"] else text
        case Call("√", operand):
            return "√" + write(operand, tightest)
        case Call("abs", operand):
            return f"|{write(operand)}|"
        case Call(function, operand):
            return f"{function}({write(operand)}{'°' * (function not in ('log', 'ln'))})"
        case Operation(left, "root", right):
            return f"{write(left, tightest)}^(1/{write(right)})"
        case Operation(left, operator, right):
            binding = BINDING[operator]
            is_power = operator == "^"
            joint = operator if operator in ("^", "/") else f" {operator} "
            text = write(left, binding + is_power) + joint + write(right, binding + (not is_power))
            return f"({text})" if binding < above else text


def _recurs(value: Fraction) -> bool:
    return round_half_up(value, SUMS.exact_places) != value
