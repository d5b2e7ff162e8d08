"""The ways to move, rename or correct a task."""

from typing import Literal

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from kreo.domain.tasks import Task
from kreo.language.durations import Duration, duration
from kreo.language.rules import Rule, Slots, either, phrase, repeated, words
from kreo.language.tokens import Sentence, Span
from kreo.language.when import When, any_when, extract_when
from kreo.skills.declaration import Scene
from kreo.skills.lists.names import find_list_name, list_name, short_list_name
from kreo.skills.tasks.choosing import Targeted, amend, find_named, is_meant
from kreo.skills.tasks.composing import clean_title
from kreo.skills.tasks.finding import load_just_spoken, refer
from kreo.skills.tasks.matching import content_words, is_action, unmatched
from kreo.skills.tasks.timing import Timed
from kreo.skills.tasks.vocabulary import wording

INTENT = "task.update"


class Update(Targeted, Timed):
    title: str = Field(default="", description="The new title, when it is being renamed.")
    list: str = Field(default="", description="The list that it is being moved to.")
    replaces: SkipJsonSchema[str] = ""
    """The words of the old title that `title` stands in for. Empty for all of them."""
    once: SkipJsonSchema[bool] = False
    status: SkipJsonSchema[Literal["open", "in_progress"] | None] = None
    drops: SkipJsonSchema[Literal["time", "repeat"] | None] = None
    wanted: SkipJsonSchema[Literal["when", "title"]] = "when"
    """What to ask for when no change was named."""
    loose: SkipJsonSchema[bool] = False
    """The words are everyday ones, which count only if they name a stored task."""


_ONCE = phrase(
    "[but] [just|only] [for] (this|that|the) (once|time|one time) [only]|for once|as a one off",
    "[but] (just|only) (that day|that one|this one)",
)
_WAY = words({"back|backwards|later|out|on": 1, "forward[s]|up|earlier|sooner|ahead": -1})
_VERB_WAY = wording("{MOVE}").map_span(lambda _, span: span.words[0])
_LENGTH = either(duration, words({"a (bit|little)": Duration(seconds=900)}))
_new_time = phrase("{new} [instead] [(not|instead of|rather than) {old}]", new=any_when, old=any_when).build(
    lambda new, old=None: new
)


def _shift(verb: str, task: Span, length: Duration, way: int | None = None, once: object = None) -> Update:
    if way is None:
        way = -1 if verb in ("bring", "pull") else 1
    elif verb == "push" and "forward" in task.source.words:
        way = 1
    return Update(task=task.text, reading=When(shift=length * way), once=once is not None)


def _move(task: Span, reading: When, once: object = None, **_: object) -> Update:
    return Update(task=task.text, reading=reading, once=once is not None)


def _move_or_set(said: Slots, span: Span) -> Update | None:
    """An alarm is made by "set my alarm for 7", and a stored task moved by "set it for 4"."""
    task: Span = said["task"]
    if span.words[0] not in ("set", "put"):
        return _move(**said)
    reference = refer(task.text)
    is_new = "for" in span.words and not (reference.words or reference.pronoun or reference.positions)
    if is_new or task.words[0] in ("a", "an", "another", "me", "up") or "for" in task.words:
        return None
    return amend(_move(**said), loose=True)


def _rename(task: Span, title: Span) -> Update:
    return Update(task=task.text, title=title.text.strip("\"“”"))


def _loosely(rule: Rule[Update]) -> Rule[Update]:
    return rule.map(lambda update: amend(update, loose=True))


_SLOTS: dict[str, Rule[object]] = {
    "verb": _VERB_WAY,
    "way": _WAY,
    "length": _LENGTH,
    "once": _ONCE,
    "reading": _new_time,
    "old": any_when,
}

PHRASES: tuple[Rule[Update], ...] = (
    wording(
        "{verb} {task} [{way}] [by|for] [another] {length} [{once}]",
        "{verb} {way} {task} [by] {length} [{once}]",
        "({verb}|make) {task} [by|to] {length} {way} [{once}]",
        **_SLOTS,
    ).build(lambda verb="make", **said: _shift(verb, **said) if "way" in said or verb not in ("set", "put", "change", "reset") else None).where(lambda update: Sentence(update.task).word(0) not in ("a", "an")),
    wording(
        "[{once}] {MOVE} [{way}] [the (time|date|day) (of|for|on)] {task} [{way}|over|off] [from {old}] (to|till|until|til|for|so it's) {reading} [{once}]",
        **_SLOTS,
    ).map_span(_move_or_set),
    wording(
        "{task} (has been|has|is|was|got|have been|been) [now] (moved|changed|rescheduled|postponed|pushed [back]|put back|brought forward) (to|till|until|for) {reading}",
        "{task} (is now|moved to|changed to|rescheduled to) {reading}|{task} is {reading} now",
        "(they've|they) (moved|changed|rescheduled) {task} to {reading}",
        **_SLOTS,
    ).build(lambda task, reading: Update(task=task.text, reading=reading, loose=True, stated=True)),
    _loosely(
        wording(
            "[{once}] (make|have|do|move|reschedule) {task} [repeat|go off|ring|recur] {reading} [{once}]",
            "{task} (should|needs to|ought to|is (meant|supposed) to) (be|repeat|go off) [for] {reading} [{once}]",
            "(repeat|start) {task} {reading}",
            "(i want|i need|i'd like|i'd rather [have]|i'd prefer) {task} (moved|changed|to be|was|came|to go off) [to|for] {reading}",
            "(remind me (about|of|to do) {task}|(i want|i'd like|i'd rather have) {task}) {reading} instead",
            **_SLOTS,
        ).build(_move)
    ),
    phrase("(change|make|move) the (time|day|date) [to] {reading}|(move|reschedule|change|postpone|push|switch) (to|till|until|for) {reading}", reading=_new_time).build(
        lambda reading: Update(task="it", reading=reading, loose=True)
    ),
    phrase(
        "(rename|retitle|relabel|reword) {task} (to|as) {title}",
        "(change|edit|update|set) the (name|title|wording|text|label) (of|on|for) {task} to {title}",
        "(change|edit|update) {task} (to say|so it says|to read) {title}",
    ).build(_rename),
    _loosely(
        wording(
            "(call|name|rename|label|title) {task} {title} [instead]|{task} should (say|read) {title}|make {task} say {title}",
            task=wording("{IT}|the (timer|reminder|alarm)").map_span(lambda _, span: span),
        ).build(_rename).where(lambda update: update.title.casefold() not in ("a day", "a night", "quits", "off", "even", "tune", "song"))
    ),
    phrase("change the (name|title|wording|text) to {title}").build(lambda title: Update(task="it", title=title.text, loose=True)),
    _loosely(
        wording("(move|put|switch|shift|transfer|swap) {task} [over] [from {OLD}] {ONTO} {name} [instead]", name=either(list_name, short_list_name), OLD=either(list_name, short_list_name)).build(
            lambda task, name: Update(task=task.text, list=name) if name else None
        )
    ),
    _loosely(phrase("(change|swap|replace) {task} (to|for|with) {title}").build(lambda task, title: amend(_rename(task, title), replaces="" if refer(task.text).own else task.text))),
    _loosely(
        wording(
            "[{I_HAVE}|i'm] (start|started|starting|begin|began|begun) (on|work on|working on) {task}",
            "({I_HAVE}) (started|begun) {task}|i'm working on {task}",
            "(mark|set) {task} [as|to] (started|in progress|under way|underway)",
        ).build(lambda task: Update(task=task.text, status="in_progress"))
    ),
    _loosely(
        wording(
            "(reopen|untick|uncheck|unmark|uncomplete) {task}|mark {task} [as] (not {DONE}|undone|open|unfinished|incomplete)",
        ).build(lambda task: Update(task=task.text, status="open"))
    ),
    _loosely(
        phrase("i (haven't|didn't) [actually|really] (done|do|finished|finish) (it|that) [yet|after all]").means(
            Update(task="it", status="open")
        )
    ),
    _loosely(
        wording("(stop|don't) (repeating|repeat) {task}|stop {task} [from] repeating|make {task} a one off").build(
            lambda task: Update(task=task.text, drops="repeat")
        )
    ),
    _loosely(
        wording("(remove|clear|drop) the [due] (time|date|deadline) (from|on|of|for) {task}|make {task} a (todo|to do)").build(
            lambda task: Update(task=task.text, drops="time")
        )
    ),
    phrase("(move|reschedule|postpone|change|edit|delay) {task}|push {task} back").build(lambda task: Update(task=task.text)).where(
        lambda update: " to " not in update.task and (bool((found := refer(update.task)).pronoun) or found.own or len(found.words) <= 3)
    ),
    phrase("rename {task}").build(lambda task: Update(task=task.text, wanted="title")),
)


def accepts(update: Update, scene: Scene) -> bool:
    reference = refer(update.task)
    if update.status == "open":
        return bool(find_named(update.task, scene, "done")[0])
    if update.list:
        found = find_named(update.task, scene)[0]
        named = find_list_name(scene.transaction, update.list) or all(task.kind == "item" for task in found) and "list" in update.list
        return bool(found) and all(task.kind in ("item", "todo") for task in found) and bool(named)
    if update.stated and (reference.pronoun or not reference.words):
        return False
    if update.reading is None and not (update.title or update.status or update.drops):
        return is_meant(update, scene) and not (reference.words and reference.list_name is not None)
    if not update.loose:
        return (reference.pronoun is not None and update.reading is not None) or is_meant(update, scene)
    if reference.pronoun and update.reading:
        return is_meant(update, scene)
    found = find_named(update.task, scene)[0]
    if len(found) > 1 and reference.several and not (reference.words or reference.pronoun):
        return False
    if update.replaces and reference.pronoun:
        return False if not load_just_spoken(scene) else bool(found)
    return bool(found) and is_meant(update, scene)


_MARKER = repeated(
    phrase(
        "no|nope|nah|ugh|whoa|my bad|my mistake|wrong|change of plan|actually|sorry|oops|wait|whoops|oh|hang on|i meant [to say]|i mean|i said|correction|scratch that",
        "rather|make that|(it|that) should (be|have been)|should be|it's|that's wrong|wrong (day|time)|let's (say|do|make it)|better make it|but|on second thought[s]",
    )
)
_RETIME = either(
    phrase("{marker} [make it|do|say|try|for|to|remind me|go with|set it for|wake me [up]] {reading} [{once}]", marker=_MARKER, reading=_new_time, once=_ONCE),
    phrase("[{marker}] not {old} [but|make it|i meant|i said] {reading}", marker=_MARKER, old=any_when, reading=any_when),
    phrase(
        "[{marker}] [do|say|try|how about|what about|remind me|wake me [up]|let's (do|say)] {reading} (instead|would be better|is better|works better|rather|(not|instead of|rather than) {old})",
        marker=_MARKER,
        reading=any_when,
        old=any_when,
    ),
    phrase("[{marker}] (let's (do|say)|how about|say|make that) {reading}", marker=_MARKER, reading=_new_time),
    phrase("[and] [repeat|only|just] {reading} [only|though|too|as well]", reading=any_when.where(lambda said: said.repeat is not None or said.starting or said.shift is not None)),
)
_RETITLE = phrase(
    "[{marker}] not {old} [but|i meant|i said|it's] {new}",
    "[{marker}] {new} (not|instead of|rather than) {old}",
    marker=_MARKER,
)
_MEANT = phrase("{marker} {new} [instead]", marker=_MARKER)
_RELIST = wording("{MARKER} [{ONTO}] {name}|{ONTO} {name} instead", MARKER=_MARKER, name=either(list_name, short_list_name))
_CORRECTABLE = ("task.create", "list.add", INTENT)


def read_correction(sentence: Sentence, scene: Scene) -> Update | None:
    """Reads "no, Friday", "not Fridays" and "not the vet, the bank", of the task just set."""
    if not scene.dialogue.last_request(*_CORRECTABLE) or not (tasks := load_just_spoken(scene)):
        return None
    chosen = tuple(task.id for task in tasks)
    for said in _RETIME.wholes(sentence) if tasks[0].kind != "item" else ():
        last = scene.dialogue.last_request(INTENT)
        # A correction to one moved occurrence is about that occurrence too.
        if last and tasks[0].repeat and (held := Update.model_validate(last.arguments)) and (held.once or refer(held.task).is_timed):
            return amend(held, chosen=chosen, reading=said["reading"], once=True)
        return Update(chosen=chosen, reading=said["reading"], once="once" in said)
    for said in _RELIST.wholes(sentence) if tasks[0].kind == "item" else ():
        if said["name"] and ("list" in sentence.words or find_list_name(scene.transaction, said["name"])):
            return Update(chosen=chosen, list=said["name"])
    return _read_new_title(sentence, tasks)


def _read_new_title(sentence: Sentence, tasks: list[Task]) -> Update | None:
    for said in _RETITLE.wholes(sentence):
        old, new = said["old"], said["new"]
        wanted = content_words(old.sentence)
        named = [task for task in tasks if wanted and not unmatched(wanted, content_words(Sentence(task.title)))]
        # In "not the vet, the bank" the comma, or else a second article, shows where the new words begin.
        parted = new.start < old.start or new.start > old.end or old.source.tokens[old.end - 1].after or new.words[0] in _ARTICLES
        if len(named) == 1 and parted and len(new.words) <= 5:
            return Update(chosen=(named[0].id,), title=new.text, replaces=old.text)
    said_new = min(_MEANT.wholes(sentence), key=lambda said: len(said["new"].words), default=None)
    if said_new is None or len(tasks) != 1 or "?" in sentence.tokens[-1].after:
        return None
    new, title = said_new["new"], Sentence(tasks[0].title)
    explicit = bool({"meant", "mean", "said", "instead", "make"} & {*sentence.words})
    reading, rest = extract_when(new.sentence)
    text = clean_title(rest)
    if not text or len(rest) > 6:
        return None
    if len(rest) == 2 and is_action(rest.word(0)) and rest.word(1) in ("him", "her", "them", "it"):
        verb = rest.quote(0, 1)
        return Update(chosen=(tasks[0].id,), title=verb, replaces=title.quote(0, 1)) if is_action(title.word(0)) else None
    if Sentence(text).word(0) == title.word(0) not in _ARTICLES or (explicit and (is_action(Sentence(text).word(0)) or tasks[0].kind == "item")):
        return Update(chosen=(tasks[0].id,), title=text, reading=reading)
    if len(title) > 1 and is_action(title.word(0)) and len(rest) <= 3 and (explicit or rest.word(0) == title.word(1) in _ARTICLES) and "other" not in rest.words:
        return Update(chosen=(tasks[0].id,), title=text, replaces=title.quote(1), reading=reading)
    return None


_ARTICLES = frozenset(("the", "my", "a", "an", "our"))
