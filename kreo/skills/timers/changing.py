"""Pausing, resuming and restarting timers, and changing how long they run."""

from kreo.domain.outcomes import Ask, Outcome, Say
from kreo.domain.tasks import Task, TaskChange, TaskEdit
from kreo.language.durations import unit
from kreo.language.numbers import number
from kreo.language.tokens import Sentence
from kreo.language.wording import describe_duration
from kreo.skills.declaration import Context, Effect, Plan, Scene, Skill
from kreo.skills.tasks.choosing import amend, ask, choose, read_choice
from kreo.skills.tasks.describing import name_tasks, report, show
from kreo.skills.tasks.finding import load, load_fired
from kreo.skills.timers import starting
from kreo.skills.timers.change_phrases import CORRECTION, LENGTH_ANSWER, PHRASES, Move, TimerChange
from kreo.skills.timers.finding import (
    find_timers,
    is_timer_in_hand,
    list_timers,
    means_several,
    names_timers,
)
from kreo.skills.timers.lengths import measured, read_seconds
from kreo.skills.timers.showing import tell_timer
from kreo.tasks.drafts import check_timer_length
from kreo.tasks.editing import edit_tasks
from kreo.tasks.timers import extend_timers, pause_timers, resume_timers

INTENT = "timer.change"


class Changing(Plan):
    move: Move
    task_ids: tuple[int, ...]
    seconds: int = 0


def _accepts(change: TimerChange, scene: Scene) -> bool:
    if Sentence(change.task).word(0) in ("a", "an", "another"):
        # "Make a timer called dough, 2 hours" asks for a new one.
        return False
    if change.needs is None and names_timers(change.task):
        return True
    timers = find_timers(change.task, scene)
    if change.needs == "mention":
        return bool(timers) and is_timer_in_hand(scene)
    if change.needs == "pause":
        return any(timer.paused_seconds is not None for timer in timers)
    if not change.task and change.length:
        # "Five more minutes" snoozes an alarm, and "add an hour" moves the reminder just set.
        rivals = [*load_fired(scene), *load(scene.dialogue.task_ids, scene)]
        if scene.dialogue.question or any(task.kind not in ("timer", "item") for task in rivals):
            return False
    return bool(timers)


def _follow_up(sentence: Sentence, scene: Scene) -> TimerChange | None:
    """Reads "no, fifteen, one five" and "I meant seconds", straight after a length was given."""
    last = scene.dialogue.last_request(starting.INTENT, INTENT)
    if not last or not last.arguments.get("length") or not is_timer_in_hand(scene):
        return None
    said = max(CORRECTION.wholes(sentence), key=lambda one: "SPELT" in one, default=None)
    if said is None or "length" in said:
        return TimerChange(move="reset", length=said["length"]) if said else None
    old = Sentence(last.arguments["length"])
    count = number.search(old)
    words = count and f"{old.quote(count.start, count.end)} {said['unit']}"
    return TimerChange(move="reset", length=words) if words else None


def _take_length(held: TimerChange, sentence: Sentence, _: Scene) -> TimerChange | None:
    said = LENGTH_ANSWER.whole(sentence)
    return amend(held, length=said["length"]) if said else None


def _can(move: Move, timer: Task) -> bool:
    if move == "pause":
        return timer.paused_seconds is None and not timer.fired
    return move != "resume" or timer.paused_seconds is not None


def _pick(change: TimerChange, move: Move, context: Context) -> list[Task] | Ask | Say:
    if change.chosen or change.among:
        return choose(change, INTENT, move, context)
    found = find_timers(change.task, context)
    if not found:
        if list_timers(context):
            return Say(text="I can't find that timer, so I've changed nothing.")
        return Say(text="You have no timers running, so I've changed nothing.")
    able = [timer for timer in found if _can(move, timer)]
    if not able and not change.task:
        able = [timer for timer in list_timers(context) if _can(move, timer)]
    if not able:
        states = " ".join(tell_timer(timer, context) for timer in found)
        return show(f"There is nothing to {move}. {states}", found)
    if means_several(change.task):
        return able
    return choose(amend(change, among=tuple(timer.id for timer in able)), INTENT, move, context)


def _correct(change: TimerChange, context: Context) -> tuple[Move, int] | None:
    """A new length said straight after another replaces it, and keeps its unit."""
    last = context.dialogue.last_request(starting.INTENT, INTENT)
    old_words = last.arguments.get("length", "") if last and not change.task else ""
    old, new = read_seconds(old_words), read_seconds(change.length)
    if last is None or old is None or new is None or change.move != "reset":
        return None
    old_unit = unit.search(Sentence(old_words))
    if old_unit and not measured.search(Sentence(change.length)):
        new = read_seconds(f"{change.length} {old_unit.value}") or new
    if last.arguments.get("move") == "extend":
        return ("extend", new - old) if new > old else ("shorten", old - new)
    if last.arguments.get("move") == "shorten":
        return ("shorten", new - old) if new > old else ("extend", old - new)
    return "reset", new


def _plan(change: TimerChange, context: Context) -> Outcome | Plan:
    if change.move is None:
        return Say(text="I can pause, resume, restart, extend or shorten a timer. Say which.")
    timers = _pick(change, change.move, context)
    if not isinstance(timers, list):
        return timers
    task_ids, named = tuple(timer.id for timer in timers), name_tasks(timers)
    if change.move in ("pause", "resume", "restart"):
        return Changing(summary=f"{change.move} {named}", move=change.move, task_ids=task_ids)
    move, seconds = _correct(change, context) or (change.move, read_seconds(change.length))
    if seconds is None:
        text = "For how long?" if move == "reset" else "By how long?"
        return ask(text, INTENT, amend(change, chosen=task_ids), "length")
    check_timer_length(seconds)
    summary = f"{move} {named} {'to' if move == 'reset' else 'by'} {describe_duration(seconds)}"
    return Changing(summary=summary, move=move, task_ids=task_ids, seconds=seconds)


def _apply(plan: Changing, context: Context) -> tuple[str, TaskChange]:
    store, span = (context.transaction, context.settings), describe_duration(plan.seconds)
    match plan.move:
        case "pause":
            return "", pause_timers(*store, plan.task_ids)
        case "resume":
            return "Resumed.", resume_timers(*store, plan.task_ids)
        case "extend":
            return f"Added {span}.", extend_timers(*store, plan.task_ids, plan.seconds)
        case "shorten":
            return f"Took off {span}.", extend_timers(*store, plan.task_ids, -plan.seconds)
    lengths = {task.id: task.length_seconds for task in load(plan.task_ids, context)}
    edits = [
        (one, TaskEdit(length_seconds=plan.seconds or lengths.get(one))) for one in plan.task_ids
    ]
    return f"Changed to {span}." if plan.seconds else "Restarted.", edit_tasks(*store, edits)


def _perform(plan: Changing, context: Context) -> Say:
    done, change = _apply(plan, context)
    states = " ".join(tell_timer(timer, context) for timer in change.tasks)
    return report(f"{done} {states}".strip(), "updated", change)


CHANGING = Skill(
    intent=INTENT,
    summary="Pause, resume, restart, extend or shorten a timer.",
    arguments=TimerChange,
    examples=(
        "add 3 minutes to the rice timer",
        "pause the timer",
        "put the egg timer on hold",
        "freeze both timers",
        "resume my countdown",
        "unpause the oven timer",
        "get the timer going again",
        "give the potatoes timer another ten minutes",
        "extend the timer by 30 seconds",
        "knock two minutes off the timer",
        "shorten the tea timer by a minute",
        "restart the plank timer",
        "start the countdown over",
        "change the laundry timer to 50 minutes",
        "the timer needs a bit longer",
    ),
    phrases=PHRASES,
    accepts=_accepts,
    follow_up=_follow_up,
    answers={"task": read_choice, "length": _take_length},
    handle=_plan,
    effect=Effect("pause and change timers", Changing, _perform),
)
