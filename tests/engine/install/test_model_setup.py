import asyncio
import json

import pytest
from support.fake_llama_server import FakeLlama
from support.hub import make_gguf
from support.kreo import open_kreo

from kreo.domain.errors import ConflictError, InvalidInputError, NotFoundError
from kreo.domain.updates import Changed
from kreo.engine.install.catalogue import DEFAULT
from kreo.engine.install.locate import find_model
from kreo.engine.install.service import ModelSetup

MODEL = make_gguf()


@pytest.fixture
def fake(tmp_path):
    return FakeLlama(tmp_path / "llama")


@pytest.fixture
async def services(fake, hub, tmp_path):
    hub.add(DEFAULT.repository, DEFAULT.file, MODEL)
    hub.add("owner/repo", "other-Q8_0.gguf", MODEL)
    async with open_kreo(tmp_path, model={"server": fake.settings["server"]}) as kreo:
        yield kreo.services


async def overview_when(models, condition):
    async with asyncio.timeout(30):
        while not condition(overview := await models.overview()):
            await asyncio.sleep(0.01)
    return overview


async def settle(models):
    return await overview_when(models, lambda o: not o.download or o.download.state == "failed")


async def use(services, text):
    await services.models.use(text)
    return await settle(services.models)


async def test_the_overview_needs_no_network(hub, services):
    overview = await services.models.overview()
    assert [entry.id for entry in overview.catalogue if entry.default] == [DEFAULT.id]
    assert (overview.installed, overview.status.state, hub.requests) == ([], "stopped", [])


async def test_a_finished_download_is_chosen_and_loaded(services):
    await services.engine.unload()
    await services.models.use(DEFAULT.id)
    overview = await overview_when(services.models, lambda o: o.status.state == "ready")
    assert [(model.id, model.chosen) for model in overview.installed] == [(DEFAULT.id, True)]
    assert find_model(services.configuration).read_bytes() == MODEL


async def test_progress_is_announced_and_a_cancelled_download_resumes(hub, services):
    updates = []
    hub.hold_after = 100_000
    async with ModelSetup(services.configuration, services.engine, updates.append) as models:
        await models.use(DEFAULT.id)
        overview = await overview_when(models, lambda o: o.download.done_bytes == 100_000)
        assert overview.download.total_bytes == len(MODEL)
        assert updates == [Changed(topic="models")] * len(updates) != []
        await models.use(DEFAULT.id)
        with pytest.raises(ConflictError, match="Qwen3 4B is being downloaded"):
            await models.use("starter")
        await models.cancel()
        assert (await models.overview()).download is None
    hub.hold_after = None
    assert (await use(services, DEFAULT.id)).download is None
    assert hub.ranges() == [None, "bytes=100000-"]


async def test_a_failure_says_why_and_offers_the_starter(hub, services):
    hub.statuses["Qwen"] = 403
    hub.add_starter()
    failed = (await use(services, DEFAULT.id)).download
    assert "HTTP 403" in failed.error
    overview = await use(services, failed.fallback)
    assert (overview.download, [model.id for model in overview.installed]) == (None, ["starter"])
    assert not (services.configuration.home.models / "starter-weights").exists()


async def test_the_starter_is_not_offered_for_its_own_failure(services):
    failed = (await use(services, "starter")).download
    assert (failed.state, failed.fallback) == ("failed", None)


async def test_a_download_that_is_no_model_is_not_kept(hub, services):
    hub.add("owner/repo", "bad.gguf", b"not a model")
    overview = await use(services, "owner/repo/bad.gguf")
    assert "not a whole GGUF" in overview.download.error
    assert list(services.configuration.home.models.rglob("*.gguf")) == []


async def test_switching_between_a_hub_model_and_a_local_file(hub, services, tmp_path):
    await use(services, "owner/repo:Q8_0")
    hub.requests.clear()
    local = tmp_path / "Zoë's model.gguf"
    local.write_bytes(MODEL)
    overview = await use(services, f'"{local}"')
    assert [(m.chosen, m.removable) for m in overview.installed] == [(True, False), (False, True)]
    assert find_model(services.configuration) == local
    with pytest.raises(NotFoundError):
        await services.models.remove(str(local))
    await use(services, "owner/repo:Q8_0")
    assert find_model(services.configuration).name == "other-Q8_0.gguf"
    assert "path" not in json.loads(services.configuration.home.settings_file.read_bytes())["model"]
    assert local.exists()
    assert hub.requests == []


async def test_a_bad_local_file_changes_nothing(services, tmp_path):
    (tmp_path / "cut.gguf").write_bytes(MODEL[:-1])
    with pytest.raises(InvalidInputError, match="cut short"):
        await services.models.use(str(tmp_path / "cut.gguf"))
    assert find_model(services.configuration) is None


async def test_removing_the_model_in_use_stops_it(services):
    await use(services, DEFAULT.id)
    path = find_model(services.configuration)
    await services.models.remove(DEFAULT.id)
    overview = await services.models.overview()
    assert (overview.status.state, overview.status.name) == ("stopped", None)
    assert (overview.installed, path.exists()) == ([], False)


async def test_a_choice_that_would_have_no_effect_is_refused(hub, services):
    services.configuration.change({"model.url": f"{hub.address}/v1"})
    with pytest.raises(ConflictError, match=r"model\.url"):
        await services.models.use(DEFAULT.id)


async def test_the_embedder_is_downloaded(hub, services):
    hub.add_embedder()
    services.models.download_embedder()
    assert (await settle(services.models)).embedder.installed
