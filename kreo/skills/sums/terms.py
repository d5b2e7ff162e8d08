"""A sum as it was read, before anything is worked out."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

Operator = Literal["+", "−", "×", "÷", "/", "^", "mod", "of", "off", "root"]
Function = Literal["−", "√", "!", "%", "log", "ln", "sin", "cos", "tan", "abs"]
Summary = Literal["average", "median"]


@dataclass(frozen=True)
class Number:
    value: Fraction
    currency: str = ""
    """A symbol, such as "£"."""
    is_percent: bool = False
    """Then 20% has the value 1/5."""
    is_exact: bool = True


@dataclass(frozen=True)
class Previous:
    """The last answer: "that"."""


@dataclass(frozen=True)
class Operation:
    left: "Term"
    operator: Operator
    right: "Term"


@dataclass(frozen=True)
class Call:
    function: Function
    operand: "Term"


@dataclass(frozen=True)
class Series:
    summary: Summary
    items: tuple["Term", ...]


Term = Number | Previous | Operation | Call | Series

#: How tightly each binds. A fraction's unspaced "/" is tighter than "÷", as in "1/2 ÷ 1/4".
BINDING: dict[Operator, int] = {
    "+": 1,
    "−": 1,
    "off": 2,
    "×": 3,
    "÷": 3,
    "mod": 3,
    "of": 4,
    "/": 5,
    "^": 7,
    "root": 7,
}
SIGN_BINDING = 6


def list_leaves(term: Term) -> list[Number | Previous]:
    match term:
        case Operation(left, _, right):
            return list_leaves(left) + list_leaves(right)
        case Call(_, operand):
            return list_leaves(operand)
        case Series(_, items):
            return [leaf for item in items for leaf in list_leaves(item)]
        case _:
            return [term]
