"""How soon the real model makes way for a listed program, and how soon it starts again."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import psutil

from benchmarks.agent import Agent, launch
from benchmarks.figure import Figure

_ROUNDS = 5
_CALM_SECONDS = 3
_LONGEST_SECONDS = 300


def measure(scratch: Path) -> Iterator[Figure]:
    game = scratch / "benchmark-game.py"
    game.write_text("input()", encoding="utf-8")
    settings = {"resources.sleep_for": [game.name], "resources.calm_seconds": _CALM_SECONDS}
    with launch(scratch, "--no-tray") as agent:
        agent.http.patch("/api/settings", json=settings).raise_for_status()
        gone, back = zip(*(_play(agent, game) for _ in range(_ROUNDS)), strict=True)
    yield Figure("From a listed program's start to the model's end, worst", max(gone), "s", 5)
    yield Figure("From the end of the calm to the model's start, worst", max(back), "s")


def _play(agent: Agent, game: Path) -> tuple[float, float]:
    def read_model() -> dict[str, str]:
        return dict(agent.http.get("/api/status").json()["model"])

    _seconds_until(lambda: read_model()["state"] == "ready")
    model = psutil.Process(int(read_model()["pid"]))
    with subprocess.Popen([sys.executable, game], stdin=subprocess.PIPE) as playing:
        gone = _seconds_until(lambda: not model.is_running())
        playing.communicate(b"\n")
    return gone, _seconds_until(lambda: read_model()["state"] != "sleeping") - _CALM_SECONDS


def _seconds_until(condition: Callable[[], bool]) -> float:
    started = time.perf_counter()
    while not condition():
        if time.perf_counter() - started > _LONGEST_SECONDS:
            raise RuntimeError("The model did not do as expected. Is one set up?")
        time.sleep(0.05)
    return time.perf_counter() - started
