"""Fragments that correct the task just set: "no, Friday", "not Fridays", "I meant the bank"."""

from kreo.domain.tasks import Task
from kreo.language.rules import either, phrase
from kreo.language.tokens import Sentence
from kreo.language.when import When, any_when, extract_when
from kreo.language.when.model import Repeat, Weekday
from kreo.skills.declaration import Scene
from kreo.skills.lists.names import find_list_name, list_name, short_list_name
from kreo.skills.tasks.choosing import amend
from kreo.skills.tasks.finding import load_just_spoken, refer
from kreo.skills.tasks.loose_times import CORRECTING, read_padded_time
from kreo.skills.tasks.rewording import MARKER, find_meant, read_new_title, read_swap
from kreo.skills.tasks.update_phrases import INTENT, ONCE, Update, new_time
from kreo.skills.tasks.vocabulary import wording


def _only_amends(said: When) -> bool:
    """Whether it makes sense only of a task in hand: "not Fridays", "an hour later", "pm"."""
    return bool(said.repeat or said.starting or said.shift or (said.meridiem and not said.clocks))


_TRY = phrase(
    "make it|do|say|try|for|to|remind me|go with|set it for|wake me [up]|how about|what about",
    "let's (do|say)|i (want|need|wanted) [it]",
)
_RETIME = either(
    phrase(
        "{marker} [{try_}] {reading} [{once}]",
        marker=MARKER,
        try_=_TRY,
        reading=new_time,
        once=ONCE,
    ),
    phrase(
        "[{marker}] not {old} [but|make it|i meant|i said] {reading}",
        "[{marker}] [{try_}] {reading} (not|instead of|rather than) {old}",
        "[{marker}] [{try_}] {reading} (instead|rather|sorry|actually|i mean|i meant|then)",
        "[{marker}] {reading} (would be|is|works|suits [me]|might be) (better|best|easier)",
        "[{marker}] (let's (do|say)|how about|say|make that) {reading}",
        marker=MARKER,
        try_=_TRY,
        reading=any_when,
        old=any_when,
    ),
    phrase(
        "[and] [repeat|only|just] {reading} [only|though|too|as well]",
        reading=any_when.where(_only_amends),
    ),
)
_COMING = phrase("[{marker}] (this [coming]|the coming) one [not next [week]]", marker=MARKER)
_RELIST = wording(
    "{MARKER} [{ONTO}] {name}|{ONTO} {name} instead",
    MARKER=MARKER,
    name=either(list_name, short_list_name),
)


def read_correction(sentence: Sentence, scene: Scene) -> Update | None:
    correctable = scene.dialogue.last_request("task.create", "list.add", INTENT)
    tasks = load_just_spoken(scene) if correctable else []
    if not tasks:
        return None
    read = _read_list if tasks[0].kind == "item" else _read_time
    return read(sentence, tasks, scene) or _read_title(sentence, tasks)


def _read_time(sentence: Sentence, tasks: list[Task], scene: Scene) -> Update | None:
    said, chosen = _RETIME.whole(sentence), tuple(task.id for task in tasks)
    if _COMING.whole(sentence) is not None and (due := tasks[0].due_at):
        said = {"reading": When(day=Weekday(weekday=due.weekday()))}
    if said is None:
        marked = not CORRECTING.isdisjoint(sentence.words) and sentence.word(0) not in (
            "should",
            "is",
            "was",
        )
        if not (marked and (reading := read_padded_time(sentence))):
            return None
        said = {"reading": reading}
    limit = said["reading"].repeat
    if limit and limit == Repeat(until=limit.until) and not tasks[0].repeat:
        # "Until tomorrow, then" is a goodbye.
        return None
    if tasks[0].repeat and (last := scene.dialogue.last_request(INTENT)):
        held = Update.model_validate(last.arguments)
        # A correction to one moved occurrence is about that occurrence too.
        if held.once or refer(held.task).is_timed:
            return amend(held, chosen=chosen, reading=said["reading"], once=True)
    reading = _keep_hour(said["reading"], tasks[0], scene)
    return Update(chosen=chosen, reading=reading, once="once" in said)


def _keep_hour(reading: When, task: Task, scene: Scene) -> When:
    """After "at 8" was taken for tonight, "I meant tomorrow morning" is still at 8."""
    last = scene.dialogue.last_request("task.create")
    first = last and When.model_validate(last.arguments.get("reading") or {})
    guessed = first and len(first.clocks) == 1 and not (first.clocks[0].exact or first.parts)
    if guessed and task.due_at and reading.parts == ("morning",) and not reading.clocks:
        return reading.but(parts=(), meridiem="am") if task.due_at.hour >= 17 else reading
    return reading


def _read_list(sentence: Sentence, tasks: list[Task], scene: Scene) -> Update | None:
    for said in _RELIST.wholes(sentence):
        name = said["name"]
        if name and ("list" in sentence.words or find_list_name(scene.transaction, name)):
            return Update(chosen=tuple(task.id for task in tasks), list=name)
    return None


def _read_title(sentence: Sentence, tasks: list[Task]) -> Update | None:
    swaps = [(task, title) for task in tasks if (title := read_swap(task.title, sentence))]
    if len(swaps) == 1:
        return Update(chosen=(swaps[0][0].id,), title=swaps[0][1])
    meant = find_meant(sentence)
    if meant is None or len(tasks) != 1:
        return None
    reading, new = extract_when(meant)
    title = read_new_title(tasks[0].title, new, sentence, is_item=tasks[0].kind == "item")
    return Update(chosen=(tasks[0].id,), title=title, reading=reading) if title else None
