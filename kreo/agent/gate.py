"""The one way that a skill's plan becomes a change."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from kreo.conversations.log import log_for
from kreo.domain.outcomes import NOTHING_DONE, Action, Confirm, Failed, Outcome, Request, Say
from kreo.permissions import audit
from kreo.permissions.modes import get_mode
from kreo.skills.declaration import Context, Effect, Plan


@dataclass(frozen=True)
class Gate:
    context: Context
    effects: Mapping[str, Effect[Any]]
    conversation_id: str | None

    def admit(self, request: Request, plan: Plan) -> Outcome:
        mode = get_mode(self.context.transaction, request.intent)
        if mode == "deny":
            return self._deny(request.intent, plan)
        if mode == "ask" or plan.needs_yes or request.guessed or self._off_the_record:
            caution = "That is saved, even off the record. " if self._off_the_record else ""
            action = Action(intent=request.intent, plan=plan.model_dump(mode="json"))
            return Confirm(text=f"{caution}Shall I {plan.summary}?", action=action)
        return self._perform(request.intent, plan, "auto")

    def decide(self, action: Action, *, approved: bool) -> Outcome:
        plan = self.effects[action.intent].plan.model_validate(action.plan)
        if not approved:
            self._record(action.intent, plan, "declined")
            return Say(text=f"All right. {NOTHING_DONE}")
        # The permission may have been withdrawn while the question waited.
        if get_mode(self.context.transaction, action.intent) == "deny":
            return self._deny(action.intent, plan)
        return self._perform(action.intent, plan, "approved")

    @property
    def _off_the_record(self) -> bool:
        return self.conversation_id is not None and log_for(self.conversation_id).off_the_record

    def _perform(self, intent: str, plan: Plan, verdict: audit.Verdict) -> Outcome:
        outcome = self.effects[intent].perform(plan, self.context)
        if not isinstance(outcome, Failed):
            self._record(intent, plan, verdict)
        return outcome

    def _deny(self, intent: str, plan: Plan) -> Failed:
        self._record(intent, plan, "denied")
        return Failed(
            text=f"I'm not allowed to {self.effects[intent].label}. {NOTHING_DONE} "
            f"To allow it, run `kreo permissions {intent} auto`."
        )

    def _record(self, intent: str, plan: Plan, verdict: audit.Verdict) -> None:
        transaction = self.context.transaction
        if not self._off_the_record:
            audit.record(transaction, intent, verdict, plan.summary, self.conversation_id)
        elif verdict == "approved":
            audit.record(transaction, intent, verdict)
