"""The models that Kreo offers by name."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Entry:
    id: str
    name: str
    description: str
    repository: str
    file: str
    """The GGUF's name: in the repository, or for the starter once it is converted."""
    download_bytes: int
    """Approximate. The hub gives the exact size before a download starts."""


DEFAULT = Entry(
    "qwen3-4b",
    "Qwen3 4B",
    "The default, chosen for a graphics card with 4 GB. It can think before it answers.",
    "Qwen/Qwen3-4B-GGUF",
    "Qwen3-4B-Q4_K_M.gguf",
    2_500_000_000,
)
STARTER = Entry(
    "starter",
    "SmolLM2 360M",
    "A starter: small enough for any computer, but its answers are simple and often wrong.",
    "HuggingFaceTB/SmolLM2-360M-Instruct",
    "SmolLM2-360M-Instruct-Q8_0.gguf",
    726_000_000,
)
CATALOGUE = (
    DEFAULT,
    Entry(
        "qwen3-1.7b",
        "Qwen3 1.7B",
        "Smaller than the default, for a computer without a graphics card.",
        "Qwen/Qwen3-1.7B-GGUF",
        "Qwen3-1.7B-Q8_0.gguf",
        1_830_000_000,
    ),
    Entry(
        "qwen3-8b",
        "Qwen3 8B",
        "Larger than the default, for a graphics card with 8 GB or more.",
        "Qwen/Qwen3-8B-GGUF",
        "Qwen3-8B-Q4_K_M.gguf",
        5_030_000_000,
    ),
    STARTER,
)
