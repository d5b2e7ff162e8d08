"""Work that reaches outside this computer, and so can't wait inside a transaction."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Generic, TypeVar

from kreo.config.configuration import Configuration
from kreo.config.settings import Settings
from kreo.conversations.log import STORED
from kreo.domain.outcomes import Ask, Facts, Failed, Say
from kreo.domain.value import Value
from kreo.permissions.departures import record_departure
from kreo.store.database import Database, Transaction

P = TypeVar("P", bound=Value)

Findings = Say | Facts | Ask | Failed
"""Never a plan or a confirmation: nothing that is fetched can cause an action."""


@dataclass(frozen=True)
class Outing:
    """What an errand has to work with."""

    configuration: Configuration
    database: Database
    conversation_id: str
    now: datetime

    @property
    def settings(self) -> Settings:
        return self.configuration.settings

    async def note_departure(self, purpose: str, destination: str, words: str) -> None:
        """Call it before sending `words` to the host `destination`."""

        def record(transaction: Transaction) -> None:
            if STORED.holds(transaction, self.conversation_id):
                record_departure(transaction, purpose, destination, words, self.conversation_id)
            else:
                record_departure(transaction, purpose)

        await self.database.run(record)


@dataclass(frozen=True)
class Errand(Generic[P]):
    """Stands in place of an `Effect`, and passes the same permission check."""

    label: str
    """Completes "Kreo may ...", for the list of permissions."""
    plan: type[P]
    fetch: Callable[[P, Outing], Awaitable[Findings]]
