from sqlalchemy import Column, ForeignKey, Index, Integer, String, Table, column, table, text

from kreo.store.schema import MEMORY_SCHEMA, Instant, memory_metadata, metadata

conversations = Table(
    "conversations",
    metadata,
    Column("id", String, primary_key=True),
    Column("title", String, nullable=False),
    Column("created_at", Instant, nullable=False),
    Column("updated_at", Instant, nullable=False),
    Column("last_event_id", Integer, nullable=False),
    # How many messages have no reply yet, so that a restart finds them without reading the log.
    Column("waiting", Integer, nullable=False),
    Index("conversations_by_recency", "last_event_id"),
    Index("conversations_waiting", "waiting", sqlite_where=text("waiting > 0")),
)

events = Table(
    "events",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("conversation_id", ForeignKey("conversations.id", ondelete="CASCADE"), nullable=False),
    Column("at", Instant, nullable=False),
    Column("kind", String, nullable=False),
    Column("body", String, nullable=False),
    Index("events_by_conversation", "conversation_id", "id"),
    # Clients resume by id, so an id is never used again after an erasure.
    sqlite_autoincrement=True,
)

event_words = table("event_words", column("rowid", Integer), column("text", String))
"""An FTS5 index of what was said. A row has its event's id, and goes when the event does."""

memory_conversations = conversations.to_metadata(memory_metadata, schema=MEMORY_SCHEMA)
memory_events = events.to_metadata(memory_metadata, schema=MEMORY_SCHEMA)
