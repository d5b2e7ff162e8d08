"""What passes over the socket, besides the updates that every client gets."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from kreo.domain.events import MAX_MESSAGE_CHARACTERS, Draft, Event
from kreo.domain.model import ModelStatus
from kreo.domain.updates import Update
from kreo.domain.value import Value
from kreo.domain.voice import VoiceStatus


def _refuse_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("the message is empty")
    return text


class ChatRequest(Value):
    text: Annotated[str, Field(max_length=MAX_MESSAGE_CHARACTERS), AfterValidator(_refuse_blank)]
    conversation_id: str | None = Field(default=None, max_length=100)
    """None starts a new conversation."""
    off_the_record: bool = False
    thinking: bool = False


class Send(ChatRequest):
    """Answered by `accepted` or `refused`."""

    type: Literal["send"]
    request_id: str = Field(default="", max_length=100)


class Attach(Value):
    """Answered by `snapshot`."""

    type: Literal["attach"]
    conversation_id: str = Field(max_length=100)
    after: int = Field(default=0, ge=0, lt=2**63)
    """The last event that the client already has."""


class Stop(Value):
    type: Literal["stop"]
    conversation_id: str = Field(max_length=100)


class AnswerAgain(Value):
    """For a conversation whose latest reply is `retryable`."""

    type: Literal["retry"]
    conversation_id: str = Field(max_length=100)
    thinking: bool = False


ClientMessage = Annotated[Send | Attach | Stop | AnswerAgain, Field(discriminator="type")]


class Hello(Value):
    """The first message on every connection."""

    type: Literal["hello"] = "hello"
    build: str | None
    """Names the web client that is being served, so that an older page can reload."""
    model: ModelStatus
    voice: VoiceStatus


class Accepted(Value):
    """The message is in the log."""

    type: Literal["accepted"] = "accepted"
    request_id: str
    conversation_id: str
    message_id: int


class Refused(Value):
    type: Literal["refused"] = "refused"
    request_id: str = ""
    conversation_id: str | None = None
    reason: str


class Snapshot(Value):
    """A conversation up to now: every event and delta sent before this, and none sent after."""

    type: Literal["snapshot"] = "snapshot"
    conversation_id: str
    events: tuple[Event, ...]
    has_earlier: bool
    """More events lie between `after` and these; `/api/conversations/{id}/events` has them."""
    draft: Draft | None


ServerMessage = Annotated[
    Hello | Accepted | Refused | Snapshot | Update, Field(discriminator="type")
]
