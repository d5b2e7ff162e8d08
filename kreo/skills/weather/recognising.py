"""Whether a sentence asks about the weather."""

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from kreo.language.rules import Rule, free_text
from kreo.language.tokens import Sentence, Span, word_set
from kreo.language.when import any_when
from kreo.skills.declaration import Arguments
from kreo.skills.questions import lead_in
from kreo.weather.query import Query

_MAX_WORDS = 25


class WeatherQuestion(Arguments):
    question: str = Field(default="", description="The question, in the user's words.")
    unexplained: SkipJsonSchema[str] = ""
    """Words that must name a place, or else the question is about something other than weather."""
    query: SkipJsonSchema[Query | None] = None
    """Set where the dialogue supplied part of it."""
    offered: SkipJsonSchema[tuple[str, ...]] = ()


_NAMES = word_set("weather wether weathers forecast forecasts meteorological")
#: These are about the weather wherever they stand in a plain question.
_CONDITIONS = word_set(
    """rain rains raining rainy rainfall snow snowing snowy snowfall sleet hail drizzle showers
    storm storms stormy thunder thunderstorm thunderstorms lightning sunny sunshine cloudy clouds
    overcast windy wind winds fog foggy frost frosty icy humid humidity uv smog pollen heatwave
    tornado tornadoes hurricane blizzard precipitation pouring umbrella raincoat brolly sunscreen
    shine suncream sunblock gales gusts gusty breezy misty muggy frosts thundery snows"""
)
#: These need a time, a place or "outside" as well.
_QUALITIES = word_set(
    """temperature temperatures temp degree degrees hot hotter cold colder warm warmer cool cooler
    chilly freezing freeze mild nice dry wet clear high low highs lows conditions climate coat
    jacket sweater jumper boots gloves scarf shorts sunglasses hat clothes layers outside
    outdoors warmest hottest coldest"""
)
_OUTDOORS = word_set(
    "outside out outdoors now currently current later weekend week tonight overnight"
)
_GOING_OUT = word_set("need take bring")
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
    evening night latest enough hour estimated able away down celsius centigrade fahrenheit which
    sun ease end last long until than percent strong fast midweek"""
)
_OPENERS = word_set(
    """what whats how hows when whens which is are was will would does do did should shall any can
    could check whether has chance current local todays tomorrows tonights temperature temp uv
    pollen"""
)
_OTHER_SUBJECTS = word_set(
    """why explain write poem story song joke word mean means meaning define definition translate
    spell difference cause causes work works sales stock stocks market budget revenue economic app
    channel under remind reminder alarm timer list play mars venus moon jupiter affect favourite
    favorite your"""
)
PLACE_MARKS = ("in", "for", "at", "near", "around", "of")
KNOWN_WORDS = _PLAIN | _NAMES | _CONDITIONS | _QUALITIES


def drop_possessives(sentence: Sentence) -> Sentence:
    """So that "Friday's" and "next weeks" are read as times."""
    tokens = list(sentence.tokens)
    for at, token in enumerate(tokens):
        is_owner = sentence.is_possessive(at) or sentence.word(at + 1) in _NAMES
        if is_owner and token.word.endswith(("days", "weeks", "weekends", "morrows", "nights")):
            tokens[at] = token._replace(word=token.word[:-1])
    return Sentence(sentence.text, tokens)


def _read(span: Span) -> WeatherQuestion | None:
    sentence = span.sentence
    if len(sentence) > _MAX_WORDS or _OTHER_SUBJECTS & sentence.key_set:
        return None
    if not sentence.key_set & (_NAMES | _CONDITIONS | _QUALITIES):
        return None
    sentence = drop_possessives(sentence)
    times = [(found.start, found.end) for found in any_when.find_all(sentence)]
    rest = sentence.without(times)
    words = rest.key_set
    unknown = [i for i, word in enumerate(rest.words) if word not in KNOWN_WORDS]
    if "enough" in words and (times or words & _OUTDOORS):
        # What it is dry enough for may be anything.
        unknown = [at for at in unknown if at < rest.words.index("enough")]
    # "High Wycombe" and "Snow Hill" start with words of the weather.
    if unknown and rest.word(unknown[0] - 2) in PLACE_MARKS:
        unknown[:0] = [unknown[0] - 1] * (rest.word(unknown[0] - 1) in _CONDITIONS | _QUALITIES)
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
        is_placed = bool(unknown) and rest.word(unknown[0] - 1) in PLACE_MARKS
        if "weather" in words and is_question and len(unknown) <= (4 if is_placed else 2):
            return WeatherQuestion(question=span.text)
    else:
        is_situated = times or words & _OUTDOORS or unknown or words & {"temperature", "temp"}
        is_situated = is_situated or (words & {"coat", "jacket"} and words & _GOING_OUT)
        is_defining = rest.words[:2] == ("what", "is") and len(sentence) <= 4
        is_evident = words & _CONDITIONS or (words & _QUALITIES and is_situated)
        if not (is_question and is_evident) or (is_defining and "the" not in words):
            return None
    if unknown and unknown[-1] - unknown[0] > 3:
        return None
    unexplained = rest.quote(unknown[0], unknown[-1] + 1) if unknown else ""
    if unknown and not words & _NAMES and rest.word(unknown[0] - 1) not in (*PLACE_MARKS, "is"):
        return None
    # The built-in list has no villages, so a sure question about one mustn't depend on it.
    is_placed = bool(unknown) and rest.word(unknown[0] - 1) in ("in", "near")
    is_about_sky = words & _NAMES or ("it" in words and "say" not in words and words & _CONDITIONS)
    is_proper = unexplained.istitle() and (is_placed or "weather" in words)
    if is_proper or (is_placed and is_about_sky):
        return WeatherQuestion(question=span.text)
    return WeatherQuestion(question=span.text, unexplained=unexplained)


weather_question: Rule[WeatherQuestion] = free_text.map(
    lambda span: _read(span) if span.end == len(span.source) else None
)
