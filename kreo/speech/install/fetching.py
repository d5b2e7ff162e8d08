"""Downloads the recogniser and a voice."""

import asyncio
import shutil
import sys
from asyncio.subprocess import PIPE
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import httpx2

from kreo.config.configuration import Configuration
from kreo.config.home import Home
from kreo.desktop.children import run_child
from kreo.domain.errors import KreoError
from kreo.engine.install.record import edit_record, is_intact, measure_file, read_record
from kreo.network.clients import open_client
from kreo.network.disk import explain_disk_failures, hold_lock, require_room
from kreo.network.downloads import RemoteFile, download, missing_bytes
from kreo.network.errors import NetworkError, OfflineError
from kreo.network.hub import describe_file
from kreo.network.progress import Progress, Report
from kreo.speech.install.catalogue import (
    DEFAULT_VOICE,
    FALLBACK_RECOGNISER,
    RECOGNISER,
    VOICES_REPOSITORY,
    Recogniser,
    find_entry,
)
from kreo.speech.install.files import (
    has_recogniser,
    installed_voices,
    recogniser_folder,
    voice_in_use,
    voice_paths,
)

RECOGNISER_ID = "recogniser"
_CONVERTED_BYTES = 80_000_000


@dataclass(frozen=True)
class Part:
    id: str
    """A voice's, or `RECOGNISER_ID`."""
    name: str
    files: dict[RemoteFile, Path]
    fallback_reason: str | None = None
    """Why the usual recogniser can't be had, so that these files are to be converted."""

    @property
    def download_bytes(self) -> int:
        return sum(missing_bytes(file, target) for file, target in self.files.items())


def wanted_voice(configuration: Configuration) -> str:
    settings = configuration.settings
    return settings.voice.name or voice_in_use(configuration.home, settings) or DEFAULT_VOICE.id


async def inspect_part(
    home: Home, part_id: str, report: Report
) -> Literal["missing", "damaged", "sound"]:
    """Files that the user put in place have no checksums, and are taken as they are."""
    if files := read_record(home.models).speech.get(part_id):
        intact = all([await is_intact(home.models, file, report) for file in files])
        return "sound" if intact else "damaged"
    present = (
        has_recogniser(home) if part_id == RECOGNISER_ID else part_id in installed_voices(home)
    )
    return "sound" if present else "missing"


async def plan_voice(
    client: httpx2.AsyncClient, home: Home, voice: str, report: Report
) -> list[Part]:
    """Whatever is missing or damaged, of the recogniser and this voice."""
    parts = []
    if await inspect_part(home, voice, report) != "sound":
        entry = find_entry(voice)
        sources = (f"{entry.hub_path}.json", entry.hub_path)
        files = {
            await describe_file(client, VOICES_REPOSITORY, source): target
            for source, target in zip(sources, voice_paths(home, voice), strict=True)
        }
        parts.append(Part(voice, f"The voice {entry.name}", files))
    if await inspect_part(home, RECOGNISER_ID, report) != "sound":
        try:
            parts.append(await _plan_recogniser(client, home, RECOGNISER, None))
        except OfflineError:
            raise
        except NetworkError as error:
            parts.append(await _plan_recogniser(client, home, FALLBACK_RECOGNISER, str(error)))
    return parts


async def _plan_recogniser(
    client: httpx2.AsyncClient, home: Home, recogniser: Recogniser, fallback_reason: str | None
) -> Part:
    folder = _workshop(home) / ("source" if fallback_reason else "ready")
    files = {
        await describe_file(client, recogniser.repository, name): folder / name
        for name in recogniser.files
    }
    return Part(RECOGNISER_ID, f"The recogniser {recogniser.name}", files, fallback_reason)


async def install_voice(
    client: httpx2.AsyncClient, home: Home, parts: list[Part], report: Report
) -> None:
    needed = sum(
        part.download_bytes + bool(part.fallback_reason) * _CONVERTED_BYTES for part in parts
    )
    require_room(home.models, needed, "Voice")
    for part in parts:
        if part.id == RECOGNISER_ID:
            await _install_recogniser(client, home, part, report)
        else:
            await _download_part(client, part, report)
            await _record(home, part, part.files.values(), report)


async def fetch_voice(configuration: Configuration, voice: str, report: Report) -> None:
    """Plans and installs without asking."""
    async with open_client(configuration) as client:
        if parts := await plan_voice(client, configuration.home, voice, report):
            await install_voice(client, configuration.home, parts, report)


def _workshop(home: Home) -> Path:
    # The recogniser is put together here, so that half of one is never loaded.
    return home.models / "recogniser.part"


async def _install_recogniser(
    client: httpx2.AsyncClient, home: Home, part: Part, report: Report
) -> None:
    folder, workshop = recogniser_folder(home), _workshop(home)
    with explain_disk_failures(folder):
        async with hold_lock(folder, report):
            # Whoever held the lock may have done the work.
            if await inspect_part(home, RECOGNISER_ID, report) == "sound":
                return
            await _download_part(client, part, report)
            ready = workshop / "ready"
            if part.fallback_reason:
                ready = workshop / "converted"
                report(Progress(f"Converting {FALLBACK_RECOGNISER.name}"))
                await _convert(workshop / "source", ready)
            files = await asyncio.to_thread(_put_in_place, ready, folder)
            await _record(home, part, files, report)


async def _download_part(client: httpx2.AsyncClient, part: Part, report: Report) -> None:
    for file, target in part.files.items():
        await download(client, file, target, report)


async def _convert(source: Path, target: Path) -> None:
    command = [sys.executable, "-m", f"{__package__}.conversion", str(source), str(target)]
    async with run_child(command, folder=Path(__file__).parents[3], stderr=PIPE) as process:
        _, complaints = await process.communicate()
    if process.returncode:
        lines = complaints.decode(errors="replace").strip().splitlines()
        cause = lines[-1] if lines else "it was ended, perhaps for lack of memory"
        raise KreoError(f"{FALLBACK_RECOGNISER.name} couldn't be converted: {cause}")


def _put_in_place(ready: Path, folder: Path) -> list[Path]:
    for leftover in ready.glob(".*.lock"):
        leftover.unlink()
    if folder.exists():
        shutil.rmtree(folder)
    ready.rename(folder)
    shutil.rmtree(ready.parent, ignore_errors=True)
    return sorted(folder.iterdir())


async def _record(home: Home, part: Part, paths: Iterable[Path], report: Report) -> None:
    measured = [await measure_file(home.models, path, part.name, report) for path in paths]
    with edit_record(home.models) as record:
        record.speech[part.id] = measured
