import operator
import random
import re
from decimal import Decimal
from fractions import Fraction

import pytest
from support.kreo import open_kreo

from kreo.domain.errors import InvalidInputError
from kreo.language.tokens import Sentence
from kreo.skills.sums.arithmetic import work_out
from kreo.skills.sums.conversions import Conversion
from kreo.skills.sums.expressions import expression
from kreo.skills.sums.measuring import answer_conversion
from kreo.skills.sums.units import UNITS_BY_NAME

OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


def calculate(text):
    return work_out(expression.whole(Sentence(text))).value


def invent_sum(chance, depth):
    if not depth:
        digits = Decimal(chance.randint(1, 99_999)).scaleb(-chance.randint(0, 3))
        return str(digits), Fraction(digits)
    (left, a), (right, b) = (invent_sum(chance, chance.randrange(depth)) for _ in range(2))
    sign = chance.choice("+-*/" if b else "+-*")
    return f"({left} {sign} {right})", OPERATIONS[sign](a, b)


def test_any_sum_of_decimals_is_exact():
    chance = random.Random(1)
    for text, value in (invent_sum(chance, 4) for _ in range(300)):
        assert calculate(text) == value, text


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("2^3^2", 512),
        ("-2^2", -4),
        ("10 - 4 - 3", 3),
        ("48 / 4 / 2", 6),
        ("8^(1/3)", 2),
        ("5!", 120),
    ],
)
def test_precedence_and_order(text, value):
    assert calculate(text) == value


@pytest.mark.parametrize(
    "text",
    [
        "9^9^9^9",
        "0.5^(10^20)",
        "(10^999) * (10^999)",
        "(9 factorial) factorial",
        "1.0000001^(10^900)",
        "2^(1/0.000000001)",
    ],
)
def test_a_huge_result_is_refused_before_it_is_worked_out(text):
    with pytest.raises(InvalidInputError, match="too large"):
        calculate(text)


def test_every_unit_converts_to_the_others_of_its_kind():
    first_of_kind = {}
    for unit in UNITS_BY_NAME.values():
        target = first_of_kind.setdefault(unit.kind, unit)
        for locale in ("en_GB", "en_US") if unit.kind != "money" else ():
            answer = answer_conversion(Conversion(((Fraction(300), unit),), (target,)), locale)
            assert answer.kind == "say", unit


async def test_no_jumble_of_signs_breaks_a_turn(tmp_path):
    pieces = [
        "9",
        "0",
        "0.5",
        "1e999",
        "99999999999",
        "(",
        ")",
        "^",
        "^",
        "*",
        "/",
        "-",
        "+",
        "%",
        "!",
        "sqrt",
        "of",
        "mod",
        "£",
        "log",
        "tan",
        "km",
        "in",
        "that",
    ]
    chance = random.Random(2)
    texts = [" ".join(chance.choices(pieces, k=chance.randint(2, 7))) for _ in range(60)]
    texts += ["(" * 250 + "1" + ")" * 250, "9^" * 250 + "9", "9" * 500 + "*2"]
    async with open_kreo(tmp_path) as kreo:
        for text in texts:
            assert "went wrong" not in (await kreo.say(f"what is {text}")).text, text


@pytest.mark.parametrize(
    ("locale", "question", "answer"),
    [
        ("en_US", "2 pints in ml", r"US pints is about 946\.35 milliliters"),
        ("en_GB", "2 US pints in ml", r"946\.35 millilitres"),
        ("de_DE", "1.234,5 + 0,5", r"is 1\.235\."),
    ],
)
async def test_the_locale_decides_measures_and_separators(tmp_path, locale, question, answer):
    async with open_kreo(tmp_path, locale=locale) as kreo:
        assert re.search(answer, (await kreo.say(question)).text)
