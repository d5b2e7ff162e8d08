"""Text to speech, by Piper."""

import json
import re
from pathlib import Path

import numpy as np
import onnxruntime  # type: ignore[import-untyped]
from piper import PiperConfig, PiperVoice, SynthesisConfig

from kreo.speech.worker.sound import THREADS, Samples, resample, silence

_VOLUME = 0.8
_AUDIBLE = 0.01
_KEPT_SECONDS = 0.01
_PAUSE_SECONDS = {".": 0.3, "!": 0.3, "?": 0.3, ":": 0.2, ";": 0.2, ",": 0.12}
_WORD_GAP_SECONDS = 0.04


class Synthesiser:
    def __init__(self, model: Path) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = THREADS
        # Idle threads would otherwise spin, on the cores that the recogniser and the model need.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        # An arena would keep for ever what the longest sentence needed.
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False
        self._voice = PiperVoice(
            onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"]),
            PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes())),
        )

    def speak(self, text: str, rate: int, speed: float = 1, *, steady: bool = False) -> Samples:
        """It starts on the first sound. `steady` gives the same audio every time, but flatter."""
        variation = 0.0 if steady else None
        style = SynthesisConfig(
            length_scale=self._voice.config.length_scale / speed,
            noise_scale=variation,
            noise_w_scale=variation,
            volume=_VOLUME,
        )
        # Piper takes what stands in double brackets for phonemes.
        chunks = self._voice.synthesize(re.sub(r"[\[\]\x00]", " ", text), style)
        parts = [resample(one.audio_float_array, one.sample_rate, rate) for one in chunks]
        speech = np.concatenate([silence(0), *parts])
        loud = np.flatnonzero(np.abs(speech) > _AUDIBLE)
        if not len(loud):
            return silence(0)
        kept = int(_KEPT_SECONDS * rate)
        pause = _PAUSE_SECONDS.get(text.rstrip()[-1:], _WORD_GAP_SECONDS) / speed
        trimmed = speech[max(loud[0] - kept, 0) : loud[-1] + kept]
        return np.concatenate([trimmed, silence(int(pause * rate))])
