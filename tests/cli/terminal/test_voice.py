"""Voice mode in the terminal, through the virtual microphone with the real models."""

import asyncio

from support import real_parts
from support.audio import room, speech  # noqa: F401
from support.process import KreoProcess
from support.terminal import Terminal

from kreo.cli.terminal.app import ChatApp


async def test_voice_joins_a_typed_conversation_and_ends_with_the_terminal(
    room,  # noqa: F811
    tmp_path,
    monkeypatch,
):
    question = speech("Show me the shopping list.")
    environment = {"KREO_MODELS_DIR": str(real_parts.voice_models_dir())}
    with KreoProcess(tmp_path / "home", environment=environment) as kreo:
        monkeypatch.setenv("KREO_HOME", str(kreo.home))
        async with ChatApp().run_test(size=(110, 32)) as pilot:
            terminal = Terminal(pilot, patience_seconds=90)
            await terminal.shows("●")
            await terminal.send("add limes to the shopping list")
            await terminal.shows("Added")
            await terminal.press("f4")
            await terminal.shows("Microphone open: listening")
            await asyncio.to_thread(room.play, question)
            await terminal.shows("(spoken)", "1. limes")
            assert terminal.screen.count("(spoken)") == 1
        assert kreo.call("GET", "/api/speech")["microphone_open"] is False
        assert len(kreo.call("GET", "/api/conversations")) == 1
