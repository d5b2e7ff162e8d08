"""Scores a sentence against labelled examples, by kernel ridge regression on their vectors."""

import hashlib
import io
import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from kreo.embedding.encoder import Encoder, Vectors

#: How fast an example's say falls off with distance. A text far from all of them scores about 0.
_SHARPNESS = 2.5
_RIDGE = 0.1


class Classifier:
    def __init__(self, encoder: Encoder, examples: Mapping[str, str], cache: Path) -> None:
        self.examples = examples
        self._encoder = encoder
        self._labels = sorted(set(examples.values()))
        self._vectors = _encode_once(encoder, list(examples), cache)
        targets = [[label == one for one in self._labels] for label in examples.values()]
        kernel = self._compare(self._vectors) + _RIDGE * np.eye(len(examples), dtype=np.float32)
        self._weights = np.linalg.solve(kernel, np.array(targets, dtype=np.float32))

    def score(self, text: str) -> dict[str, float]:
        scores = self._compare(self._encoder.encode([text]))[0] @ self._weights
        return dict(zip(self._labels, scores.tolist(), strict=True))

    def _compare(self, vectors: Vectors) -> Vectors:
        nearness: Vectors = np.exp(_SHARPNESS * (vectors @ self._vectors.T - 1))
        return nearness


def _encode_once(encoder: Encoder, texts: Sequence[str], cache: Path) -> Vectors:
    """The examples take seconds to encode, and the worker starts afresh after every idle spell."""
    key = hashlib.sha256(json.dumps([encoder.identity, texts]).encode()).hexdigest()
    # A cache that is missing, stale, half written or unwritable only costs time.
    with suppress(OSError, ValueError, KeyError, EOFError, BadZipFile):
        saved: Vectors = np.load(io.BytesIO(cache.read_bytes()))[key]
        return saved
    vectors = encoder.encode(texts)
    with suppress(OSError):
        cache.parent.mkdir(parents=True, exist_ok=True)
        np.savez(cache, allow_pickle=False, **{key: vectors})
    return vectors
