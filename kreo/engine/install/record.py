"""What set-up has put in the models folder. It is kept there, so that the folder can be moved."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock
from pydantic import BaseModel, ValidationError

from kreo.config.files import replace_file


class RecordedModel(BaseModel):
    name: str
    path: str
    size_bytes: int
    sha256: str


class RecordedServer(BaseModel):
    name: str
    path: str


class Record(BaseModel):
    """Paths are relative to the models folder, with forward slashes."""

    models: dict[str, RecordedModel] = {}
    """By id: a catalogue entry's, or `owner/repository/file.gguf`."""
    chosen: str | None = None
    server: RecordedServer | None = None


def record_file(folder: Path) -> Path:
    return folder / "installed.json"


def read_record(folder: Path) -> Record:
    """A damaged record counts as empty: set-up finds the files again and writes a new one."""
    try:
        return Record.model_validate_json(record_file(folder).read_bytes())
    except (OSError, ValidationError):
        return Record()


@contextmanager
def edit_record(folder: Path) -> Iterator[Record]:
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "installed.lock"):
        record = read_record(folder)
        yield record
        replace_file(record_file(folder), record.model_dump_json(indent=2) + "\n")
