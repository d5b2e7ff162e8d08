"""What, when and where a question about the weather asks."""

from collections.abc import Iterator
from typing import NamedTuple

from kreo.config.settings import Settings
from kreo.language.durations import Duration, duration
from kreo.language.rules import Rule, either, phrase, words
from kreo.language.tokens import Sentence, word_set
from kreo.language.when import PeriodReading, When, any_when, combine, period
from kreo.language.when.model import RelativeDay
from kreo.places.gazetteer import Gazetteer
from kreo.skills.quotes import read_words
from kreo.skills.weather.recognising import KNOWN_WORDS, PLACE_MARKS, drop_possessives
from kreo.weather.query import Query, Tense, Topic, Unknowable

_TOPIC_WORDS: dict[str, Topic] = {
    "umbrella[s]|brolly|raincoat|rain (coat|jacket)|waterproof[s]|wellies|boots": "umbrella",
    "rain[s]|raining|rainy|rainfall|rained|drizzle|drizzling|shower[s]|pour|pouring": "rain",
    "precipitation|wet|dry": "rain",
    "snow[s]|snowing|snowy|snowed|snowfall|sleet|blizzard": "snow",
    "storm[s]|stormy|thunder|thundery|thunderstorm[s]|lightning|hail": "storm",
    "fog|foggy|mist|misty": "fog",
    "frost[s]|frosty|ice|icy|freeze|freezing|below (zero|freezing)": "frost",
    "sun|shine|sunny|sunshine|cloud[s]|cloudy|overcast|clear|sunglasses": "sun",
    "uv|sunscreen|suncream|sunblock|sun (cream|screen|block)|sunburn": "uv",
    "wind[s]|windy|breeze|breezy|gale[s]|gust[s]|gusty": "wind",
    "humid|humidity|muggy": "humidity",
    "temperature[s]|temp[s]|degree[s]|hot|cold|warm|cool|chilly|mild|heat|heatwave": "temperature",
    "high[s]|highest|max|maximum|hottest|warmest|how (hot|warm) (will|does) it get": "high",
    "low[s]|lowest|minimum|coldest|how cold (will|does) it get": "low",
    "hotter|warmer|colder|cooler|milder|warm up|cool down": "change",
    "coat|jacket|sweater|jumper|gloves|scarf|shorts|hat|clothes|layers|what (to|should i) wear": (
        "clothes"
    ),
}
#: A topic, and those that are only part of how it was asked: "how high is the wind".
_COVERS: dict[Topic, tuple[Topic, ...]] = {
    "umbrella": ("rain",),
    "clothes": ("temperature",),
    "high": ("temperature",),
    "low": ("temperature",),
    "change": ("temperature",),
    "frost": ("temperature", "low"),
    **dict.fromkeys(("rain", "wind", "uv", "humidity"), ("high", "low")),
}
_UNKNOWABLE_WORDS: dict[str, Unknowable] = {
    "pollen|hay fever|hayfever": "pollen",
    "smog|air quality|pollution": "air",
    "alert[s]|warning[s]|tornado|tornadoes|hurricane[s]|flood[s]|flooding": "warnings",
    "record|average|usually|normally|typically|typical": "climate",
    "tide[s]|waves|surf|shipping|(sea|water) temperature": "sea",
}
_topic, _unknowable = words(_TOPIC_WORDS), words(_UNKNOWABLE_WORDS)
_ending = phrase("stop|stops|end|ease|let up|clear up|how long")

_WEEK = PeriodReading(length=Duration(days=7))
_TONIGHT = PeriodReading(first=When(day=RelativeDay(days=0), parts=("night",)))
_period: Rule[PeriodReading] = either(
    phrase("weekly|daily|[for|over|in] the week [ahead]|[the] coming days").means(_WEEK),
    phrase("[for|in|over] [the] (next|coming) few days").means(
        PeriodReading(length=Duration(days=4))
    ),
    phrase("overnight|tonights").means(_TONIGHT),
    phrase("todays|hourly").means(PeriodReading(first=When(day=RelativeDay(days=0)))),
    phrase("tomorrows").means(PeriodReading(first=When(day=RelativeDay(days=1)))),
    phrase("[right] now|currently|at the moment|at present|this hour").means(
        PeriodReading(first=When(offset=Duration()))
    ),
    phrase("{length} (forecast|weather|outlook)", length=duration).build(
        lambda length: PeriodReading(length=length)
    ),
    period,
    any_when.where(lambda said: bool(said.parts) and not said.repeat).map(
        lambda said: PeriodReading(first=said)
    ),
)

_link = phrase("(and|in|of|on|by) [the]")
_MOST_NAME_WORDS = 7
_NOT_NAMES = word_set(
    """please thanks mate kreo then instead general case town home work school here there
    this that these those my our your his her their some such all least first him them course"""
)
#: Towns, though the words are also ones that a question about the weather uses.
_PLAIN_TOWNS = word_set("nice march")


class _Name(NamedTuple):
    text: str
    start: int
    end: int


def read_query(text: str, settings: Settings) -> Query:
    return read_parts(read_words(text), settings)[0]


def read_parts(sentence: Sentence, settings: Settings) -> tuple[Query, Sentence]:
    """Also gives the words that named no place, time or topic."""
    gazetteer, sentence = Gazetteer.of(settings), drop_possessives(sentence)
    # A listed town comes out first, or "Sun City" and "Snow Hill" would be a day and a topic.
    name = _find_listed(sentence, gazetteer)
    rest = sentence.without([name[1:]]) if name else sentence
    span, rest = _take_period(rest)
    if name is None and (name := _find_unlisted(rest, gazetteer)):
        rest = rest.without([name[1:]])
    found = list(_topic.find_all(rest))
    unknowable, scales = _unknowable.search(rest), rest.key_set & {"celsius", "centigrade"}
    query = Query(
        topics=_thin([topic.value for topic in found], rest),
        unknowable=unknowable.value if unknowable else None,
        period=span,
        tense=_read_tense(rest),
        place=name.text if name else "",
        fahrenheit=True if "fahrenheit" in rest.key_set else False if scales else None,
    )
    return query, rest.without(one[1:] for one in [*found, *_unknowable.find_all(rest)])


def _thin(topics: list[Topic], rest: Sentence) -> tuple[Topic, ...]:
    covered = {other for topic in topics for other in _COVERS.get(topic, ())}
    kept = [topic for topic in dict.fromkeys(topics) if topic not in covered]
    if kept in (["rain"], ["sun"]) and _ending.search(rest):
        return ("rain_end",)
    return tuple(kept)


def _read_tense(rest: Sentence) -> Tense:
    said = rest.key_set
    is_reported = said & word_set("wondering will forecast going supposed meant say")
    if said & {"was", "did", "rained", "snowed", "been"} and not is_reported:
        return "past"
    if _ending.search(rest):
        return "soon"
    if said & {"when", "whens", "next", "soon", "again", "coming"}:
        return "next"
    is_ahead = said & word_set(
        """will going gonna forecast forecasts chance chances likely expect expected supposed due
        predicted need should shall take bring wear pack carry high low highs lows highest lowest
        maximum minimum any sign signs get be outlook umbrella coat jacket uv sunscreen"""
    )
    return "soon" if is_ahead else "now"


def _take_period(sentence: Sentence) -> tuple[PeriodReading | None, Sentence]:
    # "The sun" is no Sunday.
    found = [one for one in _period.find_all(sentence) if sentence.word(one.end - 1) != "sun"]
    rest = sentence.without((one.start, one.end) for one in found)
    spans = [one.value for one in found]
    # "Will it be warmer tomorrow than today" asks about tomorrow.
    if len(found) < 2 or "than" in sentence.key_set:
        return next(iter(spans), None), rest
    first, last = spans[0].first, spans[1].first
    if first and last and first.day and last.day and "or" in rest.key_set:
        return PeriodReading(first=first, last=last), rest
    return join_periods(spans[0], spans[1]), rest


def join_periods(earlier: PeriodReading, later: PeriodReading) -> PeriodReading:
    """A day from one and a time of day from the other, or else just the later."""
    for day, hour in ((earlier.first, later.first), (later.first, earlier.first)):
        is_day = day and day.day and day.day.kind != "stretch"
        if day and is_day and hour and (hour.clocks or hour.parts) and not hour.day:
            joined = combine(When(day=day.day), hour)
            return (later if hour is later.first else earlier).but(first=joined)
    return later


def _is_plain(word: str) -> bool:
    return word in KNOWN_WORDS or word in _NOT_NAMES


def _after_marks(sentence: Sentence) -> Iterator[int]:
    return (at + 1 for at, word in enumerate(sentence.words[:-1]) if word in PLACE_MARKS)


def _goes_on(following: Sentence) -> bool:
    """Whether more of the name follows, as it does after the towns of Isle and Stow."""
    link = _link.longest(following)
    after = following.slice(link.end if link else 0)
    is_time = _period.matches(following) or _period.matches(after)
    return bool(len(after)) and not (is_time or _is_plain(after.word(0)))


def _find_listed(sentence: Sentence, gazetteer: Gazetteer) -> _Name | None:
    """After "in" or the like, and with no region left over after it."""
    for start in _after_marks(sentence):
        for end in range(min(len(sentence), start + _MOST_NAME_WORDS), start, -1):
            name = sentence.slice(start, end)
            is_plain = all(map(_is_plain, name.words)) and name.quote().lower() not in _PLAIN_TOWNS
            is_time = _period.whole(sentence.slice(start - 1, end)) or _period.whole(name)
            if is_plain or is_time or _goes_on(sentence.slice(end)):
                continue
            if not name.key_set & _NOT_NAMES and gazetteer.find(name.quote().replace(",", " ")):
                return _Name(name.quote(), start, end)
    return None


def _find_unlisted(rest: Sentence, gazetteer: Gazetteer) -> _Name | None:
    """The stretch of words that nothing else explains, if it stands where a place would."""
    is_told = {
        at
        for rule in (_topic, _unknowable)
        for one in rule.find_all(rest)
        for at in range(*one[1:])
    }
    strange = [
        at for at, word in enumerate(rest.words) if not _is_plain(word) and at not in is_told
    ]
    marked = [at for at in _after_marks(rest) if at in strange or _opens_name(rest, at, strange)]
    if not strange:
        return None
    start = marked[0] if marked else strange[0]
    end = max(at for at in strange if at < start + _MOST_NAME_WORDS) + 1
    name = _Name(rest.quote(start, end), start, end)
    if marked:
        is_titled = rest.word(start - 2) in ("weather", "forecast")
        is_activity = rest.word(start - 1) == "for" and (name.text.endswith("ing") or not is_titled)
        return None if is_activity and name.text.islower() else name
    is_label = len(rest) - (end - start) == 1 and rest.key_set & {"weather", "forecast"}
    is_proper = start > 0 and name.text.istitle() and rest.word(start - 1) not in _NOT_NAMES
    if is_label or is_proper:
        return name
    is_owned = rest.word(start - 1) in ("the", "a", "an", *_NOT_NAMES)
    bare = name.text.removesuffix("'s").removesuffix("’s")
    return name._replace(text=bare) if not is_owned and gazetteer.find(bare) else None


def _opens_name(rest: Sentence, at: int, strange: list[int]) -> bool:
    """As "High" does in "High Bentham", and "the" in "in the Cotswolds"."""
    if at + 1 not in strange or rest.word(at) in _NOT_NAMES | {"a", "an"}:
        return False
    return rest.word(at) != "the" or rest.word(at - 1) == "in" or rest.quote(at + 1)[0].isupper()
