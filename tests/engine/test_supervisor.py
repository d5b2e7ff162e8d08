import asyncio
from pathlib import Path

import httpx2
import pytest
from support.engine import ask, is_alive, open_engine, until
from support.fake_llama_server import Answer, FakeLlama

from kreo.domain.errors import ModelError, ModelUnavailableError
from kreo.engine import child

pytestmark = pytest.mark.usefixtures("quick_restarts")


def states(engine):
    seen = [status.state for status in engine.statuses]
    return [state for index, state in enumerate(seen) if seen[index - 1 : index] != [state]]


async def test_with_nothing_set_up_it_is_stopped_and_says_how_to_get_a_model(tmp_path):
    async with open_engine(tmp_path) as engine:
        assert (engine.status.state, engine.status.name) == ("stopped", None)
        await engine.load()
        with pytest.raises(ModelUnavailableError, match="kreo setup model"):
            await engine.complete(ask())
        assert engine.call_count == 0


async def test_a_model_set_up_later_is_taken_up(tmp_path, fake):
    async with open_engine(tmp_path) as engine:
        engine.configuration.change({"model": fake.settings})
        assert (await engine.complete(ask())).text


async def test_it_loads_in_the_background_and_calls_wait(tmp_path, fake):
    fake.behave(hold_loading=True)
    fake.script("Ready now")
    async with open_engine(tmp_path, **fake.settings) as engine:
        call = asyncio.create_task(engine.complete(ask()))
        await until(lambda: fake.launches)
        assert (engine.status.state, engine.status.name) == ("starting", "fake-model")
        fake.release()
        assert (await call).text == "Ready now"
        pid = engine.status.pid
        assert is_alive(pid)
    assert states(engine) == ["starting", "ready", "stopped"]
    assert not is_alive(pid)
    await until(lambda: not is_alive(fake.launches[0]["pid"]))


async def test_each_launch_is_on_loopback_behind_a_fresh_key(tmp_path, fake, monkeypatch):
    hostile = {"LLAMA_ARG_TOOLS": "all", "LLAMA_LOG_FILE": "x.log", "LLAMA_API_KEY": "inherited"}
    for name, value in hostile.items():
        monkeypatch.setenv(name, value)
    async with open_engine(tmp_path, **fake.settings) as engine:
        await engine.context_tokens()
        await engine.reload()
        await engine.context_tokens()
        port = fake.launches[1]["arguments"]["--port"]
        async with httpx2.AsyncClient(trust_env=False) as stranger:
            refusal = await stranger.post(f"http://127.0.0.1:{port}/v1/chat/completions", json={})
    assert refusal.status_code == 401
    keys = {launch["environment"]["LLAMA_API_KEY"] for launch in fake.launches}
    assert len(keys) == 2
    for launch in fake.launches:
        assert launch["arguments"]["--host"] == "127.0.0.1"
        assert not keys & set(launch["arguments"].values())
        assert not hostile.items() & launch["environment"].items()


async def test_a_crash_fails_the_call_and_the_next_call_gets_a_new_server(tmp_path, fake):
    fake.script(Answer("my private words", ending="crash"), "Back again")
    async with open_engine(tmp_path, **fake.settings) as engine:
        with pytest.raises(ModelError, match="broke"):
            await engine.complete(ask())
        assert (await engine.complete(ask())).text == "Back again"
        assert states(engine) == ["starting", "ready", "failed", "starting", "ready"]
    reasons = " ".join(status.reason or "" for status in engine.statuses)
    assert "crashed (exit code 3)" in reasons
    log = (tmp_path / "data/logs/llama-server.log").read_text(encoding="utf-8")
    assert "loading the model" in log
    assert "private" not in log + reasons


async def test_it_gives_up_on_repeated_failure_until_loaded_again(tmp_path, fake):
    fake.behave(failed_launches=3, failure_output="cudaMalloc failed: out of memory")
    async with open_engine(tmp_path, **fake.settings) as engine:
        for _ in range(2):
            with pytest.raises(ModelUnavailableError, match=r"ran out of memory.*kept failing"):
                await engine.complete(ask())
        assert (engine.status.state, engine.status.pid, len(fake.launches)) == ("failed", None, 3)
        await engine.load()
        assert (await engine.complete(ask())).text


@pytest.mark.parametrize(("stable_after_s", "state"), [(0, "ready"), (3600, "failed")])
async def test_only_crashes_close_together_count(
    tmp_path, fake, monkeypatch, stable_after_s, state
):
    monkeypatch.setattr("kreo.engine.supervisor.STABLE_AFTER_S", stable_after_s)
    fake.script(*[Answer(ending="crash")] * 3)
    async with open_engine(tmp_path, **fake.settings) as engine:
        await asyncio.gather(*(engine.complete(ask()) for _ in range(4)), return_exceptions=True)
        assert engine.status.state == state


@pytest.mark.parametrize(
    ("output", "reason", "launches"),
    [
        ("gguf_init: invalid magic characters", "model file is damaged", 1),
        ("unknown model architecture: 'x'\nfailed to load model", "too old", 1),
        ("unable to allocate CUDA0 buffer\nfailed to load model", "ran out of memory", 3),
        ("error while loading shared libraries: libgomp.so.1", "lacks a library", 1),
        ("error: the moon is wrong\nbye", "the moon is wrong", 3),
    ],
)
async def test_a_failure_gives_its_cause(tmp_path, fake, output, reason, launches):
    fake.behave(failed_launches=99, failure_output=output)
    async with open_engine(tmp_path, **fake.settings) as engine:
        with pytest.raises(ModelUnavailableError, match=reason):
            await engine.context_tokens()
    assert len(fake.launches) == launches


@pytest.mark.parametrize("other_key", [None, "theirs"])
async def test_another_server_on_the_port_is_neither_used_nor_ended(
    tmp_path, fake, monkeypatch, other_key
):
    other = FakeLlama(tmp_path / "other")
    fake.behave(failed_launches=1)
    with other.serving(key=other_key) as url:
        ports = [child._find_free_port(), httpx2.URL(url).port]
        monkeypatch.setattr(child, "_find_free_port", ports.pop)
        async with open_engine(tmp_path, **fake.settings) as engine:
            await engine.complete(ask())
            assert states(engine) == ["starting", "failed", "starting", "ready"]
        assert httpx2.get(url.replace("v1", "health"), trust_env=False).is_success
    assert (len(other.requests), len(fake.requests)) == (0, 1)


@pytest.mark.parametrize("setting", ["path", "server"])
async def test_a_missing_file_is_named_and_noticed_once_it_is_back(tmp_path, fake, setting):
    path = Path(fake.settings[setting])
    aside = path.rename(tmp_path / "aside")
    async with open_engine(tmp_path, **fake.settings) as engine:
        with pytest.raises(ModelUnavailableError, match=f"model.{setting}"):
            await engine.complete(ask())
        assert engine.status.state == "failed"
        assert f"{path} is missing" in engine.status.reason
        aside.rename(path)
        assert (await engine.complete(ask())).text


async def test_no_server_installed(tmp_path, fake, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    async with open_engine(tmp_path, path=fake.model) as engine:
        with pytest.raises(ModelUnavailableError, match=r"isn't installed.*kreo setup model"):
            await engine.complete(ask())


async def test_a_server_that_is_no_program(tmp_path, fake):
    async with open_engine(tmp_path, path=fake.model, server=fake.model) as engine:
        with pytest.raises(ModelUnavailableError, match="can't be run"):
            await engine.complete(ask())


async def test_folders_with_any_name(tmp_path):
    fake = FakeLlama(tmp_path / "Zoë Test 猫")
    async with open_engine(fake.folder, **fake.settings) as engine:
        assert (await engine.complete(ask())).text


async def test_sleep_and_unload_are_different_and_neither_is_a_failure(tmp_path, fake):
    async with open_engine(tmp_path, enabled=False, **fake.settings) as engine:
        await engine.reload()
        await engine.sleep("A game is running.")
        await engine.wake()
        assert (engine.status.state, engine.status.name) == ("stopped", "fake-model")
        await engine.load()
        await engine.context_tokens()
        await engine.load()
        pid = engine.status.pid
        await engine.sleep("A game is running.")
        assert not is_alive(pid)
        await engine.reload()
        with pytest.raises(ModelUnavailableError, match="A game is running"):
            await engine.complete(ask())
        await engine.wake()
        await engine.context_tokens()
        await engine.unload()
        up = ["starting", "ready"]
        assert states(engine) == ["stopped", *up, "sleeping", *up, "stopped"]
    assert len(fake.launches) == 2


async def test_unloading_in_mid_reply_says_so(tmp_path, fake):
    fake.script(Answer("one two", hold_after=1))
    async with open_engine(tmp_path, **fake.settings) as engine:
        deltas = []
        call = asyncio.create_task(engine.complete(ask(), on_delta=deltas.append))
        await until(lambda: deltas)
        await engine.unload()
        with pytest.raises(ModelUnavailableError, match="switched off"):
            await call


async def test_a_storm_of_commands_leaves_one_server(tmp_path, fake):
    async with open_engine(tmp_path, **fake.settings) as engine:
        for command in [engine.reload, engine.unload, engine.load] * 5:
            await command()
        await asyncio.gather(engine.unload(), engine.load(), engine.reload(), engine.load())
        await engine.complete(ask())
        pids = {status.pid for status in engine.statuses if status.pid}
        pids |= {launch["pid"] for launch in fake.launches}
        assert set(filter(is_alive, pids)) == {engine.status.pid, fake.launches[-1]["pid"]}
    await engine.load()
    assert engine.status.state == "stopped"


async def test_a_hung_server_is_replaced(tmp_path, fake, monkeypatch):
    fake.script(Answer("one two", hold_after=1), "Fresh")
    async with open_engine(tmp_path, **fake.settings) as engine:
        with monkeypatch.context() as patch:
            patch.setattr("kreo.engine.exchange.NEXT_TOKEN_TIMEOUT_S", 0.1)
            with pytest.raises(ModelError, match="stopped answering"):
                await engine.complete(ask())
        assert (await engine.complete(ask())).text == "Fresh"
    assert len(fake.launches) == 2


async def test_a_load_that_never_ends(tmp_path, fake, monkeypatch):
    monkeypatch.setattr(child, "LOAD_TIMEOUT_S", 0.2)
    fake.behave(hold_loading=True)
    async with open_engine(tmp_path, **fake.settings) as engine:
        with pytest.raises(ModelUnavailableError, match="too long to load"):
            await engine.complete(ask())


async def test_a_child_that_ignores_its_key_is_known_by_its_socket(tmp_path, fake):
    fake.behave(checks_key=False)
    async with open_engine(tmp_path, **fake.settings) as engine:
        assert (await engine.complete(ask())).text
