"""Marking tasks done, whether told to or told that the thing has been done."""

from datetime import timedelta

from pydantic.json_schema import SkipJsonSchema

from kreo.domain.outcomes import Ask, Outcome, Say
from kreo.domain.tasks import Task
from kreo.language.rules import phrase, token
from kreo.language.tokens import Sentence, Span, word_set
from kreo.skills.declaration import Context, Effect, Plan, Scene, Skill
from kreo.skills.tasks.choosing import Targeted, choose, find_named, is_meant, offer, read_choice
from kreo.skills.tasks.describing import (
    describe_at,
    describe_due,
    due_of,
    name_task,
    name_tasks,
    report,
    show,
)
from kreo.skills.tasks.finding import Where, load, load_fired, load_just_spoken, refer
from kreo.skills.tasks.matching import content_words, is_action, is_past_form, names_only_verb, stem
from kreo.skills.tasks.removal import follow_with_another
from kreo.skills.tasks.vocabulary import wording
from kreo.skills.times import time_context
from kreo.tasks.progress import complete_tasks, dismiss_tasks
from kreo.tasks.queries import list_inbox

INTENT = "task.complete"
#: "I've taken my tablets" counts for the coming dose only when it is this near.
_NEARLY_DUE = timedelta(hours=3)
#: What fired this much earlier than the latest is no rival for a plain "done" or "snooze".
_LONG_BEFORE = timedelta(hours=2)

_ANY_DEED = frozenset(map(stem, ("do", "finish", "complete", "sort", "handle", "deal")))
_ACQUIRING = frozenset(map(stem, ("buy", "pick", "pack", "find", "order")))
_BY_PEOPLE = frozenset(
    map(stem, word_set("call text email message ask tell reply visit meet see leave go write pay"))
)
_ERRANDS = frozenset(
    map(stem, ("take", "put", "pay", "feed", "call", "empty", "pick", "post", "go"))
)


class Completion(Targeted):
    deed: SkipJsonSchema[str] = ""
    """The verb of "I've posted the form", which must suit the task."""
    silence: SkipJsonSchema[bool] = False
    """It is only to stop ringing, or to leave the inbox."""


class Finishing(Plan):
    task_ids: tuple[int, ...]
    dismiss: bool = False


def _claim(deed: str, task: Span | None = None) -> Completion | None:
    if task and "?" in task.source.tokens[-1].after:
        return None
    return Completion(task=task.text if task else "", deed=deed)


_past = token(lambda found: found.word if is_past_form(found.word) else None)

_PHRASES = (
    wording(
        "[all|it's|that's|that one's|i'm|they're] [all] {DONE} [now|already]",
        "[{I_HAVE}] (did|done|finished|sorted) (it|that) [now|already]|tick|got it|mark [as]"
        " {DONE}",
    ).map_span(
        lambda _, span: Completion(task="all of them" if span.words[0] in ("all", "theyre") else "")
    ),
    wording("dismiss [{task}]").build(
        lambda task=None: Completion(task=task.text if task else "", silence=True)
    ),
    wording(
        "{HALT} [{task}]|(silence|mute) {task}|[turn|switch|shut] {task} off|i'm (up|awake)"
    ).build(
        lambda task=None: Completion(task=task.text if task else "", deed="stop", silence=True)
    ),
    wording(
        "(mark|set|flag|put) {task} [down|off] [as|to] {DONE}",
        "(tick|check|cross|mark|strike|scratch) off {task}",
        "(tick|check|cross|mark|strike) {task} off",
        "(complete|tick|close) {task}",
    ).build(lambda task: Completion(task=task.text)),
    wording("(tick|check|cross|mark|strike) {task} off [of|on|from] {source}").build(
        lambda task, source: Completion(task=f"{task.text} from {source.text}")
    ),
    wording(
        "[i'm|we're] (done|finished) with {task}",
        "{task} [is|are|has been|have been] [all|now] {DONE} [now|already]",
        "that's {task} {DONE}",
    ).build(lambda task: _claim("do", task)),
    wording(
        "{task} (been|has been|have been|is|are|all) [all|now] {deed} [now|already]", deed=_past
    ).build(_claim),
    phrase("{task} [is|are] in the (basket|trolley|cart|bag|case|suitcase)").build(
        lambda task: _claim("got", task)
    ),
    # Not "Mum called" or "Sarah rang", in which the task's subject is the one who acts.
    phrase("{task} {deed}", deed=_past.where(lambda deed: stem(deed) not in _BY_PEOPLE)).build(
        _claim
    ),
    wording(
        "[{I_HAVE}] ({deed}|{CARE}) [{task}] [{LATELY}]",
        deed=_past,
        CARE=phrase("(taken|took) care of|been to"),
        LATELY=phrase(
            "already|now|earlier [today]|today|this (morning|afternoon|evening)|just now"
            "|yesterday|last night"
        ),
    ).build(lambda deed="do", task=None: _claim(deed, task)),
)


def find_ringing(where: Where) -> list[Task]:
    """What a plain "done" or "snooze" is about: the inbox, less what is clearly not meant."""
    fired = load_fired(where)
    spoken = [task for task in load_just_spoken(where) if task.fired]
    if len(spoken) == 1:
        return spoken
    if len(fired) < 2 or where.transaction is None:
        return fired
    due = {entry.task_id: entry.due_at for entry in list_inbox(where.transaction, where.settings)}
    fresh = [task for task in fired if where.now - due[task.id] < _LONG_BEFORE]
    return fresh if len(fresh) == 1 and where.now - due[fresh[0].id] < _LONG_BEFORE / 8 else fired


def _suits(deed: str, task: Task, said: tuple[str, ...]) -> bool:
    """Whether having done this to it is having done the task. Losing the form isn't posting it."""
    verb, title = stem(deed), content_words(Sentence(task.title))
    own_verb = stem(title[0]) if title and is_action(title[0]) and len(title) > 1 else ""
    if task.kind == "item":
        return verb in _ACQUIRING or verb == stem("do")
    if verb in _ANY_DEED:
        return not names_only_verb(said, task.title) and (
            verb != stem("finish") or own_verb not in {*_ACQUIRING, "return"}
        )
    if title and verb == stem(title[0]):
        return bool(said) or len(title) == 1 or task.fired
    if own_verb:
        alike = ({verb, own_verb} <= _ACQUIRING - {"pack", "find"}) or {verb, own_verb} <= {
            stem("take"),
            stem("have"),
            "put",
        }
        return alike or (own_verb == "do" and verb in _ERRANDS)
    return (
        verb in _ERRANDS
        and task.kind in ("reminder", "todo")
        and (task.fired or verb != stem("call") or task.kind == "todo")
    )


def _find_claimed(claim: Completion, where: Where) -> tuple[list[Task], bool]:
    reference = refer(claim.task)
    if reference.is_timed:
        return [], False
    if not claim.task or reference.pronoun or claim.task.casefold() in ("him", "her"):
        found = load_fired(where) or load(where.dialogue.task_ids, where)
        if not claim.task and not found:
            found = find_named(claim.deed, where)[0]
        said = () if not claim.task else ("it", "it")
        return [task for task in found if _suits(claim.deed, task, said)], reference.several
    found, several = find_named(claim.task, where)
    return [task for task in found if _suits(claim.deed, task, reference.words)], several


def _find_silenced(request: Completion, where: Where) -> list[Task]:
    reference = refer(request.task)
    named = (
        find_named(request.task, where)[0]
        if request.task and not reference.pronoun
        else load_fired(where)
    )
    return [task for task in named if task.fired and task.kind in ("timer", "alarm")]


def _accepts(request: Completion, scene: Scene) -> bool:
    if request.deed == "stop":
        return bool(_find_silenced(request, scene))
    if request.deed:
        return bool(_find_claimed(request, scene)[0])
    if request.task and request.task != "all of them":
        return is_meant(request, scene)
    in_chat = bool(scene.dialogue.turns) and not scene.dialogue.turns[-1].steps
    return bool(load_fired(scene)) or (scene.transaction is not None and not in_chat)


def _pick(request: Completion, context: Context) -> list[Task] | Ask | Say:
    verb = "dismiss" if request.silence else "mark as done"
    if request.chosen or request.among:
        return choose(request, INTENT, verb, context)
    if request.deed == "stop":
        return _find_silenced(request, context) or Say(text="Nothing is ringing.")
    reference = refer(request.task)
    if request.deed:
        found, several = _find_claimed(request, context)
        return found if several and found else offer(found, request, INTENT, verb, context)
    if (
        reference.pronoun == "them"
        and not load_just_spoken(context)
        and (fired := load_fired(context))
    ):
        return fired
    if request.task and request.task != "all of them":
        return choose(request, INTENT, verb, context)
    # Straight after setting something up, "done" only says that the user has finished talking.
    spoken = (
        []
        if context.dialogue.last_request("task.create", "list.add", "timer.create")
        else load_just_spoken(context)
    )
    found = (load_fired(context) if request.task else find_ringing(context)) or spoken
    if not found:
        return Say(
            text="Nothing is waiting in your inbox. Name the task, and I'll mark it as done."
        )
    return (
        found if request.task and found[0].fired else offer(found, request, INTENT, verb, context)
    )


def _complete(request: Completion, context: Context) -> Outcome | Plan:
    tasks = _pick(request, context)
    if not isinstance(tasks, list):
        return tasks
    for task in tasks:
        waiting = task.fired or task.snoozed_until
        if (
            request.deed
            and task.repeat
            and not waiting
            and task.due_at
            and task.due_at - context.now > _NEARLY_DUE
        ):
            due = describe_due(task, time_context(context))
            return show(f"{name_task(task)} isn't due now, so I've left it. It is {due}.", [task])
    dismiss = request.silence and request.deed != "stop"
    summary = f"dismiss {name_tasks(tasks)}" if dismiss else f"mark {name_tasks(tasks)} as done"
    return Finishing(summary=summary, task_ids=tuple(task.id for task in tasks), dismiss=dismiss)


def _finish(plan: Finishing, context: Context) -> Say:
    finish = dismiss_tasks if plan.dismiss else complete_tasks
    change = finish(context.transaction, context.settings, plan.task_ids)
    kinds, times = {task.kind for task in change.tasks}, time_context(context)
    verb = (
        "Dismissed" if plan.dismiss else "Stopped" if kinds <= {"timer", "alarm"} else "Ticked off"
    )
    lines = [f"{verb} {name_tasks(change.tasks)}."]
    for task in change.tasks:
        if task.repeat and task.upcoming and (due := due_of(task)):
            named = "The next" if len(change.tasks) == 1 else f"The next {name_task(task)}"
            lines.append(f"{named} is {describe_at(due, times)}.")
    return report(" ".join(lines), "updated" if plan.dismiss else "completed", change)


def _follow_up(sentence: Sentence, scene: Scene) -> Completion | None:
    task = follow_with_another(INTENT, sentence, scene)
    return Completion(task=task) if task else None


COMPLETING = Skill(
    intent=INTENT,
    summary="Mark a reminder, to-do or list item as done.",
    arguments=Completion,
    examples=(
        "mark the kettle task as done",
        "tick off the library books",
        "cross onions off the shopping list",
        "check emailing the accountant off my to-do list",
        "the tax return is done, tick it off",
        "complete the second task",
        "I've finished that to-do about the shed",
        "you can mark the plumber reminder complete",
        "that reminder's dealt with",
        "dismiss the reminder",
        "set the insurance task to completed",
        "tick all of today's tasks off",
        "I've done the hoovering so check it off",
        "close the task about the passport photos",
        "strike the gutters off my jobs list, they're finished",
    ),
    phrases=_PHRASES,
    accepts=_accepts,
    follow_up=_follow_up,
    answers={"task": read_choice},
    handle=_complete,
    effect=Effect("mark tasks as done", Finishing, _finish),
)
