"""Audio as arrays."""

import os

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]

HEARING_RATE = 16_000
PLAYING_RATE = 48_000
BLOCK_SECONDS = 0.02
#: More would gain little, and a game may want the rest.
THREADS = min(os.cpu_count() or 1, 4)
_QUIETEST_DECIBELS = -60


def silence(count: int) -> Samples:
    return np.zeros(count, np.float32)


def resample(samples: Samples, rate: int, wanted: int) -> Samples:
    # Whole seconds keep the transforms quick, where a length that is prime would not be.
    seconds = len(samples) // rate + 1
    changed = np.fft.irfft(np.fft.rfft(samples, seconds * rate), seconds * wanted) * wanted / rate
    return changed[: len(samples) * wanted // rate].astype(np.float32)


def measure_power(samples: Samples) -> float:
    return float(samples @ samples) / len(samples)


def measure_level(samples: Samples) -> float:
    decibels = 10 * np.log10(measure_power(samples) + 1e-12)
    return round(float(np.clip(1 - decibels / _QUIETEST_DECIBELS, 0, 1)), 2)
