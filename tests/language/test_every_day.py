"""Phrases swept over every day of a year, checked against plain date arithmetic."""

from calendar import monthrange
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest
from support.phrases import list_occurrences, make_context

from kreo.language.tokens import Sentence
from kreo.language.when import DateOnly, Moment, any_when, correct, resolve
from kreo.language.wording import WEEKDAY_NAMES, describe_moment

# Lord Howe moves by half an hour, and Santiago skips midnight itself.
ZONES = [
    "Europe/London",
    "America/New_York",
    "Asia/Kolkata",
    "Australia/Lord_Howe",
    "America/Santiago",
]
DAY = timedelta(days=1)
LEAP_YEAR = [date(2028, 1, 1) + DAY * n for n in range(366)]
AFTER_MIDNIGHT, MORNING, BEFORE_MIDNIGHT = time(0, 1), time(10), time(23, 59)

pytestmark = pytest.mark.parametrize("zone", ZONES)


@cache
def read(text):
    return any_when.whole(Sentence(text))


def sweep(zone, *times):
    for day in LEAP_YEAR:
        for at in times or (AFTER_MIDNIGHT, MORNING, BEFORE_MIDNIGHT):
            wall = datetime.combine(day, at, ZoneInfo(zone))
            yield make_context(wall.astimezone(UTC).astimezone(wall.tzinfo))


def wall_clock(at):
    return at.date(), at.time()


def test_minutes_and_hours_are_elapsed_time(zone):
    for context in sweep(zone):
        for text, seconds in {"in 25 minutes": 1500, "in 24 hours": 86_400}.items():
            found = resolve(read(text), context)
            assert found.at.timestamp() - context.now.timestamp() == seconds, context.now


def test_days_keep_the_wall_clock(zone):
    for context in sweep(zone, MORNING):
        for text, days in {"in 3 days": 3, "this time next week": 7, "in a fortnight": 14}.items():
            found = resolve(read(text), context)
            assert wall_clock(found.at) == (context.today + DAY * days, MORNING)


def test_a_weekday_is_the_coming_one(zone):
    for context in sweep(zone):
        at = resolve(read("Friday at 7am"), context).at
        assert (at.weekday(), at.time()) == (4, time(7))
        assert timedelta() < at - context.now <= DAY * 7, context.now


def test_next_weekday_lies_in_next_week(zone):
    for context in sweep(zone, BEFORE_MIDNIGHT):
        year, week, _ = (context.today + DAY * 7).isocalendar()
        for number, name in enumerate(WEEKDAY_NAMES, 1):
            expected = DateOnly(date.fromisocalendar(year, week, number))
            assert resolve(read(f"next {name}"), context) == expected


def test_tomorrow_is_asked_about_only_in_the_small_hours(zone):
    for context in sweep(zone, AFTER_MIDNIGHT, time(3, 59), time(4), BEFORE_MIDNIGHT):
        found = resolve(read("tomorrow at 3"), context)
        if context.now.hour < 4:
            days = [resolve(offer, context).at.date() for offer in found.candidates]
            assert days == [context.today, context.today + DAY]
        else:
            assert wall_clock(found.at) == (context.today + DAY, time(15))


def test_a_bare_hour_is_the_next_waking_one(zone):
    expected = {0: (0, 9), 1: (0, 9), 10: (0, 21), 23: (1, 9)}
    for context in sweep(zone):
        days, hour = expected[context.now.hour]
        found = resolve(read("at 9"), context)
        assert wall_clock(found.at) == (context.today + DAY * days, time(hour))


def test_a_time_that_the_clocks_skip_or_repeat_is_still_ahead(zone):
    for context in sweep(zone, AFTER_MIDNIGHT, BEFORE_MIDNIGHT):
        for text in ("midnight", "1:30am", "2:15am"):
            ahead = resolve(read(text), context).at.timestamp() - context.now.timestamp()
            assert 0 < ahead <= 25 * 3600, (text, context.now)


def test_a_daily_repeat_keeps_its_hour(zone):
    for context in sweep(zone, AFTER_MIDNIGHT, BEFORE_MIDNIGHT):
        series = resolve(read("every day at 8am"), context)
        first = context.today + DAY * (context.now.hour >= 8)
        assert series.zone == zone
        assert list(map(wall_clock, list_occurrences(series, 3))) == [
            (first + DAY * n, time(8)) for n in range(3)
        ]


def test_a_repeat_on_the_31st_takes_each_last_day(zone):
    for context in sweep(zone, BEFORE_MIDNIGHT):
        moments = list_occurrences(resolve(read("every month on the 31st at 9"), context), 4)
        assert all(at.day == monthrange(at.year, at.month)[1] for at in moments)
        assert all((later.month - at.month) % 12 == 1 for at, later in pairwise(moments))
        assert timedelta() < moments[0] - context.now < DAY * 31


def test_a_course_keeps_all_of_its_doses(zone):
    for context in sweep(zone, MORNING):
        series = resolve(read("every day at 8am and 8:30pm for 5 days"), context)
        times = [at.time() for at in list_occurrences(series, 20)]
        assert times == [time(20, 30), time(8)] * 5


def test_a_correction_changes_only_what_it_names(zone):
    for context in sweep(zone, MORNING):
        day = context.today + DAY * 2
        current = Moment(datetime.combine(day, time(19, 30), context.zone))
        assert wall_clock(correct(current, read("8"), context).at) == (day, time(20))
        for text in ("a day later", "the next day"):
            assert wall_clock(correct(current, read(text), context).at) == (day + DAY, time(19, 30))


def test_a_confirmation_reads_back_as_the_same_moment(zone):
    locale = "en_US" if zone.startswith("America") else "en_GB"
    for context in sweep(zone, MORNING):
        context = make_context(context.now, locale)
        days = 1 + context.today.toordinal() % 90
        at = datetime.combine(context.today + DAY * days, time(4 + days % 20, 5), context.zone)
        assert resolve(read(describe_moment(at, context)), context) == Moment(at)
