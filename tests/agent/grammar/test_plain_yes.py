from datetime import UTC, datetime, timedelta

import pytest

from kreo.agent.grammar import read_requests
from kreo.config.settings import Settings
from kreo.domain.dialogue import Dialogue, PastTurn
from kreo.domain.outcomes import Action, Confirm, Request, Step

NOW = datetime(2027, 3, 9, 10, tzinfo=UTC)
ASKED = Step(
    request=Request(intent="task.delete"),
    outcome=Confirm(text="Shall I?", action=Action(intent="task.delete", plan={})),
)
YESES = ["yes", "Yes!", "ok", "yeah, go ahead", "sure", "yes please", "do it", "y"]
RESERVATIONS = ["keep it", "don't", "but only the old one", "not yet", "wait", "no", "maybe"]
RESERVATIONS += ["except the dentist", "I mean no", "tomorrow", "if you must", "and the rest"]


def approves(text):
    requests = read_requests(text, Dialogue(NOW).then(ASKED), Settings())
    return any(request.arguments.get("choice") == "yes" for request in requests)


@pytest.mark.parametrize("yes", YESES)
def test_a_yes_counts_only_when_it_is_the_whole_message(yes):
    assert approves(yes)
    spoiled = [f"{yes} {more}" for more in RESERVATIONS] + [
        f"{yes}, {more}" for more in RESERVATIONS
    ]
    spoiled += [f"{yes}?", f"he said {yes}", f"not {yes}", f"{yes}, and what's 2 + 2"]
    assert [text for text in spoiled if approves(text)] == []


@pytest.mark.parametrize("text", ["yesterday was better", "yse", "yeah nah", "no sorry yes", "um"])
def test_nothing_is_repaired_into_a_yes(text):
    assert not approves(text)


@pytest.mark.parametrize(
    ("turn", "waits"),
    [
        (PastTurn(NOW - timedelta(seconds=119), (ASKED,)), True),
        (PastTurn(NOW - timedelta(seconds=121), (ASKED,)), False),
        (PastTurn(NOW + timedelta(hours=1), (ASKED,)), False),
        (PastTurn(NOW, (ASKED,), seen=False), False),
    ],
)
def test_only_a_fresh_question_that_was_seen_can_be_approved(turn, waits):
    assert bool(Dialogue(NOW, (turn,)).confirmations) == waits
