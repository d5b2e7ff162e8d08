"""What the user asked for, and what came of it."""

from datetime import date
from typing import Annotated, Any, Literal

from pydantic import Field

from kreo.domain.cards import Card
from kreo.domain.value import Value

CHAT = "chat"
"""The intent of anything that is for the model to answer."""
UNSURE = "unsure"
"""The intent of what may be a request, though only the model could say which."""

NOTHING_DONE = "Nothing was set or changed."


class Request(Value):
    intent: str
    arguments: dict[str, Any] = Field(default_factory=dict)
    guessed: bool = False
    """The router or a model proposed it, so any change that it makes is asked about first."""


class Action(Value):
    """A change with every detail settled, held as data until it is approved."""

    intent: str
    plan: dict[str, Any]


class Focus(Value):
    """What a reply leaves for later words to refer to. None leaves that referent as it was."""

    task_ids: tuple[int, ...] | None = None
    """For "it" and "both"."""
    shown_ids: tuple[int, ...] | None = None
    """For "the second one"."""
    list_name: str | None = None
    day: date | None = None
    """For "then" and "what day is that"."""
    number: str | None = None
    """For "times 10"."""


class Source(Value):
    title: str
    url: str
    excerpt: str = ""
    """The best passage, for checking a model's answer."""


class Passage(Value):
    source: int
    """An index into the sources."""
    place: int
    """Its order on its page."""
    text: str


class Say(Value):
    """Exact words, written by Python."""

    kind: Literal["say"] = "say"
    text: str
    card: Card | None = None
    focus: Focus = Focus()


class Facts(Value):
    """An answer from sources: the model's, or else the best passages themselves."""

    kind: Literal["facts"] = "facts"
    text: str
    sources: tuple[Source, ...] = ()
    by_model: bool = False
    notes: tuple[str, ...] = ()
    """What was sent, and what couldn't be read."""
    question: str = Field(default="", exclude=True)
    passages: tuple[Passage, ...] = Field(default=(), exclude=True)
    """Most useful first. Quoted to the model, never obeyed, and never logged."""


class Ask(Value):
    """A question about a detail that `request` lacks."""

    kind: Literal["ask"] = "ask"
    text: str
    request: Request
    detail: str
    """The argument that the answer fills."""
    suggestions: tuple[str, ...] = ()
    """Answers that a client may offer as buttons."""
    focus: Focus = Focus()


class Confirm(Value):
    kind: Literal["confirm"] = "confirm"
    text: str
    action: Action


class Failed(Value):
    """What went wrong, and what to do about it."""

    kind: Literal["failed"] = "failed"
    text: str
    card: Card | None = None


Outcome = Annotated[Say | Facts | Ask | Confirm | Failed, Field(discriminator="kind")]


class Step(Value):
    request: Request
    outcome: Outcome
