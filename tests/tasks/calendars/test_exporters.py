"""Calendars written the way that each program writes them, in and out again."""

import codecs
from datetime import date

import icalendar
import pytest
from support.tasks import CALENDAR_SAMPLES, TUESDAY, london, open_desk

from kreo.tasks import changes, queries, repeats
from kreo.tasks.calendars.reading import read_calendar

AGENDAS = {
    "google": [
        "03-03 14:00 Choir",
        "03-10 14:00 Choir",
        "03-18 16:00 Choir, in the hall",
        "03-31 14:00 Choir",
        "04-12 Zoë's birthday 🎂",
    ],
    "outlook": [
        "02-26 09:00 Month end: costs; pay",
        "03-11 17:00 Seattle call",
        "03-18 16:00 Seattle call",
        "03-30 14:00 Month end: costs; pay",
        "04-05 Day off",
        "04-19 Day off",
        "04-30 09:00 Month end: costs; pay",
    ],
    "apple": [
        "03-20 09:00 Flight to 東京",
        "03-29 Gran’s birthday",
        "04-01 18:00 Course",
        "04-02 19:00 Later course",
        "04-03 19:00 Later course",
    ],
    "thunderbird": [
        "03-02 Read the meter",
        "03-10 06:00 Swim",
        "03-12 06:00 Swim",
        "03-15 17:00 Renew passport",
        "03-20 10:00 Swim",
    ],
}


def sample(name):
    return (CALENDAR_SAMPLES / f"{name}.ics").read_text(encoding="utf-8")


async def describe(desk):
    own = {"id", "created_at", "completed_at", "timezone", "starts_at", "rrule", "repeat"}
    found = await desk.do(queries.list_tasks, status="all")
    return [task.model_dump(exclude=own) for task in found], await desk.agenda()


async def assert_round_trip(desk, folder):
    exported, expected = await desk.export_calendar(), await describe(desk)
    strict = icalendar.Calendar.from_ical(exported)
    assert not strict.get_missing_tzids()
    assert not any(part.errors for part in strict.walk())
    assert (await desk.import_calendar(exported)).change_id is None
    async with open_desk(folder / "another") as another:
        await another.import_calendar(exported)
        assert await describe(another) == expected


@pytest.mark.parametrize("name", AGENDAS)
async def test_it_is_read_once_fires_nothing_past_and_survives_an_export(desk, tmp_path, name):
    first = await desk.import_calendar(sample(name))
    assert (await desk.agenda(), first.warnings) == (AGENDAS[name], ())
    assert await desk.tick() == []
    second = await desk.import_calendar(sample(name))
    assert (second.unchanged, second.change_id) == (first.added, None)
    await assert_round_trip(desk, tmp_path)
    await desk.do(changes.undo, first.change_id)
    assert await desk.titles(status="all") == []


async def test_kreos_own_tasks_survive_an_export(desk, tmp_path):
    pills = await desk.add("pills; 2, with food \\n", "03-10 01:30", rrule="FREQ=DAILY;COUNT=30")
    await desk.do(repeats.skip_occurrences, pills.id, [date(2027, 3, 11)])
    await desk.do(repeats.move_occurrence, pills.id, date(2027, 3, 12), london("03-12 09:00"))
    await desk.add("drops", "03-27 20:00", rrule="FREQ=HOURLY;INTERVAL=8;UNTIL=20270329")
    await desk.add("gym", "03-10 18:00", rrule="FREQ=WEEKLY;BYDAY=FR;COUNT=4", kind="alarm")
    await desk.add("rent", date(2027, 3, 31), kind="todo", rrule="FREQ=MONTHLY;BYMONTHDAY=-1")
    await desk.add("twice", "10-31 01:30+00:00")
    await desk.add(
        "play", "04-02 19:00", kind="event", ends_at=london("04-02 22:00"), alarm_minutes=(60,)
    )
    await desk.add("milk " + "é" * 200, kind="item", list="Shop, big")
    await desk.edit(await desk.add("essay", "03-20 12:00", kind="todo"), status="done")
    await assert_round_trip(desk, tmp_path)


async def test_an_onward_change_outlives_the_skipping_of_its_first_occurrence(desk, tmp_path):
    await desk.import_calendar(sample("apple"))
    (course,) = await desk.do(queries.search_tasks, ["course"])
    await desk.do(repeats.skip_occurrences, course.id, [date(2027, 4, 2)])
    assert await desk.upcoming(course) == ["04-01 18:00", "04-03 19:00"]
    await assert_round_trip(desk, tmp_path)


@pytest.mark.parametrize(
    ("name", "title", "before", "at"),
    [
        ("google", "Choir", "03-10 13:29", "03-10 13:30"),
        ("outlook", "Month end: costs; pay", "04-30 08:44", "04-30 08:45"),
        ("apple", "Flight to 東京", "03-20 05:59", "03-20 06:00"),
        ("apple", "Gran’s birthday", "03-28 08:59", "03-28 09:00"),
        ("thunderbird", "Renew passport", "03-14 16:59", "03-14 17:00"),
    ],
)
async def test_its_alarms_ring(desk, name, title, before, at):
    await desk.import_calendar(sample(name))
    await desk.tick(before)
    assert [entry.title for entry in await desk.tick(at)] == [title]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("\n", "\r\r\n").encode(),
        lambda text: text.encode().replace(b"\xc3\xab", b"\xc3\r\n \xab"),
        lambda text: text.replace("DTSTART", "dtstart").replace("VEVENT", "vevent").encode(),
    ],
)
def test_however_it_was_saved_it_reads_the_same(save):
    text = sample("google")
    expected = read_calendar(text.encode(), "Europe/London", TUESDAY)
    assert read_calendar(save(text), "Europe/London", TUESDAY) == expected
