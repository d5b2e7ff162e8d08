"""Whether the user has left the computer. Where the system can't say, they haven't."""

import sys

_AWAY_AFTER_SECONDS = 15 * 60

if sys.platform == "win32":
    import ctypes

    _LOCKED_OR_PRESENTING = (1, 4)
    _FULL_SCREEN = (2, 3)

    def is_away() -> bool:
        state = ctypes.c_int()
        ctypes.WinDLL("shell32").SHQueryUserNotificationState(ctypes.byref(state))
        if state.value in _LOCKED_OR_PRESENTING:
            return True
        # A film, or a game with a controller, needs neither keys nor mouse.
        return state.value not in _FULL_SCREEN and idle_seconds() > _AWAY_AFTER_SECONDS

    def idle_seconds() -> float:
        size_and_tick = (ctypes.c_uint32 * 2)(8, 0)
        if not ctypes.WinDLL("user32").GetLastInputInfo(size_and_tick):
            return 0
        now: int = ctypes.WinDLL("kernel32").GetTickCount()
        return (now - int(size_and_tick[1])) % 2**32 / 1000

else:
    import os
    from contextlib import suppress

    def is_away() -> bool:
        return idle_seconds() > _AWAY_AFTER_SECONDS

    def idle_seconds() -> float:
        # Under Wayland, X sees only the input that goes to its own windows.
        if sys.platform != "linux" or "WAYLAND_DISPLAY" in os.environ:
            return 0
        from kreo.desktop import x11

        with x11.connect() as display, suppress(*x11.LOST):
            if display and display.has_extension("MIT-SCREEN-SAVER"):
                return float(display.screen().root.screensaver_query_info().idle) / 1000
        return 0
