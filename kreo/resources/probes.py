"""Runs each reader on a thread of its own, so that one that hangs or fails costs only itself."""

import logging
import threading
import time
from collections.abc import Callable
from typing import Generic, TypeVar

Reading = TypeVar("Reading")

STALE_AFTER_S = 5.0
_RETRY_AFTER_S = 30.0

_log = logging.getLogger(__name__)


class Probe(Generic[Reading]):
    """`open_reader` is called again after a failure, since a device's handle can go stale."""

    def __init__(
        self,
        name: str,
        open_reader: Callable[[], Callable[[], Reading | None]],
        interval_s: float,
        stopping: threading.Event,
    ) -> None:
        self._name = name
        self._open_reader = open_reader
        self._interval_s = interval_s
        self._stopping = stopping
        self._latest: tuple[float, Reading | None] = (0.0, None)
        self._is_failing = False
        # As a daemon, a thread that is stuck in a driver can't keep Kreo from closing.
        threading.Thread(target=self._run, name=f"{name} probe", daemon=True).start()

    @property
    def reading(self) -> Reading | None:
        taken_at, reading = self._latest
        return reading if time.monotonic() - taken_at < self._interval_s + STALE_AFTER_S else None

    @property
    def has_tried(self) -> bool:
        return self._is_failing or self._latest[0] > 0

    def _run(self) -> None:
        while not self._stopping.is_set():
            try:
                self._keep_reading()
            except Exception as error:
                wait_s = _RETRY_AFTER_S if self._is_failing else self._interval_s
                if not self._is_failing:
                    _log.info("There is no reading of the %s: %s", self._name, error)
                self._is_failing = True
                self._stopping.wait(wait_s)

    def _keep_reading(self) -> None:
        read = self._open_reader()
        while not self._stopping.is_set():
            reading = read()
            self._latest, self._is_failing = (time.monotonic(), reading), False
            self._stopping.wait(self._interval_s)
