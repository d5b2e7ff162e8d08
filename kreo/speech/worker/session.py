"""One use of the microphone, the speaker or both, from opening them to closing them."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from kreo.domain.errors import KreoError
from kreo.speech.messages import (
    Heard,
    Level,
    Listen,
    Mark,
    Notice,
    Open,
    Ready,
    Report,
    Signal,
    Speak,
)
from kreo.speech.worker.devices import DeviceError, Stream, refresh_devices
from kreo.speech.worker.ear import Ear
from kreo.speech.worker.echo import Canceller, Pair, Pairing, make_canceller
from kreo.speech.worker.mouth import Mouth
from kreo.speech.worker.sound import BLOCK_SECONDS, PLAYING_RATE, Samples, measure_level

if TYPE_CHECKING:
    from kreo.speech.worker.recogniser import Recogniser
    from kreo.speech.worker.synthesiser import Synthesiser

_BLOCKS_A_LEVEL = 5
_LOOK_AGAIN_SECONDS = 30
_RECOGNISING = ThreadPoolExecutor(1)
_SYNTHESISING = ThreadPoolExecutor(1)


class Session:
    def __init__(
        self, report: Callable[[Report], None], post: Callable[[Callable[[], None]], None]
    ) -> None:
        """`post` has a function called on the thread that calls this session's methods."""
        self._send, self._post_any = report, post
        self._is_closed = False
        self._wanted = Open(uses_microphone=False, uses_speaker=False)
        self._microphone: Stream | None = None
        self._speaker: Stream | None = None
        self._ear: Ear | None = None
        self._mouth: Mouth | None = None
        self._pairing = Pairing()
        self._canceller: Canceller | None = None
        self._levels: list[float] = []
        self._awaits_verdict = False
        self._looked_at = time.monotonic()
        refresh_devices()

    def open(self, wanted: Open) -> None:
        self._wanted = wanted
        # The devices come first: their faults show at once, and no early word is lost.
        try:
            self._open_devices()
        except DeviceError:
            if not self._microphone:
                raise
            self._look_again()
        try:
            self._load(wanted)
        except Exception as error:
            raise KreoError(
                f"The voice models can't be loaded ({type(error).__name__}: {error})."
                " Run `kreo setup voice`."
            ) from error
        if wanted.cancels_echo:
            self._canceller = make_canceller()
        self._report(Ready(cancels_echo=self._canceller is not None))

    def obey(self, command: Listen | Speak | Mark | Signal) -> None:
        match command:
            case Listen() if self._ear:
                self._ear.listen(command.hearing)
            case Speak() if self._mouth:
                self._mouth.add(command.text)
            case Mark() if self._mouth:
                self._mouth.add(command.number)
            case Signal(type="cue") if self._mouth:
                self._mouth.cue()
            case Signal(type="hush") if self._mouth:
                self._mouth.hush()
                self._awaits_verdict = False
            case Signal(type="resume"):
                self._awaits_verdict = False

    def advance(self) -> None:
        """Call it after anything has happened, and every block or so in any case."""
        for stream in filter(None, (self._microphone, self._speaker)):
            stream.check()
        is_waiting = self._ear and self._ear.is_waiting_in_silence
        if is_waiting and time.monotonic() - self._looked_at > _LOOK_AGAIN_SECONDS:
            self._look_again()
        if self._mouth:
            self._mouth.is_held = self._awaits_verdict or bool(self._ear and self._ear.is_busy)
            self._mouth.advance()

    def close(self) -> None:
        self._is_closed = True
        self._close_devices()

    def _open_devices(self) -> None:
        if self._wanted.uses_speaker and not self._speaker:
            self._speaker = Stream("speaker", self._wanted.speaker, self._fill)
        if self._wanted.uses_microphone and not self._microphone:
            self._microphone = Stream("microphone", self._wanted.microphone, self._capture)
            self._report(Notice(type="microphone open"))

    def _close_devices(self) -> None:
        for stream in filter(None, (self._speaker, self._microphone)):
            stream.close()
        self._speaker = self._microphone = None

    def _look_again(self) -> None:
        """While Kreo waits for the wake phrase, a headset may be plugged in."""
        self._close_devices()
        refresh_devices()
        self._looked_at = time.monotonic()
        self._open_devices()

    def _load(self, wanted: Open) -> None:
        if wanted.recogniser and not self._ear:
            from kreo.speech.worker.detector import Detector

            self._ear = Ear(
                Detector().judge,
                _load_recogniser(wanted.recogniser).transcribe,
                _RECOGNISING,
                report=self._report,
                post=self._post,
                pause_seconds=wanted.pause_seconds,
            )
            self._ear.listen(wanted.hearing)
        if wanted.voice:
            speak = _load_synthesiser(wanted.voice).speak
            if self._speaker and not self._mouth:
                speak = partial(speak, rate=PLAYING_RATE, speed=wanted.speed)
                mouth = Mouth(speak, _SYNTHESISING, report=self._report, post=self._post)
                mouth.delay_blocks = round(self._speaker.delay_seconds / BLOCK_SECONDS) + 2
                self._mouth = mouth

    def _report(self, report: Report) -> None:
        self._awaits_verdict |= isinstance(report, Heard)
        self._send(report)

    def _post(self, work: Callable[[], None]) -> None:
        self._post_any(lambda: None if self._is_closed else work())

    def _fill(self, block: Samples) -> None:
        block[:] = 0
        is_speech = self._mouth.fill(block) if self._mouth else False
        self._pairing.note_played(block, is_speech=is_speech)

    def _capture(self, block: Samples) -> None:
        self._post(partial(self._hear, self._pairing.pair(block)))

    def _hear(self, pair: Pair) -> None:
        sound = self._canceller.clean(pair.heard, pair.played) if self._canceller else pair.heard
        if self._ear:
            # While Kreo isn't listening, its whole echo is easier to follow to its end than scraps.
            is_deaf = self._ear.hearing == "nothing"
            self._ear.hear(pair.heard if is_deaf else sound, over_kreo=pair.over_kreo)
        if self._ear is None or self._ear.hearing == "speech":
            self._levels.append(measure_level(sound))
        if len(self._levels) == _BLOCKS_A_LEVEL:
            self._report(Level(level=max(self._levels)))
            self._levels.clear()


@lru_cache(maxsize=1)
def _load_recogniser(folder: Path) -> "Recogniser":
    from kreo.speech.worker.recogniser import Recogniser

    return Recogniser(folder)


@lru_cache(maxsize=1)
def _load_synthesiser(model: Path) -> "Synthesiser":
    from kreo.speech.worker.synthesiser import Synthesiser

    synthesiser = Synthesiser(model)
    # The first words take several times as long as any later ones.
    _SYNTHESISING.submit(synthesiser.speak, "Ready.", PLAYING_RATE)
    return synthesiser
