"""Voice as the terminal sees it. The microphone and the speaker are the agent's."""

from contextlib import suppress

from textual.content import Content

from kreo.cli.terminal.connection import request
from kreo.cli.terminal.transcript import Transcript
from kreo.domain.errors import KreoError
from kreo.domain.voice import VoiceState, VoiceStatus

_STATES: dict[VoiceState, str] = {
    "waiting": "waiting for “Hey Kreo”",
    "starting": "getting ready",
    "listening": "listening",
    "thinking": "thinking",
    "speaking": "speaking",
}


class VoiceControl:
    def __init__(self) -> None:
        self.status = VoiceStatus()
        self._talking_in: Transcript | None = None
        """Where this terminal started voice mode, while that lasts."""
        self._is_dictating = False

    def note(self, status: VoiceStatus) -> bool:
        """True if voice mode has just given this terminal's conversation its id."""
        before, self.status = self.status, status
        transcript = self._talking_in
        if before.activity == "conversation" and status.activity != "conversation":
            self._talking_in = None
        if transcript and transcript.conversation_id is None and status.conversation_id:
            transcript.conversation_id = status.conversation_id
            return True
        return False

    async def switch(self, transcript: Transcript, *, thinking: bool) -> None:
        if self.status.activity == "conversation":
            await self.stop()
        else:
            await self._converse(transcript, thinking=thinking)

    async def join(self, transcript: Transcript, *, thinking: bool) -> None:
        """For when a typed message starts the conversation that voice mode was waiting to."""
        if transcript is self._talking_in:
            await self._converse(transcript, thinking=thinking)

    async def dictate(self) -> str:
        """Asked a second time, it gives up."""
        if self._is_dictating:
            await self.stop()
            return ""
        self._is_dictating = True
        try:
            return str((await request("POST", "/api/speech/listen"))["text"])
        finally:
            self._is_dictating = False

    async def stop(self) -> None:
        await request("POST", "/api/speech/stop")

    async def leave(self) -> None:
        """Ends what this terminal began, so that no microphone stays open behind it."""
        if self._talking_in or self._is_dictating:
            self._talking_in = None
            with suppress(KreoError):
                await self.stop()

    def describe(self) -> Content:
        doing = _STATES.get(self.status.state, "")
        if self.status.microphone_open:
            return Content.assemble((f" Microphone open: {doing} ", "reverse $text-warning"), "  ")
        return Content.styled(f"Voice: {doing}  " if self.status.activity else "", "$text-accent")

    async def _converse(self, transcript: Transcript, *, thinking: bool) -> None:
        mode = {
            "conversation_id": transcript.conversation_id,
            "off_the_record": transcript.off_the_record,
            "thinking": thinking,
        }
        self._talking_in = transcript
        try:
            await request("POST", "/api/speech/conversation", mode)
        except KreoError:
            self._talking_in = None
            raise
        # Replacing an earlier voice mode looked like the end of this one.
        self._talking_in = transcript
