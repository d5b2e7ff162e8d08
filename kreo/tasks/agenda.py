"""Every occurrence in a window of time."""

from collections.abc import Collection, Iterator
from datetime import date, datetime
from itertools import islice

from kreo.config.settings import Settings
from kreo.domain.errors import InvalidInputError
from kreo.domain.tasks import AgendaEntry, TaskKind
from kreo.store.database import Transaction
from kreo.store.task_tables import tasks
from kreo.tasks import rows
from kreo.tasks.record import Record
from kreo.tasks.times import DAY, DISTANT_PAST, read_instant, to_instant
from kreo.tasks.views import place

_MAX_YEARS = 10
_MAX_ENTRIES = 50_000


def list_agenda(
    transaction: Transaction,
    settings: Settings,
    start: date,
    end: date,
    *,
    kinds: Collection[TaskKind] = (),
) -> list[AgendaEntry]:
    """In order, with what is under way at `start`. `end` is exclusive, and a date is its midnight.

    Past and finished occurrences are in it. Timers are not.
    """
    since, before = read_instant(start, settings.zone), read_instant(end, settings.zone)
    if before < since:
        raise InvalidInputError("The agenda's window ends before it starts.")
    if before - since > _MAX_YEARS * 366 * DAY:
        raise InvalidInputError(f"The agenda's window is too long: the most is {_MAX_YEARS} years.")
    query = rows.RECORDS.where(tasks.c.last_at >= since, tasks.c.first_at < before)
    found = (
        placed
        for record in rows.read(transaction, query)
        if not kinds or record.kind in kinds
        for placed in _find_entries(record, settings, since, before)
    )
    entries = list(islice(found, _MAX_ENTRIES + 1))
    if len(entries) > _MAX_ENTRIES:
        raise InvalidInputError(
            f"The agenda has over {_MAX_ENTRIES:,} entries in that window. Ask for a shorter one."
        )
    entries.sort(key=lambda placed: (placed[0], placed[1].task_id))
    return [entry for _, entry in entries]


def _find_entries(
    record: Record, settings: Settings, since: datetime, before: datetime
) -> Iterator[tuple[datetime, AgendaEntry]]:
    schedule = record.schedule
    if schedule is None:
        return
    # Whole days are placed in the user's zone, which may not be the one that they were stored in.
    give_up_at = before + 2 * DAY * schedule.details.all_day
    for one in schedule.occurrences(since - schedule.longest()):
        if one.at >= give_up_at:
            return
        start, end = place(schedule, one, settings)
        at = to_instant(start, settings.zone)
        if at < before and (at >= since or to_instant(end, settings.zone) > since):
            ticked = one.at <= (record.done_through or DISTANT_PAST)
            entry = AgendaEntry(
                task_id=record.id,
                kind=record.kind,
                title=one.details.title or record.title,
                at=start,
                ends_at=end if one.details.length_seconds else None,
                repeats=schedule.repeats,
                done=ticked or not record.is_open,
            )
            yield at, entry
