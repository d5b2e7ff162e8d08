"""Deleting tasks, and skipping occurrences of a repeat."""

from collections.abc import Sequence
from datetime import date

from kreo.domain.outcomes import Outcome, Say
from kreo.domain.tasks import DayOrTime, Task
from kreo.language.rules import phrase
from kreo.language.tokens import Sentence
from kreo.language.wording import join_words
from kreo.skills.declaration import Context, Effect, Plan, Scene, Skill
from kreo.skills.tasks.choosing import amend, choose, find_named, read_choice
from kreo.skills.tasks.describing import (
    count_tasks_in_words,
    describe_at,
    describe_due,
    due_of,
    name_task,
    name_tasks,
    report,
    show,
)
from kreo.skills.tasks.finding import find_occurrences, find_window, load, refer
from kreo.skills.tasks.references import read_reference
from kreo.skills.tasks.removal_phrases import (
    PHRASES,
    SKIPS,
    Removal,
    accepts,
    accepts_skip,
    find_repeat,
)
from kreo.skills.times import time_context
from kreo.tasks.editing import delete_tasks


class Deletion(Plan):
    task_ids: tuple[int, ...]
    occurrences: dict[int, tuple[DayOrTime, ...]]


def plan_removal(removal: Removal, context: Context, intent: str = "task.delete") -> Outcome | Plan:
    reference, times = refer(removal.task), time_context(context)
    repeat = (
        find_repeat(removal, context)
        if not removal.chosen and (removal.once or not reference.several)
        else []
    )
    tasks = repeat or choose(removal, intent, "skip" if removal.once else "delete", context)
    if not isinstance(tasks, list):
        return tasks
    dated = find_window(reference, context) is not None
    entries = find_occurrences(reference, context) if dated else []
    occurrences: dict[int, tuple[date, ...]] = {}
    for task in tasks:
        if task.repeat and (dated or removal.once or reference.order == "earliest"):
            due = [one.at for one in entries if one.task_id == task.id] if dated else [due_of(task)]
            occurrences[task.id] = tuple(at for at in due if at)
            if not occurrences[task.id]:
                return show(
                    f"{name_task(task)} isn't due then. It is {describe_due(task, times)}.", [task]
                )
    whole = [task for task in tasks if task.id not in occurrences]
    if removal.once and whole and not dated:
        return show(
            f"{name_tasks(whole)} doesn't repeat, so there is nothing to skip. I can delete or"
            " move it.",
            whole,
        )
    parts = [f"delete {_name_counted(whole)}"] * bool(whole)
    parts += [
        f"skip {_name_skipped(task, occurrences[task.id], context)}"
        for task in tasks
        if task.id in occurrences
    ]
    # Words such as "clear everything" may not be about tasks at all.
    vague = reference.several and not (reference.own or reference.words or reference.pronoun)
    return Deletion(
        summary=join_words(parts),
        needs_yes=len(tasks) > 1 or vague or removal.stated,
        task_ids=tuple(task.id for task in whole),
        occurrences=occurrences,
    )


def _name_counted(tasks: Sequence[Task]) -> str:
    return (
        name_task(tasks[0])
        if len(tasks) == 1
        else f"{count_tasks_in_words(tasks)}: {name_tasks(tasks)}"
    )


def _name_skipped(task: Task, skipped: Sequence[date], context: Context) -> str:
    times = time_context(context)
    first, last = describe_at(skipped[0], times), describe_at(skipped[-1], times)
    when = first if len(skipped) == 1 else f"{len(skipped)} times, from {first} to {last}"
    return f"{name_task(task)} ({when})"


def _delete(plan: Deletion, context: Context) -> Say:
    task_ids = [task.id for task in load(plan.task_ids, context, "all")]
    if not task_ids and not plan.occurrences:
        return Say(text="That has already been deleted.")
    change = delete_tasks(context.transaction, context.settings, task_ids, plan.occurrences)
    times, lines = time_context(context), []
    if len(change.deleted) == 1:
        task = change.deleted[0]
        due = "" if task.kind == "timer" else task.repeat or describe_due(task, times)
        where = f" from the {task.list} list" if task.list else due and f" ({due})"
        lines.append(
            f"{'Cancelled' if task.kind == 'timer' else 'Deleted'} {name_task(task)}{where}."
        )
    elif change.deleted:
        lines.append(f"Deleted {_name_counted(change.deleted)}.")
    for task in change.tasks:
        due_at = due_of(task) if task.upcoming else None
        after = f"The next is {describe_at(due_at, times)}." if due_at else "That was the last."
        lines.append(f"Skipped {_name_skipped(task, plan.occurrences[task.id], context)}. {after}")
    return report(" ".join(lines), "deleted" if change.deleted else "updated", change)


def deleting(label: str) -> Effect[Deletion]:
    return Effect(label, Deletion, _delete)


_NOT_THEN = phrase("[but] not {task} [though]").where(
    lambda said: bool({"this", "today", "tomorrow", "tonight", "next"} & {*said["task"].words})
)
_ALSO = phrase("(and|also) {task} [too|as well]|{task} (too|as well)")


def follow_with_another(intent: str, sentence: Sentence, scene: Scene) -> str | None:
    """The task in "and the fifth", said straight after a request with this intent."""
    said = _ALSO.whole(sentence) if scene.dialogue.last_request(intent) else None
    if said is None or not isinstance(getattr(scene.dialogue.last_step, "outcome", None), Say):
        return None
    reference = read_reference(said["task"].sentence)
    named = reference.positions or find_named(said["task"].text, scene)[0]
    return said["task"].text if named and "?" not in sentence.tokens[-1].after else None


def _follow_up(sentence: Sentence, scene: Scene) -> Removal | None:
    task = follow_with_another("task.delete", sentence, scene)
    return Removal(task=task) if task else None


def _follow_skip(sentence: Sentence, scene: Scene) -> Removal | None:
    """Reads "and Friday" after a skip, and "not tomorrow" of a repeat just spoken of."""
    if task := follow_with_another("task.skip", sentence, scene):
        return Removal(task=task, once=True)
    said = _NOT_THEN.whole(sentence) if scene.dialogue.last_turn else None
    removal = Removal(task=said["task"].text, once=True) if said else None
    return removal if removal and find_repeat(removal, scene) else None


DELETING = Skill(
    intent="task.delete",
    summary="Delete or cancel a reminder, alarm, to-do, event or timer.",
    arguments=Removal,
    examples=(
        "delete the plumber reminder",
        "cancel my 6.30 alarm",
        "scrap the egg timer",
        "get rid of the reminder about the library books",
        "take the quiz night off my calendar",
        "remove descale the kettle from my to-do list",
        "stop reminding me about the vitamins",
        "I don't need the Friday alarm any more",
        "bin all of tomorrow's reminders",
        "clear my diary for Thursday",
        "delete every alarm except the weekday one",
        "the meeting with Priya is off, so lose it from my schedule",
        "wipe my whole task list",
        "switch off the early alarm",
        "I'm not going to the physio now, drop that appointment",
        "I want my calendar completely empty",
    ),
    phrases=PHRASES,
    accepts=accepts,
    follow_up=_follow_up,
    answers={"task": read_choice},
    handle=plan_removal,
    effect=deleting("delete tasks"),
)

SKIPPING = Skill(
    intent="task.skip",
    summary="Skip one occurrence of a repeating reminder, and keep the rest.",
    arguments=Removal,
    examples=(
        "skip swimming this Thursday",
        "skip the next bins reminder",
        "no yoga tomorrow",
        "skip tomorrow's alarm",
        "miss out Friday's standup reminder",
        "cancel choir just this once",
        "skip the vitamins reminder today",
        "don't remind me about the recycling this week",
        "I'm skipping football on Saturday",
        "leave out Monday's alarm but keep the others",
        "skip my alarm on the bank holiday",
        "skip piano next week",
        "give the gym reminder a miss tonight",
        "let me off the run reminder tomorrow morning",
        "skip the next occurrence of the rent reminder",
    ),
    phrases=SKIPS,
    accepts=accepts_skip,
    follow_up=_follow_skip,
    answers={"task": read_choice},
    handle=lambda removal, context: plan_removal(amend(removal, once=True), context, "task.skip"),
    effect=deleting("skip an occurrence of a repeat"),
)
