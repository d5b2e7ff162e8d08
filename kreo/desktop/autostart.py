"""Starting Kreo when the user signs in."""

import sys
from typing import Literal

from kreo.config.home import Home
from kreo.desktop.launcher import launch_command
from kreo.domain.errors import KreoError

if sys.platform == "win32":
    from kreo.desktop import autostart_windows as _system
else:
    from kreo.desktop import autostart_linux as _system

Autostart = Literal["on", "off", "elsewhere"]
"""`elsewhere` is an entry that starts another copy of Kreo, or this one as it was before a move."""


def read_autostart(home: Home) -> Autostart:
    _check_system()
    try:
        if not _system.is_enabled():
            return "off"
        return "on" if _system.runs(_command(home)) else "elsewhere"
    except OSError as error:
        raise KreoError(f"What starts at sign-in can't be read: {error.strerror}.") from None


def set_autostart(home: Home, *, on: bool) -> None:
    _check_system()
    try:
        if on:
            _system.enable(home, _command(home))
        else:
            _system.disable()
    except OSError as error:
        raise KreoError(f"What starts at sign-in can't be changed: {error.strerror}.") from None


def _command(home: Home) -> list[str]:
    return launch_command(home, "--no-window")


def _check_system() -> None:
    if sys.platform == "darwin":
        raise KreoError(
            "Kreo can't start itself at sign-in on macOS. "
            "Add it under Login Items in System Settings."
        )
