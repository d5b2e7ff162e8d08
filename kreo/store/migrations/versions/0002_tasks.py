"""Tasks, their search index, named lists and the changes that can be undone."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "tasks",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("body", sa.String, nullable=False),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("title", sa.String, nullable=False),
        sa.Column("title_key", sa.String, nullable=False),
        sa.Column("list_key", sa.String),
        sa.Column("uid", sa.String, nullable=False),
        sa.Column("open", sa.Boolean, nullable=False),
        sa.Column("next_at", sa.String, nullable=False),
        sa.Column("first_at", sa.String),
        sa.Column("last_at", sa.String),
        sa.Column("wake_at", sa.String),
        sa.Column("fired_through", sa.String),
        sa.Column("noticed_at", sa.String),
        sqlite_autoincrement=True,
    )
    op.create_index("tasks_by_time", "tasks", ["open", "next_at"])
    op.create_index("tasks_by_kind", "tasks", ["kind", "open", "next_at"])
    op.create_index("tasks_by_list", "tasks", ["list_key", "open", "next_at"])
    op.create_index("tasks_by_title", "tasks", ["title_key", "kind", "open", "next_at"])
    op.create_index("tasks_by_uid", "tasks", ["uid"])
    op.create_index("tasks_by_span", "tasks", ["last_at", "first_at"])
    op.create_index("tasks_by_wake", "tasks", ["wake_at"])
    op.create_index("tasks_by_notice", "tasks", ["noticed_at"])
    op.execute(
        "CREATE VIRTUAL TABLE task_words "
        "USING fts5(title, tokenize='porter unicode61 remove_diacritics 2')"
    )
    op.execute(
        "CREATE TRIGGER task_words_follow_inserts AFTER INSERT ON tasks "
        "BEGIN INSERT INTO task_words (rowid, title) VALUES (new.id, new.title); END"
    )
    op.execute(
        "CREATE TRIGGER task_words_follow_updates AFTER UPDATE ON tasks "
        "WHEN new.title != old.title "
        "BEGIN UPDATE task_words SET title = new.title WHERE rowid = new.id; END"
    )
    op.execute(
        "CREATE TRIGGER task_words_follow_deletes AFTER DELETE ON tasks "
        "BEGIN DELETE FROM task_words WHERE rowid = old.id; END"
    )
    op.create_table(
        "task_lists",
        sa.Column("key", sa.String, primary_key=True),
        sa.Column("name", sa.String, nullable=False),
    )
    op.create_table(
        "task_changes",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("at", sa.String, nullable=False),
        sa.Column("body", sa.String),
        sqlite_autoincrement=True,
    )
    op.create_index("task_changes_by_time", "task_changes", ["at"])
