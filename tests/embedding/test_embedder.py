"""The real embedder in its real worker."""

import asyncio
import math
import shutil
import subprocess
import sys
from contextlib import asynccontextmanager

import psutil
import pytest
from support import real_parts
from support.engine import is_alive, until

from kreo.config.embedder_files import embedder_paths
from kreo.config.home import Home
from kreo.desktop.workers import WorkerError
from kreo.embedding import embedder as embedding
from kreo.embedding.embedder import Embedder

EXAMPLES = {
    "how do I bake bread": "food",
    "a recipe for soup": "food",
    "who won the match": "sport",
    "the rules of tennis": "sport",
}


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path / "Zoë 猫", real_parts.embedder_models_dir())


@asynccontextmanager
async def open_embedder(home):
    embedder = Embedder(home)
    try:
        yield embedder
    finally:
        await embedder.close()


def likeness(one, other):
    return sum(a * b for a, b in zip(one, other, strict=True))


async def test_vectors_follow_meaning_and_keep_their_order_whatever_the_text(home):
    awkward = ["", "\ud83d", "猫\n\x00", "word " * 5000, *(f"note {n}" for n in range(40))]
    async with open_embedder(home) as embedder:
        assert embedder.pid is None
        dog, *others, puppy, tax = await embedder.embed(
            ["a dog barks", *awkward, "the puppy is yapping", "income tax is due"]
        )
        [alone] = await embedder.embed(["the puppy is yapping"])
        pid = embedder.pid
    assert likeness(dog, puppy) > likeness(dog, tax) + 0.3
    assert likeness(alone, puppy) == pytest.approx(1, abs=1e-4)
    assert [round(math.hypot(*vector), 3) for vector in others] == [1] * len(awkward)
    assert not is_alive(pid)


async def test_a_killed_worker_is_replaced_and_a_damaged_cache_rebuilt(home):
    async with open_embedder(home) as embedder:
        before = await embedder.classify("cooking pasta", EXAMPLES)
        cache, first = home.data / "example-vectors.npz", embedder.pid
        whole = cache.read_bytes()
        cache.write_bytes(whole[:100])
        for process in (*psutil.Process(first).children(), psutil.Process(first)):
            process.kill()
        after = await embedder.classify("cooking pasta", EXAMPLES)
        assert embedder.pid not in (first, None)
    assert before["food"] > before["sport"]
    assert after == pytest.approx(before)
    assert len(cache.read_bytes()) == len(whole)


async def test_an_idle_worker_exits_and_the_next_one_learns_new_examples(home, monkeypatch):
    monkeypatch.setattr(embedding, "IDLE_SECONDS", 0.05)
    others = {"a cheap flight": "food", "baking a cake": "sport", "frying eggs": "sport"}
    async with open_embedder(home) as embedder:
        await embedder.classify("cooking pasta", EXAMPLES)
        await until(lambda: embedder.pid is None)
        workers = [p for p in psutil.Process().children() if "kreo.embedding.worker" in p.cmdline()]
        scores = await embedder.classify("cooking pasta", others)
    assert workers == []
    assert scores["sport"] > scores["food"]


async def test_a_caller_who_gives_up_leaves_no_answer_for_the_next(home):
    async with open_embedder(home) as embedder:
        abandoned = asyncio.create_task(embedder.embed(["one", "two"]))
        await until(lambda: embedder.pid)
        abandoned.cancel()
        assert len(await embedder.embed(["three"])) == 1


async def test_closing_releases_those_who_wait(home):
    async with open_embedder(home) as embedder:
        waiting = [asyncio.create_task(embedder.embed([text])) for text in ("one", "two")]
        await until(lambda: embedder.pid)
    await asyncio.wait(waiting)
    assert all(task.cancelled() for task in waiting)


async def test_a_damaged_model_fails_clearly_and_is_left_alone_for_a_while(home, tmp_path):
    broken = Home(home.root, tmp_path / "models")
    files = embedder_paths(broken)
    async with open_embedder(broken) as embedder:
        with pytest.raises(WorkerError, match=r"isn't installed.*kreo setup embedder"):
            await embedder.embed(["hello"])
        files.model.parent.mkdir(parents=True)
        files.model.write_bytes(b"not a model")
        shutil.copy(embedder_paths(home).tokenizer, files.tokenizer)
        assert embedder.is_available
        with pytest.raises(WorkerError, match="keeps failing"):
            await embedder.embed(["hello"])
        assert not embedder.is_available
    assert "model.onnx" in (home.logs / "embedder.log").read_text(errors="replace")


OWNER = """
import asyncio, sys
from kreo.config.home import Home
from kreo.embedding.embedder import Embedder

async def main():
    embedder = Embedder(Home.find())
    await embedder.embed(["hello"])
    print(embedder.pid, *{"numpy", "onnxruntime", "tokenizers"} & set(sys.modules), flush=True)
    await asyncio.sleep(120)

asyncio.run(main())
"""


async def test_the_worker_holds_the_native_libraries_and_dies_with_its_owner(home, monkeypatch):
    monkeypatch.setenv("KREO_MODELS_DIR", str(home.models))
    with subprocess.Popen([sys.executable, "-c", OWNER], stdout=subprocess.PIPE) as owner:
        pid, *loaded = owner.stdout.readline().split()
        owner.kill()
    await until(lambda: not is_alive(int(pid)))
    assert loaded == []
