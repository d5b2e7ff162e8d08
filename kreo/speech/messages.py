"""What passes between the agent and the speech process, as lines of JSON. Audio never does."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from kreo.domain.value import Value
from kreo.domain.voice import AudioDevices

Hearing = Literal["nothing", "speech", "wake phrase"]


class FindDevices(Value):
    type: Literal["find devices"] = "find devices"


class Open(Value):
    """Answered by `Ready` or `Fault`. Opening what is already open leaves it undisturbed."""

    type: Literal["open"] = "open"
    uses_microphone: bool
    uses_speaker: bool
    microphone: str | None = None
    speaker: str | None = None
    recogniser: Path | None = None
    voice: Path | None = None
    hearing: Hearing = "nothing"
    speed: float = 1
    pause_seconds: float = 0.5
    cancels_echo: bool = False


class Listen(Value):
    type: Literal["listen"] = "listen"
    hearing: Hearing


class Speak(Value):
    """Joins the queue of what is to be said."""

    type: Literal["speak"] = "speak"
    text: str


class Mark(Value):
    """Answered by `Reached`, once all that came before it has been said."""

    type: Literal["mark"] = "mark"
    number: int


class Signal(Value):
    """`cue` plays a short tone. `resume` says that what was heard was not an interruption."""

    type: Literal["cue", "hush", "resume", "close"]


Command = Annotated[
    FindDevices | Open | Listen | Speak | Mark | Signal, Field(discriminator="type")
]


class Devices(Value):
    type: Literal["devices"] = "devices"
    devices: AudioDevices


class Ready(Value):
    type: Literal["ready"] = "ready"
    cancels_echo: bool


class Notice(Value):
    """After `talking`, Kreo is silent until a `Heard` has been answered by `hush` or `resume`."""

    type: Literal["microphone open", "talking", "sounding", "closed"]


class Level(Value):
    type: Literal["level"] = "level"
    level: float


class Heard(Value):
    type: Literal["heard"] = "heard"
    text: str
    """Empty for a noise."""
    woke: bool = False
    """It began with the wake phrase, which `text` leaves out."""
    began_over_kreo: bool = False
    outlasted_kreo: bool = True
    """It went on once the speaker was silent, so it can't be only an echo."""


class Reached(Value):
    type: Literal["reached"] = "reached"
    number: int


class Fault(Value):
    type: Literal["fault"] = "fault"
    problem: str
    of_device: bool = False
    """Plugging something in may cure it."""


Report = Devices | Ready | Notice | Level | Heard | Reached | Fault
TaggedReport = Annotated[Report, Field(discriminator="type")]
