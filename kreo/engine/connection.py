"""HTTP to a model server, and the ways in which it breaks."""

import asyncio
import ipaddress
from typing import Any
from urllib.parse import urlsplit

import httpx2

from kreo.domain.errors import ModelError

PROBE_TIMEOUT_S = 10.0
_CANCEL_AGAIN_AFTER_S = 0.1


class ConnectionLostError(ModelError):
    """A request broke off, so the server may be down."""


class NotConnectedError(ConnectionLostError):
    """The request never reached the server, so it is safe to send again."""


class ServerHungError(ConnectionLostError):
    def __init__(self) -> None:
        super().__init__("The model stopped answering. Try again.")


class _StoppableClient(httpx2.AsyncClient):
    """The library loses a cancellation that lands just as it connects, and would run on."""

    async def send(self, request: httpx2.Request, **options: Any) -> httpx2.Response:  # noqa: ANN401
        sending = asyncio.create_task(super().send(request, **options))
        try:
            return await asyncio.shield(sending)
        except asyncio.CancelledError:
            while sending.cancel():
                await asyncio.wait([sending], timeout=_CANCEL_AGAIN_AFTER_S)
            if not sending.cancelled() and not sending.exception():
                await sending.result().aclose()
            raise


def open_http(base_url: str, key: str | None) -> httpx2.AsyncClient:
    address = urlsplit(base_url)
    return _StoppableClient(
        headers={"Authorization": f"Bearer {key}"} if key else None,
        timeout=PROBE_TIMEOUT_S,
        # llama-server drops a few in a hundred of the streams that reuse a connection.
        limits=httpx2.Limits(max_keepalive_connections=0),
        trust_env=not _is_nearby(address.hostname or ""),
        # Loading the certificates blocks for a while, and plain HTTP has no use for them.
        verify=address.scheme == "https",
    )


def _is_nearby(host: str) -> bool:
    """On this computer or its own network, where a proxy could only leak or lose the request."""
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith((".localhost", ".local"))


def read_json(response: httpx2.Response) -> object:
    try:
        return response.json()
    except ValueError:
        return None


def dig(value: Any, *path: str | int) -> object:  # noqa: ANN401
    """What lies at `path` in a server's JSON, or None if it has another shape."""
    try:
        for step in path:
            value = value[step]
    except (LookupError, TypeError):
        return None
    return value


def describe_break(error: httpx2.RequestError) -> ConnectionLostError:
    if isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout):
        return NotConnectedError("The model server can't be reached.")
    if isinstance(error, httpx2.TimeoutException):
        return ServerHungError()
    return ConnectionLostError("The connection to the model broke before its answer ended.")
