"""Downloads one page, within limits, from public addresses only."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import aclosing
from dataclasses import dataclass

import httpx2

from kreo.network.addresses import find_public_addresses
from kreo.network.clients import check_status, explain_failures
from kreo.network.errors import NetworkError

MOST_BYTES = 2_000_000
PAGE_SECONDS = 10.0
_MOST_REDIRECTS = 5
_MOST_ADDRESSES = 3
# Short, so that there is time to try a name's next address when IPv6 leads nowhere.
_TIMEOUT = httpx2.Timeout(None, connect=3)
_READABLE = ("", "text/html", "application/xhtml+xml", "text/plain", "text/markdown")
_HEADERS = {
    "User-Agent": "Mozilla/5.0 (compatible; Kreo)",
    "Accept": "text/html, application/xhtml+xml, text/plain;q=0.8",
    "Accept-Encoding": "gzip, deflate",
    # Connections are pooled by address, and two names at one address have two certificates.
    "Connection": "close",
}

Depart = Callable[[str, str], Awaitable[None]]
"""Told the host and the words, before they are sent."""


@dataclass(frozen=True)
class Download:
    url: str
    """After any redirects."""
    content_type: str
    body: bytes
    is_cut: bool


def parse_link(link: str, base: httpx2.URL | None = None) -> httpx2.URL:
    """Without a user name, password or fragment, none of which is ever sent."""
    try:
        url = base.join(link) if base else httpx2.URL(link)
        if url.scheme in ("http", "https") and url.host and 0 < (url.port or 1) < 1 << 16:
            return url.copy_with(userinfo=b"", fragment=None)
    except (httpx2.InvalidURL, ValueError):
        pass
    if base:
        raise NetworkError(f"{base.host} redirects to something that isn't a web address.")
    raise NetworkError("That isn't a usable web address.")


async def download(client: httpx2.AsyncClient, link: str, depart: Depart) -> Download:
    url = parse_link(link)
    try:
        async with asyncio.timeout(PAGE_SECONDS):
            for _ in range(1 + _MOST_REDIRECTS):
                addresses = await find_public_addresses(url.raw_host.decode("ascii"))
                await depart(url.host, str(url))
                with explain_failures(str(url)):
                    async with aclosing(await _connect(client, url, addresses)) as response:
                        if not response.has_redirect_location:
                            return await _receive(url, response)
                url = parse_link(response.headers["Location"], url)
    except TimeoutError:
        raise NetworkError(f"{url.host} took more than {PAGE_SECONDS:g} seconds.") from None
    raise NetworkError(f"{url.host} redirects too many times.")


async def read_body(response: httpx2.Response) -> tuple[bytes, bool]:
    """At most `MOST_BYTES`, counted after decompression, and whether there was more."""
    body = bytearray()
    async for chunk in response.aiter_bytes():
        body += chunk
        if len(body) > MOST_BYTES:
            return bytes(body[:MOST_BYTES]), True
    return bytes(body), False


async def _connect(
    client: httpx2.AsyncClient, url: httpx2.URL, addresses: list[str]
) -> httpx2.Response:
    async def send(address: str) -> httpx2.Response:
        # Made by hand, so that it carries none of the client's cookies.
        request = httpx2.Request(
            "GET",
            url.copy_with(host=address),
            headers={"Host": url.netloc.decode("ascii"), **_HEADERS},
            extensions={
                "sni_hostname": url.raw_host.decode("ascii"),
                "timeout": _TIMEOUT.as_dict(),
            },
        )
        return await client.send(request, stream=True, follow_redirects=False)

    # One of each family comes before a second of either.
    by_family = {":" in address: address for address in reversed(addresses)}
    *firsts, last = sorted(addresses, key=lambda one: one not in by_family.values())[
        :_MOST_ADDRESSES
    ]
    for address in firsts:
        try:
            return await send(address)
        except (httpx2.ConnectError, httpx2.ConnectTimeout):
            continue
    return await send(last)


async def _receive(url: httpx2.URL, response: httpx2.Response) -> Download:
    # So that an error names the site, and not its address.
    response.request = httpx2.Request("GET", url)
    check_status(response, "such page" if response.status_code in (404, 410) else "the page")
    content_type = response.headers.get("Content-Type", "")
    kind = content_type.partition(";")[0].strip().lower()
    if kind not in _READABLE:
        what = "a PDF" if kind == "application/pdf" else "a file"
        raise NetworkError(f"{url.host} gave {what}, and I can read only web pages and plain text.")
    return Download(str(url), content_type, *await read_body(response))
