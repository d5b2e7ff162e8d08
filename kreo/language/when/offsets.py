"""Rules for times counted from another: "in 25 minutes", "an hour before sunset", "now"."""

from kreo.language.durations import Duration, duration, unit
from kreo.language.numbers import integer
from kreo.language.rules import Rule, either, phrase, words
from kreo.language.when.clocks import clock
from kreo.language.when.model import SunEvent, When
from kreo.language.when.pieces import Piece, Strength, make_piece

_length: Rule[Duration] = phrase(
    "[about|around|roughly|approximately|exactly|like|just|another] {length} [or so]",
    length=duration,
).slot("length")
_SUN_WORDS: dict[str, SunEvent] = {
    "sunrise|sun rise|sunup|sun up|dawn|daybreak|the sun (rises|comes up)": "sunrise",
    "sunset|sun set|sundown|dusk|nightfall|the sun (sets|goes down)": "sunset",
}
_sun = words(_SUN_WORDS)
_way = words({"after|past": 1, "before|prior to|ahead of": -1})

_from_now = either(
    phrase(
        "(in|within) [the next] {length} [time] [from now]",
        "{length} (from now|from right now|hence)",
        length=_length,
    ).build(lambda length: When(offset=length)),
    phrase(
        "[later] today in {length}|in {length} today",
        length=_length.where(lambda it: it.is_elapsed),
    ).build(lambda length: When(offset=length)),
    phrase("{length} ago", length=_length).build(lambda length: When(offset=-length)),
    phrase("[at|around] this time").means(When(offset=Duration())),
    phrase("[at] [the] same time").means(When(same_time=True)),
    phrase("(at|around|when) {sun}", sun=_sun).build(When),
    phrase("{length} {way} {sun}", length=_length, way=_way, sun=_sun).build(
        lambda length, way, sun: When(sun=sun, shift=length * way)
    ),
    phrase("{length} {way} {clock}", length=_length, way=_way, clock=clock).build(
        lambda length, way, clock: When(clocks=(clock,), shift=length * way)
    ),
)
_shift = either(
    phrase(
        "{length} {way}",
        length=either(_length, words({"the day": Duration(days=1), "the week": Duration(days=7)})),
        way=words(
            {
                "later|after|afterwards": 1,
                "earlier|early|sooner|before|beforehand|in advance|ahead": -1,
            }
        ),
    ).build(lambda length, way: When(shift=length * way)),
    phrase("after {length}", length=_length).build(lambda length: When(offset=length)),
    phrase(
        "in [about] {minutes}", minutes=integer.where(lambda n: 2 <= n <= 120).not_before(unit)
    ).build(lambda minutes: When(offset=Duration.of(minutes, "minute"))),
)
_bare = either(
    phrase(
        "[right|just] now|immediately|straight away|right away|asap",
        "as soon as possible|at the moment|atm",
    ).means(When(offset=Duration())),
    phrase("[before|after|by] {sun}", sun=_sun).build(When),
    phrase("{length} [time]", length=_length).build(lambda length: When(offset=length)),
)

offset_piece: Rule[Piece] = either(
    make_piece(_from_now, Strength.SURE, lambda when: when),
    make_piece(_shift, Strength.LIKELY, lambda when: when),
    make_piece(_bare, Strength.BARE, lambda when: when),
)
