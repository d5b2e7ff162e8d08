"""Rules for the names of weekdays, months and years."""

from kreo.language.numbers import digits, integer, words_below_100
from kreo.language.rules import Rule, either, phrase, words
from kreo.language.tokens import Span
from kreo.language.wording import MONTH_NAMES, WEEKDAY_NAMES

_SHORT_WEEKDAYS = ("mon", "tue|tues", "wed|weds", "thu|thur|thurs", "fri", "sat", "sun")


def unless_possessive(value: int, span: Span) -> int | None:
    return None if span.source.is_possessive(span.end - 1) else value


full_weekday: Rule[int] = words({name: day for day, name in enumerate(WEEKDAY_NAMES)})
weekday: Rule[int] = either(
    full_weekday, words({short: day for day, short in enumerate(_SHORT_WEEKDAYS)})
)
#: "Fridays", but not "Friday's".
plural_weekday: Rule[int] = words(
    {f"{name}s": day for day, name in enumerate(WEEKDAY_NAMES)}
).map_span(unless_possessive)

month: Rule[int] = words(
    {f"{name}|{name[:3]}": number for number, name in enumerate(MONTH_NAMES, 1)} | {"sept": 9}
)

year: Rule[int] = either(
    digits,
    integer,
    phrase("{century} {rest}", century=words_below_100, rest=words_below_100).build(
        lambda century, rest: century * 100 + rest if rest >= 10 else None
    ),
).where(lambda number: 1900 <= number < 2200)

#: How far "this", "next" or "last" is from the present week, month or year.
step: Rule[int] = words(
    {
        "this|[the] current|this current": 0,
        "[the] (next|following)|[the|this] (coming|upcoming)": 1,
        "last|[the] previous|this past": -1,
    }
)
