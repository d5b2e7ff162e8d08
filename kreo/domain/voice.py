"""What Kreo's own microphone and speaker are doing."""

from typing import Literal

from kreo.domain.value import Value

VoiceState = Literal["idle", "waiting", "starting", "listening", "thinking", "speaking"]
"""`waiting` is for the wake phrase, and `starting` while the models load: too early to talk."""

VoiceActivity = Literal["conversation", "dictation", "meter", "sample", "announcement"]
"""`conversation` is voice mode."""


class VoiceStatus(Value):
    state: VoiceState = "idle"
    activity: VoiceActivity | None = None
    microphone_open: bool = False
    conversation_id: str | None = None
    """Where voice mode is talking. A new conversation has no id until its first message."""
    problem: str | None = None
    """Why voice last stopped or couldn't start. The next attempt clears it."""


class VoiceChanged(Value):
    type: Literal["voice"] = "voice"
    status: VoiceStatus


class MicrophoneLevel(Value):
    """About ten a second while Kreo listens, but none while it waits for the wake phrase."""

    type: Literal["level"] = "level"
    level: float
    """From 0, which is -60 dB or less, to 1, which is full scale."""


class AudioDevices(Value):
    """By the names that the settings take."""

    microphones: tuple[str, ...] = ()
    speakers: tuple[str, ...] = ()
