"""Downloads the sentence embedder."""

from pathlib import Path

import httpx2

from kreo.config.embedder_files import embedder_paths
from kreo.config.home import Home
from kreo.engine.install.record import edit_record, is_intact, measure_file, read_record
from kreo.network.downloads import RemoteFile, download
from kreo.network.hub import describe_file
from kreo.network.progress import Report

NAME = "all-MiniLM-L6-v2"
DOWNLOAD_BYTES = 91_000_000
_REPOSITORY = f"Xenova/{NAME}"


async def is_embedder_intact(home: Home, report: Report) -> bool:
    files = read_record(home.models).embedder
    return bool(files) and all([await is_intact(home.models, file, report) for file in files])


async def plan_embedder(client: httpx2.AsyncClient, home: Home) -> dict[RemoteFile, Path]:
    paths = embedder_paths(home)
    return {
        await describe_file(client, _REPOSITORY, "tokenizer.json"): paths.tokenizer,
        await describe_file(client, _REPOSITORY, "onnx/model.onnx"): paths.model,
    }


async def install_embedder(
    client: httpx2.AsyncClient, home: Home, files: dict[RemoteFile, Path], report: Report
) -> None:
    for file, target in files.items():
        await download(client, file, target, report)
    measured = [await measure_file(home.models, path, NAME, report) for path in files.values()]
    with edit_record(home.models) as record:
        record.embedder = measured
