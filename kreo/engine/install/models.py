"""Plans the set-up of a model, with exact sizes, and carries the plan out."""

import asyncio
import contextlib
import shutil
import sys
from dataclasses import dataclass, field
from pathlib import Path

import httpx2

from kreo.config.configuration import Configuration
from kreo.domain.errors import InvalidInputError, KreoError, NotFoundError
from kreo.engine.install.catalogue import STARTER, Entry
from kreo.engine.install.gguf_file import check_gguf
from kreo.engine.install.programs import run_program
from kreo.engine.install.record import edit_record, is_intact, measure_file, read_record
from kreo.engine.install.server import NoServerError, has_working_server, install_server
from kreo.engine.install.sources import HubFile, HubQuantisation, LocalFile, Source, hub_file_of
from kreo.network.disk import explain_disk_failures, hold_lock, require_room, size_of
from kreo.network.downloads import RemoteFile, download, missing_bytes
from kreo.network.errors import OfflineError
from kreo.network.hub import describe_file, list_files
from kreo.network.progress import Progress, Report

_STARTER_FILES = ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors")
_CONVERSION_SECONDS = 1800
# Q8_0 takes 34 bytes for 32 weights, where the publisher's take 64.
_CONVERTED_SHARE = 34 / 64


@dataclass(frozen=True)
class ModelPlan:
    model: Entry | HubFile | LocalFile
    needs_server: bool
    files: dict[RemoteFile, Path] = field(default_factory=dict)
    """What to download, and where to. Empty for a model that is in place."""

    @property
    def download_bytes(self) -> int:
        return sum(missing_bytes(file, target) for file, target in self.files.items())


def starter_may_help(source: Source, error: KreoError) -> bool:
    futile = isinstance(error, NoServerError | OfflineError)
    return not futile and source != STARTER and not isinstance(source, LocalFile)


async def plan_model(
    client: httpx2.AsyncClient, configuration: Configuration, source: Source, report: Report
) -> ModelPlan:
    """Raises if the model can't be had. The hub is asked only about what isn't here and intact."""
    folder = configuration.home.models
    needs_server = not await has_working_server(configuration)
    if isinstance(source, LocalFile):
        await asyncio.to_thread(check_gguf, source.path)
        return ModelPlan(source, needs_server)
    model = (
        await _resolve(client, folder, source) if isinstance(source, HubQuantisation) else source
    )
    if await _is_installed(folder, model, report):
        return ModelPlan(model, needs_server)
    plan = ModelPlan(model, needs_server, await _describe_files(client, folder, model))
    converted_bytes = _converted_bytes(plan) if model == STARTER else 0
    require_room(folder, plan.download_bytes + converted_bytes, model.name)
    return plan


async def install_model(
    client: httpx2.AsyncClient, configuration: Configuration, plan: ModelPlan, report: Report
) -> None:
    # The server comes first, since the model is the larger and is useless without it.
    if plan.needs_server:
        await install_server(client, configuration, report)
    model, folder = plan.model, configuration.home.models
    if isinstance(model, LocalFile) or not plan.files:
        return
    target = _path_of(folder, model)
    with explain_disk_failures(target):
        if model == STARTER:
            await _build_starter(client, plan, target, report)
        else:
            await _download_all(client, plan, report)
        try:
            await asyncio.to_thread(check_gguf, target)
        except InvalidInputError:
            target.unlink()
            raise InvalidInputError(f"{model.id} is not a whole GGUF language model.") from None
        measured = await measure_file(folder, target, model.name, report)
    with edit_record(folder) as record:
        record.models[model.id] = measured


async def _resolve(
    client: httpx2.AsyncClient, folder: Path, source: HubQuantisation
) -> Entry | HubFile:
    prefix = f"{source.repository}/"
    here = [
        id_.removeprefix(prefix) for id_ in read_record(folder).models if id_.startswith(prefix)
    ]
    with contextlib.suppress(NotFoundError):
        return source.pick(here)
    return source.pick(await list_files(client, source.repository))


async def _is_installed(folder: Path, model: Entry | HubFile, report: Report) -> bool:
    recorded = read_record(folder).models.get(model.id)
    return recorded is not None and await is_intact(folder, recorded, report)


def _path_of(folder: Path, model: Entry | HubFile) -> Path:
    return folder / model.file if isinstance(model, Entry) else folder / "hub" / model.id


def _weights_folder(folder: Path) -> Path:
    return folder / "starter-weights"


async def _describe_files(
    client: httpx2.AsyncClient, folder: Path, model: Entry | HubFile
) -> dict[RemoteFile, Path]:
    if model == STARTER:
        return {
            await describe_file(client, STARTER.repository, name): _weights_folder(folder) / name
            for name in _STARTER_FILES
        }
    file = hub_file_of(model) if isinstance(model, Entry) else model
    remote = await describe_file(client, file.repository, file.file, file.revision)
    return {remote: _path_of(folder, model)}


def _converted_bytes(plan: ModelPlan) -> int:
    return int(sum(file.size_bytes for file in plan.files) * _CONVERTED_SHARE)


async def _download_all(client: httpx2.AsyncClient, plan: ModelPlan, report: Report) -> None:
    for file, target in plan.files.items():
        await download(client, file, target, report)


async def _build_starter(
    client: httpx2.AsyncClient, plan: ModelPlan, target: Path, report: Report
) -> None:
    weights, partial = _weights_folder(target.parent), target.with_suffix(".part")
    total = _converted_bytes(plan)

    def report_conversion() -> None:
        report(Progress(f"Converting {STARTER.name}", min(size_of(partial), total), total))

    async with hold_lock(target, report):
        if await _is_installed(target.parent, STARTER, report):
            return
        await _download_all(client, plan, report)
        converter = (sys.executable, "-m", "kreo.engine.install.conversion")
        try:
            await run_program(
                [*converter, weights, partial, STARTER.name],
                timeout_seconds=_CONVERSION_SECONDS,
                on_tick=report_conversion,
            )
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
        await asyncio.to_thread(shutil.rmtree, weights, ignore_errors=True)
