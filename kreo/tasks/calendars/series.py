"""Builds a schedule from a calendar entry and the entries that amend it."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from itertools import islice
from typing import NamedTuple

from kreo.domain.errors import InvalidInputError
from kreo.tasks.calendars.clocks import Clocks, Time, read_duration, read_time
from kreo.tasks.calendars.components import Component
from kreo.tasks.drafts import check_rule_matches
from kreo.tasks.expansion import expand
from kreo.tasks.names import MAX_TITLE_LENGTH, tidy
from kreo.tasks.rule import PART_NAMES, join_rule, read_rule, split_rule
from kreo.tasks.schedule import Details, Override, Schedule
from kreo.tasks.times import DAY, LAST_YEAR, check_year, is_day, to_instant, to_wall

_MAX_RULES = 10
_MAX_ALARMS = 10
_MAX_ALARM_DISTANCE = 366 * DAY
# A rule is a runaway if it has more than so many occurrences, at more than one in five minutes.
_RUNAWAY_TOTAL = 10_000
_RUNAWAY_A_DAY = 288


class Source(NamedTuple):
    """A VEVENT or VTODO, and how to read its times."""

    component: Component
    clocks: Clocks

    @property
    def title(self) -> str:
        return tidy(self.component.text("SUMMARY")[:MAX_TITLE_LENGTH])

    @property
    def cancelled(self) -> bool:
        return self.component.text("STATUS").upper() == "CANCELLED"

    @property
    def sequence(self) -> int:
        text = self.component.text("SEQUENCE")[:9]
        return int(text) if text.isdecimal() else -1

    def time(self, name: str) -> Time | None:
        found = self.component.first(name)
        return self.clocks.read(found) if found else None

    def times(self, name: str) -> Iterator[Time]:
        for found in self.component.all(name):
            for text in filter(str.strip, found.value.split(",")):
                yield self.clocks.read(found, text.partition("/")[0])


def build_series(
    master: Source | None, amendments: Sequence[Source], title: str, warnings: list[str]
) -> Schedule | None:
    """None if it has no date. Without a master, the schedule holds only the amended occurrences."""
    span = _read_span(master) if master else None
    if master and span:
        schedule = _build_master(master, *span, warnings)
    elif amendments and (first := amendments[0].time("RECURRENCE-ID")):
        schedule = _start_schedule(first, Details(all_day=is_day(first.value)))
        schedule = schedule.model_copy(update={"skipped": frozenset([first.instant])})
    else:
        return None
    overrides = {one.original: one for one in schedule.overrides}
    # The highest SEQUENCE is the one that stays, and among equals the first in the file.
    for source in reversed(sorted(amendments, key=lambda one: -one.sequence)):
        override = _read_override(source, schedule, title)
        if master and span and _is_stale(source, master, override, schedule):
            continue
        if not (master and span and _is_excluded(override, schedule)):
            overrides[override.original] = override
        elif override.onward:
            overrides[override.original] = override.model_copy(update={"onward_only": True})
    schedule = schedule.model_copy(update={"overrides": tuple(overrides.values())})
    if master and master.cancelled:
        return schedule.model_copy(
            update={"rules": (), "extra": (), "skipped": frozenset([_first_instant(schedule)])}
        )
    return schedule


def _read_span(source: Source) -> tuple[Time, Details] | None:
    component = source.component
    end = source.time("DUE" if component.name == "VTODO" else "DTEND")
    start = source.time("DTSTART") or end
    if start is None:
        return None
    check_year(start.value)
    if end is None:
        length = read_duration("DURATION", component.text("DURATION") or "P0D")
        length = max(min(length, DAY * 365 * 1000), -DAY * 365 * 1000)
        end = start._replace(value=(start.wall if length.seconds else start.value) + length)
    all_day = is_day(start.value) and is_day(end.value)
    if not all_day:
        start, end = _as_time(start, end), _as_time(end, start)
    start, end = sorted((start, end), key=lambda time: time.instant)
    check_year(start.value)
    length = end.wall - start.wall if all_day else end.instant - start.instant
    length_seconds = int(min(length, DAY * 365 * (LAST_YEAR - start.value.year)).total_seconds())
    alarm_seconds = tuple(sorted(set(_read_relative_alarms(component, length_seconds))))
    if not alarm_seconds and component.name == "VTODO" and not all_day:
        alarm_seconds = (length_seconds,)
    return start, Details(
        all_day=all_day,
        length_seconds=length_seconds,
        alarm_seconds=() if alarm_seconds == (0,) and not all_day else alarm_seconds[:_MAX_ALARMS],
    )


def _as_time(time: Time, other: Time) -> Time:
    return Time(time.wall, other.zone, other.floating) if time.floating else time


def _read_triggers(component: Component) -> Iterator[timedelta | datetime | tuple[timedelta]]:
    """Offsets from the start, instants, and in a tuple, offsets from the end."""
    for alarm in islice(component.walk("VALARM"), 4 * _MAX_ALARMS):
        trigger = alarm.first("TRIGGER")
        if trigger is None or alarm.text("ACTION").upper() == "NONE":
            continue
        try:
            if "P" in trigger.value.upper():
                offset = read_duration("TRIGGER", trigger.value)
                yield (offset,) if trigger.parameter("RELATED").upper() == "END" else offset
            else:
                yield to_instant(read_time("TRIGGER", trigger.value), UTC)
        except InvalidInputError:
            # The entry is worth more than its alarm, and it then fires at its start.
            continue


def _read_relative_alarms(component: Component, length_seconds: int) -> Iterator[int]:
    for trigger in _read_triggers(component):
        offset, base = (trigger[0], length_seconds) if isinstance(trigger, tuple) else (trigger, 0)
        if isinstance(offset, timedelta) and abs(offset) <= _MAX_ALARM_DISTANCE:
            yield base + int(offset.total_seconds())


def _add_absolute_alarms(component: Component, at: datetime, details: Details) -> Details:
    offsets = [one - at for one in _read_triggers(component) if isinstance(one, datetime)]
    seconds = {int(one.total_seconds()) for one in offsets if abs(one) <= _MAX_ALARM_DISTANCE}
    return details.model_copy(
        update={"alarm_seconds": tuple(sorted(seconds | set(details.alarm_seconds)))}
    )


def _start_schedule(start: Time, details: Details) -> Schedule:
    return Schedule(
        start=start.wall.replace(fold=0),
        fold=start.wall.fold,
        zone=start.zone.name,
        observances=start.zone.observances,
        details=details,
    )


def _first_instant(schedule: Schedule) -> datetime:
    return schedule.local_start.astimezone(UTC)


def _build_master(source: Source, start: Time, details: Details, warnings: list[str]) -> Schedule:
    component, at = source.component, start.instant
    texts = list(dict.fromkeys(found.value for found in component.all("RRULE")))
    if len(texts) > _MAX_RULES:
        raise InvalidInputError(f"It has over {_MAX_RULES} repeat rules.")
    rules = tuple(filter(None, (_mend_rule(text, source, start, warnings) for text in texts)))
    if component.first("EXRULE"):
        warnings.append(f"“{source.title}” has an EXRULE, which Kreo doesn't apply.")
    elapsed = bool(rules) and all(read_rule(text).is_plain_interval for text in rules)
    elapsed = elapsed and start.zone.name == "UTC"
    once = not (rules or component.first("RDATE"))
    if (elapsed or once) and not details.all_day:
        home = source.clocks.home
        start = Time(to_wall(at.astimezone(home.clock), home.clock), home)
    with_alarms = _add_absolute_alarms(component, at, details)
    schedule = _start_schedule(start, with_alarms if once else details)
    schedule = schedule.model_copy(update={"rules": rules, "elapsed": elapsed})
    extra = {_place(time, schedule) for time in source.times("RDATE")}
    # DTSTART is always the first occurrence, unless the rules had all ended by then.
    if rules and not schedule.has(at) and not schedule.ended_before(at):
        extra.add(at)
    schedule = schedule.model_copy(update={"extra": tuple(sorted(extra))})
    excluded = list(source.times("EXDATE"))
    days = {time.wall.date() for time in excluded if is_day(time.value) or details.all_day}
    skipped = {_match(time, schedule) for time in excluded if time.wall.date() not in days}
    schedule = schedule.model_copy(
        update={"skipped": frozenset(skipped), "skipped_days": frozenset(days)}
    )
    own = dict(_read_periods(source, schedule))
    if not once and with_alarms != details and schedule.has(at):
        own[at] = with_alarms
    overrides = tuple(
        Override(original=original, at=original, details=one)
        for original, one in own.items()
        if not schedule.skips(original)
    )
    return schedule.model_copy(update={"overrides": overrides})


def _read_periods(source: Source, schedule: Schedule) -> Iterator[tuple[datetime, Details]]:
    """The added occurrences that have a length of their own."""
    for found in () if schedule.details.all_day else source.component.all("RDATE"):
        for start, _, end in (text.partition("/") for text in found.value.split(",")):
            if not end:
                continue
            at = _place(source.clocks.read(found, start), schedule)
            if "P" in end.upper():
                length = min(read_duration("RDATE", end), 366 * DAY)
            else:
                length = _place(source.clocks.read(found, end), schedule) - at
            seconds = max(int(length.total_seconds()), 0)
            yield at, schedule.details.model_copy(update={"length_seconds": seconds})


def _mend_rule(text: str, source: Source, start: Time, warnings: list[str]) -> str | None:
    """The rule as Kreo stores it, less what exporters add against RFC 5545."""
    parts = {name: value.strip(",") for name, value in split_rule(text).items() if value}
    if parts.pop("RSCALE", "GREGORIAN") != "GREGORIAN":
        warnings.append(f"“{source.title}” repeats by another calendar, and was added only once.")
        return None
    for name in sorted(parts.keys() - PART_NAMES):
        del parts[name]
        if not name.startswith("X-"):
            warnings.append(f"“{source.title}” has {name[:40]} in its rule, which was ignored.")
    if parts.get("COUNT", "").startswith("-") or (parts.get("COUNT") == "0" and "UNTIL" in parts):
        del parts["COUNT"]
    if not parts or parts.get("COUNT") == "0":
        return None
    if is_day(start.value):
        for name in ("BYHOUR", "BYMINUTE", "BYSECOND"):
            parts.pop(name, None)
        if "UNTIL" in parts:
            parts["UNTIL"] = parts["UNTIL"].partition("T")[0]
    rule = join_rule(parts)
    check_rule_matches(rule, start.wall)
    if not source.component.first("X-KREO-KIND"):
        _check_not_runaway(rule, start)
    return rule


def _check_not_runaway(text: str, start: Time) -> None:
    rule, total = read_rule(text), 0
    if rule.within_day and is_day(start.value):
        raise InvalidInputError("It lasts all day, but repeats by the hour or minute.")
    if rule.once_a_day:
        return
    last_day = to_wall(rule.until, UTC).date() if rule.until else None
    for day, times in islice(expand(rule, start.wall, start.wall.date()), 60):
        if last_day and day > last_day:
            return
        total += len(times)
        if total > _RUNAWAY_TOTAL and len(times) > _RUNAWAY_A_DAY:
            raise InvalidInputError(
                f"Its rule is a runaway: it repeats {len(times):,} times a day."
            )


def _place(time: Time, schedule: Schedule) -> datetime:
    """The instant in a series that a time in the file stands for."""
    check_year(time.value)
    if schedule.details.all_day:
        return to_instant(time.wall.date(), schedule.clock)
    return to_instant(time.wall, schedule.clock) if time.floating else time.instant


def _match(time: Time, schedule: Schedule) -> datetime:
    """The occurrence that an EXDATE or RECURRENCE-ID means, forgiving a missing or wrong zone."""
    at = _place(time, schedule)
    if schedule.details.all_day or (not time.floating and time.zone.clock is schedule.clock):
        return at
    guesses = [at, to_instant(time.wall, schedule.clock), to_instant(time.wall, UTC)]
    if is_day(time.value):
        guesses.append(
            to_instant(datetime.combine(time.value, schedule.start.time()), schedule.clock)
        )
    return next(filter(schedule.has, guesses), at)


def _read_override(source: Source, schedule: Schedule, title: str) -> Override:
    found = source.component.all("RECURRENCE-ID")[0]
    original = _match(source.clocks.read(found), schedule)
    at, details = original, schedule.details
    if span := _read_span(source):
        start, details = span
        at = to_instant(start.value, schedule.clock) if details.all_day else start.instant
    details = _add_absolute_alarms(source.component, at, details)
    own_title = source.title if source.title not in ("", title) else None
    return Override(
        original=original,
        at=None if source.cancelled else at,
        details=details.model_copy(update={"title": own_title}),
        onward=found.parameter("RANGE").upper() == "THISANDFUTURE",
    )


def _is_excluded(override: Override, schedule: Schedule) -> bool:
    """A date alone is too vague to take out a timed occurrence that has an entry of its own."""
    if schedule.details.all_day:
        return schedule.skips(override.original)
    return override.original in schedule.skipped


def _is_stale(source: Source, master: Source, override: Override, schedule: Schedule) -> bool:
    """A copy of an older series, which amends an occurrence that there no longer is."""
    return (
        any(map(source.component.first, ("RRULE", "RDATE", "EXDATE")))
        and source.sequence < master.sequence
        and not schedule.has(override.original)
    )
