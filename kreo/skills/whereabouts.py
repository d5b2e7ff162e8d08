"""The words for a place and a day, shared by the questions about clocks and the sun."""

import re

from kreo.config.settings import Settings
from kreo.domain.errors import NotFoundError
from kreo.language.rules import Rule, either, free_text, phrase
from kreo.language.tokens import Span, word_set
from kreo.language.when import When, any_when
from kreo.language.when.days import day
from kreo.places.gazetteer import Gazetteer
from kreo.places.place import Place

#: The name that stands for where the user is.
HERE = "here"

_MAX_NAME_WORDS = 7
_PROMINENT_POPULATION = 400_000
_NOT_IN_NAMES = word_set(
    "i me my you your we our it its is are was be will what whats when how that this a an to for"
    " at now right today tomorrow tonight here there please minutes hours days"
)


def _read_name(span: Span) -> str | None:
    words = span.words
    if span.text == "us" and span.source.word(span.start - 1) == "for":
        return HERE
    if len(words) > _MAX_NAME_WORDS or words[0] in ("in", "of", "on", "time", "and"):
        return None
    has_digits = any(word[0].isdigit() for word in words) and words[0] not in ("utc", "gmt")
    return None if has_digits or _NOT_IN_NAMES.intersection(words) else span.text


#: Words that could name a place. Only the gazetteer can say whether they do.
place_name: Rule[str] = either(
    phrase(
        "[over] here|(my|our|local) (time [zone]|timezone)|me|us here|home|where i (am|live)"
    ).means(HERE),
    free_text.map(_read_name),
)


def _is_dated(when: When) -> bool:
    return bool(when.day or when.offset) and not (when.repeat or when.clocks or when.sun)


#: A day, with no time of day: "tomorrow", "on the 28th", "in 90 days", "Christmas".
dated: Rule[When] = either(any_when.where(_is_dated), day.map(lambda found: When(day=found)))


def is_prominent(place: Place | None) -> bool:
    """Whether its name alone is enough, unlike "Bath" or "Reading". Zones' cities have no size."""
    return place is not None and (
        place.kind != "city" or not 0 < place.population < _PROMINENT_POPULATION
    )


def list_places(names: str, settings: Settings) -> list[str]:
    """The two in "Oslo and Lima", but the one in "Trinidad and Tobago" or "Paris, Texas"."""
    parts = [part for part in re.split(r",? (?:and|&) |, ", names) if part]
    is_several = " and " in names.replace("&", "and")
    return (
        parts
        if is_several and not Gazetteer.of(settings).find_clock(names.replace(",", ""))
        else [names]
    )


def locate_clock(name: str, settings: Settings) -> Place:
    if name in ("", HERE):
        return Place(HERE, "zone", settings.timezone)
    return _require(Gazetteer.of(settings).find_clock(name, mend_spelling=True), name)


def locate(name: str, settings: Settings) -> Place:
    return _require(Gazetteer.of(settings).find(name, mend_spelling=True), name)


def _require(place: Place | None, name: str) -> Place:
    if place is None:
        raise NotFoundError(f"I don't know a place called “{name}”. Try a larger town nearby.")
    return place
