"""What the tray needs of a desktop."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Protocol

from kreo.config.hotkey import Hotkey
from kreo.desktop.toasts import Toaster
from kreo.tray.icon import Obey, TrayIcon
from kreo.tray.view import TrayView


class System(Protocol):
    @property
    def toaster(self) -> Toaster: ...

    async def find_tray(self) -> str | None:
        """Names the tray that is running. Another name means that the icon must be made anew."""

    async def open_icon(self, view: TrayView, obey: Obey) -> TrayIcon: ...

    def hold_hotkey(
        self, hotkey: Hotkey, on_press: Callable[[], object]
    ) -> AbstractContextManager[bool]: ...

    async def close(self) -> None: ...
