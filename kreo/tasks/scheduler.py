"""Fires tasks while Kreo runs.

It keeps no timetable of its own. Twice a second it compares the clock with what the database says
is due next, so sleep, a restart and a corrected clock need no special case.
"""

import asyncio
import contextlib
import logging
from datetime import datetime, timedelta
from functools import partial
from typing import Self

from kreo.config.configuration import Configuration
from kreo.domain import clock
from kreo.store.database import Database, Transaction
from kreo.tasks.changes import prune_changes
from kreo.tasks.firing import find_next_wake, fire_due, recover_from_wrong_clock

logger = logging.getLogger(__name__)

_TICK_SECONDS = 0.5
_TIDY_EVERY = timedelta(hours=1)


class Scheduler:
    def __init__(self, database: Database, configuration: Configuration) -> None:
        self._database = database
        self._configuration = configuration
        self._tidied_at: datetime | None = None
        self._failing = False
        self._next_wake: datetime | None = None
        self._read_at_transaction = -1

    async def __aenter__(self) -> Self:
        self._loop = asyncio.create_task(self._keep_ticking(), name="scheduler")
        return self

    async def __aexit__(self, *_: object) -> None:
        self._loop.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await self._loop

    async def tick(self) -> None:
        """Fire all that is due now."""
        now = clock.now()
        # A jump of the clock, either way, brings the tidying forward.
        if self._tidied_at is None or abs(now - self._tidied_at) > _TIDY_EVERY:
            self._tidied_at = now
            await self._database.run(_tidy)
        # Asking the database at every tick would be most of what an idle Kreo costs.
        unchanged = self._read_at_transaction == self._database.transactions
        if unchanged and (self._next_wake is None or now < self._next_wake):
            return
        fire = partial(fire_due, settings=self._configuration.settings)
        while await self._database.run(fire, vital=True):
            pass
        self._next_wake, self._read_at_transaction = await self._database.run(
            lambda transaction: (find_next_wake(transaction), self._database.transactions)
        )

    async def _keep_ticking(self) -> None:
        while True:
            try:
                await self.tick()
                self._failing = False
            except Exception:
                if not self._failing:
                    logger.exception("Tasks can't fire for now; trying again")
                self._failing = True
            await asyncio.sleep(_TICK_SECONDS)


def _tidy(transaction: Transaction) -> None:
    recover_from_wrong_clock(transaction)
    prune_changes(transaction)
