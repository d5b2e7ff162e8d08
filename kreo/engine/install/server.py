"""Puts a llama-server in place: the official build, else the one on PATH, else conda-forge's."""

import asyncio
import os
import shutil
import sys
from pathlib import Path

import httpx2

from kreo.config.configuration import Configuration
from kreo.domain.errors import KreoError
from kreo.engine.install.archives import unpack
from kreo.engine.install.locate import find_model, find_own_server, find_server, find_server_on_path
from kreo.engine.install.machine import Machine, inspect_machine
from kreo.engine.install.programs import ProgramError, list_devices, run_program
from kreo.engine.install.record import RecordedServer, edit_record
from kreo.engine.install.releases import Build, Release, fetch_release, list_builds
from kreo.network.disk import explain_disk_failures, hold_lock, require_room
from kreo.network.downloads import download, missing_bytes
from kreo.network.progress import Progress, Report

CONDA_DOWNLOAD_BYTES = 200_000_000
_CONDA_UNPACKED_BYTES = 1_000_000_000
_CONDA_SECONDS = 3600
_UNPACKED_TIMES = 2
_PROGRAM = "llama-server.exe" if sys.platform == "win32" else "llama-server"


class NoServerError(KreoError):
    """No llama-server can be had, so another model wouldn't help."""


def needs_server(configuration: Configuration) -> bool:
    """One on PATH is second best, but is left alone once it has a model to run."""
    if find_own_server(configuration):
        return False
    return not (find_server_on_path() and find_model(configuration))


async def has_working_server(configuration: Configuration) -> bool:
    server = find_server(configuration)
    if server is None or needs_server(configuration):
        return False
    if configuration.settings.model.server:
        # It is the user's own choice, so set-up can't put another in its place.
        if not await asyncio.to_thread(server.is_file):
            raise NoServerError(f"model.server names {server}, which doesn't exist.")
        return True
    try:
        await list_devices(server)
    except ProgramError:
        return False
    return True


def find_conda() -> Path | None:
    # In a shell these are often functions, which leave the program's path in a variable.
    names = (
        "micromamba",
        os.environ.get("MAMBA_EXE"),
        "mamba",
        os.environ.get("CONDA_EXE"),
        "conda",
    )
    return next((Path(found) for name in names if name and (found := shutil.which(name))), None)


async def install_server(
    client: httpx2.AsyncClient, configuration: Configuration, report: Report
) -> None:
    folder = configuration.home.models / "engine"
    with explain_disk_failures(folder):
        async with hold_lock(folder, report):
            # Another set-up may have held the lock.
            if await has_working_server(configuration):
                return
            found = await _obtain(client, configuration, folder, report)
            with edit_record(configuration.home.models) as record:
                record.server = found


async def _obtain(
    client: httpx2.AsyncClient, configuration: Configuration, folder: Path, report: Report
) -> RecordedServer | None:
    """None stands for the one on PATH."""
    machine = await asyncio.to_thread(inspect_machine)
    reasons = []

    def note(what: str, error: KreoError) -> None:
        reasons.append(f"{what} can't be used: {error}")
        report(Progress(reasons[-1]))

    report(Progress("Looking for llama.cpp's official build"))
    try:
        release = await fetch_release(client)
    except KreoError as error:
        note("The official build", error)
    else:
        for build in list_builds(machine):
            try:
                return await _install_official(client, release, build, folder, report)
            except KreoError as error:
                note(f"The official {build.kind} build", error)
    if on_path := find_server_on_path():
        try:
            await list_devices(on_path)
        except KreoError as error:
            note("The llama-server on PATH", error)
        else:
            report(Progress(f"Using {on_path}"))
            return None
    if (conda := find_conda()) and not configuration.settings.offline:
        for kind in _list_conda_kinds(machine):
            try:
                return await _install_from_conda(conda, kind, folder, report)
            except KreoError as error:
                note(f"conda-forge's {kind} build", error)
    raise NoServerError(
        f"Kreo has no llama-server to run a model with. {' '.join(dict.fromkeys(reasons))} "
        "You can install llama.cpp yourself (on Windows: winget install ggml.llamacpp), "
        "and put llama-server on PATH or name it in the model.server setting."
    )


async def _install_official(
    client: httpx2.AsyncClient, release: Release, build: Build, folder: Path, report: Report
) -> RecordedServer:
    archives = {file: folder / file.name for file in release.find_files(build)}
    room = sum(missing_bytes(f, at) + f.size_bytes * _UNPACKED_TIMES for f, at in archives.items())
    require_room(folder, room, "llama-server")
    for file, archive in archives.items():
        await download(client, file, archive, report)
    target = folder / build.kind.lower()
    report(Progress(f"Unpacking the {build.kind} build"))
    try:
        server = await asyncio.to_thread(_unpack_build, list(archives.values()), target)
        await _try_out(server, needs_gpu=build.needs_gpu)
    except KreoError:
        await asyncio.to_thread(shutil.rmtree, target, ignore_errors=True)
        raise
    finally:
        await asyncio.to_thread(_delete, list(archives.values()))
    return _describe(server, folder, f"llama.cpp {release.tag_name} for {build.kind}")


def _delete(files: list[Path]) -> None:
    for file in files:
        file.unlink(missing_ok=True)


def _unpack_build(archives: list[Path], target: Path) -> Path:
    shutil.rmtree(target, ignore_errors=True)
    unpack(archives[0], target)
    server = _find_program(target)
    server.chmod(0o755)
    # Windows looks for CUDA's libraries beside the program.
    for runtime in archives[1:]:
        unpack(runtime, server.parent)
    return server


def _list_conda_kinds(machine: Machine) -> list[str]:
    # Its CUDA build brings gigabytes of libraries, so a graphics card gets the Vulkan one.
    return ["Vulkan", "CPU"] if machine.nvidia or machine.vulkan else ["CPU"]


async def _install_from_conda(
    conda: Path, kind: str, folder: Path, report: Report
) -> RecordedServer:
    target = folder / "conda-forge"
    await asyncio.to_thread(shutil.rmtree, target, ignore_errors=True)
    require_room(folder, _CONDA_UNPACKED_BYTES, "llama-server")
    report(Progress(f"Installing conda-forge's {kind} build with {conda.stem}"))
    # A macOS build has no kind to ask for.
    package = "llama.cpp" if sys.platform == "darwin" else f"llama.cpp=*={kind.lower()}*"
    options = ("--yes", "--quiet", "--override-channels", "--channel", "conda-forge")
    try:
        await run_program(
            [conda, "create", *options, "--prefix", target, package], timeout_seconds=_CONDA_SECONDS
        )
        server = await asyncio.to_thread(_find_program, target)
        await _try_out(server, needs_gpu=kind != "CPU")
    except KreoError:
        await asyncio.to_thread(shutil.rmtree, target, ignore_errors=True)
        raise
    return _describe(server, folder, f"conda-forge's llama.cpp for {kind}")


def _find_program(folder: Path) -> Path:
    for path in folder.rglob(_PROGRAM):
        if path.is_file():
            return path
    raise ProgramError(f"It holds no {_PROGRAM}.")


async def _try_out(server: Path, *, needs_gpu: bool) -> None:
    # With a driver that is too old, a graphics build still starts, and uses only the processor.
    if not await list_devices(server) and needs_gpu:
        raise ProgramError("It finds no graphics card. Updating the graphics driver may help.")


def _describe(server: Path, folder: Path, name: str) -> RecordedServer:
    return RecordedServer(name=name, path=server.relative_to(folder.parent).as_posix())
