import asyncio
import errno
import logging
import sqlite3
from contextlib import closing

import pytest

from kreo.runtime.logs import start_logging

# Joined here, because a traceback quotes the lines of this file.
SECRET = "quok" + "ka"

log = logging.getLogger("kreo.example")


@pytest.fixture
def read_log(tmp_path):
    with closing(start_logging(tmp_path, file_bytes=5000)) as handler:
        yield lambda: (tmp_path / "kreo.log").read_text(encoding="utf-8")
        logging.getLogger().removeHandler(handler)


def fail_in_layers():
    try:
        with closing(sqlite3.connect(":memory:")) as database:
            database.execute(f"SELECT {SECRET}")
    except sqlite3.Error as error:
        error.add_note(SECRET)
        raise ExceptionGroup(SECRET, [OSError(errno.ENOSPC, SECRET, SECRET)]) from error


def test_a_traceback_says_where_and_what_kind_but_quotes_nothing(read_log):
    try:
        fail_in_layers()
    except ExceptionGroup as error:
        log.exception("Turn %d failed: %s", 7, error)
        log.error(error)
    text = read_log()
    assert SECRET not in text
    for fact in [
        "Turn 7 failed: ExceptionGroup",
        "in fail_in_layers",
        "OperationalError (SQLITE_ERROR)",
        f"OSError ({errno.ENOSPC})",
    ]:
        assert fact in text


async def test_libraries_are_not_quoted(read_log):
    logging.getLogger("uvicorn.error").warning(f"GET /sign-in?code={SECRET}")
    context = {"message": "Task exception was never retrieved", "future": SECRET}
    asyncio.get_running_loop().call_exception_handler(context | {"exception": KeyError(SECRET)})
    text = read_log()
    assert SECRET not in text
    assert "WARNING uvicorn.error" in text
    assert "KeyError" in text


def test_logs_rotate_within_a_bound(read_log, tmp_path):
    for number in range(1000):
        log.info("Line %d from Zoë 猫", number)
    assert "Line 999 from Zoë 猫" in read_log()
    files = list(tmp_path.glob("kreo.log*"))
    assert len(files) == 4
    assert all(file.stat().st_size < 5100 for file in files)
