"""Asks again the questions that the user chose to wait for, once the model is back.

They are found in the log, so a restart loses none. No turn is kept open meanwhile, since that
would hold up every later message in its conversation.
"""

import asyncio
import logging
from typing import Self

from sqlalchemy import select

from kreo.agent.putting_off import find_awaited
from kreo.agent.runs import Runs
from kreo.conversations.exchanges import dialogue_before, pair_up
from kreo.conversations.log import IN_MEMORY, STORED
from kreo.domain import clock
from kreo.domain.errors import KreoError
from kreo.domain.model import LanguageModel
from kreo.store.database import Database, Transaction

LOOK_EVERY_S = 1.0
_RECENT_EVENTS = 1000

_log = logging.getLogger(__name__)


class LateAnswers:
    def __init__(self, database: Database, runs: Runs, model: LanguageModel) -> None:
        self._database = database
        self._runs = runs
        self._model = model

    async def __aenter__(self) -> Self:
        self._loop = asyncio.create_task(self._keep_looking(), name="late answers")
        return self

    async def __aexit__(self, *_: object) -> None:
        self._loop.cancel()
        await asyncio.wait([self._loop])

    async def _keep_looking(self) -> None:
        # Each change makes a new status, so even a sleep between two looks is noticed.
        settled_in = None
        while True:
            await asyncio.sleep(LOOK_EVERY_S)
            status = self._model.status
            is_back = status.wakes_on_demand or (status.state == "ready" and not status.on_cpu)
            if is_back and status is not settled_in:
                try:
                    settled_in = None if await self._ask_again() else status
                except KreoError as error:
                    _log.warning("A question that was waiting can't be asked again: %s", error)
                    settled_in = status

    async def _ask_again(self) -> bool:
        """Whether any question was still waiting."""
        awaited = await self._database.run(_find_awaited)
        for conversation_id, question in awaited.items():
            if question and not self._runs.draft(conversation_id):
                await self._runs.send(question, conversation_id)
        return bool(awaited)


def _find_awaited(transaction: Transaction) -> dict[str, str | None]:
    """Each conversation's next question, or None while it would pass for the answer to Kreo's."""
    awaited = {}
    for log in (STORED, IN_MEMORY):
        recent = (
            select(log.events).order_by(log.events.c.id.desc()).limit(_RECENT_EVENTS).subquery()
        )
        query = select(recent.c.conversation_id).where(recent.c.body.contains('"waiting"'))
        for conversation_id in transaction.connection.scalars(query.distinct()).all():
            exchanges = pair_up(log.latest(transaction, conversation_id, _RECENT_EVENTS))
            if questions := find_awaited(exchanges):
                dialogue = dialogue_before(2**63, exchanges, clock.now())
                awaited[conversation_id] = None if dialogue.asks else questions[0]
    return awaited
