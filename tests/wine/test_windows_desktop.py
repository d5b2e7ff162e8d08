"""Kreo as Windows starts it, with no console, used with the mouse and keys."""

import json
import socket

import httpx2
import pytest
from support.desktop import BADGE, PAUSED, READY
from support.process import SETTINGS, free_port, wait_for

# Runs a command from the user's registry, as Windows does at sign-in and for a link. Wine itself
# looks for a link's program only in the whole machine's registry.
RUN_REGISTERED = """
import subprocess, sys, winreg
path, name, link = sys.argv[1:]
command = winreg.QueryValueEx(winreg.OpenKey(winreg.HKEY_CURRENT_USER, path), name)[0]
subprocess.Popen(command.replace("%1", link), cwd="C:/", creationflags=subprocess.DETACHED_PROCESS)
"""
SIGN_IN = (RUN_REGISTERED, r"Software\Microsoft\Windows\CurrentVersion\Run", "Kreo", "")
FOLLOW = (RUN_REGISTERED, r"Software\Classes\kreo\shell\open\command", "")
OPEN_SHORTCUT = r"""
import os
os.startfile(os.environ["APPDATA"] + r"\Microsoft\Windows\Start Menu\Programs\Kreo.lnk")
"""
PRESS_HOTKEY = """
import ctypes
for release in (0, 2):
    for key in (0x5B, 0x10, ord("K")):
        ctypes.windll.user32.keybd_event(key, 0, release, 0)
"""
# What becomes of an icon when Explorer restarts, and how it then tells every program.
ON_THE_ICON = """
import ctypes
from pystray._util import win32
user, name, window = ctypes.windll.user32, ctypes.create_unicode_buffer(99), 0
while window := user.FindWindowExW(None, window, None, None):
    user.GetClassNameW(window, name, 99)
    if name.value.endswith("SystemTrayIcon"):
        icon = win32.NOTIFYICONDATAW(cbSize=ctypes.sizeof(win32.NOTIFYICONDATAW), hWnd=window)
"""
LOSE_ICON = ON_THE_ICON + "        win32.Shell_NotifyIcon(win32.NIM_DELETE, icon)"
ANNOUNCE_TASKBAR = ON_THE_ICON + "        user.PostMessageW(window, win32.WM_TASKBARCREATED, 0, 0)"

# Wine can't show a toast. This notes what win11toast is asked for, if it takes such arguments,
# and then lets it fail. It also notes whether Kreo was given a console.
WATCHER = """
import inspect, json, pathlib, sys
here = pathlib.Path(__file__).parent
if "--no-window" in sys.orig_argv:
    (here / "stdout").write_text(repr(sys.stdout))
if "kreo.desktop.toast_program" in sys.orig_argv:
    import win11toast
    real = win11toast.notify
    def notify(**options):
        inspect.signature(real).bind(**options)
        (here / "toast").write_text(json.dumps(options))
        real(**options)
    win11toast.notify = notify
"""


@pytest.fixture
def home(tmp_path):
    home = tmp_path / "Zoë Test 猫"
    (home / "config").mkdir(parents=True)
    settings = json.dumps(SETTINGS | {"port": free_port()})
    (home / "config" / "kreo.json").write_text(settings, encoding="utf-8")
    return home


def read(path):
    return path.read_text("utf-8") if path.is_file() else ""


@pytest.mark.timeout(400)
def test_from_signing_in_through_a_reminder_to_quitting(wine, home, tmp_path):
    screen, opened = wine.screen, tmp_path / "opened"
    (tmp_path / "sitecustomize.py").write_text(WATCHER, "utf-8")
    (tmp_path / "browser.bat").write_text(f"@echo %*>> {wine.path(opened)}\r\n", "utf-8")
    screen.variables["PYTHONPATH"] = wine.path(tmp_path)
    screen.variables["BROWSER"] = wine.path(tmp_path / "browser.bat")

    def kreo(*arguments):
        return wine.run("-m", "kreo", *arguments, KREO_HOME=wine.path(home))

    def ask(path):
        port = json.loads(read(home / "data/instance.json"))["port"]
        headers = {"Authorization": f"Bearer {read(home / 'data/token')}"}
        return httpx2.get(f"http://127.0.0.1:{port}{path}", headers=headers, trust_env=False).json()

    def await_window(count):
        wait_for(lambda: len(read(opened).split()) == count)
        return httpx2.get(read(opened).split()[-1], trust_env=False).headers["location"]

    assert "is on" in kreo("autostart", "on")
    wine.start("-c", *SIGN_IN)
    icon = wait_for(lambda: screen.find(READY), 120)
    assert (read(tmp_path / "stdout"), read(opened)) == ("None", "")

    assert "Zoë" in kreo("ask", "remind me in 1 second to feed Zoë's 猫")
    toast = json.loads(wait_for(lambda: read(tmp_path / "toast")))
    assert "Zoë's 猫" in toast["body"]
    done, snooze = toast["buttons"]
    assert (done["content"], snooze["content"]) == ("Done", "Snooze 10 min")
    wait_for(lambda: screen.find(BADGE))
    wait_for(lambda: "A toast wasn't shown" in read(home / "data/logs/kreo.log"))
    wine.start("-c", *FOLLOW, done["arguments"])
    wait_for(lambda: not screen.find(BADGE))
    assert ask("/api/tasks?status=open") == []

    screen.click(icon)
    assert await_window(1) == "/"
    wine.start("-c", OPEN_SHORTCUT)
    assert await_window(2) == "/"
    wine.run("-c", PRESS_HOTKEY)
    assert await_window(3) == "/quick"

    wine.run("-c", LOSE_ICON)
    wait_for(lambda: not screen.find(READY))
    wine.run("-c", ANNOUNCE_TASKBAR)
    icon = wait_for(lambda: screen.find(READY))

    screen.choose(icon, from_bottom=2)
    screen.choose(icon, from_bottom=5)
    wait_for(lambda: screen.find(PAUSED))
    assert "is off" in kreo("autostart", "status")
    screen.choose(icon, from_bottom=1)
    wait_for(lambda: "Kreo has stopped" in read(home / "data/logs/kreo.log"))
    assert not screen.find(PAUSED)
    assert "ERROR" not in read(home / "data/logs/kreo.log")


def test_a_failure_to_start_is_shown_in_a_box(wine, home):
    read_box = """
import ctypes
user, text = ctypes.windll.user32, ctypes.create_unicode_buffer(500)
box = user.FindWindowW("#32770", "Kreo")
user.SendDlgItemMessageW(box, 0xFFFF, 0xD, 500, text)
print(text.value)
user.PostMessageW(box, 0x10, 0, 0)
"""
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = str(other.getsockname()[1])
        arguments = ("-m", "kreo.cli.windowless", "--home", wine.path(home))
        process = wine.start(*arguments, python="pythonw.exe", KREO_PORT=port)
        wait_for(lambda: wine.screen.run("xdotool", "search", "--name", "^Kreo$"), 120)
        assert f"Port {port} " in wine.run("-c", read_box)
        assert process.wait(30) == 1
