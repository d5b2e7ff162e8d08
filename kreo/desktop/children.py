"""Child processes that never outlive Kreo, even when Kreo is killed."""

import asyncio
import sys
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

if sys.platform == "win32":
    from kreo.desktop.children_windows import open_family
else:
    from kreo.desktop.children_posix import open_family


@asynccontextmanager
async def run_child(
    command: Sequence[str | Path],
    *,
    environment: Mapping[str, str] | None = None,
    folder: Path | None = None,
    stdin: int = asyncio.subprocess.DEVNULL,
    stdout: int = asyncio.subprocess.DEVNULL,
    stderr: int = asyncio.subprocess.DEVNULL,
) -> AsyncIterator[asyncio.subprocess.Process]:
    """Run a program for the length of the block, or raise OSError if it can't be started.

    Leaving the block kills it, with all that it started, and waits until it has gone. No polite
    signal comes first, since a busy child can hang on one. No task may still be reading its pipes.
    """
    process = None

    async def spawn(**options: Any) -> asyncio.subprocess.Process:  # noqa: ANN401
        nonlocal process
        options |= {"stdin": stdin, "stdout": stdout, "stderr": stderr}
        starting = asyncio.create_task(
            asyncio.create_subprocess_exec(*command, env=environment, cwd=folder, **options)
        )
        try:
            # Cancelled halfway, asyncio can wait for ever on the pipes of a half-made child.
            process = await asyncio.shield(starting)
        except asyncio.CancelledError:
            with suppress(OSError):
                process = await starting
                process.kill()
            raise
        return process

    try:
        async with open_family(spawn) as process:
            yield process
    finally:
        if process:
            if process.stdin:
                process.stdin.close()
            # asyncio reports the exit only once the pipes have been read to their end.
            await process.communicate()
