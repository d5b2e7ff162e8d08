"""Numbers in words."""

import re

_SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen"),
    *("eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SCALES = (
    *("thousand", "million", "billion", "trillion", "quadrillion", "quintillion"),
    *("sextillion", "septillion", "octillion", "nonillion"),
)
_ODD_ORDINALS = {
    "one": "first",
    "two": "second",
    "three": "third",
    "five": "fifth",
    "eight": "eighth",
    "nine": "ninth",
    "twelve": "twelfth",
}
_MOST_DIGITS = 3 * (len(_SCALES) + 1)

NUMBER = r"(?:(?:\d{1,3}(?:,\d{2,3})*,\d{3}(?!\d)|\d+)(?:\.\d+)?|(?<![\w.])\.\d+)"
"""A pattern, without groups, for what `say_number` takes."""


def say_digits(digits: str) -> str:
    return " ".join(_SMALL[int(digit)] for digit in digits)


def say_whole(number: int, *, american: bool = False) -> str:
    if number < 20:
        return _SMALL[number]
    if number < 100:
        return _TENS[number // 10 - 2] + (f"-{_SMALL[number % 10]}" if number % 10 else "")
    thousands = (len(str(number)) - 1) // 3
    size, name = (1000**thousands, _SCALES[thousands - 1]) if thousands else (100, "hundred")
    many, rest = divmod(number, size)
    words = f"{say_whole(many, american=american)} {name}"
    if not rest:
        return words
    joint = " and " if rest < 100 and not american else " "
    return words + joint + say_whole(rest, american=american)


def say_number(written: str, *, american: bool = False) -> str:
    whole, _, decimals = written.replace(",", "").partition(".")
    if len(whole) > _MOST_DIGITS or (len(whole) > 1 and whole[0] == "0"):
        words = say_digits(whole)
    else:
        # A dose of ".5" must not be heard as five.
        words = say_whole(int(whole or 0), american=american)
    return f"{words} point {say_digits(decimals)}" if decimals else words


def say_ordinal(number: int, *, american: bool = False) -> str:
    def change(last: re.Match[str]) -> str:
        return _ODD_ORDINALS.get(last[0]) or re.sub("y$", "ie", last[0]) + "th"

    return re.sub(r"[a-z]+$", change, say_whole(number, american=american))


def say_pair(first: int, second: int) -> str:
    """As in a time or a year: "nine oh five"."""
    return f"{say_whole(first)} {'oh ' * (second < 10)}{say_whole(second)}"


def say_year(year: int, *, american: bool = False) -> str:
    if year < 1000 or year % 1000 < 10:
        return say_whole(year, american=american)
    century, rest = divmod(year, 100)
    return say_pair(century, rest) if rest else f"{say_whole(century)} hundred"


def say_fraction(top: int, bottom: int) -> str:
    if bottom == 2:
        part = "half" if top == 1 else "halves"
    else:
        part = ("quarter" if bottom == 4 else say_ordinal(bottom)) + "s" * (top != 1)
    return f"{say_whole(top)} {part}"
