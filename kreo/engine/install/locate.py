"""Which model and which llama-server Kreo would run."""

import shutil
from pathlib import Path

from kreo.config.configuration import Configuration
from kreo.engine.install.record import read_record


def find_model(configuration: Configuration) -> Path | None:
    """`model.path` even if it is missing, so that the mistake is reported. Else set-up's choice."""
    home = configuration.home
    if path := configuration.settings.model.path:
        return home.root / expand_user(path)
    record = read_record(home.models)
    chosen = record.models.get(record.chosen or "")
    return _existing(home.models / chosen.path) if chosen else None


def find_server(configuration: Configuration) -> Path | None:
    return find_own_server(configuration) or find_server_on_path()


def find_own_server(configuration: Configuration) -> Path | None:
    """`model.server` even if it is missing. Else the one that set-up put in place."""
    home = configuration.home
    if path := configuration.settings.model.server:
        return _on_path(str(path)) or home.root / expand_user(path)
    server = read_record(home.models).server
    return _existing(home.models / server.path) if server else None


def find_server_on_path() -> Path | None:
    return _on_path("llama-server")


def expand_user(path: Path) -> Path:
    try:
        return path.expanduser()
    except RuntimeError:
        return path


def _on_path(program: str) -> Path | None:
    found = shutil.which(program)
    return Path(found).absolute() if found else None


def _existing(path: Path) -> Path | None:
    return path if path.is_file() else None
