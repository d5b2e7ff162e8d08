import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def scratch_environment(tmp_path, monkeypatch):
    """No test sees the developer's own Kreo."""
    for name in [name for name in os.environ if name.startswith("KREO_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("KREO_HOME", str(tmp_path / "home"))
