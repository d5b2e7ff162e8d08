"""Which timers are meant, by name, by length or by having just been spoken of."""

from dataclasses import replace

from kreo.domain.tasks import Task, TaskKind
from kreo.language.rules import Rule, either, free_text, phrase
from kreo.language.tokens import Span, word_set
from kreo.skills.tasks.finding import MOST, Where, find_tasks, load, refer, split_references
from kreo.tasks.queries import list_tasks

NOUN = phrase("timer[s]|countdown[s]|count down")
_NOUN_WORDS = word_set("timer timers countdown countdowns")
_TIMERS: tuple[TaskKind, ...] = ("timer",)
_LONGEST_NAME = 4
_LONGEST_REFERENCE = 8
#: A name with one of these is the rest of a sentence, such as "I set a" or "how do".
_NOT_IN_NAMES = _NOUN_WORDS | word_set(
    """i im ive id ill you youre we weve he she they it its this that me is are was were be been do
    does did dont not no never what whats how why when where which who if can could would should
    will to for on off in at by from about then so but a an the my any all every another set start
    stop cancel delete remove pause resume restart reset check show list end kill clear snooze add
    extend rename change dismiss remind please too also instead ago left again python javascript
    says said shows has had went took takes needs minus negative actually hour hours minute minutes
    min mins seconds secs"""
)
_NOT_IN_REFERENCES = _NOT_IN_NAMES - word_set(
    "the my all a an every any hour hours minute minutes min mins seconds secs"
)


def _read_name(span: Span) -> str | None:
    fits = len(span.words) <= _LONGEST_NAME and _NOT_IN_NAMES.isdisjoint(span.words)
    is_word = span.source.tokens[span.start].kind == "word" and "and" not in span.words[-1:]
    return span.text if fits and is_word and span.words[0] not in ("and", "of") else None


#: What a timer is called: "pasta", "boiled eggs".
timer_name: Rule[str] = free_text.map(_read_name)

_described = free_text.where(
    lambda span: len(span.words) <= _LONGEST_REFERENCE and _NOT_IN_REFERENCES.isdisjoint(span.words)
)
#: Words that plainly mean timers: "the pasta timer", "both timers", "my timer for the rice".
named_timer: Rule[str] = phrase(
    "[that|this] [{before}] {noun} [(for|on|called|named) {after}]"
    " [(i|you|we) [just] (set|started)]",
    before=_described,
    after=_described.where(lambda span: span.words[0] not in ("a", "an", "now")),
    noun=NOUN,
).map_span(lambda _, span: span.text)
#: These as well, which mean a timer only if one fits: "it", "the pasta".
any_timer: Rule[str] = either(
    named_timer,
    (phrase("it|that|this|(that|this) one") | _described).map_span(lambda _, span: span.text),
)


def names_timers(words: str) -> bool:
    return refer(words).kinds == ("timer",) and not refer(words).pronoun


def list_timers(where: Where) -> list[Task]:
    if where.transaction is None:
        return []
    return list_tasks(where.transaction, where.settings, kinds=_TIMERS, limit=MOST)


def find_timers(words: str, where: Where) -> list[Task]:
    """With no words, or "it", they are those last spoken of, or else all of them."""
    words = "" if words.casefold() == "the clock" else words
    reference = refer(words)
    if not words or reference.pronoun:
        spoken = load(where.dialogue.task_ids, where)
        timers = [task for task in spoken if task.kind == "timer"]
        if reference.pronoun and spoken and not timers and not reference.kinds:
            return []
        return timers if timers and not reference.several else list_timers(where)
    found = _find_described(words, where)
    each = [] if found else [_find_described(part, where) for part in split_references(words)]
    return found or [timer for timers in each if all(each) for timer in timers]


def _find_described(words: str, where: Where) -> list[Task]:
    reference = refer(words)
    if reference.is_blank or reference.kinds not in ((), ("timer",)):
        return []
    found = find_tasks(replace(reference, kinds=("timer",), own=True), where)
    return [task for task in found if task.kind == "timer"]


def means_several(words: str) -> bool:
    return refer(words).several or len(split_references(words)) > 1


def is_timer_in_hand(where: Where) -> bool:
    """Whether the last reply was about timers, so that a fragment can be too."""
    step = where.dialogue.last_step
    focus = getattr(step.outcome, "focus", None) if step else None
    return any(task.kind == "timer" for task in load((focus and focus.task_ids) or (), where))
