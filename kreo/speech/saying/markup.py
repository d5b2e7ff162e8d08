"""Takes out what is only for the eye: Markdown, links, citations and emoji."""

import html
import re
import unicodedata

_LINE_MARKS = re.compile(r"^\s*(?:(?:>+|#{1,6}|[-*+•]|\[[ xX]\])\s+)+")
_ITEM_NUMBER = re.compile(r"^\s*(\d{1,3})[.)]\s+")
_CHANGES = tuple(
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        # Piper would take these for phonemes.
        (r"\[\[.*?\]\]", ""),
        (r"!\[[^\]]*\]\([^)]*\)", ""),
        (r"(?<=\])\((?:[^()\s]|\([^()]*\))*(?: \"[^\"]*\")?\)", ""),
        (r"(?i) ?[\[【](?:sources?:? ?)?\^?\d{1,3}(?: ?[,;–-] ?\d{1,3})*[\]】]:?", ""),
        (r"(?i)<?\b(?:https?://|www\.|mailto:)\S*[^\s.,;:!?)\]”\"'*]", ""),
        (r"</?[A-Za-z][A-Za-z\d]*(?: [a-z-]+=[^<>]*)? ?/?>", " "),
        (r"`[^`]*[(){}\[\];=<>\\|$][^`]*`", ""),
        (r"(?<!\d)(?<!\d )\*+|\*+(?! ?\d)|\*\*+|~~|`|\\(?=\W)", ""),
        (r"[\[\]【】]", ""),
        (r"_+", " "),
        (r"\( *\)", ""),
        (r"[→⇒]|-+>", " to "),
        (r"(?<!\S)[:;]-?[()DP](?!\S)", ""),
    )
)
_SPOKEN_SYMBOLS = frozenset("°^")


def strip_line_marks(text: str) -> str:
    """From a line's start. An item keeps its number, by which the user may refer to it."""
    return _ITEM_NUMBER.sub(r"\1: ", _LINE_MARKS.sub("", text))


def strip_markup(text: str) -> str:
    text = html.unescape(text) if re.search(r"&#?\w+;", text) else text
    text = "".join(map(_keep_sayable, text.replace("℃", "°C").replace("℉", "°F")))
    for pattern, replacement in _CHANGES:
        text = pattern.sub(replacement, text)
    return text


def _keep_sayable(character: str) -> str:
    category = unicodedata.category(character)
    if character.isspace():
        return " "
    if category == "Nd":
        return str(unicodedata.digit(character))
    is_emoji_part = character in "\ufe0e\ufe0f\u20e3"
    is_picture = category in ("So", "Sk") and character not in _SPOKEN_SYMBOLS and character != "`"
    return "" if is_emoji_part or is_picture or category[0] == "C" else character
