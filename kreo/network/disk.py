"""The disk's side of a download: room, locks and checksums."""

import asyncio
import errno
import hashlib
import shutil
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from kreo.network.errors import DiskError
from kreo.network.progress import Progress, Report, describe_size

# The database lives on the same disk as a rule, and must still be able to save a reminder.
RESERVE_BYTES = 200_000_000
_BLOCK_BYTES = 4 << 20
_LOCK_POLL_SECONDS = 0.2
_MOVE_ADVICE = "Free some space, or set KREO_MODELS_DIR to a folder on another disk."


def size_of(path: Path) -> int:
    """0 where there is no file."""
    try:
        return path.stat().st_size if path.is_file() else 0
    except OSError:
        return 0


def free_bytes(folder: Path) -> int:
    """The folder need not exist yet. A disk that isn't there has no room."""
    for place in (folder, *folder.parents):
        try:
            return shutil.disk_usage(place).free
        except OSError:
            continue
    return 0


def require_room(folder: Path, size_bytes: int, what: str) -> None:
    needed, free = size_bytes + RESERVE_BYTES, free_bytes(folder)
    if free < needed:
        raise DiskError(
            f"{what} needs {describe_size(needed)} free in {folder}, "
            f"which has {describe_size(free)}. {_MOVE_ADVICE}"
        )


@contextmanager
def explain_disk_failures(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno == errno.ENOSPC:
            raise DiskError(f"The disk that holds {path} is full. {_MOVE_ADVICE}") from None
        raise DiskError(f"Kreo can't write to {path}: {error.strerror or error}.") from None


@asynccontextmanager
async def hold_lock(target: Path, report: Report) -> AsyncIterator[None]:
    """Be the only one making `target`, in this process or any other."""
    target.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(target.with_name(f".{target.name}.lock"))
    while True:
        try:
            lock.acquire(blocking=False)
            break
        except Timeout:
            report(Progress(f"Waiting for another download of {target.name}"))
            await asyncio.sleep(_LOCK_POLL_SECONDS)
    try:
        yield
    finally:
        lock.release()


async def hash_file(path: Path, report: Report, *, name: str = "", git_blob: bool = False) -> str:
    """The SHA-256 of a file, or the SHA-1 that git would give it."""
    with await asyncio.to_thread(path.open, "rb") as file:
        size = file.seek(0, 2)
        file.seek(0)
        digest = hashlib.sha1(b"blob %d\0" % size) if git_blob else hashlib.sha256()
        while block := await asyncio.to_thread(file.read, _BLOCK_BYTES):
            await asyncio.to_thread(digest.update, block)
            report(Progress(f"Checking {name or path.name}", file.tell(), size))
    return digest.hexdigest()
