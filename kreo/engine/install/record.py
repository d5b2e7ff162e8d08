"""What set-up has put in the models folder. It is kept there, so that the folder can be moved."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock
from pydantic import BaseModel, ValidationError

from kreo.config.files import replace_file
from kreo.network.disk import explain_disk_failures, hash_file, size_of
from kreo.network.progress import Report


class RecordedFile(BaseModel):
    name: str
    path: str
    size_bytes: int
    sha256: str


class RecordedServer(BaseModel):
    name: str
    path: str


class Record(BaseModel):
    """Paths are relative to the models folder, with forward slashes."""

    models: dict[str, RecordedFile] = {}
    """By id: a catalogue entry's, or `owner/repository/file.gguf`."""
    chosen: str | None = None
    server: RecordedServer | None = None
    embedder: list[RecordedFile] = []
    speech: dict[str, list[RecordedFile]] = {}
    """The recogniser's files, and each voice's by its id."""


def _record_file(folder: Path) -> Path:
    return folder / "installed.json"


def read_record(folder: Path) -> Record:
    """A damaged record counts as empty, so that set-up can write a new one."""
    try:
        return Record.model_validate_json(_record_file(folder).read_bytes())
    except (OSError, ValidationError):
        return Record()


@contextmanager
def edit_record(folder: Path) -> Iterator[Record]:
    with explain_disk_failures(folder), FileLock(folder / ".installed.lock"):
        record = read_record(folder)
        yield record
        replace_file(_record_file(folder), record.model_dump_json(indent=2) + "\n")


async def measure_file(folder: Path, path: Path, name: str, report: Report) -> RecordedFile:
    return RecordedFile(
        name=name,
        path=path.relative_to(folder).as_posix(),
        sha256=await hash_file(path, report),
        size_bytes=size_of(path),
    )


def is_present(folder: Path, file: RecordedFile) -> bool:
    return size_of(folder / file.path) == file.size_bytes


async def is_intact(folder: Path, file: RecordedFile, report: Report) -> bool:
    """A model that is damaged in the middle loads and answers wrongly, so only this can tell."""
    try:
        return await hash_file(folder / file.path, report) == file.sha256
    except OSError:
        return False
