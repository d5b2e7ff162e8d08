"""The one connection to the database, and transactions on it."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field
from typing import TypeVar

from sqlalchemy import URL, Connection, NullPool, insert
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from kreo.config.home import Home
from kreo.domain.errors import ScrubError, StoreError
from kreo.domain.updates import Publish, Update
from kreo.store.log_tables import memory_events
from kreo.store.refusals import describe_cause, describe_unsaved, lacks_room
from kreo.store.reserve import free_some_if_full
from kreo.store.scrubbing import scrub_if_due, scrubs_due
from kreo.store.upgrade import upgrade_database

logger = logging.getLogger(__name__)

T = TypeVar("T")

_PRAGMAS = (
    "journal_mode = WAL",
    # A confirmed reminder has to survive a power cut, not only a crash.
    "synchronous = FULL",
    "foreign_keys = ON",
    "secure_delete = ON",
    # Sorting must not spill an off-the-record conversation into a temporary file.
    "temp_store = MEMORY",
)


@dataclass
class Transaction:
    connection: Connection
    announcements: list[Update] = field(default_factory=list)
    lost_to: BaseException | None = None
    erases: bool = False

    def scrub_afterwards(self) -> None:
        """Have what it deletes taken out of the files too, before its caller hears the result."""
        self.connection.execute(insert(scrubs_due))
        self.erases = True

    def announce(self, update: Update) -> None:
        """Tell clients, once and only if the transaction commits."""
        if update not in self.announcements:
            self.announcements.append(update)

    @contextmanager
    def savepoint(self) -> Iterator[None]:
        """Take back what the block did, and no more, if it raises."""
        announced = len(self.announcements)
        execute = self.connection.exec_driver_sql
        execute("SAVEPOINT part")
        try:
            yield
        except BaseException as error:
            del self.announcements[announced:]
            try:
                execute("ROLLBACK TO part")
            except DBAPIError:
                # On a full disk SQLite takes back the whole transaction by itself. Whatever
                # follows must not be saved without what went before.
                self.lost_to = error
                execute("BEGIN")
                raise error from None
            execute("RELEASE part")
            raise
        execute("RELEASE part")


class Database:
    """Runs plain functions as transactions, one at a time.

    One connection is enough for one user. It means that writers never meet a locked database, and
    that clients hear of commits in the order that they happened.
    """

    def __init__(self, connection: AsyncConnection, home: Home, publish: Publish) -> None:
        self._home = home
        self._connection = connection
        self._publish = publish
        self._lock = asyncio.Lock()
        self.transactions = 0
        """How many have begun. While it stands still, no row has changed."""

    async def run(self, work: Callable[[Transaction], T], *, vital: bool = False) -> T:
        """Commit all that `work` does, or none of it. It runs even if the caller is cancelled.

        On a full disk, `vital` work is run a second time, in the space that is set aside for it.
        """
        # Cancelling in mid-statement would make SQLAlchemy discard the connection, and with it the
        # tables in memory.
        return await asyncio.shield(self._run_alone(work, vital=vital))

    async def finish(self) -> None:
        """Wait for the transactions already asked for."""
        async with self._lock:
            return

    async def _run_alone(self, work: Callable[[Transaction], T], *, vital: bool) -> T:
        async with self._lock:
            try:
                transact = self._transact_making_room if vital else self._transact
                return await self._connection.run_sync(transact, work)
            except DBAPIError as error:
                raise StoreError(describe_unsaved(error)) from None

    def _transact_making_room(self, connection: Connection, work: Callable[[Transaction], T]) -> T:
        try:
            return self._transact(connection, work)
        except DBAPIError as error:
            if not lacks_room(error):
                raise
        free_some_if_full(self._home)
        # After a checkpoint, the log is written again from its start, in space that it holds.
        with suppress(DBAPIError), connection.begin():
            connection.exec_driver_sql("PRAGMA main.wal_checkpoint(PASSIVE)")
        return self._transact(connection, work)

    def _transact(self, connection: Connection, work: Callable[[Transaction], T]) -> T:
        self.transactions += 1
        transaction = Transaction(connection)
        with connection.begin():
            # Left to itself, sqlite3 begins only at the first write, which breaks savepoints.
            connection.exec_driver_sql("BEGIN")
            result = work(transaction)
            if transaction.lost_to:
                raise transaction.lost_to
        for update in transaction.announcements:
            self._publish(update)
        if transaction.erases:
            scrub_if_due(connection, self._home)
        return result


@asynccontextmanager
async def open_database(home: Home, publish: Publish) -> AsyncIterator[Database]:
    upgrade_database(home.database, home.backups)
    engine = create_async_engine(
        URL.create("sqlite+aiosqlite", database=str(home.database)),
        connect_args={"isolation_level": None},
        poolclass=NullPool,
        # Errors reach the log files, which hold no message text.
        hide_parameters=True,
    )
    async with engine.connect() as connection:
        try:
            await connection.run_sync(_prepare)
        except DBAPIError as error:
            raise StoreError(
                f"The database {home.database} can't be opened: {describe_cause(error)}."
            ) from None
        try:
            await connection.run_sync(scrub_if_due, home)
        except ScrubError:
            logger.warning("An earlier erasure still can't be finished")
        database = Database(connection, home, publish)
        try:
            yield database
        finally:
            await database.finish()


def _prepare(connection: Connection) -> None:
    for pragma in _PRAGMAS:
        connection.exec_driver_sql(f"PRAGMA {pragma}")
    connection.exec_driver_sql(f"ATTACH DATABASE ':memory:' AS {memory_events.schema}")
    memory_events.metadata.create_all(connection, checkfirst=False)
    connection.commit()
