from datetime import UTC, datetime, timedelta

import pytest
from support.kreo import open_kreo

from kreo.domain import clock
from kreo.domain.errors import ConflictError, InvalidInputError
from kreo.domain.tasks import TaskDraft
from kreo.notices.buttons import press_button, sign_link
from kreo.tasks.editing import create_tasks
from kreo.tasks.queries import get_task, list_inbox

TOKEN = "t" * 43
NOW = datetime(2027, 3, 9, 10, tzinfo=UTC)


@pytest.fixture
async def run(tmp_path, time_machine):
    """Two daily reminders have just fired."""
    time_machine.move_to(NOW, tick=False)
    async with open_kreo(tmp_path) as kreo:

        async def run(work, *arguments):
            await kreo.services.scheduler.tick()
            return await kreo.run(work, kreo.services.configuration.settings, *arguments)

        daily = {"kind": "reminder", "due_at": NOW, "rrule": "FREQ=DAILY"}
        await run(create_tasks, [TaskDraft(title=title, **daily) for title in ("Pills", "Cat")])
        yield run


async def test_each_link_does_its_one_thing_once(run):
    cat, pills = await run(list_inbox)
    links = sign_link(TOKEN, "done", pills), sign_link(TOKEN, "snooze", cat)
    for link in links:
        await run(press_button, TOKEN, link)
        with pytest.raises(ConflictError, match="out of date"):
            await run(press_button, TOKEN, link)
    assert await run(list_inbox) == []
    done, snoozed = [await run(get_task, one.task_id) for one in (pills, cat)]
    assert (done.due_at, done.snoozed_until) == (NOW + timedelta(days=1), None)
    assert snoozed.snoozed_until == clock.now() + timedelta(minutes=10)
    assert TOKEN not in "".join(links)


async def test_a_link_cannot_be_turned_to_another_action_task_home_or_day(run, time_machine):
    cat, pills = await run(list_inbox)
    link = sign_link(TOKEN, "snooze", pills)
    for altered in (
        link.replace("snooze", "done"),
        link.replace(f"/{pills.task_id}/", f"/{cat.task_id}/"),
        sign_link("another home", "snooze", pills),
    ):
        with pytest.raises(ConflictError):
            await run(press_button, TOKEN, altered)
    time_machine.move_to(NOW + timedelta(days=1))
    with pytest.raises(ConflictError):
        await run(press_button, TOKEN, link)
    assert len(await run(list_inbox)) == 2


async def test_other_text_is_no_link(run):
    for text in ("", "kreo:delete/1/" + "0" * 32, "kreo:done/1/" + "é" * 32, "kreo:done/١/"):
        with pytest.raises(InvalidInputError):
            await run(press_button, TOKEN, text)
