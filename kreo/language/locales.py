"""The two things that a locale decides: the order of day and month, and the style of clock."""

from functools import cache
from typing import NamedTuple


class Habits(NamedTuple):
    day_first: bool
    uses_am_pm: bool


@cache
def find_habits(locale: str) -> Habits:
    from babel import Locale, UnknownLocaleError

    try:
        known = Locale.parse(locale.replace("-", "_"))
    except (UnknownLocaleError, ValueError):
        return Habits(day_first=True, uses_am_pm=False)
    date_pattern: str = known.date_formats["short"].pattern
    time_pattern: str = known.time_formats["short"].pattern
    return Habits(date_pattern.find("d") < date_pattern.find("M"), "H" not in time_pattern)


def find_country(locale: str) -> str:
    return locale.replace("-", "_").rpartition("_")[2].upper()
