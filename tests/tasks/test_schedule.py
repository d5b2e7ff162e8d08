"""Repeats, held against dateutil walking each rule from its start."""

from datetime import UTC, datetime, time, timedelta
from itertools import islice
from zoneinfo import ZoneInfo

import pytest
from dateutil.rrule import rrulestr
from hypothesis import given, settings
from hypothesis import strategies as st

from kreo.domain.errors import InvalidInputError
from kreo.tasks.schedule import Schedule

# Changes at 01:00, at 02:00, at midnight, of half an hour, in the south, and none.
ZONES = [
    "Europe/London",
    "America/New_York",
    "America/Santiago",
    "Australia/Lord_Howe",
    "Pacific/Chatham",
    "Asia/Kathmandu",
]
RULES = [
    "DAILY",
    "DAILY;BYHOUR=8,14,20;BYMINUTE=0,30",
    "WEEKLY",
    "WEEKLY;BYDAY=MO,TU,WE,TH,FR",
    "WEEKLY;BYDAY=SA,SU;WKST=SU",
    "MONTHLY",
    "MONTHLY;BYDAY=-1SU",
    "MONTHLY;BYDAY=1SU,2SU",
    "MONTHLY;BYMONTHDAY=-1",
    "MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1",
    "YEARLY",
    "YEARLY;BYMONTH=3,10;BYDAY=-1SU",
    "YEARLY;BYWEEKNO=1,13;BYDAY=SU",
    "HOURLY;BYDAY=SU",
]
starts = st.builds(
    datetime.combine,
    st.dates(datetime(2027, 1, 1).date(), datetime(2028, 12, 31).date()),
    st.sampled_from([time(0, 30), time(1, 30), time(2, 15), time(3), time(8), time(23, 30)]),
)


@settings(max_examples=150)
@given(st.sampled_from(ZONES), st.sampled_from(RULES), st.integers(1, 3), starts, st.data())
def test_a_rule_keeps_the_wall_clock_from_wherever_it_is_entered(zone, rule, every, start, data):
    text = f"FREQ={rule};INTERVAL={every};COUNT={20 if 'YEARLY' in rule else 200}"
    walls = rrulestr(text, dtstart=start)
    expected = sorted({wall.replace(tzinfo=ZoneInfo(zone)).astimezone(UTC) for wall in walls})
    schedule = Schedule(start=start, zone=zone, rules=(text,))
    assert [one.at for one in schedule.occurrences()] == expected
    index = data.draw(st.integers(0, len(expected) - 1))
    following = islice(schedule.alerts(expected[index]), 3)
    assert [alert.at for alert in following] == expected[index + 1 : index + 4]
    assert schedule.latest(expected[index] + timedelta(minutes=1)).at == expected[index]
    first, last = schedule.bounds()
    assert first <= expected[0] <= expected[-1] <= last


@pytest.mark.parametrize(
    ("due", "rrule", "expected"),
    [
        ("03-27 08:00", "FREQ=DAILY;COUNT=3", ["03-27 08:00", "03-28 08:00", "03-29 08:00"]),
        ("03-27 01:30", "FREQ=DAILY;COUNT=3", ["03-27 01:30", "03-28 02:30", "03-29 01:30"]),
        ("03-27 20:00", "FREQ=HOURLY;INTERVAL=8;COUNT=2", ["03-27 20:00", "03-28 05:00"]),
        ("03-31 09:00", "FREQ=MONTHLY;COUNT=2", ["03-31 09:00", "05-31 09:00"]),
        (
            "03-31 09:00",
            "FREQ=MONTHLY;BYMONTHDAY=31,-1;BYSETPOS=1;COUNT=3",
            ["03-31 09:00", "04-30 09:00", "05-31 09:00"],
        ),
        ("03-10 09:00", "rrule:freq=daily;until=20270311", ["03-10 09:00", "03-11 09:00"]),
        ("03-10 09:00", "FREQ=WEEKLY;BYDAY=FR;COUNT=1", ["03-12 09:00"]),
    ],
)
async def test_repeats_across_the_clock_change_and_short_months(desk, due, rrule, expected):
    assert await desk.upcoming(await desk.add("x", due, rrule=rrule)) == expected


async def test_a_repeat_keeps_the_clock_of_its_own_zone(desk):
    rule = "FREQ=WEEKLY;COUNT=4"
    task = await desk.add("call", "03-10 14:00", rrule=rule, timezone="America/New_York")
    assert await desk.upcoming(task) == ["03-10 14:00", "03-17 13:00", "03-24 13:00", "03-31 14:00"]


async def test_a_rule_that_cannot_work_is_refused_with_its_cause(desk):
    causes = {
        "FREQ=SECONDLY": "by the second",
        "FREQ=DAILY;INTERVAL=0": "INTERVAL",
        "FREQ=DAILY;COUNT=99999999": "COUNT",
        "FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30": "no date ever matches",
        "FREQ=DAILY;UNTIL=20200101": "ends before it starts",
        "FREQ=DAILY;UNTIL=soon": "UNTIL",
        "FREQ=WEEKLY;BYDAY=XX": "not a weekday",
        "FREQ=DAILY;FREQ=WEEKLY": "twice",
        "every day": "not a part of a rule",
    }
    for rrule, cause in causes.items():
        with pytest.raises(InvalidInputError, match=cause):
            await desk.add("x", "03-10 09:00", rrule=rrule)
    assert await desk.titles() == []
