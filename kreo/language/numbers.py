"""Numbers in digits or words, read exactly."""

import unicodedata
from collections.abc import Iterator
from fractions import Fraction

from kreo.language.rules import Rule, either, phrase, repeated, token, words
from kreo.language.tokens import NUMERIC, Sentence, Token


def _count_from(first: int, names: str, step: int = 1) -> dict[str, int]:
    return {name: first + index * step for index, name in enumerate(names.split())}


_SMALL = _count_from(
    0,
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen",
) | {"nought": 0}
_TENS = _count_from(20, "twenty thirty forty fifty sixty seventy eighty ninety", 10) | {
    "fourty": 40
}
_ORDINALS = _count_from(
    1,
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth "
    "thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth",
) | {"thirtieth": 30}
_SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_MAX_DIGITS = 100

#: Every word that is part of a number.
NUMBER_WORDS = frozenset([*_SMALL, *_TENS, *_ORDINALS, *_SCALES, "hundred"])


def _table(values: dict[str, int]) -> Rule[int]:
    return token(lambda found: values[found.word], values)


def _read_digits(found: Token) -> Fraction | None:
    readable = found.kind == "number" and len(found.word) <= _MAX_DIGITS
    return Fraction(found.word) if readable else None


#: One token of digits: "86.40", "1,234".
numeral: Rule[Fraction] = token(_read_digits, [NUMERIC])
#: One token of digits with no decimal point.
digits: Rule[int] = numeral.map_span(lambda n, span: int(n) if span.words[0].isdigit() else None)

_small = _table(_SMALL)
_tens = _table(_TENS)
_digit_word = _small.where(lambda value: value < 10)
#: "seven", "twenty-five".
words_below_100: Rule[int] = either(
    phrase("{tens} {unit}", tens=_tens, unit=_digit_word.where(bool)).build(
        lambda tens, unit: tens + unit
    ),
    _tens,
    _small,
)
_below_1000 = either(
    phrase("[a|{count}] hundred [[and] {rest}]", count=words_below_100, rest=words_below_100).build(
        lambda count=1, rest=0: count * 100 + rest
    ),
    words_below_100,
)
_scaled = phrase("(a|{count}) {scale}", count=_below_1000, scale=_table(_SCALES)).build(
    lambda scale, count=1: (count, scale)
)


def _read_large(sentence: Sentence, start: int) -> Iterator[tuple[int, int]]:
    total, limit = 0, 10**15
    while (group := _scaled.longest(sentence, start)) and group.value[1] < limit:
        count, limit = group.value
        total += count * limit
        yield total, group.end
        start = group.end + (sentence.word(group.end) == "and")
        for rest, end in _below_1000.matches(sentence, start):
            yield total + rest, end


_in_words = either(Rule(_read_large, _scaled.first), _below_1000)
_ordinal_suffix = phrase("st|nd|rd|th").map_span(
    lambda _, span: span.source.tokens[span.start].glued or span.words == ("th",) or None
)

#: A whole number in digits or words. The digits of "3rd" are not one.
integer: Rule[int] = either(digits.not_before(_ordinal_suffix), _in_words)

#: "3rd", "twenty-first".
ordinal: Rule[int] = either(
    phrase("{n} {suffix}", n=digits, suffix=_ordinal_suffix).map(lambda slots: int(slots["n"])),
    phrase("{tens} {unit}", tens=_tens, unit=_table(_ORDINALS).where(lambda n: n < 10)).build(
        lambda tens, unit: tens + unit
    ),
    _table(_ORDINALS),
)

_denominator = words({"half|halves": 2, "third[s]": 3, "quarter[s]": 4, "fifth[s]": 5})
_denominator |= words({"eighth[s]": 8, "tenth[s]": 10})

#: "half", "three quarters", "1/2", "½".
fraction: Rule[Fraction] = either(
    phrase("(a|an|{top}) {bottom}", top=integer, bottom=_denominator).build(
        lambda bottom, top=1: Fraction(top, bottom) if top < bottom else None
    ),
    phrase("[a] {top} / {bottom}", top=digits, bottom=digits).build(
        lambda top, bottom: Fraction(top, bottom) if top < bottom else None
    ),
    words({"half": Fraction(1, 2), "quarter": Fraction(1, 4)}),
    token(lambda found: Fraction(unicodedata.numeric(found.word)).limit_denominator(8), "¼½¾⅓⅔⅛"),
)

_spoken_decimal = phrase(
    "[{whole}] point {places}",
    whole=integer,
    places=repeated(either(_digit_word, phrase("oh").means(0), digits)),
).build(lambda places, whole=0: Fraction(f"{whole}.{''.join(map(str, places))[:_MAX_DIGITS]}"))

#: A number with no fraction bar or fraction word: "86.40", "two point five", "1.5 million".
decimal_number: Rule[Fraction] = either(
    phrase(
        "{count} {scale}",
        count=either(numeral, _spoken_decimal),
        scale=_table({**_SCALES, "hundred": 100}),
    ).build(lambda count, scale: count * scale),
    _spoken_decimal,
    numeral.not_before(_ordinal_suffix),
    _in_words.map(Fraction),
    phrase("a dozen|{count} dozen", count=integer).build(lambda count=1: Fraction(12 * count)),
)

#: Any unsigned number, "1 and a 1/2" and "three quarters" too.
number: Rule[Fraction] = either(
    phrase("{whole} [and] {part}", whole=integer, part=fraction).build(
        lambda whole, part: whole + part
    ),
    decimal_number,
    fraction,
)

#: How many of a unit: a number, or "a", "a couple of", "a few", "half an".
amount: Rule[Fraction] = either(
    number,
    phrase("{part} [of] (a|an)", part=fraction).map(lambda slots: Fraction(slots["part"])),
    words({"a|an": 1, "[a] couple [of]|a pair of": 2, "[a] few|several": 3}).map(Fraction),
)
