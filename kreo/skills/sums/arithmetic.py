"""Works out a sum in exact fractions, and notes when a root or the like can't be exact."""

import math
import statistics
from collections.abc import Callable
from dataclasses import replace
from decimal import Context, Decimal
from fractions import Fraction

from kreo.domain.errors import InvalidInputError
from kreo.skills.sums.terms import (
    Call,
    Function,
    Number,
    Operation,
    Operator,
    Previous,
    Series,
    Term,
)

MAX_DIGITS = 1000
_LIMIT = 10**MAX_DIGITS
_LARGEST_FACTORIAL = 449
_DECIMALS = Context(prec=50)
_BY_ZERO = "You can't divide by zero, so that has no answer."
_TOO_LARGE = f"That's too large for me: it runs to more than {MAX_DIGITS:,} digits."


def work_out(term: Term, previous: Number | None = None) -> Number:
    """Raises InvalidInputError, before doing the work, where the answer would be huge."""
    match term:
        case Number():
            result = term
        case Previous():
            if previous is None:
                raise InvalidInputError("I have no earlier number to use. Give me the whole sum.")
            result = previous
        case Operation(left, operator, right):
            result = _operate(work_out(left, previous), operator, work_out(right, previous))
        case Call(function, operand):
            result = _call(function, work_out(operand, previous))
        case Series(summary, items):
            numbers = [work_out(item, previous) for item in items]
            summarise = statistics.mean if summary == "average" else statistics.median
            value = summarise([number.value for number in numbers])
            result = _derive(value, *numbers, is_percent=all(n.is_percent for n in numbers))
    return _bound(result)


def _bound(number: Number) -> Number:
    size = abs(number.value)
    if size >= _LIMIT or 0 < size * _LIMIT < 1:
        raise InvalidInputError(_TOO_LARGE)
    if number.value.denominator > _LIMIT:
        return replace(number, value=Fraction(_to_decimal(number.value)), is_exact=False)
    return number


def _derive(value: Fraction, *sources: Number, is_percent: bool = False) -> Number:
    currencies = {source.currency for source in sources} - {""}
    if len(currencies) > 1:
        raise InvalidInputError("I can't mix currencies, as I have no exchange rates offline.")
    is_exact = all(source.is_exact for source in sources)
    return Number(value, "".join(currencies), is_percent, is_exact)


def _operate(left: Number, operator: Operator, right: Number) -> Number:
    a, b = left.value, right.value
    match operator:
        case "+" | "−":
            # "80 plus 10%" means ten percent of the 80.
            change = a * b if right.is_percent and not left.is_percent else b
            value = a + change if operator == "+" else a - change
            return _derive(value, left, right, is_percent=left.is_percent and right.is_percent)
        case "off":
            return _derive(b - a if left.currency else b * (1 - a), left, right)
        case "×" | "of":
            return _derive(a * b, left, right, is_percent=left.is_percent and right.is_percent)
        case "÷" | "/" | "mod":
            if b == 0:
                raise InvalidInputError(_BY_ZERO)
            if operator == "mod":
                return _derive(a % b, left, right)
            ratio = _derive(a / b, left, right, is_percent=left.is_percent and not right.is_percent)
            return replace(ratio, currency="") if right.currency else ratio
        case "^":
            return _raise(left, right)
        case "root":
            return _raise(left, _operate(Number(Fraction(1)), "÷", right))


def _raise(base: Number, exponent: Number) -> Number:
    a, b = base.value, exponent.value
    is_exact = base.is_exact and exponent.is_exact
    if a == 0:
        if b < 0:
            raise InvalidInputError(_BY_ZERO)
        return Number(Fraction(b == 0), is_exact=is_exact)
    if a < 0 and b.denominator % 2 == 0:
        raise InvalidInputError("A negative number has no real square root, or other even root.")
    sign = -1 if a < 0 and b.numerator % 2 else 1
    a = abs(a)
    if abs(_DECIMALS.log10(_to_decimal(a)) * _to_decimal(b)) > MAX_DIGITS:
        raise InvalidInputError(_TOO_LARGE)
    top, bottom = _whole_root(a.numerator, b.denominator), _whole_root(a.denominator, b.denominator)
    if top and bottom and max(top, bottom).bit_length() * abs(b.numerator) < 20 * MAX_DIGITS:
        return Number(sign * Fraction(top, bottom) ** b.numerator, is_exact=is_exact)
    value = sign * Fraction(_DECIMALS.power(_to_decimal(a), _to_decimal(b)))
    return Number(value, is_exact=is_exact and a == 1)


def _whole_root(number: int, degree: int) -> int | None:
    if degree == 1 or number == 1:
        return number
    if degree > number.bit_length():
        return None
    # Newton's method, from above.
    root = 1 << -(-number.bit_length() // degree)
    while (lower := ((degree - 1) * root + number // root ** (degree - 1)) // degree) < root:
        root = lower
    return root if root**degree == number else None


def _call(function: Function, operand: Number) -> Number:
    value = operand.value
    match function:
        case "−":
            return replace(operand, value=-value)
        case "abs":
            return replace(operand, value=abs(value))
        case "%":
            return replace(operand, value=value / 100, is_percent=True)
        case "√":
            return _raise(operand, Number(Fraction(1, 2)))
        case "!":
            if value < 0 or value.denominator > 1:
                raise InvalidInputError("Only whole numbers from 0 upward have a factorial.")
            if value > _LARGEST_FACTORIAL:
                raise InvalidInputError(_TOO_LARGE)
            return Number(Fraction(math.factorial(int(value))), is_exact=operand.is_exact)
        case "log" | "ln":
            if value <= 0:
                raise InvalidInputError("Only numbers above zero have a logarithm.")
            logarithm = _DECIMALS.log10 if function == "log" else _DECIMALS.ln
            result = Fraction(logarithm(_to_decimal(value)))
            return Number(result, is_exact=operand.is_exact and result.denominator == 1)
        case "sin" | "cos" | "tan":
            return _measure_angle(function, operand)


def _measure_angle(function: str, degrees: Number) -> Number:
    if function == "tan" and degrees.value % 180 == 90:
        raise InvalidInputError("The tangent of a right angle is undefined.")
    measure: Callable[[float], float] = getattr(math, function)
    value = round(Fraction(measure(math.radians(degrees.value % 360))), 13)
    # At a rational angle, the only rational values are 0, a half and 1, of either sign.
    is_exact = degrees.value % 15 == 0 and abs(value) * 2 in (0, 1, 2)
    return Number(value, is_exact=is_exact and degrees.is_exact)


def _to_decimal(value: Fraction) -> Decimal:
    return _DECIMALS.divide(Decimal(value.numerator), Decimal(value.denominator))
