"""What a sentence says about a stored task, whatever the order of its words.

Nothing is passed over. Each word is a time, an idle word, a cue for the caller, or else part of
the task's name, so "I moved the vet to 4" and "maybe the vet at 4" name no stored task.
"""

from functools import reduce
from typing import NamedTuple, TypeVar

from kreo.language.durations import duration
from kreo.language.numbers import ordinal
from kreo.language.rules import Found, Rule, either, phrase, token, words
from kreo.language.tokens import Sentence, word_set
from kreo.language.when import When, any_when, combine
from kreo.skills.tasks.matching import SMALL_WORDS, is_action, is_past_form
from kreo.skills.tasks.update_phrases import ONCE

T = TypeVar("T")

_MOST_WORDS = 18
_TOWARD = word_set("to until till")
_IDLE = word_set(
    """the a an my our me us for on at in by of and but so then with from please just only also
    actually really quickly same time day date bit little though as well too up over all you
    lets ok okay right sorry no thanks after about around that this it its thats
    them those one thing today anymore any longer yet"""
)
_TALKING = SMALL_WORDS | word_set("did does done would will should might")
#: Phrases that count as one cue. These are the only places where "I" and "not" are allowed.
_IDIOMS = words(
    {
        "(i|we) (don't|won't|no longer) (need|want)|no need for|not needed": "<unwanted>",
        "i (meant|mean|said)|(should|needs to|has to|ought to|(meant|supposed) to) be": "instead",
        "(i'll|i will) (do|get to|get on|deal with|sort|take) (it|that|them)": "<promise>",
        "(can|needs to|has to) go": "<leave>",
        "(can|could) (it|that) (start|begin)": "start",
        "(would|will|might) be (better|best|easier)|(works|suits [me]) better": "better",
        "get rid of": "delete",
        "will be": "be",
        "can wait|(fix|correct) (it|that)": "instead",
        "leave (it|that)": "wait",
        "kick (it|that) off|kick off": "start",
        "the pair of them|(them|those) both|both [of (them|those)]": "<both>",
        "(leave|miss) out|a miss": "skip",
        "keep the [same] (time|day)": "instead",
        "now": "now",
    }
) | (
    # "I need to cancel the dentist" is the user's own errand.
    phrase("(i want|i need|i'd like|i'd prefer|i'd rather|(can|could) (i|we)) [have]")
    .not_before(phrase("to|have"))
    .means("<wish>")
)
_PLACED = phrase(
    "[the] {place} one[s]|number {count}",
    place=either(ordinal, phrase("last|middle|other|top|bottom|final|next")),
    count=any_when,
)
_FIRST = phrase("[the] first (one|time)")
_POINTED = phrase("(this|that) one|it|it's|that|that's|them|those")
_JUST_FOR = phrase("(just|only) for")
#: In "shove it back an hour" and "lob it over to Friday", the verb could be any.
_UNKNOWN_VERB = phrase(
    "{verb} (it|that|them) ((back|forward|on|out) [by] {length}|[over|back] (to|till"
    "|until) {when})",
    verb=token(lambda found: found.word or None),
    length=duration,
    when=any_when,
)
#: So that "till tomorrow" is the new day, and not the end of a repeat.
_TIME = any_when.map_span(lambda when, span: None if span.words[0] in _TOWARD else when)
_TOO = phrase("[is|was|will be] (too|a bit) (early|late|soon)")
_DENYING = word_set("not from of than")


class Gist(NamedTuple):
    task: str
    """The words that name or point at it, if any."""
    day: str
    """The occurrence meant, when another time is named too: "Monday's" in "Monday's at 7"."""
    reading: When | None
    said: str
    """The words of the reading."""
    once: bool
    cues: frozenset[str]


class _Reader:
    """Blanks out each part as it is understood, so that no phrase is read across the gap."""

    def __init__(self, sentence: Sentence) -> None:
        self.source = self.left = sentence
        self.cues = {found.value for found in self.take_all(_IDIOMS)}

    def blank(self, start: int, end: int) -> str:
        tokens = list(self.left.tokens)
        tokens[start:end] = [one._replace(word="", kind="symbol") for one in tokens[start:end]]
        self.left = Sentence(self.left.text, tokens)
        return self.source.quote(start, end)

    def take(self, rule: Rule[object]) -> str:
        found = rule.search(self.left)
        return self.blank(found.start, found.end) if found else ""

    def take_all(self, rule: Rule[T]) -> list[Found[T]]:
        found = list(rule.find_all(self.left))
        for one in found:
            self.blank(one.start, one.end)
        return found

    def take_owner(self) -> str:
        """A day written as "Monday's"."""
        for at, word in enumerate(self.left.words):
            if word.endswith(("days", "morrows", "nights")) and self.left.is_possessive(at):
                return self.blank(at - (self.left.word(at - 1) in ("this", "next")), at + 1)
        return ""

    def take_times(self) -> list[Found[When]]:
        """Less those that are turned down: "not at 3", "4 is too early"."""
        wanted = []
        for time in self.take_all(_TIME):
            if too := _TOO.longest(self.left, time.end):
                self.blank(too.start, too.end)
                self.cues.add("instead")
            elif self.left.word(time.start - 1) in _DENYING and not time.value.starting:
                self.blank(time.start - 1, time.start)
            else:
                wanted.append(time)
        return wanted


def read_gist(sentence: Sentence, cue_words: frozenset[str], *, listed: bool) -> Gist | None:
    """`listed` says whether "the first one" can be a place in a list."""
    if len(sentence) > _MOST_WORDS:
        return None
    reader = _Reader(sentence)
    cues = reader.cues
    once = bool(reader.take(ONCE)) or bool(reader.take(_JUST_FOR))
    if verb := _UNKNOWN_VERB.longest(reader.left):
        is_known = sentence.word(0) in cue_words | _IDLE | SMALL_WORDS
        if not (is_known or is_past_form(sentence.word(0)) or sentence.word(0).endswith("ing")):
            reader.blank(verb.start, verb.start + 1)
    if not listed and reader.take(_FIRST):
        cues.add("start")
    pointer = reader.take(_PLACED) or (reader.take(_POINTED) and "it")
    pointer = "both" if "<both>" in cues else pointer
    day, times = reader.take_owner(), reader.take_times()
    is_day_first = len(times) == 2 and times[0].value == When(day=times[0].value.day)
    if not day and is_day_first and (once or times[1].value.day):
        first = times.pop(0)
        day = sentence.quote(first.start, first.end)
    if any(time.value.shift or sentence.word(time.start - 1) in _TOWARD for time in times):
        cues.add("<toward>")
    cues |= reader.left.key_set & cue_words
    named = sentence.without(
        (at, at + 1)
        for at, word in enumerate(reader.left.words)
        if not word or word in _IDLE or word in cue_words
    )
    # A search for titles would pass over the "I" and the "was" that make it mere talk.
    is_talk = named.key_set & _TALKING or (is_past_form(named.word(0)) and is_action(named.word(0)))
    if is_talk or (pointer not in ("", "it") and len(named)):
        return None
    return Gist(
        task=named.quote() or pointer.removesuffix("'s").removesuffix("’s"),
        day=day,
        reading=reduce(combine, (time.value for time in times)) if times else None,
        said=" ".join(sentence.quote(time.start, time.end) for time in times),
        once=once,
        cues=frozenset(cues),
    )
