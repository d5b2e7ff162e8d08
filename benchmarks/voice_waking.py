"""What waiting for "Hey Kreo" costs, and how often it is right, through a virtual microphone."""

import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.agent import Agent, launch
from benchmarks.figure import Figure
from benchmarks.voice_room import Room, enter_room, record_voices, wait_for
from kreo.speech.worker.sound import HEARING_RATE, Samples

_CALLS = (
    "Hey Kreo.",
    "Hey Kreo, what time is it?",
    "Hey Kreo, set a timer for five minutes.",
    "Hey, Kreo! What's on today?",
    "Hey Kreo, add tea to my list.",
)
_NEAR_MISSES = (
    "Hey Leo.",
    "Hey Chris, are you there?",
    "Hey, create a new folder.",
    "They flew to Korea.",
    "I told Kreo about it.",
    "Hey, Cleo!",
    "A Creole recipe.",
    "Okay, cheerio.",
    "Hey, carry on.",
    "What time is it?",
)
_WATCHED_SECONDS = 35
_HISS = 0.002
_DECIDING_SECONDS = 1.6


def measure(scratch: Path) -> Iterator[Figure]:
    voices = record_voices([*_CALLS, *_NEAR_MISSES])
    with enter_room() as room, launch(scratch, "--no-model", "--no-tray") as kreo:
        kreo.http.patch("/api/settings", json={"voice.wake_phrase": True}).raise_for_status()
        wait_for(lambda: _state(kreo) == "waiting")
        time.sleep(1)
        hiss = np.random.default_rng(0).normal(0, _HISS, _WATCHED_SECONDS * HEARING_RATE)
        before, started = _processor_seconds(kreo), time.monotonic()
        room.play(hiss.astype(np.float32))
        share = 100 * (_processor_seconds(kreo) - before) / (time.monotonic() - started)
        yield Figure("Waiting for the wake phrase in a quiet room: share of a core", share, "%", 5)
        woken = [[_wakes(kreo, room, speech) for speech in voice] for voice in voices]
    hits = [one for voice in woken for one in voice[: len(_CALLS)]]
    false = [one for voice in woken for one in voice[len(_CALLS) :]]
    yield Figure(f"Woken, of {len(hits)} calls in {len(voices)} voices", sum(hits), "")
    yield Figure(f"Woken, of {len(false)} near misses", sum(false), "")


def _state(kreo: Agent) -> str:
    return str(kreo.http.get("/api/speech").json()["state"])


def _wakes(kreo: Agent, room: Room, speech: Samples) -> bool:
    room.play(speech)
    deadline = time.monotonic() + _DECIDING_SECONDS
    wait_for(lambda: _state(kreo) != "waiting" or time.monotonic() > deadline)
    woke = _state(kreo) != "waiting"
    kreo.http.post("/api/speech/stop").raise_for_status()
    wait_for(lambda: _state(kreo) == "waiting")
    return woke


def _processor_seconds(kreo: Agent) -> float:
    tree = [kreo.process, *kreo.process.children(recursive=True)]
    return sum(sum(process.cpu_times()[:2]) for process in tree)
