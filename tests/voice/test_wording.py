from types import SimpleNamespace

import pytest

from kreo.config.settings import Settings
from kreo.speech.messages import Heard
from kreo.speech.wake_phrase import after_wake_phrase
from kreo.voice.overhearing import judge
from kreo.voice.speaking import Narration
from kreo.voice.transcripts import as_typed


def narrate(*drafts):
    sent = []
    narration = Narration(SimpleNamespace(send=sent.append), Settings(locale="en_GB"))
    for draft in drafts[:-1]:
        narration.follow(draft)
    narration.finish(drafts[-1])
    return [getattr(command, "text", command.type) for command in sent]


def test_a_long_first_clause_is_cut_once():
    said = narrate("It's 15:32 on Friday 25 December.")
    assert said == ["It's three thirty-two p.m.,", "on Friday the twenty-fifth of December."]


def test_a_rewrite_that_only_adds_a_citation_repeats_nothing():
    said = narrate("Paris. It has", "Paris [1]. It has a tower.")
    assert said == ["Paris.", "It has a tower."]


def test_a_rewrite_that_changes_the_words_starts_again():
    assert narrate("Lyon. It", "Paris.") == ["Lyon.", "hush", "Paris."]


@pytest.mark.parametrize(
    ("heard", "typed"),
    [
        ("Wake me at 7-05.", "Wake me at 7:05."),
        ("Set an alarm for 7, 30 tomorrow.", "Set an alarm for 7:30 tomorrow."),
        ("Remind me at 4-45pm to go.", "Remind me at 4:45pm to go."),
        ("Book a table for 10-15 people.", "Book a table for 10-15 people."),
        ("The meeting is at 9-10.", "The meeting is at 9-10."),
    ],
)
def test_a_time_that_was_split_is_joined(heard, typed):
    assert as_typed(heard) == typed


@pytest.mark.parametrize(
    ("heard", "rest"),
    [
        ("Hey Kreo.", ""),
        ("Hey, Creo! What's on?", "What's on?"),
        ("Okay Krio, stop", "stop"),
        ("Hey Cleo.", None),
        ("Hey, Korea is far.", None),
        ("A Creole recipe.", None),
        ("I said hey Kreo.", None),
        ("Kreo.", None),
    ],
)
def test_the_wake_phrase_must_open_what_is_said(heard, rest):
    assert after_wake_phrase(heard) == rest


@pytest.mark.parametrize(
    ("words", "verdict"),
    [
        ("Yes.", "echo"),
        ("Say yes to delete it.", "echo"),
        ("The 3 reminders, say yes to the leet.", "echo"),
        ("Hang on.", "hush"),
        ("No, keep them all.", "message"),
        ("Stop the timer.", "message"),
    ],
)
def test_kreos_own_words_are_told_from_the_users(words, verdict):
    said = "Delete the three reminders? Say yes to delete it."
    assert judge(Heard(text=words, began_over_kreo=True), said, Settings()) == verdict


def test_the_user_may_repeat_kreos_words_once_it_has_finished():
    assert judge(Heard(text="Yes."), "Say yes to delete it.", Settings()) == "message"
