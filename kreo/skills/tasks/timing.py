"""The time in a request: reading it, asking about it, and taking the answer."""

from datetime import date, datetime
from typing import TypeVar

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from kreo.domain.outcomes import Ask
from kreo.domain.tasks import DayOrTime, Task
from kreo.domain.value import Value
from kreo.language.rules import phrase
from kreo.language.tokens import Sentence
from kreo.language.when import (
    DateOnly,
    Doubt,
    Moment,
    Series,
    TimeContext,
    When,
    answer_doubt,
    any_when,
    extract_when,
    resolve,
)
from kreo.language.wording import describe_date
from kreo.skills.answer import YES
from kreo.skills.declaration import Arguments, Scene
from kreo.skills.quotes import read_words
from kreo.skills.tasks.choosing import amend, ask
from kreo.skills.tasks.loose_times import read_padded_time
from kreo.skills.times import time_context

Timing = Moment | DateOnly | Series

#: A time as people give it when one is expected: "make it 4", "Friday instead".
loose_when = phrase(
    "[let's|how about|what about|maybe|i meant|i mean|i said|it's|just]"
    " [say|make it|make that|do|do it|try|go with|go for|set it|remind me] [for|to]"
    " [about|around|like|the] {when} [ish] [instead|then|is (fine|good|ok)|works|will do|would"
    " be (good|great|fine)|i guess|i think]",
    when=any_when,
).build(lambda when: when)


class Timed(Arguments):
    when: str = Field(default="", description="The words that give the time, date or repeat.")
    reading: SkipJsonSchema[When | None] = None
    candidates: SkipJsonSchema[tuple[When, ...]] = ()
    """The readings that a question offered."""

    def read_when(self) -> When | None:
        if self.reading or not self.when:
            return self.reading
        sentence = read_words(self.when)
        return loose_when.whole(sentence) or extract_when(sentence)[0]


class Schedule(Value):
    """A timing in the form that the store takes, and a plan can hold."""

    due_at: DayOrTime
    rrule: str | None = None
    timezone: str | None = None

    @classmethod
    def of(cls, timing: Timing) -> "Schedule":
        if isinstance(timing, Series):
            first = timing.first.replace(tzinfo=None)
            return cls(due_at=first, rrule=timing.rrule, timezone=timing.zone)
        return cls(due_at=timing.at if isinstance(timing, Moment) else timing.day)


T = TypeVar("T", bound=Timed)
_WHICH = phrase(
    "[the] (first|former|earlier|sooner|coming|next) [one]|the one [that's] coming [up]",
    "(when|after) i (wake|get) up|after (i've slept|i sleep)",
).means(0) | phrase("[the] (second|latter|later|last) [one]").means(-1)


def timing_of(task: Task) -> Timing | None:
    if task.rrule and task.starts_at:
        return Series(task.starts_at, task.rrule, task.timezone)
    return timing_at(task.due_at.date() if task.due_at and task.all_day else task.due_at)


def timing_at(at: date | None) -> Moment | DateOnly | None:
    if at is None:
        return None
    return Moment(at) if isinstance(at, datetime) else DateOnly(at)


def ask_doubt(doubt: Doubt, intent: str, arguments: Timed, times: TimeContext) -> Ask:
    offered = [resolve(candidate, times) for candidate in doubt.candidates]
    days = [
        one.at.date() if isinstance(one, Moment) else one.day
        for one in offered
        if isinstance(one, Moment | DateOnly)
    ]
    suggestions = (
        ["Yes"]
        if len(offered) == 1
        else list(dict.fromkeys(describe_date(day, times) for day in days))
    )
    return ask(
        doubt.question, intent, amend(arguments, candidates=doubt.candidates), "when", suggestions
    )


def read_time_answer(held: T, sentence: Sentence, scene: Scene) -> T | None:
    if held.candidates:
        which = (
            0
            if len(held.candidates) == 1 and YES.whole(sentence) is not None
            else _WHICH.whole(sentence)
        )
        if which is not None:
            return amend(held, reading=held.candidates[which], candidates=())
    answer, asked = loose_when.whole(sentence) or read_padded_time(sentence), held.read_when()
    if answer is None:
        return None
    reading = answer_doubt(asked, held.candidates, answer, time_context(scene)) if asked else answer
    return amend(held, reading=reading, candidates=())
