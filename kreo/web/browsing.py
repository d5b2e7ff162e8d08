"""One look at the web: a search and its top pages, or the links that the user gave."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Protocol

import httpx2

from kreo.config.configuration import Configuration
from kreo.desktop.workers import WorkerError
from kreo.network.clients import open_client
from kreo.network.errors import NetworkError, OfflineError
from kreo.web.pages import download, parse_link
from kreo.web.reader import Reader, Reading
from kreo.web.results import Result, find_results

MOST_PAGES = 3
PAGE_CHARACTERS = 1800


class NoteDeparture(Protocol):
    async def __call__(self, purpose: str, destination: str, words: str) -> None: ...


@dataclass(frozen=True)
class Haul:
    readings: list[Reading]
    notes: list[str]
    """What couldn't be read, and why."""


def check_online(configuration: Configuration, *, searching: bool) -> None:
    settings = configuration.settings
    if settings.offline and not (searching and settings.search.searxng_url):
        raise OfflineError(
            "Kreo is set to stay offline, so nothing was sent. "
            "To allow it, turn off Offline in Settings."
        )


@dataclass(frozen=True)
class Browser:
    configuration: Configuration
    client: httpx2.AsyncClient
    reader: Reader
    note_departure: NoteDeparture

    async def search(self, query: str) -> Haul:
        check_online(self.configuration, searching=True)
        settings, depart = self.configuration.settings, partial(self.note_departure, "search")
        results = await find_results(query, settings, self.client, self.reader, depart)
        top = results[:MOST_PAGES]
        read = await self._read_all([result.url for result in top], query, PAGE_CHARACTERS)
        readings = [
            _from_snippet(result) if isinstance(one, str) else _titled(one, result.title)
            for result, one in zip(top, read, strict=True)
        ]
        # The later results' snippets stand in for pages that gave nothing at all.
        readings += map(_from_snippet, results[MOST_PAGES:])
        distinct: dict[str, Reading] = {}
        for reading in filter(lambda reading: reading.passages, readings):
            distinct.setdefault(reading.url, reading)
        notes = [f"A page wasn't read: {one}" for one in read if isinstance(one, str)]
        if settings.offline and top:
            notes = ["Kreo is set to stay offline, so only the results' snippets were read."]
        return Haul(list(distinct.values())[:MOST_PAGES], notes)

    async def open_links(self, links: Sequence[str], question: str) -> Haul:
        """Fewer links than a search would read have the same room between them."""
        top = links[:MOST_PAGES]
        read = await self._read_all(top, question, PAGE_CHARACTERS * MOST_PAGES // len(top))
        notes = [one for one in read if isinstance(one, str)]
        if len(links) > MOST_PAGES:
            notes.append(f"I read only the first {MOST_PAGES} links.")
        return Haul([_titled(one, "") for one in read if isinstance(one, Reading)], notes)

    async def _read_all(
        self, links: Sequence[str], question: str, characters: int
    ) -> list[Reading | str]:
        """Side by side. A page that can't be read gives the reason."""
        tasks = [asyncio.create_task(self._read(link, question, characters)) for link in links]
        try:
            return await asyncio.gather(*tasks)
        finally:
            for task in tasks:
                task.cancel()

    async def _read(self, link: str, question: str, characters: int) -> Reading | str:
        try:
            # Before the name is looked up, which would itself leave the computer.
            check_online(self.configuration, searching=False)
            page = await download(self.client, link, partial(self.note_departure, "page"))
            reading = await self.reader.read(page, question, characters)
        except NetworkError as error:
            return str(error)
        except WorkerError as error:
            return f"The page at {parse_link(link).host} was given up on. {error}"
        if not reading.passages:
            return f"{parse_link(link).host} has no text to read. It may need a browser to show."
        return reading


@asynccontextmanager
async def open_browser(
    configuration: Configuration, note_departure: NoteDeparture
) -> AsyncIterator[Browser]:
    async with open_client(configuration) as client, aclosing(Reader(configuration.home)) as reader:
        yield Browser(configuration, client, reader, note_departure)


def _from_snippet(result: Result) -> Reading:
    passages = [(0, result.snippet)] if result.snippet else []
    return _titled(Reading(result.title, result.url, passages), "")


def _titled(reading: Reading, title: str) -> Reading:
    return replace(reading, title=reading.title or title or parse_link(reading.url).host)
