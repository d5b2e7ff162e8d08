"""Takes what the speaker played out of what the microphone heard."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median

from kreo.speech.worker.sound import (
    BLOCK_SECONDS,
    HEARING_RATE,
    PLAYING_RATE,
    Samples,
    measure_power,
    silence,
)

_SILENCE = silence(round(HEARING_RATE * BLOCK_SECONDS))
#: A played block must be paired before its echo arrives, so only a few may wait.
_MOST_WAITING = 3
#: The devices' own delays, and then the room's.
_ECHO_BLOCKS = round(0.25 / BLOCK_SECONDS)
_LONGEST_DELAY_BLOCKS = round(0.6 / BLOCK_SECONDS)
_COUPLING_BLOCKS = round(3 / BLOCK_SECONDS)
#: A word's quiet end follows its loud middle.
_PASSING_BLOCKS = round(0.15 / BLOCK_SECONDS)
_SPEAKING_POWER = 1e-5
_MARGIN = 3


@dataclass(frozen=True)
class Pair:
    heard: Samples
    played: Samples
    over_kreo: bool
    """Kreo's voice may be in what was heard."""


class Pairing:
    """Joins the speaker's thread to the microphone's. It counts blocks, which no stall skews."""

    def __init__(self) -> None:
        self._played: deque[Samples] = deque(maxlen=_MOST_WAITING)
        self._blocks_since_speech = _ECHO_BLOCKS

    def note_played(self, block: Samples, *, is_speech: bool) -> None:
        self._played.append(block.reshape(-1, PLAYING_RATE // HEARING_RATE).mean(axis=1))
        if is_speech:
            self._blocks_since_speech = 0

    def pair(self, heard: Samples) -> Pair:
        self._blocks_since_speech += 1
        played = self._played.popleft() if self._played else _SILENCE
        return Pair(heard.copy(), played, self._blocks_since_speech <= _ECHO_BLOCKS)


class Canceller:
    """WebRTC's canceller, but only where an echo could explain what was heard.

    Left to itself it also mutes the user while Kreo talks: for many seconds with a headset, since
    it can't find the echo that it expects.
    """

    def __init__(self, cancel: Callable[[Samples, Samples], Samples]) -> None:
        self._cancel = cancel
        self._heard: deque[float] = deque(maxlen=_LONGEST_DELAY_BLOCKS)
        self._played: deque[float] = deque(maxlen=_LONGEST_DELAY_BLOCKS)
        self._couplings: deque[float] = deque(maxlen=_COUPLING_BLOCKS)
        """How much of the speaker's power has lately come back."""
        self._blocks_played = 0

    def clean(self, heard: Samples, played: Samples) -> Samples:
        cancelled = self._cancel(heard, played)
        self._heard.append(measure_power(heard))
        self._played.append(measure_power(played))
        loudest = max(self._played)
        if self._played[-1] > _SPEAKING_POWER:
            self._blocks_played += 1
            if self._blocks_played > _LONGEST_DELAY_BLOCKS:
                self._couplings.append(max(self._heard) / loudest)
        if loudest == 0:
            return heard
        lately = max(list(self._heard)[-_PASSING_BLOCKS:])
        is_user = self._couplings and lately > _MARGIN * median(self._couplings) * loudest
        return heard if is_user else cancelled


def make_canceller() -> Canceller | None:
    """None where the library can't be loaded."""
    try:
        from pywebrtc_audio import EchoCanceller
    except ImportError:
        return None
    return Canceller(EchoCanceller(HEARING_RATE).process)
