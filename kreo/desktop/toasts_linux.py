"""Toasts through the desktop's notification service."""

import asyncio
import html
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from desktop_notifier import Button, DesktopNotifier, Icon, Notification, Urgency

from kreo.desktop.session_bus import SessionBus
from kreo.desktop.toasts import OPEN_LINK, Sound, Toast, ToastError

_SERVICE = "org.freedesktop.Notifications"
_PATH = "/org/freedesktop/Notifications"
# The standard has no word for Do Not Disturb. These are Plasma's and dunst's.
_HIDING_PROPERTIES = ((_SERVICE, "Inhibited"), ("org.dunstproject.cmd0", "paused"))


class LinuxToaster:
    def __init__(
        self,
        bus: SessionBus,
        icon: Path,
        follow: Callable[[str], object],
        play: Callable[[Sound], object],
    ) -> None:
        self._bus = bus
        self._notifier = DesktopNotifier(app_name="Kreo", app_icon=Icon(path=icon))
        self._follow = follow
        self._play = play
        # The library connects on first use, and would do so once for each toast under way.
        self._turn = asyncio.Lock()

    async def show(self, toast: Toast) -> bool:
        await self.withdraw(toast.key)
        taken = asyncio.Event()
        async with self._turn:
            # It hides failures, so only the callback tells that there was none.
            await self._notifier.send_notification(
                Notification(
                    identifier=toast.key,
                    title=toast.title,
                    message=html.escape(toast.body, quote=False),
                    urgency=Urgency.Critical if toast.sound == "alarm" else Urgency.Normal,
                    buttons=tuple(
                        Button(one.label, partial(self._follow, one.link)) for one in toast.buttons
                    ),
                    on_clicked=partial(self._follow, OPEN_LINK),
                    on_dispatched=taken.set,
                    timeout=0,
                )
            )
        if not taken.is_set():
            raise ToastError
        for interface, name in _HIDING_PROPERTIES:
            if await self._bus.read_property(_SERVICE, _PATH, interface, name):
                return False
        # Many notification services play no sounds.
        self._play(toast.sound)
        return True

    async def withdraw(self, key: str) -> None:
        if key in await self._notifier.get_current_notifications():
            # The user may close it at the same moment.
            with suppress(KeyError):
                await self._notifier.clear(key)

    async def withdraw_all(self) -> None:
        """Their buttons stop working when this process ends."""
        for key in await self._notifier.get_current_notifications():
            await self.withdraw(key)
