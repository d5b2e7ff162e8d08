"""Brings Kreo onto the desktop where there is one. Serving never waits for it or fails with it."""

import asyncio
import importlib
import logging
import sys
from collections.abc import Callable
from dataclasses import dataclass

from kreo.desktop.browser import has_screen
from kreo.runtime.services import Services

_log = logging.getLogger(__name__)

_WITHOUT = "Reminders still fire, and wait in the inbox."


@dataclass(frozen=True)
class Shell:
    """What only the program that runs Kreo can do."""

    open_window: Callable[[bool], object]
    """Given True, it opens Quick ask."""
    quit: Callable[[], object]
    tell: Callable[[str], None]


async def live_on_desktop(services: Services, shell: Shell) -> None:
    if sys.platform not in ("win32", "linux"):
        shell.tell(
            f"Kreo has a tray icon, toasts and a hotkey only on Windows and Linux. {_WITHOUT}"
        )
    elif not has_screen():
        shell.tell(f"There is no display, so Kreo has no tray icon and no toasts. {_WITHOUT}")
    else:
        try:
            presence = await asyncio.to_thread(importlib.import_module, "kreo.tray.presence")
            await presence.Presence(services, shell).run()
        except Exception:
            _log.exception("The desktop failed")
            shell.tell(f"Kreo's tray icon and toasts have failed; its log says why. {_WITHOUT}")
