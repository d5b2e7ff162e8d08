"""The checks of `kreo doctor` for voice."""

import asyncio

from kreo.cli.findings import Finding
from kreo.cli.progress_display import ProgressDisplay
from kreo.config.configuration import Configuration
from kreo.domain.errors import KreoError
from kreo.speech.install.fetching import RECOGNISER_ID, inspect_part, wanted_voice

_SET_UP = "Run `kreo setup voice`."


def check_speech_models(configuration: Configuration) -> Finding:
    voice = wanted_voice(configuration)
    with ProgressDisplay() as display:
        states = {
            name: asyncio.run(inspect_part(configuration.home, part, display))
            for name, part in (("The recogniser", RECOGNISER_ID), (f"The voice {voice}", voice))
        }
    if set(states.values()) == {"sound"}:
        return Finding("ok", f"Whisper, and the voice {voice}")
    if set(states.values()) == {"missing"}:
        return Finding("note", "Not set up. Kreo works by text.", _SET_UP)
    faults = [f"{name} is {state}." for name, state in states.items() if state != "sound"]
    return Finding("FAULT", " ".join(faults), _SET_UP)


def check_audio_devices(configuration: Configuration) -> Finding:
    """Never a fault, since text works without them. It opens neither."""
    from kreo.speech.worker.devices import Kind, find_devices, match_name

    wanted = configuration.settings.voice
    try:
        devices = find_devices()
    except KreoError as error:
        return Finding("note", str(error))
    sides: dict[Kind, tuple[str | None, tuple[str, ...]]] = {
        "microphone": (wanted.microphone, devices.microphones),
        "speaker": (wanted.speaker, devices.speakers),
    }
    for kind, (name, found) in sides.items():
        if not found:
            return Finding("note", f"No {kind} was found.", "Plug one in, to use voice.")
        if name:
            try:
                match_name(kind, name, dict.fromkeys(found, 0))
            except KreoError as error:
                return Finding("note", str(error))
    names = (name or f"the system's {kind}" for kind, (name, _) in sides.items())
    return Finding("ok", f"Using {' and '.join(names)}")
