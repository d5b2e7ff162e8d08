"""A month of sleep, restarts and clock corrections, against a plain list of what was due."""

import random
from collections import Counter
from datetime import UTC, timedelta

import pytest
from support.tasks import TUESDAY, london, open_desk

from kreo.tasks import progress, repeats

DAYS = range(60)
STEPS = [timedelta(minutes=minutes) for minutes in (1, 30, 240, 480, 900, 3000, -5, -60, -600)]


def instants(first, days):
    return [(london(first) + timedelta(days=day)).astimezone(UTC) for day in days]


def plan():
    first = london("03-09 12:00").astimezone(UTC)
    return {
        "FREQ=DAILY": instants("03-10 01:30", DAYS),
        "FREQ=DAILY;BYHOUR=8,20": sorted(
            instants("03-10 08:00", DAYS) + instants("03-10 20:00", DAYS)
        ),
        "FREQ=WEEKLY;BYDAY=WE,SU": instants("03-10 18:00", [d for d in DAYS if d % 7 in (0, 4)]),
        "FREQ=DAILY;INTERVAL=2;COUNT=9": instants("03-11 07:00", range(0, 18, 2)),
        "FREQ=HOURLY;INTERVAL=7": [first + timedelta(hours=7 * step) for step in range(200)],
        None: instants("03-28 09:00", [0]),
    }


@pytest.mark.parametrize("seed", range(2))
async def test_each_occurrence_is_counted_exactly_once(tmp_path, seed):
    chance, dealt_with = random.Random(seed), Counter()
    async with open_desk(tmp_path) as desk:
        due = {(await desk.add("x", at[0], rrule=rule)).id: at for rule, at in plan().items()}
    now = latest = TUESDAY.astimezone(UTC)
    while latest < london("04-10 00:00"):
        async with open_desk(tmp_path, now) as desk:
            for _ in range(25):
                now += chance.choice(STEPS)
                latest = max(latest, now)
                await desk.tick(now)
                waiting = {entry.task_id: entry.count for entry in await desk.inbox()}
                for task_id, times in due.items():
                    counted = dealt_with[task_id] + waiting.get(task_id, 0)
                    assert counted == sum(at <= latest for at in times), (task_id, now)
                task_id = chance.choice(list(due))
                coming = [at for at in due[task_id] if at > latest]
                if task_id in waiting:
                    action = chance.choice([progress.complete_tasks, progress.dismiss_tasks])
                    await desk.do(action, [task_id])
                    dealt_with[task_id] += waiting[task_id]
                elif len(coming) > 1:
                    due[task_id].remove(coming[0])
                    if chance.random() < 0.5:
                        await desk.do(repeats.skip_occurrences, task_id)
                    else:
                        to = coming[0] + timedelta(minutes=17)
                        await desk.do(repeats.move_occurrence, task_id, None, to)
                        due[task_id] = sorted([*due[task_id], to])
    assert dealt_with.total() > 100
