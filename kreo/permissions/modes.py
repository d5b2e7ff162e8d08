"""Whether Kreo does each kind of action at once, asks first, or refuses."""

from typing import Literal

from sqlalchemy import select
from sqlalchemy.dialects.sqlite import insert

from kreo.domain.updates import Changed
from kreo.store.database import Transaction
from kreo.store.permission_tables import permissions

Mode = Literal["auto", "ask", "deny"]


def get_mode(transaction: Transaction, action: str) -> Mode:
    query = select(permissions.c.mode).where(permissions.c.action == action)
    stored: Mode | None = transaction.connection.scalar(query)
    return stored or "auto"


def set_mode(transaction: Transaction, action: str, mode: Mode) -> None:
    transaction.connection.execute(
        insert(permissions)
        .values(action=action, mode=mode)
        .on_conflict_do_update(index_elements=[permissions.c.action], set_={"mode": mode})
    )
    transaction.announce(Changed(topic="permissions"))
