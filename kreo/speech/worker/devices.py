"""Microphones and speakers, by name."""

import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from types import ModuleType
from typing import Any, Literal

from kreo.domain.errors import KreoError
from kreo.domain.voice import AudioDevices
from kreo.speech.worker.sound import BLOCK_SECONDS, HEARING_RATE, PLAYING_RATE, Samples

Kind = Literal["microphone", "speaker"]

_DIRECTIONS = {"microphone": "input", "speaker": "output"}
_RATES = {"microphone": HEARING_RATE, "speaker": PLAYING_RATE}
#: A microphone hands over each block at once, whatever its buffer. A speaker's buffer is a delay.
_BUFFER_SECONDS = {"microphone": 0.1, "speaker": 0.06}
_CHECK_SECONDS = 0.25
#: Counted in checks, since a clock would also count the time that this process was held up.
_MOST_CHECKS_WITHOUT_SOUND = 12


class DeviceError(KreoError):
    pass


class Stream:
    def __init__(self, kind: Kind, name: str | None, on_block: Callable[[Samples], None]) -> None:
        """`on_block` reads or fills each block, on the sound system's own thread."""
        library = _load_portaudio()
        self._kind = kind
        self._checked_at = time.monotonic()
        self._checks_without_sound = 0

        def pass_on(block: Samples, *_: object) -> None:
            self._checks_without_sound = 0
            on_block(block[:, 0])

        opener = library.InputStream if kind == "microphone" else library.OutputStream
        try:
            self._stream = opener(
                device=_choose(kind, name),
                samplerate=_RATES[kind],
                blocksize=round(_RATES[kind] * BLOCK_SECONDS),
                channels=1,
                dtype="float32",
                latency=_BUFFER_SECONDS[kind],
                extra_settings=library.WasapiSettings(auto_convert=True) if _wasapi() else None,
                callback=pass_on,
            )
            self._stream.start()
        except library.PortAudioError as error:
            raise DeviceError(
                f"The {kind} can't be opened ({error.args[0]}). Another program may be holding"
                " it, or the system's privacy settings may forbid it."
            ) from None
        self.delay_seconds = float(self._stream.latency)

    def check(self) -> None:
        """Raises DeviceError once the device has gone. Some then just fall silent."""
        if time.monotonic() - self._checked_at < _CHECK_SECONDS:
            return
        self._checked_at = time.monotonic()
        self._checks_without_sound += 1
        if not self._stream.active or self._checks_without_sound > _MOST_CHECKS_WITHOUT_SOUND:
            raise DeviceError(f"The {self._kind} has stopped working. Is it still plugged in?")

    def close(self) -> None:
        self._stream.close(ignore_errors=True)


def refresh_devices() -> None:
    """PortAudio looks for devices only as it starts. No stream may be open."""
    if "sounddevice" in sys.modules:
        library = _load_portaudio()
        with suppress(library.PortAudioError):
            library._terminate()
        with _explaining():
            library._initialize()


def find_devices() -> AudioDevices:
    return AudioDevices(microphones=tuple(_find("microphone")), speakers=tuple(_find("speaker")))


def _load_portaudio() -> ModuleType:
    with _explaining():
        return import_module("sounddevice")


@contextmanager
def _explaining() -> Iterator[None]:
    try:
        yield
    except OSError:
        raise DeviceError(
            "Voice needs PortAudio, which isn't installed. On Debian or Ubuntu, install"
            " libportaudio2."
        ) from None
    except Exception as error:
        raise DeviceError(f"The sound system can't be started ({error}).") from None


def _wasapi() -> dict[str, Any] | None:
    """Windows lists each device under several interfaces. The older ones cut its name short."""
    interfaces = _load_portaudio().query_hostapis()
    return next((one for one in interfaces if "WASAPI" in one["name"] and one["devices"]), None)


def _find(kind: Kind) -> dict[str, int]:
    wasapi = _wasapi()
    return {
        device["name"].strip(): device["index"]
        for device in _load_portaudio().query_devices()
        if device[f"max_{_DIRECTIONS[kind]}_channels"]
        and (wasapi is None or device["index"] in wasapi["devices"])
    }


def _choose(kind: Kind, name: str | None) -> int:
    found = _find(kind)
    if name:
        return match_name(kind, name, found)
    if not found:
        raise DeviceError(f"No {kind} was found. Plug one in and try again.")
    library = _load_portaudio()
    interface = _wasapi() or library.query_hostapis(library.default.hostapi)
    default: int = interface[f"default_{_DIRECTIONS[kind]}_device"]
    return default if default in found.values() else next(iter(found.values()))


def match_name(kind: Kind, name: str, found: dict[str, int]) -> int:
    """No other device stands in, or what was meant for a headset would fill the room."""
    if name in found:
        return found[name]
    for other, index in found.items():
        if _without_port(other) == _without_port(name):
            return index
    raise DeviceError(
        f"The {kind} “{name}” isn't connected. Plug it in, or choose another on the Voice page."
    )


def _without_port(name: str) -> str:
    """In another socket, Windows makes it "(2- USB Audio)", and Linux "(hw:2,0)"."""
    return re.sub(r"(?<=\()\d+- |\s*\(hw:\d+,\d+\)", "", name).casefold()
