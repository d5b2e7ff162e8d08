import pytest

from kreo.agent.putting_off import find_awaited, restate
from kreo.conversations.exchanges import Exchange
from kreo.domain.events import Reply
from kreo.domain.outcomes import Request, Say, Step

REQUESTS = {
    "offered": Request(intent="chat", arguments={"put_off": "offered"}),
    "waiting": Request(intent="chat", arguments={"put_off": "waiting"}),
    "skill": Request(intent="clock"),
}


def talk(*turns):
    """Each turn is the user's words, and what came of them."""

    def exchange(number, text, how):
        steps = [Step(request=REQUESTS[how], outcome=Say(text="…"))] if how in REQUESTS else []
        return Exchange(number, text, Reply(message_id=number, text="…", steps=steps))

    return [exchange(number, *turn) for number, turn in enumerate(turns)]


@pytest.mark.parametrize("words", ["Wait", "ok, I’ll wait", "CPU please", "wake it up", "later"])
def test_a_choice_stands_for_the_question(words):
    assert restate(talk(("Q", "offered"), (words, "chat")))[-1].text == "Q"


@pytest.mark.parametrize(
    "words",
    ["wake me up at 7", "what is a CPU", "don't wake it", "wait, cancel the timer", "wait or wake"],
)
def test_other_words_are_no_choice(words):
    assert restate(talk(("Q", "offered"), (words, "chat")))[-1].text == words


@pytest.mark.parametrize(
    ("between", "words", "expected"),
    [
        ("skill", "wait", "wait"),
        ("skill", "wake anyway", "Q"),
        ("chat", "use the CPU", "use the CPU"),
    ],
)
def test_after_other_talk_a_choice_must_be_plain(between, words, expected):
    assert restate(talk(("Q", "offered"), ("x", between), (words, "chat")))[-1].text == expected


def test_each_question_waited_for_is_kept_until_it_is_taken_up():
    turns = [("A", "offered"), ("wait", "waiting"), ("B", "offered"), ("wait", "waiting")]
    assert find_awaited(talk(*turns, ("C", "offered"))) == ["A", "B"]
    assert find_awaited(talk(*turns, ("A", "offered"))) == ["A", "B"]
    assert find_awaited(talk(*turns, ("A", "chat"))) == ["B"]
    assert find_awaited(talk(*turns, ("wake anyway", "chat"))) == ["A"]
