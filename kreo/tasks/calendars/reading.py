"""Reads a calendar file into tasks that are not yet stored. It touches no database."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from kreo.domain.errors import InvalidInputError
from kreo.domain.tasks import TaskKind, TaskStatus
from kreo.tasks.calendars.clocks import Clocks
from kreo.tasks.calendars.components import Component, Property, read_calendars
from kreo.tasks.calendars.series import Source, build_series
from kreo.tasks.names import check_list_name
from kreo.tasks.record import Record
from kreo.tasks.rows import Row, work_out_times
from kreo.tasks.rule import MAX_COUNT, read_rule

_MAX_ENTRIES = 50_000
# Each counted occurrence has to be walked through once, to find where its rule ends.
_MAX_COUNTED = 5 * MAX_COUNT
_FEW = 100
_KINDS: dict[str, TaskKind] = {"reminder": "reminder", "alarm": "alarm", "item": "item"}
_STATUSES: dict[str, TaskStatus] = {"COMPLETED": "done", "IN-PROCESS": "in_progress"}


@dataclass(frozen=True)
class Entry:
    record: Record
    cancelled: bool
    partial: bool
    """It amends some occurrences of a series that is not in the file."""
    exported: bool
    """Kreo wrote it."""


@dataclass(frozen=True)
class Reading:
    entries: Sequence[Entry]
    warnings: Sequence[str]
    times_by_uid: Mapping[str, Row]
    """Worked out here, since no reminder can fire while the import holds the database."""


def read_calendar(data: bytes, home_zone: str, now: datetime) -> Reading:
    warnings: list[str] = []
    entries, counted = [], 0
    for uid, sources in _group(read_calendars(data, warnings), home_zone, warnings).items():
        name = sources[0].title[:60] or uid[:60]
        try:
            entry = _read_entry(uid, sources, now, warnings)
        except InvalidInputError as error:
            raise InvalidInputError(f"The entry “{name}” can't be imported. {error}") from None
        if entry is None:
            warnings.append(f"“{name}” has no date, and was left out.")
            continue
        entries.append(entry)
        rules = entry.record.schedule.rules if entry.record.schedule else ()
        counted += sum(count for text in rules if (count := read_rule(text).count or 0) > _FEW)
        if counted > _MAX_COUNTED:
            raise InvalidInputError(f"The file's rules run away: “{name}” repeats too many times.")
    times = {entry.record.uid: work_out_times(entry.record, now) for entry in entries}
    return Reading(entries, list(dict.fromkeys(warnings)), times)


def _group(
    calendars: Sequence[Component], home_zone: str, warnings: list[str]
) -> dict[str, list[Source]]:
    groups: dict[str, list[Source]] = defaultdict(list)
    twins: Counter[str] = Counter()
    kinds: dict[str, str] = {}
    for calendar in calendars:
        if calendar.text("CALSCALE").upper() not in ("", "GREGORIAN"):
            raise InvalidInputError("The file doesn't use the Gregorian calendar.")
        if any(calendar.walk("VJOURNAL")):
            warnings.append("Journal entries were left out.")
        clocks = Clocks(calendar, home_zone, warnings)
        for component in calendar.walk("VEVENT", "VTODO"):
            if calendar.text("METHOD").upper() == "CANCEL":
                component.properties["STATUS"] = [Property("STATUS", "CANCELLED")]
            uid = component.text("UID")
            if not uid:
                # Named by what it says, so that it is known again in the next import.
                names = ("SUMMARY", "DTSTART", "DUE", "RRULE")
                digest = _digest([component.text(name) for name in names])
                twins[digest] += 1
                uid = f"{digest}-{twins[digest]}@kreo"
            if kinds.setdefault(uid, component.name) != component.name:
                uid = f"{uid}/{component.name}"
            groups[uid].append(Source(component, clocks))
    if len(groups) > _MAX_ENTRIES:
        raise InvalidInputError(f"The file has over {_MAX_ENTRIES:,} entries.")
    return groups


def _read_entry(
    uid: str, sources: Sequence[Source], now: datetime, warnings: list[str]
) -> Entry | None:
    amendments = [one for one in sources if one.component.first("RECURRENCE-ID")]
    masters = [one for one in sources if not one.component.first("RECURRENCE-ID")]
    master = max(masters, key=lambda one: one.sequence, default=None)
    main = master or amendments[0]
    component, title = main.component, main.title or "Untitled"
    if any(_is_rival(one, main) for one in masters):
        warnings.append(f"Different entries share the UID of “{title}”. Only that one was read.")
    schedule = build_series(master, amendments, title, warnings)
    is_event = component.name == "VEVENT"
    if schedule is None and is_event and not main.cancelled:
        return None
    list_name = component.text("X-KREO-LIST")
    kind = _KINDS.get(component.text("X-KREO-KIND"))
    if kind is None or (kind == "item" and not list_name):
        kind = "event" if is_event else "todo"
    status = component.text("X-KREO-STATUS") or component.text("STATUS")
    if not status and component.first("COMPLETED"):
        status = "COMPLETED"
    record = Record(
        uid=uid,
        kind=kind,
        title=title,
        list=check_list_name(list_name) if list_name else None,
        schedule=schedule,
        fired_through=now,
        created_at=now,
        source_sequence=max(master.sequence, 0) if master else 0,
    ).with_status(_STATUSES.get(status.upper(), "open") if master else "open", now)
    # Sets are sorted, since their order differs from one run of Python to the next.
    unordered = {"skipped", "skipped_days"}
    timing = schedule and [
        schedule.model_dump_json(exclude=unordered, exclude_defaults=True),
        *(sorted(map(str, getattr(schedule, name))) for name in sorted(unordered)),
    ]
    content = [kind, title, list_name, record.status, main.cancelled, timing]
    record = record.but(source_digest=_digest(content))
    empty = not next(schedule.occurrences(), None) if schedule else main.cancelled
    if master and master.cancelled and not amendments:
        empty = True
    return Entry(
        close_if_over(record, now),
        cancelled=empty,
        partial=master is None,
        exported=bool(component.first("X-KREO-KIND")),
    )


def _is_rival(one: Source, kept: Source) -> bool:
    """Neither an older version of the entry, nor a copy of it."""
    names = ("SUMMARY", "DTSTART")
    differs = any(one.component.text(name) != kept.component.text(name) for name in names)
    return differs and one.sequence == kept.sequence


def close_if_over(record: Record, now: datetime) -> Record:
    """What lies wholly in the past is history. Only a single to-do or reminder is still owed."""
    if record.schedule is None or not (record.kind == "event" or record.repeats):
        return record
    last = None if next(record.upcoming(now), None) else record.current(now)
    if last is None or (ended := record.schedule.end_of(last)) > now:
        return record
    return record.with_status("done", ended)


def _digest(parts: object) -> str:
    return hashlib.sha256(repr(parts).encode(errors="replace")).hexdigest()[:32]
