"""Time zones that a calendar file defines for itself."""

import io
import struct
from collections.abc import Iterator
from datetime import date, datetime, timedelta, timezone
from functools import lru_cache
from zoneinfo import ZoneInfo

from kreo.domain.errors import InvalidInputError
from kreo.domain.value import Value
from kreo.tasks.expansion import expand
from kreo.tasks.rule import read_rule
from kreo.tasks.times import to_instant

# The years whose clock changes are worked out. Outlook starts its rules in 1601.
_FIRST_DAY = date(1950, 1, 1)
_LAST_DAY = date(2100, 12, 31)


class Observance(Value):
    """Summer or winter time, and the wall-clock times at which it begins."""

    start: datetime
    offset_before_seconds: int
    offset_seconds: int
    rule: str | None = None
    more_starts: tuple[datetime, ...] = ()


def find_zone(name: str) -> ZoneInfo | None:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        return None


@lru_cache(maxsize=64)
def build_zone(observances: tuple[Observance, ...]) -> ZoneInfo:
    """Writes the changes as a TZif file (RFC 8536), so that `zoneinfo` does the arithmetic."""
    changes = {at: one.offset_seconds for one in observances for at in _find_changes(one)}
    initial = min(observances, key=lambda one: one.start).offset_before_seconds
    offsets = list(dict.fromkeys([initial, *changes.values()]))
    if len(offsets) > 100 or any(abs(offset) >= 24 * 3600 for offset in offsets):
        raise InvalidInputError("A time zone has offsets that no place has.")
    instants = sorted(changes)
    header = b"TZif2" + bytes(15)
    return ZoneInfo.from_file(
        io.BytesIO(
            b"".join(
                [
                    header + bytes(24),
                    header + struct.pack(">6l", 0, 0, 0, len(instants), len(offsets), 1),
                    struct.pack(f">{len(instants)}q", *instants),
                    bytes(offsets.index(changes[at]) for at in instants),
                    *(struct.pack(">lBB", offset, 0, 0) for offset in offsets),
                    b"\0\n\n",
                ]
            )
        )
    )


def _find_changes(observance: Observance) -> Iterator[int]:
    before = timezone(timedelta(seconds=observance.offset_before_seconds))
    for start in (observance.start, *observance.more_starts):
        yield int(to_instant(start, before).timestamp())
    if observance.rule is None:
        return
    rule = read_rule(observance.rule)
    if rule.until and rule.until.year < _FIRST_DAY.year:
        return
    ends = rule.until and rule.until.year <= _LAST_DAY.year
    until = to_instant(rule.until, before) if rule.until and ends else None
    for number, (day, times) in enumerate(expand(rule, observance.start, _FIRST_DAY)):
        at = to_instant(datetime.combine(day, times[0]), before)
        if day > _LAST_DAY or (until and at > until):
            return
        if number > 1000:
            raise InvalidInputError("A time zone has a runaway rule: its clocks change too often.")
        yield int(at.timestamp())
