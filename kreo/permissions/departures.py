"""The record of what has left this computer."""

from datetime import datetime

from sqlalchemy import insert, select

from kreo.domain import clock
from kreo.domain.updates import Changed
from kreo.domain.value import Value
from kreo.permissions.audit import if_stored
from kreo.store.database import Transaction
from kreo.store.permission_tables import departures


class Departure(Value):
    id: int
    at: datetime
    purpose: str
    destination: str | None
    """A host. None, like `words`, if the conversation was off the record or has been deleted."""
    words: str | None
    """What was sent."""
    conversation_id: str | None


def record_departure(
    transaction: Transaction,
    purpose: str,
    destination: str | None = None,
    words: str | None = None,
    conversation_id: str | None = None,
) -> None:
    transaction.connection.execute(
        insert(departures).values(
            at=clock.now(),
            purpose=purpose,
            destination=destination,
            words=words,
            conversation_id=if_stored(conversation_id),
        )
    )
    transaction.announce(Changed(topic="permissions"))


def list_departures(
    transaction: Transaction, limit: int, before: int | None = None
) -> list[Departure]:
    """Latest first."""
    query = select(departures).order_by(departures.c.id.desc()).limit(limit)
    if before is not None:
        query = query.where(departures.c.id < before)
    rows = transaction.connection.execute(query).mappings()
    return [Departure.model_validate(dict(row)) for row in rows]
