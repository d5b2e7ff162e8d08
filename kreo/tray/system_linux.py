import asyncio
from collections.abc import Callable

from kreo.config.home import Home
from kreo.desktop import x11
from kreo.desktop.artwork import save_logo
from kreo.desktop.session_bus import SessionBus
from kreo.desktop.toasts import Sound
from kreo.desktop.toasts_linux import LinuxToaster
from kreo.tray.bus_icon import WATCHER, BusIcon
from kreo.tray.icon import Obey, TrayIcon
from kreo.tray.view import TrayView


class Linux:
    hold_hotkey = staticmethod(x11.hold_hotkey)

    def __init__(
        self, home: Home, follow: Callable[[str], object], play: Callable[[Sound], object]
    ) -> None:
        self._bus = SessionBus()
        self.toaster = LinuxToaster(self._bus, save_logo(home, "png"), follow, play)

    async def find_tray(self) -> str | None:
        if owner := await self._bus.find_owner(WATCHER):
            return owner
        window = await asyncio.to_thread(x11.find_tray_window)
        return f"window {window}" if window else None

    async def open_icon(self, view: TrayView, obey: Obey) -> TrayIcon:
        if await self._bus.find_owner(WATCHER):
            return await BusIcon.open(view, obey)
        # Importing it opens the display.
        from kreo.tray.window_icon import WindowIcon

        return await WindowIcon.open(obey)

    async def close(self) -> None:
        try:
            await self.toaster.withdraw_all()
        finally:
            self._bus.close()
