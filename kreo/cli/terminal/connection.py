"""The terminal client's link to the agent. It outlasts restarts, on whatever port."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError
from websockets.asyncio.client import ClientConnection
from websockets.asyncio.client import connect as open_socket
from websockets.exceptions import WebSocketException

from kreo.api.messages import ClientMessage, ServerMessage
from kreo.cli.client import NotRunningError, connect, find_agent
from kreo.config.home import Home
from kreo.domain.errors import KreoError

T = TypeVar("T")

_RETRY_SECONDS = 0.5
_SERVER_MESSAGE: TypeAdapter[ServerMessage] = TypeAdapter(ServerMessage)


class Connection:
    def __init__(self) -> None:
        self._socket: ClientConnection | None = None

    async def messages(self) -> AsyncIterator[ServerMessage | None]:
        """Never ends. None says that the agent can't be reached, and `Hello` that it can again."""
        while True:
            with suppress(KreoError, OSError, WebSocketException):
                async with await self._open() as self._socket:
                    async for frame in self._socket:
                        # A newer agent may say things that this client doesn't know.
                        with suppress(ValidationError):
                            yield _SERVER_MESSAGE.validate_json(frame)
            self._socket = None
            yield None
            await asyncio.sleep(_RETRY_SECONDS)

    async def send(self, message: ClientMessage) -> None:
        if self._socket:
            with suppress(WebSocketException):
                await self._socket.send(message.model_dump_json())
                return
        raise NotRunningError("Kreo is not running. Start it with `kreo run`.")

    async def _open(self) -> ClientConnection:
        agent = await asyncio.to_thread(find_agent, Home.find())
        return await open_socket(
            agent.instance.address.replace("http", "ws", 1) + "/ws",
            additional_headers=agent.headers,
            proxy=None,
            max_size=None,
            close_timeout=1,
        )


async def fetch(shape: type[T], path: str, **parameters: str) -> T:
    def get() -> T:
        with connect() as client:
            return TypeAdapter(shape).validate_python(client.get(path, parameters))

    return await asyncio.to_thread(get)


async def request(method: str, path: str, body: object = None) -> Any:  # noqa: ANN401
    def send() -> object:
        with connect() as client:
            return client.request(method, path, json=body)

    return await asyncio.to_thread(send)
