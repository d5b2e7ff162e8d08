"""Toasts on Windows. Each is shown by a short-lived process.

So one that hangs can be ended, and the Windows Runtime's libraries, which can't be unloaded, never
weigh on Kreo itself.
"""

import json
import subprocess
import sys
import winreg
from asyncio.subprocess import PIPE
from collections.abc import Mapping
from pathlib import Path

from kreo.config.home import Home
from kreo.desktop.children import run_child
from kreo.desktop.launcher import launch_command
from kreo.desktop.toasts import LINK_SCHEME, OPEN_LINK, Toast, ToastError

assert sys.platform == "win32"

APP_ID = "Kreo.Assistant"

_GROUP = "inbox"
_AUDIO = {
    "none": {"silent": "true"},
    "chime": {"src": "ms-winsoundevent:Notification.Reminder"},
    "alarm": {"src": "ms-winsoundevent:Notification.Looping.Alarm", "loop": "true"},
}


def register(home: Home, icon: Path) -> None:
    """Gives Windows the name and icon to show, and the program that follows a button's link."""
    # After `--`, nothing in a link can pass for an option.
    follow = subprocess.list2cmdline([*launch_command(home), "--"]) + ' "%1"'
    values = (
        (rf"AppUserModelId\{APP_ID}", "DisplayName", "Kreo"),
        (rf"AppUserModelId\{APP_ID}", "IconUri", str(icon)),
        (LINK_SCHEME, "", "URL:Kreo"),
        (LINK_SCHEME, "URL Protocol", ""),
        (rf"{LINK_SCHEME}\shell\open\command", "", follow),
    )
    for path, name, value in values:
        with winreg.CreateKey(winreg.HKEY_CURRENT_USER, rf"Software\Classes\{path}") as key:
            winreg.SetValueEx(key, name, 0, winreg.REG_SZ, value)


class WindowsToaster:
    async def show(self, toast: Toast) -> bool:
        options = {
            "title": toast.title,
            "body": toast.body,
            "on_click": OPEN_LINK,
            "buttons": [
                {"activationType": "protocol", "arguments": button.link, "content": button.label}
                for button in toast.buttons
            ],
            "audio": _AUDIO[toast.sound],
            # Both stay on the screen, and an alarm gets through more of Do Not Disturb.
            "scenario": "alarm" if toast.sound == "alarm" else "reminder",
            "duration": "long",
        }
        return await _run("show", toast.key, options) == "shown"

    async def withdraw(self, key: str) -> None:
        await _run("withdraw", key, {})


async def _run(action: str, key: str, options: Mapping[str, object]) -> str:
    command = [sys.executable, "-P", "-m", "kreo.desktop.toast_program", action]
    # Other programs can read a command line, so the words go through a pipe.
    request = json.dumps({**options, "app_id": APP_ID, "tag": key, "group": _GROUP})
    async with run_child(command, stdin=PIPE, stdout=PIPE) as child:
        assert child.stdin
        assert child.stdout
        child.stdin.write(f"{request}\n".encode())
        answer = (await child.stdout.read()).decode().strip()
        if await child.wait():
            raise ToastError
    return answer
