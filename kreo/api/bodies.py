"""Reads a request's body within its limit, so that routes see only sound JSON."""

import asyncio
import codecs
from collections.abc import AsyncIterator
from contextlib import suppress

from pydantic_core import from_json
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import Message, Receive

_MEGABYTE = 1_000_000
MAX_JSON_BYTES = _MEGABYTE
# These routes take a file as it is.
_UPLOAD_BYTES = {"/api/calendar/import": 20 * _MEGABYTE}

# The types that a page can send to another site without the browser asking that site first.
_FORM_TYPES = ("application/x-www-form-urlencoded", "multipart/form-data", "text/plain")

_DISCARD_SECONDS = 1.0
_DISCARD_PAUSE_SECONDS = 0.2


async def read_body(request: Request) -> bytes:
    upload_bytes = _UPLOAD_BYTES.get(request.scope["path"])
    if upload_bytes:
        return await _read_at_most(request, upload_bytes)
    body = await _read_at_most(request, MAX_JSON_BYTES)
    media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if media_type in _FORM_TYPES or (body and media_type != "application/json"):
        raise HTTPException(415, "Kreo takes JSON, sent with Content-Type: application/json.")
    if body:
        # Python's own parser accepts NaN and half a surrogate pair, which fail much later, and
        # runs out of stack on deep nesting.
        try:
            from_json(body.removeprefix(codecs.BOM_UTF8), allow_inf_nan=False)
        except ValueError as error:
            raise HTTPException(422, f"The request is not valid JSON: {error}.") from None
    return body


def replay_body(body: bytes, receive: Receive) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": body, "more_body": False}]

    async def receive_again() -> Message:
        return unread.pop() if unread else await receive()

    return receive_again


async def _read_at_most(request: Request, limit_bytes: int) -> bytes:
    chunks = request.stream()
    declared = request.headers.get("content-length", "")
    if not (declared.isdecimal() and int(declared) > limit_bytes):
        body = bytearray()
        async for chunk in chunks:
            body += chunk
            if len(body) > limit_bytes:
                break
        else:
            return bytes(body)
    if "expect" not in request.headers:
        await _discard(chunks)
    raise HTTPException(413, f"The request is larger than {limit_bytes // _MEGABYTE} MB.")


async def _discard(chunks: AsyncIterator[bytes]) -> None:
    """A client that is still sending would see a reset connection and never read the refusal."""
    with suppress(TimeoutError, StopAsyncIteration):
        async with asyncio.timeout(_DISCARD_SECONDS):
            while True:
                async with asyncio.timeout(_DISCARD_PAUSE_SECONDS):
                    await anext(chunks)
