"""The numbered citations in a model's answer, made to point at what was really read."""

import re
from collections.abc import Callable, Iterator, Sequence

from kreo.web.passages import key_words

_CODE = re.compile(r"(```.*?(?:```|\Z)|`[^`\n]*`)", re.DOTALL)
_NUMBERS = r"(?:sources?\s?:?\s?)?\^?(\d{1,9}(?:\s?(?:[,;–-]|and|, and)\s?(?:source\s)?\d{1,9})*)"
_CITATION = re.compile(rf"( ?)(?:[\[【]{_NUMBERS}[\]】]|\((?=source){_NUMBERS}\))", re.IGNORECASE)
_LINK = re.compile(r"(!?)\[((?:[^\[\]\n]|\[\d+\]){0,300})\]\([^()\n]*(?:\([^()\n]*\))?[^()\n]*\)")
_ADDRESS = re.compile(r" ?<?((?:https?://|www\.|mailto:)[^\s<>]*[^\s<>.,;:!?)\]”\"'*])>?", re.I)
#: The cards list the sources, and a list of the model's own may be made up.
_BIBLIOGRAPHY = re.compile(
    r"\n[\s#*_]{0,8}(?:sources?|references?|citations?)[*_]*(?::|[*_ ]*\n).*", re.I | re.DOTALL
)
_SENTENCE = re.compile(r"\S[^\n]*?(?:[.!?](?= [^a-z\[]|\s*$)|$)", re.MULTILINE)
_FIGURE = re.compile(r"\d+(?:[.,]\d+)*")
_LIST_NUMBER = re.compile(r"^\s*\d+[.)] ", re.MULTILINE)
_LEAST_SHARED_WORDS = 3
_LEAST_SHARE = 0.7


def _outside_code(text: str, change: Callable[[str], str]) -> str:
    parts = _CODE.split(text)
    return "".join(part if at % 2 else change(part) for at, part in enumerate(parts))


def _expand(numbers: str, most: int) -> Iterator[int]:
    for first, last in re.findall(r"(\d+)(?:\s?[–-]\s?(\d+))?", numbers):
        yield from range(max(int(first), 1), min(int(last or first), most) + 1)


def keep_citations(text: str, sources: int, offset: int = 0) -> str:
    """Each as `[n]`, moved up by `offset`. One that points at no source is dropped."""

    def rewrite(match: re.Match[str]) -> str:
        cited = dict.fromkeys(_expand(match[2] or match[3], sources))
        return match[1] + "".join(f"[{offset + number}]" for number in cited) if cited else ""

    return _outside_code(text, lambda part: _CITATION.sub(rewrite, part))


def drop_links(text: str, material: str) -> str:
    """No images, no link behind other words, and no address that the pages didn't give."""

    def unlink(match: re.Match[str]) -> str:
        return "" if match[1] else f"[{match[2]}]" if match[2].isdecimal() else match[2]

    def drop(part: str) -> str:
        return _ADDRESS.sub(lambda m: m[0] if m[1] in material else "", _LINK.sub(unlink, part))

    return _outside_code(_BIBLIOGRAPHY.sub("", text), drop)


def has_citation(text: str) -> bool:
    return _CITATION.search(_CODE.sub("", text)) is not None


def add_citations(text: str, pages: Sequence[str]) -> str:
    """For a model that cites nothing: each sentence gets the page that has nearly all its words."""
    vocabularies = [key_words(page) for page in pages]

    def attribute(match: re.Match[str]) -> str:
        words = key_words(match[0])
        shared = [len(words & known) for known in vocabularies]
        if max(shared) < max(_LEAST_SHARED_WORDS, _LEAST_SHARE * len(words)):
            return match[0]
        return f"{match[0]} [{shared.index(max(shared)) + 1}]"

    return _outside_code(text, lambda part: _SENTENCE.sub(attribute, part))


def find_stray_figures(text: str, material: str) -> list[str]:
    """The numbers in an answer that are nowhere in what it was written from."""
    known = set()
    for figure in _FIGURE.findall(material):
        known |= {_value(figure), *map(_value, re.split(r"[.,]", figure))}
    own = _FIGURE.findall(_LIST_NUMBER.sub("", keep_citations(text, 0)))
    return list(dict.fromkeys(figure for figure in own if _value(figure) not in known))


def _value(figure: str) -> str:
    digits = figure.replace(",", "").lstrip("0")
    return digits.rstrip("0").rstrip(".") if "." in digits else digits
