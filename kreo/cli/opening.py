"""`kreo open`: a browser that is signed in."""

import os
import sys
import threading
from typing import Annotated

import typer

from kreo.cli.output import say

# A launcher hands the address over at once. A browser started directly never returns.
_LAUNCH_SECONDS = 3


def open_kreo(
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the link.")] = False,
) -> None:
    """Open Kreo in the browser, signed in."""
    from kreo.cli.client import connect

    with connect() as client:
        link = client.post("/api/sign-in-links")["url"]
        say(f"Sign in with this link, which works once:\n{link}")
        if not no_browser:
            # The browser gets a link of its own, so that the printed one still works.
            open_browser(client.post("/api/sign-in-links")["url"]).join(_LAUNCH_SECONDS)


def open_browser(link: str) -> threading.Thread:
    thread = threading.Thread(target=_launch, args=[link], daemon=True)
    thread.start()
    return thread


def _launch(link: str) -> None:
    import webbrowser

    # With no screen, Python would start a text browser, which takes over the terminal.
    screen = any(os.environ.get(name) for name in ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY"))
    if screen or sys.platform in ("win32", "darwin"):
        webbrowser.open(link)
