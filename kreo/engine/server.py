"""A model server that is up, and the ways in which one stops being so."""

import asyncio
import ipaddress
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, NoReturn, Protocol
from urllib.parse import urlsplit

import httpx2

from kreo.domain.errors import ModelError

PROBE_TIMEOUT_S = 10.0
KEY_VARIABLE = "KREO_MODEL_KEY"
KEY_FILE_NAME = "model-key"


class Recovery(Enum):
    RESTART = auto()
    """Start it again, a few times, while callers wait."""
    WATCH = auto()
    """Looking again costs nothing, so keep looking."""
    NONE = auto()
    """Another try would end the same way."""


class ServerDownError(Exception):
    def __init__(self, reason: str, recovery: Recovery) -> None:
        super().__init__(reason)
        self.recovery = recovery


class ConnectionLostError(ModelError):
    """A request broke off, so the server may be down."""


class NotConnectedError(ConnectionLostError):
    """The request never reached the server, so it is safe to send again."""


class ServerHungError(ConnectionLostError):
    def __init__(self) -> None:
        super().__init__("The model stopped answering. Try again.")


@dataclass
class Server:
    http: httpx2.AsyncClient
    base_url: str
    model: str
    context_tokens: int
    is_llama: bool = False
    has_tokenizer: bool = True
    refused_fields: set[str] = field(default_factory=set)
    doubted: asyncio.Event = field(default_factory=asyncio.Event)
    """Set when a request broke off. The backend then announces the server again, or gives it up."""
    hung: bool = False

    @property
    def root_url(self) -> str:
        """Where llama-server's own endpoints are, beside the OpenAI ones."""
        return self.base_url.removesuffix("/v1")

    async def read_properties(self) -> int:
        """Take the real context size from a server that tells it, and give the HTTP status."""
        response = await self.http.get(f"{self.root_url}/props")
        size = dig(read_json(response), "default_generation_settings", "n_ctx")
        if isinstance(size, int) and size > 0:
            self.context_tokens = size
            self.is_llama = True
        return response.status_code


class Backend(Protocol):
    @property
    def name(self) -> str: ...

    async def serve(
        self, on_start: Callable[[int], None], on_ready: Callable[[Server], None]
    ) -> NoReturn:
        """Keep a server up until cancelled, or raise `ServerDownError`."""


def open_http(base_url: str, key: str | None) -> httpx2.AsyncClient:
    address = urlsplit(base_url)
    return httpx2.AsyncClient(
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
