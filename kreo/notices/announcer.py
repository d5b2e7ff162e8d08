"""Sees that whatever is in the inbox gets shown.

The scheduler fires, this shows, and only the user acknowledges. It works from the inbox rather than
from news of each firing, so it misses nothing that fired before it began, and the scheduler never
waits for it.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from pydantic import TypeAdapter

from kreo.config.configuration import Configuration
from kreo.config.files import replace_file
from kreo.config.token import ensure_token
from kreo.desktop.toasts import Toast, Toaster
from kreo.domain import clock
from kreo.domain.tasks import InboxEntry
from kreo.notices.buttons import name_firing
from kreo.notices.composing import compose_toast, group_entries

_log = logging.getLogger(__name__)

PATIENCE_SECONDS = 10
FIRST_RETRY_SECONDS = 30
_LAST_RETRY_SECONDS = 600
_SHOWN = TypeAdapter(dict[str, str])

Unseen = Literal["game", "hidden", "failed"]
"""Why a toast can't be counted on."""


@dataclass(frozen=True)
class _Attempt:
    count: int
    retry_at: float
    in_game: bool


class Announcer:
    def __init__(
        self,
        configuration: Configuration,
        toaster: Toaster,
        fall_back: Callable[[Toast, Unseen], None],
    ) -> None:
        """`fall_back` hears once of each firing that may not have been seen."""
        self._configuration = configuration
        self._toaster = toaster
        self._fall_back = fall_back
        self._token = ensure_token(configuration.home)
        self._shown_file = configuration.home.data / "desktop" / "shown.json"
        self._shown: dict[str, str] = {}
        """The key of the toast that showed each firing."""
        with suppress(OSError, ValueError):
            self._shown = _SHOWN.validate_json(self._shown_file.read_bytes())
        self._toasted: dict[str, set[str]] = {}
        """The firings behind each toast that may still be up, from before a restart too."""
        for firing, key in self._shown.items():
            self._toasted.setdefault(key, set()).add(firing)
        self._attempts: dict[str, _Attempt] = {}
        self._under_way: set[str] = set()
        self._withdrawing = asyncio.Lock()
        self._jobs: set[asyncio.Task[None]] = set()

    def review(self, inbox: Sequence[InboxEntry], *, in_game: bool) -> None:
        """Returns at once. Call it when the inbox changes, and now and then for the retries."""
        waiting = {name_firing(entry): entry for entry in inbox}
        fresh, repeats = [], []
        for firing, entry in waiting.items():
            if firing in self._shown:
                continue
            if firing not in self._attempts:
                fresh.append(entry)
            elif not in_game and self._is_retry_due(firing):
                repeats.append(entry)
        now, settings = clock.now(), self._configuration.settings
        for entries, first in ((repeats, False), (fresh, True)):
            for group in group_entries(entries, now):
                toast = compose_toast(group, self._token, settings, now)
                self._send(toast, set(map(name_firing, group)), first=first, in_game=in_game)
        self._forget_all_but(set(waiting))

    async def close(self) -> None:
        for job in self._jobs:
            job.cancel()
        await asyncio.gather(*self._jobs, return_exceptions=True)

    def _is_retry_due(self, firing: str) -> bool:
        attempt = self._attempts[firing]
        due = attempt.in_game or time.monotonic() >= attempt.retry_at
        return due and firing not in self._under_way

    def _send(self, toast: Toast, firings: set[str], *, first: bool, in_game: bool) -> None:
        for firing in firings:
            count = 1 if first else self._attempts[firing].count + 1
            wait = min(FIRST_RETRY_SECONDS * count**2, _LAST_RETRY_SECONDS)
            self._attempts[firing] = _Attempt(count, time.monotonic() + wait, in_game)
        self._toasted[toast.key] = firings
        self._under_way |= firings
        self._start(self._deliver(toast, firings, first=first, in_game=in_game))

    async def _deliver(
        self, toast: Toast, firings: set[str], *, first: bool, in_game: bool
    ) -> None:
        if in_game:
            # A game may cover the toast or not, and no system says which.
            self._fall_back(toast, "game")
        if in_game or not first:
            # A locked screen or Do Not Disturb may let each try's sound through.
            toast = replace(toast, sound="none")
        unseen = await self._show(toast, first=first)
        self._under_way -= firings
        if in_game:
            return
        if unseen is None:
            self._save_shown(self._shown | dict.fromkeys(firings, toast.key))
        elif first:
            self._fall_back(toast, unseen)

    async def _show(self, toast: Toast, *, first: bool) -> Unseen | None:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                return None if await self._toaster.show(toast) else "hidden"
        except Exception as error:
            if first:
                _log.warning("A toast wasn't shown: %s", error)
            return "failed"

    def _forget_all_but(self, waiting: set[str]) -> None:
        self._attempts = {name: one for name, one in self._attempts.items() if name in waiting}
        self._save_shown({name: key for name, key in self._shown.items() if name in waiting})
        for key, firings in list(self._toasted.items()):
            # A summary that is partly out of date would go on showing a deleted title.
            if not firings <= waiting and firings.isdisjoint(self._under_way):
                del self._toasted[key]
                self._start(self._withdraw(key))

    async def _withdraw(self, key: str) -> None:
        try:
            # On Windows each is a process, and a whole inbox can be cleared at once.
            async with self._withdrawing, asyncio.timeout(PATIENCE_SECONDS):
                if key not in self._toasted:
                    await self._toaster.withdraw(key)
        except Exception as error:
            _log.warning("A toast wasn't withdrawn: %s", error)

    def _save_shown(self, shown: dict[str, str]) -> None:
        if shown != self._shown:
            self._shown = shown
            # Without the file, the worst that happens is a second toast after a restart.
            with suppress(OSError):
                replace_file(self._shown_file, _SHOWN.dump_json(shown).decode())

    def _start(self, work: Coroutine[None, None, None]) -> None:
        job = asyncio.create_task(work)
        self._jobs.add(job)
        job.add_done_callback(self._jobs.discard)
