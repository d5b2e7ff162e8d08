"""The links behind a toast's buttons.

A link is signed for one action on one firing of one task, and works only while that firing is in
the inbox. So it outlasts a restart, as a toast in Windows' notification centre does, and is worth
nothing once it has been used.
"""

import hmac
import re

from kreo.config.settings import Settings
from kreo.desktop.toasts import LINK_SCHEME
from kreo.domain.errors import ConflictError, InvalidInputError
from kreo.domain.tasks import InboxEntry, TaskChange
from kreo.store.database import Transaction
from kreo.tasks.progress import complete_tasks, snooze_tasks
from kreo.tasks.queries import list_inbox

_LINK = re.compile(rf"{LINK_SCHEME}:(done|snooze)/([0-9]{{1,19}})/[0-9a-f]{{32}}")


def name_firing(entry: InboxEntry) -> str:
    return f"{entry.task_id} {entry.fired_at.timestamp()}"


def sign_link(token: str, action: str, entry: InboxEntry) -> str:
    signature = hmac.new(token.encode(), f"{action} {name_firing(entry)}".encode(), "sha256")
    return f"{LINK_SCHEME}:{action}/{entry.task_id}/{signature.hexdigest()[:32]}"


def press_button(transaction: Transaction, settings: Settings, token: str, link: str) -> TaskChange:
    parts = _LINK.fullmatch(link)
    if not parts:
        raise InvalidInputError("That is not a link from one of Kreo's notifications.")
    action, task_id = parts[1], int(parts[2])
    for entry in list_inbox(transaction, settings):
        if entry.task_id == task_id and hmac.compare_digest(link, sign_link(token, action, entry)):
            if action == "done":
                return complete_tasks(transaction, settings, [task_id], fired_only=True)
            return snooze_tasks(transaction, settings, [task_id])
    raise ConflictError("That notification is out of date, so nothing was changed.")
