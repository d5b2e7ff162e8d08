"""A private PulseAudio, whose microphone can be spoken into and whose speaker can be heard."""

import os
import subprocess
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np

from kreo.config.home import Home
from kreo.speech.install.files import installed_voices, voice_paths
from kreo.speech.worker.sound import HEARING_RATE, Samples, silence
from kreo.speech.worker.synthesiser import Synthesiser

_RAW = ("--raw", "--format=float32le", f"--rate={HEARING_RATE}", "--channels=1")
_CHUNK = HEARING_RATE // 100
_AUDIBLE = 0.01
_PATIENCE_SECONDS = 60
USER_VOLUME = 0.6
# ALSA reads this from HOME. The device exists only while its sink does.
_HEADSET = """
pcm.headset { type pulse; device headset; hint.description "A headset" }
pcm.headset_microphone { type pulse; device headset.monitor; hint.description "Its microphone" }
"""


class Recording:
    """Sound in chunks of 10 ms, each with the moment at which it came."""

    def __init__(self) -> None:
        self.chunks: list[tuple[float, Samples]] = []

    def sound(self, since: float = 0) -> Samples:
        return np.concatenate([silence(0), *(chunk for at, chunk in self.chunks[:] if at >= since)])

    def find(self, wanted: Samples, since: float) -> float:
        """The moment at which that sound began, whatever else was heard with it."""
        moments = [at for at, _ in self.chunks[:] if at >= since]
        likeness = np.correlate(self.sound(since), wanted[: HEARING_RATE // 2])
        return moments[int(likeness.argmax()) // _CHUNK]

    def audible(self, since: float = 0) -> list[float]:
        return [at for at, chunk in self.chunks[:] if at >= since and chunk.max() > _AUDIBLE]


class Room:
    def __init__(self, folder: Path) -> None:
        self.variables = {
            "HOME": str(folder),
            "XDG_RUNTIME_DIR": str(folder),
            "PULSE_SERVER": f"unix:{folder / 'socket'}",
            "PULSE_COOKIE": str(folder / "cookie"),
        }
        """With these, a program uses this room's devices."""

    def control(self, *arguments: str) -> str:
        return subprocess.check_output(
            ["pactl", *arguments], env=self._environment, stderr=subprocess.DEVNULL, text=True
        ).strip()

    def plug_in(self, sink: str) -> str:
        """Gives what `unplug` takes."""
        options = (f"sink_name={sink}", "rate=48000", "channels=1", "norewinds=1")
        return self.control("load-module", "module-null-sink", *options)

    def unplug(self, module: str) -> None:
        self.control("unload-module", module)

    def play(self, sound: Samples) -> None:
        """Into the microphone. Returns when it has been played."""
        command = ["pacat", *_RAW, "--device=mic", "--latency-msec=400"]
        subprocess.run(command, input=sound.tobytes(), env=self._environment, check=True)

    @contextmanager
    def echoing(self, decibels: int) -> Iterator[None]:
        """The microphone hears the speaker, that much quieter."""
        path = ("source=speaker.monitor", "sink=mic", "latency_msec=40", "adjust_time=0")
        module = self.control("load-module", "module-loopback", *path)
        try:
            stream = self.control("list", "short", "sink-inputs").splitlines()[-1].split()[0]
            self.control("set-sink-input-volume", stream, f"{10 ** (-decibels / 20):.4f}")
            yield
        finally:
            self.unplug(module)

    @contextmanager
    def recording(self, sink: str) -> Iterator[Recording]:
        recording, begun = Recording(), threading.Event()
        command = ["parec", *_RAW, f"--device={sink}.monitor", "--latency-msec=10"]

        def keep() -> None:
            while recorder.stdout and (data := recorder.stdout.read(4 * _CHUNK)):
                recording.chunks.append((time.monotonic(), np.frombuffer(data, np.float32)))
                begun.set()

        with subprocess.Popen(command, stdout=subprocess.PIPE, env=self._environment) as recorder:
            keeper = threading.Thread(target=keep)
            keeper.start()
            try:
                begun.wait(_PATIENCE_SECONDS)
                yield recording
            finally:
                recorder.kill()
                keeper.join()

    def is_up(self) -> bool:
        with suppress(subprocess.CalledProcessError):
            return bool(self.control("info"))
        return False

    @property
    def _environment(self) -> dict[str, str]:
        return os.environ | self.variables


@contextmanager
def open_room() -> Iterator[Room]:
    # A socket's path must be short, which a test's own folder may not be.
    with TemporaryDirectory() as name:
        folder = Path(name)
        room = Room(folder)
        (folder / ".asoundrc").write_text(_HEADSET, encoding="utf-8")
        # An unplugged device then fails, as a real one does, rather than being replaced.
        (folder / "daemon.conf").write_text("rescue-streams = no\n", encoding="utf-8")
        command = [
            *("pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"),
            *("--disable-shm=yes", "--realtime=no", "--high-priority=no"),
            f"--load=module-native-protocol-unix socket={folder / 'socket'} auth-anonymous=1",
        ]
        variables = os.environ | room.variables | {"PULSE_CONFIG": str(folder / "daemon.conf")}
        with subprocess.Popen(command, env=variables, stderr=subprocess.DEVNULL) as server:
            try:
                wait_for(room.is_up)
                room.plug_in("speaker")
                room.plug_in("mic")
                room.control("set-default-sink", "speaker")
                room.control("set-default-source", "mic.monitor")
                yield room
            finally:
                server.kill()


@contextmanager
def enter_room() -> Iterator[Room]:
    """A room that this process and its children use. Their models stay where they were."""
    models = {"KREO_MODELS_DIR": str(Home.find().models)}
    with open_room() as room, patch.dict(os.environ, room.variables | models):
        yield room


def record_voices(sentences: Sequence[str]) -> list[list[Samples]]:
    """The sentences in each installed voice, the same every time."""
    home = Home.find()
    if not (names := installed_voices(home)):
        raise RuntimeError("Run `kreo setup voice` first.")
    return [
        [USER_VOLUME * voice.speak(text, HEARING_RATE, steady=True) for text in sentences]
        for voice in (Synthesiser(voice_paths(home, name)[1]) for name in names)
    ]


def wait_for(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("What was waited for didn't happen.")
        time.sleep(0.05)
