"""What Kreo costs while it waits, and how soon it serves. It has its tray where there is one."""

import statistics
import time
from collections.abc import Iterator
from pathlib import Path

import psutil

from benchmarks.agent import launch
from benchmarks.commands import COMMANDS
from benchmarks.figure import Figure

_LAUNCHES = 5
_LONGEST_WORKER_SECONDS = 60
_WATCHED_SECONDS = 60
_ALSO_SAID = ("5 miles in km", "what time is it in Tokyo", "how many days until Easter")


def measure(scratch: Path) -> Iterator[Figure]:
    with launch(scratch, "--no-window") as agent:
        yield Figure("Serving after the very first launch", agent.start_seconds, "s", at_most=3)
        for text in (*COMMANDS, *_ALSO_SAID):
            agent.command(text)
        agent.http.post("/api/chat", json={"text": "Name one colour."}).raise_for_status()
        agent.http.post("/api/resources/sleep").raise_for_status()
        psutil.wait_procs(agent.process.children(recursive=True), _LONGEST_WORKER_SECONDS)
        tree = [agent.process, *agent.process.children(recursive=True)]
        before = _processor_seconds(tree)
        time.sleep(_WATCHED_SECONDS)
        share = 100 * (_processor_seconds(tree) - before) / _WATCHED_SECONDS
        megabytes = sum(process.memory_info().rss for process in tree) / 1e6
    yield Figure("Idle after use, model asleep: memory of all processes", megabytes, "MB", 130)
    yield Figure("The same: share of one core", share, "%", at_most=1)
    starts = []
    for _ in range(_LAUNCHES):
        with launch(scratch, "--no-window") as agent:
            starts.append(agent.start_seconds)
    yield Figure("Serving after a later launch, median", statistics.median(starts), "s", at_most=3)


def _processor_seconds(tree: list[psutil.Process]) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in tree)
