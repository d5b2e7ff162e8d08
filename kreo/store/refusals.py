"""Why SQLite refused, in words for the user."""

import sqlite3

from sqlalchemy.exc import DBAPIError

# A quota or a limit on a file's size shows as one of the last two.
_NO_ROOM = ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE", "SQLITE_IOERR_WRITE")
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")


def lacks_room(error: BaseException) -> bool:
    return _code(error) in _NO_ROOM


def describe_unsaved(error: DBAPIError) -> str:
    if _code(error).startswith(_DAMAGE):
        return f"The database is damaged ({error.orig}). Use `kreo restore` with a backup."
    return f"That was not saved: {describe_cause(error)}."


def describe_cause(error: DBAPIError | sqlite3.Error) -> str:
    if lacks_room(error):
        return "the disk is full" + ("" if _code(error) == "SQLITE_FULL" else ", or failing")
    return str(_original(error))


def _code(error: BaseException) -> str:
    return getattr(_original(error), "sqlite_errorname", None) or ""


def _original(error: BaseException) -> BaseException | None:
    return error.orig if isinstance(error, DBAPIError) else error
