"""What Kreo needs of an X display: a global hotkey, and whether it has a tray."""

import asyncio
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress

from Xlib import XK, X, error
from Xlib.display import Display

from kreo.config.hotkey import Hotkey

_MODIFIERS = {"alt": X.Mod1Mask, "ctrl": X.ControlMask, "shift": X.ShiftMask, "win": X.Mod4Mask}
# To X, Caps Lock and Num Lock make another combination.
_LOCKS = (0, X.LockMask, X.Mod2Mask, X.LockMask | X.Mod2Mask)
_FAILURES = (error.DisplayError, error.ConnectionClosedError, error.XauthError, OSError)


def find_tray_window() -> int | None:
    with _connect() as display, suppress(*_FAILURES):
        if display:
            tray = display.intern_atom(f"_NET_SYSTEM_TRAY_S{display.get_default_screen()}")
            owner = display.get_selection_owner(tray)
            return owner.id if owner else None
    return None


@contextmanager
def hold_hotkey(hotkey: Hotkey, on_press: Callable[[], object]) -> Iterator[bool]:
    """Gives False if those keys can't be had. `on_press` runs on the event loop."""
    with _connect() as display:
        # Under Wayland, only keys pressed in the few remaining X windows would arrive.
        if display is None or os.environ.get("WAYLAND_DISPLAY") or not _grab(display, hotkey):
            yield False
            return
        loop, socket = asyncio.get_running_loop(), display.fileno()

        def read() -> None:
            try:
                while display.pending_events():
                    if display.next_event().type == X.KeyPress:
                        on_press()
            except _FAILURES:
                loop.remove_reader(socket)

        loop.add_reader(socket, read)
        try:
            yield True
        finally:
            loop.remove_reader(socket)


def _grab(display: Display, hotkey: Hotkey) -> bool:
    name = hotkey.key if hotkey.key == "space" or len(hotkey.key) == 1 else hotkey.key.upper()
    # Zero, for a key that the keyboard lacks, would mean every key.
    if not (code := display.keysym_to_keycode(XK.string_to_keysym(name))):
        return False
    modifiers = sum(_MODIFIERS[name] for name in hotkey.modifiers)
    taken = error.CatchError(error.BadAccess)
    for lock in _LOCKS:
        display.screen().root.grab_key(
            code, modifiers | lock, False, X.GrabModeAsync, X.GrabModeAsync, onerror=taken
        )
    display.sync()
    return taken.get_error() is None


@contextmanager
def _connect() -> Iterator[Display | None]:
    display = None
    # The library prints a warning where a display needs no password.
    with suppress(*_FAILURES), redirect_stdout(None):
        display = Display()
    try:
        yield display
    finally:
        if display:
            with suppress(*_FAILURES):
                display.close()
