"""The queue of what is to be said, and the sound that the speaker takes from it."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor, Future

import numpy as np

from kreo.speech.messages import Notice, Reached, Report
from kreo.speech.worker.sound import BLOCK_SECONDS, PLAYING_RATE, Samples, silence

_BLOCK = round(PLAYING_RATE * BLOCK_SECONDS)
#: Clauses are made only this far ahead, so a long reply neither fills memory nor slows the model.
_BLOCKS_AHEAD = round(6 / BLOCK_SECONDS)
_CUE_HERTZ = 880
_CUE_SECONDS = 0.12
_CUE_VOLUME = 0.15


class Mouth:
    """`fill` is for the sound system's thread, and the other methods for one other."""

    def __init__(
        self,
        synthesise: Callable[[str], Samples],
        executor: Executor,
        *,
        report: Callable[[Report], None],
        post: Callable[[Callable[[], None]], None],
    ) -> None:
        self._synthesise, self._executor = synthesise, executor
        self._report, self._post = report, post
        self._waiting: deque[str | int] = deque()
        """Clauses, and the numbers of marks."""
        self._making: Future[Samples] | None = None
        self._blocks: deque[Samples] = deque()
        self._cue: deque[Samples] = deque()
        self._has_sounded = False
        self.is_held = False
        self.delay_blocks = 0
        """How long the speaker takes to play what it has been given."""
        self._silent_blocks = 0

    def add(self, item: str | int) -> None:
        self._waiting.append(item)

    def cue(self) -> None:
        moments = np.arange(int(_CUE_SECONDS * PLAYING_RATE)) / PLAYING_RATE
        tone = np.sin(2 * np.pi * _CUE_HERTZ * moments) * np.hanning(len(moments)) * _CUE_VOLUME
        self._cue = deque(_cut(tone.astype(np.float32)))

    def hush(self) -> None:
        self._waiting.clear()
        self._making = None
        self._blocks = deque()
        self._has_sounded = False

    def fill(self, block: Samples) -> bool:
        """Says whether it put speech there."""
        # `hush` replaces the queue rather than emptying it, so this one can't shrink meanwhile.
        speech, cue = self._blocks, self._cue
        if speech and not self.is_held:
            block[:] = speech.popleft()
            self._silent_blocks = 0
            if not self._has_sounded:
                self._has_sounded = True
                self._post(lambda: self._report(Notice(type="sounding")))
            return bool(block.any())
        block[:] = cue.popleft() if cue else 0
        self._silent_blocks += 1
        return False

    def advance(self) -> None:
        if self._making and self._making.done():
            self._blocks.extend(_cut(self._making.result()))
            self._making = None
        if self._making or not self._waiting:
            return
        item = self._waiting[0]
        if isinstance(item, str):
            if len(self._blocks) < _BLOCKS_AHEAD:
                self._waiting.popleft()
                self._making = self._executor.submit(self._synthesise, item)
                self._making.add_done_callback(lambda _: self._post(self.advance))
        elif not self._blocks and self._silent_blocks > self.delay_blocks:
            self._waiting.popleft()
            self._has_sounded = False
            self._report(Reached(number=item))


def _cut(sound: Samples) -> list[Samples]:
    return list(np.concatenate([sound, silence(-len(sound) % _BLOCK)]).reshape(-1, _BLOCK))
