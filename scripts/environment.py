"""The checkout's `.venv`: made on first use, and kept in step with pyproject.toml."""

from __future__ import annotations

import hashlib
import subprocess
import sys
from pathlib import Path

from preparation import ROOT, PreparationError, preparing_alone, read_stamp, report, run_quietly

VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if sys.platform == "win32" else "bin")
PYTHON = PROGRAMS / ("python.exe" if sys.platform == "win32" else "python")

_OLDEST_PYTHON = (3, 11)
_UNFINISHED = VENV / "kreo-unfinished"
_PLACE = VENV / "kreo-place"


def is_usable() -> bool:
    """Whether `.venv` was finished, in this folder, from a Python that is still there."""
    if not PYTHON.exists() or _UNFINISHED.exists():
        return False
    if read_stamp(_PLACE) not in (None, ascii(str(ROOT))):
        return False
    for line in (read_stamp(VENV / "pyvenv.cfg") or "").splitlines():
        key, _, value = line.partition("=")
        if key.strip() == "home":
            return Path(value.strip()).is_dir()
    return False


def ensure_environment(*, tools: bool) -> None:
    """With `tools`, it also holds what the checks need."""
    if sys.version_info < _OLDEST_PYTHON:
        raise PreparationError(
            f"Kreo needs Python 3.11 or newer, and this is {sys.version.split()[0]}. "
            "Get one from https://www.python.org/downloads/."
        )
    stamps = [VENV / "kreo-installed", *([VENV / "kreo-tools-installed"] if tools else [])]
    wanted = _hash_requirements()

    def is_current() -> bool:
        return is_usable() and all(read_stamp(stamp) == wanted for stamp in stamps)

    if is_current():
        return
    with preparing_alone():
        if is_current():
            return
        if is_usable():
            report("Updating the packages in .venv ...")
        else:
            report("Installing Kreo's packages into .venv. This takes a few minutes, once ...")
            _create()
        install("--editable", ".[dev]" if tools else ".")
        # pip compiles every package but an editable one. Python may be set never to do it later.
        subprocess.call(
            [PYTHON, "-m", "compileall", "-qq", ROOT / "kreo"], stdin=subprocess.DEVNULL
        )
        _PLACE.write_text(ascii(str(ROOT)), encoding="utf-8")
        for stamp in stamps:
            stamp.write_text(wanted, encoding="utf-8")
        _UNFINISHED.unlink(missing_ok=True)


def install(*arguments: str) -> None:
    run_quietly(
        [PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "--no-input", *arguments],
        "The packages could not be installed. Check the connection and the disk, and try again.",
        # The client is built afterwards, where a failure needn't stop Kreo from running.
        variables={"HATCH_BUILD_NO_HOOKS": "true"},
    )


def _hash_requirements() -> str:
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return hashlib.sha256(repr(project).encode()).hexdigest()


def _create() -> None:
    import venv

    builder = venv.EnvBuilder(with_pip=True, symlinks=sys.platform != "win32")
    try:
        VENV.mkdir(exist_ok=True)
        # pip would take a half-written package for an installed one, so nothing is kept.
        builder.clear_directory(VENV)
        _UNFINISHED.touch()
        builder.create(VENV)
    except OSError as error:
        raise PreparationError(
            f"{VENV} can't be made: {error.strerror}. Stop Kreo, delete that folder and try again."
        ) from None
    except (subprocess.CalledProcessError, SystemExit):
        raise PreparationError(
            "This Python can't make a virtual environment. On Debian or Ubuntu, install the "
            "package python3-venv and try again."
        ) from None
