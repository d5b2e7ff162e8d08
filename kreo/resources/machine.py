"""The processor, the memory and the battery."""

import sys
from collections.abc import Callable
from contextlib import suppress

import psutil

from kreo.resources.readings import Battery, Load

# Listing a process's children means reading every process.
_RECOUNT_EVERY = 30
_RECOUNTS_AFTER_LAUNCH = 3


class LoadReader:
    def __init__(self, model_pid: Callable[[], int | None]) -> None:
        self._model_pid = model_pid
        self._counted_pid: int | None = None
        self._reads_since_launch = -1
        self._own: list[psutil.Process] = []

    def __call__(self) -> Load:
        # The load is a difference between two calls, so the first has none.
        is_first, cpu_percent = not self._own, psutil.cpu_percent()
        self._count_own()
        memory = psutil.virtual_memory()
        return Load(
            cpu_percent=None if is_first else cpu_percent,
            used_bytes=memory.total - memory.available,
            total_bytes=memory.total,
            own_bytes=sum(map(_held_bytes, self._own)),
            own_pids=frozenset(process.pid for process in self._own),
        )

    def _count_own(self) -> None:
        """`model.server` may be a script, so the model can be a child of the process launched."""
        pid = self._model_pid()
        reads = self._reads_since_launch + 1 if pid == self._counted_pid else 0
        self._counted_pid, self._reads_since_launch = pid, reads
        if reads < _RECOUNTS_AFTER_LAUNCH or reads % _RECOUNT_EVERY == 0:
            self._own = [psutil.Process()]
            with suppress(psutil.Error, OSError):
                if pid:
                    model = psutil.Process(pid)
                    self._own += [model, *model.children(recursive=True)]


def _held_bytes(process: psutil.Process) -> int:
    try:
        memory = process.memory_info()
    except (psutil.Error, OSError):
        return 0
    if sys.platform == "linux":
        # There the pages of a mapped file, such as the model's, count as available.
        return memory.rss - memory.shared
    else:
        return memory.rss


def read_battery() -> Battery | None:
    battery = psutil.sensors_battery()
    # Where psutil can't tell whether the cable is in, it gives None.
    return Battery(battery.percent, battery.power_plugged is False) if battery else None
