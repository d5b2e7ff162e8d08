"""Starting a timer."""

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from kreo.domain.outcomes import Outcome, Say
from kreo.domain.tasks import Task, TaskDraft
from kreo.language.numbers import integer
from kreo.language.rules import Rule, Slots, either, free_text, phrase
from kreo.language.tokens import Sentence, Span
from kreo.language.when import Moment, any_when, resolve
from kreo.language.wording import describe_duration, describe_short, describe_time
from kreo.skills.declaration import Arguments, Context, Effect, Plan, Scene, Skill
from kreo.skills.questions import reread
from kreo.skills.tasks.choosing import amend, ask
from kreo.skills.tasks.describing import UNNAMED_TIMER, capitalise, report, show
from kreo.skills.tasks.vocabulary import wording
from kreo.skills.timers.finding import NOUN, timer_name
from kreo.skills.timers.lengths import length, measured, read_seconds, said_length, said_measure
from kreo.skills.timers.showing import tell_timer
from kreo.skills.times import time_context
from kreo.tasks.drafts import check_timer_length
from kreo.tasks.editing import create_tasks
from kreo.tasks.queries import find_duplicate

INTENT = "timer.create"
_LONGEST_PURPOSE = 8


class NewTimer(Arguments):
    length: str = Field(default="", description="How long it runs, or the time that it ends.")
    name: str = Field(default="", description="What it is for, if that was said.")
    extra: SkipJsonSchema[bool] = False
    """It was asked for as "another", so its twin doesn't make it a repeat of the request."""
    one_of_several: SkipJsonSchema[bool] = False
    as_one: SkipJsonSchema[bool] = False
    """It was called "one", which is a timer only after talk of timers."""


class Starting(Plan):
    title: str
    seconds: int


_clock_time = any_when.where(lambda when: bool(when.clocks) and not when.repeat)
_ending = phrase("[to (go off|end|ring|finish)] (until|till|til|for|at) {at}", at=_clock_time)
_SLOTS: dict[str, Rule[object]] = {
    "NOUN": NOUN,
    "START": either(
        wording("{MAKE}|begin|run|launch|kick off|fire up|activate|get|gimme|use|keep|set off"),
        phrase(
            "(i|we) [will|also] (need|want)|(i'll|we'll) (need|have)|i could (use|do with)"
            "|[i] (gotta|must) (have|set)"
        ),
    ),
    "ONE": phrase("[a|an|another|one more|the|my] [new|quick|little]"),
    "length": said_length,
    "measure": said_measure,
    "name": timer_name,
}
_purpose = free_text.where(
    lambda span: len(span.words) <= _LONGEST_PURPOSE and not length.search(span.sentence)
).map(lambda span: span.text)
_for_what = wording(
    "(for|on|to time) [the|my|our|some|a|an] {name}",
    "[and] (called|named|labelled|labeled|titled|(call|name|label) it|with the name) [the] {label}",
    "[to remind me|and remind me] (to|about) {label}|(so|for when|while) {label}",
    label=_purpose,
    **_SLOTS,
).map(lambda said: {"name": said.get("name") or said["label"]})
_how_long = either(
    wording(
        "[one] [for|to|of|at|with|-|lasting|that lasts|to (run|last|go) [for]] {length} [from now]",
        "([to|that] (go[es] off|ring[s]|end[s]|(remind|alert|wake|tell) me [up]) (in|after)|in|on)"
        " {length} [time|from now]",
        **_SLOTS,
    ).map_span(
        # "At 5" is a time of day.
        lambda said, span: said if span.words[0] != "at" or measured.search(span.sentence) else None
    ),
    _ending.map_span(lambda _, span: {"length": span.text}),
)
_details: Rule[Slots] = wording(
    "{long} [{what}]|{what} [{long}]|{long} {name}|{name} {long}|{long} to [do] {name}",
    long=_how_long,
    what=_for_what,
    **_SLOTS,
).map(lambda said: {**said.pop("long", {}), **said.pop("what", {}), **said})


_SECOND = phrase("a second (timer|one) (for|of|called)")


def _make(said: Slots, span: Span) -> NewTimer | None:
    details = said.get("details", {})
    own = {"length": said.get("length") or said.get("measure"), "name": said.get("name")}
    if own["length"] and "length" in details:
        return None
    return NewTimer(
        length=own["length"] or details.get("length", ""),
        name=own["name"] or details.get("name", ""),
        extra=not {"another", "more"}.isdisjoint(span.words)
        or _SECOND.search(span.sentence) is not None,
        one_of_several="timers" in span.words,
    )


def _rule(*wordings: str) -> Rule[NewTimer]:
    return wording(*wordings, details=_details, **_SLOTS).map_span(_make)


_TIMER = "{NOUN} [going|running|on|up|set] [for me] [please]"
_PHRASES = (
    _rule(
        "[{START}] (two|three|four|2|3|4|some|a couple of) timers [for] [one] {details}",
        "[{START}] (a second|one) {NOUN} {details}",
    ).where(lambda timer: bool(timer.length)),
    _rule(
        f"{{START}} {{ONE}} [{{measure}} [long]] {_TIMER} [{{details}}] [now|starting now]",
        f"{{START}} {{ONE}} [{{measure}} [long]] {{name}} {_TIMER} [{{details}}] [now]",
        f"{{START}} {{ONE}} {{name}} {{measure}} {_TIMER}",
        f"{{ONE}} {{measure}} [{{name}}] {_TIMER} [{{details}}] [start|go]",
        "[a] (new|another) {NOUN} [{details}]|[a] timer [for (the|my) {name}]",
    ),
    # With no verb, only a length shows that a timer is wanted and not just mentioned.
    _rule(
        f"[a|an|another|one more] [new|quick] [{{name}}] {_TIMER} {{details}}",
        "{name} {measure} {NOUN}",
        "(for|on) [the|my] {name} {START} {ONE} {NOUN} {details}",
        "[(for|on) [the|my] {name}] {START} {ONE} {length} {NOUN}",
        "[start|begin] (count[ing] down|countdown|count[ing]|timing) [for|from] {measure}"
        " [{details}]",
        "time [me|us|this|it] [for] {measure} [{details}]",
        "time [the|my|our] {name} [for] {measure}",
        "(put|stick|set) {measure} on for [the|my] {name}|{name} {measure} (go|starting now)",
        "[the|my] {name} (need[s]|take[s]) {measure} [so] [(can|could) you]"
        " (time (it|that|them)|{START} a {NOUN} [for (it|that|them)])",
        "[the|my] {name} [is|are] (in|on) for {measure} [so] [(can|could) you]"
        " (time (it|that|them)|{START} a {NOUN} [for (it|that|them)])",
        "[put|set|start|give me|stick] {length} on (a|the) (timer|clock) [{details}]",
        "[{START}] {measure} [on a] {NOUN} [for] [the|my] {name}",
        "(tell me|let me know|shout|alert me|ping me|buzz me|beep|ring) (when|once|after)"
        " [it's been] {measure} [(is|are) (up|over)|(has|have) (passed|gone [by]|elapsed)]",
    ).where(lambda timer: bool(timer.length)),
    phrase("(count down|countdown) from {count}", count=integer).build(
        lambda count: NewTimer(length=f"{count} seconds")
    ),
    _rule(
        "{START} (another [one]|one [more]|a (new|fresh|second) one) {details}",
        "{START} (a|an|another) [new] {measure} [{name}] one [{details}]",
    ).map(lambda timer: amend(timer, extra=True, as_one=True) if timer.length else None),
)
_ANOTHER = _rule(
    "[{START}] (another [one]|one [more]|a second one) {details}",
    "[{START}] (a|an|another) ({length} [{name}]|{name}) one [{details}]",
    "{measure} (for|on) [the|my] {name}",
    "[for] [the|my] {name} [for|needs] {measure}",
).map(lambda timer: amend(timer, extra=True))
_BARE_LENGTH = _rule("[for] {length}")
_ALSO: Rule[NewTimer] = phrase(
    "(and|also|plus|now|then) [also|then] {timer} [too|as well]", timer=_ANOTHER
).slot("timer")


def _accepts(timer: NewTimer, scene: Scene) -> bool:
    if not timer.as_one:
        return True
    last = (*(step.request for step in scene.dialogue.last_turn), *scene.earlier)[-1:]
    return any("timer" in f"{one.intent} {one.arguments.get('task')}" for one in last)


def _continue(before: NewTimer, sentence: Sentence) -> NewTimer | None:
    """Reads "... and one for 12 minutes", but never the end of "1 hour and 30 minutes"."""
    seconds, opening = read_seconds(before.length), measured.longest(sentence)
    if not before.length:
        return None
    unit_seconds = 3600 if seconds and not seconds % 3600 else 60
    if opening and opening.value < unit_seconds and not (before.name or before.one_of_several):
        return None
    bare = _BARE_LENGTH.whole(sentence) if before.one_of_several else None
    timer = _ANOTHER.whole(sentence) or bare
    return timer and amend(timer, one_of_several=before.one_of_several)


def _follow_up(sentence: Sentence, scene: Scene) -> NewTimer | None:
    if not scene.dialogue.last_request(INTENT) or "?" in sentence.tokens[-1].after:
        return None
    is_marked = sentence.word(0) in ("another", "one") or "for" in sentence.words[1:]
    return _ALSO.whole(sentence) or (_ANOTHER.whole(sentence) if is_marked else None)


_ANSWER = wording("[make it|let's (say|do)|say|do|set it] {details}", details=_details)


def _take_length(held: NewTimer, sentence: Sentence, _: Scene) -> NewTimer | None:
    for said in _ANSWER.wholes(sentence):
        if "length" in said["details"]:
            return amend(held, **said["details"])
    return None


def _measure(words: str, context: Context) -> int | None:
    seconds = read_seconds(words)
    if seconds is not None:
        return seconds
    for said in reread(_ending | phrase("{at}", at=_clock_time), words):
        found = resolve(said["at"], time_context(context))
        if isinstance(found, Moment):
            return round(found.at.timestamp() - context.now.timestamp())
    return None


def _draft(title: str, seconds: int) -> TaskDraft:
    return TaskDraft(kind="timer", title=title, length_seconds=seconds)


def _plan(timer: NewTimer, context: Context) -> Outcome | Plan:
    seconds = _measure(timer.length, context)
    if seconds is None:
        subject = f"the {timer.name} timer" if timer.name else "the timer"
        suggestions = ("5 minutes", "10 minutes", "30 minutes")
        return ask(f"How long shall {subject} run?", INTENT, timer, "length", suggestions)
    title = timer.name or UNNAMED_TIMER
    draft = _draft(title, check_timer_length(seconds))
    twin = None if timer.extra else find_duplicate(context.transaction, context.settings, draft)
    if twin:
        return show(f"That's already running. {tell_timer(twin, context)}", [twin])
    summary = f"start a timer of {describe_duration(seconds)}"
    summary += f" for {timer.name}" * bool(timer.name)
    return Starting(summary=summary, title=title, seconds=seconds)


def _describe_start(timer: Task, context: Context) -> str:
    times, ends_at = time_context(context), timer.due_at or context.now
    is_today = ends_at.date() == times.today
    ends = (
        f"at {describe_time(ends_at, times.locale)}" if is_today else describe_short(ends_at, times)
    )
    subject = "Timer" if timer.title == UNNAMED_TIMER else f"{capitalise(timer.title)} timer"
    return f"{subject} set for {describe_duration(timer.length_seconds or 0)}. It ends {ends}."


def _start(plan: Starting, context: Context) -> Say:
    change = create_tasks(context.transaction, context.settings, [_draft(plan.title, plan.seconds)])
    return report(_describe_start(change.tasks[0], context), "created", change)


STARTING = Skill(
    intent=INTENT,
    summary="Start a timer, with a name if you like.",
    arguments=NewTimer,
    examples=(
        "rice timer 12 minutes",
        "set a timer for a quarter of an hour",
        "start a 45 second countdown",
        "timer for two and a half hours",
        "put 25 minutes on the clock",
        "time the eggs for six minutes",
        "I need a timer for the laundry",
        "count down three minutes",
        "let me know when 20 minutes are up",
        "get a timer going, 8 mins",
        "another timer for 40 minutes called bread",
        "new timer",
        "could I have a ten minute tea timer",
        "time me for 90 seconds",
        "the cake needs 35 minutes, time it for me",
        "run a countdown for my break",
    ),
    phrases=_PHRASES,
    accepts=_accepts,
    follow_up=_follow_up,
    continues=_continue,
    answers={"length": _take_length},
    handle=_plan,
    effect=Effect("start timers", Starting, _start),
)
