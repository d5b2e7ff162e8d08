"""The ways to ask for a to-do or a calendar event."""

from kreo.language.rules import Rule, Slots, free_text, phrase
from kreo.language.tokens import Sentence, Span, word_set
from kreo.language.when import When, any_when
from kreo.skills.tasks.choosing import amend
from kreo.skills.tasks.composing import NewTask, add_time, compose, is_pronoun, join, time_words
from kreo.skills.tasks.matching import SMALL_WORDS
from kreo.skills.tasks.vocabulary import wording

EVENT_NOUN = phrase(
    "meeting|appointment|appt|event|interview|lesson|class|party|catch up|standup|session|birthday",
    "wedding|anniversary|conference|funeral|hair cut|get together",
    "(lunch|dinner|breakfast|brunch|coffee|drinks|call|chat|date|meet) with|haircut|checkup",
)
#: After such a noun, these show that it names something else: "a meeting room".
_NOT_EVENTS = word_set(
    "room notes agenda plan invitation invite playlist listener handler cake card"
)
_EVENT_TITLE = wording(
    "[{A}] [calendar] (event|entry|item) [called|named|titled|for|that] [{title}]", "{A} {title}"
)
_PROSE = word_set(
    "i im ive we you my our his her their is are was were had has have no not any what when "
    "yesterday last ago cancel move delete remove check show"
)
_NOT_TITLES = word_set("list lists manager of what whats how why which is was did")
_STATEMENT = wording(
    "[(i|we) have|(i've|we've) got|got|there's|it's|i'm|we're|{MUST}] {rest} [is|are]"
)
_POINTING = wording(
    "[so|and|please|(can|could) you|please can you] ({PUT}|get|pencil) (it|that|this)"
    " ([down] {ONTO} [{MY}] {CALENDAR}|in)",
)


def _todo(
    rest: Span | None = None, late: Span | None = None, before: When | None = None
) -> NewTask:
    return add_time(compose("todo", join(rest, late)), before)


def _noted(said: Slots, span: Span) -> NewTask | None:
    """A bare noun needs a colon after it, since "task manager" and "to do this" are no to-dos."""
    rest: Span | None = said.get("rest")
    if rest is None:
        return _todo()
    marked = rest.source.tokens[rest.start - 1].after or rest.words[0] == "-"
    if rest.words[0] in _NOT_TITLES or (span.words[0] in ("task", "to") and not marked):
        return None
    return _todo(rest)


def _event(rest: Span, late: Span | None = None, before: When | None = None) -> NewTask:
    task = compose("event", join(rest, late))
    if (said := _EVENT_TITLE.whole(Sentence(task.title))) is not None:
        task = amend(task, title=said["title"].text if "title" in said else "")
    return add_time(task, before)


def _stated(statement: Span) -> NewTask | None:
    """Reads "I'm seeing the physio on Monday at 11", which "put it in the diary" follows."""
    task = _event(statement)
    titles = [said["rest"].text for said in _STATEMENT.wholes(Sentence(task.title))]
    title = min(titles, key=len, default="")
    return amend(task, title=title) if task.reading and title and not is_pronoun(title) else None


def _jotted(span: Span) -> NewTask | None:
    """Reads "dentist appointment Friday at 2", which may be only a remark, and so is offered."""
    if (
        span.end < len(span.source)
        or not _PROSE.isdisjoint(span.words)
        or "?" in span.source.tokens[-1].after
    ):
        return None
    task = _event(span)
    timed = task.reading and task.reading.day and task.reading.clocks
    return amend(task, stated=True) if timed and len(Sentence(task.title)) <= 5 else None


def _names_event(span: Span) -> Span | None:
    noun = EVENT_NOUN.search(span.sentence)
    if noun is None or noun.start > 3:
        return None
    return None if span.source.word(span.start + noun.end) in _NOT_EVENTS else span


_named_event = free_text.map(_names_event)

ONTO_TODO_LIST: Rule[NewTask] = wording(
    "[remind me to|{before}] {PUT} {rest} {ONTO} ([{MY}] [current] ({TODO_LIST}|list of things)"
    "|{MY} {SORT} (to do|todo|task) list) [{late}]",
    "{PUT} {rest} as a (todo|to do|task) [{late}]",
    "{ONTO} {MY} [{SORT}] {TODO_LIST} ([please] {PUT} {rest}|i (need|want) {rest} added)",
    "{rest} (needs to|should|has to|can) (be|go) [added|put] {ONTO} {MY} {TODO_LIST}",
    "i (need|want) {rest} (added|put) {ONTO} {MY} {TODO_LIST}",
    "make sure [that] {rest} is {ONTO} {MY} {TODO_LIST}",
    "{MUST} {rest} [so|and] [please|can you] {PUT} (it|that|this) {ONTO} {MY} ({TODO_LIST}|list)",
    SORT=free_text.where(lambda span: len(span.words) <= 2 and SMALL_WORDS.isdisjoint(span.words)),
    before=any_when,
    late=time_words,
).build(_todo)

PHRASES: tuple[Rule[NewTask], ...] = (
    wording("{PUT} {rest} {ONTO} {MY} list [{late}]", late=time_words).build(_todo),
    phrase("{statement} {pointing}", pointing=_POINTING).slot("statement").map(_stated),
    wording(
        "[{before}] {ENTER} {rest} {ONTO} [{MY}] {CALENDAR} [{late}]",
        "{ENTER} {ONTO} [{MY}] {CALENDAR} {rest}",
        "{rest} (needs to|should|has to|is to) (be|go) [added|put] {ONTO} {MY} {CALENDAR} [{late}]",
        "i (need|want) {rest} (added|put) {ONTO} {MY} {CALENDAR} [{late}]",
        "(pencil|pen) [me] in {rest}|pencil {rest} in [{late}]",
        "new [calendar] (event|entry) {rest}",
        before=any_when,
        ENTER=wording("{PUT}|set [up]|make|create|schedule|get|book|pencil [in]|block [out|off]"),
    ).build(_event),
    wording(
        "[{before}] ({PUT}|set [up]|create|make|book [in]|arrange|plan|new|slot in|get me)"
        " [in|me] {rest}",
        before=any_when,
        rest=_named_event,
    )
    .build(_event)
    .where(lambda task: task.reading is not None or not task.title),
    wording(
        "[{before}] (schedule|set up|create) {rest}",
        "i (need|want) {rest} (scheduled|set up) [{late}]",
        before=any_when,
        rest=_named_event,
    ).build(_event),
    wording(
        "block (out|off) {rest}|(put|stick|pop) {rest} (in|down) {late}",
        "schedule {meal}",
        late=time_words.where(lambda span: span.words[0] == "for"),
        meal=free_text.where(
            lambda span: span.words[0] in word_set("lunch dinner the my time gym")
        ),
    )
    .build(lambda meal=None, rest=None, late=None: _event(meal or rest, late))
    .where(lambda task: bool(task.reading and (task.reading.clocks or task.reading.day))),
    wording(
        "({MAKE} {A}|{A}|add|create) (todo|to do|task) [item] [for me] [{rest}]",
        "(todo|to do|task) [item] {rest}",
        "((make|take|leave) a note|note to self|{PUT} {ONTO} [{MY}] {TODO_LIST}) [{rest}]",
    ).map_span(_noted),
    _named_event.map(_jotted),
)
