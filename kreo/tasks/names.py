"""Titles and the names of lists: what is allowed, and which count as the same."""

import re
import unicodedata

from kreo.domain.errors import InvalidInputError

MAX_TITLE_LENGTH = 500
_MAX_LIST_LENGTH = 100
_ARTICLES = frozenset({"a", "an", "the", "my", "some"})


def tidy(text: str) -> str:
    """One line, without the characters that a terminal would obey or a database refuse."""
    kept = (" " if unicodedata.category(mark) in ("Cc", "Cs") else mark for mark in text)
    return (text if text.isprintable() else "".join(kept)).strip()


def check_title(text: str) -> str:
    return _check(text, "title", MAX_TITLE_LENGTH)


def check_list_name(text: str) -> str:
    return _check(text, "list name", _MAX_LIST_LENGTH)


def _check(text: str, what: str, limit: int) -> str:
    if len(text.strip()) > limit:
        raise InvalidInputError(f"The {what} is too long: the most is {limit} characters.")
    line = " ".join(tidy(text).split())
    if all(unicodedata.category(mark) in ("Cf", "Zs") for mark in line):
        raise InvalidInputError(f"The {what} is blank.")
    return line


def title_key(title: str) -> str:
    """The same for titles that differ only in case, articles and the marks between words."""
    words = list_key(re.sub(r"['’]", "", re.sub(r"[.,;:!?\"“”]+(\s|$)", " ", title))).split()
    # A last "a" is a name, as in "vitamin A".
    return " ".join([*(word for word in words[:-1] if word not in _ARTICLES), *words[-1:]])


def list_key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", tidy(name)).casefold().split())
