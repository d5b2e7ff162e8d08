import asyncio
import shutil
from pathlib import Path

import pytest
import yaml
from scenarios.playing import play
from scenarios.shorthand import read_shorthand

HERE = Path(__file__).parent


def read_scenarios():
    for path in sorted([*HERE.glob("*.yaml"), *HERE.glob("*.txt")]):
        text = path.read_text(encoding="utf-8")
        for scenario in yaml.safe_load(text) if path.suffix == ".yaml" else read_shorthand(text):
            yield pytest.param(scenario, id=f"{path.stem}: {scenario['id'][:70]}")


@pytest.fixture(scope="session")
def migrated_home(tmp_path_factory):
    """Copying a database is quicker than making one."""
    folder = tmp_path_factory.mktemp("migrated")
    asyncio.run(play({"turns": []}, folder))
    return folder


@pytest.mark.parametrize("scenario", list(read_scenarios()))
async def test_conversation(scenario, migrated_home, tmp_path):
    shutil.copytree(migrated_home, tmp_path / "kreo")
    assert await play(scenario, tmp_path / "kreo") is None
