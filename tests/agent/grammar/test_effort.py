from datetime import UTC, datetime

import pytest

from kreo.agent.grammar import read_requests
from kreo.config.settings import Settings
from kreo.domain.dialogue import Dialogue


def _intents(text):
    dialogue = Dialogue(datetime(2027, 3, 9, 10, tzinfo=UTC))
    return [one.intent for one in read_requests(text, dialogue, Settings(timezone="UTC"))]


@pytest.mark.parametrize("text", ["remind me at 3, " * 36, "move the alarm to 4 and " * 24])
def test_endless_readings_are_given_up_and_the_next_message_is_read(text):
    assert _intents(text) == []
    assert _intents("remind me at 3 to stretch") == ["task.create"]


def test_a_long_honest_message_is_within_the_limit():
    text = (
        "add eggs, milk and bread to the shopping list, set a 10 minute timer for the pasta, move"
        " the dentist reminder to Friday at 4, and remind me tomorrow at 9 to email the landlord"
    )
    assert _intents(text) == ["list.add", "timer.create", "task.update", "task.create"]
