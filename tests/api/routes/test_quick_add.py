import pytest
import time_machine
from support.api import open_api


@pytest.fixture
def api(tmp_path, monkeypatch):
    monkeypatch.setenv("KREO_TIMEZONE", "Europe/London")
    monkeypatch.setenv("KREO_LOCALE", "en_GB")
    with time_machine.travel("2027-03-09T10:00+00:00"), open_api(tmp_path) as client:
        client.headers.update(client.owner)
        yield client


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ({"text": "dentist friday 3pm"}, ("reminder", "dentist", "2027-03-12T15:00:00")),
        ({"text": "oil the gate"}, ("todo", "oil the gate", "")),
        ({"text": "2 sunday papers", "list": "shopping"}, ("item", "2 sunday papers", "")),
    ],
)
def test_the_preview_stores_nothing_and_is_what_adding_stores(api, words, expected):
    def facts(task):
        return task["kind"], task["title"], (task["due_at"] or "")[:19]

    [previewed] = api.post("/api/quick-add/preview", json=words).json()["tasks"]
    assert api.get("/api/tasks").json() == []
    assert api.post("/api/quick-add", json=words).is_success
    [stored] = api.get("/api/tasks").json()
    assert facts(previewed) == facts(stored) == expected
    assert "already" in api.post("/api/quick-add", json=words).json()["detail"]


@pytest.mark.parametrize("text", ["", "  ", "pay the rent on 31 April at 9am"])
def test_unclear_words_give_the_question_and_store_nothing(api, text):
    reading = api.post("/api/quick-add/preview", json={"text": text}).json()
    refused = api.post("/api/quick-add", json={"text": text})
    assert (reading["tasks"], refused.status_code) == ([], 422)
    assert refused.json()["detail"] == reading["problem"]
    assert api.get("/api/tasks").json() == []
