"""A model server that is up, and the ways in which one stops being so."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NoReturn, Protocol

import httpx2

from kreo.engine.connection import dig, read_json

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


@dataclass
class Server:
    http: httpx2.AsyncClient
    base_url: str
    model: str
    context_tokens: int
    is_llama: bool = False
    is_answering: bool = False
    missed_gpu: bool = False
    """It can use a graphics card, but failed to, and so runs on the processor."""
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
