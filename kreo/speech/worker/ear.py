"""Cuts the microphone's sound into utterances, and has each one transcribed.

Transcribing begins at every short silence, so the words are usually ready by the time that the
silence has proved to be the end.
"""

import re
from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from functools import partial
from typing import Protocol

import numpy as np

from kreo.speech.messages import Heard, Hearing, Notice, Report
from kreo.speech.wake_phrase import after_wake_phrase
from kreo.speech.worker.sound import HEARING_RATE, Samples, silence

FRAME = 512
FRAME_SECONDS = FRAME / HEARING_RATE

_STARTS_AT = 0.5
_GOES_ON_AT = 0.35
_FRAMES_TO_START = 3
_FRAMES_BEFORE_START = 12
_FRAMES_TO_GUESS = 3
#: The detector goes on hearing speech for this long after it has ended.
_DETECTOR_LAG_FRAMES = 2
#: Time to think, after words such as "remind me to".
_THINKING_FRAMES = round(1.2 / FRAME_SECONDS)
#: Kreo's own voice ends as soon as it is over, since the user's answer may come right behind it.
_FRAMES_TO_END_UNWANTED = round(0.2 / FRAME_SECONDS)
_MOST_FRAMES = round(28 / FRAME_SECONDS)
#: Of other talk in the room, no more than this is ever transcribed.
_WAKE_SAMPLES = 2 * HEARING_RATE
_UNFINISHED = re.compile(
    r"(\.\.\.|[,…-]|\b(to|at|in|for|and|or|the|a|an|my|every|about|until|um|uh|er|remind me)\.?)$",
    re.IGNORECASE,
)


class Transcribe(Protocol):
    def __call__(self, speech: Samples, *, expecting_name: bool, hurried: bool) -> str: ...


@dataclass
class _Utterance:
    frames: list[Samples]
    spoken: int
    """How many of the frames there are up to the last one of speech."""
    is_wanted: bool
    began_over_kreo: bool
    frames_alone: int = 0
    """Of speech, while the speaker was silent."""
    text: str = ""
    text_covers: int = 0

    @property
    def quiet_frames(self) -> int:
        return len(self.frames) - self.spoken

    @property
    def outlasted_kreo(self) -> bool:
        return not self.began_over_kreo or self.frames_alone >= _FRAMES_TO_START

    @property
    def needs_transcribing(self) -> bool:
        return self.is_wanted and self.text_covers != self.spoken


class Ear:
    """Its methods are all for one thread. Only `transcribe` runs on another, in `executor`."""

    def __init__(
        self,
        judge: Callable[[Samples], float],
        transcribe: Transcribe,
        executor: Executor,
        *,
        report: Callable[[Report], None],
        post: Callable[[Callable[[], None]], None],
        pause_seconds: float,
    ) -> None:
        """`post` has a function called on this ear's thread."""
        self._judge, self._transcribe, self._executor = judge, transcribe, executor
        self._report, self._post = report, post
        self._pause_frames = round(pause_seconds / FRAME_SECONDS) - _DETECTOR_LAG_FRAMES
        self.hearing: Hearing = "nothing"
        self._left_over = silence(0)
        self._before: deque[Samples] = deque(maxlen=_FRAMES_BEFORE_START)
        self._run: list[bool] = []
        """For each of the latest frames of speech in a row, whether Kreo was audible."""
        self._current: _Utterance | None = None
        self._ended: deque[_Utterance] = deque()
        self._is_transcribing = False

    @property
    def is_busy(self) -> bool:
        """Whether the user may be starting to talk, or a `Heard` is on its way."""
        wanted = any(one.is_wanted for one in self._utterances())
        return self.hearing == "speech" and (wanted or bool(self._run))

    @property
    def is_waiting_in_silence(self) -> bool:
        return self.hearing == "wake phrase" and not self._run and not self._utterances()

    def listen(self, hearing: Hearing) -> None:
        self.hearing = hearing
        if hearing == "nothing":
            for utterance in self._utterances():
                utterance.is_wanted = False

    def hear(self, block: Samples, *, over_kreo: bool) -> None:
        sound = np.concatenate([self._left_over, block])
        while len(sound) >= FRAME:
            self._take(sound[:FRAME], over_kreo)
            sound = sound[FRAME:]
        self._left_over = sound

    def _utterances(self) -> list[_Utterance]:
        return [*self._ended, self._current] if self._current else list(self._ended)

    def _take(self, frame: Samples, over_kreo: bool) -> None:
        chance = self._judge(frame)
        if utterance := self._current:
            utterance.frames.append(frame)
            if chance >= _GOES_ON_AT:
                utterance.spoken = len(utterance.frames)
                utterance.frames_alone += not over_kreo
            self._advance()
            return
        self._before.append(frame)
        self._run = [*self._run, over_kreo] if chance >= _STARTS_AT else []
        if len(self._run) == _FRAMES_TO_START:
            frames, wanted = list(self._before), self.hearing != "nothing"
            self._current = _Utterance(frames, len(frames), wanted, any(self._run))
            self._before.clear()
            self._run = []
            if self.hearing == "speech":
                self._report(Notice(type="talking"))

    def _advance(self) -> None:
        if self._current and self._has_ended(self._current):
            self._ended.append(self._current)
            self._current = None
        while self._ended and not self._ended[0].needs_transcribing:
            self._deliver(self._ended.popleft())
        if self._ended:
            self._begin_transcribing(self._ended[0])
        elif self._current and self._current.quiet_frames >= _FRAMES_TO_GUESS:
            self._begin_transcribing(self._current)

    def _has_ended(self, utterance: _Utterance) -> bool:
        if len(utterance.frames) >= _MOST_FRAMES:
            return True
        if not utterance.is_wanted:
            return utterance.quiet_frames >= _FRAMES_TO_END_UNWANTED
        unsure = utterance.needs_transcribing or _UNFINISHED.search(utterance.text)
        return utterance.quiet_frames >= self._pause_frames + (_THINKING_FRAMES if unsure else 0)

    def _begin_transcribing(self, utterance: _Utterance) -> None:
        if self._is_transcribing or not utterance.needs_transcribing:
            return
        self._is_transcribing = True
        speech = np.concatenate(utterance.frames[: utterance.spoken + _FRAMES_TO_GUESS])
        waking = self.hearing == "wake phrase"
        # Kreo stays silent meanwhile, and this is no more than "stop", if it is anything.
        hurried = not utterance.outlasted_kreo
        job = self._executor.submit(self._read, speech, waking=waking, hurried=hurried)
        finish = partial(self._finish_transcribing, utterance, utterance.spoken, job)
        job.add_done_callback(lambda _: self._post(finish))

    def _read(self, speech: Samples, *, waking: bool, hurried: bool) -> str | None:
        """None if it has proved not to be meant for Kreo."""
        if waking and len(speech) > _WAKE_SAMPLES:
            opening = self._transcribe(speech[:_WAKE_SAMPLES], expecting_name=True, hurried=True)
            if after_wake_phrase(opening) is None:
                return None
        return self._transcribe(speech, expecting_name=waking, hurried=hurried)

    def _finish_transcribing(
        self, utterance: _Utterance, covers: int, job: Future[str | None]
    ) -> None:
        self._is_transcribing = False
        text = job.result()
        utterance.text, utterance.text_covers = text or "", covers
        utterance.is_wanted &= text is not None
        self._advance()

    def _deliver(self, utterance: _Utterance) -> None:
        rest = after_wake_phrase(utterance.text)
        if not utterance.is_wanted or (self.hearing == "wake phrase" and rest is None):
            return
        self.hearing = "speech"
        self._report(
            Heard(
                text=utterance.text if rest is None else rest,
                woke=rest is not None,
                began_over_kreo=utterance.began_over_kreo,
                outlasted_kreo=utterance.outlasted_kreo,
            )
        )
