"""Prices, measures, sums and plain numbers in words."""

import re
import unicodedata
from collections.abc import Iterable

from kreo.speech.saying.accent import Accent
from kreo.speech.saying.numbers import (
    NUMBER,
    say_digits,
    say_fraction,
    say_number,
    say_ordinal,
    say_year,
)
from kreo.speech.saying.units import CURRENCIES, UNITS


def _any_of(signs: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(signs, key=len, reverse=True)))


_SCALES = {"k": "thousand", "m": "million", "b": "billion", "bn": "billion", "tn": "trillion"}
_SCALE = r"(?P<scale>(?i:k|m|bn?|tn)\b| (?:thousand|million|billion|trillion)\b)?"
_CURRENCY, _UNIT = _any_of(CURRENCIES), _any_of(UNITS)
_PRICES = (
    re.compile(
        rf"(?<![A-Za-z])(?P<sign>{_CURRENCY}) ?"
        rf"(?:(?P<low>{NUMBER})(?:-| ?– ?)(?P=sign)?)?(?P<amount>{NUMBER}){_SCALE}"
    ),
    re.compile(rf"(?P<amount>{NUMBER}){_SCALE} ?(?P<sign>{_CURRENCY})(?!\w)"),
)
_PENCE = re.compile(r"(?<![\w.])(\d\d?)p\b")
_TELEPHONE = re.compile(
    r"(?<![\w.,:])(?:\+\d{1,3}(?:[ -]\d{2,6}){2,4}|0\d{2,4}(?:[ -]\d{3,7}){1,2}"
    r"|\(?\d{3}\)?[ -]\d{3}-\d{4})\b"
)
_DOTTED = re.compile(r"\b\d+(?:\.\d+){2,}")
_RANGE = re.compile(rf"(?<![\w.,–-])({NUMBER}(?:%|°[CF]?)?)(?:-| ?– ?)(?=minus |{NUMBER}(?!-\d))")
_SPACED_RANGE = re.compile(r"(?<=\d) - (?=[\d.]+ ?(?!is |equals |makes )[a-z°])")
_DECIMAL_COMMA = re.compile(rf"(?<![\d,.])(\d+),(?=\d\d? ?(?:{_UNIT})\b)")
_MINUS = re.compile(r"(?<![\w%°)])[-−](?=[£$€¥₹]?\.?\d)")
_DEGREES = re.compile(rf"({NUMBER}) ?[°º] ?([CF]\b)?")
_HEIGHT = re.compile(r"\b(\d)['′’] ?(\d\d?)[\"″”]")
_MEASURE = re.compile(
    rf"(?<![A-Za-z\d])(?P<amount>{NUMBER})(?P<gap>[ -]?)(?P<square>sq\.? )?(?P<unit>{_UNIT})"
    rf"(?P<power>[²³])?(?:/(?P<per>{_UNIT}))?(?![A-Za-z'’]|-[a-z]{{3}}(?<!-off))"
)
_PER = re.compile(r"(?<=\w)/(?=(?:second|minute|hour|day|night|week|month|year|person|kg)\b)")
_FRACTION = re.compile(r"(?:(?<![\d.])(\d+) )?(?<![\w/.])([1-9])/([2-9]|10)(?![\d/]|\.\d)")
_VULGAR = re.compile("[¼-¾⅐-⅞]")
_SUPERSCRIPT = re.compile("⁻?[⁰¹²³⁴-⁹]+")
_SCIENTIFIC = re.compile(r"(?<=\d)e([+-])(?=\d)")
_OPERATORS = tuple(
    (re.compile(pattern), f" {words} ")
    for pattern, words in (
        (r"(?<=[\d)]) ?\^ ?", "to the power of"),
        (r"×|(?<=\d) ?[x*] ?(?=\d)|(?<=\d)x(?= [a-z]{3}| a )", "times"),
        (r"÷|(?<=[\d)]) / (?=[-\d(])", "divided by"),
        (r"(?<=\d)/(?=\d)", "over"),
        (r"−|(?<=[\d)]) - (?=[\d(])", "minus"),
        (r"√", "the square root of"),
        (r"[≈~](?= ?[-£$€\d])", "about"),
        (r"≤|<=", "at most"),
        (r"≥|>=", "at least"),
        (r"<(?= ?[-£$€\d])", "less than"),
        (r">(?= ?[-£$€\d])", "more than"),
        (r"±", "plus or minus"),
        (r"\+", "plus"),
        (r"≠|!=", "is not"),
        (r"=+", "equals"),
        (r"(?:#|\bNo\. ?)(?=\d)", "number"),
        (r"π", "pi"),
        (r"(?<=\d):(?=\d)", "to"),
    )
)
_ORDINAL = re.compile(r"(?<![\d.,])(\d{1,9})(?:st|nd|rd|th)\b")
#: Elsewhere, "30s" is seconds.
_DECADE = re.compile(
    r"(?<![\d.,])((?:1\d|20)\d0|(?:(?<=['’])|(?<=the |his |her |low |mid[ -])"
    r"|(?<=high |late |your )|(?<=early |their |upper ))[1-9]0)['’]?s\b"
)
_HOURS_AND_MINUTES = re.compile(r"\b(\d+) ?h ?(\d\d?) ?m\b")
_SHORT_CODE = re.compile(r"(?i)\b(call|dial|ring) (999|911|112|111|101|988|000)\b")
#: Before a plural it is a count, as in "1500 calories", unless it comes after "in" or "since".
_YEAR = re.compile(
    r"(?:(?<=\b[Ii]n )|(?<=[Ss]ince )|(?<![\w.,])(?!\d{4} [a-z]{3,}s\b))"
    r"(1[1-9]\d\d|20\d\d)(?![\w%]|[.,]\d)"
)
_NUMBER = re.compile(NUMBER)


def say_amounts(text: str, accent: Accent) -> str:
    """Dates and times must be in words already. Each step leaves the later ones less to misread."""

    def number(written: str) -> str:
        return say_number(written, american=accent.american)

    def year(match: re.Match[str]) -> str:
        return say_year(int(match[1]), american=accent.american)

    text = _TELEPHONE.sub(_say_telephone, text)
    text = _SHORT_CODE.sub(lambda match: f"{match[1]} {say_digits(match[2])}", text)
    text = _HOURS_AND_MINUTES.sub(r"\1 h \2 min", text)
    text = _DOTTED.sub(lambda match: " dot ".join(map(number, match[0].split("."))), text)
    text = _SUPERSCRIPT.sub(_say_power, _VULGAR.sub(_write_fraction, text))
    text = _SCIENTIFIC.sub(lambda match: " × 10^" + match[1].strip("+"), text)
    text = _MINUS.sub("minus ", _SPACED_RANGE.sub(" to ", _DECIMAL_COMMA.sub(r"\1.", text)))
    for pattern in _PRICES:
        text = pattern.sub(lambda match: _say_price(match, accent), text)
    text = _RANGE.sub(r"\1 to ", text)
    text = _PENCE.sub(lambda match: f"{match[1]} {'penny' if match[1] == '1' else 'pence'}", text)
    text = _HEIGHT.sub(r"\1 foot \2", text)
    text = _DECADE.sub(lambda match: re.sub("y$", "ie", year(match)) + "s", text)
    text = _say_degrees(text, accent)
    text = _MEASURE.sub(lambda match: _say_measure(match, accent), text)
    text = _FRACTION.sub(_say_fraction, _PER.sub(" per ", text)).replace("one half of a", "half a")
    for pattern, words in _OPERATORS:
        text = pattern.sub(words, text)
    text = _ORDINAL.sub(lambda match: say_ordinal(int(match[1]), american=accent.american), text)
    text = _YEAR.sub(year, text)
    return _NUMBER.sub(lambda match: _set_apart(number(match[0]), match), text)


def _set_apart(words: str, match: re.Match[str]) -> str:
    """As in "B twelve", but "thousands"."""
    before, after = match.string[: match.start()], match.string[match.end() :]
    is_joined = after[:1].isalnum() and not re.match(r"s\b", after)
    return " " * before[-1:].isalnum() + words + " " * is_joined


def _say_telephone(match: re.Match[str]) -> str:
    groups = re.findall(r"\d+", match[0])
    return "plus " * match[0].startswith("+") + ", ".join(map(say_digits, groups))


def _write_fraction(match: re.Match[str]) -> str:
    gap = " " * match.string[: match.start()][-1:].isdigit()
    return gap + unicodedata.normalize("NFKC", match[0]).replace("⁄", "/")


def _say_power(match: re.Match[str]) -> str:
    before = match.string[: match.start()]
    if re.search(r"\d ?(?:[kcm]?m|ft|mi|yd)$", before) and match[0] in ("²", "³"):
        return match[0]
    power = unicodedata.normalize("NFKC", match[0]).replace("−", "minus ")
    return {"2": " squared", "3": " cubed"}.get(power, f" to the power of {power}")


def _say_price(match: re.Match[str], accent: Accent) -> str:
    def counted(amount: str, one: str, many: str) -> str:
        return f"{say_number(amount, american=accent.american)} {one if amount == '1' else many}"

    def price(amount: str) -> str:
        whole, _, coins = amount.partition(".")
        if len(coins) != 2 or not currency.coin:
            return counted(amount, currency.one, currency.many)
        notes = [counted(whole or "0", currency.one, currency.many)]
        change = [counted(str(int(coins)), currency.coin, currency.coins)] if int(coins) else []
        if change and not whole.strip("0"):
            notes = []
        return (" and " if accent.american else " ").join(notes + change)

    currency, low = CURRENCIES[match["sign"]], match.groupdict().get("low")
    start = f"{say_number(low, american=accent.american)} to " if low else ""
    if scale := (match["scale"] or "").strip().lower():
        amount = say_number(match["amount"], american=accent.american)
        return f"{start}{amount} {_SCALES.get(scale, scale)} {currency.many}"
    return start + price(match["amount"])


def _say_degrees(text: str, accent: Accent) -> str:
    scales = {match[2] for match in _DEGREES.finditer(text)} - {None}
    names = {} if scales == {accent.usual_scale} else {"C": " Celsius", "F": " Fahrenheit"}

    def degrees(match: re.Match[str]) -> str:
        amount = say_number(match[1], american=accent.american)
        gap = " " * match[0].endswith(" ")
        return f"{amount} degree{'s' * (match[1] != '1')}{names.get(match[2], '')}{gap}"

    return _DEGREES.sub(degrees, text)


def _say_measure(match: re.Match[str], accent: Accent) -> str:
    amount, unit = match["amount"], match["unit"]
    if unit == "s" and not match["gap"] and "," in amount:
        return match[0]
    shape = (
        "cubic " if match["power"] == "³" else "square " * bool(match["square"] or match["power"])
    )
    # The fraction itself is said by a later step.
    fraction = re.search(r"(\d )?\b\d/$", match.string[: match.start()])
    is_part = bool(fraction and not fraction[1])
    is_one = amount == "1" or match["gap"] == "-" or is_part
    words = (
        shape + UNITS[unit][not is_one] + (f" per {UNITS[match['per']][0]}" if match["per"] else "")
    )
    if accent.american:
        words = re.sub(r"(met|lit)re", r"\1er", words)
    words += " " * match.string[match.end() :][:1].isdigit()
    if fraction:
        article = "an" if re.match("[aeio]|hour", words) else "a"
        return f"{amount} of {article} {words}" if is_part else f"{amount} {words}"
    return f"{say_number(amount, american=accent.american)} {words}"


def _say_fraction(match: re.Match[str]) -> str:
    top, bottom = int(match[2]), int(match[3])
    if top >= bottom:
        return match[0]
    words = say_fraction(top, bottom)
    if not match[1]:
        return words
    return f"{match[1]} and {re.sub('^one(?= [^e])', 'a', words)}"
