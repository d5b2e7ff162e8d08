import shutil
from dataclasses import replace

import pytest
from support.hub import (
    BROKEN_SCRIPT,
    PLAIN_MACHINE,
    make_tar,
    make_zip,
    needs_scripts,
    server_script,
    write_program,
)
from support.kreo import configure
from support.real_parts import llama_server

from kreo.engine.install import server
from kreo.engine.install.archives import ArchiveError, unpack
from kreo.engine.install.locate import find_server
from kreo.engine.install.machine import Gpu, Machine
from kreo.engine.install.programs import list_devices
from kreo.engine.install.releases import list_builds
from kreo.engine.install.server import NoServerError, install_server
from kreo.network.clients import open_client

LAPTOP = Machine("win32", "x64", 8 << 30, Gpu("GTX 1650", 4 << 30), vulkan=True)
GRAPHICS = server_script("CUDA0: GTX 1650 (4096 MiB, 3300 MiB free)")
MKDIR = shutil.which("mkdir")
COPY = shutil.which("cp")


def windows_release(cuda=GRAPHICS, vulkan=GRAPHICS):
    return {
        "llama-b1-bin-win-cpu-arm64.zip": b"",
        "llama-b1-bin-win-cuda-13.1-x64.zip": b"",
        "cudart-llama-bin-win-cuda-12.4-x64.zip": make_zip({"cudart64_12.dll": ""}),
        "llama-b1-bin-win-cuda-12.4-x64.zip": make_zip({"bin/llama-server": cuda}),
        "llama-b1-bin-win-vulkan-x64.zip": make_zip({"llama-server": vulkan}),
        "llama-b1-bin-win-cpu-x64.zip": make_zip({"llama-server": server_script()}),
    }


@pytest.fixture
def install(hub, tmp_path, monkeypatch):
    async def run(machine=PLAIN_MACHINE, offline=False):
        monkeypatch.setattr(server, "inspect_machine", lambda: machine)
        configuration, steps = configure(tmp_path, offline=offline), []
        async with open_client(configuration) as client:
            await install_server(client, configuration, lambda p: steps.append(p.step))
        return find_server(configuration), "\n".join(steps)

    return run


@pytest.fixture
def conda(hub, tmp_path):
    """Makes the environment that it is asked for, and notes its arguments."""
    program = write_program(tmp_path / "program", server_script())
    script = (
        f'#!/bin/sh\necho "$@" >> "{tmp_path}/asked"\n'
        'while [ "$1" != --prefix ]; do shift; done\n'
        f'{MKDIR} -p "$2/bin" && {COPY} "{program}" "$2/bin/llama-server"\n'
    )
    write_program(tmp_path / "bin" / "micromamba", script)
    return tmp_path / "asked"


@pytest.mark.parametrize(
    ("machine", "kinds"),
    [
        (LAPTOP, ["CUDA", "Vulkan", "CPU"]),
        (replace(LAPTOP, nvidia=None), ["Vulkan", "CPU"]),
        (replace(LAPTOP, system="linux"), ["Vulkan", "CPU"]),
        (PLAIN_MACHINE, ["CPU"]),
    ],
)
def test_builds_suit_the_machine(machine, kinds):
    assert [build.kind for build in list_builds(machine)] == kinds


def test_a_model_is_judged_by_the_memories():
    fits = [LAPTOP.judge_fit(size) for size in (2_500_000_000, 5_000_000_000, 20_000_000_000)]
    assert fits == ["gpu", "cpu", "too_big"]


@needs_scripts
async def test_cuda_gets_its_runtime_beside_it_and_is_fetched_once(hub, install):
    hub.add_release(windows_release())
    found, _ = await install(LAPTOP)
    assert found.parts[-3:] == ("cuda", "bin", "llama-server")
    assert found.with_name("cudart64_12.dll").exists()
    assert list(found.parents[2].glob("*.zip")) == []
    hub.requests.clear()
    assert (await install(LAPTOP))[0] == found
    assert hub.requests == []


@needs_scripts
async def test_a_build_that_fails_or_finds_no_card_gives_way_to_the_next(hub, install):
    hub.add_release(windows_release(cuda=BROKEN_SCRIPT, vulkan=server_script()))
    found, steps = await install(LAPTOP)
    assert [path.name for path in found.parents[1].iterdir() if path.is_dir()] == ["cpu"]
    assert "libgomp.so.1 is missing" in steps
    assert "Vulkan build can't be used: It finds no graphics card" in steps


@needs_scripts
async def test_the_latest_release_stands_in_for_a_withdrawn_one(hub, install):
    archive = make_tar({"llama-b1/llama-server": server_script()})
    hub.add_release({"llama-b1-bin-ubuntu-x64.tar.gz": archive}, path="latest")
    assert (await install())[0].parent.name == "llama-b1"


@needs_scripts
async def test_a_server_that_stopped_working_is_replaced(hub, install):
    hub.add_release(windows_release())
    write_program((await install(LAPTOP))[0], BROKEN_SCRIPT)
    assert await list_devices((await install(LAPTOP))[0]) == ["CUDA0: GTX 1650"]


async def test_an_archive_with_the_wrong_checksum_is_never_run(hub, install):
    name = "llama-b1-bin-ubuntu-x64.zip"
    hub.add_release({name: make_zip({"llama-server": "a"})})
    hub.files[f"/assets/{name}"] = make_zip({"llama-server": "b"})
    with pytest.raises(NoServerError, match=r"wrong checksum.*model\.server"):
        await install()


@needs_scripts
async def test_path_comes_before_conda(install, conda, tmp_path):
    on_path = write_program(tmp_path / "bin" / "llama-server", server_script())
    assert (await install())[0] == on_path
    assert not conda.exists()


@needs_scripts
async def test_conda_gives_a_cpu_build_without_a_card(install, conda, tmp_path):
    write_program(tmp_path / "bin" / "llama-server", BROKEN_SCRIPT)
    found, _ = await install()
    assert found.parents[1].name == "conda-forge"
    [asked] = conda.read_text(encoding="utf-8").splitlines()
    assert asked.endswith("llama.cpp=*=cpu*")
    assert "--override-channels --channel conda-forge" in asked


@needs_scripts
async def test_conda_is_not_run_while_offline(install, conda):
    with pytest.raises(NoServerError):
        await install(offline=True)
    assert not conda.exists()


def test_an_archive_stays_inside_its_folder(tmp_path):
    (tmp_path / "a.zip").write_bytes(make_zip({"../escaped": ""}))
    (tmp_path / "a.tar.gz").write_bytes(make_tar({"../escaped": ""}))
    unpack(tmp_path / "a.zip", tmp_path / "out")
    with pytest.raises(ArchiveError):
        unpack(tmp_path / "a.tar.gz", tmp_path / "out")
    assert not (tmp_path / "escaped").exists()


async def test_the_real_server_answers_the_probe():
    assert not any(device.startswith("BLAS") for device in await list_devices(llama_server()))
