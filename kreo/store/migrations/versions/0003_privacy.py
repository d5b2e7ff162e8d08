"""What has left the machine, and erasures whose bytes are still to be scrubbed."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "departures",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("at", sa.String, nullable=False),
        sa.Column("purpose", sa.String, nullable=False),
        sa.Column("destination", sa.String),
        sa.Column("words", sa.String),
        sa.Column(
            "conversation_id", sa.String, sa.ForeignKey("conversations.id", ondelete="SET NULL")
        ),
    )
    op.create_index("departures_by_conversation", "departures", ["conversation_id"])
    op.create_table("scrubs_due", sa.Column("id", sa.Integer, primary_key=True))
