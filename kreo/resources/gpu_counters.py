"""Makes sense of Windows' GPU counters, which every vendor's driver feeds."""

import re
from collections import defaultdict
from collections.abc import Iterable

from kreo.resources.readings import Gpu

Counters = Iterable[tuple[str, float]]

# Such as pid_1234_luid_0x00000000_0x0000C3A5_phys_0_eng_0_engtype_3D.
_INSTANCE = re.compile(r"pid_(?P<pid>\d+)_(?P<part>.*)")
# Playing or recording a video has engines of its own, which the model doesn't need.
_SIDE_ENGINE = re.compile(r"engtype_.*(video|copy|overlay|security|ofa|jpeg)", re.IGNORECASE)


def read_counters(engines: Counters, memory: Counters | None, total_bytes: int | None) -> Gpu:
    """As in Task Manager, a load is that of the busiest engine."""
    by_pid: dict[int, float] = {}
    by_engine: dict[str, float] = defaultdict(float)
    for instance, percent in engines:
        if (
            percent > 0
            and (match := _INSTANCE.match(instance))
            and not _SIDE_ENGINE.search(instance)
        ):
            pid = int(match["pid"])
            by_pid[pid] = min(100, max(by_pid.get(pid, 0), percent))
            by_engine[match["part"]] += percent
    held: dict[int, int] = defaultdict(int)
    for instance, amount in memory or ():
        # These counters are known to drift upwards, even past the size of the card.
        if (match := _INSTANCE.match(instance)) and amount <= (total_bytes or amount):
            held[int(match["pid"])] += int(amount)
    return Gpu(
        percent=min(100, max(by_engine.values(), default=0)),
        used_bytes=None if memory is None else sum(held.values()),
        total_bytes=total_bytes,
        percent_by_pid=by_pid,
        bytes_by_pid=None if memory is None else dict(held),
    )
