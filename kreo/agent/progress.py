from dataclasses import dataclass, field

from kreo.domain.events import Draft
from kreo.domain.model import Delta, ModelCall
from kreo.domain.updates import Publish, Streamed


@dataclass
class Progress:
    """One message on its way to a reply: what has been streamed, and the model calls so far."""

    conversation_id: str
    message_id: int
    asked_id: int
    """The event that asked for this reply: the message, or a retry of it."""
    text: str
    thinking: bool
    publish: Publish
    calls: list[ModelCall] = field(default_factory=list)
    erased: bool = False
    """The conversation was deleted, so the reply has nowhere to be logged."""
    _deltas: list[Delta] = field(default_factory=list)

    @property
    def draft(self) -> Draft:
        return Draft(
            message_id=self.message_id,
            text="".join(delta.text for delta in self._deltas),
            reasoning="".join(delta.reasoning for delta in self._deltas),
        )

    def stream(self, delta: Delta) -> None:
        if delta.restart:
            self._deltas.clear()
        self._deltas.append(delta)
        self.publish(
            Streamed(
                conversation_id=self.conversation_id,
                message_id=self.message_id,
                text=delta.text,
                reasoning=delta.reasoning,
                restart=delta.restart,
            )
        )
