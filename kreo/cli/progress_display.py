"""Shows the steps of a download: as a bar in a terminal, and as plain lines in a log."""

from typing import Self

import rich.progress as bars
from rich.console import Console

from kreo.cli.output import harmless
from kreo.network.progress import Progress, describe_size

_LOGGED_SHARES = 4
_LARGE_BYTES = 50_000_000


class ProgressDisplay:
    def __init__(self) -> None:
        self._console = Console(highlight=False, markup=False, soft_wrap=True)
        self._bars = bars.Progress(
            bars.TextColumn("  {task.description}", markup=False),
            bars.BarColumn(),
            bars.DownloadColumn(),
            bars.TransferSpeedColumn(),
            bars.TimeRemainingColumn(),
            console=self._console,
            transient=True,
            disable=not self._console.is_terminal,
        )
        self._task = self._bars.add_task("", visible=False)
        self._step = ""
        self._share = 0

    def __enter__(self) -> Self:
        if self._console.is_terminal:
            self._bars.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._console.is_terminal:
            self._bars.stop()

    def __call__(self, progress: Progress) -> None:
        step, done, total = progress.step, progress.done_bytes, progress.total_bytes
        share = done * _LOGGED_SHARES // total if total else 0
        is_long = total is not None and total >= _LARGE_BYTES and not step.startswith("Checking")
        logged = is_long and not self._console.is_terminal
        if step != self._step:
            self._bars.reset(
                self._task, description=step, total=total, completed=done, visible=bool(total)
            )
            if logged or total is None:
                self._console.print(f"  {harmless(step)}")
        elif total and logged and share > self._share and step.startswith("Downloading"):
            self._console.print(f"    {describe_size(done)} of {describe_size(total)}")
        self._step, self._share = step, share
        self._bars.update(self._task, completed=done)
