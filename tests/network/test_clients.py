import httpx2
import pytest
from support.kreo import configure

from kreo.config.settings import Settings
from kreo.network import clients
from kreo.network.clients import is_allowed, open_client
from kreo.network.errors import OfflineError


@pytest.mark.parametrize(
    ("url", "allowed"),
    [
        ("http://127.0.0.1:9/x", True),
        ("http://localhost/x", True),
        ("http://[::1]:9/x", True),
        ("http://desk.test:11434/v1/models", True),
        ("http://desk.test:8080/", False),
        ("https://hub.test/", False),
        ("http://localhost.hub.test/", False),
        ("http://127.0.0.1.hub.test/", False),
    ],
)
def test_offline_allows_only_loopback_and_configured_servers(url, allowed):
    settings = Settings(offline=True, model={"url": "http://desk.test:11434/v1"})
    assert is_allowed(httpx2.URL(url), settings) is allowed
    assert is_allowed(httpx2.URL(url), Settings())


async def test_going_offline_stops_a_client_that_is_already_open(hub, tmp_path, monkeypatch):
    monkeypatch.setattr(clients, "_is_loopback", lambda _: False)
    configuration = configure(tmp_path, offline=False)
    async with open_client(configuration) as client:
        await client.get(hub.address)
        configuration.change({"offline": True})
        with pytest.raises(OfflineError, match="set offline to false"):
            await client.get(hub.address)
    assert len(hub.requests) == 1


async def test_offline_is_checked_on_a_redirect(hub, tmp_path, monkeypatch):
    monkeypatch.setattr(clients, "is_allowed", lambda url, _: "storage" not in url.path)
    hub.add("owner/repo", "m.gguf", b"x")
    async with open_client(configure(tmp_path)) as client:
        with pytest.raises(OfflineError):
            await client.get(f"{hub.address}/owner/repo/resolve/main/m.gguf")
    assert hub.ranges() == []
