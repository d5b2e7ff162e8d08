"""What a toast is, on any system."""

from dataclasses import dataclass
from typing import Literal, Protocol

LINK_SCHEME = "kreo"
OPEN_LINK = f"{LINK_SCHEME}:open"

Sound = Literal["none", "chime", "alarm"]


@dataclass(frozen=True)
class Button:
    label: str
    link: str


@dataclass(frozen=True)
class Toast:
    """It stays until it is dealt with. A click on it follows `OPEN_LINK`."""

    key: str
    """A later toast with the same key takes its place."""
    title: str
    body: str
    buttons: tuple[Button, ...] = ()
    sound: Sound = "none"


class ToastError(Exception):
    """The system didn't take the toast."""


class Toaster(Protocol):
    """Either call may raise, or never return."""

    async def show(self, toast: Toast) -> bool:
        """False if the system took it but is hiding it, as Do Not Disturb does."""

    async def withdraw(self, key: str) -> None: ...
