"""One GPU, one queue: the most urgent call runs, and one that it interrupts keeps its place."""

import asyncio
import itertools
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from kreo.domain.model import Priority

Result = TypeVar("Result")
_Ticket = tuple[Priority, int]


class CallQueue:
    def __init__(self) -> None:
        self._arrivals = itertools.count()
        self._turns: dict[_Ticket, asyncio.Event] = {}
        self._running: tuple[Priority, asyncio.Task[Any]] | None = None

    async def run(
        self, priority: Priority, work: Callable[[], Coroutine[Any, Any, Result]]
    ) -> Result:
        """Run `work` alone. It is called afresh each time that it has been interrupted."""
        ticket = (priority, next(self._arrivals))
        turn = self._turns[ticket] = asyncio.Event()
        if self._running and priority < self._running[0]:
            _cancel_once(self._running[1])
        try:
            while True:
                while self._running or ticket != min(self._turns):
                    turn.clear()
                    await turn.wait()
                task = asyncio.create_task(work())
                self._running = (priority, task)
                task.add_done_callback(self._release)
                try:
                    await asyncio.wait([task])
                except asyncio.CancelledError:
                    _cancel_once(task)
                    await asyncio.gather(asyncio.shield(task), return_exceptions=True)
                    raise
                if not task.cancelled():
                    return task.result()
        finally:
            del self._turns[ticket]
            self._call_next()

    def _release(self, _: asyncio.Task[Any]) -> None:
        self._running = None
        self._call_next()

    def _call_next(self) -> None:
        if self._turns:
            self._turns[min(self._turns)].set()


def _cancel_once(task: asyncio.Task[Any]) -> None:
    # A second cancellation would interrupt the closing of the stream, which is what frees the GPU.
    if not task.cancelling():
        task.cancel()
