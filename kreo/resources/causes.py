"""The reasons for the model to sleep that one set of readings shows, however briefly."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from kreo.config.settings import ResourceSettings
from kreo.resources.readings import Program, Readings, name_key

Kind = Literal["listed", "full_screen", "gpu", "video_memory", "memory", "battery"]

_VIDEO_MEMORY_SHARE = 0.5
# These fill the screen or load the GPU only to show a video, a desktop or an overlay.
_BYSTANDERS = (
    *("chrome", "chromium", "msedge", "msedgewebview2", "firefox", "brave", "opera", "vivaldi"),
    *("vlc", "mpv", "mpc-hc", "mpc-hc64", "mpc-be", "mpc-be64", "potplayermini64", "kodi", "plex"),
    *("wmplayer", "microsoft.media.player", "video.ui", "powerpnt", "zoom", "ms-teams"),
    *("dwm", "csrss", "system", "explorer", "lockapp", "xorg", "xwayland", "gnome-shell"),
    *("kwin_x11", "kwin_wayland", "nvidia overlay", "nvidia share", "gamebar", "gameoverlayui"),
    *("discord", "radeonsoftware", "rtss"),
)
_WORDS: dict[Kind, str] = {
    "listed": "{program} {is_} running",
    "full_screen": "{program} {is_} running full screen",
    "gpu": "{program} {is_} using the GPU",
    "video_memory": "{program} {is_} using most of the GPU's memory",
    "memory": "memory {is_} running short",
    "battery": "the battery {is_} low",
}


@dataclass(frozen=True)
class Cause:
    kind: Kind
    program: str | None = None

    @property
    def is_game(self) -> bool:
        return self.kind in ("listed", "full_screen", "gpu")

    def describe(self, *, past: bool = False) -> str:
        program = self.program or "another program"
        return _WORDS[self.kind].format(program=program, is_="was" if past else "is")


def find_causes(
    readings: Readings, settings: ResourceSettings, *, may_be_own_load: bool
) -> Iterator[Cause]:
    """The most telling first."""
    if wanted := {name_key(name): name for name in settings.sleep_for}:
        for pid, program in (readings.programs or {}).items():
            for key in program.keys & wanted.keys():
                if not readings.is_own(pid):
                    yield Cause("listed", Program.named(wanted[key]).name)
    if settings.detect_games:
        yield from _find_games(readings, settings, may_be_own_load=may_be_own_load)
    # Kreo's own share is left out, or each sleep would end the very shortage that caused it.
    load, battery = readings.load, readings.battery
    if (
        load
        and (load.used_bytes - load.own_bytes) * 100 > settings.memory_percent * load.total_bytes
    ):
        yield Cause("memory")
    if battery and battery.is_unplugged and 0 < settings.battery_percent >= battery.percent:
        yield Cause("battery")


def _find_games(
    readings: Readings, settings: ResourceSettings, *, may_be_own_load: bool
) -> Iterator[Cause]:
    programs, screen, gpu = readings.programs or {}, readings.screen, readings.gpu

    def blame(kind: Kind, pid: int | None) -> Iterator[Cause]:
        if pid is not None and readings.is_own(pid):
            return
        program = None if pid is None else programs.get(pid)
        if not (program and program.is_among((*_BYSTANDERS, *settings.ignore))):
            yield Cause(kind, program.name if program else None)

    if screen and screen.is_exclusive and screen.is_covered:
        yield from blame("full_screen", screen.foreground_pid)
    if gpu is None:
        return
    # In a container the driver's pids aren't ours, so one that is unknown may be the model's.
    if gpu.percent_by_pid is not None:
        for pid, percent in gpu.percent_by_pid.items():
            if percent >= settings.gpu_percent and (pid in programs or not may_be_own_load):
                yield from blame("gpu", pid)
    elif (gpu.percent or 0) >= settings.gpu_percent:
        # Nothing says whose load it is, so any of the user's exceptions may be its source.
        is_excepted = any(program.is_among(settings.ignore) for program in programs.values())
        if not (may_be_own_load or is_excepted):
            yield from blame("gpu", screen.foreground_pid if screen and screen.is_covered else None)
    for pid, held_bytes in (gpu.bytes_by_pid or {}).items():
        if (
            pid in programs
            and gpu.total_bytes
            and held_bytes >= gpu.total_bytes * _VIDEO_MEMORY_SHARE
        ):
            yield from blame("video_memory", pid)
