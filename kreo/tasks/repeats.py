"""Skipping or moving one occurrence of a repeat."""

from collections.abc import Sequence
from datetime import date, datetime
from itertools import takewhile

from kreo.config.settings import Settings
from kreo.domain import clock
from kreo.domain.errors import ConflictError, InvalidInputError, NotFoundError
from kreo.domain.tasks import TaskChange
from kreo.store.database import Transaction
from kreo.tasks import rows
from kreo.tasks.changes import Pair, apply_change
from kreo.tasks.firing import advance
from kreo.tasks.record import Record
from kreo.tasks.schedule import Occurrence, Override, Schedule
from kreo.tasks.times import DAY, TICK, is_day, read_instant, to_instant
from kreo.tasks.views import place


def skip_occurrences(
    transaction: Transaction, settings: Settings, task_id: int, which: Sequence[date] = ()
) -> TaskChange:
    """`which` has times, or dates for all of a day's occurrences. By default, the next."""
    return apply_change(transaction, settings, [plan_skip(transaction, settings, task_id, which)])


def plan_skip(
    transaction: Transaction, settings: Settings, task_id: int, which: Sequence[date]
) -> Pair:
    now = clock.now()
    before, schedule = _require_repeat(transaction, task_id)
    record, _ = advance(before, now)
    wanted: Sequence[date | None] = which or [None]
    found = [one for at in wanted for one in _find(record, schedule, at, settings, now)]
    originals = {one.original for one in found}
    overrides = _without(schedule, originals)
    changes = {"skipped": schedule.skipped | originals, "overrides": overrides}
    record = _clear_inbox(record, found).but(schedule=schedule.model_copy(update=changes))
    if not (record.notice or record.snoozed_until or next(record.upcoming(now), None)):
        record = record.with_status("done", now)
    return before, record


def move_occurrence(
    transaction: Transaction, settings: Settings, task_id: int, which: date | None, to: date
) -> TaskChange:
    """Moved to a date alone, an occurrence keeps its time of day."""
    now = clock.now()
    before, schedule = _require_repeat(transaction, task_id)
    record, _ = advance(before, now)
    found, *others = _find(record, schedule, which, settings, now)
    if others:
        raise InvalidInputError(f"“{record.title}” is due more than once that day. Name the time.")
    at, details = read_instant(to, settings.zone), found.details
    if is_day(to) and details.all_day:
        at = to_instant(to, schedule.clock)
    elif is_day(to):
        wall = datetime.combine(to, found.at.astimezone(settings.zone).time())
        at = to_instant(wall, settings.zone)
    elif details.all_day:
        timed = {"all_day": False, "length_seconds": 0, "alarm_seconds": ()}
        details = details.model_copy(update=timed)
    if at + DAY * details.all_day <= max(now, record.fired_through or now):
        raise InvalidInputError("That time has passed. Choose a later one.")
    if record.done_through and at <= record.done_through:
        raise ConflictError(f"“{record.title}” is marked done up to then. Choose a later time.")
    moved = Override(original=found.original, at=at, details=details)
    overrides = (*_without(schedule, {found.original}), moved)
    record = _clear_inbox(record, [found]).but(
        schedule=schedule.model_copy(update={"overrides": overrides})
    )
    return apply_change(transaction, settings, [(before, record)])


def _require_repeat(transaction: Transaction, task_id: int) -> tuple[Record, Schedule]:
    (record,) = rows.require_open(transaction, [task_id])
    if record.schedule is None or not record.repeats:
        raise ConflictError(f"“{record.title}” doesn't repeat.")
    return record, record.schedule


def _find(
    record: Record, schedule: Schedule, which: date | None, settings: Settings, now: datetime
) -> list[Occurrence]:
    if which is None:
        coming = next(record.upcoming(now), None)
        found = [coming] if coming else []
    else:
        start = read_instant(which, settings.zone)
        end = to_instant(which + DAY, settings.zone) if is_day(which) else start + TICK
        near = takewhile(lambda one: one.at < end + DAY, schedule.occurrences(start - DAY))
        found = [
            one
            for one in near
            if start <= to_instant(place(schedule, one, settings)[0], settings.zone) < end
        ]
    if not found:
        raise NotFoundError(f"“{record.title}” isn't due {'then' if which else 'again'}.")
    return found


def _without(schedule: Schedule, originals: set[datetime]) -> tuple[Override, ...]:
    """The overrides, less these occurrences. What an onward one does to later ones is kept."""
    return tuple(
        one.model_copy(update={"onward_only": True}) if one.original in originals else one
        for one in schedule.overrides
        if one.onward or one.original not in originals
    )


def _clear_inbox(record: Record, occurrences: Sequence[Occurrence]) -> Record:
    fired = record.fired_occurrence()
    if fired and any(one.at == fired.at for one in occurrences):
        return record.but(notice=None, snoozed_until=None)
    return record
