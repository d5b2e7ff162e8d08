from datetime import timedelta

import pytest
from support.fake_llama_server import Answer
from support.kreo import open_kreo, written_under

from kreo.domain.errors import ConflictError, NotFoundError
from kreo.permissions.audit import list_audit
from kreo.permissions.modes import set_mode

STRETCH = "remind me in 25 minutes to stretch"


async def titles(kreo):
    query = "SELECT title FROM tasks"
    return await kreo.run(lambda t: t.connection.exec_driver_sql(query).scalars().all())


async def decisions(kreo):
    return [(entry.action, entry.decision) for entry in await kreo.run(list_audit, 10)]


async def test_an_action_leaves_an_audit_row_and_a_question_none(kreo):
    await kreo.say(STRETCH)
    await kreo.say("what are my reminders")
    [entry] = await kreo.run(list_audit, 10)
    assert (entry.action, entry.decision) == ("task.create", "auto")
    assert ("stretch" in entry.summary, entry.conversation_id) == (True, kreo.conversation_id)


async def test_a_denied_action_is_refused_also_after_a_restart(tmp_path):
    async with open_kreo(tmp_path) as kreo:
        await kreo.run(set_mode, "task.create", "deny")
    async with open_kreo(tmp_path) as kreo:
        assert "not allowed" in (await kreo.say(STRETCH)).text
        assert (await titles(kreo), await decisions(kreo)) == ([], [("task.create", "denied")])


async def test_a_yes_after_a_restart_does_exactly_what_was_asked_about_once(tmp_path, clock):
    async with open_kreo(tmp_path) as before:
        await before.run(set_mode, "task.create", "ask")
        asked = await before.say(STRETCH)
        assert (asked.asks, "10:25" in asked.text, await titles(before)) == (True, True, [])
    clock.shift(timedelta(seconds=90))
    async with open_kreo(tmp_path) as kreo:
        kreo.conversation_id = before.conversation_id
        assert "10:25" in (await kreo.say("yes")).text
        await kreo.say("yes")
        assert await titles(kreo) == ["stretch"]
        assert await decisions(kreo) == [("task.create", "approved")]


async def test_a_no_is_recorded_and_changes_nothing(kreo):
    await kreo.run(set_mode, "task.create", "ask")
    await kreo.say(STRETCH)
    assert not (await kreo.say("no")).asks
    assert (await titles(kreo), await decisions(kreo)) == ([], [("task.create", "declined")])


async def test_a_permission_withdrawn_while_asking_holds(kreo):
    await kreo.run(set_mode, "task.create", "ask")
    await kreo.say(STRETCH)
    await kreo.run(set_mode, "task.create", "deny")
    assert "not allowed" in (await kreo.say("yes")).text
    assert await titles(kreo) == []


async def test_a_yes_sent_before_the_question_was_shown_approves_nothing(kreo, llama):
    await kreo.run(set_mode, "task.create", "ask")
    llama.script(Answer("Shall I go on?", hold_after=1))
    await kreo.send("tell me a story")
    await kreo.send(STRETCH)
    yes = await kreo.send("yes")
    llama.release()
    await yes.wait()
    assert await titles(kreo) == []


async def test_off_the_record_only_an_approved_task_reaches_the_disk(tmp_path, llama, model, clock):
    llama.script("A quibblewort is a herb.")
    async with open_kreo(tmp_path, model=model) as kreo:
        await kreo.say("tell me about the zorblax", off_the_record=True)
        await kreo.say("remind me at 5pm to feed the zorblax")
        await kreo.say("no")
        assert (await kreo.say(STRETCH)).asks
        await kreo.say("yes")
        await kreo.say("tell me more about it")
        assert "quibblewort" in llama.requests[-1]["messages"][2]["content"]
        assert await titles(kreo) == ["stretch"]
        written = written_under(tmp_path / "home")
    assert b"stretch" in written
    for secret in ("zorblax", "quibblewort", kreo.conversation_id):
        assert secret.encode() not in written
    async with open_kreo(tmp_path) as restarted:
        with pytest.raises(NotFoundError, match="off the record"):
            await restarted.services.runs.send("hello", kreo.conversation_id)


async def test_a_stored_conversation_cannot_be_continued_off_the_record(kreo):
    await kreo.say(STRETCH)
    with pytest.raises(ConflictError, match="on the record"):
        await kreo.say("a secret", off_the_record=True)
    assert len(await kreo.events()) == 2
