"""A value under the user's Run key."""

import subprocess
import sys
import winreg
from contextlib import suppress

from kreo.config.home import Home
from kreo.domain.errors import KreoError

assert sys.platform == "win32"

_RUN = r"Software\Microsoft\Windows\CurrentVersion\Run"
# Task Manager leaves the Run value alone, and switches it off here with an odd first byte.
_APPROVED = r"Software\Microsoft\Windows\CurrentVersion\Explorer\StartupApproved\Run"
_NAME = "Kreo"
_LONGEST_COMMAND = 260


def is_enabled() -> bool:
    approval = _read(_APPROVED)
    switched_off = isinstance(approval, bytes) and int.from_bytes(approval[:1]) % 2 == 1
    return _read(_RUN) is not None and not switched_off


def runs(command: list[str]) -> bool:
    return _read(_RUN) == subprocess.list2cmdline(command)


def enable(home: Home, command: list[str]) -> None:
    line = subprocess.list2cmdline(command)
    if len(line) > _LONGEST_COMMAND:
        raise KreoError(
            f"Windows starts no command longer than {_LONGEST_COMMAND} characters at sign-in. "
            f"Move Kreo, or {home.root}, to a folder with a shorter path."
        )
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, _RUN) as key:
        winreg.SetValueEx(key, _NAME, 0, winreg.REG_SZ, line)
    _delete(_APPROVED)


def disable() -> None:
    _delete(_RUN)
    _delete(_APPROVED)


def _read(path: str) -> object:
    with suppress(FileNotFoundError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, path) as key:
        return winreg.QueryValueEx(key, _NAME)[0]
    return None


def _delete(path: str) -> None:
    with (
        suppress(FileNotFoundError),
        winreg.OpenKey(winreg.HKEY_CURRENT_USER, path, access=winreg.KEY_SET_VALUE) as key,
    ):
        winreg.DeleteValue(key, _NAME)
