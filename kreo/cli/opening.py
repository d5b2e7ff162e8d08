"""`kreo open`: a window that is signed in."""

from typing import Annotated

import typer

from kreo.cli.output import say
from kreo.desktop.browser import LAUNCH_SECONDS, open_browser


def open_kreo(
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the link.")] = False,
    quick: Annotated[bool, typer.Option("--quick", help="Open Quick ask.")] = False,
) -> None:
    """Open Kreo in a window of its own, signed in."""
    from kreo.cli.client import connect

    with connect() as client:

        def issue_link() -> str:
            return str(client.post("/api/sign-in-links", params={"quick": quick})["url"])

        say(f"Sign in with this link, which works once:\n{issue_link()}")
        if not no_browser:
            # The browser gets a link of its own, so that the printed one still works.
            open_browser(issue_link(), as_app=True).join(LAUNCH_SECONDS)
