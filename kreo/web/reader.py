"""The worker, as the agent sees it. It lives for one request, so nothing of a page lingers."""

import asyncio
import base64
from dataclasses import dataclass
from typing import Any

from kreo.config.home import Home
from kreo.desktop.workers import Worker, WorkerError
from kreo.web.pages import PAGE_SECONDS, Download

#: A 2 MB page takes a few seconds, and the first job also waits for Python to start.
JOB_SECONDS = 20.0


@dataclass(frozen=True)
class Reading:
    title: str
    url: str
    passages: list[tuple[int, str]]
    """Each with its place on the page, the best first."""
    is_partial: bool = True


class Reader:
    def __init__(self, home: Home) -> None:
        self._worker = Worker(
            "kreo.web.worker",
            [],
            log=home.logs / "web.log",
            failure="The part of Kreo that reads the web keeps failing. See web.log.",
            idle_seconds=PAGE_SECONDS,
            # `run` gives up first, since the worker would try a hopeless page a second time.
            job_seconds=2 * JOB_SECONDS,
        )
        self._turn = asyncio.Lock()

    async def aclose(self) -> None:
        await self._worker.close()

    async def run(self, job: dict[str, Any]) -> dict[str, Any]:
        """Raises `WorkerError`. A job that takes too long is killed, and the next starts afresh."""
        async with self._turn:
            try:
                async with asyncio.timeout(JOB_SECONDS):
                    answer: dict[str, Any] = await self._worker.submit(job)
            except TimeoutError:
                await self._worker.close()
                raise WorkerError("It took too long to read.") from None
        if "error" in answer:
            raise WorkerError(f"It couldn't be read ({answer['error']}).")
        return answer

    async def read(self, page: Download, question: str, characters: int) -> Reading:
        answer = await self.run(
            {
                "body": base64.b64encode(page.body).decode("ascii"),
                "content_type": page.content_type,
                "question": question,
                "characters": characters,
            }
        )
        passages = [(place, text) for place, text in answer["passages"]]
        is_partial = page.is_cut or answer["characters"] > characters
        return Reading(answer["title"], page.url, passages, is_partial)
