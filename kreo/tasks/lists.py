"""Named lists. Adding a task to a list that doesn't exist starts it."""

from sqlalchemy import func, select

from kreo.config.settings import Settings
from kreo.domain.errors import ConflictError, NotFoundError
from kreo.domain.tasks import TaskChange, TaskList
from kreo.store.database import Transaction
from kreo.store.task_tables import task_lists, tasks
from kreo.tasks import rows
from kreo.tasks.changes import apply_change
from kreo.tasks.names import check_list_name, list_key
from kreo.tasks.record import Record


def list_lists(transaction: Transaction) -> list[TaskList]:
    count = select(func.count()).where(tasks.c.list_key == task_lists.c.key, tasks.c.open)
    query = select(task_lists.c.name, count.scalar_subquery()).order_by(task_lists.c.key)
    found = transaction.connection.execute(query)
    return [TaskList(name=name, open_count=open_count) for name, open_count in found]


def find_list(transaction: Transaction, name: str) -> str | None:
    """Its name as it was first written, if it exists."""
    query = select(task_lists.c.name).where(task_lists.c.key == list_key(name))
    return transaction.connection.execute(query).scalar_one_or_none()


def create_list(transaction: Transaction, settings: Settings, name: str) -> TaskChange:
    name = check_list_name(name)
    _check_free(transaction, name)
    return apply_change(transaction, settings, [], {list_key(name): name})


def rename_list(
    transaction: Transaction, settings: Settings, name: str, new_name: str
) -> TaskChange:
    new_name = check_list_name(new_name)
    pairs = [(one, one.but(list=new_name)) for one in _require_contents(transaction, name)]
    if list_key(new_name) != list_key(name):
        _check_free(transaction, new_name)
    names = {list_key(name): None, list_key(new_name): new_name}
    return apply_change(transaction, settings, pairs, names)


def delete_list(transaction: Transaction, settings: Settings, name: str) -> TaskChange:
    """With everything on it."""
    pairs = [(record, None) for record in _require_contents(transaction, name)]
    return apply_change(transaction, settings, pairs, {list_key(name): None})


def _check_free(transaction: Transaction, name: str) -> None:
    if existing := find_list(transaction, name):
        raise ConflictError(f"There is already a list called “{existing}”.")


def _require_contents(transaction: Transaction, name: str) -> list[Record]:
    if find_list(transaction, name) is None:
        raise NotFoundError(f"There is no list called “{check_list_name(name)}”.")
    return rows.read_matching(transaction, "list_key", [list_key(name)])
