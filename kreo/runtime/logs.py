"""The log files. They say what happened and where in the code, and never what was said."""

import logging
import sys
import threading
import traceback
from collections.abc import Iterator
from logging.handlers import RotatingFileHandler
from pathlib import Path

from kreo.domain.errors import KreoError

_FILE_BYTES = 1_000_000
_OLD_FILES = 3


class _DiscreetFormatter(logging.Formatter):
    """Kreo's own lines are written to be safe. Exceptions and libraries may quote anything."""

    def format(self, record: logging.LogRecord) -> str:
        line = f"{self.formatTime(record)} {record.levelname} {record.name}: {_message(record)}"
        error = record.exc_info[1] if record.exc_info else None
        return "\n".join([line, *_describe(error, set())])


def start_logging(folder: Path, *, file_bytes: int = _FILE_BYTES) -> logging.Handler:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(
            folder / "kreo.log",
            maxBytes=file_bytes,
            backupCount=_OLD_FILES,
            encoding="utf-8",
            errors="backslashreplace",
        )
    except OSError as error:
        raise KreoError(f"Kreo can't write its log in {folder}: {error.strerror}.") from None
    handler.setFormatter(_DiscreetFormatter())
    logging.getLogger().addHandler(handler)
    logging.getLogger("kreo").setLevel(logging.INFO)
    return handler


def log_uncaught_errors() -> None:
    """Without a console they would vanish, and with one they would be printed in full."""
    log = logging.getLogger(__name__)
    logging.captureWarnings(True)
    # A log that can't be written, as on a full disk, would print its record's arguments.
    logging.raiseExceptions = False
    threading.excepthook = lambda event: log.error("A thread failed", exc_info=event.exc_value)
    sys.unraisablehook = lambda event: log.error("A clean-up failed", exc_info=event.exc_value)


def _message(record: logging.LogRecord) -> str:
    if record.name.partition(".")[0] != "kreo":
        # A library may have put the values into the text already, so only the place is kept.
        return f"reported by {record.funcName} ({record.filename}, line {record.lineno})"
    if isinstance(record.msg, BaseException):
        return _name(record.msg)
    if not record.args or not isinstance(record.args, tuple):
        return record.getMessage()
    values = (_name(value) if isinstance(value, BaseException) else value for value in record.args)
    return str(record.msg) % tuple(values)


def _describe(error: BaseException | None, seen: set[int]) -> Iterator[str]:
    if error is None or id(error) in seen:
        return
    seen.add(id(error))
    yield from _describe(error.__cause__ or error.__context__, seen)
    if isinstance(error, BaseExceptionGroup):
        for member in error.exceptions:
            yield from _describe(member, seen)
    yield from (frame.rstrip() for frame in traceback.format_tb(error.__traceback__))
    yield _name(error)


def _name(error: BaseException) -> str:
    """The type, and the system's or SQLite's code. The message may quote the user."""
    if isinstance(error, ImportError) and error.name:
        return f"{type(error).__name__} ({error.name})"
    code = getattr(error, "sqlite_errorname", None) or getattr(error, "errno", None)
    return f"{type(error).__name__} ({code})" if code else type(error).__name__
