"""Puts a failure before a user who has no console to read it in."""

import sys

_TITLE = "Kreo"
_ERROR_ICON = 0x10
_PATIENCE_SECONDS = 5


def show_alert(text: str) -> None:
    if sys.platform == "win32":
        import ctypes

        # Unlike a toast, it needs no registering, and Do Not Disturb can't hide it.
        ctypes.WinDLL("user32").MessageBoxW(None, text, _TITLE, _ERROR_ICON)
    elif sys.platform == "linux":
        import asyncio
        import html
        import logging
        from contextlib import suppress

        from desktop_notifier import DesktopNotifier, Urgency

        # With no desktop to tell, it would print a traceback after the message itself.
        logging.getLogger("desktop_notifier").addHandler(logging.NullHandler())
        notifier = DesktopNotifier(app_name=_TITLE, app_icon=None)
        sending = notifier.send(_TITLE, html.escape(text, quote=False), Urgency.Critical)
        with suppress(TimeoutError):
            asyncio.run(asyncio.wait_for(sending, _PATIENCE_SECONDS))
