"""Disk space set aside, so that Kreo still starts and reminders still fire on a full disk."""

import asyncio
import os
import shutil
from contextlib import suppress
from pathlib import Path

from kreo.config.home import Home

_RESERVE_BYTES = 4 * 2**20
# A little at a time, since the program that filled the disk may take whatever is left over.
_SHARE_BYTES = 256 * 2**10
_FILL_EVERY_S = 600


async def keep_reserve(home: Home) -> None:
    while True:
        await asyncio.to_thread(fill_reserve, home)
        await asyncio.sleep(_FILL_EVERY_S)


def fill_reserve(home: Home) -> None:
    with suppress(OSError), _file(home).open("ab") as file:
        spare = shutil.disk_usage(home.data).free - 2 * _SHARE_BYTES
        file.write(bytes(max(0, min(_RESERVE_BYTES - file.tell(), spare // 2))))


def free_some_if_full(home: Home) -> None:
    with suppress(OSError):
        if shutil.disk_usage(home.data).free < _SHARE_BYTES:
            os.truncate(_file(home), max(0, _file(home).stat().st_size - _SHARE_BYTES))


def _file(home: Home) -> Path:
    return home.data / "reserve"
