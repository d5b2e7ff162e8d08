"""From a request to a usable completion, around the quirks of models and servers."""

import json
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from kreo.domain.model import Completion, Delta, ModelCall, ModelRequest
from kreo.engine.exchange import Exchange
from kreo.engine.messages import prepare_messages
from kreo.engine.refusals import BadReplyError, FieldsRefusedError
from kreo.engine.server import Server

_FENCED = re.compile(r"```(?:json)?(.*)```", re.DOTALL)


class Call:
    """One caller's request, through all of its retries and interruptions."""

    def __init__(
        self,
        request: ModelRequest,
        on_delta: Callable[[Delta], None] | None,
        on_call: Callable[[ModelCall], None],
    ) -> None:
        self._request = request
        self._on_delta = on_delta
        self._on_call = on_call
        self._has_streamed = False

    async def answer(self, server: Server) -> Completion:
        try:
            return await self._attempt(server, self._request)
        except BadReplyError:
            return await self._attempt(server, replace(self._request, thinking=False))

    async def _attempt(self, server: Server, request: ModelRequest) -> Completion:
        completion = await self._negotiate(server, request)
        if not completion.text:
            raise BadReplyError("The model gave an empty answer. Try again, or reword it.")
        if request.schema is None:
            return completion
        if (text := _find_json(completion.text)) is None:
            problem = "was cut off" if completion.cut_off else "wasn't valid JSON"
            raise BadReplyError(f"The model's answer {problem}.")
        return replace(completion, text=text)

    async def _negotiate(self, server: Server, request: ModelRequest) -> Completion:
        """Send the request, leaving out the optional fields that this server refuses."""
        refused = set(server.refused_fields)
        while True:
            options = _list_options(server, request)
            options = {name: value for name, value in options.items() if name not in refused}
            body = _write_body(server, request) | options
            if "max_tokens" in refused:
                body["max_completion_tokens"] = body.pop("max_tokens")
            try:
                completion = await self._send(server, body)
            except FieldsRefusedError as error:
                named = {name for name in options if name in error.detail}
                if "max_completion_tokens" in error.detail and "max_tokens" in body:
                    named.add("max_tokens")
                # Every server knows the temperature, so it goes only when it is named.
                suspects = named or options.keys() - {"temperature"}
                if not suspects:
                    raise
                refused |= suspects
            else:
                # Only a success shows that those fields were what the server objected to.
                server.refused_fields = refused
                return completion

    async def _send(self, server: Server, body: dict[str, Any]) -> Completion:
        if self._has_streamed:
            self._forward(Delta(restart=True))
        exchange = Exchange(self._forward)
        server.is_answering = True
        try:
            return await exchange.send(server, body)
        finally:
            server.is_answering = False
            self._on_call(exchange.measure())

    def _forward(self, delta: Delta) -> None:
        self._has_streamed = not delta.restart
        if self._on_delta:
            self._on_delta(delta)


def _write_body(server: Server, request: ModelRequest) -> dict[str, Any]:
    body: dict[str, Any] = {
        "model": server.model,
        "messages": prepare_messages(request.messages),
        "max_tokens": request.max_tokens,
        "stream": True,
    }
    if request.schema is not None:
        schema = {"name": "answer", "schema": request.schema}
        body["response_format"] = {"type": "json_schema", "json_schema": schema}
    return body


def _list_options(server: Server, request: ModelRequest) -> dict[str, Any]:
    options: dict[str, Any] = {
        "temperature": request.temperature,
        "stream_options": {"include_usage": True},
        "chat_template_kwargs": {"enable_thinking": request.thinking},
    }
    if request.thinking:
        # Unchecked, thinking can use all of max_tokens and leave no answer.
        options["thinking_budget_tokens"] = request.max_tokens // 2
    elif not server.is_llama:
        # Ollama's way to turn thinking off.
        options["reasoning_effort"] = "none"
    return options


def _find_json(text: str) -> str | None:
    # A server that ignores the schema leaves the model free to wrap its answer in a fence.
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1].strip()
    try:
        json.loads(text)
    except ValueError:
        return None
    return text
