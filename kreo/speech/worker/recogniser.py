"""Speech to text, by Whisper.

Whisper pads everything to 30 seconds, and most of its time goes on the padding. Here it gets a
short window first, and the full one only if the result looks doubtful.
"""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from faster_whisper import WhisperModel
from faster_whisper.tokenizer import Tokenizer
from faster_whisper.transcribe import get_suppressed_tokens

from kreo.speech.worker.sound import HEARING_RATE, THREADS, Samples

_FULL_SECONDS = 30
_SHORTEST_SECONDS = 10
#: Without silence to end on, Whisper goes round again.
_TRAILING_SECONDS = 6
_TOKENS_A_SECOND = 7
_SPARE_TOKENS = 8
#: A lone word that was heard rightly can score nearly this badly.
_DOUBTFUL_SCORE = -1.0
_HOPELESS_SCORE = -2.0
_LIKELY_NOT_SPEECH = 0.6
#: A few cost little more than one, since the time goes on reading the weights.
_BEAMS = 3
_NAME = "Kreo"
_GOING_ROUND = re.compile(r"^(\S+ \S+) .*\1|^(\S+) \2", re.IGNORECASE)


@dataclass(frozen=True)
class _Reading:
    text: str
    score: float
    """The mean of the tokens' log probabilities."""
    no_speech: float
    ran_on: bool


class Recogniser:
    def __init__(self, folder: Path) -> None:
        self._whisper = WhisperModel(
            str(folder),
            device="cpu",
            compute_type="int8",
            cpu_threads=THREADS,
            local_files_only=True,
        )
        self._tokenizer = Tokenizer(
            self._whisper.hf_tokenizer, self._whisper.model.is_multilingual, "transcribe", "en"
        )
        self._suppressed = get_suppressed_tokens(self._tokenizer, [-1])

    def transcribe(
        self, speech: Samples, *, expecting_name: bool = False, hurried: bool = False
    ) -> str:
        """Give it only what a voice detector has passed, since it makes words of silence."""
        seconds = len(speech) / HEARING_RATE
        window = min(max(_SHORTEST_SECONDS, int(seconds) + _TRAILING_SECONDS), _FULL_SECONDS)
        reading = self._read(speech, window, expecting_name)
        doubtful = reading.ran_on or reading.score < _DOUBTFUL_SCORE
        if not hurried and (doubtful or _GOING_ROUND.search(reading.text)):
            reading = self._read(speech, _FULL_SECONDS, expecting_name)
        if reading.ran_on or reading.score < _HOPELESS_SCORE:
            return ""
        if reading.no_speech > _LIKELY_NOT_SPEECH and reading.score < _DOUBTFUL_SCORE:
            return ""
        return reading.text if re.search(r"\w", reading.text) else ""

    def _read(self, speech: Samples, window: int, expecting_name: bool) -> _Reading:
        whisper, length = self._whisper, window * HEARING_RATE
        padded = np.pad(speech[:length], (0, max(length - len(speech), 0)))
        encoded = whisper.encode(whisper.feature_extractor(padded, padding=0))
        prompt = whisper.get_prompt(
            self._tokenizer, [], without_timestamps=True, hotwords=_NAME if expecting_name else None
        )
        most = _SPARE_TOKENS + _TOKENS_A_SECOND * len(speech) // HEARING_RATE
        [result] = whisper.model.generate(
            encoded,
            [prompt],
            beam_size=_BEAMS,
            # CTranslate2 gives Whisper half of this for new tokens.
            max_length=2 * (most + len(prompt)),
            return_scores=True,
            return_no_speech_prob=True,
            suppress_tokens=self._suppressed,
        )
        [tokens] = result.sequences_ids
        text = self._tokenizer.decode(tokens).strip()
        return _Reading(text, result.scores[0], result.no_speech_prob, len(tokens) >= most)
