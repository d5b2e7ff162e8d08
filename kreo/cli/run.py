"""`kreo run`: the agent itself."""

import logging
import signal
import sys
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from kreo.cli.opening import open_browser, open_kreo
from kreo.cli.output import say
from kreo.domain.errors import KreoError

if TYPE_CHECKING:
    from kreo.config.home import Home


def run(
    no_model: Annotated[
        bool, typer.Option("--no-model", help="Start with the model unloaded.")
    ] = False,
    no_tray: Annotated[
        bool, typer.Option("--no-tray", help="Only serve: open nothing on the desktop.")
    ] = False,
    port: Annotated[
        int | None,
        typer.Option(min=1, max=65535, help="The port to serve on.", show_default="8765"),
    ] = None,
) -> None:
    """Run Kreo, and open it in the browser."""
    # Until the server takes the signals over, there is nothing to close.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: sys.exit(0))

    from kreo.config.home import Home
    from kreo.desktop.instance import AlreadyRunningError, claim_home

    home = Home.find()
    try:
        with claim_home(home):
            _serve_with_logs(home, port, model_enabled=not no_model, desktop=not no_tray)
    except AlreadyRunningError as error:
        say(str(error))
        open_kreo(no_browser=no_tray)


def _serve_with_logs(home: "Home", port: int | None, *, model_enabled: bool, desktop: bool) -> None:
    from kreo.runtime.logs import log_uncaught_errors, start_logging

    start_logging(home.logs)
    log_uncaught_errors()
    log = logging.getLogger(__name__)
    try:
        _serve(home, port, model_enabled=model_enabled, desktop=desktop)
    except KreoError as error:
        # With no console, this is the only place to read why. It names settings and files only.
        log.error("Kreo can't start: %s", str(error))
        raise
    except Exception as error:
        log.exception("Kreo failed")
        raise KreoError(
            f"Kreo met an unexpected {type(error).__name__}. The log in {home.logs} says where."
        ) from None


def _serve(home: "Home", port: int | None, *, model_enabled: bool, desktop: bool) -> None:
    import asyncio

    from kreo.api.app import create_app
    from kreo.api.server import serve, take_port
    from kreo.config.configuration import Configuration
    from kreo.desktop.instance import record_port

    configuration = Configuration(home)
    port = port or configuration.settings.port

    def announce() -> None:
        access = app.state.access
        # Whatever launched Kreo may have stopped listening to it.
        with suppress(OSError):
            say(
                f"Kreo is running. Sign in with this link, which works once:\n{access.issue_link()}"
            )
            say("Press Ctrl+C to stop.")
        if desktop:
            open_browser(access.issue_link())

    with take_port(port) as listener:
        app = create_app(configuration, port=port, model_enabled=model_enabled)
        record_port(home, port)
        asyncio.run(serve(app, listener, announce))
