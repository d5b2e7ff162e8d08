"""The line to the speech process: opening and closing the devices, and what it reports."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from kreo.config.configuration import Configuration
from kreo.domain.errors import ConflictError
from kreo.domain.voice import AudioDevices
from kreo.speech.install.files import find_voice_files
from kreo.speech.messages import (
    Devices,
    Fault,
    FindDevices,
    Hearing,
    Level,
    Mark,
    Notice,
    Open,
    Reached,
    Ready,
    Report,
    Signal,
)
from kreo.speech.process import SpeechProcess

#: Far beyond what a busy laptop needs, so a process that takes this long has hung.
_OPENING_SECONDS = 90
_CLOSING_SECONDS = 2
_NOT_SET_UP = "Voice isn't set up yet. Get it on the Voice page, or with `kreo setup voice`."
_HUNG = "The sound system isn't answering. Try again, or restart the computer."


class VoiceError(ConflictError):
    def __init__(self, problem: str, *, of_device: bool = False) -> None:
        super().__init__(problem)
        self.of_device = of_device


class Line:
    """For one activity at a time. Whatever waits on it raises VoiceError if voice fails."""

    def __init__(self, configuration: Configuration, watch: Callable[[Report], None]) -> None:
        """`watch` sees every report as it arrives."""
        self._configuration, self._watch = configuration, watch
        self.process = SpeechProcess(configuration.home.logs / "voice.log", self._receive)
        self.send = self.process.send
        self._reports: asyncio.Queue[Report | None] = asyncio.Queue()
        self._marks = 0
        self._is_open = False
        self._has_loaded = False

    @property
    def holds_models(self) -> bool:
        return self._has_loaded and self.process.is_running

    async def open(
        self, *, microphone: bool = False, speaker: bool = False, hearing: Hearing = "nothing"
    ) -> Ready:
        settings = self._configuration.settings
        files = find_voice_files(self._configuration.home, settings)
        recognises = hearing != "nothing"
        # Loading the voice holds up the microphone, so it can't be left until Kreo is woken.
        speaks = speaker or hearing == "wake phrase"
        if files is None and (recognises or speaks):
            raise VoiceError(_NOT_SET_UP)
        self._has_loaded, self._is_open = self.holds_models, True
        self.send(
            Open(
                uses_microphone=microphone,
                uses_speaker=speaker,
                microphone=settings.voice.microphone,
                speaker=settings.voice.speaker,
                recogniser=files.recogniser if files and recognises else None,
                voice=files.voice if files and speaks else None,
                hearing=hearing,
                speed=settings.voice.speed,
                pause_seconds=settings.voice.pause_seconds,
                cancels_echo=microphone and speaker and settings.voice.talk_over,
            )
        )
        ready = await self._wait_until_ready()
        self._has_loaded |= recognises or speaks
        return ready

    async def close(self) -> None:
        """The microphone is closed when this returns, even if that took killing the process."""
        if self._is_open and self.process.is_running:
            self.send(Signal(type="close"))
            try:
                async with asyncio.timeout(_CLOSING_SECONDS):
                    while await self._reports.get() != Notice(type="closed"):
                        pass
            except TimeoutError:
                await self.process.end()
        self._is_open = False
        self._reports = asyncio.Queue()

    async def next(self, seconds: float | None = None) -> Report | None:
        """None if the time runs out, or after a nudge."""
        report = None
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                report = await self._reports.get()
        if isinstance(report, Fault):
            raise VoiceError(report.problem, of_device=report.of_device)
        return report

    def nudge(self) -> None:
        """Has whoever is waiting look at what else has changed."""
        if self._is_open and self._reports.empty():
            self._reports.put_nowait(None)

    def mark(self) -> Reached:
        """Gives the report that will come once everything sent so far has been said."""
        self._marks += 1
        self.send(Mark(number=self._marks))
        return Reached(number=self._marks)

    async def _wait_until_ready(self) -> Ready:
        passed_over: list[Report | None] = []
        try:
            async with asyncio.timeout(_OPENING_SECONDS):
                while not isinstance(report := await self.next(), Ready):
                    passed_over.append(report)
        except TimeoutError:
            raise VoiceError(_HUNG) from None
        # With the microphone open already, the user may have begun to talk.
        while not self._reports.empty():
            passed_over.append(self._reports.get_nowait())
        for other in passed_over:
            self._reports.put_nowait(other)
        return report

    def _receive(self, report: Report) -> None:
        self._watch(report)
        if self._is_open and not isinstance(report, Level):
            self._reports.put_nowait(report)


async def find_devices(configuration: Configuration) -> AudioDevices:
    """Asks a process of its own, since one with a device open can't look for new ones."""
    reports: asyncio.Queue[Report] = asyncio.Queue()
    process = SpeechProcess(configuration.home.logs / "voice-devices.log", reports.put_nowait)
    try:
        process.send(FindDevices())
        report = await asyncio.wait_for(reports.get(), _OPENING_SECONDS)
    except TimeoutError:
        raise VoiceError(_HUNG) from None
    finally:
        await process.end()
    if isinstance(report, Fault):
        raise VoiceError(report.problem)
    assert isinstance(report, Devices)
    return report.devices
