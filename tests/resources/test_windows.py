"""The calls into Windows, on Windows."""

import ctypes
import os
import sys
from contextlib import suppress
from ctypes import wintypes

import pytest

if sys.platform != "win32":
    pytest.skip("needs Windows", allow_module_level=True)

from kreo.resources.gpu_counters import read_counters
from kreo.resources.processes import ProcessReader
from kreo.resources.windows import Counter, _covers_monitor, read_program_path, read_screen


def test_a_program_is_named_by_its_file():
    assert os.path.samefile(read_program_path(os.getpid()), sys._base_executable)  # noqa: PTH121
    assert read_program_path(0xFFFFFF0) is None
    assert ProcessReader(list)()[os.getpid()].is_among(["PYTHON"])


def test_an_idle_desktop_is_not_a_game():
    assert not read_screen().is_exclusive


@pytest.mark.parametrize(("spare_pixels", "is_covered"), [(0, True), (40, False)])
def test_a_window_covers_its_monitor_only_to_the_edge(spare_pixels, is_covered):
    user32 = ctypes.WinDLL("user32")
    user32.CreateWindowExW.restype = wintypes.HWND
    size = user32.GetSystemMetrics(0), user32.GetSystemMetrics(1) - spare_pixels
    popup = wintypes.DWORD(0x80000000)
    window = user32.CreateWindowExW(0, "STATIC", None, popup, 0, 0, *size, None, None, None, None)
    try:
        assert _covers_monitor(window) is is_covered
    finally:
        user32.DestroyWindow(wintypes.HWND(window))


def test_counters_give_a_reading_or_an_oserror():
    with pytest.raises(OSError, match="counters refused"):
        Counter(r"\No Such Thing(*)\Nothing")
    # A machine without a display driver has no such counter either.
    with suppress(OSError):
        engines = Counter(r"\GPU Engine(*)\Utilization Percentage").read()
        assert 0 <= read_counters(engines, None, None).percent <= 100
