"""Downloads that resume, are checked, and appear under their name only when whole."""

import asyncio
import glob
import os
from dataclasses import dataclass
from pathlib import Path

import httpx2

from kreo.network.clients import check_status, explain_failures
from kreo.network.disk import explain_disk_failures, hash_file, hold_lock, require_room, size_of
from kreo.network.errors import NetworkError
from kreo.network.progress import Progress, Report

# A byte range means nothing in a compressed body.
UNCOMPRESSED = {"Accept-Encoding": "identity"}
_FRUITLESS_ATTEMPTS = 3
_RETRY_SECONDS = 1.0
_GIT_DIGEST_LENGTH = 40


@dataclass(frozen=True)
class RemoteFile:
    url: str
    name: str
    size_bytes: int
    digest: str | None
    """In hex, as its publisher gives it: SHA-256, or git's SHA-1 for the hub's small files."""


def missing_bytes(remote: RemoteFile, target: Path) -> int:
    """How much is still to be fetched."""
    have = max(size_of(target), size_of(_partial_path(remote, target)))
    return max(0, remote.size_bytes - have)


async def download(
    client: httpx2.AsyncClient, remote: RemoteFile, target: Path, report: Report
) -> None:
    """Make `target` a copy of `remote`. After a failure or a cancel, calling again resumes."""
    with explain_disk_failures(target):
        async with hold_lock(target, report):
            if remote.digest and await _matches(target, remote, report):
                return
            partial = _partial_path(remote, target)
            _drop_stale_partials(remote, target)
            resumed = size_of(partial) > 0
            await _fetch(client, remote, partial, report)
            sound = await _matches(partial, remote, report)
            if not sound and resumed:
                # A power cut can leave rubbish at the end of what was kept.
                partial.unlink()
                await _fetch(client, remote, partial, report)
                sound = await _matches(partial, remote, report)
            if not sound:
                partial.unlink()
                raise NetworkError(
                    f"{remote.name} arrived with the wrong checksum, so it was discarded. "
                    "It was damaged on the way or has just been changed. Try again."
                )
            partial.replace(target)


def _partial_path(remote: RemoteFile, target: Path) -> Path:
    # Named for the content, so that two versions of a file are never joined.
    return target.with_name(f"{target.name}.{(remote.digest or 'unchecked')[:12]}.part")


def _drop_stale_partials(remote: RemoteFile, target: Path) -> None:
    keep = _partial_path(remote, target) if remote.digest else None
    for partial in target.parent.glob(f"{glob.escape(target.name)}.*.part"):
        if partial != keep:
            partial.unlink()


async def _matches(path: Path, remote: RemoteFile, report: Report) -> bool:
    if not await asyncio.to_thread(path.is_file) or size_of(path) != remote.size_bytes:
        return False
    if remote.digest is None:
        return True
    git_blob = len(remote.digest) == _GIT_DIGEST_LENGTH
    return await hash_file(path, report, name=remote.name, git_blob=git_blob) == remote.digest


async def _fetch(
    client: httpx2.AsyncClient, remote: RemoteFile, partial: Path, report: Report
) -> None:
    """Carry on over dropped connections for as long as they keep bringing more."""
    furthest, fruitless = size_of(partial), 0
    require_room(partial.parent, remote.size_bytes - furthest, remote.name)
    await asyncio.to_thread(partial.touch)
    with explain_failures(remote.url):
        while size_of(partial) < remote.size_bytes:
            try:
                await _fetch_rest(client, remote, partial, report)
                return
            except httpx2.TransportError:
                fruitless = 0 if size_of(partial) > furthest else fruitless + 1
                furthest = max(furthest, size_of(partial))
                if fruitless == _FRUITLESS_ATTEMPTS:
                    raise
                await asyncio.sleep(_RETRY_SECONDS * fruitless)


async def _fetch_rest(
    client: httpx2.AsyncClient, remote: RemoteFile, partial: Path, report: Report
) -> None:
    step = f"Downloading {remote.name}"
    done = size_of(partial)
    report(Progress(step, done, remote.size_bytes))
    headers = UNCOMPRESSED | ({"Range": f"bytes={done}-"} if done else {})
    async with client.stream("GET", remote.url, headers=headers) as response:
        check_status(response, remote.name)
        if not response.headers.get("Content-Range", "").startswith(f"bytes {done}-"):
            done = 0
        with await asyncio.to_thread(partial.open, "ab" if done else "wb") as file:
            async for chunk in response.aiter_bytes():
                done += await asyncio.to_thread(file.write, chunk)
                if done > remote.size_bytes:
                    return
                report(Progress(step, done, remote.size_bytes))
            file.flush()
            await asyncio.to_thread(os.fsync, file.fileno())
