import shlex
import sys
from pathlib import Path
from uuid import uuid4

import pytest

from kreo.config.home import Home
from kreo.desktop import autostart
from kreo.desktop.autostart import read_autostart, set_autostart
from kreo.desktop.shortcut import offer_shortcut
from kreo.domain.errors import KreoError

pytestmark = pytest.mark.skipif(sys.platform == "darwin", reason="macOS has neither")
windows_only = pytest.mark.skipif(sys.platform != "win32", reason="needs the registry")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs XDG folders")


@pytest.fixture
def home(tmp_path, monkeypatch):
    """What starts at the developer's own sign-in is left alone."""
    for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "user"))
    monkeypatch.setattr(autostart._system, "_NAME", f"Kreo test {uuid4()}", raising=False)
    # Short, and never made on Windows, where the whole command has to fit in 260 characters.
    root = (Path("C:/") if sys.platform == "win32" else tmp_path) / "Zoë 100% 猫"
    yield Home(root, root / "models")
    autostart._system.disable()


def test_it_goes_on_and_off_and_knows_another_copy(home, tmp_path):
    assert read_autostart(home) == "off"
    for on, state in ((True, "on"), (True, "on"), (False, "off"), (False, "off"), (True, "on")):
        set_autostart(home, on=on)
        assert read_autostart(home) == state
    assert read_autostart(Home(home.root, tmp_path)) == "elsewhere"


@windows_only
def test_switching_it_off_in_task_manager_is_seen_and_can_be_undone(home):
    import winreg

    set_autostart(home, on=True)
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, autostart._system._APPROVED) as key:
        winreg.SetValueEx(key, autostart._system._NAME, 0, winreg.REG_BINARY, b"\3" + bytes(11))
    assert read_autostart(home) == "off"
    set_autostart(home, on=True)
    assert read_autostart(home) == "on"


@windows_only
def test_a_command_that_windows_would_ignore_is_refused(home):
    with pytest.raises(KreoError, match="shorter path"):
        set_autostart(Home(home.root / ("deep" * 60), home.models), on=True)
    assert read_autostart(home) == "off"


@linux_only
def test_the_entry_holds_the_command_and_the_desktop_can_switch_it_off(home, tmp_path):
    set_autostart(home, on=True)
    entry = tmp_path / "user/autostart/kreo.desktop"
    text = entry.read_text("utf-8")
    command = shlex.split(text.partition("Exec=")[2].splitlines()[0])
    assert command[-3:] == ["--home", f"{tmp_path}/Zoë 100%% 猫", "--no-window"]
    entry.write_text(text + "Hidden=true\n", "utf-8")
    assert read_autostart(home) == "off"


def test_the_shortcut_stays_deleted_until_kreo_moves(home, tmp_path):
    def shortcuts():
        return [path for path in (tmp_path / "user").rglob("*") if path.is_file()]

    here = Home(tmp_path / "home", tmp_path / "models")
    offer_shortcut(here)
    [shortcut] = shortcuts()
    shortcut.unlink()
    offer_shortcut(here)
    assert shortcuts() == []
    offer_shortcut(Home(here.root, tmp_path / "moved"))
    assert shortcuts() == [shortcut]


def test_macos_is_told_what_to_do(home, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(KreoError, match="Login Items"):  # noqa: PT012
        patch.setattr(sys, "platform", "darwin")
        set_autostart(home, on=True)
