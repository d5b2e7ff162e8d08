"""A fall back to the processor is reported."""

import pytest
from support.engine import open_engine
from support.kreo import configure, open_kreo

from kreo.domain.model import ModelCall
from kreo.engine.pace import Pace
from kreo.engine.server import Server

NO_CUDA = "ggml_cuda_init: failed to initialize CUDA: unknown error"


@pytest.mark.parametrize(
    ("output", "gpu_layers", "is_reported"),
    [
        ("load_tensors: offloaded 0/37 layers to GPU", None, True),
        ("load_tensors: offloaded 20/37 layers to GPU", None, False),
        (NO_CUDA, 0, False),
    ],
)
async def test_a_card_that_failed_at_the_start(tmp_path, fake, output, gpu_layers, is_reported):
    fake.behave(loading_output=output)
    async with open_engine(tmp_path, gpu_layers=gpu_layers, **fake.settings) as engine:
        await engine.context_tokens()
        assert bool(engine.status.warning) is is_reported


async def test_the_reply_says_why_it_was_slow(tmp_path, fake):
    fake.behave(loading_output=NO_CUDA)
    async with open_kreo(tmp_path, model=fake.settings) as kreo:
        [note] = (await kreo.say("Why do herons stand on one leg?")).notes
        assert "can't use the graphics card" in note


def test_a_collapse_in_speed_is_reported_until_it_ends(tmp_path):
    pace, server = Pace(configure(tmp_path)), Server(None, "", "qwen", 4096)

    def warning_after(speed, tokens=100, server=server):
        pace.note(
            server, ModelCall(latency_ms=1, completion_tokens=tokens, tokens_per_second=speed)
        )
        return pace.warning(server)

    assert [warning_after(30), warning_after(14), warning_after(1, tokens=3)] == [None] * 3
    assert "4.0 tokens a second, against 30.0" in warning_after(4)
    assert warning_after(28) is None
    assert warning_after(4, server=Server(None, "", "a larger model", 4096)) is None
