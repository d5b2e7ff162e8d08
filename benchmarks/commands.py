"""How long an everyday command takes over HTTP, with an empty store and with a full one."""

import random
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path

from benchmarks.agent import Agent, launch
from benchmarks.figure import Figure

_TASKS = 10_000
_ROUNDS = 30
COMMANDS = (
    "remind me on Friday at 3pm to ring the plumber",
    "move the plumber to 4pm",
    "what's on tomorrow",
    "delete the plumber reminder",
    "set a pasta timer for 12 minutes",
    "cancel the pasta timer",
    "add oat milk to my shopping list",
    "take oat milk off the shopping list",
    "what's 17.5% of 240",
    "what time is it",
)
_VERBS = ("pay", "ring", "book", "check", "renew", "collect", "email", "clean", "order", "return")
_THINGS = ("rent", "vet", "boiler", "tickets", "parcel", "licence", "gutters", "glasses", "bike")


def measure(scratch: Path) -> Iterator[Figure]:
    flags = ("--no-model", "--no-tray")
    with launch(scratch / "empty", *flags) as empty, launch(scratch / "full", *flags) as full:
        _fill(full)
        few: dict[str, list[float]] = defaultdict(list)
        many: dict[str, list[float]] = defaultdict(list)
        conversations: dict[int, str] = {}
        # The two take turns, so that whatever else the machine is doing slows both alike.
        for text in COMMANDS * _ROUNDS:
            for agent, milliseconds in ((empty, few), (full, many)):
                started, pid = time.perf_counter(), agent.process.pid
                conversations[pid] = agent.command(text, conversations.get(pid))
                milliseconds[text].append(1000 * (time.perf_counter() - started))
    yield Figure("A command, median", _median(few), "ms", at_most=25)
    yield Figure(f"The same with {_TASKS:,} tasks", _median(many) / _median(few), "times", 2)
    ratios = {text: statistics.median(many[text]) / statistics.median(few[text]) for text in few}
    worst = max(ratios, key=lambda text: ratios[text])
    yield Figure(f"Most slowed by them: {worst!r}", ratios[worst], "times")


def _median(milliseconds: dict[str, list[float]]) -> float:
    return statistics.median(one for each in milliseconds.values() for one in each)


def _fill(agent: Agent) -> None:
    """Reminders and events over the next two years, one in a hundred repeating, and to-dos."""
    chance, now = random.Random(0), datetime.now(UTC)
    for number in range(_TASKS):
        kind = chance.choice(("reminder", "event", "todo"))
        task = {"kind": kind, "title": f"{chance.choice(_VERBS)} {chance.choice(_THINGS)} {number}"}
        if kind != "todo":
            task["due_at"] = (now + timedelta(days=chance.uniform(0.1, 730))).isoformat()
            if number % 100 == 0:
                task["rrule"] = "FREQ=WEEKLY"
        agent.http.post("/api/tasks", json=task).raise_for_status()
