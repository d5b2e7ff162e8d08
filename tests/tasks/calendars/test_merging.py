"""A calendar imported again after it, or its tasks, have changed."""

import pytest
from support.tasks import calendar, entry

from kreo.tasks import progress, queries

SERIES = ("DTSTART:20270310T090000Z", "RRULE:FREQ=DAILY;COUNT=2")


async def test_the_users_edit_stands_until_the_entry_itself_changes(desk):
    first = calendar(entry("DTSTART:20270310T090000Z", "SEQUENCE:0"))
    await desk.import_calendar(first)
    (task,) = await desk.do(queries.list_tasks)
    await desk.edit(task, title="mine")
    await desk.import_calendar(first)
    assert await desk.agenda() == ["03-10 09:00 mine"]
    moved = calendar(entry("DTSTART:20270311T090000Z", "SEQUENCE:1"))
    assert (await desk.import_calendar(moved)).updated == 1
    await desk.import_calendar(first)
    assert await desk.agenda() == ["03-11 09:00 x"]


@pytest.mark.parametrize(("name", "lines"), [("VEVENT", SERIES), ("VTODO", ())])
async def test_a_cancelled_entry_is_removed_and_never_added(desk, name, lines):
    await desk.import_calendar(calendar(entry(*lines, name=name)))
    cancelled = calendar(entry(*lines, "STATUS:CANCELLED", name=name))
    assert (await desk.import_calendar(cancelled)).removed == 1
    assert (await desk.import_calendar(cancelled)).added == 0
    assert await desk.titles(status="all") == []


async def test_an_invitations_update_changes_only_its_occurrence(desk):
    await desk.import_calendar(calendar(entry(*SERIES)))
    update = calendar(entry("RECURRENCE-ID:20270311T090000Z", "DTSTART:20270311T150000Z"))
    assert [(await desk.import_calendar(update)).updated for _ in range(2)] == [1, 0]
    assert await desk.agenda() == ["03-10 09:00 x", "03-11 15:00 x"]
    await desk.import_calendar(calendar(["METHOD:CANCEL"], entry("RECURRENCE-ID:20270310T090000Z")))
    assert await desk.agenda() == ["03-11 15:00 x"]


async def test_a_series_arrives_after_one_of_its_occurrences(desk):
    one = entry("RECURRENCE-ID:20270311T090000Z", "DTSTART:20270311T150000Z", "SEQUENCE:3")
    await desk.import_calendar(calendar(one))
    await desk.import_calendar(calendar(entry(*SERIES, "SEQUENCE:0"), one))
    assert await desk.agenda() == ["03-10 09:00 x", "03-11 15:00 x"]


async def test_a_changed_entry_does_not_fire_again(desk):
    await desk.import_calendar(calendar(entry(*SERIES)))
    (fired,) = await desk.tick("03-10 09:00")
    await desk.do(progress.dismiss_tasks, [fired.task_id])
    await desk.import_calendar(calendar(entry(*SERIES, "SUMMARY:renamed")))
    assert await desk.tick("03-10 09:01") == []
    assert [one.title for one in await desk.tick("03-11 09:00")] == ["renamed"]


async def test_entries_without_a_uid_are_known_again(desk):
    twins = calendar(entry(SERIES[0], uid=""), entry(SERIES[0], uid=""))
    assert [(await desk.import_calendar(twins)).added for _ in range(2)] == [2, 0]


async def test_a_past_event_is_history_and_an_overdue_todo_is_still_owed(desk):
    past = entry("DTSTART:20270309T090000Z", "SUMMARY:past")
    owed = entry("DUE:20270301T090000Z", "SUMMARY:owed", uid="two", name="VTODO")
    await desk.import_calendar(calendar(past, owed))
    assert (await desk.titles(), await desk.tick()) == (["owed"], [])
