"""Fragments that correct the task just set: "no, Friday", "not Fridays", "I meant the bank"."""

from kreo.domain.tasks import Task
from kreo.language.rules import either, phrase
from kreo.language.tokens import Sentence
from kreo.language.when import When, any_when, extract_when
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
    if said is None:
        marked = not CORRECTING.isdisjoint(sentence.words) and sentence.word(0) not in (
            "should",
            "is",
            "was",
        )
        if not (marked and (reading := read_padded_time(sentence))):
            return None
        said = {"reading": reading}
    if tasks[0].repeat and (last := scene.dialogue.last_request(INTENT)):
        held = Update.model_validate(last.arguments)
        # A correction to one moved occurrence is about that occurrence too.
        if held.once or refer(held.task).is_timed:
            return amend(held, chosen=chosen, reading=said["reading"], once=True)
    return Update(chosen=chosen, reading=said["reading"], once="once" in said)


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
