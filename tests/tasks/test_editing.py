from datetime import date

import pytest
from support.tasks import london, open_desk, short

from kreo.domain.errors import ConflictError, InvalidInputError, NotFoundError
from kreo.domain.tasks import TaskDraft, TaskEdit
from kreo.tasks import changes, editing, lists, progress, queries, repeats, timers

THREE_DAYS = "FREQ=DAILY;COUNT=3"


async def test_started_and_completed_times_follow_the_status(desk):
    task, seen = await desk.add("essay", kind="todo"), []
    for minute, status in enumerate(["in_progress"] * 2 + ["done"] * 2 + ["in_progress", "open"]):
        desk.set_clock(f"03-09 11:0{minute}")
        task = await desk.edit(task, status=status)
        seen.append(tuple(at and at.minute for at in (task.started_at, task.completed_at)))
    assert seen == [(0, None), (0, None), (0, 2), (0, 2), (0, None), (None, None)]


async def test_a_new_time_rearms_a_reminder_and_a_new_title_does_not(desk):
    task = await desk.add("call", "03-09 09:00")
    await desk.tick()
    await desk.edit(task, title="call Mum")
    assert await desk.tick() == []
    assert [entry.title for entry in await desk.inbox()] == ["call Mum"]
    await desk.edit(task, due_at=london("03-09 12:00"))
    assert await desk.inbox() == []
    assert len(await desk.tick("03-09 12:00")) == 1


async def test_one_occurrence_is_skipped_or_moved_and_the_rest_stay(desk):
    task = await desk.add("gym", "03-10 18:00", rrule="FREQ=DAILY;COUNT=4")
    await desk.do(repeats.skip_occurrences, task.id)
    await desk.do(repeats.move_occurrence, task.id, date(2027, 3, 11), london("03-12 07:00"))
    await desk.do(repeats.move_occurrence, task.id, date(2027, 3, 13), date(2027, 3, 29))
    assert await desk.upcoming(task) == ["03-12 07:00", "03-12 18:00", "03-29 18:00"]
    assert await desk.titles() == ["gym"]
    assert await desk.tick("03-12 06:59") == []
    assert len(await desk.tick("03-12 07:00")) == 1
    with pytest.raises(NotFoundError, match="isn't due then"):
        await desk.do(repeats.skip_occurrences, task.id, [date(2027, 3, 20)])
    with pytest.raises(InvalidInputError, match="passed"):
        await desk.do(repeats.move_occurrence, task.id, None, london("03-11 09:00"))


async def test_a_series_given_a_new_time_keeps_its_skips_and_its_count(desk):
    task = await desk.add("pills", "03-10 08:00", rrule="FREQ=DAILY;COUNT=4")
    await desk.do(repeats.skip_occurrences, task.id, [date(2027, 3, 12)])
    await desk.tick("03-10 08:00")
    await desk.edit(task, due_at=london("03-11 09:00"))
    assert await desk.upcoming(task) == ["03-11 09:00", "03-13 09:00"]


async def test_every_change_can_be_undone_and_the_undo_too(desk):
    task = await desk.add("gym", "03-09 09:00", rrule=THREE_DAYS, list="Health")
    other = await desk.add("call", "03-10 12:00")
    await desk.tick()

    async def state():
        stored = await desk.do(queries.list_tasks, status="all")
        return stored, await desk.inbox(), await desk.database.run(lists.list_lists)

    before = await state()
    for operation, *arguments in [
        (editing.create_tasks, [TaskDraft(kind="item", title="milk", list="Shopping")]),
        (editing.edit_tasks, [(task.id, TaskEdit(title="swim", rrule=None))]),
        (editing.delete_tasks, [other.id], {task.id: [date(2027, 3, 10)]}),
        (progress.complete_tasks, [task.id, other.id]),
        (progress.snooze_tasks, [task.id]),
        (progress.dismiss_tasks, [task.id]),
        (repeats.move_occurrence, task.id, None, london("03-10 11:00")),
        (lists.rename_list, "health", "Sport"),
        (lists.delete_list, "HEALTH"),
    ]:
        change = await desk.do(operation, *arguments)
        after = await state()
        assert after != before, operation
        for expected in (before, after, before):
            change = await desk.do(changes.undo, change.change_id)
            assert await state() == expected, operation


async def test_undo_refuses_to_overwrite_a_later_change(desk):
    task = await desk.add("a", kind="todo")
    first = await desk.do(editing.edit_tasks, [(task.id, TaskEdit(title="b"))])
    second = await desk.do(editing.edit_tasks, [(task.id, TaskEdit(title="c"))])
    with pytest.raises(ConflictError, match="changed since"):
        await desk.do(changes.undo, first.change_id)
    await desk.do(changes.undo, second.change_id)
    await desk.do(changes.undo, first.change_id)
    with pytest.raises(ConflictError, match="already been undone"):
        await desk.do(changes.undo, first.change_id)
    assert await desk.titles() == ["a"]


async def test_undo_does_not_fire_what_has_fired_since(desk):
    task = await desk.add("a", "03-09 10:01")
    change = await desk.do(editing.edit_tasks, [(task.id, TaskEdit(title="b"))])
    await desk.tick("03-09 10:01")
    await desk.do(changes.undo, change.change_id)
    assert await desk.tick() == []
    assert [(entry.title, entry.count) for entry in await desk.inbox()] == [("a", 1)]


async def test_running_and_paused_timers_survive_a_restart(tmp_path):
    async with open_desk(tmp_path) as desk:
        eggs = await desk.add("eggs", kind="timer", length_seconds=390)
        rice = await desk.add("rice", kind="timer", length_seconds=600)
        desk.set_clock("03-09 10:01")
        await desk.do(timers.pause_timers, [rice.id])
    async with open_desk(tmp_path, london("03-09 10:06:29")) as desk:
        assert await desk.tick() == []
        assert [entry.text for entry in await desk.tick(eggs.due_at)] == ["Time's up: eggs timer"]
        assert await desk.tick("03-09 11:00") == []
        assert (await desk.get(rice)).due_at is None
        await desk.do(timers.extend_timers, [rice.id], 60)
        (rice,) = (await desk.do(timers.resume_timers, [rice.id])).tasks
        assert short(rice.due_at) == "03-09 11:10"
        with pytest.raises(InvalidInputError, match="less than that"):
            await desk.do(timers.extend_timers, [rice.id], -600)
        with pytest.raises(ConflictError, match="already finished"):
            await desk.do(timers.pause_timers, [eggs.id])
        await desk.do(progress.dismiss_tasks, [eggs.id])
        assert await desk.titles() == ["rice"]


async def test_the_agenda_holds_past_done_and_ongoing_entries_but_no_timers(desk):
    await desk.add("trip", date(2027, 3, 6), kind="event", ends_at=date(2027, 3, 9))
    await desk.add("pills", "03-07 08:00", rrule="FREQ=DAILY")
    await desk.edit(await desk.add("tax", date(2027, 3, 9), kind="todo"), status="done")
    await desk.add("eggs", kind="timer", length_seconds=60)
    await desk.add("someday", kind="todo")
    await desk.add("midnight", "03-10 00:00")
    assert await desk.agenda(date(2027, 3, 8), date(2027, 3, 10)) == [
        "03-06 trip",
        "03-08 08:00 pills",
        "03-09 tax",
        "03-09 08:00 pills",
    ]


async def test_tasks_are_found_by_stem_typo_and_sameness(desk):
    plants = await desk.add("Water the plants", "03-10 09:00")
    await desk.add('sister-in-law\'s "dog" OR cat', kind="todo")
    for words in (["watering", "plant"], ["plnats"]):
        assert await desk.do(queries.search_tasks, words) == [plants]
    assert len(await desk.titles(text='"sister-in-law OR')) == 1
    again = TaskDraft(kind="reminder", title="water plants.", due_at=plants.due_at)
    assert await desk.do(queries.find_duplicate, again) == plants
    later = again.model_copy(update={"due_at": london("03-10 09:01")})
    assert await desk.do(queries.find_duplicate, later) is None
