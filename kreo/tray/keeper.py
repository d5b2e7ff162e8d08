"""Keeps the icon in the tray and the hotkey held, whatever comes and goes on the desktop."""

import logging
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack
from datetime import timedelta

from kreo.config.hotkey import read_hotkey
from kreo.domain import clock
from kreo.domain.errors import KreoError
from kreo.tray.icon import Obey, TrayIcon
from kreo.tray.system import System
from kreo.tray.view import Command, TrayView

_log = logging.getLogger(__name__)

NO_TRAY = "There is no tray, so Kreo has no icon. `kreo open` opens it and `kreo stop` stops it."

# Checks come every few seconds, so a longer gap means that the computer slept.
_SLEPT = timedelta(seconds=30)


class Keeper:
    def __init__(self, system: System, obey: Obey, tell: Callable[[str], None]) -> None:
        self._system = system
        self._obey = obey
        self._tell = tell
        self._icon: TrayIcon | None = None
        self._view: TrayView | None = None
        self._tray: str | None = None
        self._checked_at = clock.now()
        self._told_of_no_tray = False
        self._wanted_hotkeys: dict[Command, str] = {}
        self.held_hotkeys: dict[Command, str] = {}
        self._holding: defaultdict[Command, ExitStack] = defaultdict(ExitStack)

    async def check_tray(self, view: TrayView) -> None:
        """Some trays lose their icons over a sleep, and a tray that restarts knows of none."""
        before, self._checked_at = self._checked_at, clock.now()
        tray = await self._system.find_tray()
        if tray != self._tray or self._checked_at - before > _SLEPT:
            await self._remove_icon()
        if tray and not self._icon:
            try:
                self._icon = await self._system.open_icon(view, self._obey)
            except Exception:
                if tray != self._tray:
                    _log.exception("The tray didn't take the icon")
        self._tray = tray
        if not (self._icon or self._told_of_no_tray):
            self._told_of_no_tray = True
            self._tell(NO_TRAY)

    async def show(self, view: TrayView) -> None:
        if self._icon and view != self._view:
            await self._icon.show(view)
            self._view = view

    async def pop_up(self, title: str, text: str) -> None:
        if self._icon:
            await self._icon.pop_up(title, text)

    def hold_hotkey(self, command: Command, hotkey: str) -> None:
        """Raises, once, if the user has just chosen keys that can't be had."""
        before, self._wanted_hotkeys[command] = self._wanted_hotkeys.get(command), hotkey
        if hotkey == before:
            return
        self._holding[command].close()
        self.held_hotkeys.pop(command, None)
        if not hotkey:
            return
        holding = self._system.hold_hotkey(read_hotkey(hotkey), lambda: self._obey(command))
        if self._holding[command].enter_context(holding):
            self.held_hotkeys[command] = hotkey
            return
        instead = (
            "give `kreo open --quick` a shortcut in your desktop's own settings"
            if command == "quick"
            else "start voice mode from the tray's menu"
        )
        problem = (
            f"Kreo can't have the hotkey {hotkey}. Choose other keys in Settings, or {instead}."
        )
        if before is not None:
            raise KreoError(problem)
        # Under Wayland it never can, which isn't worth a toast at every sign-in.
        self._tell(problem)

    async def close(self) -> None:
        for holding in self._holding.values():
            holding.close()
        await self._remove_icon()

    async def _remove_icon(self) -> None:
        icon, self._icon, self._view = self._icon, None, None
        if icon:
            await icon.close()
