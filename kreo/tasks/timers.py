"""Pausing, resuming and extending timers. A running timer is only the instant that it ends."""

import math
from collections.abc import Sequence
from datetime import datetime, timedelta

from kreo.config.settings import Settings
from kreo.domain import clock
from kreo.domain.errors import ConflictError, InvalidInputError
from kreo.domain.tasks import TaskChange
from kreo.store.database import Transaction
from kreo.tasks import rows
from kreo.tasks.changes import Pair, apply_change
from kreo.tasks.drafts import check_timer_length, move_once
from kreo.tasks.record import Record


def pause_timers(
    transaction: Transaction, settings: Settings, task_ids: Sequence[int]
) -> TaskChange:
    now = clock.now()
    pairs: list[Pair] = []
    for timer in _require_timers(transaction, task_ids):
        if timer.paused_seconds is not None:
            raise ConflictError(f"“{timer.title}” is already paused.")
        left_seconds = math.ceil(_measure_left(timer, now))
        if not left_seconds:
            raise ConflictError(f"“{timer.title}” has already finished.")
        pairs.append((timer, timer.but(schedule=None, paused_seconds=left_seconds)))
    return apply_change(transaction, settings, pairs)


def resume_timers(
    transaction: Transaction, settings: Settings, task_ids: Sequence[int]
) -> TaskChange:
    now = clock.now()
    pairs: list[Pair] = []
    for timer in _require_timers(transaction, task_ids):
        if timer.paused_seconds is None:
            raise ConflictError(f"“{timer.title}” is not paused.")
        ends_at = now + timedelta(seconds=timer.paused_seconds)
        pairs.append((timer, move_once(timer, ends_at, settings)))
    return apply_change(transaction, settings, pairs)


def extend_timers(
    transaction: Transaction, settings: Settings, task_ids: Sequence[int], seconds: int
) -> TaskChange:
    """Negative seconds shorten it. One that has finished runs again from now."""
    now = clock.now()
    check_timer_length(abs(seconds))
    pairs: list[Pair] = []
    for timer in _require_timers(transaction, task_ids):
        left_seconds = _measure_left(timer, now) + seconds
        if left_seconds <= 0:
            raise InvalidInputError(f"“{timer.title}” has less than that left.")
        check_timer_length(math.ceil(left_seconds))
        if timer.paused_seconds is None:
            extended = move_once(timer, now + timedelta(seconds=left_seconds), settings)
        else:
            extended = timer.but(paused_seconds=round(left_seconds))
        length_seconds = max((timer.length_seconds or 0) + seconds, math.ceil(left_seconds))
        pairs.append((timer, extended.but(length_seconds=length_seconds)))
    return apply_change(transaction, settings, pairs)


def _require_timers(transaction: Transaction, task_ids: Sequence[int]) -> list[Record]:
    records = rows.require_open(transaction, task_ids)
    for record in records:
        if record.kind != "timer":
            raise ConflictError(f"“{record.title}” is not a timer.")
    return records


def _measure_left(timer: Record, now: datetime) -> float:
    if timer.paused_seconds is not None:
        return timer.paused_seconds
    coming = next(timer.upcoming(now), None)
    return (coming.at - now).total_seconds() if coming else 0
