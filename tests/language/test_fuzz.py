"""Whatever is typed gives a reading, a question or nothing: never an error, a hang or the past."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.phrases import hear, list_occurrences, make_context

from kreo.language.rule_wording import describe_rule
from kreo.language.tokens import Sentence
from kreo.language.when import (
    Doubt,
    Moment,
    Series,
    When,
    any_when,
    combine,
    correct,
    extract_when,
    period,
    resolve,
    resolve_period,
)
from kreo.language.when.phrases import run

FRAGMENTS = """at 3, 8am, half past, quarter to, 10 to 6, noon, midnight, 24:00, 0:00, 1:30:59, pm,
tonight, tomorrow, yesterday, morning, at night, in the middle of the night, Friday, next Monday,
the 31st, 29 February, 31/4, 1/1/2199, 4 July 1900, April, next week, this weekend, the next day,
the end of the month, the 5th Monday of February, Easter, Diwali 2190, the week of 3 May, now,
in 5 minutes, in 0 seconds, in 9999999999999 years, 3 days ago, an hour earlier, a week later,
999999 days before, this time, same time, at sunset, every day, every 2 hours, every minute,
every weekday, every other week, monthly, yearly, every 9999 years, every 168 hours, every 31st,
the last Friday of every month, every 5th Monday, twice a day, 99 times a day, on Sundays,
except Fridays, Saturdays too, until June, until 5, for 3 days, for 9999 years, 3 times, forever,
from 9 to 5, from 10pm to 2am, starting Monday, at 8 and 8:30, Tokyo time, UTC+99, +02:00, and,
between, to, no wait, the rest of, before, after"""
PIECES = [piece.strip() for piece in FRAGMENTS.split(",")]
CONTEXT = make_context()
SET_BEFORE = [
    resolve(any_when.whole(Sentence(text)), CONTEXT)
    for text in (
        "Friday",
        "tomorrow at 3",
        "every day at 8am and 8pm",
        "every 3 hours until Friday",
        "the first Monday of every month at 9",
    )
]


def check(found, when):
    if isinstance(found, Doubt):
        assert found.question.endswith(("?", "."))
        for candidate in found.candidates:
            resolve(candidate, CONTEXT)
    elif isinstance(found, Series):
        assert not CONTEXT.has_passed(found.first)
        assert list_occurrences(found, 1) == [found.first]
        assert describe_rule(found.rrule, found.first, CONTEXT)
    elif isinstance(found, Moment) and not when.offset:
        assert not CONTEXT.has_passed(found.at)


def use_every_way(text):
    sentence = hear(text)
    if reading := period.whole(sentence):
        span = resolve_period(reading, CONTEXT)
        assert span is None or span.start <= span.end
    when = any_when.whole(sentence) or extract_when(sentence)[0]
    if when:
        assert When.model_validate_json(when.model_dump_json()) == when
        check(resolve(when, CONTEXT), when)
        for current in SET_BEFORE:
            check(correct(current, when, CONTEXT), when)
    return when


@pytest.mark.parametrize("seed", range(4))
def test_jumbled_time_words(seed):
    chance, earlier = random.Random(seed), When()
    for _ in range(120):
        text = " ".join(chance.choices(PIECES, k=chance.randint(1, 4)))
        try:
            if when := use_every_way(text):
                both, earlier = combine(earlier, when), when
                check(resolve(both, CONTEXT), both)
        except Exception as error:
            error.add_note(text)
            raise


FIGURES = st.text("0123456789:./-,' ", max_size=12)


@given(st.lists(st.text(max_size=6) | FIGURES | st.sampled_from(PIECES), max_size=6))
def test_any_characters(parts):
    use_every_way(" ".join(parts))


@pytest.mark.parametrize("word", ["1", "at 5 and", "one", "Monday", "1st,", "every", "2 hours"])
def test_work_grows_no_faster_than_a_repetitive_text(word):
    def count_readings(times):
        sentence = Sentence(f"{word} " * times)
        extract_when(sentence)
        return sum(map(len, sentence.memo.values())) + len(sentence.memo)

    assert count_readings(60) <= 5 * count_readings(30)


@pytest.mark.parametrize("text", ["9" * 5000, "at " + "1:" * 3000, "tomorrow " * 5000], ids=len)
def test_enormous_text_is_no_time(text):
    assert run.search(hear(text)) is None
