"""Asks DuckDuckGo, or the user's SearXNG, for results: once, and saying why if there are none."""

import asyncio
import json
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

import httpx2

from kreo.config.settings import Settings
from kreo.desktop.workers import WorkerError
from kreo.network.clients import explain_failures
from kreo.network.errors import NetworkError
from kreo.web.pages import Depart, parse_link, read_body
from kreo.web.passages import shorten
from kreo.web.reader import Reader

DUCKDUCKGO_URL = "https://html.duckduckgo.com/html/"
SEARCH_SECONDS = 10
#: DuckDuckGo answers 202 with a puzzle when it suspects a program.
_REFUSALS = (202, 403, 418, 429)
_ENGINE_REFUSAL = re.compile(r"too many|captcha|denied|suspended|rate|\b4(29|03)\b", re.IGNORECASE)
#: "!w" and "!!g" would have the service pass the query on to another one.
_BANG = re.compile(r"(?<!\S)!+(?=\S)")
_TITLE_CHARACTERS = 120
_URL_CHARACTERS = 2000


@dataclass(frozen=True)
class Result:
    title: str
    url: str
    snippet: str


def name_service(settings: Settings) -> str:
    return "your SearXNG" if settings.search.searxng_url else "DuckDuckGo"


def prepare_query(words: str) -> str:
    """Exactly what is sent."""
    return " ".join(_BANG.sub("", words.encode(errors="replace").decode()).split())


async def find_results(
    query: str, settings: Settings, client: httpx2.AsyncClient, reader: Reader, depart: Depart
) -> list[Result]:
    """Best first. Raises `NetworkError` if the service can't be reached or refuses."""
    server = settings.search.searxng_url
    await depart(httpx2.URL(server or DUCKDUCKGO_URL).host, query)
    if server:
        return await _ask_searxng(client, server, query)
    try:
        job = {"address": DUCKDUCKGO_URL, "query": query, "seconds": SEARCH_SECONDS}
        answer = await reader.run(job)
    except WorkerError as error:
        raise NetworkError(f"DuckDuckGo's answer was of no use. {error}") from None
    if answer["status"] == 0:
        raise NetworkError("DuckDuckGo can't be reached. Check the internet connection.")
    _check_status("DuckDuckGo", answer["status"])
    return _usable(answer["results"])


async def _ask_searxng(client: httpx2.AsyncClient, server: str, query: str) -> list[Result]:
    url = f"{server.removesuffix('/search')}/search"
    # In a POST, the query stays out of the server's access log.
    form = {"q": query, "format": "json"}
    try:
        with explain_failures(url):
            async with (
                asyncio.timeout(SEARCH_SECONDS),
                client.stream("POST", url, data=form, follow_redirects=False) as response,
            ):
                body, _ = await read_body(response)
    except TimeoutError:
        raise NetworkError("Your SearXNG can't be reached (it timed out).") from None
    if response.status_code == 403:
        raise NetworkError(
            "Your SearXNG won't answer in JSON (HTTP 403). "
            "Add json to search.formats in its settings.yml."
        )
    if response.status_code in _REFUSALS or response.is_server_error:
        _check_status("Your SearXNG", response.status_code)
    answer = None
    with suppress(ValueError, RecursionError):
        answer = json.loads(body)
    if not isinstance(answer, dict) or not isinstance(answer.get("results"), list):
        raise NetworkError(
            f"The server in search.searxng_url didn't answer as SearXNG does "
            f"(HTTP {response.status_code}). Check that address."
        )
    results = _usable(answer["results"])
    if not results and (failures := answer.get("unresponsive_engines")):
        if _ENGINE_REFUSAL.search(str(failures)):
            raise NetworkError("Search engines are blocking your SearXNG for now. Try again later.")
        raise NetworkError("Your SearXNG got no answer from its search engines.")
    return results


def _check_status(service: str, status: int) -> None:
    if status in _REFUSALS:
        raise NetworkError(
            f"{service} is blocking searches from this computer for now (HTTP {status}). "
            "Try again in a few minutes."
        )
    if status != 200:
        raise NetworkError(f"{service} isn't working (HTTP {status}). Try again later.")


def _usable(entries: Iterable[object]) -> list[Result]:
    results: dict[str, Result] = {}
    for entry in entries:
        match entry:
            case {"url": str(link), **rest} if len(link) <= _URL_CHARACTERS:
                with suppress(NetworkError):
                    url = str(parse_link(link))
                    title = shorten(str(rest.get("title") or ""), _TITLE_CHARACTERS)
                    snippet = shorten(str(rest.get("content") or ""))
                    results.setdefault(url, Result(title, url, snippet))
    return list(results.values())
