"""The calls into Windows, on Windows."""

import os
import sys
from contextlib import suppress

import pytest

if sys.platform != "win32":
    pytest.skip("needs Windows", allow_module_level=True)

from kreo.resources.gpu_counters import read_counters
from kreo.resources.processes import ProcessReader
from kreo.resources.windows import Counter, read_program_path, read_screen


def test_a_program_is_named_by_its_file():
    assert os.path.samefile(read_program_path(os.getpid()), sys._base_executable)  # noqa: PTH121
    assert read_program_path(0xFFFFFF0) is None
    assert ProcessReader(list)()[os.getpid()].is_among(["PYTHON"])


def test_an_idle_desktop_is_not_a_game():
    assert not read_screen().is_exclusive


def test_counters_give_a_reading_or_an_oserror():
    with pytest.raises(OSError, match="counters refused"):
        Counter(r"\No Such Thing(*)\Nothing")
    # A machine without a display driver has no such counter either.
    with suppress(OSError):
        engines = Counter(r"\GPU Engine(*)\Utilization Percentage").read()
        assert 0 <= read_counters(engines, None, None).percent <= 100
