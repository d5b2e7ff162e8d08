"""Recognises questions about the weather, so that no model makes up a forecast."""

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from kreo.domain.outcomes import Outcome, Say
from kreo.language.rules import Rule, free_text, phrase
from kreo.language.tokens import Sentence, Span, word_set
from kreo.language.when import any_when
from kreo.places.gazetteer import Gazetteer
from kreo.skills.declaration import Arguments, Context, Scene, Skill
from kreo.skills.questions import continuation, lead_in
from kreo.skills.whereabouts import dated

INTENT = "weather"
_MAX_WORDS = 25


class WeatherQuestion(Arguments):
    question: str = Field(default="", description="The question, in the user's words.")
    unexplained: SkipJsonSchema[str] = ""
    """Words that must name a place, or else the question is about something other than weather."""


_NAMES = word_set("weather weathers forecast forecasts meteorological")
#: These are about the weather wherever they stand in a plain question.
_CONDITIONS = word_set(
    """rain rains raining rainy rainfall snow snowing snowy snowfall sleet hail drizzle showers
    storm storms stormy thunder thunderstorm thunderstorms lightning sunny sunshine cloudy clouds
    overcast windy wind winds fog foggy frost frosty icy humid humidity uv smog pollen heatwave
    tornado tornadoes hurricane blizzard precipitation pouring umbrella raincoat brolly sunscreen"""
)
#: These need a time, a place or "outside" as well.
_QUALITIES = word_set(
    """temperature temperatures temp degree degrees hot hotter cold colder warm warmer cool cooler
    chilly freezing freeze mild nice dry wet clear high low highs lows conditions climate coat
    jacket sweater jumper boots gloves scarf shorts sunglasses hat clothes layers outside
    outdoors"""
)
_OUTDOORS = word_set("outside out outdoors now currently current later weekend week tonight todays")
_PLAIN = _OUTDOORS | word_set(
    """what whats how hows when whens is are was will would does do did be been it its there any a
    an the i we me my us you s going gonna to get getting got like look looks looking feel feels
    should shall can could need want bring take wear carry pack grab with and or of for in at on
    over about around near here local area right this that next coming upcoming few day days daily
    weekly hourly weeks tomorrows tonights much many chance chances likely expect expected predicted
    prediction predictions supposed suppose meant due forecast report update outlook situation
    status condition kind sort type index speed level count alert alerts warning warnings sign signs
    stop start soon again still yet very too bad good heavy highest lowest maximum minimum average
    record time today please tell give show read check know see find let have has if whether say
    says doing stay turn up clothes inches info information data details rest all morning afternoon
    evening night latest enough hour estimated able away down"""
)
_OPENERS = word_set(
    """what whats how hows when whens is are was will would does do did should shall any can could
    check whether has chance current local todays tomorrows tonights temperature temp uv pollen"""
)
_OTHER_SUBJECTS = word_set(
    """why explain write poem story song joke word mean means meaning define definition translate
    spell difference cause causes work works sales stock stocks market budget revenue economic app
    channel under remind reminder alarm timer list play mars venus moon jupiter affect favourite
    favorite your"""
)
_PLACE_MARKS = ("in", "for", "at", "near", "around", "of")


def _read(span: Span) -> WeatherQuestion | None:
    sentence = span.sentence
    if len(sentence) > _MAX_WORDS or _OTHER_SUBJECTS & sentence.key_set:
        return None
    if not sentence.key_set & (_NAMES | _CONDITIONS | _QUALITIES):
        return None
    times = [(found.start, found.end) for found in any_when.find_all(sentence)]
    rest = sentence.without(times)
    words, known = rest.key_set, _PLAIN | _NAMES | _CONDITIONS | _QUALITIES
    unknown = [i for i, word in enumerate(rest.words) if word not in known]
    is_question = bool(
        rest.word(0) in _OPENERS | _NAMES
        or lead_in.matches(rest)
        or "?" in sentence.tokens[-1].after
    )
    if words & _NAMES:
        is_label = len(rest) <= 4 and rest.words[-1] in _NAMES | {"report", "like"}
        is_label &= words.isdisjoint(("i", "nice", "bad", "good", "what", "this"))
        if not (is_question or is_label):
            return None
        is_placed = bool(unknown) and rest.word(unknown[0] - 1) in _PLACE_MARKS
        if "weather" in words and is_question and len(unknown) <= (4 if is_placed else 2):
            return WeatherQuestion(question=span.text)
    else:
        is_situated = times or words & _OUTDOORS or unknown or words & {"temperature", "temp"}
        is_defining = rest.words[:2] == ("what", "is") and len(sentence) <= 4
        is_evident = words & _CONDITIONS or (words & _QUALITIES and is_situated)
        if not (is_question and is_evident) or (is_defining and "the" not in words):
            return None
    if unknown and unknown[-1] - unknown[0] > 3:
        return None
    unexplained = rest.quote(unknown[0], unknown[-1] + 1) if unknown else ""
    if unknown and not words & _NAMES and rest.word(unknown[0] - 1) not in (*_PLACE_MARKS, "is"):
        return None
    return WeatherQuestion(question=span.text, unexplained=unexplained)


_question: Rule[WeatherQuestion] = free_text.map(
    lambda span: _read(span) if span.end == len(span.source) else None
)
_fragment = phrase("{start} {day}", start=continuation, day=dated)


def _accepts(question: WeatherQuestion, scene: Scene) -> bool:
    name = question.unexplained
    return not name or Gazetteer.of(scene.settings).find(name) is not None


def _follow_up(sentence: Sentence, scene: Scene) -> WeatherQuestion | None:
    if scene.dialogue.last_request(INTENT) and _fragment.whole(sentence) is not None:
        return WeatherQuestion(question=sentence.quote())
    return None


def _handle(_: WeatherQuestion, __: Context) -> Outcome:
    return Say(
        text="I have no source of weather forecasts, and I won't guess. "
        "I can tell you when the sun rises and sets."
    )


WEATHER = Skill(
    intent=INTENT,
    summary="Questions about the weather, for which Kreo has no forecast source.",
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
    phrases=(_question,),
    accepts=_accepts,
    follow_up=_follow_up,
    handle=_handle,
)
