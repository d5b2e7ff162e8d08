"""Writes a `.lnk` file with the shell's own COM object."""

import ctypes
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from uuid import UUID

assert sys.platform == "win32"

_SHELL_LINK = UUID("00021401-0000-0000-c000-000000000046").bytes_le
_I_SHELL_LINK_W = UUID("000214f9-0000-0000-c000-000000000046").bytes_le
_I_PERSIST_FILE = UUID("0000010b-0000-0000-c000-000000000046").bytes_le
_IN_PROCESS = 1

# Where each method stands in its interface's table.
_QUERY_INTERFACE, _RELEASE = 0, 2
_SET_DESCRIPTION, _SET_ARGUMENTS, _SET_ICON_LOCATION, _SET_PATH = 7, 11, 17, 20
_SAVE = 6


def programs_folder() -> Path:
    return Path(os.environ["APPDATA"], "Microsoft", "Windows", "Start Menu", "Programs")


def write_shortcut(path: Path, command: list[str], icon: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    ole = ctypes.OleDLL("ole32")
    link, file = ctypes.c_void_p(), ctypes.c_void_p()
    with ExitStack() as stack:
        ole.CoInitialize(None)
        stack.callback(ctypes.WinDLL("ole32").CoUninitialize)
        ole.CoCreateInstance(_SHELL_LINK, None, _IN_PROCESS, _I_SHELL_LINK_W, ctypes.byref(link))
        stack.callback(_call, link, _RELEASE)
        _call(link, _SET_PATH, command[0])
        _call(link, _SET_ARGUMENTS, subprocess.list2cmdline(command[1:]))
        _call(link, _SET_DESCRIPTION, "Your private assistant")
        _call(link, _SET_ICON_LOCATION, str(icon), 0)
        _call(link, _QUERY_INTERFACE, _I_PERSIST_FILE, ctypes.byref(file))
        stack.callback(_call, file, _RELEASE)
        _call(file, _SAVE, str(path), 1)


def _call(interface: ctypes.c_void_p, position: int, *arguments: object) -> None:
    """Raises OSError if the method fails."""
    table = ctypes.cast(interface, ctypes.POINTER(ctypes.POINTER(ctypes.c_void_p)))[0]
    method = ctypes.WINFUNCTYPE(ctypes.HRESULT, *[ctypes.c_void_p] * (1 + len(arguments)))
    method(table[position])(interface, *arguments)
