import os
import subprocess
import sys
import threading
from types import SimpleNamespace

import psutil
import pynvml
import pytest
from support.process import wait_for

from kreo.resources import nvidia
from kreo.resources.gpu_counters import read_counters
from kreo.resources.machine import LoadReader, read_battery
from kreo.resources.probes import Probe
from kreo.resources.processes import ProcessReader, identify


@pytest.mark.parametrize(
    ("name", "command", "listed"),
    [
        ("EldenRing.exe", [], "eldenring"),
        ("eldenring", ["./eldenring"], "ELDENRING.EXE"),
        ("Cyberpunk2077.e", [r"Z:\games\Cyberpunk2077.exe", "-skip"], "cyberpunk2077.exe"),
        ("MainThrd", [r"C:\Program Files\Zoë 猫.exe"], "ZOË 猫"),
        ("wine64-preloader", ["wine64-preloader", "/games/Hades.exe"], "hades.exe"),
        ("python3.12", ["python3", "-u", "/opt/render.py"], "render.py"),
        ("pythonw.exe", [r"C:\Python\pythonw.exe", r"D:\render.py"], "render"),
        ("game.exe", ["/bin/sh", "/tmp/game.exe"], "game.exe"),
        ("javaw.exe", ["javaw", "-Xmx2G", "-jar", "Minecraft.jar"], "minecraft"),
        ("javaw.exe", ["javaw", "-jar", "Minecraft.jar"], "javaw.exe"),
        ("cmd.exe", ["cmd", "/c", "train.bat"], "train.bat"),
        ("valheim.x86_64", ["./valheim.x86_64"], "valheim"),
    ],
)
def test_a_program_is_known_by_the_name_that_a_user_would_give(name, command, listed):
    assert identify(name, command).is_among([listed])


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("notepad.exe", ["notepad.exe", "game.exe"]),
        ("grep", ["grep", "game"]),
        ("bash", ["bash", "-c", "ls /games/game.exe"]),
        ("python3", ["python3", "backup.py", "game.exe"]),
        ("game-launcher.exe", []),
    ],
)
def test_a_program_that_only_mentions_the_name_is_not_it(name, command):
    assert not identify(name, command).is_among(["game.exe"])


def test_a_real_script_is_seen_at_its_start_and_missed_at_its_end(tmp_path):
    script = tmp_path / "Zoë's Game.py"
    script.write_text("print(flush=True); input()", encoding="utf-8")
    read = ProcessReader(lambda: ["zoë's game"])

    def is_seen():
        return any(program.is_among(["zoë's game"]) for program in read().values())

    assert not is_seen()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, script], **pipes) as game:
        game.stdout.readline()
        assert all(is_seen() for _ in range(15))
        game.stdin.write(b"\n")
        game.stdin.flush()
        # Nobody has collected its exit code yet.
        wait_for(lambda: not is_seen())


def test_the_real_memory_and_kreos_share_of_it():
    load = LoadReader(lambda: None)()
    assert 0 < load.own_bytes < load.used_bytes < load.total_bytes
    assert load.own_pids == {os.getpid()}


@pytest.mark.parametrize(("plugged", "is_unplugged"), [(True, False), (None, False), (False, True)])
def test_a_cable_in_doubt_counts_as_plugged_in(monkeypatch, plugged, is_unplugged):
    battery = SimpleNamespace(percent=7, power_plugged=plugged)
    monkeypatch.setattr(psutil, "sensors_battery", lambda: battery)
    assert read_battery().is_unplugged is is_unplugged


def test_windows_counters_give_each_program_its_busiest_engine():
    def instance(pid, engine=""):
        return f"pid_{pid}_luid_0x00000000_0x0000C3A5_phys_0{engine}"

    engines = [
        (instance(10, "_eng_0_engtype_3D"), 70.0),
        (instance(10, "_eng_5_engtype_Compute_0"), 20.0),
        (instance(11, "_eng_0_engtype_3D"), 8.0),
        (instance(11, "_eng_3_engtype_VideoDecode"), 90.0),
        (instance(12, "_eng_4_engtype_Video Codec 0"), 90.0),
        ("_Total", 400.0),
    ]
    gpu = read_counters(engines, [(instance(10), 3e9), (instance(11), 9e10)], 4 * 10**9)
    assert (gpu.percent, gpu.percent_by_pid) == (78, {10: 70, 11: 8})
    assert gpu.bytes_by_pid == {10: 3e9}
    assert read_counters([], None, None).bytes_by_pid is None


@pytest.fixture
def card(monkeypatch):
    """Stands in for the driver. An answer that is an error is raised."""
    answers = {
        "nvmlInit": None,
        "nvmlShutdown": None,
        "nvmlDeviceGetCount": 1,
        "nvmlDeviceGetHandleByIndex": "card",
        "nvmlDeviceGetMemoryInfo": SimpleNamespace(used=3, total=4),
        "nvmlDeviceGetUtilizationRates": SimpleNamespace(gpu=95),
        "nvmlDeviceGetProcessUtilization": [
            SimpleNamespace(pid=7, smUtil=90, timeStamp=2),
            SimpleNamespace(pid=7, smUtil=10, timeStamp=1),
        ],
        "nvmlDeviceGetGraphicsRunningProcesses": [SimpleNamespace(pid=7, usedGpuMemory=None)],
        "nvmlDeviceGetComputeRunningProcesses": [SimpleNamespace(pid=8, usedGpuMemory=2)],
    }

    def answer(name):
        if isinstance(answers[name], Exception):
            raise answers[name]
        return answers[name]

    for name in answers:
        monkeypatch.setattr(pynvml, name, lambda *_, name=name: answer(name))
    return answers


def test_an_nvidia_card_gives_what_it_can(card):
    read = nvidia.NvidiaReader()
    assert (read().percent_by_pid, read().bytes_by_pid) == ({7: 90}, {8: 2})
    card["nvmlDeviceGetProcessUtilization"] = pynvml.NVMLError(pynvml.NVML_ERROR_NOT_FOUND)
    assert read().percent_by_pid == {}
    card["nvmlDeviceGetProcessUtilization"] = pynvml.NVMLError(pynvml.NVML_ERROR_NOT_SUPPORTED)
    assert (read().percent, read().percent_by_pid) == (95, None)
    assert nvidia.read_card_bytes() == 4
    card["nvmlInit"] = pynvml.NVMLError(pynvml.NVML_ERROR_LIBRARY_NOT_FOUND)
    assert nvidia.read_card_bytes() is None


@pytest.fixture
def stopping():
    event = threading.Event()
    yield event
    event.set()


def test_a_device_that_goes_stale_is_opened_again(stopping):
    readers = iter([iter(["before the resume"]).__next__, lambda: "after it"])
    probe = Probe("GPU", lambda: next(readers), 0.01, stopping)
    wait_for(lambda: probe.reading == "after it")


def test_a_reader_that_hangs_gives_no_reading_until_it_is_back(stopping, monkeypatch):
    monkeypatch.setattr("kreo.resources.probes.STALE_AFTER_S", 0.2)
    is_well = threading.Event()
    is_well.set()
    probe = Probe("GPU", lambda: is_well.wait, 0.01, stopping)
    wait_for(lambda: probe.reading)
    is_well.clear()
    wait_for(lambda: probe.reading is None)
    is_well.set()
    wait_for(lambda: probe.reading)
