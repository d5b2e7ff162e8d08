import importlib
import pkgutil
import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import NullPool, create_engine

import kreo.store
from kreo.domain.errors import StoreError
from kreo.store import upgrade
from kreo.store.schema import metadata
from kreo.store.upgrade import check_database, known_revisions, migrate, upgrade_database


@pytest.fixture
def path(tmp_path):
    folder = tmp_path / "Zoë 100% #猫"
    folder.mkdir()
    return folder / "kreo.db"


def execute(path, sql):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(sql).fetchall()


def test_the_migrations_build_the_tables_that_the_code_declares(path):
    for module in pkgutil.iter_modules(kreo.store.__path__, "kreo.store."):
        importlib.import_module(module.name)
    upgrade_database(path, path.parent / "backups")
    searches = [
        name for (name,) in execute(path, "SELECT name FROM sqlite_master WHERE rootpage = 0")
    ]

    def declared(name, kind, _parents):
        return kind != "table" or not name.startswith(tuple(searches))

    engine = create_engine("sqlite://", creator=lambda: sqlite3.connect(path), poolclass=NullPool)
    with engine.connect() as connection:
        context = MigrationContext.configure(connection, opts={"include_name": declared})
        assert compare_metadata(context, metadata) == []
    assert not (path.parent / "backups").exists()


def test_a_new_database_is_what_the_migrations_build(path):
    def describe(database):
        rows = execute(database, "SELECT sql FROM sqlite_master WHERE sql IS NOT NULL")
        return check_database(database), sorted(" ".join(sql.split()) for (sql,) in rows)

    upgrade_database(path, path.parent / "backups")
    migrate(path.with_name("migrated.db"), known_revisions()[-1])
    assert describe(path) == describe(path.with_name("migrated.db"))


def test_an_older_database_is_backed_up_and_keeps_its_rows(path):
    first, second, *_ = known_revisions()
    migrate(path, first)
    execute(path, "INSERT INTO permissions VALUES ('task.delete', 'ask')")
    upgrade_database(path, path.parent / "backups")
    backup = path.parent / "backups" / f"kreo-before-{second}.db"
    assert (check_database(backup), check_database(path)) == (first, known_revisions()[-1])
    for database in (backup, path):
        assert execute(database, "SELECT * FROM permissions") == [("task.delete", "ask")]


def test_a_migration_that_fails_halfway_leaves_the_old_format_whole(path, monkeypatch):
    upgrade_database(path, path.parent)
    latest = known_revisions()[-1]
    migrations = shutil.copytree(upgrade.MIGRATIONS, path.parent / "migrations")
    (migrations / "versions" / "9999_bad.py").write_text(
        f"from alembic import op\nrevision, down_revision = '9999', {latest!r}\n"
        "def upgrade():\n    op.execute('DROP TABLE audit')\n    op.execute('nonsense')\n",
        encoding="utf-8",
    )
    monkeypatch.setattr(upgrade, "MIGRATIONS", migrations)
    with pytest.raises(StoreError, match="can't be prepared"):
        upgrade_database(path, path.parent)
    assert check_database(path) == latest
    assert execute(path, "SELECT * FROM audit") == []


def make_newer(path):
    execute(path, "UPDATE alembic_version SET version_num = '9999'")


def overwrite_a_page(path):
    raw = path.read_bytes()
    path.write_bytes(raw[:8192] + b"\xff" * 4096 + raw[12288:])


@pytest.mark.parametrize(
    ("spoil", "expected"),
    [
        (make_newer, "newer Kreo"),
        (overwrite_a_page, "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "damaged"),
        (lambda path: path.write_bytes(b"not a database" * 100), "damaged"),
        (lambda path: execute(path, "DROP TABLE alembic_version"), "damaged"),
        (lambda path: execute(path, "DELETE FROM alembic_version"), "damaged"),
    ],
)
def test_a_newer_or_damaged_database_is_refused_untouched(path, spoil, expected):
    upgrade_database(path, path.parent)
    execute(path, "PRAGMA journal_mode = WAL")
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(StoreError, match=expected):
        upgrade_database(path, path.parent)
    assert path.read_bytes() == before
