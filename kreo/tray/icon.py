"""What every kind of tray icon can do."""

from collections.abc import Callable
from typing import Protocol

from kreo.tray.view import Command, TrayView

Obey = Callable[[Command], object]
"""Returns at once. Call it on the event loop's thread."""


class TrayIcon(Protocol):
    async def show(self, view: TrayView) -> None: ...

    async def pop_up(self, title: str, text: str) -> None:
        """A balloon, where the tray has one of its own."""

    async def close(self) -> None: ...
