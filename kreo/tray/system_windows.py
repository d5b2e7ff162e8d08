import logging
import sys

from kreo.config.home import Home
from kreo.desktop import hotkey_windows, toasts_windows
from kreo.desktop.artwork import save_logo
from kreo.tray.icon import Obey, TrayIcon
from kreo.tray.view import TrayView
from kreo.tray.windows_icon import WindowsIcon

assert sys.platform == "win32"

_log = logging.getLogger(__name__)


class Windows:
    hold_hotkey = staticmethod(hotkey_windows.hold_hotkey)

    def __init__(self, home: Home) -> None:
        self.toaster = toasts_windows.WindowsToaster()
        try:
            toasts_windows.register(home, save_logo(home, "png"))
        except OSError as error:
            _log.warning("Toasts can't be registered: %s", error)

    async def find_tray(self) -> str | None:
        # pystray hears when Explorer starts or restarts, and adds the icon again by itself.
        return "Explorer"

    async def open_icon(self, view: TrayView, obey: Obey) -> TrayIcon:
        return await WindowsIcon.open(obey)

    async def close(self) -> None:
        """Toasts stay in the notification centre, and their buttons work after a restart."""
