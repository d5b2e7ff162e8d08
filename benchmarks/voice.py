"""How soon a spoken command is answered, and how soon Kreo stops when it is talked over.

Everything passes through a virtual microphone and speaker. The user is played by each Piper voice
that is installed.
"""

import itertools
import re
import statistics
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from benchmarks.agent import Agent, launch
from benchmarks.figure import Figure
from benchmarks.voice_defaults import PlainAssistant, in_words
from benchmarks.voice_room import Recording, Room, enter_room, record_voices, wait_for
from kreo.speech.worker.sound import Samples

_COMMANDS = (
    "Remind me in 10 minutes to check the oven.",
    "What time is it?",
    "Set a timer for 12 minutes.",
    "Add bread and butter to my shopping list.",
    "What's on tomorrow?",
    "Remind me on Friday at 3 pm to call the dentist.",
    "What is 15% of 80?",
    "Wake me up at 7 tomorrow.",
    "How long is left on the timer?",
    "What's on my shopping list?",
    "How many days until Easter?",
    "Cancel the timer.",
)
_LONG_ANSWER = "Remind me every weekday at 8 to take my tablets."
_INTERRUPTIONS = ("Wait, what day is it?", "No, make that 9.", "Stop.", "Hang on.", "Cancel that.")
_ECHO_DECIBELS = 15
#: Kreo's own pauses are shorter than this.
_STOPPED_SECONDS = 0.45


def measure(scratch: Path) -> Iterator[Figure]:
    flags = ("--no-model", "--no-tray")
    with (
        enter_room() as room,
        room.recording("mic") as microphone,
        room.recording("speaker") as speaker,
        launch(scratch / "kreo", *flags) as kreo,
        launch(scratch / "plain", *flags) as other,
    ):
        sentences = (*_COMMANDS, _LONG_ANSWER, *_INTERRUPTIONS)
        voices = record_voices([in_words(text) for text in sentences])
        speech = [dict(zip(sentences, voice, strict=True)) for voice in voices]
        plain = PlainAssistant(other)
        started = time.monotonic()
        _start(kreo)
        yield Figure("Voice mode is listening, from cold", time.monotonic() - started, "s")
        megabytes = sum(one.memory_info().rss for one in kreo.process.children(True)) / 1e6
        _stop(kreo)

        def delay(since: float) -> float:
            return speaker.audible(since)[0] - microphone.audible(since)[-1]

        own, default, own_words, default_words = [], [], [], []
        # The two take turns, so that whatever else the machine is doing slows both alike.
        for text, voice in zip(_COMMANDS, itertools.cycle(speech)):
            since = _ask(kreo, room, speaker, voice[text])
            own_words.append(_first_words(kreo))
            _stop(kreo)
            own.append(delay(since))
            time.sleep(0.3)
            with plain.listening() as answer, ThreadPoolExecutor() as pool:
                since = time.monotonic()
                pool.submit(room.play, voice[text])
                default_words.append(answer())
                wait_for(partial(speaker.audible, since))
            default.append(delay(since))
        median, default_median = statistics.median(own), statistics.median(default)
        yield Figure(
            f"End of speech to first sound, median ({len(speech)} voices)", median, "s", 0.9
        )
        yield Figure("The slowest", max(own), "s")
        yield Figure("The same libraries at their defaults, median", default_median, "s")
        yield Figure("Kreo's share of that", median / default_median, "times", at_most=0.5)
        default_rate = _error_rate(default_words)
        yield Figure("Word error rate at the defaults", default_rate, "%")
        yield Figure("Kreo's word error rate", _error_rate(own_words), "%", at_most=default_rate)
        yield Figure("Memory of the speech process, listening", megabytes, "MB")

        def stopping() -> float:
            delays = []
            for text, voice in zip(_INTERRUPTIONS, itertools.cycle(speech)):
                _ask(kreo, room, speaker, voice[_LONG_ANSWER])
                delays.append(_interrupt(room, microphone, speaker, voice[text]))
                _stop(kreo)
            return 1000 * statistics.median(delays)

        yield Figure("Talked over with a headset, Kreo stops in: median", stopping(), "ms", 300)
        with room.echoing(_ECHO_DECIBELS):
            yield Figure(f"The same with an echo at -{_ECHO_DECIBELS} dB", stopping(), "ms", 300)


def _start(kreo: Agent) -> None:
    if (answer := kreo.http.post("/api/speech/conversation", json={})).is_error:
        raise RuntimeError(answer.json()["detail"])


def _stop(kreo: Agent) -> None:
    kreo.http.post("/api/speech/stop").raise_for_status()


def _first_words(kreo: Agent) -> str:
    conversation = kreo.http.get("/api/speech").json()["conversation_id"]
    events = kreo.http.get(f"/api/conversations/{conversation}/events").json()
    return str(events[0]["body"]["text"])


def _ask(kreo: Agent, room: Room, speaker: Recording, speech: Samples) -> float:
    """Returns once the answer has begun, with the moment at which the question did."""
    _start(kreo)
    time.sleep(0.3)
    since = time.monotonic()
    room.play(speech)
    wait_for(partial(speaker.audible, since))
    return since


def _interrupt(room: Room, microphone: Recording, speaker: Recording, speech: Samples) -> float:
    """From the user's first sound to Kreo's last."""
    time.sleep(1.5)
    since = time.monotonic()
    room.play(speech)
    time.sleep(_STOPPED_SECONDS)
    last = begun = microphone.find(speech, since)
    for moment in speaker.audible(begun):
        if moment - last > _STOPPED_SECONDS:
            break
        last = moment
    return last - begun


def _error_rate(transcripts: list[str]) -> float:
    def split(text: str) -> list[str]:
        return re.findall(r"[\w']+", in_words(text).lower())

    pairs = zip(map(split, _COMMANDS), map(split, transcripts), strict=True)
    errors = sum(Levenshtein.distance(said, heard) for said, heard in pairs)
    return 100 * errors / sum(len(split(text)) for text in _COMMANDS)
