"""Telling how long the timers have left."""

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from kreo.domain.outcomes import Outcome, Say
from kreo.domain.tasks import Task
from kreo.language.rules import Rule, phrase
from kreo.language.tokens import Sentence, word_set
from kreo.language.wording import describe_duration
from kreo.skills.declaration import Arguments, Context, Scene, Skill
from kreo.skills.questions import asked, continuation
from kreo.skills.tasks.describing import UNNAMED_TIMER, describe_line, number_lines, show
from kreo.skills.tasks.finding import refer
from kreo.skills.tasks.matching import content_words, unmatched
from kreo.skills.tasks.vocabulary import wording
from kreo.skills.timers.finding import (
    NOUN,
    any_timer,
    find_timers,
    is_timer_in_hand,
    list_timers,
    named_timer,
    names_timers,
)
from kreo.skills.times import time_context

INTENT = "timer.show"
_MOST_SHOWN = 20


class TimerQuestion(Arguments):
    timer: str = Field(default="", description="The words that say which timer is meant.")
    wants_length: SkipJsonSchema[bool] = False
    """It asks what the timer was set for, or how long it has run."""
    vague: SkipJsonSchema[bool] = False
    """The words, such as "what's left", are about timers only straight after talk of one."""


_SLOTS: dict[str, Rule[object]] = {
    "timer": any_timer,
    "named": named_timer,
    # "Give me a ten minute timer" asks for a new one.
    "known": named_timer.map_span(
        lambda text, span: None if span.words[0] in ("a", "an") else text
    ),
    "NOUN": NOUN,
    "LONG": phrase(
        "how (long[s]|much (longer|[more] time[s])|many [more] (minutes|mins|seconds|secs|hours))"
    ),
    "LEFT": phrase("left [to (go|run)]|remaining|remain[s]|to go"),
    "HAVE": phrase(
        "is [there|it]|are [there]|(do|have) (i|we) [still] (have|got)|(i|we) (have|got)"
    ),
    "GOING": phrase("running|going|on|set|active|ticking|counting [down]|on the go|paused"),
    "OVER": phrase(
        "done|ready|up|over|due|finish[es|ed]|end[s|ed]|(go|goes|going|gone) off|ring[s]|run[s] out"
    ),
    "NOW": phrase("[right] now|yet|at the moment|currently|still|again"),
}


def _rule(*wordings: str, wants_length: bool = False, vague: bool = False) -> Rule[TimerQuestion]:
    rule = asked(wording(*(f"({one}) [{{NOW}}]" for one in wordings), **_SLOTS))
    return rule.map_span(
        lambda said, span: said or ({"named": "timers"} if NOUN.search(span.sentence) else {})
    ).build(
        lambda timer="", named="", known="": TimerQuestion(
            timer=timer or named or known, wants_length=wants_length, vague=vague
        )
    )


_PHRASES = (
    NOUN.map_span(
        lambda _, span: (
            TimerQuestion(timer="timers") if "?" in span.source.tokens[-1].after else None
        )
    ),
    _rule(
        "{LONG} (was|is|did (i|you|we) set) {timer} [set] for",
        "what (was|is|did (i|you|we) set) {named} [set] (for|to)",
        "{LONG} has {timer} been (running|going|on|in) [for]",
        "{LONG} has (passed|gone [by]|elapsed) on {timer}",
        wants_length=True,
    ),
    _rule(
        "{LONG} [{HAVE}] [{LEFT}] (on|for|in|of|with) {timer}",
        "{LONG} [{HAVE}] [{LEFT}] (until|till|til|before) {timer} [[is|are] {OVER}]",
        "{LONG} (has|have|does|do) {timer} [still] [got|have|need] [{LEFT}]",
        "{LONG} {timer} [still] (has|have) [got] [{LEFT}]",
        "{LONG} [{HAVE}] {LEFT}|how much (longer|time) [{HAVE}]",
        "(what's|how much [is]) [{LEFT}] on {named}|(what's|how much [is]) {LEFT} (on|for) {timer}",
        "[what's] [the] (time {LEFT}|remaining time) [(on|for|in|of) {timer}]",
        "[what's] [the] (status|state|time) (of|on|for) {named}",
        "(when[s]|what time) [is|are|does|do|will] {timer} [be|going to [be]] {OVER}",
        "(is|are|has|have|did) {timer} [nearly|almost] {OVER}",
        "(is|are) {named} [still] {GOING}",
        "(how's|how are|where's|where are) {named} [doing|going|looking|getting on|at|up to]",
        "(how's|how are) {timer} (doing|looking|getting on|coming along)",
        "what's {named} (at|on|say|saying|up to)|what does {named} say",
        "({SHOW}|check on) {known} [status]",
        "which {NOUN} [will] {OVER} (first|next|soonest|last)",
        "{named} (status|check|update|left|remaining|time left)"
        "|[my|the|all [my]|active|running] timers",
        "(what|which|how many) {NOUN} [{HAVE}|did (i|we) set] [still] [{GOING}]",
        "(what are|what's) (my|our) [active|current|running] {NOUN}",
        "(do (i|we) [still] have|have (i|we) [still] (got|set)|(is|are) there [still]"
        "|did (i|we|you) (set|start)) {named} [still] [{GOING}]",
        "any {NOUN} [still] [{GOING}]|is {named} [still] {GOING}",
    ),
    _rule("how long|how much time|what's left|how's it going|status|and now", vague=True),
)
_ANOTHER = phrase("{start} [on|for] {timer}", start=continuation, timer=any_timer)


_LONGEST_LOOSE = 12
_ASKING = phrase("what[s]|where[s]|hows|is|has|did")
_ASKING_TIME = phrase(
    "how (long[s]|much time|many (minutes|mins))|much longer|when[s]|what time|time left"
)
_ASKING_PROGRESS = phrase("where (are we|am i)|how (are we|am i|far)|status|update on|progress")
#: These ask how to cook the pasta or use a timer, and not what the timer says.
_ADVICE = word_set(
    """should cook boil bake roast take takes keep last make normally usually best if would invented
    can could set cancel pause stop add why"""
)


def _accepts(question: TimerQuestion, scene: Scene) -> bool:
    if question.vague:
        return is_timer_in_hand(scene) and not scene.earlier
    if names_timers(question.timer):
        return True
    # Without a timer, "how long is left" is about something else, unless nothing else is in hand.
    if not question.timer and not scene.dialogue.turns:
        return True
    return bool(find_timers(question.timer, scene))


def _follow_up(sentence: Sentence, scene: Scene) -> TimerQuestion | None:
    """Reads "and the rice?", and "pasta timer" when there is one."""
    said = _ANOTHER.whole(sentence) if scene.dialogue.last_request(INTENT) else None
    words = said["timer"] if said else named_timer.whole(sentence)
    if words and find_timers(words, scene):
        return TimerQuestion(timer=words)
    return _read_loosely(sentence, scene)


def _read_loosely(sentence: Sentence, scene: Scene) -> TimerQuestion | None:
    """Any short question of time that names a running timer. Reading one out can do no harm."""
    if len(sentence) > _LONGEST_LOOSE or sentence.key_set & _ADVICE:
        return None
    has_noun, asks_time = NOUN.search(sentence), _ASKING_TIME.search(sentence)
    asks_progress = _ASKING_PROGRESS.search(sentence)
    if not (asks_time or asks_progress or (has_noun and _ASKING.matches(sentence))):
        return None
    timers = list_timers(scene)
    for timer in timers:
        name = content_words(Sentence(timer.title)) if timer.title != UNNAMED_TIMER else ()
        if name and not unmatched(name, sentence.words):
            return TimerQuestion(timer=timer.title)
    return TimerQuestion(timer="timers") if timers and has_noun else None


def tell_timer(timer: Task, context: Context) -> str:
    return f"{describe_line(timer, time_context(context))}."


def _tell_length(timer: Task, context: Context) -> str:
    whole_seconds = timer.length_seconds or 0
    left_seconds = timer.paused_seconds or 0
    if timer.due_at:
        left_seconds = max(round(timer.due_at.timestamp() - context.now.timestamp()), 0)
    run = describe_duration(whole_seconds - left_seconds)
    return f" It was set for {describe_duration(whole_seconds)}, and has run for {run}."


def _answer(question: TimerQuestion, context: Context) -> Outcome:
    every = list_timers(context)
    if not every:
        return Say(text="You have no timers running.")
    meant = find_timers(question.timer, context) if question.timer else every
    timers = (meant or every)[:_MOST_SHOWN]
    missing = "" if meant or refer(question.timer).pronoun else "I can't find that timer. "
    if len(timers) == 1:
        length = _tell_length(timers[0], context) if question.wants_length else ""
        return show(f"{missing}{tell_timer(timers[0], context)}{length}", timers)
    lines = number_lines([tell_timer(timer, context) for timer in timers])
    heading = f"You have {len(meant or every)} timers:"
    return show(f"{missing}{heading}\n\n{lines}", timers, numbered=True)


SHOWING = Skill(
    intent=INTENT,
    summary="Tell how long your timers have left.",
    arguments=TimerQuestion,
    examples=(
        "how long is left on the rice",
        "what timers have I got going",
        "how much longer on my timer",
        "check the egg timer",
        "when does the oven timer go off",
        "is the countdown still running",
        "timer status",
        "how many minutes are left on the timer",
        "any timers on?",
        "show all my timers",
        "has the tea timer finished",
        "what did I set that timer for",
        "how's the laundry timer doing",
        "time remaining",
        "is my timer nearly up",
    ),
    phrases=_PHRASES,
    accepts=_accepts,
    follow_up=_follow_up,
    handle=_answer,
)
