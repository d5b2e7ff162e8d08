"""Debian's real searx, whose one engine is a mock on loopback, and stubs for its failures."""

import os
import shutil
import socket
import subprocess
from pathlib import Path

import pytest
import yaml
from support.kreo import configure
from support.process import free_port, wait_for
from support.real_parts import require

from kreo.network.clients import open_client
from kreo.network.errors import NetworkError
from kreo.web.results import Result, find_results

EXAMPLE = Path("/usr/share/doc/searx/examples/settings.yml")


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def searx(web, tmp_path):
    program = shutil.which("searx-run")
    require(Path(program) if program else None, "install Debian's searx")
    settings = yaml.safe_load(require(EXAMPLE, "searx's example settings are missing").read_bytes())
    port = free_port()
    settings["server"] |= {"port": port, "secret_key": "only for this test"}
    settings["checker"] = {}
    settings["engines"] = [
        {
            "name": "mock",
            "shortcut": "m",
            "engine": "json_engine",
            "enable_http": True,
            "search_url": f"{web.address}/engine?q={{query}}",
            "results_query": "results",
            "url_query": "url",
            "title_query": "title",
            "content_query": "content",
        }
    ]
    (path := tmp_path / "settings.yml").write_text(yaml.safe_dump(settings), encoding="utf-8")
    environment = os.environ | {"SEARX_SETTINGS_PATH": str(path)}
    with subprocess.Popen([program], env=environment) as process:
        try:
            wait_for(lambda: process.poll() is not None or listens(port))
            yield f"http://127.0.0.1:{port}"
        finally:
            process.kill()


async def search(folder, server, query="otters & café"):
    async def depart(*_):
        pass

    configuration = configure(folder, search={"searxng_url": server})
    async with open_client(configuration) as client:
        return await find_results(query, configuration.settings, client, None, depart)


async def test_the_real_searx_finds_nothing_then_something_then_is_blocked(searx, web, tmp_path):
    assert await search(tmp_path, searx) == []
    web.publish("https://one.test/a", "Otters", snippet="They swim.")
    assert await search(tmp_path, searx) == [Result("Otters", "https://one.test/a", "They swim.")]
    assert web.searches[-1] == {"q": ["otters & café"]}
    web.search_status = 429
    with pytest.raises(NetworkError, match="blocking your SearXNG"):
        await search(tmp_path, searx)


@pytest.mark.parametrize(
    ("status", "body", "words"),
    [
        (403, "", "Add json to search.formats"),
        (429, "", "is blocking searches"),
        (502, "", "isn't working"),
        (None, "", "can't be reached"),
        (200, "<html>A router</html>", "didn't answer as SearXNG does"),
        (200, '{"results": [7], "unresponsive_engines": [["x", "timeout"]]}', "got no answer"),
    ],
)
async def test_a_failure_names_its_cause(web, tmp_path, status, body, words):
    web.search_status, web.search_body = status, body
    with pytest.raises(NetworkError, match=words):
        await search(tmp_path, web.address)
