"""A global hotkey on Windows. It is registered, so Kreo sees no other key that is pressed."""

import asyncio
import ctypes
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from ctypes import wintypes

from kreo.config.hotkey import Hotkey

assert sys.platform == "win32"

_MODIFIERS = {"alt": 0x1, "ctrl": 0x2, "shift": 0x4, "win": 0x8}
_NO_REPEAT = 0x4000
_VK_F1 = 0x70
_WM_QUIT, _WM_HOTKEY = 0x12, 0x312

_user = ctypes.WinDLL("user32")


@contextmanager
def hold_hotkey(hotkey: Hotkey, on_press: Callable[[], object]) -> Iterator[bool]:
    """Gives False if another program has those keys. `on_press` runs on the event loop."""
    loop = asyncio.get_running_loop()
    registered: Future[bool] = Future()

    def listen() -> None:
        # Windows sends the message to the thread that registered the keys.
        modifiers = sum(_MODIFIERS[name] for name in hotkey.modifiers) | _NO_REPEAT
        message = wintypes.MSG()
        # Looking makes the thread's queue, so that the request to quit can't be lost.
        _user.PeekMessageW(ctypes.byref(message), None, 0, 0, 0)
        registered.set_result(bool(_user.RegisterHotKey(None, 1, modifiers, _code(hotkey.key))))
        while _user.GetMessageW(ctypes.byref(message), None, 0, 0) > 0:
            if message.message == _WM_HOTKEY:
                loop.call_soon_threadsafe(on_press)
        _user.UnregisterHotKey(None, 1)

    thread = threading.Thread(target=listen, name="hotkey", daemon=True)
    thread.start()
    try:
        yield registered.result()
    finally:
        _user.PostThreadMessageW(thread.native_id, _WM_QUIT, 0, 0)
        thread.join(1)


def _code(key: str) -> int:
    if key == "space":
        return ord(" ")
    return ord(key.upper()) if len(key) == 1 else _VK_F1 + int(key[1:]) - 1
