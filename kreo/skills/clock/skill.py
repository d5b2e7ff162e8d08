"""The skill that tells the time and the date."""

from collections.abc import Callable
from typing import Any

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from kreo.config.configuration import Configuration
from kreo.config.settings import Settings
from kreo.domain.errors import InvalidInputError, NotFoundError
from kreo.domain.outcomes import Failed, Outcome, Say
from kreo.language.rules import either, phrase
from kreo.language.tokens import Sentence
from kreo.language.when import TimeContext, When, combine
from kreo.language.when.model import CalendarDay
from kreo.places.gazetteer import Gazetteer
from kreo.skills.clock import calendar, world
from kreo.skills.clock.gist import read_gist
from kreo.skills.clock.queries import bare_date, query, timed, unit_asked, unknown_place
from kreo.skills.clock.query import Query
from kreo.skills.declaration import Arguments, Context, Scene, Skill
from kreo.skills.questions import continuation, continued, reread
from kreo.skills.sums.units import unit
from kreo.skills.tasks.finding import load_just_spoken
from kreo.skills.times import time_context
from kreo.skills.whereabouts import HERE, dated, is_prominent, list_places, place_name

INTENT = "clock"

_ABOUT_CLOCKS: dict[str, Callable[[Query, TimeContext, Settings], Say]] = {
    "time": world.answer_time,
    "date": world.answer_date_there,
    "convert": world.answer_conversion,
    "difference": world.answer_difference,
    "zone": world.answer_zone,
    "rezone": world.answer_rezone,
    "change": world.answer_change,
}
_ABOUT_DAYS: dict[str, Callable[[Query, TimeContext], Say]] = {
    **dict.fromkeys(("until", "since", "between"), calendar.answer_count),
    "week": calendar.answer_week,
    "leap": calendar.answer_leap,
    "length": calendar.answer_length,
}


class ClockQuestion(Arguments):
    question: str = Field(default="", description="The question, in the user's words.")
    query: SkipJsonSchema[Query | None] = None


_any_query = either(query, unknown_place)
_quoted = either(_any_query, bare_date)
_fragment = continued(
    phrase(
        "[what's that] in {unit}|how many {unit} [is that]",
        "[until|till|since|for] {when}|[at] {clock}",
        "[what's that] [over] [in|for|with] {place} [time]",
        unit=unit_asked,
        when=dated,
        clock=timed,
        place=place_name,
    )
)


def _names_places(found: Query, settings: Settings) -> bool:
    if found.evidence == "plain":
        return True
    if all(unit.whole(Sentence(name)) for name in (found.place, found.other)):
        # "5 miles in km" has the shape of "5 London in Paris".
        return False
    gazetteer, is_weak = Gazetteer.of(settings), found.evidence == "weak"
    places = list_places(found.place, settings) if found.kind == "time" else [found.place]
    names = {*places, found.other} - {""}
    if is_weak:
        return all(name != HERE and is_prominent(gazetteer.find_clock(name)) for name in names)
    if found.kind == "convert" and names <= {HERE} and not (found.when and found.when.zone):
        return False
    return all(gazetteer.find_clock(name, mend_spelling=True) for name in names - {HERE})


def _accepts(asked: ClockQuestion, scene: Scene) -> bool:
    found = asked.query
    if found is None or (found.refers_back and scene.dialogue.day is None):
        return False
    if found.refers_back and found.kind == "until" and not found.unit and load_just_spoken(scene):
        # "How long until that" wants the hours to the task, and not the days.
        return False
    last = scene.dialogue.last_request(INTENT)
    if found.refers_back and found.evidence == "weak" and not last:
        # "What weekday is it" is about today, unless a date has just been worked out.
        return False
    if (
        found.refers_back
        and found.unit
        and last
        and (last.arguments.get("query") or {}).get("kind") in ("since", "between")
    ):
        # "How many weeks is that" is then the same span in another unit.
        return False
    return _names_places(found, scene.settings)


def _amend(last: Query, said: dict[str, Any]) -> dict[str, Any] | None:
    """The fields of the last question that a fragment changes."""
    if "unit" in said:
        return said if last.kind in ("until", "since", "between") else None
    if "place" in said:
        if last.kind not in _ABOUT_CLOCKS or last.kind == "rezone":
            return None
        if last.kind == "convert" and last.other == HERE and last.when:
            return {"place": said["place"], "when": last.when.but(zone=None)}
        return {"other" if last.kind in ("convert", "difference") else "place": said["place"]}
    new: When = said.get("when") or said["clock"]
    if last.kind == "convert" and last.when:
        return {"when": combine(last.when, new)}
    if "clock" in said:
        is_abroad = last.kind in ("time", "difference") and (last.place or last.other)
        to = {"kind": "convert", "place": HERE, "other": last.other or last.place, "when": new}
        return to if is_abroad else None
    if last.kind in ("time", "zone", "rezone", "change"):
        return None
    return {"end" if last.kind == "between" else "when": new, "refers_back": False}


def _follow_up(sentence: Sentence, scene: Scene) -> ClockQuestion | None:
    if bare := bare_date.whole(sentence):
        return ClockQuestion(query=bare)
    return _read_fragment(sentence, scene) or _read_loosely(sentence, scene)


def _read_loosely(sentence: Sentence, scene: Scene) -> ClockQuestion | None:
    found = read_gist(sentence)
    return ClockQuestion(query=found) if found and _names_places(found, scene.settings) else None


def _read_fragment(sentence: Sentence, scene: Scene) -> ClockQuestion | None:
    request = scene.dialogue.last_request(INTENT)
    if request is None:
        return None
    last = _read(ClockQuestion.model_validate(request.arguments), scene.settings)
    if last is None or not len(sentence):
        return None
    # "Nice" after the time is no town, while "and Nice?" is.
    is_marked = continuation.matches(sentence) or "?" in sentence.tokens[-1].after
    evidence = "likely" if is_marked or sentence.word(0) == "in" else "weak"
    for said in _fragment.wholes(sentence):
        if changes := _amend(last, said):
            named = Query(kind="time", place=said.get("place", ""), evidence=evidence)
            if _names_places(named, scene.settings):
                return ClockQuestion(query=last.model_copy(update=changes))
    return None


def _read(asked: ClockQuestion, settings: Settings) -> Query | None:
    if asked.query:
        return asked.query
    readings = reread(_quoted, asked.question)
    return next((found for found in readings if _names_places(found, settings)), None)


def _warm_up(asked: ClockQuestion, configuration: Configuration) -> None:
    _read(asked, configuration.settings)


def _handle(asked: ClockQuestion, context: Context) -> Outcome:
    found = _read(asked, context.settings)
    if found is None:
        return Failed(
            text="I couldn't read that as a question about the time or the date. "
            "Try “time in Tokyo”, “3pm London in New York” or “how many days until 1 June”."
        )
    if found.refers_back and (day := context.dialogue.day):
        found = found.model_copy(update={"when": When(day=CalendarDay.on(day))})
    try:
        if found.kind in _ABOUT_DAYS:
            return _ABOUT_DAYS[found.kind](found, time_context(context))
        return _ABOUT_CLOCKS[found.kind](found, time_context(context), context.settings)
    except (InvalidInputError, NotFoundError) as error:
        return Failed(text=str(error))


CLOCK = Skill(
    intent=INTENT,
    summary="Tell the time and date anywhere, convert between time zones, and count days.",
    arguments=ClockQuestion,
    examples=(
        "time in Nairobi",
        "how many days until 14 August",
        "have you got the time",
        "how late is it over in Auckland",
        "what's the date next Thursday",
        "which day of the week was 20 July 1969",
        "what's 2pm Berlin time in Chicago",
        "when it's 7am in Seoul what time is it here",
        "how many hours ahead is Singapore",
        "time difference between Lisbon and Toronto",
        "which time zone is Anchorage in",
        "what date is six weeks from tomorrow",
        "how many weeks since New Year's Day",
        "days between 3 May and 19 September",
        "what week number are we in",
        "is 2100 a leap year",
        "when do the clocks go back",
        "when's the next bank holiday",
        "what's the date in Fiji",
        "what year are we in",
    ),
    phrases=(_any_query.map(lambda found: ClockQuestion(query=found)),),
    accepts=_accepts,
    follow_up=_follow_up,
    handle=_handle,
    warm_up=_warm_up,
)
