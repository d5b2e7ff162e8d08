"""Tells speech from other sound, by Silero."""

import numpy as np
from faster_whisper.vad import get_vad_model

from kreo.speech.worker.sound import Samples, silence

_CONTEXT = 64


class Detector:
    """faster-whisper's own wrapper forgets its state between calls, so it can't follow a stream."""

    def __init__(self) -> None:
        self._session = get_vad_model().session
        self._hidden = self._cell = np.zeros((1, 1, 128), np.float32)
        self._context = silence(_CONTEXT)

    def judge(self, frame: Samples) -> float:
        """How likely the next 512 samples are to be speech."""
        heard = np.concatenate([self._context, frame])[np.newaxis]
        chance, self._hidden, self._cell = self._session.run(
            None, {"input": heard, "h": self._hidden, "c": self._cell}
        )
        self._context = frame[-_CONTEXT:]
        return float(chance.item())
