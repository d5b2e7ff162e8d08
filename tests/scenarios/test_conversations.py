from pathlib import Path

import pytest
import yaml
from scenarios.playing import play
from scenarios.shorthand import read_shorthand

FILES = sorted(path for path in Path(__file__).parent.iterdir() if path.suffix in (".yaml", ".txt"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
async def test_conversations_leave_what_they_should(path, tmp_path):
    text = path.read_text(encoding="utf-8")
    is_yaml = path.suffix == ".yaml"
    scenarios = yaml.load(text, yaml.CSafeLoader) if is_yaml else list(read_shorthand(text))
    assert scenarios
    faults = await play(scenarios, tmp_path)
    assert not faults, "\n".join(f"{name}: {fault}" for name, fault in faults.items())


@pytest.mark.parametrize(
    "line",
    [
        "remind me at 3 to stretch",
        "remind me at 3 to stretch => +stretch @9 16:00",
        "remind me at 3 to stretch => +stretch; ?",
        "remind me at 3 to stretch => +stretch; /16:00",
    ],
)
async def test_a_wrong_expectation_is_a_fault(line, tmp_path):
    assert await play(read_shorthand(line), tmp_path)
