"""Where the speech models are. It imports nothing heavy."""

from dataclasses import dataclass
from pathlib import Path

from kreo.config.home import Home
from kreo.config.settings import Settings
from kreo.speech.install.catalogue import VOICES


@dataclass(frozen=True)
class VoiceFiles:
    recogniser: Path
    """A folder that faster-whisper can load."""
    voice: Path
    """A Piper model, with its `.onnx.json` beside it."""


def recogniser_folder(home: Home) -> Path:
    return home.models / "recogniser"


def voice_paths(home: Home, voice: str) -> tuple[Path, Path]:
    """Its configuration, then its model."""
    folder = home.models / "voices"
    return folder / f"{voice}.onnx.json", folder / f"{voice}.onnx"


def has_recogniser(home: Home) -> bool:
    # Without its tokenizer, faster-whisper would fetch one from the hub.
    names = ("model.bin", "config.json", "tokenizer.json")
    return all((recogniser_folder(home) / name).is_file() for name in names)


def installed_voices(home: Home) -> list[str]:
    """The catalogue's first, then any that the user has put in the folder."""
    found = sorted(path.stem for path in (home.models / "voices").glob("*.onnx"))
    candidates = dict.fromkeys([*(entry.id for entry in VOICES), *found])
    return [voice for voice in candidates if all(map(Path.is_file, voice_paths(home, voice)))]


def voice_in_use(home: Home, settings: Settings) -> str | None:
    """A chosen voice that is missing gives way to another, so that reminders are still said."""
    installed = installed_voices(home)
    return settings.voice.name if settings.voice.name in installed else next(iter(installed), None)


def find_voice_files(home: Home, settings: Settings) -> VoiceFiles | None:
    voice = voice_in_use(home, settings)
    if voice is None or not has_recogniser(home):
        return None
    return VoiceFiles(recogniser_folder(home), voice_paths(home, voice)[1])
