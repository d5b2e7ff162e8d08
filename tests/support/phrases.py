"""Reads the tables of time phrases, and writes what Kreo made of a phrase in their notation.

A row is `phrase => expected`. A line `@ 2027-03-09T23:50 en_US` sets the moment, in London, and the
locale for the rows below it. `03-10 15:00` is in 2027; `?passed` is a question of that kind; a
repeat lists its occurrences, with `...` where it goes on; `-` is no reading.
"""

from datetime import datetime
from itertools import islice
from typing import NamedTuple
from zoneinfo import ZoneInfo

from dateutil.rrule import rrulestr

from kreo.cli.parse_when import read_when_line
from kreo.config.settings import Settings
from kreo.language.durations import duration
from kreo.language.rules import vocabulary
from kreo.language.speech import tidy
from kreo.language.spelling import repair
from kreo.language.tokens import Sentence
from kreo.language.when import (
    DateOnly,
    Doubt,
    Moment,
    TimeContext,
    any_when,
    correct,
    extract_when,
    period,
    resolve,
    resolve_period,
)

LONDON = ZoneInfo("Europe/London")
TUESDAY = datetime(2027, 3, 9, 10, tzinfo=LONDON)
VOCABULARY = vocabulary()
_ZONES = {"new york": "America/New_York", "tokyo": "Asia/Tokyo", "paris": "Europe/Paris"}


class Row(NamedTuple):
    text: str
    expected: str
    context: TimeContext


def make_context(now=TUESDAY, locale="en_GB"):
    def find_sun(event, day):
        return datetime(
            day.year, day.month, day.day, 6 if event == "sunrise" else 18, 0, 0, 0, LONDON
        )

    return TimeContext(now, locale, find_sun=find_sun, find_zone=lambda at: _ZONES.get(at.lower()))


def read_table(path):
    context = make_context()
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("@ 20"):
            _, now, locale = line.split()
            context = make_context(datetime.fromisoformat(now).replace(tzinfo=LONDON), locale)
        elif line and not line.startswith("#"):
            text, expected = line.split(" => ")
            yield Row(text, expected, context)


def hear(text):
    return repair(tidy(Sentence(text)), VOCABULARY)


def list_occurrences(series, limit):
    return list(islice(rrulestr(series.rrule, dtstart=series.first), limit))


def _shorten(iso):
    said = iso.removeprefix("2027-").replace("T", " ")
    return said.removesuffix(":00") if said.count(":") == 2 else said


def _show_moment(at):
    return _shorten(at.astimezone(LONDON).replace(tzinfo=None).isoformat())


def _show(found, expected):
    if isinstance(found, Doubt):
        return f"?{found.kind}"
    if isinstance(found, DateOnly):
        return _shorten(found.day.isoformat())
    if isinstance(found, Moment):
        return _show_moment(found.at)
    wanted = expected.count(",") + (not expected.endswith("..."))
    moments = list_occurrences(found, wanted + 1)
    return ", ".join([*map(_show_moment, moments[:wanted]), *["..."] * (len(moments) > wanted)])


def show_answer(row):
    """The phrase as a whole answer to "When?"."""
    when = any_when.whole(hear(row.text))
    return _show(resolve(when, row.context), row.expected) if when else "-"


def show_sentence(row):
    """The time in a sentence, then `|` and the words that are left."""
    when, rest = extract_when(hear(row.text))
    if when is None:
        return "-"
    return f"{_show(resolve(when, row.context), row.expected.split(' | ')[0])} | {rest.quote()}"


def show_correction(row):
    """The row's phrase is what was set, then `|` and the correction."""
    current, change = (any_when.whole(hear(text)) for text in row.text.split(" | "))
    if change is None:
        return "-"
    return _show(correct(resolve(current, row.context), change, row.context), row.expected)


def show_best_guess(row):
    settings = Settings(locale=row.context.locale, timezone=str(LONDON))
    return _shorten(read_when_line(row.text, row.context.now, settings) or "-")


def show_duration(row):
    length = duration.whole(hear(row.text))
    return str(length.nominal_seconds) if length else "-"


def show_period(row):
    reading = period.whole(hear(row.text))
    found = reading and resolve_period(reading, row.context)
    return f"{_show_moment(found.start)} to {_show_moment(found.end)}" if found else "-"


SHOW = {
    "times": show_answer,
    "repeats": show_answer,
    "questions": show_answer,
    "sentences": show_sentence,
    "corrections": show_correction,
    "guesses": show_best_guess,
    "durations": show_duration,
    "periods": show_period,
}
