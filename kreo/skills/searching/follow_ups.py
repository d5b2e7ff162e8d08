"""What leans on the last look-up: "and yesterday?", "try again", "summarise the second one"."""

from kreo.domain.dialogue import ANSWER, FOLLOW_UP_LASTS, Dialogue
from kreo.domain.outcomes import Facts, Failed, Source
from kreo.language.rules import Rule, phrase, words
from kreo.language.tokens import NUMERIC, Sentence
from kreo.language.when import period
from kreo.skills.declaration import Scene
from kreo.skills.searching.links import SUMMARY, find_links
from kreo.skills.searching.lookup import SEARCH_INTENT, Lookup
from kreo.skills.searching.recent import PERSONAL

_MOST_WORDS = 8
_MOST_QUESTION_WORDS = 25

_AGAIN = phrase("(try|search|look|check) [it|that] again|retry|again|refresh|any update[s]")
_nth = words({"first|top|1|one": 0, "second|2|two": 1, "third|3|three": 2, "last": -1})
_SOURCE = phrase(
    "(summarise|summarize|read|open|[tell me] more (about|on|from)) (the {nth} (one|link|page"
    "|source|result|article)|(source|link|page|result|number) {nth})",
    nth=_nth,
).slot("nth")
_OF_THE_PAGE = phrase(
    "[what] (does|did) (it|(the|that|this) (page|article)) (say|mention|recommend|cover) {rest}"
)
_INSTEAD = phrase("(what|how) about {other} [then|instead]|and {other}").slot("other")
_FURTHER = phrase(
    "who (scored|won|else|played)|what was the [final] score|by how (much|many)",
    "(who[s]|when[s]|where[s]|what time|how (much|many|old|long|big|tall|far))"
    " [{a}] (he|she|they|it|his|her|their) [{b}]",
)
_REMARK = phrase(
    "that|that's|this|it|it's|then|so|now|thanks|yet|also|why|what|how|no|yes|not|is|are|was|stop"
    "|dinner|lunch|nothing|bye|goodnight"
)
_ASKS = phrase(
    "(what[s]|who[s]|when[s]|where[s]|which|how[s]|why)|is|are|was|were|did|does|do|can|has|will"
)
_PREPOSITIONS = frozenset({"in", "on", "for", "at", "of", "about", "from", "with"})
_time: Rule[object] = phrase("last (night|season)") | period


def find_last_lookup(dialogue: Dialogue) -> tuple[Lookup, tuple[Source, ...]] | None:
    """The look-up just answered, which a yes may have approved, and what it found."""
    step = dialogue.last_step
    if step is None or not isinstance(step.outcome, Facts | Failed):
        return None
    request, before = step.request, Dialogue(dialogue.now, dialogue.turns[:-1])
    if request.intent == ANSWER and before.last_step:
        request, before = before.last_step.request, Dialogue(dialogue.now, dialogue.turns[:-2])
    if request.intent != SEARCH_INTENT:
        return None
    asked = Lookup.model_validate(request.arguments)
    if not asked.query and not asked.links:
        asked = find_unanswered(before)
    return asked, step.outcome.sources if isinstance(step.outcome, Facts) else ()


def find_unanswered(dialogue: Dialogue) -> Lookup:
    """What "it" is in "look it up": the user's last message, if that was an impersonal question."""
    if last := find_last_lookup(dialogue):
        return last[0]
    if not dialogue.turns or abs(dialogue.now - dialogue.turns[-1].at) > FOLLOW_UP_LASTS:
        return Lookup()
    said = Sentence(dialogue.turns[-1].said)
    is_question = _ASKS.matches(said) and len(said) <= _MOST_QUESTION_WORDS
    return Lookup(query=said.quote()) if is_question and not PERSONAL.search(said) else Lookup()


def read_follow_up(sentence: Sentence, scene: Scene) -> Lookup | None:
    if (last := find_last_lookup(scene.dialogue)) is None:
        return _read_earlier_link(sentence, scene.dialogue)
    asked, sources = last
    if _AGAIN.whole(sentence) is not None:
        return asked
    if (nth := _SOURCE.whole(sentence)) is not None:
        return Lookup(links=(sources[nth].url,)) if sources and nth < len(sources) else None
    if asked.links and _OF_THE_PAGE.whole(sentence) is not None:
        return Lookup(query=sentence.quote(), links=asked.links)
    if len(sentence) > _MOST_WORDS or PERSONAL.search(sentence):
        return None
    if _FURTHER.whole(sentence) is not None:
        return asked.model_copy(update={"query": f"{asked.query} {sentence.quote()}".strip()})
    other = _INSTEAD.whole(sentence)
    if other is None or (_REMARK.matches(other.sentence) and not _time.matches(other.sentence)):
        return None
    if asked.links:
        return Lookup(query=f"what about {other.text}", links=asked.links)
    return Lookup(query=_swap(Sentence(asked.query), other.sentence))


def _read_earlier_link(sentence: Sentence, dialogue: Dialogue) -> Lookup | None:
    """Reads "summarise that link" when the user's last message held one."""
    said = dialogue.turns[-1].said if dialogue.turns else ""
    if len(sentence) < 2 or sentence.key_set.isdisjoint(("link", "page", "article", "url", "site")):
        return None
    if sentence.word(0) in ("this", "that", "the") or SUMMARY.whole(sentence) is None:
        return None
    links = tuple(said[start:end] for start, end in find_links(said) if "://" in said[start:end])
    return Lookup(links=links) if links else None


def _swap(query: Sentence, other: Sentence) -> str:
    """The new words take the place of others of their kind, or else they are added."""
    place = _find_same_kind(query, other)
    start, end = place or (len(query), len(query))
    return " ".join(filter(None, [query.quote(0, start), other.quote(), query.quote(end)]))


def _find_same_kind(query: Sentence, other: Sentence) -> tuple[int, int] | None:
    when = _time.search(query)
    if other.keys == (NUMERIC,) and NUMERIC in query.keys:
        return (at := query.keys.index(NUMERIC)), at + 1
    if _time.whole(other) is not None:
        return (when.start, when.end) if when else None
    names = [at for at in range(1, len(query)) if query.quote(at, at + 1)[0].isupper()]
    is_led = other.words[0] in _PREPOSITIONS
    if names and not is_led and names[-1] - names[0] < len(names):
        return names[0] - (query.words[names[0] - 1] == other.words[0]), names[-1] + 1
    end = when.start if when and when.end == len(query) else len(query)
    leads = {other.words[0]} if is_led else _PREPOSITIONS
    last = next((at for at in reversed(range(end)) if query.words[at] in leads), None)
    return None if last is None else (last + (not is_led), end)
