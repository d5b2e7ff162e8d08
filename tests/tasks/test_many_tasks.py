"""Cost is counted in SQLite's own steps, which no busy machine can change."""

from datetime import date, timedelta

from support.tasks import TUESDAY, london

from kreo.domain.tasks import TaskDraft
from kreo.tasks import editing, firing, progress, queries
from kreo.tasks.agenda import list_agenda

DENTIST = TaskDraft(kind="reminder", title="dentist", due_at=london("03-09 11:00"))
WORK = [
    (firing.fire_due, [], {}),
    (queries.list_inbox, [], {}),
    (queries.list_tasks, [], {"limit": 2}),
    (queries.list_tasks, [], {"kinds": ["timer"]}),
    (queries.list_tasks, [], {"list_name": "shopping"}),
    (queries.list_tasks, [], {"due_before": london("03-10 00:00")}),
    (queries.search_tasks, [["dentist"]], {}),
    (queries.find_duplicate, [DENTIST], {}),
    (progress.snooze_tasks, [[1]], {}),
    (editing.create_tasks, [[TaskDraft(kind="todo", title="one more")]], {}),
    (list_agenda, [date(2027, 3, 9), date(2027, 3, 10)], {}),
]


async def count_steps(desk):
    driver = await desk.database.run(lambda t: t.connection.connection.driver_connection)
    counts = []
    for operation, arguments, options in WORK:
        steps = []
        driver.set_progress_handler(lambda steps=steps: steps.append(1), 10)
        await desk.do(operation, *arguments, **options)
        counts.append(10 * len(steps))
    driver.set_progress_handler(None, 0)
    return counts


async def test_the_tick_and_common_queries_stay_cheap_with_10_000_tasks(desk):
    await desk.do(editing.create_tasks, [DENTIST])
    drafts = [
        TaskDraft(kind="reminder", title=f"chore {n}", due_at=TUESDAY + timedelta(hours=48 + n))
        for n in range(10_000)
    ]
    await desk.do(editing.create_tasks, drafts)
    *counts, agenda_steps = await count_steps(desk)
    assert 0 < max(counts) < 5_000, counts
    # The agenda runs along one index, at four steps a task, and opens only what is in its window.
    assert agenda_steps < 41_000
    assert len(await desk.tick(TUESDAY + timedelta(hours=48 + 249))) == 251
