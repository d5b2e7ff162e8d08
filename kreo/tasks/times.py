"""The span of time that tasks may lie in, and moves between wall clocks and instants."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo

from kreo.domain.errors import InvalidInputError

# Address books date a birthday of unknown year to 1604.
FIRST_YEAR = 1600
LAST_YEAR = 2999
DISTANT_PAST = datetime(FIRST_YEAR - 2, 1, 1, tzinfo=UTC)
DISTANT_FUTURE = datetime(LAST_YEAR + 2, 1, 1, tzinfo=UTC)

DAY = timedelta(days=1)
TICK = timedelta(microseconds=1)


def check_year(value: date) -> None:
    if not FIRST_YEAR <= value.year <= LAST_YEAR:
        raise InvalidInputError(
            f"The year {value.year} is out of range: use {FIRST_YEAR} to {LAST_YEAR}."
        )


def is_day(value: date) -> bool:
    return not isinstance(value, datetime)


def to_instant(value: date, zone: tzinfo) -> datetime:
    """In UTC, since Python compares and subtracts two times of one zone by their wall clocks.

    A date is its midnight. A time that the clocks skip keeps the offset from before the change.
    """
    moment = value if isinstance(value, datetime) else datetime.combine(value, time())
    return (moment if moment.tzinfo else moment.replace(tzinfo=zone)).astimezone(UTC)


def to_wall(value: date, zone: tzinfo) -> datetime:
    """What a clock in `zone` shows. A time that the clocks skip is kept, for repeats to follow."""
    if not isinstance(value, datetime):
        return datetime.combine(value, time())
    if value.tzinfo and value.replace(tzinfo=zone).utcoffset() != value.utcoffset():
        value = value.astimezone(zone)
    return value.replace(tzinfo=None)


def read_instant(value: date, zone: tzinfo) -> datetime:
    check_year(value)
    return to_instant(value, zone)
