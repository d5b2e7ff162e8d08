import pytest
from support.engine import ask, open_engine, until
from support.fake_llama_server import Answer, FakeLlama
from support.process import free_port

from kreo.domain.errors import ModelError, ModelUnavailableError


async def test_a_plain_server_needs_no_llama_server_and_no_tokenizer(tmp_path, fake, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    fake.behave(is_llama=False)
    with fake.serving() as url:
        async with open_engine(tmp_path, url=url, context_tokens=2000) as engine:
            assert await engine.context_tokens() == 2000
            assert await engine.count_tokens(ask("word " * 100).messages) > 100
            await engine.complete(ask())
            status = engine.status
    assert (status.state, status.name, status.pid) == ("ready", "fake-model", None)
    assert fake.requests[0]["model"] == "fake-model"


async def test_the_servers_context_size_and_the_users_model_name_win(tmp_path, fake):
    fake.behave(context_tokens=1234)
    with fake.serving() as url:
        async with open_engine(tmp_path, url=url.removesuffix("/v1"), name="qwen3:4b") as engine:
            assert await engine.context_tokens() == 1234
            await engine.complete(ask())
    assert fake.requests[0]["model"] == "qwen3:4b"


async def test_a_call_finds_out_at_once_that_the_server_is_back_or_gone(tmp_path, fake):
    port = free_port()
    async with open_engine(tmp_path, url=f"http://127.0.0.1:{port}/v1") as engine:
        for _ in range(2):
            with pytest.raises(ModelUnavailableError, match=f"127.0.0.1:{port} can't be reached"):
                await engine.complete(ask())
            assert engine.status.state == "failed"
            with fake.serving(port):
                assert (await engine.complete(ask())).text
                assert engine.status.state == "ready"


async def test_the_status_follows_the_server_with_no_calls(tmp_path, fake, monkeypatch):
    monkeypatch.setattr("kreo.engine.remote.CHECK_INTERVAL_S", 0.05)
    monkeypatch.setattr("kreo.engine.supervisor.WATCH_INTERVAL_S", 0.05)
    port = free_port()
    async with open_engine(tmp_path, url=f"http://127.0.0.1:{port}/v1") as engine:
        await until(lambda: engine.status.state == "failed")
        with fake.serving(port):
            await until(lambda: engine.status.state == "ready")
        await until(lambda: engine.status.state == "failed")
        seen = [status.state for status in engine.statuses]
    assert seen == ["starting", "failed", "ready", "failed"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", None])
async def test_the_key_comes_from_a_file_or_a_variable(tmp_path, fake, monkeypatch, encoding):
    with fake.serving(key="secret") as url:
        async with open_engine(tmp_path, url=url) as engine:
            with pytest.raises(ModelUnavailableError, match="KREO_MODEL_KEY"):
                await engine.complete(ask())
            if encoding:
                (tmp_path / "data").mkdir()
                (tmp_path / "data/model-key").write_text("secret\r\n", encoding=encoding)
            else:
                monkeypatch.setenv("KREO_MODEL_KEY", "secret")
            assert (await engine.complete(ask())).text


@pytest.mark.parametrize("refusal", ["Unknown field: {field}", "Bad request"])
async def test_a_server_that_refuses_extra_fields_is_asked_without_them(engine, fake, refusal):
    fake.behave(refused_fields=["chat_template_kwargs", "stream_options"], refusal=refusal)
    assert (await engine.complete(ask(temperature=0))).text
    negotiated = len(fake.requests)
    await engine.complete(ask(temperature=0))
    assert len(fake.requests) == negotiated + 1
    assert fake.requests[-1]["temperature"] == 0


async def test_the_newer_name_for_the_token_limit(engine, fake):
    fake.behave(refused_fields=["max_tokens"], refusal="Use max_completion_tokens instead")
    await engine.complete(ask(max_tokens=77))
    assert fake.requests[-1]["max_completion_tokens"] == 77


async def test_an_unrelated_refusal_costs_no_fields(engine, fake):
    fake.script(*[Answer("Bad grammar", status=400)] * 2)
    with pytest.raises(ModelError, match="Bad grammar"):
        await engine.complete(ask())
    await engine.complete(ask())
    assert "chat_template_kwargs" in fake.requests[-1]


async def test_a_proxy_is_not_used_for_this_computer(tmp_path, fake, monkeypatch):
    with fake.serving() as url, FakeLlama(tmp_path / "proxy").serving() as proxy:
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("http_proxy", proxy.removesuffix("/v1"))
        async with open_engine(tmp_path, url=url) as engine:
            await engine.complete(ask())
    assert len(fake.requests) == 1


async def test_a_server_that_is_busy_with_our_reply_is_not_taken_for_down(
    tmp_path, fake, monkeypatch
):
    monkeypatch.setattr("kreo.engine.remote.CHECK_INTERVAL_S", 0.05)
    fake.script(Answer("word " * 30, delay_s=0.01))
    deltas = []

    def turn_busy(delta):
        deltas.append(delta)
        if len(deltas) == 15:
            fake.behave(is_busy=True)

    with fake.serving() as url:
        async with open_engine(tmp_path, url=url) as engine:
            await engine.complete(ask(), on_delta=turn_busy)
            assert engine.status.state == "ready"
