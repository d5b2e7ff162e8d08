"""What the Voice page is told about the speech models."""

from kreo.config.configuration import Configuration
from kreo.domain.value import Value
from kreo.speech.install.catalogue import RECOGNISER, VOICES
from kreo.speech.install.files import has_recogniser, installed_voices, voice_in_use


class VoiceOffer(Value):
    id: str
    """As the `voice.name` setting takes it."""
    name: str
    description: str
    installed: bool
    download_bytes: int
    """Approximate. It includes the recogniser, while that is missing."""


class SpeechModels(Value):
    ready: bool
    """Whether Kreo has what it needs to listen and speak."""
    voice: str | None
    """The id of the one in use."""
    voices: list[VoiceOffer]


def describe_speech_models(configuration: Configuration) -> SpeechModels:
    home = configuration.home
    installed, listens = installed_voices(home), has_recogniser(home)
    shared_bytes = 0 if listens else RECOGNISER.download_bytes
    offers = {
        entry.id: VoiceOffer(
            id=entry.id,
            name=entry.name,
            description=entry.description,
            installed=entry.id in installed,
            download_bytes=shared_bytes + (0 if entry.id in installed else entry.download_bytes),
        )
        for entry in VOICES
    }
    own = [
        VoiceOffer(
            id=voice,
            name=voice,
            description="Your own.",
            installed=True,
            download_bytes=shared_bytes,
        )
        for voice in installed
        if voice not in offers
    ]
    return SpeechModels(
        ready=listens and bool(installed),
        voice=voice_in_use(home, configuration.settings),
        voices=[*offers.values(), *own],
    )
