"""The last while's readings, for the Activity page. They are kept in memory only."""

from collections import deque
from dataclasses import dataclass

from kreo.domain.model import ModelStatus
from kreo.domain.value import Value
from kreo.resources.readings import Readings

SAMPLE_EVERY_S = 2.0
KEPT_S = 900.0


class Sample(Value):
    seconds_ago: float
    cpu_percent: float | None
    memory_percent: float | None
    gpu_percent: float | None
    sleep_reason: str | None
    """None unless the model was asleep."""


@dataclass(frozen=True, slots=True)
class _Kept:
    at_s: float
    percents: tuple[float | None, float | None, float | None]
    sleep_reason: str | None


class History:
    def __init__(self) -> None:
        self._kept: deque[_Kept] = deque(maxlen=int(KEPT_S / SAMPLE_EVERY_S))

    def note(self, now_s: float, readings: Readings, model: ModelStatus) -> None:
        if self._kept and 0 <= now_s - self._kept[-1].at_s < SAMPLE_EVERY_S:
            return
        load, gpu = readings.load, readings.gpu
        percents = (
            load.cpu_percent if load else None,
            round(100 * load.used_bytes / load.total_bytes, 1) if load else None,
            gpu.percent if gpu else None,
        )
        self._kept.append(
            _Kept(now_s, percents, model.reason if model.state == "sleeping" else None)
        )

    def samples(self, now_s: float) -> tuple[Sample, ...]:
        """Oldest first."""
        return tuple(
            Sample(
                seconds_ago=round(now_s - kept.at_s, 1),
                cpu_percent=kept.percents[0],
                memory_percent=kept.percents[1],
                gpu_percent=kept.percents[2],
                sleep_reason=kept.sleep_reason,
            )
            for kept in self._kept
            if 0 <= now_s - kept.at_s <= KEPT_S
        )
