import asyncio
from collections.abc import Callable

from kreo.config.home import Home
from kreo.desktop.artwork import save_logo
from kreo.desktop.hotkey_x11 import hold_hotkey
from kreo.desktop.session_bus import SessionBus
from kreo.desktop.toasts import Sound
from kreo.desktop.toasts_linux import LinuxToaster
from kreo.tray.bus_icon import WATCHER, BusIcon
from kreo.tray.icon import Obey, TrayIcon
from kreo.tray.view import TrayView
from kreo.tray.x11_icon import X11Icon, find_tray_window


class Linux:
    hold_hotkey = staticmethod(hold_hotkey)

    def __init__(
        self, home: Home, follow: Callable[[str], object], play: Callable[[Sound], object]
    ) -> None:
        self._bus = SessionBus()
        self.toaster = LinuxToaster(save_logo(home, "png"), follow, play)

    async def find_tray(self) -> str | None:
        if owner := await self._bus.find_owner(WATCHER):
            return owner
        window = await asyncio.to_thread(find_tray_window)
        return f"window {window}" if window else None

    async def open_icon(self, view: TrayView, obey: Obey) -> TrayIcon:
        if await self._bus.find_owner(WATCHER):
            return await BusIcon.open(view, obey)
        return X11Icon(view, obey)

    async def close(self) -> None:
        self._bus.close()
        await self.toaster.close()
