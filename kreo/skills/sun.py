"""The skill that tells when the sun rises and sets."""

from dataclasses import replace
from datetime import date, timedelta, tzinfo
from typing import Any, Literal
from zoneinfo import ZoneInfo

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from kreo.config.configuration import Configuration
from kreo.config.settings import Settings
from kreo.domain.errors import InvalidInputError, NotFoundError
from kreo.domain.outcomes import Ask, Failed, Focus, Outcome, Request, Say
from kreo.domain.value import Value
from kreo.language.rules import Rule, either, phrase, repeated, words
from kreo.language.tokens import Sentence
from kreo.language.when import When
from kreo.language.wording import (
    describe_day,
    describe_duration,
    describe_time,
    join_words,
    name_near_day,
)
from kreo.places.gazetteer import Gazetteer
from kreo.places.sun import SunDay, SunEvent, compute_sun_day
from kreo.skills.clock.calendar import find_day
from kreo.skills.declaration import Arguments, Context, Scene, Skill
from kreo.skills.questions import asked, continuation, continued, reread
from kreo.skills.times import time_context
from kreo.skills.whereabouts import HERE, dated, is_prominent, locate, place_name

INTENT = "sun"
SET_HOME = "location.set"

Topic = SunEvent | Literal["daylight"]


class SunQuery(Value):
    topics: tuple[Topic, ...]
    when: When | None = None
    place: str = HERE
    is_countdown: bool = False


class SunQuestion(Arguments):
    question: str = Field(default="", description="The question, in the user's words.")
    query: SkipJsonSchema[SunQuery | None] = None


_NOUNS: dict[str, Topic] = {
    "sunrise|sun rise|sunup|sun up|daybreak": "sunrise",
    "sunset|sun set|sundown|sun down": "sunset",
    "dawn|first light": "dawn",
    "dusk|nightfall|last light|twilight": "dusk",
}
_nouns = repeated(words(_NOUNS), phrase("and|&|/|or"))
_HAPPENINGS: dict[str, tuple[Topic, ...]] = {
    "[the] sun [going to] (rise[s]|rising|(come[s]|coming|came|be) up|up|rose)": ("sunrise",),
    "[the] sun [going to] (set[s]|setting|(go|goes|going|went) down)": ("sunset",),
    "[the] sun rise[s] and set[s]": ("sunrise", "sunset"),
    "it [going to|start[s] [to]] [get[s]|getting|be|go|goes] dark [outside|out]": (
        "sunset",
        "dusk",
    ),
    "it [going to|start[s] [to]] [get[s]|getting|be] light [outside|out]": ("dawn", "sunrise"),
}
_detail = phrase(
    "{when}|(in|at|for|over) {place}|{place}|(for|at) {when}|be|happen|time[s]|these days|now",
    "this (morning|evening)|in the (morning|evening)",
    when=dated,
    place=place_name.where(lambda name: name != HERE),
) | phrase("[around|round] here|at home|where i (am|live)")
_SLOTS: dict[str, Rule[object]] = {
    "topics": _nouns,
    "happens": words(_HAPPENINGS),
    "what_time": phrase("when[s]|[at] what time[s]|how (early|late)"),
    "does": phrase("is|are|was|does|did|will|would"),
    "owner": words({"todays|tonights": "today", "tomorrows": "tomorrow"}).map(
        lambda name: dated.whole(Sentence(name))
    ),
    "details": repeated(_detail).where(lambda details: len(details) <= 3),
}


def _make(said: dict[str, Any], **fixed: object) -> SunQuery | None:
    fields = {"topics": said.get("topics") or said.get("happens"), "when": said.get("owner")}
    named = [(key, value) for detail in said.get("details", ()) for key, value in detail.items()]
    if len(named) > len(dict(named)):
        return None
    return SunQuery.model_validate(fields | dict(named) | fixed)


_query: Rule[SunQuery] = asked(
    either(
        phrase(
            "[{what_time} [{does}]|what's|what are] [the time[s] (of|for)] [the [next]|{owner}]"
            " {topics} [is] [{details}]",
            "{what_time} [{does}] {happens} [{details}]",
            "(is|has) {happens} yet",
            **_SLOTS,
        ).map(_make),
        phrase(
            "(how long|how much time|how many (hours|minutes)) [is it|is left|left|have i got]"
            " (until|till|til|to|before) ({topics}|{happens}) [{details}]",
            **_SLOTS,
        ).map(lambda said: _make(said, is_countdown=True)),
        phrase("how much (daylight|light) [is|do (i|we) have] left [{details}]", **_SLOTS).map(
            lambda said: _make(said, topics=("sunset",), is_countdown=True)
        ),
        phrase(
            "(how many hours of|how much|hours of) (daylight|sunlight|light)"
            " [(is|are) there|(do|will) (i|we) (get|have)|will there be] [{details}]",
            "[what's] [the|{owner}] (day length|length of [the] day|daylight hours) [{details}]",
            "how long (is|will) (the day|it light [for]) [{details}]",
            **_SLOTS,
        ).map(lambda said: _make(said, topics=("daylight",))),
    )
)
_fragment = continued(phrase("[the] [{topics}] [{details}]", **_SLOTS))


def _names_place(query: SunQuery, settings: Settings, *, is_plain: bool = True) -> bool:
    if query.place == HERE:
        return True
    place = Gazetteer.of(settings).find(query.place, mend_spelling=is_plain)
    return place is not None and (is_plain or is_prominent(place))


def _accepts(question: SunQuestion, scene: Scene) -> bool:
    return question.query is not None and _names_place(question.query, scene.settings)


def _read(question: SunQuestion, settings: Settings) -> SunQuery | None:
    if question.query:
        return question.query
    readings = list(reread(_query, question.question))
    known = (query for query in readings if _names_place(query, settings))
    return next(known, readings[0] if readings else None)


def _follow_up(sentence: Sentence, scene: Scene) -> SunQuestion | None:
    request = scene.dialogue.last_request(INTENT)
    if request is None:
        return None
    last = _read(SunQuestion.model_validate(request.arguments), scene.settings)
    if last is None or not len(sentence):
        return None
    is_plain = bool(continuation.matches(sentence)) or "?" in sentence.tokens[-1].after
    for said in _fragment.wholes(sentence):
        new = _make({"topics": last.topics} | said) if said else None
        if new and _names_place(new, scene.settings, is_plain=is_plain):
            changes = {name: value for name, value in new if value and value != HERE}
            if changes != {"topics": last.topics} or "topics" in said:
                return SunQuestion(query=last.model_copy(update=changes))
    return None


def _tell(topic: Topic, sun: SunDay, day: date, locale: str) -> str:
    if topic == "daylight":
        return f"there are {describe_duration(sun.daylight.total_seconds())} of daylight"
    if at := sun.times.get(topic):
        late = " the next morning" if at.date() > day else " the night before" * (at.date() < day)
        return f"{topic} is at {describe_time(at, locale)}{late}"
    if sun.daylight and "sunrise" in sun.times and topic in ("dawn", "dusk"):
        return f"there is no {topic}, as it never gets fully dark"
    return f"there is no {topic}, as the sun stays {'up' if sun.daylight else 'down'} all day"


def answer_sun(query: SunQuery, context: Context) -> Say:
    settings, times = context.settings, time_context(context)
    zone: tzinfo = settings.zone
    if query.place == HERE and settings.location:
        home = settings.location
        name, latitude, longitude = home.name, home.latitude, home.longitude
    else:
        place = locate(query.place, settings)
        place = place.cities[0] if place.cities else place
        name, latitude, longitude = place.full_name, place.latitude, place.longitude
        zone = ZoneInfo(place.zone)
    there = replace(times, now=times.now.astimezone(zone))
    day = find_day(query.when, there)
    sun = compute_sun_day(latitude, longitude, zone, day)
    upcoming = [at for topic, at in sun.times.items() if topic in query.topics]
    if query.when is None and upcoming and max(upcoming) < there.now:
        day += timedelta(days=1)
        sun = compute_sun_day(latitude, longitude, zone, day)
        upcoming = [at for topic, at in sun.times.items() if topic in query.topics]
    facts = join_words(_tell(topic, sun, day, times.locale) for topic in query.topics)
    joint = " " if name_near_day(day, there) else " on "
    text = f"In {name}{joint}{describe_day(day, there)}, {facts}"
    text += " local time" * (there.now.utcoffset() != times.now.utcoffset() and bool(upcoming))
    if query.is_countdown and (ahead := [at for at in upcoming if at > there.now]):
        minutes = round((ahead[0].timestamp() - there.now.timestamp()) / 60)
        text += f". That's in {describe_duration(minutes * 60)}"
    return Say(text=f"{text}.", focus=Focus(day=day))


def _warm_up(question: SunQuestion, configuration: Configuration) -> None:
    _read(question, configuration.settings)


def _handle(question: SunQuestion, context: Context) -> Outcome:
    query = _read(question, context.settings)
    if query is None:
        return Failed(
            text="I couldn't read that. Try “when's sunset” or “sunrise in Oslo on Friday”."
        )
    if query.place == HERE and context.settings.location is None:
        return Ask(
            text="Which town do you live in? I'll keep it for sunrise and sunset.",
            request=Request(intent=SET_HOME, arguments={"then": query.model_dump(mode="json")}),
            detail="place",
        )
    try:
        return answer_sun(query, context)
    except (InvalidInputError, NotFoundError) as error:
        return Failed(text=str(error))


SUN = Skill(
    intent=INTENT,
    summary="Tell when the sun rises and sets, and how long the day is.",
    arguments=SunQuestion,
    examples=(
        "what time is sunset on Saturday",
        "sunrise in Reykjavik tomorrow",
        "when does the sun come up",
        "what time does the sun go down in Madrid",
        "when will it get dark tonight",
        "how early does it get light",
        "sunrise and sunset times for 21 June",
        "how long until sundown",
        "how much daylight is left",
        "how many hours of daylight are there on Christmas Day",
        "when is dawn tomorrow",
        "what time is dusk",
        "first light on Sunday",
        "has the sun set yet",
        "how long is the day in Helsinki",
        "tomorrow's sunrise time",
    ),
    phrases=(_query.map(lambda query: SunQuestion(query=query)),),
    accepts=_accepts,
    follow_up=_follow_up,
    handle=_handle,
    warm_up=_warm_up,
)
