"""An NVIDIA card, through its driver's management library."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

import pynvml

from kreo.resources.readings import Gpu

Answer = TypeVar("Answer")


class NvidiaReader:
    def __init__(self) -> None:
        # Each start is counted, so a fresh look at the cards needs the last one ended.
        with suppress(pynvml.NVMLError):
            pynvml.nvmlShutdown()
        pynvml.nvmlInit()
        self._card = _find_card()
        self._sampled_until = 0

    def __call__(self) -> Gpu:
        memory = pynvml.nvmlDeviceGetMemoryInfo(self._card)
        return Gpu(
            percent=_if_supported(lambda: pynvml.nvmlDeviceGetUtilizationRates(self._card).gpu),
            used_bytes=memory.used,
            total_bytes=memory.total,
            percent_by_pid=_if_supported(self._read_load),
            bytes_by_pid=_if_supported(self._read_memory),
        )

    def _read_load(self) -> dict[int, float]:
        try:
            samples = pynvml.nvmlDeviceGetProcessUtilization(self._card, self._sampled_until)
        except pynvml.NVMLError_NotFound:
            # The library's way of saying that nothing has used the card.
            return {}
        samples = sorted(samples, key=lambda sample: sample.timeStamp)
        self._sampled_until = samples[-1].timeStamp if samples else self._sampled_until
        return {sample.pid: sample.smUtil for sample in samples if sample.pid}

    def _read_memory(self) -> dict[int, int]:
        processes = (
            *pynvml.nvmlDeviceGetGraphicsRunningProcesses(self._card),
            *pynvml.nvmlDeviceGetComputeRunningProcesses(self._card),
        )
        # Under Windows' display driver model each amount is None.
        return {one.pid: one.usedGpuMemory for one in processes if one.usedGpuMemory}


def read_card_bytes() -> int | None:
    """The card's size. The library is closed again, since asking keeps a laptop's card awake."""
    try:
        with _library():
            return int(pynvml.nvmlDeviceGetMemoryInfo(_find_card()).total)
    except (pynvml.NVMLError, ValueError):
        return None


@contextmanager
def _library() -> Iterator[None]:
    pynvml.nvmlInit()
    try:
        yield
    finally:
        pynvml.nvmlShutdown()


def _find_card() -> Any:  # noqa: ANN401 - the library's handle has no type
    cards = map(pynvml.nvmlDeviceGetHandleByIndex, range(pynvml.nvmlDeviceGetCount()))
    return max(cards, key=lambda card: pynvml.nvmlDeviceGetMemoryInfo(card).total)


def _if_supported(ask: Callable[[], Answer]) -> Answer | None:
    try:
        return ask()
    except pynvml.NVMLError:
        return None
