"""A change to a stored task that no phrase reads: "vet to 4 please", "give the gym a miss"."""

from kreo.agent.grammar.clauses import make_request
from kreo.domain.outcomes import Request
from kreo.domain.tasks import Task
from kreo.language.durations import Duration, duration
from kreo.language.tokens import Sentence, word_set
from kreo.language.when import When
from kreo.language.when.model import Repeat
from kreo.skills.declaration import Scene
from kreo.skills.tasks.choosing import Targeted, find_named, is_generic, is_meant
from kreo.skills.tasks.finding import load, load_fired, load_just_spoken, refer
from kreo.skills.tasks.gist import Gist, read_gist
from kreo.skills.tasks.removal import DELETING, SKIPPING
from kreo.skills.tasks.removal_phrases import Removal
from kreo.skills.tasks.snoozing import SNOOZING, Snooze
from kreo.skills.tasks.update_phrases import Update
from kreo.skills.tasks.updating import UPDATING

_LATER = word_set("later back delay postpone push defer off bump")
_EARLIER = word_set("earlier sooner forward forwards")
_STARTING = word_set("start starting begin beginning")
_MOVING = (_LATER | _EARLIER | _STARTING) - {"off", "back"} | word_set(
    "move reschedule change shift switch swap instead rather better <toward> moving changing"
)
#: These move only the task in hand, since "make dinner at 6" may as well be a new plan.
_MOVING_IT = word_set("make do put set say try have go stick bring")
_DELETING = word_set("delete remove cancel scrap bin ditch drop erase axe deleting removing")
_SKIPPING = word_set("skip skipping without except minus exclude excluded excluding omit")
_WAITING = word_set(
    "snooze hold wait until till again more later off back <promise> <toward> remind"
)
_MODALS = word_set("can could")
_CUES = frozenset().union(
    *(_LATER, _MOVING, _MOVING_IT, _DELETING, _SKIPPING, _WAITING, _MODALS),
    word_set("is are to take give be needs knock come ask out"),
)


def read_loose_change(sentence: Sentence, scene: Scene) -> Request | None:
    gist = read_gist(sentence, _CUES, listed=bool(scene.dialogue.shown_ids))
    tasks = _find(gist, scene) if gist else []
    if gist is None or not tasks or any(task.kind == "item" for task in tasks):
        return None
    # "Can the vet go to Friday" asks for a move, and "can the vet cancel" doesn't.
    if gist.cues & _MODALS and not gist.cues & {"go", "be", *_STARTING}:
        return None
    is_dropped = bool(gist.cues & (_DELETING | _SKIPPING | {"<unwanted>"})) or (
        "off" in gist.cues and not gist.cues & (_MOVING | _MOVING_IT | _WAITING - {"off"})
    )
    if is_dropped or (gist.reading is None and "<leave>" in gist.cues):
        return None if gist.cues & _MOVING else _drop(gist, tasks)
    if gist.reading is None or any(task.kind == "timer" for task in tasks):
        return None
    if tasks[0].fired and gist.cues & _WAITING and not (gist.reading.repeat or gist.day):
        wait = When(offset=gist.reading.shift) if gist.reading.shift else gist.reading
        return make_request(SNOOZING, Snooze(task=gist.task, reading=wait))
    return _move(gist, gist.reading, tasks)


def _find(gist: Gist, scene: Scene) -> list[Task]:
    if gist.task not in ("", "it"):
        meant = is_meant(Targeted(task=gist.task), scene) and not is_generic(gist.task)
        return find_named(gist.task, scene)[0] if meant else []
    spoken = load(scene.dialogue.task_ids, scene) if gist.task else load_just_spoken(scene)
    found = spoken if spoken and scene.dialogue.last_turn else load_fired(scene)
    return found if len(found) == 1 else []


def _drop(gist: Gist, tasks: list[Task]) -> Request | None:
    reading, repeats = gist.reading, all(task.repeat for task in tasks)
    if reading and reading.repeat:
        if not (repeats and reading.repeat.weekdays) or reading.names_time:
            return None
        less = When(repeat=Repeat(except_weekdays=reading.repeat.weekdays))
        return make_request(UPDATING, Update(task=gist.task or "it", reading=less))
    days = f"{gist.day} {gist.said}".strip()
    # "The vet's off" is news, and "I don't need the vet" may be about the vet.
    ordered = gist.cues & (_DELETING | _SKIPPING | {"take"})
    reference = refer(gist.task)
    is_kreos = reference.own or not reference.words or tasks[0].kind == "timer"
    stated = not (ordered or (is_kreos and gist.cues & {"<unwanted>", "<leave>"}))
    if repeats and (days or gist.once or gist.cues & _SKIPPING):
        named = "" if days and gist.task == "it" else gist.task
        skip = Removal(task=f"{named} {days}".strip() or "it", once=True, stated=stated)
        return make_request(SKIPPING, skip)
    if not gist.task or gist.cues & _SKIPPING or (days and gist.task == "it"):
        return None
    return make_request(DELETING, Removal(task=f"{gist.task} {days}".strip(), stated=stated))


def _is_length(gist: Gist) -> bool:
    return duration.whole(Sentence(gist.said)) is not None


def _move(gist: Gist, reading: When, tasks: list[Task]) -> Request | None:
    in_hand = not refer(gist.task).words
    ordered = (
        gist.once
        or gist.cues & _MOVING
        or (in_hand and gist.cues & _MOVING_IT)
        or (gist.task and "<wish>" in gist.cues)
        or (gist.task == "it" and "back" in gist.cues and _is_length(gist))
    )
    is_news = gist.task and "now" in gist.cues
    if not (ordered or is_news) or "<promise>" in gist.cues:
        return None
    # "Until tomorrow" is a goodbye, and "a day off" no move.
    is_idiom = not gist.task and (
        "off" in gist.cues or (gist.cues & _WAITING == gist.cues and not reading.clocks)
    )
    if is_idiom or reading == When(offset=Duration()):
        return None
    if reading.offset and _is_length(gist):
        way = -1 if gist.cues & _EARLIER else 1 if gist.cues & _LATER else 0
        if not way:
            return None
        reading = When(shift=reading.offset * way)
    if gist.cues & _STARTING and reading.day and tasks[0].repeat:
        reading = reading.but(starting=True)
    named = "" if gist.day and gist.task == "it" else gist.task
    task = f"{gist.day} {named}".strip() or "it"
    update = Update(task=task, reading=reading, once=gist.once, stated=not ordered)
    return make_request(UPDATING, update)
