"""The parts of a text that best match a question."""

import re
import sqlite3
import textwrap
import unicodedata
from collections.abc import Iterator
from contextlib import closing

from kreo.language.tokens import word_set

_SHORTEST_CHARACTERS = 160
_LONGEST_CHARACTERS = 450
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])")
#: A page's own footnotes would be taken for Kreo's citations.
_FOOTNOTE = re.compile(r"\[\s*\^?(\d[\d\s,;–-]*|citation needed|edit)\]")
_INVISIBLE = re.compile(r"[\u200b\u202a-\u202e\u2060-\u2069\ufeff\U000e0000-\U000e007f]")
_COMMON = word_set(
    """a about an and any are as at be been by can could did do does for from had has have how i in
    is it its me much my of on or s say says should so tell than that the their there these they
    this to was we were what when where which who why will with would you your"""
)


def clean(text: str) -> str:
    """One line, without control characters, hidden text or footnote marks."""
    shown = "".join(
        " " if unicodedata.category(character) in ("Cc", "Cs") else character
        for character in _INVISIBLE.sub("", text)
    )
    return " ".join(_FOOTNOTE.sub("", shown).split())


def shorten(text: str, characters: int = _LONGEST_CHARACTERS) -> str:
    text = clean(text[: 4 * characters])
    return text if len(text) <= characters else f"{text[: characters - 1].rstrip()}…"


def key_words(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", text.casefold())) - _COMMON


def pick_passages(
    text: str, question: str, characters: int, *, opening: int = 0
) -> list[tuple[int, str]]:
    """Each with its place in the text, the best first. The first `opening` come before any."""
    passages = list(dict.fromkeys(_split(text)))
    matching = _rank(passages, question)
    # What follows a match often finishes it. After those, a page's opening says the most.
    following = [place + 1 for place in matching]
    picked = []
    for place in dict.fromkeys([*range(opening), *matching, *following, *range(len(passages))]):
        if place < len(passages):
            if (characters := characters - len(passages[place])) < 0:
                break
            picked.append((place, passages[place]))
    return picked


def _split(text: str) -> Iterator[str]:
    """Whole sentences. A heading or a short line stays with what comes after it."""
    passage = ""
    for line in filter(None, map(clean, text.splitlines())):
        if len(passage) >= _SHORTEST_CHARACTERS:
            yield passage
            passage = ""
        gap = " " if passage[-1:] in '.!?:;,|”"' else " · "
        for sentence in _SENTENCE_END.split(line):
            for piece in _wrap(sentence):
                if passage and len(passage) + len(piece) >= _LONGEST_CHARACTERS:
                    yield passage
                    passage = ""
                passage, gap = f"{passage}{gap}{piece}".lstrip(), " "
    if passage:
        yield passage


def _wrap(sentence: str) -> Iterator[str]:
    # textwrap takes quadratic time over a long run without spaces.
    step = 20 * _LONGEST_CHARACTERS
    for start in range(0, len(sentence), step):
        yield from textwrap.wrap(sentence[start : start + step], _LONGEST_CHARACTERS)


def _rank(passages: list[str], question: str) -> list[int]:
    """The places of those that share a word with the question, by BM25 over stems."""
    if not (words := key_words(question)):
        return []
    with closing(sqlite3.connect(":memory:")) as index:
        index.execute("CREATE VIRTUAL TABLE page USING fts5(text, tokenize='porter unicode61')")
        index.executemany("INSERT INTO page (rowid, text) VALUES (?, ?)", enumerate(passages))
        query = " OR ".join(f'"{word}"' for word in sorted(words))
        rows = index.execute("SELECT rowid FROM page(?) ORDER BY rank, rowid", [query])
        return [place for (place,) in rows]
