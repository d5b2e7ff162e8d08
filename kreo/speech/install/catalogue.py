"""The speech models that Kreo offers."""

from dataclasses import dataclass

from kreo.domain.errors import InvalidInputError


@dataclass(frozen=True)
class Recogniser:
    name: str
    repository: str
    files: tuple[str, ...]
    download_bytes: int
    """Approximate."""


RECOGNISER = Recogniser(
    "Whisper base.en",
    "Systran/faster-whisper-base.en",
    ("config.json", "tokenizer.json", "vocabulary.txt", "model.bin"),
    148_000_000,
)
FALLBACK_RECOGNISER = Recogniser(
    "Whisper base",
    "openai/whisper-base",
    (
        "config.json",
        "generation_config.json",
        "preprocessor_config.json",
        "tokenizer.json",
        "model.safetensors",
    ),
    293_000_000,
)
"""The publisher's own weights, which have to be converted."""

VOICES_REPOSITORY = "rhasspy/piper-voices"


@dataclass(frozen=True)
class VoiceEntry:
    id: str
    name: str
    description: str
    download_bytes: int
    """Approximate."""

    @property
    def hub_path(self) -> str:
        locale, speaker, quality = self.id.split("-")
        return f"{locale.partition('_')[0]}/{locale}/{speaker}/{quality}/{self.id}.onnx"


VOICES = (
    VoiceEntry("en_US-ljspeech-medium", "Linda", "An American woman.", 64_000_000),
    VoiceEntry("en_US-john-medium", "John", "An American man.", 64_000_000),
    VoiceEntry("en_GB-cori-high", "Cori", "A British woman. Slower to start.", 114_000_000),
)
DEFAULT_VOICE = VOICES[0]


def find_entry(voice: str) -> VoiceEntry:
    if entry := next((entry for entry in VOICES if entry.id == voice), None):
        return entry
    known = ", ".join(entry.id for entry in VOICES)
    raise InvalidInputError(f"Kreo can't download the voice {voice!r}. It offers: {known}.")
