"""Reads a clock question whose wording no phrase has, when every word in it is accounted for."""

from kreo.language.tokens import Sentence, word_set
from kreo.skills.clock.query import Kind, Query
from kreo.skills.whereabouts import dated, place_name

_MOST_WORDS = 18
_TOPICS: dict[Kind, frozenset[str]] = {
    "zone": word_set("zone zones timezone timezones"),
    "time": word_set("time clock oclock"),
    "date": word_set("date day month year weekday"),
}
_ASKING = word_set("what whats which tell know give need current check show find say state")
_IDLE = _ASKING.union(
    *_TOPICS.values(),
    word_set(
        """is it its the of in at for on over there here now right currently today todays exact
        exactly actual local present presently please i id me you we am are do does can could would
        will be like to let want wanna needing wondering have out look up moment this that week
        and located used use uses they their people living if were was going gonna fall falls
        standard full complete info information about name calendar"""
    ),
)
#: These ask about something else that has a time: "what time is that", "what day do I have".
_POINTING = word_set("that was were have going gonna be calendar they")


def read_gist(sentence: Sentence) -> Query | None:
    kind = next((kind for kind, names in _TOPICS.items() if names & sentence.key_set), None)
    if kind is None or len(sentence) > _MOST_WORDS or not _ASKING & sentence.key_set:
        return None
    others = [at for at, word in enumerate(sentence.words) if word not in _IDLE]
    if not others:
        return None if _POINTING & sentence.key_set else Query(kind=kind)
    start, end = others[0], others[-1] + 1
    if kind == "date":
        days = (dated.whole(sentence.slice(at, end)) for at in (max(start - 1, 0), start))
        if when := next(filter(None, days), None):
            return None if {"have", "calendar"} & sentence.key_set else Query(kind=kind, when=when)
    name = place_name.whole(sentence.slice(start, end))
    is_placed = kind == "zone" or sentence.word(start - 1) == "in"
    return (
        Query(kind=kind, place=name, evidence="likely" if is_placed else "weak") if name else None
    )
