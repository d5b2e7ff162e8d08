"""Reads arithmetic in symbols or words, by precedence."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TypeVar

from kreo.language.numbers import decimal_number, digits, fraction, integer, number, ordinal
from kreo.language.rules import Rule, either, phrase, words
from kreo.language.tokens import Sentence, Span
from kreo.skills.sums.terms import (
    BINDING,
    SIGN_BINDING,
    Call,
    Function,
    Number,
    Operation,
    Operator,
    Previous,
    Term,
)

T = TypeVar("T")

MAX_DEPTH = 40

currency_sign = words({"£": "£", "$": "$", "€": "€", "¥": "¥", "₹": "₹"})
_currency_word = words(
    {"pound[s]|quid|gbp": "£", "dollar[s]|buck[s]|usd": "$", "euro[s]|eur": "€"}
    | {"yen": "¥", "rupee[s]": "₹"}
)


def _unless_divided(value: Fraction, span: Span) -> Fraction | None:
    """A bare "1/2" is left to the parser, which knows what "2^1/2" means. "1 1/2" is a number."""
    return None if "/" in span.words[:2] else value


_unsigned = either(
    phrase("{n} k", n=decimal_number).build(lambda n: n * 1000),
    phrase("{n} e [{sign}] {power}", n=decimal_number, sign=words({"-": -1, "+": 1}), power=digits)
    .where(lambda slots: slots["power"] < 1000)
    .build(lambda n, power, sign=1: n * Fraction(10) ** (sign * power)),
    number.map_span(_unless_divided),
)
_pence = integer.where(lambda count: count < 100)
plain_number: Rule[Term] = either(
    phrase("{sign} {n}", "{n} {sign}", sign=currency_sign, n=_unsigned).build(
        lambda sign, n: Number(n, sign)
    ),
    phrase(
        "{n} {sign} [{pence} [p|pence|cents]|and {pence} (p|pence|cents)]",
        n=_unsigned,
        sign=_currency_word,
        pence=_pence,
    ).build(lambda sign, n, pence=0: Number(n + Fraction(pence, 100), sign)),
    phrase("{n} (p|pence)", n=integer).build(lambda n: Number(Fraction(n, 100), "£")),
    _unsigned.map(Number),
    words({"pi|π": Number(Fraction(math.pi), is_exact=False)}),
    phrase("that [number|answer]|it|this|ans|the (result|answer|total)").means(Previous()),
)

_OPERATORS: dict[str, Operator] = {
    "+|plus|add|added to|increased by": "+",
    "-|minus|less|subtract|take [away|off]|takeaway|(reduced|decreased) by": "−",
    "*|x|×|·|times [by]|(multiplied|multiply|timesed) (by|with)|lots of": "×",
    "/|÷|over|(divided|divide|shared) [by|buy]|div|out of": "÷",
    "^|* *|[raised] to the power [of]|raised to|power [of]": "^",
    "mod|modulo|modulus": "mod",
    "of": "of",
    "(off|discount) [of|on|from]": "off",
}
_operator = words(_OPERATORS)
_FUNCTIONS: dict[str, Function] = {
    "-|minus|negative": "−",
    "[the] (√|sqrt|[square|sq] root|squareroot) [of]": "√",
    "[the] factorial [of]": "!",
    "[the] (log|logarithm) [of]": "log",
    "[the] (ln|natural (log|logarithm)) [of]": "ln",
    "[the] (sin|sine) [of]": "sin",
    "[the] (cos|cosine) [of]": "cos",
    "[the] (tan|tangent) [of]": "tan",
    "abs|[the] absolute value of": "abs",
}
_function = words(_FUNCTIONS)
_Pair = tuple[Operator, Fraction | int]
_PREFIXES: dict[str, _Pair] = {
    "[the] (cube|cubed|cubic) root [of]|∛": ("root", 3),
    "[the] square of": ("^", 2),
    "[the] cube of": ("^", 3),
    "twice|double [of]": ("×", 2),
    "triple|treble": ("×", 3),
    "halve|half": ("÷", 2),
}
#: An operation whose right side is in its name: "cube root of", "twice".
_prefix: Rule[_Pair] = either(
    words(_PREFIXES), phrase("[the] {n} root [of]", n=ordinal).build(lambda n: ("root", n))
)
_SUFFIXES: dict[str, _Pair] = {
    "squared|²": ("^", 2),
    "cubed|³": ("^", 3),
    "doubled": ("×", 2),
    "halved": ("÷", 2),
}
_suffix: Rule[_Pair] = either(
    words(_SUFFIXES), phrase("[raised] to the {n} [power]", n=ordinal).build(lambda n: ("^", n))
)
_percent_sign = phrase("%|percent|per cent|pc|pct")
_degrees = phrase("°|degree[s]|deg")
# Templates can't hold brackets.
_OPENING, _CLOSING = ("(", "["), (")", "]")
_spoken_opening = phrase("open (bracket[s]|parenthesis|paren)")
_spoken_closing = phrase("(close|closed) (bracket[s]|parenthesis|paren)")


@dataclass
class _Parser:
    """Each method reads as much as it can, and leaves `position` alone when it gives None."""

    sentence: Sentence
    position: int
    depth: int = 0

    def take(self, rule: Rule[T]) -> T | None:
        found = rule.longest(self.sentence, self.position)
        if found is None:
            return None
        self.position = found.end
        return found.value

    def take_bracket(self, signs: tuple[str, ...], spoken: Rule[object]) -> bool:
        if self.sentence.word(self.position) in signs:
            self.position += 1
            return True
        return self.take(spoken) is not None

    def read(self, above: int = 0) -> Term | None:
        if self.depth > MAX_DEPTH:
            return None
        start = self.position
        self.depth += 1
        left = self.read_operand()
        while left is not None and (longer := self.extend(left, above)):
            left = longer
        self.depth -= 1
        if left is None:
            self.position = start
        return left

    def extend(self, left: Term, above: int) -> Term | None:
        start = self.position
        operator = self.take(_operator) or self.imply_product()
        if operator == "÷" and self.is_fraction_bar(start):
            operator = "/"
        if operator and BINDING[operator] > above and _may_precede(left, operator):
            from_the_right = operator in ("^", "of")
            if right := self.read(BINDING[operator] - from_the_right):
                return Operation(left, operator, right)
        self.position = start
        return None

    def imply_product(self) -> Operator | None:
        """ "2(3+4)" and "2pi"."""
        word = self.sentence.word(self.position)
        is_glued = word in ("(", "pi", "π", "√") and self.sentence.tokens[self.position].glued
        return "×" if is_glued else None

    def is_fraction_bar(self, position: int) -> bool:
        pair = self.sentence.tokens[position : position + 2]
        return pair[0].word == "/" and all(token.glued for token in pair)

    def read_operand(self) -> Term | None:
        start = self.position
        if self.take_bracket(_OPENING, _spoken_opening):
            inner = self.read()
            closed = inner and self.take_bracket(_CLOSING, _spoken_closing)
            return self.read_suffixes(inner) if inner and closed else None
        if function := self.take(_function):
            operand = self.read(SIGN_BINDING if function == "−" else BINDING["^"])
            if function in ("sin", "cos", "tan"):
                self.take(_degrees)
            return operand and Call(function, operand)
        if prefix := self.take(_prefix):
            if operand := self.read(SIGN_BINDING):
                return Operation(operand, prefix[0], Number(Fraction(prefix[1])))
            self.position = start
        value = self.take(plain_number)
        return value and self.read_suffixes(value)

    def read_suffixes(self, term: Term) -> Term:
        while True:
            if self.has_factorial_sign():
                term = Call("!", term)
            if self.sentence.word(self.position) == "factorial":
                self.position += 1
                term = Call("!", term)
            elif self.take(_percent_sign) is not None:
                term = _as_percent(term)
            elif suffix := self.take(_suffix):
                term = Operation(term, suffix[0], Number(Fraction(suffix[1])))
            else:
                return term

    def has_factorial_sign(self) -> bool:
        """A closing "!" is only punctuation, unless it follows a lone number or another one."""
        tokens = self.sentence.tokens
        last = tokens[self.position - 1]
        if last.after.rstrip("?") != "!" or not (last.kind == "number" or last.word == ")"):
            return False
        numbers = [token for token in tokens if token.kind == "number"]
        is_closing = self.position == len(tokens)
        return not is_closing or len(numbers) == 1 or any(n.after == "!" for n in numbers[:-1])


def _as_percent(term: Term) -> Term:
    if isinstance(term, Number):
        return term if term.is_percent else replace(term, value=term.value / 100, is_percent=True)
    return Call("%", term)


def _may_precede(left: Term, operator: Operator) -> bool:
    """ "A third of 9" is a sum, and "7 of 9" is not."""
    if operator == "off":
        return isinstance(left, Number) and (
            left.is_percent or left.value < 1 or bool(left.currency)
        )
    if operator == "of":
        return not isinstance(left, Number) or left.is_percent or left.value.denominator > 1
    return True


def _read(sentence: Sentence, start: int) -> list[tuple[Term, int]]:
    parser = _Parser(sentence, start)
    term = parser.read()
    return [(term, parser.position)] if term else []


_FIRST = {*_OPENING}.union(
    *(rule.first or () for rule in (plain_number, _function, _prefix, _spoken_opening, fraction))
)
#: The longest arithmetic that starts here, or else a number that "and" might have lengthened.
expression: Rule[Term] = either(Rule(_read, _FIRST), plain_number)
percentage: Rule[Term] = phrase("{n} {sign}", n=number, sign=_percent_sign).build(
    lambda n, sign: _as_percent(Number(n))
)
