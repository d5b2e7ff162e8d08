"""Settling which tasks a request is about, with a question when its words fit several."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from kreo.domain.outcomes import Ask, Focus, Request, Say
from kreo.domain.tasks import Task
from kreo.language.rules import phrase
from kreo.language.tokens import Sentence, word_set
from kreo.skills.answer import YES
from kreo.skills.declaration import Arguments, Context, Scene
from kreo.skills.tasks.describing import describe_line, name_task, number_lines, quote
from kreo.skills.tasks.finding import Where, find_tasks, load, refer, split_references
from kreo.skills.tasks.matching import names_only_verb
from kreo.skills.tasks.references import Reference, read_reference
from kreo.skills.times import time_context
from kreo.tasks.queries import StatusFilter, count_tasks

_OFFERED = 10
_PICKING = word_set("my our the all every everything both each those these")
_CHOICE = phrase("[just|only|i meant|i mean|it's|that's] {choice} [only]")


class Targeted(Arguments):
    task: str = Field(default="", description="The words that say which task is meant.")
    among: SkipJsonSchema[tuple[int, ...]] = ()
    """The tasks that a question offered."""
    chosen: SkipJsonSchema[tuple[int, ...]] = ()
    stated: SkipJsonSchema[bool] = False
    """It was news ("the dentist has moved") rather than a request, so it is only offered."""


T = TypeVar("T", bound=Targeted)
A = TypeVar("A", bound=Arguments)


def amend(arguments: A, **changes: Any) -> A:  # noqa: ANN401
    return arguments.model_copy(update=changes)


def ask(
    text: str, intent: str, arguments: Arguments, detail: str, suggestions: Sequence[str] = ()
) -> Ask:
    request = Request(intent=intent, arguments=arguments.model_dump(mode="json"))
    return Ask(text=text, request=request, detail=detail, suggestions=tuple(suggestions))


def find_named(text: str, where: Where, status: StatusFilter = "open") -> tuple[list[Task], bool]:
    """The tasks that fit, and whether the words mean all of them."""
    reference = refer(text)
    parts = [] if reference.excepted or reference.positions else split_references(text)
    found = find_tasks(reference, where, status=status)
    if len(parts) < 2 or (found and reference.words):
        return found, reference.several
    # In "the dentist and gym reminders", or "milk and eggs", each part names a task of its own.
    each = [find_tasks(_as_part(part), where, status=status) for part in parts]
    if not all(each):
        return found, reference.several
    return list({task.id: task for tasks in each for task in tasks}.values()), all(
        len(tasks) == 1 for tasks in each
    ) or reference.several


def _as_part(text: str) -> Reference:
    reference = refer(text)
    return replace(reference, several=False) if reference.words else reference


def is_generic(text: str) -> bool:
    """Whether it speaks of a sort of task, as "can you make reminders repeat" does."""
    reference = refer(text)
    is_sort = reference.own and reference.several and not reference.words
    picked = reference.pronoun or reference.positions or reference.period or reference.state
    return is_sort and not picked and _PICKING.isdisjoint(Sentence(text).words)


def is_meant(arguments: Targeted, scene: Scene) -> bool:
    """Whether the words are about Kreo's tasks. "Cancel my flight" isn't, unless one is stored."""
    reference = refer(arguments.task)
    if reference.own:
        return True
    if scene.transaction is None:
        return False
    if reference.positions:
        return bool(scene.dialogue.shown_ids or scene.dialogue.task_ids)
    if reference.pronoun:
        in_chat = scene.dialogue.turns and not scene.dialogue.turns[-1].steps
        return bool(
            scene.dialogue.task_ids
            or scene.earlier
            or (not in_chat and count_tasks(scene.transaction))
        )
    found, _ = find_named(arguments.task, scene)
    # With several that fit, a question follows, and does no harm.
    picked = "one" in Sentence(arguments.task).words or len(found) > 1
    return any(picked or not names_only_verb(reference.words, task.title) for task in found)


def choose(
    arguments: Targeted, intent: str, verb: str, context: Context, status: StatusFilter = "open"
) -> list[Task] | Ask | Say:
    """`verb` completes "Which shall I ...?"."""
    if arguments.chosen:
        return load(arguments.chosen, context, status) or _gone()
    if arguments.among:
        return offer(load(arguments.among, context, status), arguments, intent, verb, context)
    reference = refer(arguments.task or "it")
    found, several = find_named(arguments.task or "it", context, status)
    if found and (several or len(found) == 1):
        return found
    if found:
        return _spoken_of(found, reference, context) or offer(
            found, arguments, intent, verb, context
        )
    if reference.pronoun and not context.dialogue.task_ids and not reference.own:
        return ask(f"Which one shall I {verb}?", intent, arguments, "task")
    return explain_none(arguments.task, reference, context)


def offer(
    tasks: list[Task], arguments: Targeted, intent: str, verb: str, context: Context
) -> list[Task] | Ask | Say:
    if len(tasks) < 2:
        return tasks or _gone()
    times, shown = time_context(context), tasks[:_OFFERED]
    lines = number_lines([describe_line(task, times) for task in shown])
    more = "\n\nThere are more: you can name any of them." if len(tasks) > _OFFERED else ""
    distinct = len({name_task(task) for task in shown}) == len(shown) and shown[0].kind != "timer"
    names = [
        task.title if distinct else f"Number {place}" for place, task in enumerate(shown[:4], 1)
    ]
    held = amend(arguments, among=tuple(task.id for task in tasks))
    question = ask(f"Which shall I {verb}?\n\n{lines}{more}", intent, held, "task", names)
    return question.model_copy(update={"focus": Focus(shown_ids=tuple(task.id for task in shown))})


def _spoken_of(tasks: list[Task], reference: Reference, context: Context) -> list[Task]:
    """ "The reminder" is the one in this conversation, if only one of them has come up in it."""
    if reference.words or reference.is_timed or reference.pronoun:
        return []
    spoken = {one for group in context.dialogue.task_groups for one in group}
    found = [task for task in tasks if task.id in spoken]
    return found if len(found) == 1 and (found[0].id,) == context.dialogue.task_ids else []


def _gone() -> Say:
    return Say(
        text="That one is no longer open, so I've changed nothing.", focus=Focus(task_ids=())
    )


def explain_none(text: str, reference: Reference, context: Context) -> Say:
    shown = len(context.dialogue.shown_ids)
    if reference.positions and max(map(abs, reference.positions)) > shown:
        had = f"The last list had only {shown}" if shown else "I haven't shown you a list"
        return Say(text=f"{had}, so I've changed nothing.")
    if reference.positions or (reference.pronoun and not reference.own):
        return _gone()
    return Say(
        text=f"I can't find {quote(text)}, so I've changed nothing.", focus=Focus(task_ids=())
    )


def read_choice(held: T, sentence: Sentence, scene: Scene) -> T | None:
    """The answer to "Which shall I ...?"."""
    if YES.whole(sentence) is not None:
        return None
    for said in reversed(_CHOICE.wholes(sentence)):
        reference = read_reference(said["choice"].sentence)
        found = find_tasks(reference, scene, held.among, "all" if held.among else "open")
        if not found and reference.positions and reference.positions[0] > 0:
            # "The 3" is the third if there is one, and otherwise the one at three o'clock.
            found = find_tasks(refer(f"the one at {reference.positions[0]}"), scene, held.among)
        parts = (
            []
            if found
            else [
                find_tasks(refer(part), scene, held.among)
                for part in split_references(said["choice"].text)
            ]
        )
        if parts and all(len(tasks) == 1 for tasks in parts):
            return amend(held, chosen=tuple(tasks[0].id for tasks in parts))
        if found:
            task_ids = tuple(task.id for task in found)
            return (
                amend(held, chosen=task_ids)
                if reference.several or len(found) == 1
                else amend(held, among=task_ids)
            )
    return None
