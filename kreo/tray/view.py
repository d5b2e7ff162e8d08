"""What the tray shows for each state of Kreo."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from kreo.desktop.artwork import Look
from kreo.domain.model import ModelStatus
from kreo.domain.tasks import InboxEntry
from kreo.domain.voice import VoiceStatus
from kreo.notices.composing import one_line

Command = Literal[
    "open", "quick", "talk", "pause", "resume", "wake", "sleep", "mute", "autostart", "quit"
]

_LINE_CHARACTERS = 56


@dataclass(frozen=True)
class MenuItem:
    label: str
    command: Command | None = None
    """With none, the item is only there to be read."""
    checked: bool | None = None


SEPARATOR = MenuItem("")


@dataclass(frozen=True)
class Situation:
    model: ModelStatus
    inbox: Sequence[InboxEntry] = ()
    thinking: bool = False
    paused: bool = False
    muted: bool = False
    autostart: bool = False
    voice: VoiceStatus = field(default_factory=VoiceStatus)
    hotkeys: Mapping[Command, str] = field(default_factory=dict)
    """The keys that Kreo holds."""


@dataclass(frozen=True)
class TrayView:
    look: Look
    waiting: int
    tooltip: str
    menu: tuple[MenuItem, ...]


def view_tray(situation: Situation, *, windows: bool) -> TrayView:
    look = _choose_look(situation)
    lines = [_describe(situation, look)]
    if inbox := situation.inbox:
        lines.append(f"{len(inbox)} waiting: {inbox[0].text}")
    lines = [one_line(line, _LINE_CHARACTERS) for line in lines]
    talking = situation.voice.activity == "conversation"
    awake = situation.model.state in ("ready", "starting")
    menu = (
        *(MenuItem(line) for line in lines),
        SEPARATOR,
        MenuItem("Open Kreo", "open"),
        _offer("Quick ask", "quick", situation),
        _offer("End voice mode" if talking else "Talk to Kreo", "talk", situation),
        SEPARATOR,
        MenuItem("Pause the model", "resume" if situation.paused else "pause", situation.paused),
        MenuItem("Sleep the model", "sleep") if awake else MenuItem("Wake the model", "wake"),
        MenuItem("Mute", "mute", situation.muted),
        MenuItem(
            "Start with Windows" if windows else "Start at sign-in",
            "autostart",
            situation.autostart,
        ),
        SEPARATOR,
        MenuItem("Quit", "quit"),
    )
    return TrayView(look, len(situation.inbox), "\n".join(["Kreo", *lines]), menu)


def _offer(label: str, command: Command, situation: Situation) -> MenuItem:
    keys = situation.hotkeys.get(command)
    return MenuItem(f"{label} ({keys.title()})" if keys else label, command)


def _choose_look(situation: Situation) -> Look:
    # Nothing may hide an open microphone.
    if situation.voice.microphone_open:
        return "listening"
    if situation.thinking or situation.model.state == "starting":
        return "thinking"
    if situation.paused:
        return "paused"
    return "sleeping" if situation.model.state == "sleeping" else "ready"


def _describe(situation: Situation, look: Look) -> str:
    model = situation.model
    if situation.voice.microphone_open:
        waiting = situation.voice.state == "waiting"
        return "Microphone open" + ", for “Hey Kreo”" * waiting
    if situation.thinking:
        return "Thinking"
    if model.state == "starting":
        return "Loading the model"
    if model.state != "ready" and model.reason:
        return model.reason.partition(". ")[0].removesuffix(".")
    return look.capitalize()
