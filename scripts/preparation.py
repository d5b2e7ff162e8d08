"""What the scripts that prepare a checkout share. They use only the standard library."""

from __future__ import annotations

import errno
import os
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


class PreparationError(Exception):
    """Its message is shown to the user as it is."""


def report(text: str) -> None:
    """On stderr, because a script may be reading the command's own output."""
    if sys.stderr:
        print(text, file=sys.stderr, flush=True)


def run_quietly(
    command: Sequence[str | Path],
    failure: str,
    *,
    folder: Path = ROOT,
    variables: Mapping[str, str] | None = None,
) -> str:
    """Gives the command's output, and shows it only if the command fails."""
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            env={**os.environ, "PYTHONIOENCODING": "utf-8", **(variables or {})},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
    except OSError as error:
        raise PreparationError(f"{failure} {command[0]} can't be run: {error.strerror}.") from None
    if done.returncode:
        last_lines = (done.stdout + done.stderr).strip().splitlines()[-25:]
        raise PreparationError("\n".join([*last_lines, "", failure]))
    return done.stdout.strip()


def read_stamp(path: Path) -> str | None:
    """A stamp names a step's inputs. It is written last, so an interrupted step has none."""
    try:
        return path.read_text(encoding="utf-8", errors="replace")
    except OSError:
        return None


@contextmanager
def preparing_alone() -> Iterator[None]:
    """Two commands started together must not install over each other."""
    (ROOT / "data").mkdir(exist_ok=True)
    with (ROOT / "data" / "preparing.lock").open("ab") as file:
        if sys.platform == "win32":
            import msvcrt

            while True:
                try:
                    msvcrt.locking(file.fileno(), msvcrt.LK_LOCK, 1)
                    break
                except OSError as error:
                    # It gives up in this way after every ten seconds of waiting.
                    if error.errno != errno.EDEADLOCK:
                        raise
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX)
        yield
