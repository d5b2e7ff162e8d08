"""How long a timer runs, as people say it."""

from kreo.language.durations import Duration, duration, unit
from kreo.language.numbers import integer, number
from kreo.language.rules import Rule, either, phrase, token
from kreo.language.tokens import NUMERIC, Token
from kreo.skills.questions import reread

_LONGEST_READOUT = len("100:00:00")


def _read_readout(found: Token) -> int | None:
    """As a timer shows it: "2:30" is minutes and seconds, and "1:15:00" begins with hours."""
    parts = found.word.split(":")
    if len(found.word) > _LONGEST_READOUT or len(parts) not in (2, 3):
        return None
    if any(len(part) != 2 or int(part) > 59 for part in parts[1:]):
        return None
    return sum(int(part) * 60**place for place, part in enumerate(reversed(parts)))


#: Seconds, from words that give their own unit.
measured: Rule[int] = either(
    duration,
    phrase(
        "{hours} and {minutes}",
        hours=duration.where(lambda length: not length.seconds % 3600),
        minutes=integer.where(lambda count: 5 <= count < 60).not_before(unit),
    ).build(lambda hours, minutes: hours + Duration.of(minutes, "minute")),
    phrase("(another|an extra) {unit}", unit=unit).build(lambda unit: Duration.of(1, unit)),
).map(lambda length: length.nominal_seconds)
_unmeasured: Rule[int] = either(
    token(_read_readout, [NUMERIC]),
    number.map(lambda count: Duration.of(count, "minute").seconds),
)
#: Seconds. A bare number counts minutes.
length: Rule[int] = phrase(
    "[about|around|like|exactly|just|only] {seconds} [exactly|or so|long]",
    seconds=either(measured, _unmeasured),
).slot("seconds")
#: The words of a length, for an argument that quotes the user.
said_length: Rule[str] = length.map_span(lambda _, span: span.text)
said_measure: Rule[str] = length.map_span(
    lambda _, span: span.text if measured.search(span.sentence) else None
)


def read_seconds(words: str) -> int | None:
    return next(reread(length, words), None)
