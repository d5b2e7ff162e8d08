"""The event log, its search index, permissions and the audit trail."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "conversations",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("title", sa.String, nullable=False),
        sa.Column("created_at", sa.String, nullable=False),
        sa.Column("updated_at", sa.String, nullable=False),
        sa.Column("last_event_id", sa.Integer, nullable=False),
        sa.Column("waiting", sa.Integer, nullable=False),
    )
    op.create_index("conversations_by_recency", "conversations", ["last_event_id"])
    op.create_index(
        "conversations_waiting", "conversations", ["waiting"], sqlite_where=sa.text("waiting > 0")
    )
    op.create_table(
        "events",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column(
            "conversation_id",
            sa.String,
            sa.ForeignKey("conversations.id", ondelete="CASCADE"),
            nullable=False,
        ),
        sa.Column("at", sa.String, nullable=False),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("body", sa.String, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("events_by_conversation", "events", ["conversation_id", "id"])
    op.execute(
        "CREATE VIRTUAL TABLE event_words "
        "USING fts5(text, tokenize='unicode61 remove_diacritics 2')"
    )
    op.execute(
        "CREATE TRIGGER event_words_follow_events AFTER DELETE ON events "
        "BEGIN DELETE FROM event_words WHERE rowid = old.id; END"
    )
    op.create_table(
        "permissions",
        sa.Column("action", sa.String, primary_key=True),
        sa.Column("mode", sa.String, nullable=False),
    )
    op.create_table(
        "audit",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("at", sa.String, nullable=False),
        sa.Column("action", sa.String, nullable=False),
        sa.Column("decision", sa.String, nullable=False),
        sa.Column("summary", sa.String),
        sa.Column(
            "conversation_id", sa.String, sa.ForeignKey("conversations.id", ondelete="SET NULL")
        ),
    )
    op.create_index("audit_by_conversation", "audit", ["conversation_id"])
