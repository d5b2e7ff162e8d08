import asyncio

import pytest
from sqlalchemy import text

from kreo.config.home import Home
from kreo.domain.errors import StoreError
from kreo.domain.updates import Changed
from kreo.permissions.modes import get_mode, set_mode
from kreo.store.database import open_database


@pytest.fixture
def heard():
    return []


@pytest.fixture
async def database(heard):
    async with open_database(Home.find(), heard.append) as database:
        yield database


async def test_a_failed_transaction_saves_and_announces_nothing(database, heard):
    def work(transaction):
        set_mode(transaction, "a", "deny")
        transaction.connection.execute(text("INSERT INTO audit (summary) VALUES (:s)"), {"s": "zq"})

    with pytest.raises(StoreError, match="NOT NULL") as caught:
        await database.run(work)
    assert "zq" not in str(caught.value)
    assert await database.run(lambda t: get_mode(t, "a")) == "auto"
    assert heard == []


async def test_a_savepoint_takes_back_only_its_own_part(database, heard):
    def doomed(transaction):
        with transaction.savepoint():
            set_mode(transaction, "b", "deny")
            transaction.announce(Changed(topic="tasks"))
            raise KeyError

    def work(transaction):
        set_mode(transaction, "a", "ask")
        with pytest.raises(KeyError):
            doomed(transaction)

    await database.run(work)
    assert await database.run(lambda t: (get_mode(t, "a"), get_mode(t, "b"))) == ("ask", "auto")
    assert heard == [Changed(topic="permissions")]


async def test_a_finished_savepoint_still_falls_with_its_transaction(database):
    def work(transaction):
        with transaction.savepoint():
            set_mode(transaction, "a", "deny")
        raise KeyError

    with pytest.raises(KeyError):
        await database.run(work)
    assert await database.run(lambda t: get_mode(t, "a")) == "auto"


async def test_cancelling_the_caller_does_not_break_a_transaction(database):
    def work(transaction):
        caller.cancel()
        set_mode(transaction, "a", "deny")

    caller = asyncio.create_task(database.run(work))
    await asyncio.wait([caller])
    assert caller.cancelled()
    assert await database.run(lambda t: get_mode(t, "a")) == "deny"


async def test_a_full_disk_inside_a_savepoint_fails_the_whole_transaction(database):
    """SQLite may roll everything back by itself, and what follows must not then commit alone."""

    def work(transaction):
        execute = transaction.connection.exec_driver_sql
        set_mode(transaction, "a", "deny")
        execute(f"PRAGMA max_page_count = {execute('PRAGMA page_count').scalar()}")
        with pytest.raises(Exception, match="full"), transaction.savepoint():
            execute("INSERT INTO permissions VALUES ('big', zeroblob(100000))")
        set_mode(transaction, "b", "deny")

    with pytest.raises(StoreError, match="full"):
        await database.run(work)
    assert await database.run(lambda t: (get_mode(t, "a"), get_mode(t, "b"))) == ("auto", "auto")
