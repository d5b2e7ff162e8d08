"""Correcting some words of a title: "not the vet, the bank"."""

from kreo.language.rules import phrase, repeated
from kreo.language.tokens import Sentence, word_set
from kreo.skills.tasks.matching import (
    SMALL_WORDS,
    content_words,
    is_action,
    is_same_word,
    unmatched,
)

#: What a correction begins with.
MARKER = repeated(
    phrase(
        "no|nope|nah|ugh|whoa|my bad|my mistake|wrong|change of plan|actually|sorry|oops|wait"
        "|whoops",
        "oh|hang on|hold on|i meant [to say]|i mean|meant|i said|correction|scratch that|rather"
        "|but",
        "make that|(it|that) should (be|have been|say)|should be|it's|that's|it was",
        "that's wrong|not that",
        "wrong (day|time|date|one|person|name|thing)|let's (say|do|make it)|better make"
        " it|on second thought[s]",
    )
)
_SWAP = phrase(
    "[{marker}] not {old} [but|i meant|i said|it's|-] {new}",
    "[{marker}] {new} i (need|have|want|meant) to {VERB} not {old}",
    "[{marker}] {new} (not|instead of|rather than) {old}",
    marker=MARKER,
)
_MEANT = phrase("{marker} [to] {new} [instead]", marker=MARKER)
_ARTICLES = word_set("the my a an our")
_EXPLICIT = word_set("wrong meant mean said instead make should")
_POINTING = word_set("other one")
_MOST_WORDS = 6


def replace_words(title: str, old: str, new: str) -> str:
    """The title with the old words replaced, or the new words alone if none were named."""
    stored, wanted, said = Sentence(title), content_words(Sentence(old)), Sentence(new)
    places = [
        at for at, word in enumerate(stored.words) if any(is_same_word(one, word) for one in wanted)
    ]
    if not places or (len(said) > 1 and is_action(said.word(0)) and is_action(stored.word(0))):
        return new
    start = places[0]
    if said.word(0) in SMALL_WORDS or Sentence(old).word(0) in SMALL_WORDS:
        start -= stored.word(start - 1) in _ARTICLES
    return title[: stored.tokens[start].start] + new + title[stored.tokens[places[-1]].end :]


def read_swap(title: str, sentence: Sentence) -> str | None:
    """The new title, when both the wrong words and the right ones are said."""
    stored = content_words(Sentence(title))
    for said in _SWAP.wholes(sentence):
        old, new = said["old"], said["new"]
        wanted = content_words(old.sentence)
        # A comma, or else a second article, shows where the new words begin.
        parted = (
            new.start != old.end
            or old.source.tokens[old.end - 1].after
            or new.words[0] in _ARTICLES
        )
        alone = len(old.words) == len(new.words) == 1
        if (
            wanted
            and not unmatched(wanted, stored)
            and (parted or alone)
            and len(new.words) < _MOST_WORDS
        ):
            return replace_words(title, old.text, new.text)
    return None


def find_meant(sentence: Sentence) -> Sentence | None:
    """What follows "no, I meant"."""
    said = [one["new"].sentence for one in _MEANT.wholes(sentence)]
    return None if "?" in sentence.tokens[-1].after else min(said, key=len, default=None)


def read_new_title(
    title: str, new: Sentence, sentence: Sentence, *, is_item: bool = False
) -> str | None:
    """The new title, when only the right words are said. Most remarks after "no" aren't one."""
    stored, explicit = Sentence(title), not _EXPLICIT.isdisjoint(sentence.words)
    if not 0 < len(new) <= _MOST_WORDS or not _POINTING.isdisjoint(new.words[:2]):
        return None
    first, has_verb = new.word(0), len(stored) > 1 and is_action(stored.word(0))
    if len(new) == 2 and is_action(first) and new.word(1) in ("him", "her", "them", "it"):
        swaps = has_verb and first not in ("leave", "do", "drop", "cancel")
        return replace_words(title, stored.quote(0, 1), new.quote(0, 1)) if swaps else None
    if first == stored.word(0) not in _ARTICLES or (explicit and (is_action(first) or is_item)):
        return new.quote()
    if len(new) > 3 or first in word_set("i im it its that thats you thanks dont"):
        return None
    if has_verb and (explicit or (first in _ARTICLES and stored.word(1) in _ARTICLES)):
        return replace_words(title, stored.quote(1), new.quote())
    return new.quote() if explicit and len(content_words(stored)) == 1 else None
