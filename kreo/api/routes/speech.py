"""The agent's own microphone and speaker. No audio passes through here."""

import asyncio

from fastapi import APIRouter, Request
from pydantic import Field

from kreo.api.dependencies import ServicesDep
from kreo.api.routes.tasks import Body
from kreo.domain.value import Value
from kreo.domain.voice import AudioDevices, VoiceStatus

router = APIRouter()


class Transcript(Value):
    text: str
    """Empty if nothing was said."""


class VoiceMode(Body):
    conversation_id: str | None = Field(default=None, max_length=100)
    """None starts a new conversation."""
    off_the_record: bool = False
    thinking: bool = False


class Utterance(Body):
    text: str = Field(min_length=1, max_length=5000)


@router.get("/api/speech")
async def get_voice_status(services: ServicesDep) -> VoiceStatus:
    return services.voice.status


@router.get("/api/speech/devices")
async def list_audio_devices(services: ServicesDep) -> AudioDevices:
    return await services.voice.find_devices()


@router.post("/api/speech/listen")
async def listen(request: Request, services: ServicesDep) -> Transcript:
    """Records one utterance. A client that gives up closes the microphone."""
    listening = asyncio.create_task(services.voice.listen())
    leaving = asyncio.create_task(_wait_until_gone(request))
    try:
        await asyncio.wait([listening, leaving], return_when=asyncio.FIRST_COMPLETED)
        return Transcript(text=listening.result() if listening.done() else "")
    finally:
        listening.cancel()
        leaving.cancel()


@router.post("/api/speech/conversation")
async def start_voice_mode(mode: VoiceMode, services: ServicesDep) -> VoiceStatus:
    """Answers once Kreo is listening."""
    await services.voice.converse(
        mode.conversation_id, off_the_record=mode.off_the_record, thinking=mode.thinking
    )
    return services.voice.status


@router.post("/api/speech/say")
async def say(utterance: Utterance, services: ServicesDep) -> VoiceStatus:
    """Answers once it has been said."""
    await services.voice.say(utterance.text)
    return services.voice.status


@router.post("/api/speech/meter")
async def start_level_meter(services: ServicesDep) -> VoiceStatus:
    """Sends `level` updates over the socket for 30 seconds, and recognises nothing."""
    await services.voice.measure()
    return services.voice.status


@router.post("/api/speech/stop")
async def stop_voice(services: ServicesDep) -> VoiceStatus:
    """Ends voice mode, dictation, speaking or the meter. The wake phrase is a setting."""
    await services.voice.stop()
    return services.voice.status


async def _wait_until_gone(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
