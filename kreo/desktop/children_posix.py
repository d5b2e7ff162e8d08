"""Ties a child's life to Kreo's on Linux and macOS, with a process group and a pipe.

A shell leads the group and reads a pipe that only Kreo holds. However Kreo ends, the system closes
the pipe, and the shell kills its own group, which can hold nobody else's process. Linux's
parent-death signal would miss a server behind a wrapper script, and macOS has none.
"""

import os
import signal
import subprocess
import sys
from asyncio.subprocess import Process
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

assert sys.platform != "win32"

_GUARD = ("/bin/sh", "-c", "trap '' HUP INT TERM; read line; kill -s KILL 0")


@asynccontextmanager
async def open_family(spawn: Callable[..., Awaitable[Process]]) -> AsyncIterator[Process]:
    # The guard comes first, so that there is no moment at which the child has none.
    with _start_guard() as guard:
        try:
            yield await spawn(process_group=guard.pid)
        finally:
            # The guard hasn't been waited for, so its number can't have passed to another group.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(guard.pid, signal.SIGKILL)


def _start_guard() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        _GUARD,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        process_group=0,
    )
