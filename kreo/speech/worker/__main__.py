"""Obeys the agent's commands until its pipe closes. Everything is decided on the main thread."""

import os
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import BinaryIO, NoReturn

from pydantic import TypeAdapter

from kreo.domain.errors import KreoError
from kreo.speech.messages import Command, Devices, Fault, FindDevices, Notice, Open, Report, Signal
from kreo.speech.worker.devices import DeviceError, find_devices
from kreo.speech.worker.session import Session
from kreo.speech.worker.sound import BLOCK_SECONDS

_COMMAND: TypeAdapter[Command] = TypeAdapter(Command)


class Server:
    def __init__(self, commands: BinaryIO, reports: BinaryIO) -> None:
        self._commands, self._reports = commands, reports
        self._work: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._session: Session | None = None

    def serve(self) -> NoReturn:
        threading.Thread(target=self._read_commands, daemon=True).start()
        while True:
            try:
                with suppress(Empty):
                    self._work.get(timeout=2 * BLOCK_SECONDS if self._session else None)()
                if self._session:
                    self._session.advance()
            except KreoError as error:
                self._report(Fault(problem=str(error), of_device=isinstance(error, DeviceError)))
                self._close()

    def _read_commands(self) -> None:
        for line in self._commands:
            self._work.put(partial(self._obey, line))
        self._work.put(self._end)

    def _obey(self, line: bytes) -> None:
        match command := _COMMAND.validate_json(line):
            case FindDevices():
                self._report(Devices(devices=find_devices()))
            case Open():
                self._session = self._session or Session(self._report, self._work.put)
                self._session.open(command)
            case Signal(type="close"):
                self._close()
                self._report(Notice(type="closed"))
            case _:
                if self._session:
                    self._session.obey(command)

    def _report(self, report: Report) -> None:
        self._reports.write(report.model_dump_json().encode() + b"\n")
        self._reports.flush()

    def _close(self) -> None:
        if self._session:
            self._session.close()
        self._session = None

    def _end(self) -> NoReturn:
        self._close()
        # The interpreter's own exit would wait for a transcription that nobody wants.
        os._exit(0)


def _take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Libraries print to the one, and on Windows a DLL can't load while the other is being read."""
    commands, reports = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return commands, reports


if __name__ == "__main__":
    try:
        Server(*_take_pipes()).serve()
    except Exception as error:
        # An exception's own message may quote what was said.
        traceback.print_tb(error.__traceback__)
        print(type(error).__name__, file=sys.stderr, flush=True)
        os._exit(1)
