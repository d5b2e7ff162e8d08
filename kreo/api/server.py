"""Serves the app on loopback until it is told to stop."""

import asyncio
import errno
import logging
import signal
import socket
import sys
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager

import uvicorn
from fastapi import FastAPI

from kreo.api.bodies import MAX_JSON_BYTES
from kreo.desktop.instance import LOOPBACK
from kreo.domain.errors import KreoError
from kreo.store.reserve import keep_reserve

_log = logging.getLogger(__name__)

_GRACE_SECONDS = 1


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, stopping: asyncio.Event) -> None:
        super().__init__(config)
        self._stopping = stopping

    async def main_loop(self) -> None:
        """uvicorn's own wakes ten times a second, to see whether to stop and to note the date."""
        await self._stopping.wait()

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """uvicorn would raise the signal again once it stopped, before the services closed."""
        yield


def take_port(port: int) -> socket.socket:
    """Connections wait here from now on, so a client needn't know whether Kreo is ready."""
    # asyncio turns off Nagle's delay only on sockets that name their protocol.
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    if sys.platform == "win32":
        # There, SO_REUSEADDR would let another program share the port.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
    else:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((LOOPBACK, port))
        listener.listen()
    except OSError as error:
        listener.close()
        in_use = error.errno == errno.EADDRINUSE
        problem = "is in use by another program" if in_use else f"can't be used ({error.strerror})"
        raise KreoError(
            f"Port {port} {problem}. Choose another with `kreo run --port NUMBER`, "
            "or with the `port` setting."
        ) from None
    return listener


async def serve(
    app: FastAPI, listener: socket.socket, companion: Callable[[], Coroutine[None, None, None]]
) -> None:
    """`companion` starts once the services are open, and is cancelled before they close."""
    stopping: asyncio.Event = app.state.stopping
    server = _Server(
        uvicorn.Config(
            app,
            # Entered below instead, where a failure to start keeps its message.
            lifespan="off",
            # The default configuration needs a console, and the access log holds query strings.
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            date_header=False,
            ws_max_size=MAX_JSON_BYTES,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=_GRACE_SECONDS,
        ),
        stopping,
    )

    async def pass_on_stop() -> None:
        await stopping.wait()
        app.state.services.runs.interrupt()

    _stop_on_signals(stopping)
    async with app.router.lifespan_context(app):
        _log.info("Kreo %s is serving on port %d", app.version, listener.getsockname()[1])
        jobs = (pass_on_stop(), companion(), keep_reserve(app.state.services.configuration.home))
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            await server.serve([listener])
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
    _log.info("Kreo has stopped")


def _stop_on_signals(stopping: asyncio.Event) -> None:
    loop = asyncio.get_running_loop()

    def stop(*_: object) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(stopping.set)

    # The last two are a terminal being closed, and Ctrl+Break on Windows.
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        # `nohup` asks for a signal to stay ignored.
        if number and not (name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN):
            signal.signal(number, stop)
