"""One written clause, as it is said."""

import re

from kreo.language.locales import standardise_separators
from kreo.speech.saying.accent import Accent
from kreo.speech.saying.amounts import say_amounts
from kreo.speech.saying.markup import strip_markup
from kreo.speech.saying.moments import say_dates, say_times

#: As French and Swiss locales group thousands.
_GROUP_MARK = re.compile(r"(?<=\d)[\u00a0\u202f’'](?=\d{3}(?!\d))")
#: A model may write "1,234.5" whatever the locale.
_ENGLISH_FIGURE = re.compile(r"\d,\d{3}[.,]\d")
_ABBREVIATIONS = tuple(
    (re.compile(pattern), words)
    for pattern, words in (
        (r"(?i)\be\.g\b\.?", "for example"),
        (r"(?i)\bi\.e\b\.?", "that is"),
        (r"\betc\b\.?", "et cetera"),
        (r"\bvs\b\.?", "versus"),
        (r"(?i)\bapprox\b\.?", "approximately"),
        (r"(?i)\bappt\b\.?", "appointment"),
        (r"\bDr\b\.?(?= [A-Z])", "Doctor"),
        (r"\bMr\b\.?", "Mister"),
        (r"\bMrs\b\.?", "Missus"),
        (r"\bMs\b\.?(?= [A-Z])", "Miz"),
        (r"\bProf\b\.?(?= [A-Z])", "Professor"),
        (r"\bMt\b\.?(?= [A-Z])", "Mount"),
        (r"\bSt\b\.?(?= [A-Z])", "Saint"),
        (r"(?<=[a-z] )St\b", "Street"),
        (r"(?<=[a-z] )Rd\b", "Road"),
        (r"(?<=[a-z] )Ave\b", "Avenue"),
        (r"\bw/o\b", "without"),
        (r"\bw/ ", "with "),
        (r"\band/or\b", "and or"),
        (r"&", " and "),
        (r"@", " at "),
        (r"\b24/7\b", "twenty-four seven"),
    )
)
_TIDYING = tuple(
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"%", " percent"),
        (r"[()|]|[—–]| -+ |--+", ", "),
        (r"[^\w\s.,;:!?'’…-]", " "),
        (r"\s+", " "),
        (r" (?=[.,;:!?](?:\W|$))", ""),
        (r",[, ]*(?=[.,;:!?])", ""),
        (r"(?<=[:;!?]),|(?<=\.m\.)\.", ""),
        (r"^[\W_]+| $", ""),
    )
)


def say_clause(written: str, accent: Accent) -> str:
    """Empty if there is nothing in it to say."""
    text = strip_markup(_GROUP_MARK.sub("", written))
    if not _ENGLISH_FIGURE.search(text):
        text = standardise_separators(text, accent.locale)
    for pattern, words in _ABBREVIATIONS:
        text = pattern.sub(words, text)
    text = say_amounts(say_times(say_dates(text, accent), accent), accent)
    for pattern, replacement in _TIDYING:
        text = pattern.sub(replacement, text)
    return text
