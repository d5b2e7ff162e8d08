"""Every reader that this system has, kept running."""

import sys
import threading
from collections.abc import Callable
from contextlib import suppress

from kreo.config.configuration import Configuration
from kreo.resources.machine import LoadReader, read_battery
from kreo.resources.probes import Probe
from kreo.resources.processes import ProcessReader
from kreo.resources.readings import Gpu, Readings, Screen

# A game's start must be seen soon. Load has to last before it counts, and a battery is slow.
_QUICK_S = 1.5
_STEADY_S = 2.0
_SLOW_S = 15.0


class Sensors:
    def __init__(self, configuration: Configuration, model_pid: Callable[[], int | None]) -> None:
        stopping = self._stopping = threading.Event()

        def open_processes() -> ProcessReader:
            return ProcessReader(lambda: configuration.settings.resources.sleep_for)

        self._programs = Probe("programs", open_processes, _QUICK_S, stopping)
        self._screen = Probe("screen", _open_screen, _QUICK_S, stopping)
        self._gpu = Probe("GPU", _open_gpu, _STEADY_S, stopping)
        self._load = Probe("memory", lambda: LoadReader(model_pid), _STEADY_S, stopping)
        self._battery = Probe("battery", lambda: read_battery, _SLOW_S, stopping)

    @property
    def has_looked(self) -> bool:
        """Whether the readers that can show a game at once have each had a first try."""
        return self._programs.has_tried and self._screen.has_tried

    def read(self) -> Readings:
        return Readings(
            programs=self._programs.reading,
            screen=self._screen.reading,
            gpu=self._gpu.reading,
            load=self._load.reading,
            battery=self._battery.reading,
        )

    def close(self) -> None:
        self._stopping.set()


def _open_screen() -> Callable[[], Screen]:
    if sys.platform == "win32":
        from kreo.resources.windows import read_screen

        return read_screen
    else:
        raise NotImplementedError("Only Windows has exclusive full screen")


def _open_gpu() -> Callable[[], Gpu]:
    # Loaded here, on the probe's thread, so that Kreo's start doesn't wait for it.
    from kreo.resources import nvidia

    with suppress(OSError):
        return _open_counters(nvidia.read_card_bytes)
    return nvidia.NvidiaReader()


def _open_counters(read_card_bytes: Callable[[], int | None]) -> Callable[[], Gpu]:
    if sys.platform == "win32":
        from kreo.resources.gpu_counters import read_counters
        from kreo.resources.windows import Counter

        engines = Counter(r"\GPU Engine(*)\Utilization Percentage")
        memory = None
        with suppress(OSError):
            memory = Counter(r"\GPU Process Memory(*)\Dedicated Usage")
        total_bytes = read_card_bytes()

        def read() -> Gpu:
            held = None
            with suppress(OSError):
                held = memory.read() if memory else None
            return read_counters(engines.read(), held, total_bytes)

        return read
    else:
        raise OSError("Only Windows has these counters")
