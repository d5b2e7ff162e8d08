from datetime import date

import pytest
from sqlalchemy import update
from support.tasks import london, open_desk, short

from kreo.domain.errors import ConflictError, InvalidInputError
from kreo.store.task_tables import tasks
from kreo.tasks import editing, firing, progress


async def test_a_reminder_fires_once_on_time_and_stays_open(desk):
    task = await desk.add("stretch", "03-09 10:02")
    assert await desk.tick("03-09 10:01:59") == []
    assert [entry.text for entry in await desk.tick("03-09 10:02")] == ["stretch"]
    assert await desk.tick("03-09 10:03") == []
    task = await desk.get(task)
    assert (task.status, task.fired, short(task.due_at)) == ("open", True, "03-09 10:02")


async def test_sleep_gives_one_late_notice_and_reading_advances_nothing(desk):
    task = await desk.add("pills", "03-10 08:00", rrule="FREQ=DAILY")
    desk.set_clock("03-12 09:10")
    assert await desk.titles() == ["pills"]
    assert await desk.inbox() == []
    (entry,) = await desk.tick()
    assert (entry.count, short(entry.due_at)) == (3, "03-12 08:00")
    assert "missed 3 times" in entry.text
    assert short((await desk.get(task)).due_at) == "03-13 08:00"


async def test_a_restart_neither_loses_nor_repeats_an_occurrence(tmp_path):
    async with open_desk(tmp_path) as desk:
        await desk.add("pills", "03-10 08:00", rrule="FREQ=DAILY")
        await desk.tick("03-10 08:00")
    async with open_desk(tmp_path, london("03-10 08:00:01")) as desk:
        assert await desk.tick() == []
    async with open_desk(tmp_path, london("03-12 07:00")) as desk:
        assert [entry.count for entry in await desk.tick()] == [2]


@pytest.mark.parametrize("rrule", [None, "FREQ=DAILY"])
@pytest.mark.parametrize("back_to", ["03-10 07:55", "03-05 12:00", "2001-01-01 00:00"])
async def test_a_clock_put_back_fires_nothing_again(desk, rrule, back_to):
    task = await desk.add("pills", "03-10 08:00", rrule=rrule)
    await desk.tick("03-10 08:00")
    await desk.do(progress.dismiss_tasks, [task.id])
    assert await desk.tick(back_to) == []
    assert await desk.tick("03-10 08:01") == []
    assert len(await desk.tick("03-11 08:00")) == (1 if rrule else 0)


async def test_a_clock_that_showed_next_year_does_not_silence_this_one(desk):
    await desk.add("pills", "03-10 08:00", rrule="FREQ=DAILY")
    await desk.add("dentist", "03-10 07:00", kind="event")
    await desk.tick("2028-03-09 10:00")
    await desk.tick("03-09 10:05")
    assert await desk.inbox() == []
    fired = await desk.tick("03-10 08:00")
    assert [(entry.title, entry.count) for entry in fired] == [("dentist", 1), ("pills", 1)]


async def test_a_repeat_in_the_hour_that_happens_twice_fires_once(desk):
    desk.set_clock("10-30 12:00")
    await desk.add("feed", "10-31 01:30", rrule="FREQ=DAILY")
    assert len(await desk.tick("10-31 01:30+01:00")) == 1
    assert await desk.tick("10-31 01:31+00:00") == []


async def test_deleting_a_snoozed_task_clears_its_notice(desk):
    task = await desk.add("pills", "03-09 09:00", rrule="FREQ=DAILY")
    await desk.tick()
    await desk.do(progress.snooze_tasks, [task.id])
    await desk.do(editing.delete_tasks, [task.id])
    assert await desk.tick("03-11 10:00") == await desk.inbox() == []


@pytest.mark.parametrize(("rrule", "due"), [(None, "03-09 10:10"), ("FREQ=DAILY", "03-10 09:00")])
async def test_a_snooze_fires_once_more_and_leaves_a_series_alone(desk, rrule, due):
    task = await desk.add("pills", "03-09 09:00", rrule=rrule)
    await desk.tick()
    (task,) = (await desk.do(progress.snooze_tasks, [task.id])).tasks
    assert (short(task.due_at), await desk.inbox()) == (due, [])
    assert await desk.tick("03-09 10:09") == []
    assert [entry.count for entry in await desk.tick("03-09 10:10")] == [1]
    with pytest.raises(InvalidInputError, match="passed"):
        await desk.do(progress.snooze_tasks, [task.id], london("03-09 10:00"))


@pytest.mark.parametrize("dealt_with", [None, progress.dismiss_tasks, progress.snooze_tasks])
async def test_done_after_firing_never_silences_tomorrow(desk, dealt_with):
    task = await desk.add("pills", "03-10 08:00", rrule="FREQ=DAILY")
    await desk.tick("03-10 08:00")
    if dealt_with:
        await desk.do(dealt_with, [task.id])
    await desk.do(progress.complete_tasks, [task.id])
    with pytest.raises(ConflictError, match="not in the inbox"):
        await desk.do(progress.complete_tasks, [task.id], fired_only=True)
    assert await desk.tick("03-10 09:00") == []
    assert [entry.count for entry in await desk.tick("03-11 08:00")] == [1]


async def test_done_shortly_before_an_occurrence_takes_that_one(desk):
    task = await desk.add("pills", "03-10 08:00", rrule="FREQ=DAILY;COUNT=3")
    await desk.tick("03-10 08:00")
    await desk.do(progress.dismiss_tasks, [task.id])
    desk.set_clock("03-11 07:30")
    await desk.do(progress.complete_tasks, [task.id])
    assert await desk.tick("03-11 08:00") == []
    await desk.tick("03-12 08:00")
    assert (await desk.do(progress.complete_tasks, [task.id])).tasks[0].status == "done"


async def test_an_event_rings_at_each_alarm_counts_once_and_closes_itself(desk):
    await desk.add("dentist", "03-10 15:00", kind="event", alarm_minutes=(60, 10))
    counts = [
        [entry.count for entry in await desk.tick(f"03-10 {at}")]
        for at in ("13:59", "14:00", "14:50", "15:00")
    ]
    assert counts == [[], [1], [1], []]
    await desk.tick("03-11 15:00")
    assert await desk.titles() == await desk.inbox() == []


async def test_a_date_alone_rings_in_the_morning_only_for_a_reminder(desk):
    await desk.add("bins", date(2027, 3, 10))
    await desk.add("tax", date(2027, 3, 10), kind="todo")
    assert await desk.tick("03-10 08:59") == []
    assert [entry.title for entry in await desk.tick("03-10 09:00")] == ["bins"]


async def test_a_damaged_task_stops_no_other(desk):
    broken = await desk.add("broken", "03-09 10:01")
    await desk.add("sound", "03-09 10:02")
    damage = update(tasks).where(tasks.c.id == broken.id).values(body="{")
    await desk.database.run(lambda t: t.connection.execute(damage))
    assert [entry.title for entry in await desk.tick("03-09 10:02")] == ["sound"]


async def test_a_firing_that_was_not_committed_happens_again(desk):
    await desk.add("pills", "03-09 09:00")

    def crash(transaction, settings):
        firing.fire_due(transaction, settings)
        raise OSError

    with pytest.raises(OSError):  # noqa: PT011
        await desk.do(crash)
    assert [entry.count for entry in await desk.tick()] == [1]
