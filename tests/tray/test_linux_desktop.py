"""A real `kreo run` under a real panel and notification service, used with the mouse and keys."""

import re
import subprocess
import sys
from datetime import datetime, timedelta

import httpx2
import pytest
from support.desktop import BADGE, PAUSED, READY, linux_only, open_screen
from support.process import KreoProcess, environment_for, wait_for

pytestmark = linux_only


@pytest.fixture
def screen(tmp_path):
    with open_screen(tmp_path / "screen") as screen:
        yield screen


@pytest.fixture
def kreo(tmp_path, screen):
    """Not yet started. Its browser and its speakers only note what they are given."""
    programs = tmp_path / "bin"
    programs.mkdir()
    for name in ("google-chrome", "paplay"):
        (tmp_path / name).touch()
        (programs / name).write_text(f'#!/bin/sh\necho "$1" >> "{tmp_path / name}"\n', "utf-8")
        (programs / name).chmod(0o755)
    screen.variables |= {"PATH": f"{programs}:/usr/bin:/bin", "BROWSER": ""}
    kreo = KreoProcess(tmp_path / "Zoë Test 猫", environment=screen.variables)
    kreo._flags = ["--no-model", "--no-window"]
    return kreo


def noted(kreo, program):
    return (kreo.home.parent / program).read_text("utf-8").splitlines()


def await_window(kreo, count):
    """The page that the latest window was sent to."""
    wait_for(lambda: len(noted(kreo, "google-chrome")) == count)
    link = re.fullmatch("--app=(.+)", noted(kreo, "google-chrome")[-1])[1]
    return httpx2.get(link, trust_env=False).headers["location"]


def remind(kreo, title):
    now = kreo.call("GET", "/api/status")["now"]
    return kreo.call("POST", "/api/tasks", {"kind": "reminder", "title": title, "due_at": now})


def test_a_toast_chimes_and_its_snooze_button_works(screen, kreo):
    screen.start_bus()
    screen.start_dunst()
    with kreo:
        task = remind(kreo, "Pills & <b>water")
        wait_for(lambda: screen.count_toasts() and noted(kreo, "paplay"))
        assert screen.find(READY), "the toast has no icon"
        screen.run("dunstctl", "context")
        wait_for(lambda: kreo.call("GET", "/api/inbox") == [])
        assert "Done" in (screen.folder / "buttons").read_text("utf-8")
        due = kreo.call("GET", f"/api/tasks/{task['id']}")["due_at"]
        moved = datetime.fromisoformat(due) - datetime.fromisoformat(task["due_at"])
        assert timedelta(minutes=10) <= moved < timedelta(minutes=12)
        wait_for(lambda: not screen.count_toasts())
        history = screen.run("dunstctl", "history")
        assert '"Kreo"' in history
        assert "Pills &amp; &lt;b&gt;water" in history

        screen.run("dunstctl", "set-paused", "true")
        task = remind(kreo, "Hidden")
        wait_for(lambda: screen.run("dunstctl", "count", "waiting") == "1")
        kreo.call("DELETE", f"/api/tasks/{task['id']}")
        wait_for(lambda: screen.run("dunstctl", "count", "waiting") == "0")
        assert [name.rpartition("/")[2] for name in noted(kreo, "paplay")] == ["chime.wav"]
        assert "There is no tray" in kreo.output


def test_the_icon_its_menu_and_the_hotkey_work_and_outlast_the_panel(screen, kreo):
    screen.start_bus()
    panel = screen.start_panel()
    entry = screen.folder / "CONFIG/autostart/kreo.desktop"
    with kreo:
        icon = wait_for(lambda: screen.find(READY))
        screen.click(icon)
        assert await_window(kreo, 1) == "/"
        screen.choose(icon, from_bottom=5)
        wait_for(lambda: screen.find(PAUSED))
        assert kreo.call("GET", "/api/resources")["paused"]
        screen.press("super+shift+k")
        assert await_window(kreo, 2) == "/quick"

        panel.terminate()
        wait_for(lambda: not screen.find(PAUSED))
        screen.start_panel()
        icon = wait_for(lambda: screen.find(PAUSED))
        screen.choose(icon, from_bottom=2)
        wait_for(entry.is_file)
        screen.choose(icon, from_bottom=1)
        assert kreo.process.wait(20) == 0
        wait_for(lambda: not screen.find(PAUSED))
    assert (screen.folder / "DATA/applications/kreo.desktop").is_file()


def test_an_older_tray_has_the_icon_badge_and_menu_with_no_notification_service(screen, kreo):
    screen.start_trayer()
    with kreo:
        icon = wait_for(lambda: screen.find(READY))
        remind(kreo, "Zoë's 猫")
        wait_for(lambda: screen.find(BADGE) and noted(kreo, "paplay"))
        screen.click(icon)
        assert await_window(kreo, 1) == "/"
        screen.choose(icon, from_bottom=3)
        wait_for(lambda: '"muted": true' in (kreo.home / "config/kreo.json").read_text("utf-8"))
        screen.choose(icon, from_bottom=1)
        assert kreo.process.wait(20) == 0
    assert "ERROR" not in (kreo.home / "data/logs/kreo.log").read_text("utf-8")


def test_with_no_console_a_failure_to_start_is_shown(screen, tmp_path):
    screen.start_bus()
    screen.start_dunst()
    command = [sys.executable, "-m", "kreo.cli.windowless", "--home", tmp_path / "other"]
    environment = environment_for(tmp_path, KREO_TIMEZONE="Mars", **screen.variables)
    assert subprocess.run(command, env=environment, capture_output=True).returncode == 1
    wait_for(screen.count_toasts)
    screen.run("dunstctl", "close")
    assert "is not a time zone" in screen.run("dunstctl", "history")
