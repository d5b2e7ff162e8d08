"""Which programs are running. Asking after every one each second would cost too much."""

import re
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile
from pathlib import PureWindowsPath

import psutil

from kreo.resources.readings import Program, name_key

# A launcher can turn into its game, and a pid can be used again, so each is looked at afresh:
# at every scan while it is young, and then at every so many.
_YOUNG_SCANS = 5
_REVISIT_SCANS = 30
_HOSTS = re.compile(
    r"(python|pypy|ruby|perl|node|wine|mono)[\d.]*w?(-preloader)?|(ba|da|z|k)?sh|javaw?|dotnet"
    r"|pwsh|powershell|cmd|[cw]script"
)
# What follows these is code, not the name of a script.
_INLINE_FLAGS = ("-c", "-e", "-command")


@dataclass(frozen=True)
class _Entry:
    program: Program | None
    first_scan: int


class ProcessReader:
    def __init__(self, watched: Callable[[], Iterable[str]]) -> None:
        """Programs with `watched` names are looked at in every scan, so their end is seen soon."""
        self._watched = watched
        self._entries: dict[int, _Entry] = {}
        self._scan = 0

    def __call__(self) -> dict[int, Program]:
        self._scan += 1
        watched = frozenset(map(name_key, self._watched()))
        self._entries = {pid: self._refresh(pid, watched) for pid in psutil.pids()}
        return {pid: entry.program for pid, entry in self._entries.items() if entry.program}

    def _refresh(self, pid: int, watched: frozenset[str]) -> _Entry:
        entry = self._entries.get(pid)
        if entry is None:
            return _Entry(_inspect(pid), self._scan if self._scan > 1 else -_YOUNG_SCANS)
        is_due = (
            self._scan - entry.first_scan < _YOUNG_SCANS
            # Windows gives out pids in fours.
            or (pid // 4 + self._scan) % _REVISIT_SCANS == 0
            or (entry.program and not watched.isdisjoint(entry.program.keys))
        )
        return _Entry(_inspect(pid), entry.first_scan) if is_due else entry


def identify(name: str, command: Sequence[str]) -> Program:
    """A script or a program under Wine goes by its own name as well as by its host's."""
    names = [name, *command[:1]]
    if any(_HOSTS.fullmatch(name_key(one)) for one in names):
        arguments = takewhile(lambda word: word.lower() not in _INLINE_FLAGS, command[1:])
        words = (word for word in arguments if not re.fullmatch(r"-.*|/\w|", word))
        if script := next(words, None):
            return Program.named(script, PureWindowsPath(script).stem, *names)
    # Wine and Proton name a process after a thread, and leave the real name in the command.
    if command and command[0].lower().endswith(".exe"):
        return Program.named(command[0], name)
    return Program.named(name, PureWindowsPath(name).stem, *names)


def _inspect(pid: int) -> Program | None:
    try:
        process = psutil.Process(pid)
        with process.oneshot():
            return _read_program(process)
    except (psutil.Error, OSError):
        return None


def _read_program(process: psutil.Process) -> Program | None:
    if sys.platform == "win32":
        from kreo.resources.windows import read_program_path

        name = read_program_path(process.pid) or process.name()
        # A command is read out of the program's memory, which a game's anti-cheat may resent.
        wants_command = bool(_HOSTS.fullmatch(name_key(name)))
    else:
        if process.status() == psutil.STATUS_ZOMBIE:
            return None
        name, wants_command = process.name(), True
    command = []
    if wants_command:
        with suppress(psutil.Error, OSError):
            command = process.cmdline()
    return identify(name, command)
