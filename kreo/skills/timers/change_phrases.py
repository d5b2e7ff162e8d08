"""The ways to pause, resume, restart, extend or shorten a timer."""

from typing import Literal

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from kreo.language.durations import unit
from kreo.language.numbers import digits
from kreo.language.rules import Rule, phrase, repeated
from kreo.language.tokens import Sentence
from kreo.skills.tasks.choosing import Targeted
from kreo.skills.tasks.vocabulary import wording
from kreo.skills.timers.finding import (
    any_timer,
    named_timer,
)
from kreo.skills.timers.lengths import said_length, said_measure

Move = Literal["pause", "resume", "restart", "extend", "shorten", "reset"]


class TimerChange(Targeted):
    move: Move | None = Field(default=None, description="`reset` gives it a new length.")
    length: str = Field(default="", description="The time to add, take off or reset it to.")
    needs: SkipJsonSchema[Literal["timer", "pause", "mention"] | None] = None
    """What everyday words need before they count: a timer, a paused one, or talk of one."""


_SLOTS: dict[str, Rule[object]] = {
    "task": any_timer,
    "named": named_timer,
    "length": said_length,
    "measure": said_measure,
    "OLD": said_length,
    "MORE": phrase("another|an (extra|additional)|a further|extra"),
    "AWHILE": phrase(
        "for (a (bit|sec|second|moment|minute|while|mo)|now)|a (sec|second|moment)|now"
    ),
}


def _rule(move: Move, *wordings: str, needs: str | None = None) -> Rule[TimerChange]:
    return wording(*wordings, **_SLOTS).build(
        lambda task="", named="", length="", measure="": TimerChange.model_validate(
            {"move": move, "task": task or named, "length": length or measure, "needs": needs}
        )
    )


PHRASES = (
    _rule(
        "pause",
        "[hit|press] pause [[on] {task}] [{AWHILE}]",
        "(hold|freeze|suspend) {named} [{AWHILE}]|put {task} on (hold|pause)|{named} pause",
        "(hold|freeze) (it|that) [right] [there]|(stop|hold|freeze) the clock",
        "stop {task} for a (bit|sec|second|moment|minute|while|mo)",
    ),
    _rule(
        "resume",
        "(resume|unpause|un pause|unfreeze) [{task}] [again|now]|{named} resume",
        "(continue|carry on|keep going) [with] {named}|take {task} off (hold|pause)",
    ),
    _rule(
        "resume",
        "(continue|carry on|keep going|go on) [[with] {task}]|go|start|play|go again",
        "(start|get|set|turn|put) {task} [back] [up|going|running|on] [again]"
        "|(let|keep) {task} (run|running|going) [again]",
        needs="pause",
    ),
    _rule(
        "reset",
        "(reset|restart|change|switch|adjust|update|edit|correct|alter) {task} (to|for|at|with)"
        " {measure} [instead]",
        "(reset|restart|change|switch|adjust|update) {named} (to|for) {length} [instead]",
        "make {named} [for] {length} [instead]",
        "(cut|shorten|reduce|extend|increase|bump|put|turn) {task} [down|up] to {length}",
    ),
    _rule(
        "reset",
        "(set|make) {task} [to|for] {measure} instead|set {task} to {measure}",
        needs="timer",
    ),
    _rule(
        "restart",
        "(restart|reset|re start|redo|rerun|repeat) {task} [again|from the (start|beginning|top)]",
        "(start|run) {named} [over|again] (over|again|from (the (start|beginning|top)|scratch))",
    ),
    _rule(
        "restart",
        "restart|reset|same again|start [{task}] (over|again)|run {task} again",
        needs="mention",
    ),
    _rule(
        "shorten",
        "(take|knock|shave|cut|chop|remove|subtract|deduct|drop|trim) [off|away] {length}"
        " (off [of]|from) {task}",
        "(take|knock|shave|cut) (off {measure}|{measure} (off|away))"
        "|(subtract|minus|remove) {measure}",
        "(shorten|reduce|cut|decrease|trim) {task} [down] [[by] {length}]",
        "make {task} {length} (shorter|less)|{measure} (less|fewer|off) [(on|for) {task}|{task}]",
    ),
    _rule(
        "extend",
        "(add|put|stick|tack|throw|chuck|pop|bung) [on] [{MORE}] {length} [more|extra]"
        " (to|onto|on to) {task}",
        "(put|stick) {MORE} {length} on|(bump|push|move|turn) {task} (up|back) [by] {length}",
        "(add [on]|(tack|stick|put|throw) on) [{MORE}] {measure} [more|extra|on] [(on|for) {task}]",
        "[put|stick|tack|i need|give me] {MORE} {length} (on|for) {task}",
        "(extend|lengthen|increase|prolong) {task} [[by|for] [{MORE}] {length} [more]]",
        "extend [by|for] [{MORE}] {length}|add (more|some [more]|extra) time (to|on) {task}",
        "give {task} ({MORE} {length}|{length} (more|longer|extra))|make {task} {length} longer",
        "{task} need[s] ({MORE} {length}|{length} (more|longer))",
        "{named} (plus|+|add) {length}|(plus|+) {measure}",
        "[give me|i need] ({MORE} {measure}|{measure} (more|longer)) [(on|for) {task}]",
    ),
    # In "5 more minutes", the word that asks for more is inside the length.
    _rule(
        "extend",
        "[put|stick|pop|give me|i need] {measure} [on|(on|for) {task}]|give {task} {measure}"
        "|{task} need[s] {measure}",
    ).where(lambda change: bool({"more", "extra", "another"} & {*Sentence(change.length).words})),
    _rule("shorten", "(take|knock|shave|cut) (off {length}|{length} off)", needs="mention"),
    _rule("extend", "(put|stick) {measure} on {named}|add (on|{MORE}) {length}", needs="timer"),
    _rule(
        "reset",
        "(make|change) (it|that) [to|for] [a|an] {length} [timer|one] [instead]",
        "{length} (instead|(not|rather than|instead of) {OLD})|not {OLD} [but] {length}",
        needs="mention",
    ),
)
LENGTH_ANSWER = phrase("[by|to|for|another] {length} [more]", length=said_length)
_DIGIT = phrase("zero|oh|one|two|three|four|five|six|seven|eight|nine")
_SPELT_OUT = repeated(_DIGIT).where(lambda spelt: len(spelt) > 1) | digits
CORRECTION = phrase(
    "{MARK} [for] ({length} [[as in] {SPELT}|not {OLD}]|{unit} [not {WRONG}])",
    "{unit} not {WRONG}|{length} ([as in] {SPELT}|sorry|i (meant|mean|said))",
    MARK=repeated(
        phrase(
            "no|nope|sorry|actually|wait|oops|i (said|meant|mean)|rather|better|say|let's (say|do)",
            "[it|that] should (be|have been)",
        )
    ),
    length=said_length,
    OLD=said_length,
    SPELT=_SPELT_OUT,
    unit=unit,
    WRONG=unit,
)
