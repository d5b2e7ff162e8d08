"""The file of towns: made on first use, and made again if it is damaged or out of date."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from filelock import FileLock

from kreo.domain.errors import StoreError
from kreo.places.building import FORMAT, build_tables

T = TypeVar("T")

_BUILD_WAIT_SECONDS = 60


def read_tables(folder: Path, read: Callable[[sqlite3.Connection], T]) -> T:
    """No connection is kept, since Windows can't replace a file that is open."""
    path = folder / "places.db"
    try:
        return _read(path, read)
    except sqlite3.DatabaseError:
        pass
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "places.lock", timeout=_BUILD_WAIT_SECONDS):
            try:
                # Another process may have built it while this one waited.
                return _read(path, read)
            except sqlite3.DatabaseError:
                _replace(path)
                return _read(path, read)
    except (OSError, sqlite3.DatabaseError) as error:
        raise StoreError(f"I couldn't save my list of towns as {path}: {error}.") from None


def _read(path: Path, read: Callable[[sqlite3.Connection], T]) -> T:
    if not path.is_file():
        raise sqlite3.DatabaseError("there is no file")
    with closing(sqlite3.connect(path)) as database:
        if database.execute("PRAGMA user_version").fetchone()[0] != FORMAT:
            raise sqlite3.DatabaseError("the file has another format")
        database.row_factory = sqlite3.Row
        return read(database)


def _replace(path: Path) -> None:
    """A kill at any point leaves no half-made file under the real name."""
    partial = path.with_suffix(".new")
    partial.unlink(missing_ok=True)
    try:
        build_tables(partial)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
