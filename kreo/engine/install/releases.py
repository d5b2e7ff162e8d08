"""llama.cpp's official builds: which suit a machine, and where to get them."""

import re
from dataclasses import dataclass

import httpx2
from pydantic import BaseModel, ValidationError

from kreo.engine.install.machine import Machine
from kreo.network.clients import check_status, explain_failures
from kreo.network.downloads import RemoteFile
from kreo.network.errors import MissingError, NetworkError

RELEASES_URL = "https://api.github.com/repos/ggml-org/llama.cpp/releases"
# The version that Kreo is tested with. llama-server's options change from one to the next.
TESTED_TAG = "b9222"


@dataclass(frozen=True)
class Build:
    kind: str
    assets: tuple[str, ...]
    """Patterns of the archives' names."""
    download_bytes: int
    """Approximate."""
    needs_gpu: bool = False


class _Asset(BaseModel):
    name: str
    size: int
    browser_download_url: str
    digest: str | None = None


class Release(BaseModel):
    tag_name: str
    assets: list[_Asset]

    def find_files(self, build: Build) -> list[RemoteFile]:
        return [self._find_file(pattern, build) for pattern in build.assets]

    def _find_file(self, pattern: str, build: Build) -> RemoteFile:
        for asset in self.assets:
            if re.fullmatch(pattern, asset.name):
                algorithm, _, digest = (asset.digest or "").partition(":")
                if algorithm != "sha256" or not re.fullmatch("[0-9a-f]{64}", digest):
                    raise NetworkError(f"{asset.name} has no published checksum.")
                return RemoteFile(asset.browser_download_url, asset.name, asset.size, digest)
        raise MissingError(
            f"llama.cpp {self.tag_name} has no {build.kind} build for this computer."
        )


def list_builds(machine: Machine) -> list[Build]:
    """Best first."""

    def archive(platform: str) -> str:
        return rf"llama-\w+-bin-{platform}-{re.escape(machine.processor)}\.(zip|tar\.gz)"

    if machine.system == "darwin":
        return [Build("macOS", (archive("macos"),), 20_000_000)]
    windows = machine.system == "win32"
    builds = []
    if windows and machine.nvidia:
        # CUDA 13 needs a newer driver, and leaves out older cards.
        runtime = r"cudart-llama-bin-win-cuda-12\.\d+-x64\.zip"
        builds.append(Build("CUDA", (archive(r"win-cuda-12\.\d+"), runtime), 620_000_000, True))
    if machine.vulkan or machine.nvidia:
        vulkan = archive("win-vulkan" if windows else "ubuntu-vulkan")
        builds.append(Build("Vulkan", (vulkan,), 50_000_000, True))
    return [*builds, Build("CPU", (archive("win-cpu" if windows else "ubuntu"),), 30_000_000)]


async def fetch_release(client: httpx2.AsyncClient) -> Release:
    with explain_failures(RELEASES_URL):
        response = await client.get(f"{RELEASES_URL}/tags/{TESTED_TAG}")
        if response.status_code == 404:
            response = await client.get(f"{RELEASES_URL}/latest")
    check_status(response, "the list of llama.cpp's builds")
    try:
        return Release.model_validate_json(response.content)
    except ValidationError:
        raise NetworkError(f"{response.url.host} didn't list llama.cpp's builds.") from None
