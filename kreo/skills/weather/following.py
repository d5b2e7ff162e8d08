"""Questions about the weather that lean on what was said before."""

from datetime import timedelta

from kreo.config.settings import Settings
from kreo.domain.dialogue import ANSWER, Dialogue, PastTurn
from kreo.domain.outcomes import Say
from kreo.domain.weather import WeatherCard
from kreo.language.numbers import ordinal
from kreo.language.rules import phrase, vocabulary
from kreo.language.tokens import Sentence, word_set
from kreo.language.when import PeriodReading, When
from kreo.language.when.model import CalendarDay
from kreo.places.gazetteer import Gazetteer
from kreo.places.place import name_key
from kreo.skills.declaration import Scene
from kreo.skills.questions import continuation
from kreo.skills.quotes import read_words
from kreo.skills.weather.reading import join_periods, read_parts, read_query
from kreo.skills.weather.recognising import WeatherQuestion
from kreo.skills.whereabouts import HERE, is_prominent, place_name
from kreo.weather.query import Query

INTENT = "weather"

_AT_HOME = word_set("here home outside local locally me")
_FILLERS = word_set(
    "the in for at on over near around and or then instead please celsius centigrade fahrenheit "
    "here home back there any that weather forecast"
)
_REACTIONS = word_set("nice why ok okay no yes sorry lol cool great thanks good what hmm oh wow")
_MOST_LOOKED_BACK = 8
_MOST_VILLAGE_WORDS = 4
_town = phrase("[i'm|it's|we're|the one] [in|near|for] {place} [one]", place=place_name)
_town |= phrase("the {place} one", place=place_name)
_next_day = phrase("[on] the (day after [that]|next day|following day)")
_position = phrase("[the] {position} [one]", position=ordinal).slot("position")


def settle(question: WeatherQuestion, dialogue: Dialogue, settings: Settings) -> Query:
    """A question that names no place is about the last one, if it is plainly a continuation."""
    if question.query:
        return question.query
    query, said = read_query(question.question, settings), read_words(question.question).key_set
    last = None if query.place else _last_query(dialogue, settings)
    if last is None or (settings.location and said & _AT_HOME):
        return query
    if settings.location and not (query.topics or query.period or "there" in said):
        return query
    is_present = query.tense == "now" and said & {"is", "its", "whats", "hows"}
    keeps_time = query.topics and not query.period and query.tense != "next" and not is_present
    return query.model_copy(
        update={"place": last.place, "period": last.period if keeps_time else query.period}
    )


def _last_query(dialogue: Dialogue, settings: Settings) -> Query | None:
    request = dialogue.last_request(INTENT, ANSWER)
    if request is None:
        return None
    *earlier, last = dialogue.turns[-_MOST_LOOKED_BACK:]
    if len(last.steps) > 1:
        earlier.append(PastTurn(last.at, last.steps[:-1]))
    before, outcome = Dialogue(last.at, tuple(earlier)), last.steps[-1].outcome
    if request.intent == INTENT:
        return settle(WeatherQuestion.model_validate(request.arguments), before, settings)
    is_approved = isinstance(outcome, Say) and isinstance(outcome.card, WeatherCard)
    return _last_query(before, settings) if is_approved else None


def follow_up(sentence: Sentence, scene: Scene) -> WeatherQuestion | None:
    """Reads "and Thursday?", "what about Leeds" and "and the wind?"."""
    last = _last_query(scene.dialogue, scene.settings)
    if last is None or not len(sentence) or sentence.key_set <= _REACTIONS:
        return None
    opener = continuation.longest(sentence)
    fragment = sentence.slice(opener.end if opener else 0)
    new, rest = read_parts(fragment, scene.settings)
    if _next_day.whole(fragment) is not None and (day := scene.dialogue.day):
        after = PeriodReading(first=When(day=CalendarDay.on(day + timedelta(days=1))))
        return WeatherQuestion(query=last.model_copy(update={"period": after}))
    place = new.place
    if rest.key_set - _FILLERS:
        # A village on its own is taken for a place only when it is plainly offered as one.
        if place or not (opener and rest.quote().istitle() and _could_be_village(rest)):
            return None
        place = rest.quote()
    is_correction = opener is None or sentence.key_set & {"no", "sorry", "mean", "meant"}
    if place and last.place and is_correction and _is_region_of(place, last.place, scene):
        place = f"{last.place.partition(',')[0]}, {place}"
    is_plain = opener is not None or "?" in sentence.tokens[-1].after or fragment.word(0) == "in"
    if place and not is_plain and not is_prominent(Gazetteer.of(scene.settings).find(place)):
        return None
    changes = {
        name: value for name, value in new if value not in (None, (), "") and name != "tense"
    }
    if place or rest.key_set & _AT_HOME:
        changes["place"] = place
    if new.period and last.period:
        changes["period"] = join_periods(last.period, new.period) if _is_hour(new) else new.period
    if new.period:
        changes["tense"] = "soon"
    if new.topics:
        changes["unknowable"] = None
    return WeatherQuestion(query=last.model_copy(update=changes)) if changes else None


def _could_be_village(name: Sentence) -> bool:
    """An unlisted name is sent away to be looked up, which "Snooze" and "Help" must never be."""
    return len(name) <= _MOST_VILLAGE_WORDS and not name.key_set <= vocabulary()


def _is_region_of(region: str, town: str, scene: Scene) -> bool:
    gazetteer = Gazetteer.of(scene.settings)
    area = gazetteer.find(region)
    return bool(area and area.cities and gazetteer.find(f"{town.partition(',')[0]} {region}"))


def _is_hour(query: Query) -> bool:
    return bool(query.period and query.period.first and not query.period.first.day)


def take_town(held: WeatherQuestion, sentence: Sentence, scene: Scene) -> WeatherQuestion | None:
    place = _choose(held.offered, sentence) or _name_town(sentence, scene)
    if not (held.query and place):
        return None
    return WeatherQuestion(query=held.query.model_copy(update={"place": place}))


def _choose(offered: tuple[str, ...], sentence: Sentence) -> str | None:
    """ "Maine" and "the second one" both answer "Portland, Oregon or Portland, Maine?"."""
    position = _position.whole(sentence)
    if position and position <= len(offered):
        return str(offered[position - 1])
    for said in _town.wholes(sentence):
        part = f" {name_key(said['place'])} "
        if len(fits := [name for name in offered if part in f" {name_key(name)} "]) == 1:
            return fits[0]
    return None


def _name_town(sentence: Sentence, scene: Scene) -> str | None:
    if sentence.key_set <= _REACTIONS and not sentence.quote().startswith("Nice"):
        return None
    names = [str(said["place"]) for said in _town.wholes(sentence) if said["place"] != HERE]
    gazetteer = Gazetteer.of(scene.settings)
    listed = (name for name in names if gazetteer.find(name, mend_spelling=True))
    shaped = (name for name in names if name.istitle() or len(name.split()) == 1)
    unlisted = (name for name in shaped if _could_be_village(Sentence(name)))
    return next(listed, None) or next(unlisted, None)
