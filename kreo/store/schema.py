"""What all tables share. A change to any table needs a migration, which a test checks."""

from datetime import UTC, datetime

from sqlalchemy import Dialect, MetaData, String, TypeDecorator

metadata = MetaData()

MEMORY_SCHEMA = "off_record"
memory_metadata = MetaData(schema=MEMORY_SCHEMA)
"""Tables of a database that is attached in memory, so that their rows never reach the disk."""


class Instant(TypeDecorator[datetime]):
    """An aware time, kept as UTC text of fixed width so that text order is time order."""

    impl = String
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> str | None:
        if value is None:
            return None
        if value.tzinfo is None:
            raise ValueError("a stored time needs a zone")
        return value.astimezone(UTC).isoformat(timespec="microseconds")

    def process_result_value(self, value: str | None, dialect: Dialect) -> datetime | None:
        return None if value is None else datetime.fromisoformat(value)
