import asyncio

import pytest
from support.kreo import open_kreo, until, written_under

from kreo.agent.understanding import Understanding
from kreo.domain.errors import KreoError
from kreo.domain.outcomes import Request, Say
from kreo.permissions.audit import list_audit
from kreo.permissions.departures import list_departures
from kreo.permissions.modes import set_mode
from kreo.runtime import services
from kreo.skills.declaration import Arguments, Plan, Skill
from kreo.skills.errands import Errand
from kreo.tasks.queries import count_tasks


class Tides:
    def __init__(self):
        self.calls, self.failure, self.free = 0, None, asyncio.Event()
        self.free.set()

    async def fetch(self, _plan, outing):
        await outing.note_departure("tides", "tides.test", "Zorblax Bay")
        self.calls += 1
        await self.free.wait()
        if self.failure:
            raise self.failure
        return Say(text="High tide is at noon.")


@pytest.fixture
def tides(monkeypatch):
    """A skill with an errand, asked for by ending a message with "+tides"."""
    tides, read = Tides(), Understanding.read
    skill = Skill(
        intent="tides",
        summary="Give the tides.",
        arguments=Arguments,
        examples=("when is high tide",),
        handle=lambda *_: Plan(summary="look up the tides at Zorblax Bay"),
        effect=Errand("look up tides", Plan, tides.fetch),
    )

    async def read_tides(self, text, *rest):
        before, marked, _ = text.partition("+tides")
        requests = await read(self, before, *rest) if before else []
        return requests + [Request(intent="tides")] * bool(marked)

    monkeypatch.setattr(services, "SKILLS", (*services.SKILLS, skill))
    monkeypatch.setattr(Understanding, "read", read_tides)
    return tides


@pytest.fixture
async def kreo(tmp_path, tides):
    async with open_kreo(tmp_path) as kreo:
        yield kreo


async def test_a_change_beside_an_errand_is_made_once_and_only_with_the_reply(kreo, tides):
    tides.free.clear()
    pending = await kreo.send("remind me in 5 minutes to swim +tides")
    await until(lambda: tides.calls)
    assert await kreo.run(count_tasks) == 0
    tides.free.set()
    reply = await pending.wait()
    assert ("swim" in reply.text, "noon" in reply.text) == (True, True)
    assert (await kreo.run(count_tasks), tides.calls) == (1, 1)
    assert [entry.action for entry in await kreo.run(list_audit, 9)] == ["tides", "task.create"]


async def test_a_stopped_errand_changes_nothing_but_is_known_to_have_left(kreo, tides):
    tides.free.clear()
    pending = await kreo.send("remind me in 5 minutes to swim +tides")
    await until(lambda: tides.calls)
    kreo.services.runs.stop(kreo.conversation_id)
    assert ((await pending.wait()).status, await kreo.run(count_tasks)) == ("stopped", 0)
    [left] = await kreo.run(list_departures, 9)
    assert (left.destination, left.words) == ("tides.test", "Zorblax Bay")


async def test_nothing_leaves_without_permission(kreo, tides):
    await kreo.run(set_mode, "tides", "deny")
    assert "not allowed" in (await kreo.say("+tides")).text
    await kreo.run(set_mode, "tides", "ask")
    assert ((await kreo.say("+tides")).asks, tides.calls) == (True, 0)
    assert ("noon" in (await kreo.say("yes")).text, tides.calls) == (True, 1)


async def test_a_failed_errand_says_why(kreo, tides):
    tides.failure = KreoError("The tide tables can't be reached.")
    assert (await kreo.say("+tides")).text == "The tide tables can't be reached."


async def test_off_the_record_only_the_fact_of_leaving_is_kept(kreo, tmp_path):
    assert "noon" in (await kreo.say("+tides", off_the_record=True)).text
    assert [left.purpose for left in await kreo.run(list_departures, 9)] == ["tides"]
    assert b"Zorblax" not in written_under(tmp_path)


async def test_deleting_the_conversation_blanks_what_was_sent(kreo, tmp_path):
    for message in ("+tides", "delete this conversation", "yes"):
        await kreo.say(message)
    assert [left.words for left in await kreo.run(list_departures, 9)] == [None]
    assert b"Zorblax" not in written_under(tmp_path)
