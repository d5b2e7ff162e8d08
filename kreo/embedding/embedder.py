"""The sentence embedder, as the rest of Kreo sees it.

Python never unloads a native library, so the model lives in a worker process. The worker starts
on first use, is ended when idle, and is started again if it dies. It keeps nothing that a job
doesn't bring with it, so callers can't tell one worker from the next.
"""

import asyncio
import json
import logging
import os
import sys
import time
from asyncio.subprocess import PIPE, Process
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kreo.config.embedder_files import find_embedder
from kreo.config.home import Home
from kreo.desktop.children import run_child
from kreo.domain.errors import KreoError

logger = logging.getLogger(__name__)

IDLE_SECONDS = 300.0
#: Far beyond any job on a busy laptop, so a worker that takes this long has hung.
JOB_SECONDS = 120.0
#: After a job has killed two workers in a row, so that a damaged model isn't loaded at every turn.
REST_SECONDS = 60.0
#: Long work goes in parts, so that a user's message gets its turn between them.
_TEXTS_A_JOB = 32
_READ_BYTES = 1 << 16
#: The worker runs here, so that it imports this very Kreo, and nothing from the user's folder.
_PACKAGE_PARENT = Path(__file__).resolve().parents[2]


class EmbedderError(KreoError):
    """The embedder isn't installed, or its worker keeps failing."""


@dataclass
class _Job:
    line: bytes
    answer: asyncio.Future[Any]
    has_failed: bool = False


class Embedder:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._jobs: asyncio.Queue[_Job] = asyncio.Queue()
        self._supervisor: asyncio.Task[None] | None = None
        self._rests_until = 0.0
        self.pid: int | None = None
        """The worker's, while there is one."""

    @property
    def is_available(self) -> bool:
        return time.monotonic() >= self._rests_until and find_embedder(self._home) is not None

    async def embed(self, texts: Sequence[str]) -> list[list[float]]:
        """A unit vector for each text, from its first 256 tokens."""
        vectors: list[list[float]] = []
        for start in range(0, len(texts), _TEXTS_A_JOB):
            part = texts[start : start + _TEXTS_A_JOB]
            vectors += await self._submit({"texts": [_encodable(text) for text in part]})
        return vectors

    async def classify(self, text: str, examples: Mapping[str, str]) -> dict[str, float]:
        """By label, how like that label's examples the text is: about 1 if very, and 0 if not."""
        scores: dict[str, float] = await self._submit(
            {"text": _encodable(text), "examples": dict(examples)}
        )
        return scores

    async def close(self) -> None:
        if self._supervisor:
            self._supervisor.cancel()
            await asyncio.wait([self._supervisor])
            self._supervisor = None
        while not self._jobs.empty():
            self._jobs.get_nowait().answer.cancel()

    def _submit(self, job: dict[str, Any]) -> asyncio.Future[Any]:
        """A caller may give up on the future: the worker finishes the job, and stays warm."""
        answer = asyncio.get_running_loop().create_future()
        self._jobs.put_nowait(_Job(json.dumps(job).encode() + b"\n", answer))
        self._supervisor = self._supervisor or asyncio.create_task(self._supervise())
        return answer

    async def _supervise(self) -> None:
        job = None
        while True:
            job = await self._run_worker(job or await self._jobs.get())

    async def _run_worker(self, job: _Job) -> _Job | None:
        """One worker's life. Returns the job that it died on, if that deserves another try."""
        files = find_embedder(self._home)
        if files is None or not self.is_available:
            _fail(job, "isn't installed" if files is None else "has just failed")
            return None
        cache = self._home.data / "example-vectors.npz"
        try:
            self._home.logs.mkdir(parents=True, exist_ok=True)
            with (self._home.logs / "embedder.log").open("wb") as log:
                async with run_child(
                    [sys.executable, "-m", "kreo.embedding.worker", *files, cache],
                    # Each of numpy's threads would reserve memory, for sums that take microseconds.
                    environment={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
                    folder=_PACKAGE_PARENT,
                    stdin=PIPE,
                    stdout=PIPE,
                    stderr=log.fileno(),
                ) as worker:
                    self.pid = worker.pid
                    while True:
                        await _exchange(worker, job)
                        if (following := await self._next_job()) is None:
                            return None
                        job = following
        except (OSError, EOFError, ValueError) as error:
            logger.warning("The embedder's worker failed (see embedder.log): %r", error)
            if not job.has_failed:
                job.has_failed = True
                return job
            self._rests_until = time.monotonic() + REST_SECONDS
            _fail(job, "keeps failing")
            return None
        finally:
            self.pid = None
            if (task := asyncio.current_task()) and task.cancelling():
                job.answer.cancel()

    async def _next_job(self) -> _Job | None:
        with suppress(TimeoutError):
            async with asyncio.timeout(IDLE_SECONDS):
                return await self._jobs.get()
        return None


async def _exchange(worker: Process, job: _Job) -> None:
    assert worker.stdin
    assert worker.stdout
    line = bytearray()
    async with asyncio.timeout(JOB_SECONDS):
        worker.stdin.write(job.line)
        await worker.stdin.drain()
        # An answer can be longer than `readline` allows.
        while not line.endswith(b"\n"):
            if not (part := await worker.stdout.read(_READ_BYTES)):
                raise EOFError("it ended")
            line += part
    answer = json.loads(line)
    if not job.answer.done():
        job.answer.set_result(answer)


def _fail(job: _Job, problem: str) -> None:
    if not job.answer.done():
        job.answer.set_exception(
            EmbedderError(f"The embedder {problem}. Run `kreo setup embedder`.")
        )


def _encodable(text: str) -> str:
    """The tokenizer refuses half of a surrogate pair, which JSON can carry."""
    return text.encode(errors="replace").decode()
