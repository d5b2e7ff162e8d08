"""The record of what Kreo did, and of what it was not allowed to do."""

from datetime import datetime
from typing import Literal

from sqlalchemy import insert, select

from kreo.domain import clock
from kreo.domain.updates import Changed
from kreo.domain.value import Value
from kreo.store.database import Transaction
from kreo.store.permission_tables import audit

Verdict = Literal["auto", "approved", "declined", "denied"]


class AuditEntry(Value):
    id: int
    at: datetime
    action: str
    decision: Verdict
    summary: str | None
    conversation_id: str | None


def record(
    transaction: Transaction,
    action: str,
    decision: Verdict,
    summary: str | None = None,
    conversation_id: str | None = None,
) -> None:
    row = {
        "at": clock.now(),
        "action": action,
        "decision": decision,
        "summary": summary,
        "conversation_id": conversation_id,
    }
    transaction.connection.execute(insert(audit), row)
    transaction.announce(Changed(topic="permissions"))


def list_audit(transaction: Transaction, limit: int, before: int | None = None) -> list[AuditEntry]:
    """Latest first."""
    query = select(audit).order_by(audit.c.id.desc()).limit(limit)
    if before is not None:
        query = query.where(audit.c.id < before)
    rows = transaction.connection.execute(query).mappings()
    return [AuditEntry.model_validate(dict(row)) for row in rows]
