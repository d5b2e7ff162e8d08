"""Tasks as clients and skills see them. Times carry the offset of the user's zone."""

from datetime import date, datetime
from typing import Literal

from kreo.domain.value import Value

TaskKind = Literal["reminder", "todo", "timer", "alarm", "item", "event"]
TaskStatus = Literal["open", "in_progress", "done"]


class Task(Value):
    id: int
    kind: TaskKind
    title: str
    list: str | None
    status: TaskStatus
    due_at: datetime | None
    """The next occurrence of a repeat. None for a paused timer."""
    all_day: bool
    rrule: str | None
    repeat: str | None
    """`rrule` in words."""
    timezone: str
    upcoming: tuple[datetime, ...]
    length_seconds: int | None
    """How long a timer was set for."""
    paused_seconds: int | None
    """What a paused timer has left."""
    created_at: datetime
    started_at: datetime | None
    completed_at: datetime | None


class InboxEntry(Value):
    """A task that has fired and is not yet done, snoozed or dismissed."""

    task_id: int
    kind: TaskKind
    title: str
    due_at: datetime
    """The latest occurrence that fired."""
    fired_at: datetime
    count: int
    """How many occurrences have fired since the user last dealt with it."""
    text: str
    """The notice in words, saying when it was due if it is late and how many were missed."""


class AgendaEntry(Value):
    task_id: int
    kind: TaskKind
    title: str
    at: datetime | date
    repeats: bool
