"""Runs the programs that set-up needs to their end. Cancelling ends them."""

import asyncio
import re
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from kreo.desktop.children import run_child
from kreo.domain.errors import KreoError

_TICK_SECONDS = 0.1
_SHOWN_LINES = 3
# A virus scanner reads the whole of a new CUDA build before it first starts.
_PROBE_SECONDS = 120
# A maths library is listed as a device too, with no memory.
_GRAPHICS_DEVICE = re.compile(r"^\s*(\w+: .+) \([1-9]\d* MiB, \d+ MiB free\)", re.MULTILINE)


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
            async with (
                asyncio.timeout(timeout_seconds),
                run_child(command, stdout=log.fileno(), stderr=log.fileno()) as process,
            ):
                while on_tick and process.returncode is None:
                    on_tick()
                    await asyncio.sleep(_TICK_SECONDS)
                code = await process.wait()
        except TimeoutError:
            raise ProgramError(f"{name} didn't finish in {timeout_seconds:.0f} seconds.") from None
        except OSError as error:
            raise ProgramError(f"{command[0]} can't be started: {error.strerror}.") from None
        log.seek(0)
        output = log.read().decode("utf-8", errors="replace")
    if code != 0:
        lines = [line.strip() for line in output.splitlines() if line.strip()]
        said = " ".join(lines[-_SHOWN_LINES:]).rstrip(".") or "it gave no reason"
        raise ProgramError(f"{name} failed with exit code {code}: {said}.")
    return output


async def list_devices(server: Path) -> list[str]:
    """Run a llama-server, to see that it can run at all and which graphics cards it finds."""
    output = await run_program([server, "--list-devices"], timeout_seconds=_PROBE_SECONDS)
    return _GRAPHICS_DEVICE.findall(output)
