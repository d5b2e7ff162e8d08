"""Toasts through the desktop's notification service."""

import html
from collections.abc import Callable
from pathlib import Path

from dbus_fast import Message, Variant

from kreo.desktop.session_bus import Address, SessionBus
from kreo.desktop.toasts import OPEN_LINK, Sound, Toast, ToastError

_NAME = "org.freedesktop.Notifications"
_SERVICE = Address(_NAME, "/org/freedesktop/Notifications", _NAME)
# The standard has no word for Do Not Disturb. These are Plasma's and dunst's.
_HIDING_PROPERTIES = ((_NAME, "Inhibited"), ("org.dunstproject.cmd0", "paused"))
_NORMAL, _CRITICAL = 1, 2
_NEVER_EXPIRES = 0


async def notify(bus: SessionBus, toast: Toast, icon: str, replacing: int = 0) -> int | None:
    """The service's number for the toast, or None if it didn't take it."""
    actions = ["default", "Open"] if toast.buttons else []
    for position, button in enumerate(toast.buttons):
        actions += [str(position), button.label]
    hints = {
        "urgency": Variant("y", _CRITICAL if toast.sound == "alarm" else _NORMAL),
        # Many services play nothing, so Kreo always plays its own.
        "suppress-sound": Variant("b", True),
    }
    words = (toast.title, html.escape(toast.body, quote=False))
    values = ("Kreo", replacing, icon, *words, actions, hints, _NEVER_EXPIRES)
    reply = await bus.call(_SERVICE, "Notify", "susssasa{sv}i", *values)
    return reply[0] if reply else None


class LinuxToaster:
    def __init__(
        self, icon: Path, follow: Callable[[str], object], play: Callable[[Sound], object]
    ) -> None:
        self._bus = SessionBus((_SERVICE, self._hear))
        self._icon = icon.as_uri()
        self._follow = follow
        self._play = play
        self._up: dict[int, Toast] = {}

    async def show(self, toast: Toast) -> bool:
        number = await notify(self._bus, toast, self._icon, self._find(toast.key))
        if number is None:
            raise ToastError
        self._up.pop(self._find(toast.key), None)
        self._up[number] = toast
        for interface, name in _HIDING_PROPERTIES:
            if await self._bus.read_property(_SERVICE._replace(interface=interface), name):
                return False
        self._play(toast.sound)
        return True

    async def withdraw(self, key: str) -> None:
        if number := self._find(key):
            del self._up[number]
            await self._bus.call(_SERVICE, "CloseNotification", "u", number)

    async def close(self) -> None:
        """Their buttons would do nothing once this process has ended."""
        try:
            for toast in list(self._up.values()):
                await self.withdraw(toast.key)
        finally:
            self._bus.close()

    def _find(self, key: str) -> int:
        return next((number for number, toast in self._up.items() if toast.key == key), 0)

    def _hear(self, signal: Message) -> None:
        if signal.member == "NotificationClosed":
            self._up.pop(signal.body[0], None)
        elif signal.member == "ActionInvoked" and (toast := self._up.get(signal.body[0])):
            links = {str(position): button.link for position, button in enumerate(toast.buttons)}
            self._follow(links.get(signal.body[1], OPEN_LINK))
