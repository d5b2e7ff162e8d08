"""Hands each request to its skill, and each change that a skill plans to the gate."""

import asyncio
import logging
from collections.abc import Sequence
from typing import Any

from sqlalchemy.exc import DBAPIError

from kreo.agent.gate import Gate
from kreo.config.configuration import Configuration
from kreo.domain.dialogue import Dialogue
from kreo.domain.errors import KreoError
from kreo.domain.outcomes import NOTHING_DONE, Failed, Outcome, Request, Step
from kreo.skills.declaration import Context, Decision, Effect, Plan, Skill
from kreo.store.database import Transaction

logger = logging.getLogger(__name__)


class Switchboard:
    def __init__(self, configuration: Configuration, skills: Sequence[Skill[Any]]) -> None:
        self._configuration = configuration
        self._skills = {skill.intent: skill for skill in skills}
        self.effects: dict[str, Effect[Any]] = {s.intent: s.effect for s in skills if s.effect}
        """Everything that needs a permission, by intent."""

    async def warm_up(self, requests: Sequence[Request]) -> None:
        for request in requests:
            skill = self._skills[request.intent]
            if skill.warm_up:
                arguments = skill.arguments.model_validate(request.arguments)
                await asyncio.to_thread(skill.warm_up, arguments, self._configuration)

    def consider(
        self, transaction: Transaction, dialogue: Dialogue, request: Request
    ) -> Outcome | Plan | Decision:
        """What its skill makes of a request. Nothing is changed."""
        skill = self._skills[request.intent]
        arguments = skill.arguments.model_validate(request.arguments)
        return skill.handle(arguments, self._context(transaction, dialogue))

    def dispatch(
        self,
        transaction: Transaction,
        dialogue: Dialogue,
        requests: Sequence[Request],
        conversation_id: str | None,
    ) -> list[Step]:
        """Carry out the requests in order. One that fails takes none of the others with it."""
        steps: list[Step] = []
        for request in requests:
            so_far = dialogue.then(*steps) if steps else dialogue
            try:
                with transaction.savepoint():
                    steps += self._carry_out(transaction, so_far, request, conversation_id)
            except Exception as error:
                steps.append(Step(request=request, outcome=Failed(text=explain_failure(error))))
        return steps

    def _carry_out(
        self,
        transaction: Transaction,
        dialogue: Dialogue,
        request: Request,
        conversation_id: str | None,
    ) -> list[Step]:
        gate = Gate(self._context(transaction, dialogue), self.effects, conversation_id)
        match self.consider(transaction, dialogue, request):
            case Plan() as plan:
                return [Step(request=request, outcome=gate.admit(request, plan))]
            case Decision(actions=actions, approved=approved):
                return [
                    Step(request=request, outcome=gate.decide(action, approved=approved))
                    for action in actions
                ]
            case outcome:
                return [Step(request=request, outcome=outcome)]

    def _context(self, transaction: Transaction, dialogue: Dialogue) -> Context:
        return Context(transaction, self._configuration, dialogue, tuple(self._skills.values()))


def explain_failure(error: BaseException) -> str:
    """Words for an error after which everything was taken back."""
    if isinstance(error, KreoError):
        return f"{error} {NOTHING_DONE}"
    logger.error("A request failed", exc_info=error)
    if isinstance(error, DBAPIError):
        return f"I couldn't save that: {error.orig}. {NOTHING_DONE}"
    return f"Something went wrong in Kreo, and its log has the details. {NOTHING_DONE}"
