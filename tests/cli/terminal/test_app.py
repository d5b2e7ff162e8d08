"""The terminal client, driven by keys, against a real agent with a scripted model."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from support.fake_llama_server import Answer, FakeLlama
from support.process import KreoProcess, free_port
from support.terminal import Terminal
from textual.widgets import Markdown

from kreo.cli.terminal import app as app_module
from kreo.cli.terminal.app import ChatApp

CODES = "\x1b[2J\x1b]52;c;aGk=\x07\x9b31m"


@pytest.fixture(scope="module")
def llama(tmp_path_factory):
    return FakeLlama(tmp_path_factory.mktemp("llama"))


@pytest.fixture(scope="module")
def agent(tmp_path_factory, llama):
    with KreoProcess(tmp_path_factory.mktemp("agent") / "home", model=llama.settings) as kreo:
        yield kreo


@pytest.fixture(autouse=True)
def agents_home(scratch_environment, agent, monkeypatch):
    monkeypatch.setenv("KREO_HOME", str(agent.home))


@asynccontextmanager
async def open_terminal(conversation_id=None):
    async with ChatApp(conversation_id).run_test(size=(110, 32), notifications=True) as pilot:
        terminal = Terminal(pilot)
        await terminal.shows("ready")
        yield terminal


def fire(agent, title):
    task = {"kind": "reminder", "title": title, "due_at": "2020-01-01T09:00:00+00:00"}
    return agent.call("POST", "/api/tasks", task)["id"]


async def test_a_reply_streams_as_markdown_with_its_reasoning_folded(llama):
    llama.script(Answer("Otters **hold** hands asleep", reasoning="Recall", hold_after=3))
    async with open_terminal() as terminal:
        await terminal.press("ctrl+t")
        await terminal.send("Why are otters so popular?")
        await terminal.shows("Thinking on", "Why are otters", "Otters hold", "Reasoning", "Stop")
        assert "asleep" not in terminal.screen
        llama.release()
        await terminal.shows("Otters hold hands asleep", without="Stop")
        assert "Recall" not in terminal.screen
        await terminal.click("CollapsibleTitle")
        await terminal.shows("Recall")
    assert llama.requests[-1]["chat_template_kwargs"]["enable_thinking"] is True


async def test_a_reply_is_stopped_and_tried_again(llama):
    llama.script(Answer("First attempt goes on", hold_after=2), "Second go")
    async with open_terminal() as terminal:
        await terminal.send("Why is the sea salty?")
        await terminal.shows("First attempt")
        await terminal.press("escape")
        await terminal.shows("First attempt", "Stopped. Ctrl+R")
        await terminal.press("ctrl+r")
        await terminal.shows("Second go", without="First attempt")
        assert terminal.screen.count("Why is the sea salty?") == 1


async def test_a_client_that_opens_in_mid_reply_catches_up(llama):
    llama.script(Answer("One two three four", hold_after=2))
    async with open_terminal() as first:
        await first.send("Why do we count in tens?")
        await first.shows("One two")
    async with open_terminal(first.app.transcript.conversation_id) as second:
        await second.shows("Why do we count in tens?", "One two")
        llama.release()
        await second.shows("One two three four")


async def test_conversations_are_started_found_and_resumed(agent, llama):
    llama.script("They migrate.", "Still here.")
    earlier = agent.say("Why do [b]swallows[/b] leave?")["conversation_id"]
    async with open_terminal() as terminal:
        await terminal.send("remind me in 3 hours to buy *two* __big__ lemons")
        await terminal.until(lambda: terminal.screen.lower().count("buy *two* __big__") == 2)
        await terminal.press("ctrl+n")
        await terminal.shows("What can I do for you?", without="lemons")
        await terminal.press("ctrl+o")
        await terminal.shows("lemons", "[b]swallows[/b]")
        await terminal.press(*"swal")
        await terminal.shows("swallows", without="lemons")
        await terminal.press("enter")
        await terminal.shows("They migrate.")
        await terminal.send("Why is that so far?")
        await terminal.shows("They migrate.", "Still here.")
        assert terminal.app.transcript.conversation_id == earlier


async def test_a_chat_off_the_record_is_unlisted_and_ends_on_leaving_or_quitting(agent):
    def is_held(conversation_id):
        return agent.http.get(f"/api/conversations/{conversation_id}").is_success

    async def start():
        await terminal.press("ctrl+p")
        await terminal.shows("Off the record")
        await terminal.send("what is 6113 plus 1")
        await terminal.shows("114")
        assert agent.call("GET", "/api/conversations?q=6113") == []
        assert is_held(terminal.app.transcript.conversation_id)
        return terminal.app.transcript.conversation_id

    async with open_terminal() as terminal:
        left = await start()
        await terminal.press("ctrl+n")
        await terminal.shows("What can I do for you?", without="Off the record")
        await terminal.until(lambda: not is_held(left))
        open_at_the_end = await start()
    assert not is_held(open_at_the_end)


async def test_a_deleted_conversation_leaves_the_screen(agent):
    conversation_id = agent.say("what is 4021 plus 1")["conversation_id"]
    async with open_terminal(conversation_id) as terminal:
        await terminal.shows("4021")
        agent.call("DELETE", f"/api/conversations/{conversation_id}")
        await terminal.shows("Conversation deleted", "What can I do for you?", without="4021")


async def test_reminders_arrive_live_and_are_answered(agent):
    pills = fire(agent, "Take the pills")
    async with open_terminal() as terminal:
        await terminal.shows("Due now", "Take the pills")
        await terminal.press("f2")
        await terminal.shows(without="Due now")
        oven = fire(agent, f"Check [red]the[/] oven{CODES}")
        await terminal.shows("Check [red]the[/] oven")
        assert terminal.screen.replace("\n", "").isprintable()
        await terminal.click(".snooze")
        await terminal.shows(without="Due now")
    statuses = [agent.call("GET", f"/api/tasks/{task}")["status"] for task in (pills, oven)]
    assert statuses == ["done", "open"]
    assert agent.call("GET", "/api/inbox") == []


async def test_codes_and_markup_in_text_are_harmless(agent, llama, monkeypatch):
    opened = []
    monkeypatch.setattr(app_module, "open_browser", opened.append)
    hostile = f"[@click=app.quit]here[/] [/b] <b>tag</b> {CODES} &#27;[2J end"
    llama.script(Answer(f"{hostile}\n\n```\n{CODES}\n```", reasoning=hostile))
    conversation_id = agent.say(f"Why {hostile}?", thinking=True)["conversation_id"]
    async with open_terminal(conversation_id) as terminal:
        await terminal.shows("Reasoning", "\ufffd[2J end")
        await terminal.click("CollapsibleTitle")
        literal = "[@click=app.quit]here[/] [/b] <b>tag</b>"
        await terminal.until(lambda: terminal.screen.count(literal) == 3)
        assert terminal.screen.replace("\n", "").isprintable()
        markdown = terminal.app.query_one(Markdown)
        for address in ["file:///C:/run.exe", "ms-settings:", "https://pages.example/"]:
            markdown.post_message(Markdown.LinkClicked(markdown, address))
        await terminal.until(lambda: opened)
    assert opened == ["https://pages.example/"]


async def test_the_end_of_a_long_reply_stays_in_view(llama):
    llama.script("Opening\n\n" + "Verse\n\n" * 25 + "Closing")
    async with open_terminal() as terminal:
        await terminal.send("Why are some poems so long?")
        await terminal.shows("Closing", without="Opening")
        for _ in range(3):
            await terminal.press("pageup")
        await terminal.shows("Opening")


async def test_what_cannot_be_sent_is_kept():
    async with open_terminal("gone") as terminal:
        await terminal.shows("What can I do for you?")
        await terminal.press("a", "ctrl+j", "b")
        assert terminal.typed == "a\nb"
        await terminal.send("c " * 50_000)
        await terminal.shows("100,000 characters at most")
        assert terminal.typed.startswith("a\nbc c")


async def test_it_reconnects_to_an_agent_that_comes_back_on_another_port(agent, llama):
    llama.script(Answer("Half of a reply", hold_after=2))
    async with open_terminal() as terminal:
        await terminal.send("Why do batteries go flat?")
        await terminal.shows("Half of")
        await asyncio.to_thread(agent.kill)
        await terminal.shows("Not running")
        await terminal.send("remind me in 4 hours to charge the torch")
        await terminal.until(lambda: "torch" in terminal.typed)
        agent.port = free_port()
        await asyncio.to_thread(agent.start)
        await terminal.shows("ready", "Why do batteries go flat?", "Interrupted")
        await terminal.press("enter")
        await terminal.until(lambda: terminal.screen.lower().count("charge the torch") == 2)
        assert terminal.typed == ""
