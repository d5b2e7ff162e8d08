"""The skill that gives the forecast."""

from dataclasses import replace
from functools import partial
from zoneinfo import ZoneInfo

from kreo.config.configuration import Configuration
from kreo.domain.errors import InvalidInputError, NotFoundError
from kreo.domain.outcomes import Ask, Failed, Outcome, Request, Say
from kreo.language.when import context_from
from kreo.language.wording import join_words
from kreo.network.errors import NetworkError
from kreo.places.gazetteer import Gazetteer
from kreo.skills.declaration import Context, Plan, Scene, Skill
from kreo.skills.errands import Errand, Findings, Outing
from kreo.skills.weather.following import INTENT, follow_up, settle, take_town
from kreo.skills.weather.reading import read_query
from kreo.skills.weather.recognising import WeatherQuestion, weather_question
from kreo.skills.whereabouts import list_places
from kreo.weather.answer import UNKNOWABLE, answer_query
from kreo.weather.open_meteo import OpenMeteo
from kreo.weather.query import Query
from kreo.weather.towns import Spot, Unclear, choose_match, find_listed, split_regions
from kreo.weather.windows import find_window

_CREDIT = "Weather data by Open-Meteo.com."


class Lookup(Plan):
    query: Query
    spot: Spot | None
    """None for a place that the built-in list lacks."""


def _accepts(question: WeatherQuestion, scene: Scene) -> bool:
    name = question.unexplained
    return not name or Gazetteer.of(scene.settings).find(name, mend_spelling=True) is not None


def _warm_up(question: WeatherQuestion, configuration: Configuration) -> None:
    read_query(question.question, configuration.settings)


def _ask(text: str, query: Query, offered: tuple[str, ...] = ()) -> Ask:
    held = WeatherQuestion(query=query, offered=offered).model_dump(mode="json")
    request = Request(intent=INTENT, arguments=held)
    return Ask(text=text, request=request, detail="town", suggestions=offered)


def _ask_which(query: Query, unclear: Unclear) -> Ask:
    *most, last = unclear.names
    return _ask(f"Do you mean {'; '.join(most)} or {last}?", query, unclear.names)


def _plan(question: WeatherQuestion, context: Context) -> Outcome | Plan:
    settings = context.settings
    query = settle(question, context.dialogue, settings)
    if query.unknowable:
        return Say(text=UNKNOWABLE[query.unknowable])
    spot: Spot | Unclear | None
    if query.place:
        if len(several := list_places(query.place, settings)) > 1:
            return _ask(f"Which first: {join_words(several, 'or')}?", query, tuple(several))
        spot = find_listed(query.place, Gazetteer.of(settings))
    elif home := settings.location:
        spot = Spot(**home.model_dump(), zone=settings.timezone)
    else:
        return _ask("For which town? Start with “I live in” and I'll remember it.", query)
    if isinstance(spot, Unclear):
        return _ask_which(query, spot)
    there = context.now.astimezone(ZoneInfo(spot.zone) if spot else settings.zone)
    try:
        # Before anything is sent for a time that no forecast covers.
        window = find_window(query, replace(context_from(settings, there), now=there))
    except InvalidInputError as error:
        return Failed(text=str(error))
    # Two lookups in one message are told apart by their summaries.
    what = join_words(query.topics).replace("rain_end", "rain's end")
    details = ", ".join(filter(None, [what, window.label]))
    name = spot.name if spot else query.place
    summary = f"ask Open-Meteo about the weather in {name} ({details})"
    return Lookup(summary=summary, query=query, spot=spot)


async def _search(name: str, service: OpenMeteo, gazetteer: Gazetteer) -> Spot | Unclear:
    for town, region in split_regions(name):
        matches = await service.search(town)
        if found := choose_match(matches, town, region, gazetteer.country):
            return found
    if found := find_listed(name, gazetteer, mend=True):
        return found
    raise NotFoundError(f"I can't find a place called “{name}”. Try a larger town nearby.")


async def _fetch(lookup: Lookup, outing: Outing) -> Findings:
    settings, query = outing.settings, lookup.query
    service = OpenMeteo(outing.configuration, outing.now, partial(outing.note_departure, INTENT))
    try:
        spot = lookup.spot or await _search(query.place, service, Gazetteer.of(settings))
        if isinstance(spot, Unclear):
            return _ask_which(query, spot)
        forecast = await service.forecast(spot)
    except NetworkError as error:
        return Failed(text=f"I couldn't get the forecast. {error}")
    answer = answer_query(query, spot, forecast, context_from(settings, outing.now), settings)
    sent = join_words(f"{words} to {host}" for host, words in service.sent)
    account = f"I sent {sent}." if sent else "I had it from a few minutes ago, and sent nothing."
    return answer.model_copy(update={"text": f"{answer.text}\n\n{_CREDIT} {account}"})


WEATHER = Skill(
    intent=INTENT,
    summary="Give the weather forecast, for home or for any town.",
    arguments=WeatherQuestion,
    examples=(
        "what's the weather doing on Saturday",
        "will it be raining at five",
        "forecast for Inverness this weekend",
        "should I pack a brolly",
        "how chilly is it out",
        "is there any frost due tonight",
        "Lisbon weather tomorrow",
        "how windy will it get on Thursday",
        "any chance of snow this week",
        "is it warm enough for shorts today",
        "what's the temperature in Oslo",
        "when will the rain stop",
        "are there storms coming",
        "will it stay dry this afternoon",
        "what's the pollen count today",
        "will I want a coat this evening",
        "how's it looking outside",
    ),
    phrases=(weather_question,),
    accepts=_accepts,
    follow_up=follow_up,
    answers={"town": take_town},
    handle=_plan,
    effect=Errand("ask Open-Meteo for the weather", Lookup, _fetch),
    warm_up=_warm_up,
)
