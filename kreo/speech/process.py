"""The agent's end of the speech process."""

import asyncio
from asyncio.subprocess import Process
from collections.abc import Callable
from pathlib import Path

from pydantic import TypeAdapter

from kreo.desktop.workers import run_module
from kreo.speech.messages import Command, Fault, Report, TaggedReport


class SpeechProcess:
    """It starts on the first command, and runs until `end`. Its death is reported as a `Fault`."""

    def __init__(self, log: Path, on_report: Callable[[Report], None]) -> None:
        self._log, self._on_report = log, on_report
        self._task: asyncio.Task[None] | None = None
        self._process: Process | None = None
        self._unsent = b""

    @property
    def is_running(self) -> bool:
        return self._task is not None and not self._task.done()

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    def send(self, command: Command) -> None:
        self._unsent += command.model_dump_json().encode() + b"\n"
        if not self.is_running:
            self._task = asyncio.create_task(self._run())
        self._flush()

    async def end(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])
        self._unsent = b""

    def _flush(self) -> None:
        if self._process and self._process.stdin:
            self._process.stdin.write(self._unsent)
            self._unsent = b""

    async def _run(self) -> None:
        reports: TypeAdapter[Report] = TypeAdapter(TaggedReport)
        problem = f"Voice stopped unexpectedly. The cause may be in {self._log}."
        try:
            async with run_module("kreo.speech.worker", log=self._log) as self._process:
                assert self._process.stdout
                self._flush()
                async for line in self._process.stdout:
                    self._on_report(reports.validate_json(line))
        except OSError as error:
            problem = f"Voice can't be started: {error.strerror}."
        except ValueError:
            pass
        finally:
            self._process, self._unsent = None, b""
        self._on_report(Fault(problem=problem))
