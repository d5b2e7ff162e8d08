from sqlalchemy import Boolean, Column, Index, Integer, String, Table, column, table

from kreo.store.schema import Instant, metadata

# `body` is the whole task. The other columns are worked out from it, so that it can be looked up.
tasks = Table(
    "tasks",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("body", String, nullable=False),
    Column("kind", String, nullable=False),
    Column("title", String, nullable=False),
    Column("title_key", String, nullable=False),
    Column("list_key", String),
    Column("uid", String, nullable=False),
    Column("open", Boolean, nullable=False),
    # When it is next due, or was done. A task with no date has the far future, and sorts last.
    Column("next_at", Instant, nullable=False),
    # No occurrence lies outside these two.
    Column("first_at", Instant),
    Column("last_at", Instant),
    # When the scheduler next has something to do for it.
    Column("wake_at", Instant),
    Column("fired_through", Instant),
    # Set while it waits in the inbox.
    Column("noticed_at", Instant),
    Index("tasks_by_time", "open", "next_at"),
    Index("tasks_by_kind", "kind", "open", "next_at"),
    Index("tasks_by_list", "list_key", "open", "next_at"),
    Index("tasks_by_title", "title_key", "kind", "open", "next_at"),
    Index("tasks_by_uid", "uid"),
    Index("tasks_by_span", "last_at", "first_at"),
    Index("tasks_by_wake", "wake_at"),
    Index("tasks_by_notice", "noticed_at"),
    # The log refers to tasks by id, so an id is never used again.
    sqlite_autoincrement=True,
)

task_words = table("task_words", column("rowid", Integer), column("title", String))
"""An FTS5 index of stemmed titles, which triggers keep in step. A row has its task's id."""

task_lists = Table(
    "task_lists",
    metadata,
    Column("key", String, primary_key=True),
    Column("name", String, nullable=False),
)

task_changes = Table(
    "task_changes",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("at", Instant, nullable=False),
    # What it takes to undo the change; null once that has been done.
    Column("body", String),
    Index("task_changes_by_time", "at"),
    sqlite_autoincrement=True,
)
