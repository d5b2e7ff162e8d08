"""Shows or withdraws one Windows toast, given as a line of JSON, and ends."""

import ctypes
import json
import sys
from collections.abc import Callable
from contextlib import suppress

import win11toast
from winrt.windows.ui.notifications import ToastNotificationManager

assert sys.platform == "win32"

# The screen is locked, a Direct3D program fills it, or a presentation is on. "Busy" is left out,
# since a graphics card's overlay can hold that for ever.
_HIDING_STATES = (1, 3, 4)


def _is_hiding() -> bool:
    state = ctypes.c_int()
    ctypes.WinDLL("shell32").SHQueryUserNotificationState(ctypes.byref(state))
    do_not_disturb = _ask(lambda: ToastNotificationManager.get_default().notification_mode)
    return state.value in _HIDING_STATES or do_not_disturb


def _is_turned_off(app_id: str) -> bool:
    return _ask(lambda: ToastNotificationManager.create_toast_notifier_with_id(app_id).setting)


def _ask(question: Callable[[], int]) -> bool:
    """Zero means that nothing is in the way. Older versions of Windows can't say."""
    with suppress(OSError, AttributeError):
        return question() != 0
    return False


def main() -> None:
    request = json.loads(sys.stdin.readline())
    if sys.argv[1] == "withdraw":
        # win11toast's own function for this calls a method that winrt has since renamed.
        ToastNotificationManager.history.remove_grouped_tag_with_id(
            request["tag"], request["group"], request["app_id"]
        )
        return
    win11toast.notify(**request)
    if _is_turned_off(request["app_id"]):
        sys.exit("Kreo's notifications are turned off.")
    print("hidden" if _is_hiding() else "shown")


if __name__ == "__main__":
    main()
