"""The speech models. A download's progress, and cancelling it, are under `/api/models`."""

import asyncio
from functools import partial

from fastapi import APIRouter
from pydantic import Field

from kreo.api.dependencies import ServicesDep
from kreo.api.routes.tasks import Body
from kreo.engine.install.views import Download
from kreo.speech.install.catalogue import find_entry
from kreo.speech.install.fetching import fetch_voice, wanted_voice
from kreo.speech.install.files import installed_voices
from kreo.speech.install.overview import SpeechModels, describe_speech_models

router = APIRouter()


class VoiceChoice(Body):
    voice: str | None = Field(default=None, max_length=100)
    """An id from the list. By default, the voice in the settings, or else Kreo's usual one."""


@router.get("/api/speech/models")
async def get_speech_models(services: ServicesDep) -> SpeechModels:
    return await asyncio.to_thread(describe_speech_models, services.configuration)


@router.post("/api/speech/models")
async def download_speech_models(choice: VoiceChoice, services: ServicesDep) -> SpeechModels:
    """Starts to download a voice, and the recogniser if it is missing. It chooses nothing."""
    configuration = services.configuration
    voice = choice.voice or wanted_voice(configuration)
    name = voice if voice in installed_voices(configuration.home) else find_entry(voice).name
    services.models.download(
        Download(part="voice", model=voice, name=f"the voice {name}", state="running", step=""),
        partial(fetch_voice, configuration, voice),
    )
    return await get_speech_models(services)
