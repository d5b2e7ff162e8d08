import asyncio

import pytest
from support.fake_llama_server import Answer
from support.kreo import open_kreo, until
from support.process import KreoProcess, wait_for

from kreo.agent import runs
from kreo.domain.errors import ConflictError, NotFoundError, StoreError
from kreo.domain.events import Message, Reply

HELD = Answer("Once upon a time there was a fox.", hold_after=2)
STRETCH = "remind me at 3pm to stretch"


def sql(transaction, statement):
    result = transaction.connection.exec_driver_sql(statement)
    return result.all() if result.returns_rows else None


async def start_story(kreo, llama):
    llama.script(HELD)
    pending = await kreo.send("tell me a story")
    await until(lambda: pending.progress.draft.text == "Once upon")
    return pending


async def test_chat_costs_one_call_and_a_command_none(kreo, llama):
    llama.script(Answer("Paris is.", reasoning="Easy."))
    chat = await kreo.say("what is the capital of France?", thinking=True)
    command = await kreo.say(STRETCH)
    assert (chat.text, chat.reasoning) == ("Paris is.", "Easy.")
    assert [(call.completion_tokens, call.cached_tokens) for call in chat.calls] == [(3, 1)]
    assert (command.calls, len(llama.requests)) == ((), 1)


async def test_a_run_goes_on_when_its_caller_leaves(kreo, llama):
    pending = await start_story(kreo, llama)
    caller = asyncio.create_task(pending.wait())
    await asyncio.sleep(0)
    caller.cancel()
    llama.release()
    assert (await pending.wait()).text == HELD.text


async def test_a_message_in_mid_reply_is_logged_at_once_and_answered_next(kreo, llama):
    await start_story(kreo, llama)
    second = await kreo.send("and what colour was he?")
    assert [type(event.body) for event in await kreo.events()] == [Message, Message]
    llama.release()
    await second.wait()
    assert [message["content"] for message in llama.requests[1]["messages"][1:]] == [
        "tell me a story",
        HELD.text,
        "and what colour was he?",
    ]


async def test_stopping_keeps_what_was_written_and_loses_no_waiting_request(kreo, llama):
    story = await start_story(kreo, llama)
    reminder = await kreo.send(STRETCH)
    kreo.services.runs.stop(kreo.conversation_id)
    stopped = await story.wait()
    assert (stopped.status, stopped.text) == ("stopped", "Once upon")
    assert "stretch" in (await reminder.wait()).text
    await until(lambda: llama.hang_ups == 1)


async def test_a_command_is_not_held_up_by_a_reply_in_another_conversation(kreo, llama):
    story = await start_story(kreo, llama)
    kreo.conversation_id = None
    assert "stretch" in (await kreo.say(STRETCH)).text
    assert not story.reply.done()


async def test_stopping_at_any_moment_gives_one_reply_that_matches_the_store(kreo):
    statuses = set()
    for delay_ms in [*range(25), 5000]:
        kreo.conversation_id = None
        pending = await kreo.send(f"remind me at 3pm to water fern{delay_ms}")
        await asyncio.wait([pending.reply], timeout=delay_ms / 1000)
        kreo.services.runs.stop(kreo.conversation_id)
        reply = await pending.wait()
        stored = await kreo.run(sql, f"SELECT 1 FROM tasks WHERE title = 'water fern{delay_ms}'")
        assert [event.body for event in await kreo.events()][1:] == [reply]
        assert len(stored) == (reply.status == "complete")
        statuses.add(reply.status)
    assert statuses == {"stopped", "complete"}


async def test_a_retry_replaces_the_reply_in_later_prompts(kreo, llama):
    llama.script("First try.", "Second try.")
    await kreo.say("write a poem")
    again = await kreo.services.runs.retry(kreo.conversation_id)
    assert (await again.wait()).text == "Second try."
    await kreo.say("write another poem")
    assert llama.requests[1]["messages"] == llama.requests[0]["messages"]
    assert [m["content"] for m in llama.requests[2]["messages"][1:3]] == [
        "write a poem",
        "Second try.",
    ]


async def test_an_action_or_an_unfinished_reply_cannot_be_retried(kreo, llama):
    await kreo.say(STRETCH)
    with pytest.raises(ConflictError, match="carried out"):
        await kreo.services.runs.retry(kreo.conversation_id)
    await start_story(kreo, llama)
    with pytest.raises(ConflictError, match="still being answered"):
        await kreo.services.runs.retry(kreo.conversation_id)


async def test_an_unknown_conversation_is_refused(kreo):
    with pytest.raises(NotFoundError):
        await kreo.services.runs.send("hello", "nonsense")


async def test_closing_in_mid_reply_says_so_for_every_waiting_message(tmp_path, llama, model):
    async with open_kreo(tmp_path, model=model) as kreo:
        waiting = [await start_story(kreo, llama), await kreo.send(STRETCH)]
    assert [(await pending.wait()).status for pending in waiting] == ["interrupted"] * 2
    async with open_kreo(tmp_path) as restarted:
        restarted.conversation_id = kreo.conversation_id
        assert [event.body.kind for event in await restarted.events()].count("reply") == 2
        assert await restarted.run(sql, "SELECT * FROM tasks") == []


def test_after_a_kill_the_run_is_closed_honestly_and_nothing_is_done_twice(tmp_path, llama, model):
    llama.script(HELD)
    with KreoProcess(tmp_path / "home", model=model) as kreo:
        chat = kreo.say("remind me in 2 hours to stretch")["conversation_id"]
        body = {"text": "tell me a story", "conversation_id": chat}
        with pytest.raises(Exception, match="timed out"):
            kreo.http.post("/api/chat", json=body, timeout=0.3)
        wait_for(lambda: llama.requests)
        for _ in range(2):
            kreo.kill()
            kreo.start()
        events = kreo.call("GET", f"/api/conversations/{chat}/events")
        assert [event["body"].get("status") for event in events] == [
            *(None, "complete"),
            *(None, "interrupted"),
        ]
        assert [task["title"] for task in kreo.call("GET", "/api/tasks")] == ["stretch"]
        assert kreo.say("tell me a joke", chat)["status"] == "complete"


def refuse(table, when="1"):
    return (
        f"CREATE TRIGGER refuse BEFORE INSERT ON {table} WHEN {when} "
        "BEGIN SELECT RAISE(ABORT, 'disk on fire'); END"
    )


@pytest.mark.parametrize("table", ["tasks", "audit"])
async def test_a_failed_write_is_never_confirmed(kreo, table):
    await kreo.run(sql, refuse(table))
    reply = await kreo.say(STRETCH)
    assert reply.text == "That was not saved: disk on fire. Nothing was set or changed."
    assert await kreo.run(sql, "SELECT * FROM tasks") == []


async def test_a_change_falls_with_a_reply_that_cannot_be_saved(kreo, monkeypatch):
    monkeypatch.setattr(runs, "_SAVE_AGAIN_SECONDS", 0.01)
    await kreo.run(sql, refuse("events", "new.kind = 'reply'"))
    reply = await kreo.say(STRETCH)
    assert (reply.status, reply.text.endswith("Nothing was set or changed.")) == ("failed", True)
    assert await kreo.run(sql, "SELECT * FROM tasks") == []
    await kreo.run(sql, "DROP TRIGGER refuse")
    assert (await kreo.say(STRETCH)).status == "complete"
    replies = [event.body for event in await kreo.events() if isinstance(event.body, Reply)]
    assert [logged.status for logged in replies] == ["failed", "complete"]


async def test_a_message_that_cannot_be_saved_is_refused(kreo):
    await kreo.run(sql, refuse("events"))
    with pytest.raises(StoreError, match=r"not saved: disk on fire\. Nothing was set"):
        await kreo.say(STRETCH)
    assert await kreo.run(sql, "SELECT * FROM conversations") == []


async def test_empty_replies_end_in_an_honest_failure_and_the_next_turn_works(kreo, llama):
    llama.script("", "", "Here is one.")
    failed = await kreo.say("tell me a joke", thinking=True)
    assert (failed.status, len(failed.calls)) == ("failed", 2)
    assert (await kreo.say("tell me a riddle")).text == "Here is one."
    assert [message["role"] for message in llama.requests[-1]["messages"]] == ["system", "user"]


async def test_with_no_model_chat_says_why_and_offers_one(tmp_path):
    async with open_kreo(tmp_path) as kreo:
        reply = await kreo.say("tell me a story")
    assert "need the model" in reply.text
    assert (reply.steps[0].outcome.card.kind, reply.retryable) == ("model", True)
