import asyncio
import json

import pytest
from support.engine import ask, until
from support.fake_llama_server import Answer

from kreo.domain.errors import ContextOverflowError, ModelError
from kreo.domain.model import Completion, ModelRequest, Priority, PromptMessage

SCHEMA = {"type": "object", "properties": {"n": {"type": "integer"}}, "required": ["n"]}


def shown(deltas):
    """What a client has on screen after these."""
    text = reasoning = ""
    for delta in deltas:
        if delta.restart:
            text = reasoning = ""
        text, reasoning = text + delta.text, reasoning + delta.reasoning
    return text, reasoning


@pytest.mark.parametrize(
    "answer",
    [
        Answer("It is four", reasoning="Two and two"),
        Answer("It is four", reasoning="Two and two", reasoning_field="reasoning"),
        Answer("<think>\nTwo and two</think>\n\nIt is four"),
    ],
)
async def test_text_and_reasoning_stream_apart(engine, fake, answer):
    fake.script(answer)
    deltas = []
    completion = await engine.complete(ask(thinking=True), on_delta=deltas.append)
    assert completion == Completion("It is four", "Two and two")
    assert shown(deltas) == ("It is four", "Two and two")
    assert len(deltas) == 6
    [request] = fake.requests
    assert request["chat_template_kwargs"] == {"enable_thinking": True}
    assert 0 < request["thinking_budget_tokens"] < request["max_tokens"]


async def test_a_thought_opened_by_the_template_stays_out_of_the_answer(engine, fake):
    fake.script("Two and two\n</think>\n\nFour")
    assert await engine.complete(ask()) == Completion("Four", "Two and two")


async def test_any_character_arrives_whole(engine, fake):
    fake.script("猫 a\u2028b \x85 🙂")
    assert (await engine.complete(ask())).text == "猫 a\u2028b \x85 🙂"


async def test_the_servers_own_measurements_are_passed_on(engine, fake):
    fake.script(Answer("one two three", ending="length"))
    calls = []
    assert (await engine.complete(ask("a b c d"), on_call=calls.append)).cut_off
    [call] = calls
    assert (call.prompt_tokens, call.cached_tokens, call.completion_tokens) == (5, 1, 3)
    assert call.tokens_per_second == 25
    assert call.first_token_ms <= call.latency_ms


async def test_the_temperature_is_the_setting_unless_the_call_gives_one(engine, fake):
    await engine.complete(ask())
    await engine.complete(ask(temperature=0))
    assert [request["temperature"] for request in fake.requests] == [0.7, 0]


async def test_an_empty_reply_is_retried_without_thinking(engine, fake):
    fake.script(Answer(" \n", reasoning="On and on", ending="length"), "Short")
    deltas, calls = [], []
    completion = await engine.complete(
        ask(thinking=True), on_delta=deltas.append, on_call=calls.append
    )
    assert completion == Completion("Short")
    assert shown(deltas) == ("Short", "")
    assert [r["chat_template_kwargs"]["enable_thinking"] for r in fake.requests] == [True, False]
    assert len(calls) == engine.call_count == 2


@pytest.mark.parametrize(
    ("answer", "schema", "message"),
    [
        (Answer(""), None, "empty"),
        (Answer("<think>never closed"), None, "empty"),
        (Answer('{"n": ', ending="length"), SCHEMA, "cut off"),
        (Answer("Failed to parse input at pos 3: {", status=500), SCHEMA, "garbled"),
        (Answer("Sure, here it is"), SCHEMA, "valid JSON"),
    ],
)
async def test_a_second_bad_reply_is_an_honest_failure(engine, fake, answer, schema, message):
    fake.script(answer, answer)
    with pytest.raises(ModelError, match=message):
        await engine.complete(ask(schema=schema))
    assert len(fake.requests) == 2


async def test_cut_off_json_is_retried(engine, fake):
    fake.script(Answer('{"n":', ending="length"), '```json\n{"n": 2}\n```')
    assert json.loads((await engine.complete(ask(schema=SCHEMA))).text) == {"n": 2}
    assert fake.requests[1]["response_format"]["json_schema"]["schema"] == SCHEMA


async def test_there_is_one_system_message_and_roles_alternate(engine, fake):
    roles = ["system", "user", "system", "user", "assistant", "user"]
    messages = [PromptMessage(role, str(index)) for index, role in enumerate(roles)]
    await engine.complete(ModelRequest(messages, 10))
    assert [tuple(message.values()) for message in fake.requests[0]["messages"]] == [
        ("system", "0\n\n2"),
        ("user", "1\n\n3"),
        ("assistant", "4"),
        ("user", "5"),
    ]


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (Answer("Half an", ending="error"), "The runner gave up"),
        (Answer("Half an", ending="drop"), "broke off"),
        (Answer("Template failed", status=500), r"HTTP 500\): Template failed"),
        (Answer("No such model", status=404), "model.name"),
    ],
)
async def test_a_server_error_fails_only_that_call(engine, fake, answer, message):
    fake.script(answer, "Fine")
    calls = []
    with pytest.raises(ModelError, match=message):
        await engine.complete(ask(), on_call=calls.append)
    assert [call.completion_tokens for call in calls] == [None]
    assert (await engine.complete(ask())).text == "Fine"


async def test_overflow_is_not_retried(engine, fake):
    with pytest.raises(ContextOverflowError):
        await engine.complete(ask("word " * 5000))
    assert len(fake.requests) == 1


async def test_a_server_that_never_begins(engine, fake, monkeypatch):
    monkeypatch.setattr("kreo.engine.exchange.FIRST_TOKEN_TIMEOUT_S", 0.2)
    fake.script(Answer("late", hold_after=0))
    with pytest.raises(ModelError, match="stopped answering"):
        await engine.complete(ask())


async def test_cancelling_hangs_up_and_is_still_measured(engine, fake):
    fake.script(Answer("one two", hold_after=1))
    deltas, calls = [], []
    call = asyncio.create_task(engine.complete(ask(), on_delta=deltas.append, on_call=calls.append))
    await until(lambda: deltas)
    call.cancel()
    with pytest.raises(asyncio.CancelledError):
        await call
    assert len(calls) == 1
    await until(lambda: fake.hang_ups == 1)


async def test_the_user_interrupts_background_work_which_then_starts_again(engine, fake):
    fake.script(Answer("first try", hold_after=1), "For you", "second try")
    deltas = []
    request = ask("background", priority=Priority.BACKGROUND)
    background = asyncio.create_task(engine.complete(request, on_delta=deltas.append))
    await until(lambda: deltas)
    assert await engine.count_tokens(ask("a b").messages) == 3
    assert (await engine.complete(ask("user"))).text == "For you"
    assert (await background).text == shown(deltas)[0] == "second try"
    asked = [request["messages"][0]["content"] for request in fake.requests]
    assert asked == ["background", "user", "background"]


async def test_a_cancellation_is_never_lost_whenever_it_lands(engine, fake):
    await engine.context_tokens()
    for steps in range(30):
        fake.script(Answer("held for ever", hold_after=1))
        call = asyncio.create_task(engine.complete(ask()))
        for _ in range(steps):
            await asyncio.sleep(0)
        call.cancel()
        await until(call.cancelled)
