"""Kreo with a scripted stand-in for the speech process."""

import asyncio
from pathlib import Path

import pytest
from support.audio import room  # noqa: F401
from support.fake_llama_server import FakeLlama
from support.kreo import open_kreo, until

from kreo.domain.events import Message
from kreo.speech import messages
from kreo.speech.install.files import VoiceFiles


class FakeSpeech:
    def __init__(self):
        self.commands = []
        self.cancels_echo = True
        self.fault = None
        """The answer to every `Open`."""
        self.is_slow = False
        """It goes on speaking until `finish`."""
        self.is_running = self.hangs = False
        self.hearing = "nothing"
        self.pid = None

    def __call__(self, _log, on_report):
        self.report = on_report
        return self

    @property
    def said(self):
        return " ".join(one.text for one in self.commands if one.type == "speak")

    def count(self, kind):
        return sum(one.type == kind for one in self.commands)

    def send(self, command):
        self.is_running = True
        self.commands.append(command)
        match command:
            case messages.Open() if self.fault:
                self._answer(self.fault)
            case messages.Open():
                self.hearing = command.hearing
                if command.uses_microphone:
                    self._answer(messages.Notice(type="microphone open"))
                self._answer(messages.Ready(cancels_echo=command.cancels_echo & self.cancels_echo))
            case messages.Listen():
                self.hearing = command.hearing
            case messages.Speak():
                self._answer(messages.Notice(type="sounding"))
            case messages.Mark() if not self.is_slow:
                self.finish()
            case messages.Signal(type="close") if not self.hangs:
                self.hearing = "nothing"
                self._answer(messages.Notice(type="closed"))

    def finish(self):
        last = [one for one in self.commands if one.type == "mark"][-1]
        self._answer(messages.Reached(number=last.number))

    def hear(self, text, **details):
        assert self.hearing != "nothing"
        self.report(messages.Notice(type="talking"))
        self.report(messages.Heard(text=text, **details))

    async def end(self):
        self.is_running = False

    def _answer(self, report):
        asyncio.get_running_loop().call_soon(self.report, report)


class Talk:
    def __init__(self, kreo, speech):
        self.kreo, self.speech, self.voice = kreo, speech, kreo.services.voice

    def change(self, **settings):
        changes = {name.replace("__", "."): value for name, value in settings.items()}
        self.kreo.services.configuration.change(changes)

    async def reach(self, state):
        await until(lambda: self.voice.status.state == state)

    async def say(self, text, **details):
        """Returns once the whole reply has been sent to the speaker."""
        marks = self.speech.count("mark")
        self.speech.hear(text, **details)
        await until(lambda: self.speech.count("mark") > marks)
        self.kreo.conversation_id = self.voice.status.conversation_id or self.kreo.conversation_id
        if not self.speech.is_slow:
            await until(lambda: self.voice.status.state not in ("thinking", "speaking"))

    async def messages(self):
        events = await self.kreo.events()
        return [event.body.text for event in events if isinstance(event.body, Message)]


@pytest.fixture
def llama(tmp_path):
    return FakeLlama(tmp_path / "llama")


@pytest.fixture
async def talk(tmp_path, monkeypatch, llama):
    speech = FakeSpeech()
    monkeypatch.setattr("kreo.voice.line.SpeechProcess", speech)
    monkeypatch.setattr("kreo.voice.listening.SILENT_TURN_SECONDS", 60)
    monkeypatch.setattr("kreo.voice.announcements.is_away", lambda: False)
    files = VoiceFiles(Path("recogniser"), Path("voice.onnx"))
    for module in ("line", "announcements"):
        monkeypatch.setattr(f"kreo.voice.{module}.find_voice_files", lambda *_: files)
    with llama.serving() as url:
        async with open_kreo(tmp_path, model={"url": url}) as kreo:
            yield Talk(kreo, speech)
