"""Carries updates to every connected client. A slow one holds up nobody."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from kreo.domain.value import Value

BACKLOG_LIMIT = 5000


class Subscription:
    def __init__(self) -> None:
        self._backlog: asyncio.Queue[Value] = asyncio.Queue(BACKLOG_LIMIT)
        self.overflowed = asyncio.Event()
        """The client has missed an update, so it must connect again and catch up."""

    def put(self, message: Value) -> None:
        if self._backlog.full():
            self.overflowed.set()
        elif not self.overflowed.is_set():
            self._backlog.put_nowait(message)

    async def get(self) -> Value:
        return await self._backlog.get()


class Broadcast:
    def __init__(self) -> None:
        self._subscriptions: set[Subscription] = set()
        self._watchers: list[Callable[[Value], None]] = []

    def publish(self, update: Value) -> None:
        for subscription in self._subscriptions:
            subscription.put(update)
        for watcher in self._watchers:
            watcher(update)

    @contextmanager
    def watching(self, watcher: Callable[[Value], None]) -> Iterator[None]:
        """For a service in this process. `watcher` must return at once, and never raise."""
        self._watchers.append(watcher)
        try:
            yield
        finally:
            self._watchers.remove(watcher)

    @contextmanager
    def subscribe(self) -> Iterator[Subscription]:
        subscription = Subscription()
        self._subscriptions.add(subscription)
        try:
            yield subscription
        finally:
            self._subscriptions.discard(subscription)
