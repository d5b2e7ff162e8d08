import asyncio

from hypothesis import given
from hypothesis import strategies as st

from kreo.domain.model import Priority
from kreo.engine.queue import CallQueue


async def test_urgent_work_goes_first_and_interrupted_work_keeps_its_place():
    queue, begun, gate = CallQueue(), [], asyncio.Event()

    async def work(name):
        begun.append(name)
        await gate.wait()
        return name

    calls = []
    for name in ["BACKGROUND 1", "BACKGROUND 2", "JOB 1", "USER 1", "JOB 2", "USER 2"]:
        priority = Priority[name.split()[0]]
        calls.append(asyncio.create_task(queue.run(priority, lambda name=name: work(name))))
        for _ in range(10):
            await asyncio.sleep(0)
    assert begun == ["BACKGROUND 1", "JOB 1", "USER 1"]
    gate.set()
    await asyncio.gather(*calls)
    assert begun[3:] == ["USER 2", "JOB 1", "JOB 2", "BACKGROUND 1", "BACKGROUND 2"]


@given(st.lists(st.tuples(st.sampled_from(Priority), st.integers(0, 6), st.none() | st.integers())))
def test_calls_never_overlap_or_get_lost_whatever_is_cancelled(arrivals):
    running, overlaps = set(), []

    async def work(index):
        overlaps.extend(running)
        running.add(index)
        try:
            for _ in range(4):
                await asyncio.sleep(0)
        except asyncio.CancelledError:
            await asyncio.sleep(0)  # Closing a stream takes a moment.
            raise
        finally:
            running.remove(index)
        return index

    async def play():
        queue, calls, cancelled = CallQueue(), [], set()
        for index, (priority, pause, victim) in enumerate(arrivals):
            calls.append(asyncio.create_task(queue.run(priority, lambda i=index: work(i))))
            for _ in range(pause):
                await asyncio.sleep(0)
            if victim is not None and calls[victim % len(calls)].cancel():
                cancelled.add(victim % len(calls))
        await asyncio.gather(*calls, return_exceptions=True)
        for index, call in enumerate(calls):
            assert call.cancelled() if index in cancelled else call.result() == index

    asyncio.run(play())
    assert not overlaps
