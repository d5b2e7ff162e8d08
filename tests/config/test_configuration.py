import json
from datetime import time
from pathlib import Path

import pytest

from kreo.config.configuration import Configuration
from kreo.config.home import Home
from kreo.domain.errors import SettingsError

TEXT = """{
  "timezone": "Asia/Tokyo",
  "location": {"name": "Zoë 猫", "latitude": 1, "longitude": 2}
}"""


def load(content):
    home = Home.find()
    home.settings_file.parent.mkdir(parents=True, exist_ok=True)
    home.settings_file.write_bytes(content.encode() if isinstance(content, str) else content)
    return Configuration(home)


def mistake(content):
    with pytest.raises(SettingsError) as caught:
        load(content)
    return str(caught.value)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_loads_what_notepad_saves(mark, encoding, newline):
    settings = load((mark + TEXT.replace("\n", newline)).encode(encoding)).settings
    assert (settings.timezone, settings.location.name) == ("Asia/Tokyo", "Zoë 猫")


@pytest.mark.parametrize("content", [b"", b"\xef\xbb\xbf", b"\xff\xfe", b" \r\n"])
def test_an_empty_file_means_the_defaults(content):
    assert load(content).settings.port == 8765


def test_no_file_means_the_defaults_and_writes_nothing():
    home = Home.find()
    assert Configuration(home).settings.snooze_minutes == 10
    assert not home.root.exists()


def test_the_example_loads():
    example = Path(__file__).parents[2] / "config" / "kreo.example.json"
    assert load(example.read_bytes()).settings.day_parts.morning == time(8, 30)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ('{\r\n"port": 1,\r\n"timezone": "Mars/Base"\r\n}', "line 3: timezone: 'Mars/Base' is not"),
        ('{\n"timezone": "../etc"}', "line 2: timezone: '../etc' is not a time zone"),
        ('{\n"timezone": "Europe"}', "line 2: timezone: 'Europe' is not a time zone"),
        ('{\n"locale": "klingon"}', "line 2: locale: 'klingon' is not a locale"),
        ('{\n\n"timzone": "UTC"}', "line 3: timzone is not a setting. Did you mean timezone?"),
        (
            '{"model": {\n"pth": "x"}}',
            "line 2: model.pth is not a setting. Did you mean model.path?",
        ),
        ('{"port": 1,\n"model": {\n"port": 2}}', "line 3: model.port is not a setting"),
        ('{"location": {"name": "{port"},\n"port": "x"}', "line 2: port: Input should be a valid"),
        ('{\n"location": {"name": "x", "latitude": 1}}', "line 2: location.longitude is missing"),
        ('{"model": {\n"url": "localhost:80"}}', "line 2: model.url: give an address such as"),
        ('{"model": {\n"url": "http://a:b/v1"}}', "line 2: model.url:"),
        (
            '{"model": {\n"path": "C:\\models\\a"}}',
            "line 2, after model.path: write each backslash",
        ),
        ('{"model": {\n"path": "C:\\temp\\new"}}', "line 2: model.path: write each backslash"),
        ('{"port": 1,}', "line 1, after port: remove the comma"),
        ('{"port": 1\n"offline": true}', "line 2, after port: not valid JSON"),
        ('{\n// mine\n"port": 1}', "line 2: JSON has no comments"),
        ('{"port": 1,\n"port": 2}', "line 2: port is given twice"),
        ('{\n"_env_file": "x"}', "line 2: _env_file is not a setting"),
        ('{"day_parts": {\n"morning": "09:00Z"}}', "line 2: day_parts.morning: give a time"),
        ('{"day_parts": {\n"morning": 9}}', "line 2: day_parts.morning: give a time"),
        ('{\n"timezone": "localtime"}', "line 2: timezone: 'localtime' is not a time zone"),
        (TEXT.replace("猫", "\\u0000"), "line 3: location.name: give a name"),
        ('{"resources": {\n"sleep_for": "a.exe"}}', "line 2: resources.sleep_for: give a list"),
        ('{"resources": {\n"idle_minutes": true}}', "line 2: resources.idle_minutes: give a"),
        ("[]", "line 1: the settings must stand between"),
        ("[" * 100_000, "is not valid JSON"),
        (TEXT.replace("猫", "").encode("cp1252"), "line 3: not UTF-8"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_a_mistake_names_its_key_and_line(content, expected):
    message = mistake(content)
    assert expected in message
    assert "kreo.json" in message


def test_times_and_locales_are_read_as_people_write_them():
    settings = load('{"locale": "en-gb", "day_parts": {"morning": "7:30"}}').settings
    assert (settings.locale, settings.day_parts.morning) == ("en_GB", time(7, 30))


def test_names_are_read_without_their_stray_spaces_and_quotes():
    values = {"timezone": " america/new york", "resources": {"sleep_for": [' "C:/a b.exe" ']}}
    settings = load(json.dumps(values)).settings
    assert (settings.timezone, settings.resources.sleep_for) == (
        "America/New_York",
        ("C:/a b.exe",),
    )


def test_watchers_hear_of_a_change_even_if_one_of_them_fails():
    configuration, heard = load("{}"), []
    with configuration.watching(lambda _: 1 / 0), configuration.watching(heard.append):
        configuration.change({"offline": True})
    configuration.change({"offline": False})
    assert [before.offline for before in heard] == [False]


def test_the_environment_overrides_the_file_key_by_key(monkeypatch):
    monkeypatch.setenv("KREO_TIMEZONE", "UTC")
    monkeypatch.setenv("KREO_MODEL__PATH", "a.gguf")
    settings = load('{"timezone": "Asia/Tokyo", "model": {"context_tokens": 2048}}').settings
    assert settings.timezone == "UTC"
    assert (settings.model.path.name, settings.model.context_tokens) == ("a.gguf", 2048)


def test_a_mistake_in_the_environment_names_the_variable(monkeypatch):
    monkeypatch.setenv("KREO_MODEL__CONTEXT_TOKENS", "many")
    assert mistake("{}").startswith("The variable KREO_MODEL__CONTEXT_TOKENS: model.context_tokens")


def test_a_relative_path_starts_at_the_home_whatever_the_working_directory():
    configuration = load('{"model": {"path": "models/a.gguf", "server": "~/llama-server"}}')
    assert configuration.settings.model.path == configuration.home.root / "models" / "a.gguf"
    assert configuration.settings.model.server == Path.home() / "llama-server"


def test_a_change_keeps_edits_made_meanwhile_and_saves_nothing_from_the_environment(monkeypatch):
    monkeypatch.setenv("KREO_PORT", "9000")
    configuration = load("{}")
    configuration.home.settings_file.write_text('{"offline": true}', encoding="utf-16")
    configuration.change({"model.context_tokens": 8192, "timezone": None})
    saved = json.loads(configuration.home.settings_file.read_bytes())
    assert saved == {"offline": True, "model": {"context_tokens": 8192}}
    assert configuration.settings.model.context_tokens == 8192


def test_a_bad_change_leaves_the_file_and_the_settings_alone():
    configuration = load(TEXT)
    with pytest.raises(SettingsError, match="not a time zone"):
        configuration.change({"timezone": "Nowhere"})
    assert configuration.home.settings_file.read_bytes() == TEXT.encode()
    assert configuration.settings.timezone == "Asia/Tokyo"


def test_the_models_folder_can_be_moved(monkeypatch, tmp_path):
    assert Home.find().models == tmp_path / "home" / "models"
    monkeypatch.setenv("KREO_MODELS_DIR", str(tmp_path / "big disk"))
    assert Home.find().models == tmp_path / "big disk"
