"""Kreo's own sounds, for where a toast brings none."""

import math
import shutil
import sys
import wave
from array import array
from pathlib import Path

from kreo.config.home import Home
from kreo.desktop.children import run_child
from kreo.desktop.toasts import Sound

_RATE = 22_050
_NOTE_SECONDS = 0.35
_RISING_HERTZ = (784, 1047, 0)
_TUNES = {"chime": _RISING_HERTZ, "alarm": _RISING_HERTZ * 8}
_PLAYERS = ("paplay", "pw-play", "aplay", "afplay")


async def play(home: Home, sound: Sound) -> None:
    """Raises OSError if it can't. Looking for the speakers each time survives a replug."""
    if sound == "none":
        return
    path = home.data / "desktop" / f"{sound}.wav"
    if not path.is_file():
        _record(path, _TUNES[sound])
    if sys.platform == "win32":
        import winsound

        try:
            winsound.PlaySound(str(path), winsound.SND_FILENAME | winsound.SND_ASYNC)
        except RuntimeError:
            raise OSError("Windows has nothing to play it on") from None
    else:
        for player in filter(None, map(shutil.which, _PLAYERS)):
            async with run_child([player, path]) as child:
                if await child.wait() == 0:
                    return
        raise OSError("No program could play it")


def _record(path: Path, tune: tuple[int, ...]) -> None:
    moments = [step / _RATE for step in range(int(_RATE * _NOTE_SECONDS))]
    notes = {hertz: array("h", (_ring(hertz, at) for at in moments)) for hertz in set(tune)}
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, _RATE, 0, "NONE", ""))
        file.writeframes(b"".join(notes[hertz] for hertz in tune))


def _ring(hertz: int, seconds: float) -> int:
    # It swells for an instant and dies away, since a sudden edge would click.
    loudness = min(seconds * 200, 1) * (1 - seconds / _NOTE_SECONDS) ** 2
    return int(20_000 * loudness * math.sin(math.tau * hertz * seconds))
