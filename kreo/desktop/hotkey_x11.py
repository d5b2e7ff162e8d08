"""A global hotkey on an X display. It is grabbed, so Kreo sees no other key that is pressed."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from Xlib import XK, X, error
from Xlib.display import Display
from Xlib.protocol.rq import Event

from kreo.config.hotkey import Hotkey
from kreo.desktop import x11

_MODIFIERS = {"alt": X.Mod1Mask, "ctrl": X.ControlMask, "shift": X.ShiftMask, "win": X.Mod4Mask}
# To X, Caps Lock and Num Lock make another combination.
_LOCKS = (0, X.LockMask, X.Mod2Mask, X.LockMask | X.Mod2Mask)


@contextmanager
def hold_hotkey(hotkey: Hotkey, on_press: Callable[[], object]) -> Iterator[bool]:
    """Gives False if those keys can't be had. `on_press` runs on the event loop."""

    def hear(event: Event) -> None:
        if event.type == X.KeyPress:
            on_press()

    with x11.connect() as display:
        # Under Wayland, only keys pressed in the few remaining X windows would arrive.
        if display and not os.environ.get("WAYLAND_DISPLAY") and _grab(display, hotkey):
            with x11.listen(display, hear):
                yield True
            return
    yield False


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
