import pytest
from support.engine import open_engine
from support.fake_llama_server import FakeLlama


@pytest.fixture
def fake(tmp_path):
    return FakeLlama(tmp_path / "llama")


@pytest.fixture
def quick_restarts(monkeypatch):
    monkeypatch.setattr("kreo.engine.supervisor.RESTART_DELAYS_S", (0.01, 0.02))


@pytest.fixture
async def engine(tmp_path, fake):
    """An engine whose server is the fake, in a thread."""
    with fake.serving() as url:
        async with open_engine(tmp_path, url=url) as engine:
            yield engine
