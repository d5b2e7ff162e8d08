"""The ways to ask for a reminder, an alarm, a to-do or an event."""

from typing import Literal

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from kreo.language.durations import Duration, duration
from kreo.language.rules import Rule, Slots, either, free_text, phrase, repeated, words
from kreo.language.tokens import Sentence, Span
from kreo.language.when import When, any_when, combine, extract_when
from kreo.skills.quotes import frames_what_follows
from kreo.skills.tasks.choosing import amend
from kreo.skills.tasks.timing import Timed
from kreo.skills.tasks.vocabulary import wording

Kind = Literal["reminder", "todo", "alarm", "event"]


class NewTask(Timed):
    kind: Kind = "reminder"
    title: str = Field(default="", description="What it is about, without the time.")
    subject: SkipJsonSchema[str] = ""
    """The answer to "What shall I remind you about?", which may name the time too."""
    anchor: SkipJsonSchema[str] = ""
    """The stored task that its time is counted from: "an hour before the dentist"."""
    then: SkipJsonSchema[bool] = False
    """Its day is the one last spoken of."""
    waking: SkipJsonSchema[bool] = False


_REMIND = wording(
    "remind (me|us) [again]|reminder me|(ping|nudge|prod|poke|buzz|bug|nag|prompt|chase) me",
    "(give|send|drop|shoot) (me|us) (a|an) [quick|little|gentle] (shout|nudge|ping|buzz|poke|prod|yell|holler|bell|heads up|reminder|alert|notification)",
    "{MAKE} [{A}] reminder [alarm] [up|set [up]|made|in] [for me] [{ONTO} {MY} {CALENDAR}]",
    "{MAKE} {A} (nudge|alert|notification) [for me]|[{A}] reminder|jog my memory",
    "[(i'd like|i want|i need) to|(can|could) i] (be reminded|(have|get) a reminder [made|set])",
    "(don't|never) let (me|us) forget|(make sure|ensure|see) [that] (i|we) [don't forget|remember]",
    "[{MUST}] remind myself|(i|we) (mustn't|can't|shouldn't) forget|i need reminding",
)
#: These are everyday talk too, so they need "to ..." or a time.
_REMEMBER = wording("[{MUST}|help me] remember|don't forget|i (don't want to|must not) forget")
#: These are requests only with a time: "tell me at 5 to leave", but not "tell me about tomorrow".
_TELL = phrase("(tell|alert|notify|warn|message|text|call|ring) me|let me know|shout [at] [me]|holler")
_WAKE = wording(
    "(wake|get) (me|us) up|wake (me|us)|(i need|i want|i'd like) to be woken [up]",
    "make sure (i'm|we're) (up|awake)|make sure i (wake|get) up|i (want|need) waking [up]",
    "[{MAKE}] [{A}] (wake up|wakeup) (call|alarm)",
)
_ALARM = wording("[{MAKE}|sound] [{A}|{MY}] alarm [clock] [up|on|set [up]] [for me] [to (go off|ring|sound)]")
_TODO = wording(
    "[{MAKE}] [{A}] (todo|to do|task) [item] [for me]",
    "(make|take|leave) a note|note to self|{PUT} {ONTO} [{MY}] {TODO_LIST}",
)
_EVENT_NOUN = phrase(
    "meeting|appointment|appt|event|interview|lesson|class|party|catch up|standup|session|birthday",
    "(lunch|dinner|breakfast|brunch|coffee|drinks|call|chat|date) with",
)
_CONNECTOR = repeated(
    wording(
        "to|about|that|of|for|re|regarding|saying|(to|that|which) say[s]|called|named|titled|as",
        "{MUST}|[to] remind me|reminding me|-|with the (title|label|name)|label[led|ed]|please",
    )
)
_NO_TITLE = phrase("me|myself|something|[to] do something|later|soon|[a] (thing|reminder)|again|it's time")
_ASKS = phrase("[of|about] [again] (what[s]|who[s]|how|why|where[s]|which|whether|whose|if|when[s]|is|was|do|did)")
_THEN = phrase("then|[on] that day|[on] that date")
_LEAD: Rule[Duration] = either(
    phrase("{length} (before|ahead of|prior to)", length=duration).build(lambda length: -length),
    phrase("{length} after", length=duration).build(lambda length: length),
    words({"the day before": Duration(days=-1), "the week before": Duration(days=-7)}),
)
_PLAN = wording("{MUST}|(i|we) have|(i've|we've) got|i got|there's|it's|i'm")
_PLAN_END = phrase("is|are|starts|begins|leaves|departs|is due|due|arrives|comes|is on|is coming|kicks off|expires")
_LINK = repeated(phrase("so|and|please|(can|could|would|will) you|(i need|i want) you to|just|-"))
_PRONOUN = phrase("[do] (it|that|this|them)")


def clean_title(sentence: Sentence) -> str:
    """Without the words that only tied it to the request."""
    if lead := _CONNECTOR.longest(sentence):
        sentence = sentence.slice(lead.end)
    while sentence.word(len(sentence) - 1) in ("for", "at", "due", "by", "-", "and", "starting"):
        sentence = sentence.slice(0, -1)
    return "" if _NO_TITLE.whole(sentence) is not None else sentence.quote()


def is_pronoun(title: str) -> bool:
    return _PRONOUN.whole(Sentence(title)) is not None


def _join(*spans: Span | None) -> Sentence:
    said = [span for span in spans if span]
    tokens = [token for span in said for token in span.source.tokens[span.start : span.end]]
    return Sentence(said[0].source.text, tokens) if said else Sentence("")


def compose(kind: Kind, sentence: Sentence) -> NewTask:
    """A task from its title and time, however they are mixed."""
    then = _THEN.longest(sentence)
    sentence = sentence.slice(then.end) if then else sentence
    bare = phrase_time.whole(sentence)
    reading, rest = (bare, Sentence("")) if bare else extract_when(sentence)
    lead = _LEAD.longest(sentence)
    if lead and lead.end < len(sentence) and not (reading and reading.shift and reading.names_time):
        if sentence.word(lead.end) not in ("to", "about", "that"):
            return _compose_anchored(kind, lead.value, sentence.slice(lead.end))
    return NewTask(kind=kind, title=clean_title(rest), reading=reading, then=bool(then))


phrase_time: Rule[When] = phrase("[for|to] {when}", when=any_when).build(lambda when: when)


def _compose_anchored(kind: Kind, shift: Duration, sentence: Sentence) -> NewTask:
    """Reads what follows "an hour before": "my flight at 6", or "the dentist to floss"."""
    reading, rest = extract_when(sentence)
    cut = rest.words.index("to") if "to" in rest.words[1:-1] else len(rest)
    anchor, title = clean_title(rest.slice(0, cut)), clean_title(rest.slice(cut))
    if reading:
        return NewTask(kind=kind, title=title or anchor, reading=reading.but(shift=shift))
    return NewTask(kind=kind, title=title, reading=When(shift=shift), anchor=anchor)


def _frame(kind: Kind, before: Span | None, rest: Span | None) -> NewTask | None:
    """A request's verb, with whatever was said on either side of it."""
    if before is None:
        return compose(kind, _join(rest))
    link = next((found for found in _LINK.find_all(before.sentence) if found.end == len(before.words)), None)
    opening = before.sentence.slice(0, link.start) if link else before.sentence
    if not len(opening):
        return None
    if said := any_when.whole(opening):
        task = compose(kind, _join(rest))
        if task.reading and task.reading.clocks and said.clocks:
            task = amend(task, title=clean_title(_join(rest)), reading=None)
        return amend(task, reading=combine(said, task.reading) if task.reading else said)
    set_apart = link or opening.tokens[-1].after or _PLAN.matches(opening)
    return _explain(compose(kind, _join(rest)), opening) if set_apart else None


def _explain(task: NewTask, statement: Sentence) -> NewTask | None:
    """Reads "my train is at 6, remind me an hour before": the statement gives what is missing."""
    plan = _PLAN.longest(statement)
    counted = task.reading is not None and task.reading.shift is not None and not task.reading.names_time
    if task.title and not is_pronoun(task.title) and task.reading and not counted:
        return None
    if (not plan and frames_what_follows(statement)) or "?" in statement.tokens[-1].after:
        return None
    said, rest = extract_when(statement.slice(plan.end) if plan else statement)
    if not plan and not said:
        return None
    ending = next((found for found in _PLAN_END.find_all(rest) if found.end == len(rest)), None)
    title = task.title if task.title and not is_pronoun(task.title) else clean_title(rest.slice(0, ending.start) if ending else rest)
    reading = combine(said, task.reading) if said and task.reading else said or task.reading
    return amend(task, title=title, reading=reading, anchor="", then=False)


def _around(verb: Rule[Slots]) -> Rule[Slots]:
    return phrase("[{before}] {verb} [{rest}]", verb=verb)


def _remind(verb: Slots, before: Span | None = None, rest: Span | None = None) -> NewTask | None:
    task = _frame("reminder", before, rest)
    if task is None or rest is None:
        return task
    if _ASKS.matches(rest.sentence) and not (task.reading and rest.words[0] in ("when", "if")):
        return None
    lead_word = rest.source.word(rest.start - 1)
    tied = _CONNECTOR.matches(rest.sentence) and rest.words[0] != "of"
    # "Remind me the name of that film" is a question, and "reminder apps" no request at all.
    plain = lead_word in ("i", "we", "forget") or ":" in rest.source.tokens[rest.start - 1].after
    return task if task.reading or tied or plain or not task.title or rest.words[:2] == ("not", "to") else None


def _remember(verb: Slots, before: Span | None = None, rest: Span | None = None) -> NewTask | None:
    task = _frame("reminder", before, rest) if rest else None
    if task is None or rest is None or _ASKS.matches(rest.sentence) or "?" in rest.source.tokens[-1].after:
        return None
    return task if rest.words[0] == "to" or (task.reading and task.reading.clocks and rest.words[0] != "that") else None


def _tell(verb: Slots, before: Span | None = None, rest: Span | None = None) -> NewTask | None:
    if before and any_when.whole(before.sentence) is None:
        return None
    task, left = _frame("reminder", before, rest), extract_when(_join(rest))[1]
    if not task or not task.reading or not task.reading.names_time:
        return None
    exact = task.reading.clocks or task.reading.offset
    about = left.word(0) in ("about", "that") and exact and (before or rest and rest.words[0] != left.word(0))
    return task if left.word(0) == "to" or about or (not len(left) and exact) else None


def _alarm(verb: Slots, before: Span | None = None, rest: Span | None = None) -> NewTask | None:
    task = _frame("alarm", before, rest)
    if task and rest and not task.reading and task.title and not _CONNECTOR.matches(rest.sentence):
        return None
    woken = task and _WAKING.whole(Sentence(task.title)) is not None
    return amend(task, title="", waking=True) if task and woken else task


_WAKING = phrase("(wake|get|be) [me] [up|awake]|up")


def _wake(verb: Slots, before: Span | None = None, rest: Span | None = None) -> NewTask | None:
    task = _alarm(verb, before, rest)
    return amend(task, waking=True) if task else None


def _todo(rest: Span | None = None, late: Span | None = None, **_: object) -> NewTask | None:
    return compose("todo", _join(rest, late))


def _noted(verb: Slots, rest: Span | None = None) -> NewTask | None:
    """ "Task manager" is no to-do, so a bare noun needs a colon or a verb before it."""
    if rest and rest.start <= 2 and rest.source.word(0) in ("task", "to") and not rest.source.tokens[rest.start - 1].after:
        return None
    if rest and (rest.words[0] in ("list", "lists", "manager", "of") or _ASKS.matches(rest.sentence)):
        return None
    return _todo(rest) if rest or verb else None


def _event(rest: Span, late: Span | None = None, before: When | None = None) -> NewTask:
    task = compose("event", _join(rest, late))
    title = _EVENT_TITLE.whole(Sentence(task.title))
    task = amend(task, title=title["title"].text if title and "title" in title else "" if title is not None else task.title)
    return amend(task, reading=combine(before, task.reading) if task.reading else before) if before else task


_EVENT_TITLE = wording("[{A}] [calendar] (event|entry|item) [called|named|titled|for|that] [{title}]", "{A} {title}")


def _names_event(span: Span) -> Span | None:
    noun = _EVENT_NOUN.search(span.sentence)
    return span if noun and noun.start <= 3 and span.source.word(span.start + noun.end) not in ("room", "notes", "agenda", "plan", "invitation", "invite", "playlist", "listener", "handler") else None


_then_time = free_text.where(lambda span: phrase_time.whole(span.sentence) is not None)

PHRASES: tuple[Rule[NewTask], ...] = (
    wording(
        "[{before}] {PUT} {rest} {ONTO} [{MY}] ({TODO_LIST}|list of things) [{late}]",
        "{PUT} {rest} as a (todo|to do|task) [{late}]",
        "{ONTO} {MY} {TODO_LIST} [please] {PUT} {rest}",
        "{rest} (needs to|should|has to) (be|go) [added|put] {ONTO} {MY} {TODO_LIST}",
        "i (need|want) {rest} (added|put) {ONTO} {MY} {TODO_LIST}",
        before=phrase("remind me to|{when}", when=any_when),
        late=_then_time,
    ).build(_todo),
    wording("{PUT} {rest} {ONTO} [{MY}] (reminders|reminder[s] list|list of reminders) [{late}]", late=_then_time).build(
        lambda rest, late=None: compose("reminder", _join(rest, late))
    ),
    _around(_WAKE).build(_wake),
    _around(_REMIND).build(_remind),
    _around(_ALARM).build(_alarm),
    wording(
        "[{MAKE}] [{A}|{MY}] {reading} (alarm|(wake up|wakeup) call) [set] [{rest}]", reading=any_when
    ).build(lambda reading, rest=None: _prefixed("alarm", reading, rest)),
    wording("{MAKE} [{A}] {reading} reminder [{rest}]", reading=any_when).build(
        lambda reading, rest=None: _prefixed("reminder", reading, rest)
    ),
    wording("{MAKE} {A} {name} (reminder|{ALARM}) {late}", ALARM=phrase("alarm"), late=_then_time).map_span(
        lambda said, span: compose("alarm" if "alarm" in span.words else "reminder", _join(said["name"], said["late"])) if len(said["name"].words) <= 2 else None
    ),
    _around(_REMEMBER).build(_remember),
    _around(_TELL).build(_tell),
    phrase("(tell me|let me know|shout) when it's {when}", when=any_when.where(lambda w: bool(w.clocks))).build(
        lambda when: NewTask(kind="alarm", reading=when)
    ),
    wording(
        "[{before}] ({PUT}|{MAKE}|book|pencil [in]|block [out|off]) {rest} {ONTO} [{MY}] {CALENDAR} [{late}]",
        "({PUT}|{MAKE}) {ONTO} {MY} {CALENDAR} {rest}",
        "{rest} (needs to|should|has to) (be|go) [added|put] {ONTO} {MY} {CALENDAR} [{late}]",
        "(pencil|pen) in {rest}|pencil {rest} in [{late}]",
        "new [calendar] (event|entry) {rest}",
        before=any_when,
    ).build(_event),
    wording(
        "[{before}] ({PUT}|set [up]|create|make|book [in]|arrange|plan|new|slot in) [in|me] {rest}",
        before=any_when,
        rest=free_text.map(_names_event),
    ).build(_event).where(lambda task: task.reading is not None or not task.title),
    wording(
        "[{before}] (schedule|set up|create) {rest}|i (need|want) {rest} (scheduled|set up) [{late}]",
        before=any_when,
        rest=free_text.map(_names_event),
    ).build(_event),
    wording("block (out|off) {rest}|(put|stick|pop) {rest} (in|down) {late}", late=_then_time.where(lambda span: span.words[0] == "for")).build(_event).where(
        lambda task: bool(task.reading and (task.reading.clocks or task.reading.day))
    ),
    phrase("{verb} [{rest}]", verb=_TODO.map_span(lambda _, span: {"bare": True} if len(span.words) > 2 or span.words[0] in ("new", "add") else {})).build(_noted),
)


def _prefixed(kind: Kind, reading: When, rest: Span | None) -> NewTask | None:
    """Reads "a 7am alarm for tomorrow"."""
    task = compose(kind, _join(rest))
    if rest and not task.reading and not _CONNECTOR.matches(rest.sentence):
        return None
    return amend(task, reading=combine(reading, task.reading) if task.reading else reading)


_ANOTHER = phrase("(another [one|alarm|reminder]|one [more]|again|a second one) [set] {rest}")
_BORROWING = phrase("to|about|that")


def continue_creation(before: NewTask, sentence: Sentence) -> NewTask | None:
    """Reads "... and at 4 to ring the school", and "... and another at 7"."""
    if before.reading is None or before.kind not in ("reminder", "alarm"):
        return None
    another = _ANOTHER.whole(sentence)
    said = another["rest"].sentence if another else sentence
    task = compose(before.kind, said)
    if task.reading is None or not task.reading.names_time:
        return None
    left = extract_when(said)[1]
    if not (another and not task.title) and not (before.title and _BORROWING.matches(left)):
        is_alarm = before.kind == "alarm" and not task.title and not before.reading.repeat
        if not is_alarm:
            return None
    shared = When(day=before.reading.day, repeat=before.reading.repeat)
    own_day = task.reading.day or task.reading.offset or task.reading.repeat
    reading = task.reading if own_day else combine(shared, task.reading)
    return amend(task, title=task.title or before.title, reading=reading, waking=before.waking)
