"""Opens an address in the browser: as an app, in a window of its own, or else in a tab."""

import os
import shutil
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

# A browser that is already running takes the address over within this. One that isn't stays.
LAUNCH_SECONDS = 3

_PROGRAMS = ("google-chrome", "chromium", "chromium-browser", "microsoft-edge")
_WINDOWS_FOLDERS = ("PROGRAMFILES(X86)", "PROGRAMFILES", "LOCALAPPDATA")
_WINDOWS_PROGRAMS = (
    r"Microsoft\Edge\Application\msedge.exe",
    r"Google\Chrome\Application\chrome.exe",
)


def has_screen() -> bool:
    named = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY"))
    return named or sys.platform in ("win32", "darwin")


def open_browser(link: str, *, as_app: bool = False) -> threading.Thread:
    thread = threading.Thread(target=_launch, args=[link, as_app], daemon=True)
    thread.start()
    return thread


def _launch(link: str, as_app: bool) -> None:
    import webbrowser

    # With no screen, Python would start a text browser, which takes over the terminal.
    if os.environ.get("BROWSER") or (has_screen() and not (as_app and _launch_as_app(link))):
        webbrowser.open(link)


def _launch_as_app(link: str) -> bool:
    for program in _find_browsers():
        with suppress(OSError):
            # In a session of its own, the user's browser outlives a Ctrl+C that is meant for Kreo.
            browser = subprocess.Popen(
                [program, f"--app={link}"],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
            try:
                if browser.wait(LAUNCH_SECONDS) == 0:
                    return True
            except subprocess.TimeoutExpired:
                browser.wait()
                return True
    return False


def _find_browsers() -> list[str]:
    if sys.platform == "win32":
        folders = list(filter(None, map(os.environ.get, _WINDOWS_FOLDERS)))
        places = (Path(folder, program) for program in _WINDOWS_PROGRAMS for folder in folders)
        return [str(place) for place in places if place.is_file()]
    else:
        return list(filter(None, map(shutil.which, _PROGRAMS)))
