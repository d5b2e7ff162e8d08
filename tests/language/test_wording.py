"""What Kreo says about times, and how an answer to one of its questions is taken."""

import pytest
from support.phrases import TUESDAY, make_context

from kreo.language.rule_wording import describe_rule
from kreo.language.tokens import Sentence
from kreo.language.when import answer_doubt, any_when, resolve
from kreo.language.wording import describe_duration, describe_moment

CONTEXT = make_context()


def read(text):
    return any_when.whole(Sentence(text))


@pytest.mark.parametrize(
    ("locale", "expected"),
    [
        ("en_GB", "tomorrow, Wednesday 10 March, at 15:00"),
        ("en_US", "tomorrow, Wednesday, March 10, at 3:00 pm"),
    ],
)
def test_a_moment_follows_the_locale(locale, expected):
    at = TUESDAY.replace(day=10, hour=15)
    assert describe_moment(at, make_context(locale=locale)) == expected


def test_a_length_names_each_unit():
    assert describe_duration(5401) == "1 hour 30 minutes 1 second"


@pytest.mark.parametrize(
    "said",
    [
        "every weekday at 08:30",
        "every day at 08:00, 14:30 and 20:00",
        "every day except Sunday at 09:00",
        "every other Tuesday at 19:00",
        "every month on the 31st at 09:00",
        "every month on the last Friday at 17:00",
        "every year on 29 February at 09:00",
        "every 8 hours, 21 times in all",
        "every weekday, every hour from 09:00 to 17:00",
        "every Monday at 09:00 New York time, until Monday 5 April",
    ],
)
def test_a_repeat_is_confirmed_in_the_words_that_set_it(said):
    series = resolve(read(said), CONTEXT)
    assert describe_rule(series.rrule, series.first, CONTEXT) == said


@pytest.mark.parametrize(
    ("said", "question", "answer", "meant"),
    [
        ("31 April at 3", "April has only 30 days.", "the 30th", "Friday 30 April at 15:00"),
        (
            "Thursday 12 March at 3",
            "12 March is a Friday.",
            "Thursday",
            "Thursday 11 March at 15:00",
        ),
        ("tomorrow, Friday, at 9", "Do you mean tomorrow", "Friday", "Friday 12 March at 09:00"),
        ("Friday at 25:00", "I can't read 25:00", "5pm", "Friday 12 March at 17:00"),
        ("next week at 9", "Which day?", "Thursday", "Thursday 18 March at 09:00"),
        ("yesterday at 9", "Yesterday, Monday 8 March", "Friday", "Friday 12 March at 09:00"),
    ],
)
def test_an_answer_keeps_the_rest_of_what_was_said(said, question, answer, meant):
    doubt = resolve(read(said), CONTEXT)
    assert doubt.question.startswith(question)
    settled = answer_doubt(read(said), doubt.candidates, read(answer), CONTEXT)
    assert describe_moment(resolve(settled, CONTEXT).at, CONTEXT) == meant
