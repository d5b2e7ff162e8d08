import mimetypes

import pytest
from support.api import open_api

from kreo.api import static_files

INDEX = "<!doctype html><title>The client</title>"


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    with open_api(tmp_path_factory.mktemp("home")) as client:
        yield client


@pytest.fixture(autouse=True)
def static(tmp_path, monkeypatch):
    monkeypatch.setattr(static_files, "STATIC", tmp_path / "static")
    return tmp_path / "static"


@pytest.fixture
def built(static):
    (static / "assets").mkdir(parents=True)
    files = {"index.html": INDEX, "build-id.txt": "b7\n", "assets/a-1.js": "", "../secret.txt": "!"}
    for name, text in files.items():
        (static / name).write_text(text, encoding="utf-8")


@pytest.mark.usefixtures("built")
@pytest.mark.parametrize("path", ["/", "/index.html", "/tasks", "/chat/7f3a", "/docs"])
def test_every_page_is_the_client_and_is_never_stale(api, path):
    page = api.get(path, headers=api.owner)
    api.cookies.clear()
    assert (page.text, page.headers["cache-control"]) == (INDEX, "no-cache")
    assert api.get(path).status_code == 401


@pytest.mark.usefixtures("built")
def test_a_script_is_a_script_whatever_the_system_says(api, monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    headers = api.get("/assets/a-1.js").headers
    assert headers["content-type"] == "text/javascript; charset=utf-8"
    assert "immutable" in headers["cache-control"]


@pytest.mark.usefixtures("built")
@pytest.mark.parametrize(
    "path",
    [
        "/assets/a-0.js",
        "/assets/",
        "/favicon.ico",
        "/%2E%2E/secret.txt",
        "/assets/..%2F..%2Fsecret.txt",
        "/..%5Csecret.txt",
        "/assets/a-1.js%00",
        f"/{'n' * 5000}.js",
    ],
    ids=lambda path: path[:30],
)
def test_only_the_clients_own_files_are_served(api, path):
    assert api.get(path, headers=api.owner).status_code == 404


def test_a_client_that_is_not_built_says_what_to_do(api):
    page = api.get("/", headers=api.owner)
    api.cookies.clear()
    assert "scripts/check.py build" in page.text
    assert static_files.build_id() is None


@pytest.mark.usefixtures("built")
def test_the_build_is_named():
    assert static_files.build_id() == "b7"
