"""What this computer can run."""

import ctypes.util
import functools
import platform
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import psutil

if sys.platform == "win32":
    _NO_WINDOW = subprocess.CREATE_NO_WINDOW
else:
    _NO_WINDOW = 0

# Beyond its weights, a model needs room for a context of the default size and for working.
_RUNNING_EXTRA_BYTES = 1_200_000_000
# The share of the memory that the system and the user's other programs can spare.
_SPARE_MEMORY = 0.7
_NVIDIA_SECONDS = 10


@dataclass(frozen=True)
class Gpu:
    name: str
    memory_bytes: int


@dataclass(frozen=True)
class Machine:
    system: str
    """As `sys.platform` names it."""
    processor: str
    """Such as x64 or arm64, as llama.cpp's releases name them."""
    memory_bytes: int
    nvidia: Gpu | None = None
    vulkan: bool = False

    def judge_fit(self, model_bytes: int) -> Literal["gpu", "cpu", "too_big"]:
        needed = model_bytes + _RUNNING_EXTRA_BYTES
        video_bytes = self.nvidia.memory_bytes if self.nvidia else 0
        if needed <= video_bytes:
            return "gpu"
        return "cpu" if needed <= video_bytes + self.memory_bytes * _SPARE_MEMORY else "too_big"

    def describe_gpu(self) -> str | None:
        if self.nvidia:
            return f"{self.nvidia.name}, {self.nvidia.memory_bytes / 2**30:.0f} GB"
        return "Graphics with Vulkan" if self.vulkan else None


@functools.cache
def inspect_machine() -> Machine:
    """The first call runs programs, so keep it off the event loop."""
    processor = platform.machine().lower()
    return Machine(
        system=sys.platform,
        processor={"amd64": "x64", "x86_64": "x64", "aarch64": "arm64"}.get(processor, processor),
        memory_bytes=psutil.virtual_memory().total,
        nvidia=_find_nvidia(),
        vulkan=_has_vulkan(),
    )


def _find_nvidia() -> Gpu | None:
    if not (program := shutil.which("nvidia-smi")):
        return None
    try:
        listing = subprocess.run(
            [program, "--query-gpu=name,memory.total", "--format=csv,noheader,nounits"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_NVIDIA_SECONDS,
            creationflags=_NO_WINDOW,
            check=True,
        ).stdout
    except (OSError, subprocess.SubprocessError):
        return None
    rows = [line.rpartition(", ") for line in listing.splitlines()]
    cards = [
        Gpu(name, int(mebibytes) << 20) for name, _, mebibytes in rows if mebibytes.isdecimal()
    ]
    return max(cards, key=lambda card: card.memory_bytes, default=None)


def _has_vulkan() -> bool:
    if sys.platform == "win32":
        return ctypes.util.find_library("vulkan-1") is not None
    else:
        return any(Path("/dev/dri").glob("renderD*")) and bool(ctypes.util.find_library("vulkan"))
