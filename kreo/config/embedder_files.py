"""Where `kreo setup embedder` puts the sentence embedder."""

from pathlib import Path
from typing import NamedTuple

from kreo.config.home import Home


class EmbedderFiles(NamedTuple):
    model: Path
    tokenizer: Path


def embedder_paths(home: Home) -> EmbedderFiles:
    folder = home.models / "embedder"
    return EmbedderFiles(folder / "model.onnx", folder / "tokenizer.json")


def find_embedder(home: Home) -> EmbedderFiles | None:
    files = embedder_paths(home)
    return files if all(path.is_file() for path in files) else None
