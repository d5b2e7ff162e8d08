import asyncio
import gzip
from ipaddress import ip_address

import httpx2
import pytest
from support.web import PUBLIC

from kreo.network.addresses import is_public
from kreo.network.errors import NetworkError
from kreo.web import pages


async def fetch(web, link, departed=None):
    async def depart(_host, words):
        (departed if departed is not None else []).append(words)

    async with httpx2.AsyncClient(transport=httpx2.MockTransport(web.answer)) as client:
        return await pages.download(client, link, depart)


def redirect(to, **headers):
    return lambda _: httpx2.Response(302, headers={"Location": to, **headers})


@pytest.mark.parametrize(
    "address",
    """127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.9 192.168.1.9 169.254.7.7 100.64.0.1 192.0.0.99 224.0.0.9
    240.0.0.1 255.255.255.255 ::1 :: fe80::1 fc00::1 fec0::1 ff0e::1 ::ffff:10.0.0.1
    64:ff9b::a00:1 2002:a00:1:: ::10.0.0.1""".split(),  # noqa: SIM905
)
def test_addresses_that_are_not_public(address):
    assert not is_public(ip_address(address))


@pytest.mark.parametrize("address", [PUBLIC, "2606:2800::1", f"64:ff9b::{PUBLIC}"])
def test_addresses_that_are_public(address):
    assert is_public(ip_address(address))


async def test_it_connects_to_the_address_that_it_checked(web):
    web.pages["https://a.test:8443/x?y=1"] = "hello"
    page = await fetch(web, "https://jo:secret@a.test:8443/x?y=1#part")
    [sent] = web.requests
    assert (sent.url.host, sent.extensions["sni_hostname"]) == (PUBLIC, "a.test")
    assert "authorization" not in sent.headers
    assert (web.lookups, page.url, page.body) == (["a.test"], "https://a.test:8443/x?y=1", b"hello")


@pytest.mark.parametrize(
    "target", ["http://inner.test/", "http://mixed.test/", "http://10.0.0.7/", "http://[fc00::7]/"]
)
async def test_every_hop_is_checked(web, target):
    web.names = {"inner.test": ["10.0.0.7"], "mixed.test": [PUBLIC, "10.0.0.7"]}
    web.pages = {"http://a.test/": redirect("/on"), "http://a.test/on": redirect(target)}
    with pytest.raises(NetworkError, match="isn't a public address"):
        await fetch(web, "http://a.test/")
    assert [sent.headers["Host"] for sent in web.requests] == ["a.test", "a.test"]


async def test_each_hop_is_recorded_and_carries_no_cookie(web):
    web.pages["http://a.test/"] = redirect("http://b.test/", **{"Set-Cookie": "seen=1"})
    web.pages["http://b.test/"] = "hello"
    await fetch(web, "http://a.test/", departed := [])
    assert departed == ["http://a.test/", "http://b.test/"]
    assert "cookie" not in web.requests[1].headers


async def test_the_next_address_is_tried_when_one_leads_nowhere(web):
    def only_ipv4(request):
        if ":" in request.url.host:
            raise httpx2.ConnectError("no route")
        return "hello"

    web.names["a.test"] = ["2606:2800::1", "2606:2800::2", "2606:2800::3", PUBLIC]
    web.pages["http://a.test/"] = only_ipv4
    assert (await fetch(web, "http://a.test/")).body == b"hello"


@pytest.mark.parametrize(
    ("page", "words"),
    [
        (redirect("/"), "a.test redirects too many times"),
        (redirect("ftp://b.test/file"), "isn't a web address"),
        (redirect("http://gone.test/"), "gone.test can't be found"),
        (httpx2.Response(404), "a.test has no such page"),
        (httpx2.Response(403), "a.test refused"),
        (httpx2.Response(200, headers={"Content-Type": "application/pdf"}), "a PDF"),
    ],
)
async def test_a_failure_names_its_cause(web, page, words):
    web.names["gone.test"], web.pages["http://a.test/"] = [], page
    with pytest.raises(NetworkError, match=words):
        await fetch(web, "http://a.test/")


async def test_it_stops_at_two_megabytes_after_decompression(web):
    served = []

    async def endless():
        while True:
            served.append(packed := gzip.compress(b"a " * 2_000_000))
            yield packed

    headers = {"Content-Encoding": "gzip"}
    web.pages["http://a.test/"] = httpx2.Response(200, headers=headers, content=endless())
    page = await fetch(web, "http://a.test/")
    assert (len(page.body), page.is_cut, len(served)) == (2_000_000, True, 1)


async def test_a_page_that_drips_runs_out_of_time(web, monkeypatch):
    async def drip():
        while True:
            await asyncio.sleep(0.01)
            yield b"a"

    monkeypatch.setattr(pages, "PAGE_SECONDS", 0.1)
    web.pages["http://a.test/"] = httpx2.Response(200, content=drip())
    with pytest.raises(NetworkError, match="took more than"):
        await fetch(web, "http://a.test/")
