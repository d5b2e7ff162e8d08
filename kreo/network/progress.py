from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Progress:
    step: str
    done_bytes: int = 0
    total_bytes: int | None = None


Report = Callable[[Progress], None]
"""Called on the event loop's thread, and often."""


def describe_size(size_bytes: int) -> str:
    if size_bytes >= 999_500_000:
        return f"{size_bytes / 1e9:.1f} GB"
    if size_bytes >= 999_500:
        return f"{size_bytes / 1e6:.0f} MB"
    return f"{size_bytes / 1e3:.0f} kB"
