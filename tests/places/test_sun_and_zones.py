from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from kreo.places.sun import compute_sun_day
from kreo.places.zones import find_clock_change

LONDON = (51.5074, -0.1278, ZoneInfo("Europe/London"))
TROMSO = (69.65, 18.96, ZoneInfo("Europe/Oslo"))


def test_london_at_midsummer():
    times = compute_sun_day(*LONDON, date(2027, 6, 21)).times
    assert f"{times['sunrise']:%H:%M}" in ("04:42", "04:43", "04:44")
    assert f"{times['sunset']:%H:%M}" in ("21:20", "21:21", "21:22")


def test_the_midnight_sun_and_the_polar_night():
    summer, winter = (compute_sun_day(*TROMSO, date(2027, month, 21)) for month in (6, 12))
    assert (summer.daylight, winter.daylight) == (timedelta(days=1), timedelta())
    assert not {"sunrise", "sunset"} & {*summer.times, *winter.times}


@pytest.mark.parametrize(
    "place",
    [
        LONDON,
        (-36.85, 174.76, ZoneInfo("Pacific/Auckland")),
        (21.31, -157.86, ZoneInfo("Pacific/Honolulu")),
        (1.87, -157.43, ZoneInfo("Pacific/Kiritimati")),
    ],
)
def test_every_day_has_its_own_sunrise_before_its_sunset(place):
    for day in (date(2027, 1, 1) + timedelta(days) for days in range(365)):
        times = compute_sun_day(*place, day).times
        assert times["sunrise"].date() == times["sunset"].date() == day
        assert times["dawn"] < times["sunrise"] < times["sunset"] < times["dusk"]


@pytest.mark.parametrize(
    ("zone", "backwards", "expected"),
    [
        ("Europe/London", False, datetime(2027, 3, 28, 1, tzinfo=UTC)),
        ("Europe/London", True, datetime(2026, 10, 25, 1, tzinfo=UTC)),
        ("America/New_York", False, datetime(2027, 3, 14, 7, tzinfo=UTC)),
        ("Asia/Tokyo", False, None),
    ],
)
def test_finds_the_instant_that_the_clocks_change(zone, backwards, expected):
    start = datetime(2027, 3, 9, 10, tzinfo=UTC)
    assert find_clock_change(ZoneInfo(zone), start, backwards=backwards) == expected
