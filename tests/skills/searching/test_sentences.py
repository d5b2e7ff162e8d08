from datetime import UTC, datetime
from pathlib import Path

import pytest

from kreo.agent.grammar import read_requests
from kreo.config.settings import Settings
from kreo.domain.dialogue import Dialogue
from kreo.domain.outcomes import Facts, Source, Step

LINES = Path(__file__).with_name("sentences.txt").read_text(encoding="utf-8").splitlines()
ROWS = [[part.strip() for part in line.split(" =>")] for line in LINES if line[0] != "#"]
SETTINGS = Settings(timezone="Europe/London", locale="en_GB")
FOUND = Facts(
    text="", sources=[Source(title=n, url=f"https://{n}.example/") for n in ("one", "two")]
)


def describe(request):
    if request.intent != "search":
        return f"+{request.intent}"
    links = (f"@{link}" for link in request.arguments["links"])
    return " ".join([request.arguments["query"], *links]).strip()


@pytest.mark.parametrize(("messages", "expected"), ROWS)
def test_what_is_read_as_a_search(messages, expected):
    dialogue = Dialogue(datetime(2027, 3, 9, 10, tzinfo=UTC))
    for message in messages.split(" // "):
        requests = read_requests(message, dialogue, SETTINGS)
        dialogue = dialogue.then(*(Step(request=one, outcome=FOUND) for one in requests))
    if expected == "-":
        assert "search" not in [request.intent for request in requests]
    else:
        assert [" ".join(map(describe, requests))] * bool(requests) == [expected]
