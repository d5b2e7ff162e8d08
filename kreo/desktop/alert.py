"""Puts a failure before a user who has no console to read it in."""

import sys

_ERROR_ICON = 0x10


def show_alert(text: str) -> None:
    if sys.platform == "win32":
        import ctypes

        # Unlike a toast, it needs no registering, and Do Not Disturb can't hide it.
        ctypes.WinDLL("user32").MessageBoxW(None, text, "Kreo", _ERROR_ICON)
    elif sys.platform == "linux":
        import asyncio

        from kreo.desktop.session_bus import SessionBus
        from kreo.desktop.toasts import Toast
        from kreo.desktop.toasts_linux import notify

        asyncio.run(notify(SessionBus(), Toast("alert", "Kreo", text), "dialog-error"))
