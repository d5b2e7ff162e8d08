"""The reading behind `kreo parse --when`."""

from datetime import datetime
from functools import partial

from kreo.config.settings import Settings
from kreo.language.durations import unit
from kreo.language.numbers import number
from kreo.language.rules import vocabulary
from kreo.language.speech import tidy
from kreo.language.spelling import repair
from kreo.language.tokens import Sentence
from kreo.language.when import (
    DateOnly,
    Doubt,
    Moment,
    When,
    any_when,
    context_from,
    extract_when,
    find_times,
    names,
    resolve,
)
from kreo.language.when.boundaries import CONNECTIVES, DETERMINERS
from kreo.places.gazetteer import Gazetteer
from kreo.places.sun import find_sun_at_home

_VOCABULARY = vocabulary()
_TIME_WORD = number | unit | names.step | names.month


def read_when_line(text: str, now: datetime, settings: Settings) -> str | None:
    """The best reading in the user's zone, as ISO 8601: a date alone where no time is named."""
    sentence = tidy(Sentence(text))
    when = any_when.whole(sentence) or _read(repair(sentence, _VOCABULARY))
    if when is None:
        return None
    context = context_from(
        settings,
        now,
        find_sun=partial(find_sun_at_home, settings),
        find_zone=lambda place: Gazetteer.of(settings).find_zone(place),
    )
    found = resolve(when, context)
    best = found.best if isinstance(found, Doubt) else found
    if best is None:
        return None
    if isinstance(best, DateOnly):
        return best.day.isoformat()
    at = (best.at if isinstance(best, Moment) else best.first).astimezone(context.zone)
    if _names_time_of_day(when):
        return at.replace(tzinfo=None).isoformat(timespec="seconds")
    return at.date().isoformat()


def _read(sentence: Sentence) -> When | None:
    if whole := any_when.whole(sentence):
        return whole
    when, rest = extract_when(sentence)
    return None if _is_more_time(rest) else when


def _is_more_time(rest: Sentence) -> bool:
    """Whether the line was all one time phrase, of which only a part was understood."""
    timely = [(phrase.start, phrase.end) for phrase in find_times(rest)]
    timely += [(found.start, found.end) for found in _TIME_WORD.find_all(rest)]
    others = rest.without(timely)
    return bool(timely) and CONNECTIVES.union(DETERMINERS, "-/").issuperset(others.words)


def _names_time_of_day(when: When) -> bool:
    lengths = [length for length in (when.offset, when.shift) if length]
    counts_hours = any(length.seconds or length.is_elapsed for length in lengths)
    repeats_hourly = bool(when.repeat and when.repeat.is_within_day)
    return counts_hours or repeats_hourly or when.but(offset=None).names_time
