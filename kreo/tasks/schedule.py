"""When a task happens: a start, rules, and exceptions to them. Instants here are in UTC."""

import heapq
from collections import deque
from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from itertools import groupby, takewhile
from operator import attrgetter, itemgetter
from typing import NamedTuple
from zoneinfo import ZoneInfo

from kreo.domain.value import Value
from kreo.tasks.expansion import expand, find_counted_end
from kreo.tasks.rule import Rule, read_rule
from kreo.tasks.times import DAY, DISTANT_FUTURE, DISTANT_PAST, LAST_YEAR, TICK, to_instant, to_wall
from kreo.tasks.zones import Observance, build_zone

# More than any clock change has moved a time by, short of crossing the date line.
_CLOCK_CHANGE = timedelta(hours=3)


class Details(Value):
    """What may differ from one occurrence to the next."""

    all_day: bool = False
    length_seconds: int = 0
    alarm_seconds: tuple[int, ...] = ()
    """From the start, so negative for before it."""
    title: str | None = None
    """In place of the task's own."""

    @property
    def alert_seconds(self) -> tuple[int, ...]:
        return self.alarm_seconds or (() if self.all_day else (0,))


class Override(Value):
    """One occurrence that was moved or changed."""

    original: datetime
    at: datetime | None
    """None when it is cancelled."""
    details: Details
    onward: bool = False
    """The occurrences after it are changed in the same way."""
    onward_only: bool = False
    """The occurrence itself has since been skipped or moved again."""


class Occurrence(NamedTuple):
    at: datetime
    original: datetime
    details: Details


class Alert(NamedTuple):
    at: datetime
    occurrence: Occurrence


class _Stretch(NamedTuple):
    """The part of a series between one onward override and the next."""

    after: datetime
    before: datetime
    shift: timedelta
    details: Details


class Schedule(Value):
    start: datetime
    """On the wall clock, with no zone."""
    fold: int = 0
    """1 for the second time that the clock shows `start`."""
    zone: str
    observances: tuple[Observance, ...] = ()
    """A calendar's own definition, which overrules `zone`."""
    details: Details = Details()
    rules: tuple[str, ...] = ()
    """With any rule, `start` is an occurrence only if a rule or `extra` gives it."""
    elapsed: bool = False
    """The rules count elapsed time, whatever the clocks do."""
    extra: tuple[datetime, ...] = ()
    skipped: frozenset[datetime] = frozenset()
    skipped_days: frozenset[date] = frozenset()
    overrides: tuple[Override, ...] = ()

    @property
    def clock(self) -> tzinfo:
        return build_zone(self.observances) if self.observances else ZoneInfo(self.zone)

    @property
    def local_start(self) -> datetime:
        return self.start.replace(tzinfo=self.clock, fold=self.fold)

    @property
    def repeats(self) -> bool:
        return bool(self.rules or self.extra or self.overrides)

    def day_of(self, instant: datetime) -> date:
        return instant.astimezone(self.clock).date()

    def end_of(self, occurrence: Occurrence) -> datetime:
        details = occurrence.details
        return self._add(occurrence.at, details, details.length_seconds or details.all_day * 86400)

    def occurrences(self, since: datetime = DISTANT_PAST) -> Iterator[Occurrence]:
        """In order, from `since` inclusive. It may never end."""
        if not (self.repeats or self.skipped or self.skipped_days):
            at = self.local_start.astimezone(UTC)
            return iter([Occurrence(at, at, self.details)] if at >= since else [])
        streams = [self._follow(stretch, since) for stretch in self._stretches()]
        overridden = (one for one in self._overridden() if one.at >= since)
        return heapq.merge(*streams, overridden, key=attrgetter("at"))

    def has(self, at: datetime) -> bool:
        return next(self.originals(at), None) == at

    def skips(self, original: datetime) -> bool:
        if original in self.skipped:
            return True
        return bool(self.skipped_days) and self.day_of(original) in self.skipped_days

    def ended_before(self, at: datetime) -> bool:
        return all(self.until(read_rule(text)) < at for text in self.rules)

    def skipped_on_days(self) -> Iterator[datetime]:
        """The instants that `skipped_days` takes out."""
        for day in self.skipped_days:
            end = to_instant(day + DAY, self.clock)
            yield from takewhile(end.__gt__, self.originals(to_instant(day, self.clock)))

    def alerts(self, after: datetime) -> Iterator[Alert]:
        """The times to fire, in order."""

        def ring(occurrences: Iterable[Occurrence], seconds: int) -> Iterator[Alert]:
            alerts = (Alert(self._add(one.at, one.details, seconds), one) for one in occurrences)
            return (alert for alert in alerts if alert.at > after)

        streams: list[Iterable[Alert]] = [
            ring(self._follow(stretch, after - timedelta(seconds=seconds) - margin), seconds)
            for stretch in self._stretches()
            for margin in [_CLOCK_CHANGE * stretch.details.all_day]
            for seconds in stretch.details.alert_seconds
        ]
        single = (
            alert
            for one in self._overridden()
            for seconds in one.details.alert_seconds
            for alert in ring([one], seconds)
        )
        return heapq.merge(*streams, sorted(single, key=itemgetter(0)), key=itemgetter(0))

    def latest(self, until: datetime) -> Occurrence | None:
        """The last occurrence up to `until`, looking ever further back for it."""
        first, last = self.bounds()
        until, reach = min(until, last), timedelta(hours=1)
        while True:
            since = first if reach >= until - first else until - reach
            found = deque(takewhile(lambda one: one.at <= until, self.occurrences(since)), maxlen=1)
            if found or since == first:
                return found[0] if found else None
            reach *= 8

    def bounds(self) -> tuple[datetime, datetime]:
        """No occurrence starts outside these."""
        start = self.local_start.astimezone(UTC)
        if not self.repeats:
            return start, start
        instants = [start, *self.extra, *(self._last_of(read_rule(text)) for text in self.rules)]
        shifts = [stretch.shift for stretch in self._stretches()]
        moved = [one.at for one in self._overridden()]
        first = min(instants) - _CLOCK_CHANGE + min(shifts)
        last = max(instants) + _CLOCK_CHANGE + max(shifts)
        return min([first, *moved]), max([last, *moved])

    def longest(self) -> timedelta:
        """No occurrence lasts longer, wherever the user now lives."""
        every = [self.details, *(override.details for override in self.overrides)]
        return max(timedelta(seconds=one.length_seconds) + 3 * DAY * one.all_day for one in every)

    def _add(self, at: datetime, details: Details, seconds: int) -> datetime:
        start = at.astimezone(self.clock) if details.all_day else at
        return (start + timedelta(seconds=seconds)).astimezone(UTC)

    def _overridden(self) -> list[Occurrence]:
        found = [
            Occurrence(one.at, one.original, one.details)
            for one in self.overrides
            if one.at and not one.onward_only
        ]
        return sorted(found, key=attrgetter("at"))

    def _stretches(self) -> Iterator[_Stretch]:
        onward = sorted((one for one in self.overrides if one.onward), key=attrgetter("original"))
        ends = [*(one.original for one in onward), DISTANT_FUTURE]
        yield _Stretch(DISTANT_PAST, ends[0], timedelta(), self.details)
        for one, end in zip(onward, ends[1:], strict=True):
            if one.at:
                shift = one.at.astimezone(self.clock) - one.original.astimezone(self.clock)
                yield _Stretch(one.original, end, shift, one.details)

    def _follow(self, stretch: _Stretch, since: datetime) -> Iterator[Occurrence]:
        zone, shift = self.clock, stretch.shift
        overridden = {override.original for override in self.overrides}
        earliest = max(since - shift - _CLOCK_CHANGE * bool(shift), stretch.after + TICK)
        for original in self.originals(earliest):
            if original >= stretch.before:
                return
            if original in overridden or self.skips(original):
                continue
            at = (original.astimezone(zone) + shift).astimezone(UTC) if shift else original
            if at >= since:
                yield Occurrence(at, original, stretch.details)

    def originals(self, since: datetime) -> Iterator[datetime]:
        """What the start, the rules and `extra` give, before any exception."""
        listed = self.extra if self.rules else (self.local_start.astimezone(UTC), *self.extra)
        streams = [self._apply(read_rule(text), since) for text in self.rules]
        merged = heapq.merge(*streams, sorted(at for at in listed if at >= since))
        return (instant for instant, _ in groupby(merged))

    def _apply(self, rule: Rule, since: datetime) -> Iterator[datetime]:
        zone, start = self._frame()
        until = self.until(rule)
        if since > until:
            return
        earliest = (since - _CLOCK_CHANGE).astimezone(zone).replace(tzinfo=None)
        for day, times in expand(rule, start, earliest.date()):
            # Times that the clocks skip land among the ones that follow them, hence the sorting.
            walls = (datetime.combine(day, at) for at in times)
            for instant in sorted(to_instant(wall, zone) for wall in walls if wall >= earliest):
                if instant > until:
                    return
                if instant >= since:
                    yield instant

    def _frame(self) -> tuple[tzinfo, datetime]:
        """The zone in which the rules count, and the start there."""
        return (UTC, to_wall(self.local_start, UTC)) if self.elapsed else (self.clock, self.start)

    def until(self, rule: Rule) -> datetime:
        until = rule.until
        if until is None or until.year > LAST_YEAR:
            return DISTANT_FUTURE
        if until.year < DISTANT_PAST.year:
            return DISTANT_PAST
        last = until if isinstance(until, datetime) else datetime.combine(until, time.max)
        return to_instant(last, self.clock)

    def _last_of(self, rule: Rule) -> datetime:
        zone, start = self._frame()
        counted = find_counted_end(rule, start)
        return min(self.until(rule), to_instant(counted, zone) if counted else DISTANT_FUTURE)
