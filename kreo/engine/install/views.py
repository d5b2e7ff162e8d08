"""What clients are told about models and their set-up."""

from typing import Literal

from kreo.domain.model import ModelStatus
from kreo.domain.value import Value


class CatalogueModel(Value):
    id: str
    name: str
    description: str
    download_bytes: int
    """Approximate."""
    default: bool
    starter: bool
    installed: bool
    fit: Literal["gpu", "cpu", "too_big"]
    """Where it would run on this machine, judged by the size of its memories."""


class InstalledModel(Value):
    id: str
    name: str
    size_bytes: int
    chosen: bool
    removable: bool
    """False for the user's own file."""


class EngineOffer(Value):
    installed: bool
    name: str
    """The llama-server in use, or else the build that would be fetched."""
    download_bytes: int
    """Approximate, and 0 once it is installed."""


class EmbedderOffer(Value):
    installed: bool
    download_bytes: int
    """Approximate."""


class Download(Value):
    part: Literal["model", "embedder", "voice"]
    model: str | None
    """What was asked for. Asking for it again resumes."""
    name: str
    state: Literal["running", "failed"]
    step: str
    """What is happening now, such as "Downloading Qwen3-4B-Q4_K_M.gguf"."""
    done_bytes: int = 0
    total_bytes: int | None = None
    """Of this step. None while the step can't be measured."""
    error: str | None = None
    fallback: str | None = None
    """After a failure, the id of the catalogue's model to offer instead."""


class ModelsOverview(Value):
    status: ModelStatus
    url: str | None
    """The `model.url` setting. While it is set, no model here is used."""
    installed: list[InstalledModel]
    catalogue: list[CatalogueModel]
    engine: EngineOffer
    embedder: EmbedderOffer
    download: Download | None
    gpu: str | None
    folder: str
    free_bytes: int
    offline: bool
