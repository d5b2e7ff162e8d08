"""Snoozing what has just gone off."""

from datetime import datetime

from pydantic.json_schema import SkipJsonSchema

from kreo.domain.outcomes import Ask, Outcome, Say
from kreo.domain.tasks import Task
from kreo.language.durations import Duration, duration
from kreo.language.numbers import integer
from kreo.language.rules import Rule, either, phrase
from kreo.language.tokens import Sentence, Span
from kreo.language.when import DateOnly, Doubt, Moment, When, any_when, correct, resolve, when
from kreo.language.wording import describe_moment
from kreo.skills.declaration import Context, Effect, Plan, Scene, Skill
from kreo.skills.tasks.choosing import (
    Targeted,
    amend,
    ask,
    choose,
    find_named,
    is_meant,
    offer,
    read_choice,
)
from kreo.skills.tasks.completion import find_ringing
from kreo.skills.tasks.describing import (
    describe_due,
    name_task,
    name_tasks,
    report,
    show,
    warn_of_silence,
)
from kreo.skills.tasks.finding import load_fired, load_just_spoken, refer
from kreo.skills.tasks.timing import Timed, ask_doubt, read_time_answer
from kreo.skills.tasks.vocabulary import wording
from kreo.skills.times import time_context
from kreo.tasks.progress import snooze_tasks

INTENT = "task.snooze"


class Snooze(Targeted, Timed):
    hinted: SkipJsonSchema[bool] = False
    """The words, such as "not now", mean a snooze only while something is ringing."""


class Snoozing(Plan):
    task_ids: tuple[int, ...]
    until: datetime


#: A length in which a bare number counts minutes: "another 20".
minutes: Rule[Duration] = either(
    duration,
    phrase("{count} [more]", count=integer).build(lambda count: Duration.of(count, "minute")),
)
_span = minutes.map(lambda length: When(offset=length))
_until: Rule[When] = either(
    wording("[{A_BIT}] {reading} [more|longer]", reading=_span),
    phrase("(until|till|til|to|for) {reading}", reading=any_when),
    phrase("{reading}", reading=when),
).build(lambda reading: reading)


def _snooze(task: Span | None = None, reading: When | None = None) -> Snooze:
    return Snooze(task=task.text if task else "", reading=reading)


_PHRASES = (
    phrase(
        "[hit] snooze [again] [{reading}|[for] a (bit|while)]",
        "snooze {task} [again] {reading}",
        "snooze {task}",
        reading=_until,
    ).build(_snooze),
    wording(
        "(give me|i need|just) [another] {reading} [more|longer]",
        "another {reading}",
        reading=_span,
    ).build(lambda reading: Snooze(reading=reading, hinted=True)),
    wording("[give me|just] (a few|a couple) more (minutes|mins)|a bit longer").means(
        Snooze(hinted=True)
    ),
    wording("[give me|just] {count} more [minute[s]|min[s]]", count=integer).build(
        lambda count: Snooze(reading=When(offset=Duration.of(count, "minute")), hinted=True)
    ),
    # Read as a move, this would shift the whole of a repeat that has just gone off.
    wording(
        "((put|push|hold|knock) {IT} (off|back)|(delay|postpone|hold) {IT}) {reading}",
        reading=_until,
    ).build(lambda reading: Snooze(task="it", reading=reading, hinted=True)),
    wording(
        "[not (now|yet)] [(remind|ask|tell|nudge|ping|bug|wake|try) me|try|come back [to me]]"
        " [[about|of] {IT}] [again] ({reading}|later [on]|in a (bit|while|minute|moment))"
        " [again|instead]",
        "not (now|yet|right now)|remind me again",
        reading=when.where(lambda said: not said.repeat),
    ).map_span(
        lambda said, span: (
            Snooze(reading=said.get("reading"), hinted=True)
            if _is_putting_off(said.get("reading"), span)
            else None
        )
    ),
)


def _is_putting_off(reading: When | None, span: Span) -> bool:
    """ "Remind me at 5" begins a new reminder, unless it says "again" or "about it"."""
    pointed = bool({"again", "it", "that", "this", "not", "instead", "back"} & {*span.words})
    return (
        reading is None
        or pointed
        or bool(reading.offset and reading.offset.seconds > 0 and span.words[0] != "wake")
    )


def _accepts(request: Snooze, scene: Scene) -> bool:
    if request.hinted and request.task:
        return all(task.fired for task in find_named("it", scene)[0]) and bool(load_fired(scene))
    if request.hinted:
        return bool(load_fired(scene)) and not scene.earlier and scene.dialogue.question is None
    return not request.task or is_meant(request, scene) or bool(refer(request.task).pronoun)


def _pick(request: Snooze, context: Context) -> list[Task] | Ask | Say:
    reference = refer(request.task)
    plain = (
        not request.task
        or reference.pronoun
        or (reference.own and not (reference.words or reference.is_timed or reference.positions))
    )
    if request.chosen or request.among or not plain:
        return choose(request, INTENT, "snooze", context)
    fired = load_fired(context) if reference.several else find_ringing(context)
    fired = [task for task in fired if task.kind in reference.kinds] or fired
    if fired:
        return fired if reference.several else offer(fired, request, INTENT, "snooze", context)
    if request.task and load_just_spoken(context):
        return choose(request, INTENT, "snooze", context)
    return Say(text="Nothing has gone off, so there is nothing to snooze.")


def _plan(request: Snooze, context: Context) -> Outcome | Plan:
    tasks, times = _pick(request, context), time_context(context)
    if not isinstance(tasks, list):
        return tasks
    held = amend(request, chosen=tuple(task.id for task in tasks))
    reading = request.read_when() or When(
        offset=Duration.of(context.settings.snooze_minutes, "minute")
    )
    first = tasks[0]
    found = resolve(reading, times)
    if isinstance(found, DateOnly) and first.due_at:
        found = correct(Moment(first.due_at), reading, times)
    waiting = first.fired or first.snoozed_until or context.dialogue.last_request(INTENT)
    if not waiting and first.due_at and first.due_at > context.now:
        if first.repeat or first.kind == "event" or len(tasks) > 1:
            return show(
                f"{name_task(first)} hasn't gone off yet: it is {describe_due(first, times)}.",
                tasks,
            )
        # Counted from now, a snooze would bring it forward.
        found = Moment(reading.offset.after(first.due_at)) if reading.offset else found
    if isinstance(found, Doubt):
        return ask_doubt(found, INTENT, held, times)
    if not isinstance(found, Moment):
        return ask("Until what time?", INTENT, amend(held, when="", reading=None), "when")
    summary = f"snooze {name_tasks(tasks)} until {describe_moment(found.at, times)}"
    return Snoozing(summary=summary, task_ids=held.chosen, until=found.at)


def _perform(plan: Snoozing, context: Context) -> Say:
    change = snooze_tasks(context.transaction, context.settings, plan.task_ids, plan.until)
    until = change.tasks[0].snoozed_until or change.tasks[0].due_at or plan.until
    text = (
        f"Snoozed {name_tasks(change.tasks)} until {describe_moment(until, time_context(context))}."
    )
    return report(
        text + warn_of_silence(change.tasks[0], context.settings, until), "updated", change
    )


_INSTEAD = phrase(
    "(no|actually|sorry|i meant) [make (it|that)] {reading} [instead]",
    "make (it|that) {reading} [instead]|{reading} instead",
    reading=_until,
)


def _follow_up(sentence: Sentence, scene: Scene) -> Snooze | None:
    """Reads "no, make it 20" straight after a snooze."""
    said = _INSTEAD.whole(sentence) if scene.dialogue.last_request(INTENT) else None
    chosen = tuple(task.id for task in load_just_spoken(scene)) if said else ()
    return Snooze(chosen=chosen, reading=said["reading"]) if said and chosen else None


SNOOZING = Skill(
    intent=INTENT,
    summary="Snooze a reminder, alarm or timer that has gone off.",
    arguments=Snooze,
    examples=(
        "snooze",
        "snooze for 20 minutes",
        "snooze it till half two",
        "snooze the alarm",
        "hit snooze",
        "snooze the washing reminder for an hour",
        "snooze that until tomorrow morning",
        "snooze them all",
        "snooze 5",
        "put that reminder off for quarter of an hour",
        "let the alarm ring again in five minutes",
        "I can't do it now, bring that reminder back in an hour",
        "snooze everything until after lunch",
        "can you snooze my alarm for a bit",
        "have that reminder go off again tonight",
    ),
    phrases=_PHRASES,
    accepts=_accepts,
    follow_up=_follow_up,
    answers={"task": read_choice, "when": read_time_answer},
    handle=_plan,
    effect=Effect("snooze reminders", Snoozing, _perform),
)
