"""What a skill is. The grammar, the router, the model's schema and the help all derive from it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Generic, TypeVar

from kreo.config.configuration import Configuration
from kreo.config.settings import Settings
from kreo.domain.dialogue import Dialogue
from kreo.domain.outcomes import Action, Failed, Outcome, Say
from kreo.domain.value import Value
from kreo.store.database import Transaction


class Arguments(Value):
    """What a request names, in the user's own words.

    A field in the JSON schema is one that a model may fill, by quoting the message. Anything that
    Python has worked out is marked `SkipJsonSchema`. Every field has a default, since a request
    that lacks a detail gets a question.
    """


class Plan(Value):
    """A change with every detail settled, which has yet to pass the permission check."""

    summary: str
    """Completes "Shall I ...?", and is what the audit trail records."""
    needs_yes: bool = False
    """Ask first, whatever the permission says."""


@dataclass(frozen=True)
class Decision:
    """The user's answer to the confirmations that were waiting."""

    actions: Sequence[Action]
    approved: bool


@dataclass(frozen=True)
class Context:
    """What a handler has to work with. It runs inside the turn's transaction, and never waits."""

    transaction: Transaction
    configuration: Configuration
    dialogue: Dialogue
    skills: Sequence["Skill[Any]"]

    @property
    def settings(self) -> Settings:
        return self.configuration.settings

    @property
    def now(self) -> datetime:
        return self.dialogue.now.astimezone(self.settings.zone)


A = TypeVar("A", bound=Arguments)
P = TypeVar("P", bound=Plan)


@dataclass(frozen=True)
class Effect(Generic[P]):
    """How a skill changes things. The switchboard calls `perform` after checking permission."""

    label: str
    """Completes "Kreo may ...", for the list of permissions."""
    plan: type[P]
    perform: Callable[[P, Context], Say | Failed]


@dataclass(frozen=True, kw_only=True)
class Skill(Generic[A]):
    intent: str
    """Also names its permission."""
    summary: str
    """One line, for the help and for the model."""
    arguments: type[A]
    examples: Sequence[str]
    handle: Callable[[A, Context], Outcome | Plan | Decision]
    """Reads, and changes nothing: a change is returned as a plan."""
    effect: Effect[Any] | None = None
    warm_up: Callable[[A, Configuration], object] | None = None
    """Loads what is slow to load, in a thread, before the transaction begins."""
