"""Takes what the speaker played out of what the microphone heard."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from kreo.speech.worker.sound import BLOCK_SECONDS, HEARING_RATE, PLAYING_RATE, Samples, silence

_SILENCE = silence(round(HEARING_RATE * BLOCK_SECONDS))
#: A played block must be paired before its echo arrives, so only a few may wait.
_MOST_WAITING = 3
#: The devices' own delays, and then the room's.
_ECHO_BLOCKS = round(0.25 / BLOCK_SECONDS)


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


def make_canceller() -> Callable[[Samples, Samples], Samples] | None:
    """It takes what was heard and what was played. None where the library can't be loaded."""
    try:
        from pywebrtc_audio import EchoCanceller
    except ImportError:
        return None
    return EchoCanceller(HEARING_RATE).process
