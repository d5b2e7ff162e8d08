import json

import pytest
from support.api import open_api


@pytest.fixture
def api(tmp_path, monkeypatch):
    monkeypatch.setenv("KREO_RESOURCES", '{"gpu_percent": 70}')
    with open_api(tmp_path) as client:
        client.headers.update(client.owner)
        client.file = tmp_path / "config" / "kreo.json"
        yield client


def change(api, changes):
    response = api.patch("/api/settings", json=changes)
    assert response.status_code == 200, response.text
    return {setting["key"]: setting for setting in response.json()}


def test_a_change_is_saved_applied_and_taken_back(api):
    changes = {"timezone": "Asia/Tokyo", "port": 9001, "resources.sleep_for": ["Zoë.exe"]}
    settings = change(api, changes | {"quiet_hours.start": "22:00", "quiet_hours.end": "7:00"})
    assert api.get("/api/status").json()["timezone"] == "Asia/Tokyo"
    assert settings["quiet_hours.end"]["value"] == "07:00:00"
    assert [key for key, setting in settings.items() if setting["awaits_restart"]] == ["port"]
    fixed = {key: one["fixed_by"] for key, one in settings.items() if one["fixed_by"]}
    assert fixed == {"resources.gpu_percent": "KREO_RESOURCES"}
    assert api.get("/api/settings").json() == list(settings.values())
    change(api, dict.fromkeys([*changes, "quiet_hours.start", "quiet_hours.end"]))
    assert json.loads(api.file.read_bytes()) == {}


def test_each_mistake_is_named_by_its_key_and_nothing_is_saved(api):
    for changes, key, words in [
        ({"timezone": "Mars"}, "timezone", "not a time zone"),
        ({"snooze_minutes": "ten"}, "snooze_minutes", "valid integer"),
        ({"snooze_minutes": True}, "snooze_minutes", "a number"),
        ({"resources.idle_minutes": "nan"}, "resources.idle_minutes", "finite"),
        ({"resources.sleep_for": ["a", "*.exe"]}, "resources.sleep_for", "wildcards"),
        ({"resources.sleep_for": "a.exe"}, "resources.sleep_for", "a list"),
        ({"quiet_hours.start": "22:00"}, "quiet_hours.end", "Fill this in"),
        ({"resources.gpu_percent": 20}, "resources.gpu_percent", "KREO_RESOURCES"),
        ({"model.server": "evil.exe"}, "model.server", "only in kreo.json"),
        ({"model": {"server": "evil.exe"}}, "model", "no such setting"),
    ]:
        response = api.patch("/api/settings", json=changes | {"offline": True})
        assert response.status_code == 422, changes
        assert list(response.json()["problems"]) == [key]
        assert words in response.json()["problems"][key]
    assert not api.file.exists()


def test_a_file_broken_by_hand_is_named_and_left_alone(api):
    api.file.parent.mkdir()
    api.file.write_text('{"timzone": "UTC"}', encoding="utf-8")
    response = api.patch("/api/settings", json={"offline": True})
    assert response.status_code == 400
    assert "line 1: timzone is not a setting" in response.json()["detail"]
    assert api.file.read_bytes() == b'{"timzone": "UTC"}'


def test_a_new_model_server_is_taken_up_without_a_restart(api):
    change(api, {"model.url": "http://127.0.0.1:9/v1", "model.name": "qwen3:4b"})
    assert api.get("/api/status").json()["model"]["name"] == "qwen3:4b"


@pytest.mark.parametrize("address", ["http://me:zq@zq@nas.local/v1", " HTTPS://nas.local?key=zq"])
def test_a_secret_in_an_address_is_neither_saved_nor_shown(api, monkeypatch, address):
    refusal = api.patch("/api/settings", json={"search.searxng_url": address})
    assert "KREO_SEARCH__SEARXNG_URL" in refusal.json()["problems"]["search.searxng_url"]
    monkeypatch.setenv("KREO_SEARCH__SEARXNG_URL", address)
    shown = change(api, {"muted": True})["search.searxng_url"]["value"]
    assert "nas.local" in shown
    assert "zq" not in shown + refusal.text + api.file.read_text(encoding="utf-8")
