"""Runs the programs that set-up needs to their end. Cancelling ends them."""

import asyncio
import contextlib
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

import psutil

from kreo.domain.errors import KreoError

if sys.platform == "win32":
    NO_WINDOW = subprocess.CREATE_NO_WINDOW
else:
    NO_WINDOW = 0

_POLL_SECONDS = 0.05
_SHOWN_LINES = 3
# A virus scanner reads the whole of a new CUDA build before it first starts.
_PROBE_SECONDS = 120


class ProgramError(KreoError):
    pass


async def run_program(
    command: Sequence[str | Path],
    *,
    timeout_seconds: float,
    on_tick: Callable[[], None] | None = None,
) -> str:
    """Gives all that the program printed."""
    name = Path(command[0]).name
    with tempfile.TemporaryFile() as log:
        try:
            process = psutil.Popen(
                [str(part) for part in command],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                creationflags=NO_WINDOW,
            )
        except OSError as error:
            raise ProgramError(f"{command[0]} can't be started: {error.strerror}.") from None
        try:
            async with asyncio.timeout(timeout_seconds):
                while (code := process.poll()) is None:
                    if on_tick:
                        on_tick()
                    await asyncio.sleep(_POLL_SECONDS)
        except TimeoutError:
            raise ProgramError(f"{name} didn't finish in {timeout_seconds:.0f} seconds.") from None
        finally:
            _end(process)
        log.seek(0)
        output = log.read().decode("utf-8", errors="replace")
    if code != 0:
        lines = [line.strip() for line in output.splitlines() if line.strip()]
        said = " ".join(lines[-_SHOWN_LINES:]).rstrip(".") or "it gave no reason"
        raise ProgramError(f"{name} failed with exit code {code}: {said}.")
    return output


def _end(process: psutil.Popen) -> None:
    if process.poll() is None:
        # On Windows both conda and a virtual environment's Python do their work in a child.
        with contextlib.suppress(psutil.Error):
            for member in (*process.children(recursive=True), process):
                with contextlib.suppress(psutil.Error):
                    member.kill()
        process.wait()


async def list_devices(server: Path) -> list[str]:
    """Run a llama-server, to see that it can run at all and which graphics cards it finds."""
    output = await run_program([server, "--list-devices"], timeout_seconds=_PROBE_SECONDS)
    _, found, listing = output.partition("Available devices:")
    if not found:
        raise ProgramError(f"{server} doesn't answer like a llama-server.")
    return [line.strip() for line in listing.splitlines() if line.endswith("MiB free)")]
