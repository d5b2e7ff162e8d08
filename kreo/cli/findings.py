from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Finding:
    level: Literal["ok", "note", "FAULT"]
    """A note is for what is missing by choice, or not set up yet."""
    text: str
    fix: str | None = None
