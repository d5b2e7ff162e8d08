"""Rules for times of day: "4.15 p.m.", "quarter to nine", "noon", "in the evening"."""

from kreo.language.durations import unit
from kreo.language.numbers import integer, words_below_100
from kreo.language.rules import Rule, either, one_of, phrase, repeated, token, words
from kreo.language.tokens import NUMERIC, Span, Token
from kreo.language.when import names
from kreo.language.when.boundaries import counts_something, ends_phrase
from kreo.language.when.hours import place_in_part
from kreo.language.when.model import Clock, PartOfDay, When
from kreo.language.when.pieces import Piece, Strength, make_piece


def _make_clock(hour: int, minute: int = 0, second: int = 0, padded: bool = False) -> Clock | None:
    if hour > 24 or minute > 59 or second > 59:
        return None
    return Clock(hour=hour, minute=minute, second=second, exact=padded or not 1 <= hour <= 12)


def _read_fields(fields: list[str]) -> Clock | None:
    if not 2 <= len(fields) <= 3 or len(fields[0]) not in (1, 2):
        return None
    if not all(map(str.isdigit, fields)) or any(len(field) != 2 for field in fields[1:]):
        return None
    hour, minute, second = (*map(int, fields), 0)[:3]
    return _make_clock(hour, minute, second, padded=fields[0].startswith("0"))


def _read_run_together(found: Token) -> Clock | None:
    plain = found.end - found.start == len(found.word)
    return _read_fields([found.word[:-2], found.word[-2:]]) if plain else None


_with_colon = token(lambda found: _read_fields(found.word.split(":")), [NUMERIC])
_with_dot = token(lambda found: _read_fields(found.word.split(".")), [NUMERIC])
_run_together = token(_read_run_together, [NUMERIC])
_hour = integer.where(lambda hour: hour <= 24)
_minute = either(
    token(lambda t: int(t.word) if len(t.word) == 2 and t.word.isdigit() else None, [NUMERIC]),
    words_below_100.where(lambda minute: minute >= 10),
    phrase("(oh|o|zero) {n}", n=integer.where(lambda n: n < 10)).slot("n"),
)
_hour_alone = _hour.map(_make_clock)
_face: Rule[Clock] = either(
    _with_colon,
    _with_dot,
    phrase("{hour} {minute}", hour=_hour, minute=_minute).build(_make_clock),
    phrase("{hour} h [{minute}]", hour=_hour, minute=_minute).build(
        lambda hour, minute=0: _make_clock(hour, minute, padded=True)
    ),
    phrase("[oh|zero] {hour} hundred [hours]", hour=_hour).build(
        lambda hour: _make_clock(hour, padded=True)
    ),
    _hour_alone,
    _run_together,
)

_meridiem_letter = words({"a": "am", "p": "pm"}).map_span(
    lambda half, span: half if span.source.tokens[span.start].glued else None
)
_meridiem_word = words({"am|a m": "am", "pm|p m": "pm"})
meridiem = either(_meridiem_word, _meridiem_letter)
o_clock = phrase("o'clock|o clock")


def _apply_meridiem(clock: Clock, half: str) -> Clock | None:
    if clock.hour > 12:
        return clock if half == "pm" else None
    return clock.but(hour=clock.hour % 12 + 12 * (half == "pm"), exact=True)


_NOON = Clock(hour=12, exact=True)
_MIDNIGHT = Clock(hour=24, exact=True)
_named = words(
    {
        "[12|twelve|12:00] [o'clock] (noon|noonish|midday|mid day) [12|twelve]": _NOON,
        "[12|twelve|12:00] [o'clock] (midnight|mid night) [12|twelve]": _MIDNIGHT,
    }
)
_routine = words(
    {
        "breakfast time|breakfasttime": Clock(hour=8, exact=True),
        "mid morning|midmorning": Clock(hour=10, exact=True),
        "[12|twelve] [o'clock] (lunchtime|lunch time) [(12|twelve) [o'clock]]": _NOON,
        "mid afternoon|midafternoon": Clock(hour=15, exact=True),
        "[the] end of [the] [work|working|business] day|eod|close of (business|play)": Clock(
            hour=17, exact=True
        ),
        "dinnertime|teatime|suppertime|(dinner|tea|supper) time": Clock(hour=18, exact=True),
        "bedtime|bed time": Clock(hour=22, exact=True),
    }
)
_marked: Rule[Clock] = either(
    phrase("{clock} [ish] [{oc}] {half}", clock=_face, oc=o_clock, half=meridiem).build(
        lambda clock, half, oc=None: _apply_meridiem(clock, half)
    ),
    phrase("{clock} ({oc}|ish)", clock=_face, oc=o_clock).slot("clock"),
    phrase("{clock} (hours|hrs|h)", clock=either(_with_colon, _run_together)).build(
        lambda clock: clock.but(exact=True)
    ),
    _named,
    _with_colon.not_before(meridiem),
)
_unmarked = _face.not_before(either(meridiem, unit))


def _move_clock(clock: Clock, minutes: int) -> Clock | None:
    if clock.minute or abs(minutes) > 59:
        return None
    hour, minute = divmod(clock.hour * 60 + minutes, 60)
    return clock.but(hour=hour % 24 if hour < 0 else hour or 12 * (not clock.exact), minute=minute)


def _relative(base: Rule[Clock]) -> tuple[Rule[Clock], Rule[Clock]]:
    """Minutes past or to an hour: those that can only be a time, and those like "5 to 6"."""
    named = words({"[a|one] quarter": 15, "half [an hour]": 30, "three quarters": 45})
    counted = phrase("{n} (minute[s]|min[s])", n=integer).slot("n")
    plain = either(
        phrase("{n} (past|after) {clock}", n=either(named, counted, integer), clock=base).build(
            lambda n, clock: _move_clock(clock, n)
        ),
        phrase("{n} from {clock}", n=counted, clock=base).build(
            lambda n, clock: _move_clock(clock, n)
        ),
        phrase("{n} (to|till|til|before|of) {clock}", n=either(named, counted), clock=base).build(
            lambda n, clock: _move_clock(clock, -n)
        ),
        phrase("half {clock}", clock=base).build(lambda clock: _move_clock(clock, 30)),
    )
    round_minutes = integer.where(lambda n: n in (5, 10) or 12 < n < 30)
    doubtful = phrase("{n} (to|till|til|before|of) {clock}", n=round_minutes, clock=base).build(
        lambda n, clock: _move_clock(clock, -n)
    )
    return plain, doubtful


_spoken, _maybe_spoken = _relative(either(_marked, _unmarked))
_not_year = _unmarked.map_span(
    lambda it, span: None if names.year.whole(span.sentence) and len(span.words) == 1 else it
)

#: A time of day in any form, with no preposition.
clock: Rule[Clock] = either(_marked, _spoken, _maybe_spoken, _routine, _unmarked)

#: The start and end of "2-3pm" or "between 9 and 5".
clock_range: Rule[tuple[Clock, Clock]] = phrase(
    "between {opens} and {closes}",
    "from {opens} (to|until|till|til|through|-) {closes}",
    "{opens} - {marked}",
    opens=either(_marked, _spoken, _routine, _not_year),
    closes=clock,
    marked=_marked,
).build(lambda opens, closes=None, marked=None: (opens, closes or marked))

_PART_WORDS: dict[str, PartOfDay] = {
    "morning|morn": "morning",
    "afternoon|arvo": "afternoon",
    "evening|eve": "evening",
    "night|nite|nighttime|night time": "night",
}
part_of_day: Rule[PartOfDay] = phrase("[early|late] {part}", part=words(_PART_WORDS)).slot("part")
_in_part: Rule[PartOfDay] = either(
    phrase("[early|late|later|first thing] (in|during) [the] {part}", part=part_of_day).slot(
        "part"
    ),
    words(
        {
            "[late|last thing] at night": "night",
            "first thing|in the am": "morning",
            "in the pm": "afternoon",
        }
    ),
)

_AT = "(at|@|by|around|before|after) [about|around|approximately|exactly|roughly|like]"
_EXACTLY = "[sharp|exactly|precisely|approximately|on the dot|or so]"


def _unless_counting(value: Clock, span: Span) -> Clock | None:
    return None if counts_something(span.source, span.start, span.end) else value


_listed_time: Rule[When] = either(
    phrase("[at] {clock} {part}", clock=clock, part=_in_part).build(
        lambda clock, part: When(clocks=(place_in_part(clock, part),))
    ),
    phrase(
        "[at] {clock}",
        clock=either(_marked, clock.map_span(_unless_counting).not_before(names.month)),
    ).build(lambda clock: When(clocks=(clock,))),
    either(_in_part, part_of_day).map(lambda part: When(parts=(part,))),
)


def _follow_joint(value: When, span: Span) -> When | None:
    """Without a comma or an "and", "8 30" is one time; and "at 5, morning pills" names no part."""
    before = span.source.tokens[span.start - 1]
    if before.word in ("and", "&", "then", "again"):
        return value
    if "," in before.after:
        return value if value.clocks or ends_phrase(span.source, span.end) else None
    return value if before.word in ("am", "pm") and span.words[-1] in ("am", "pm") else None


def _join_times(first: When, rest: tuple[When, ...]) -> When:
    times = (first, *rest)
    return When(
        clocks=tuple(clock for one in times for clock in one.clocks),
        parts=tuple(part for one in times for part in one.parts),
    )


_and = phrase("(and|&) [then|again]|then")
_time_list = phrase(
    "{first} [{joint}] {rest}",
    first=_listed_time,
    joint=_and,
    rest=repeated(_listed_time.map_span(_follow_joint), _and),
).build(lambda first, rest, joint=None: _join_times(first, rest))


def _rate_list(times: When, span: Span) -> Piece:
    plain = span.words[0] == "at" or times.parts or any(clock.exact for clock in times.clocks)
    return Piece(times, Strength.LIKELY if plain else Strength.BARE)


def _clock_piece(template: str, rule: Rule[Clock], strength: Strength) -> Rule[Piece]:
    found = phrase(f"{template} {_EXACTLY}", clock=rule).slot("clock")
    return make_piece(found, strength, lambda clock: When(clocks=(clock,)))


clock_piece: Rule[Piece] = either(
    _clock_piece(f"[{_AT}|about] {{clock}}", _marked, Strength.SURE),
    _clock_piece(f"{_AT} {{clock}}", either(_spoken, _routine), Strength.SURE),
    _clock_piece(
        "(at|@|by|around) [about|around|approximately|exactly|roughly|like] {clock}",
        either(_maybe_spoken, _unmarked).map_span(_unless_counting),
        Strength.SURE,
    ),
    _clock_piece("[about] {clock}", either(_spoken, _routine), Strength.LIKELY),
    _clock_piece(
        "[about|before|after] {clock}",
        either(_maybe_spoken, _not_year),
        Strength.BARE,
    ),
    _clock_piece("(the|this) {clock}", _named, Strength.BARE),
    _clock_piece("at {clock}", words({"lunch": _NOON}), Strength.LIKELY),
    _time_list.map_span(_rate_list),
    make_piece(_in_part, Strength.SURE, lambda part: When(parts=(part,))),
    make_piece(
        phrase("[the] {part}", part=part_of_day).slot("part"),
        Strength.BARE,
        lambda part: When(parts=(part,)),
    ),
    make_piece(one_of("am pm"), Strength.BARE, lambda half: When(meridiem=half)),
)
