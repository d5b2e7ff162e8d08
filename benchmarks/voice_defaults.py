"""What voice would be with faster-whisper, Piper and sounddevice left at their defaults.

It is given three of Kreo's advantages, so that the comparison is of the rest: it is told the
language, it waits for the same short silence, and it says the same words.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module

import numpy as np
from faster_whisper import WhisperModel
from piper import PiperVoice

from benchmarks.agent import Agent
from kreo.config.home import Home
from kreo.config.settings import Settings
from kreo.speech.install.files import find_voice_files
from kreo.speech.saying import Clauses
from kreo.speech.worker.detector import Detector
from kreo.speech.worker.ear import FRAME, FRAME_SECONDS
from kreo.speech.worker.sound import HEARING_RATE, Samples

_SETTINGS = Settings(locale="en_GB")
_SPEECH = 0.5


def in_words(text: str) -> str:
    clauses = Clauses(_SETTINGS)
    return " ".join(clause.rstrip(",") for clause in [*clauses.feed(text), *clauses.finish()])


class PlainAssistant:
    def __init__(self, agent: Agent) -> None:
        files = find_voice_files(Home.find(), _SETTINGS)
        assert files
        self._agent = agent
        self._whisper = WhisperModel(str(files.recogniser), device="cpu")
        self._piper = PiperVoice.load(files.voice)
        # It finds its devices as it is imported, so the room must be there first.
        self._sound = import_module("sounddevice")

    @contextmanager
    def listening(self) -> Iterator[Callable[[], str]]:
        """Gives what hears one command, starts to say its answer, and returns the transcript."""
        with self._sound.InputStream(HEARING_RATE, channels=1, dtype="float32") as microphone:
            yield lambda: self._answer(lambda: microphone.read(FRAME)[0][:, 0])
        self._sound.stop()

    def _answer(self, read: Callable[[], Samples]) -> str:
        detector, frames, spoken = Detector(), list[Samples](), 0
        while not spoken or (len(frames) - spoken) * FRAME_SECONDS < _SETTINGS.voice.pause_seconds:
            frames.append(read())
            if detector.judge(frames[-1]) >= _SPEECH:
                spoken = len(frames)
        segments, _ = self._whisper.transcribe(np.concatenate(frames), language="en")
        text = "".join(segment.text for segment in segments).strip()
        reply = self._agent.http.post("/api/chat", json={"text": text}).json()["reply"]
        sentence = next(iter(self._piper.synthesize(in_words(reply))))
        self._sound.play(sentence.audio_float_array, sentence.sample_rate)
        return text
