"""Taking back the last change made in this conversation."""

from pydantic.json_schema import SkipJsonSchema

from kreo.domain.cards import TasksCard
from kreo.domain.dialogue import Dialogue
from kreo.domain.outcomes import Focus, Outcome, Say, Step
from kreo.domain.tasks import Task
from kreo.language.rules import phrase
from kreo.language.tokens import Sentence, word_set
from kreo.skills.declaration import Arguments, Context, Effect, Plan, Scene, Skill
from kreo.skills.tasks.describing import describe_due, name_task, name_tasks
from kreo.skills.times import time_context
from kreo.tasks.changes import undo

INTENT = "undo"


class Undo(Arguments):
    redo: SkipJsonSchema[bool] = False
    hinted: SkipJsonSchema[bool] = False
    """The words, such as "put it back", mean undo only straight after a change."""


class Reversal(Plan):
    change_ids: tuple[int, ...]


def changes_in(steps: tuple[Step, ...]) -> tuple[int, ...]:
    cards = [step.outcome.card for step in steps if isinstance(step.outcome, Say)]
    return tuple(card.change_id for card in cards if isinstance(card, TasksCard) and card.change_id)


def _is_undo(step: Step) -> bool:
    return step.request.intent == INTENT and not step.request.arguments.get("redo")


def _last_standing(dialogue: Dialogue) -> tuple[int, ...]:
    """The changes of the latest message that hasn't been undone, so that undo can go on back."""
    standing: list[tuple[int, ...]] = []
    for turn in dialogue.turns:
        if any(_is_undo(step) and getattr(step.outcome, "card", None) for step in turn.steps):
            standing = standing[:-1]
        if change_ids := changes_in(tuple(step for step in turn.steps if not _is_undo(step))):
            standing.append(change_ids)
    return standing[-1] if standing else ()


def _plan(request: Undo, context: Context) -> Outcome | Plan:
    dialogue = context.dialogue
    if request.redo:
        change_ids = changes_in(tuple(filter(_is_undo, dialogue.last_turn)))
    else:
        change_ids = _last_standing(dialogue)
    verb = "redo" if request.redo else "undo"
    if not change_ids:
        return Say(text=f"There is nothing to {verb} in this conversation.")
    return Reversal(summary=f"{verb} the last change", change_ids=change_ids)


def _perform(plan: Reversal, context: Context) -> Say:
    changes = [
        undo(context.transaction, context.settings, one) for one in reversed(plan.change_ids)
    ]
    latest: dict[int, Task] = {task.id: task for change in changes for task in change.tasks}
    removed = [task for change in changes for task in change.deleted]
    restored = [task for task in latest.values() if task.id not in {one.id for one in removed}]
    lines = ["Undone."] + [f"Removed {name_tasks(removed)}."] * bool(removed)
    if len(restored) == 1:
        due = describe_due(restored[0], time_context(context))
        lines.append(f"Restored {name_task(restored[0])}{due and ': '}{due}.")
    elif restored:
        lines.append(f"Restored {name_tasks(restored)}.")
    card = TasksCard(
        action="updated" if restored else "deleted",
        tasks=tuple(restored or removed)[:50],
        change_id=changes[0].change_id if len(changes) == 1 else None,
    )
    return Say(
        text=" ".join(lines), card=card, focus=Focus(task_ids=tuple(task.id for task in restored))
    )


def _accepts(request: Undo, scene: Scene) -> bool:
    return not request.hinted or bool(changes_in(scene.dialogue.last_turn))


_REGRET = phrase(
    "undo|revert|restore|undelete|(mistake|accident)|(as|how|where|way) (it was|they were)",
    "(it|that|them|those|one) back",
)
_REMARK = phrase(
    "no need|i (can|could)|that's (the|how|where)",
    "(how|where) (do|did|can|was)|(was|did) (it|that) a",
)
_KEEPING = phrase("keep|still (need|want)|(need|want|needed) (it|that|them|those)")
_ABOUT_REGRET = word_set(
    """undo revert restore undelete mistake accident by as how where way it was were they that thats
    them those one back keep leave still need needed want i id can could have get put bring change
    a an the to please no oh wait wrong sorry my like just actually after all reminder again last
    do did go on in there alone be of"""
)


def _follow_up(sentence: Sentence, scene: Scene) -> Undo | None:
    """Any regret, in any order, straight after a change: "can I have that back"."""
    steps = scene.dialogue.last_turn
    if not changes_in(steps) or _is_undo(steps[-1]) or not sentence.key_set <= _ABOUT_REGRET:
        return None
    deleted = steps[-1].request.intent in ("task.delete", "task.skip", "list.remove", "answer")
    regrets = _REGRET.search(sentence) or (deleted and _KEEPING.search(sentence))
    return Undo() if regrets and not _REMARK.search(sentence) else None


_LAST = (
    "[that|this|it|(the|my|that) last (one|thing|change|action|step)"
    "|(the|that) (change|delete|deletion|move|snooze)|what you (just did|did)]"
)

UNDOING = Skill(
    intent=INTENT,
    summary="Undo the last change to your reminders, timers or lists.",
    arguments=Undo,
    examples=(
        "undo",
        "undo that",
        "undo the last change",
        "undo what you just did",
        "oops, undo",
        "please undo the deletion",
        "revert the last change to my reminders",
        "put that reminder back",
        "bring back the reminder I just deleted",
        "restore the task you just removed",
        "I didn't mean to delete that reminder",
        "take back that change to my list",
        "change the reminder back to how it was",
        "reverse that last edit to my calendar",
        "I ticked that off by mistake",
    ),
    phrases=(
        phrase(f"undo {_LAST} [too|as well|again]").means(Undo()),
        phrase(
            f"(revert|reverse|restore|undelete|roll back|unsnooze) {_LAST}",
            "(put|bring|change|move|set|add|get|switch) (it|that|them|those|everything) [all]"
            " back [on [(the|my) list]|again|(to|the way|how|as|where) [how|what|where]"
            " (it was|they were)]",
            "(put|bring) back (it|that|them|(the|that) (reminder[s]|task[s]|alarm|timer))"
            "|(i want|i need) (it|that|them) back",
            "(put|bring) (the|that) (reminder[s]|task[s]|alarm|timer) back|[i] take (that|it)"
            " back|scratch that|go back",
            "[i] didn't (mean|want) (that|it|to [do|delete|remove|cancel|move|add|set] [that|it"
            "|them])|that was (a mistake|an accident)",
        ).means(Undo(hinted=True)),
        phrase("redo [that|it]|undo the undo").means(Undo(redo=True, hinted=True)),
    ),
    accepts=_accepts,
    follow_up=_follow_up,
    handle=_plan,
    effect=Effect("undo changes", Reversal, _perform),
)
