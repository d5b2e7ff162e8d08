from kreo.domain.updates import Changed
from kreo.runtime.broadcast import BACKLOG_LIMIT, Broadcast


async def test_a_client_that_never_reads_is_dropped_and_holds_up_no_other():
    broadcast, update = Broadcast(), Changed(topic="tasks")
    with broadcast.subscribe() as stuck, broadcast.subscribe() as reading:
        for _ in range(BACKLOG_LIMIT + 1):
            broadcast.publish(update)
            assert await reading.get() == update
    assert (stuck.overflowed.is_set(), reading.overflowed.is_set()) == (True, False)
