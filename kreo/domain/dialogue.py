"""Where a conversation stands. It is rebuilt from the log for every turn."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from kreo.domain.cards import TasksCard
from kreo.domain.outcomes import Ask, Confirm, Focus, Request, Say, Step

CONFIRMATION_LASTS = timedelta(minutes=2)
QUESTION_LASTS = timedelta(minutes=15)
FOLLOW_UP_LASTS = timedelta(minutes=30)
#: How many exact answers, such as a sum's, may come between a question and its answer.
_DETOURS = 2
ANSWER = "answer"
"""The intent of a yes, a no or a "never mind"."""


@dataclass(frozen=True)
class PastTurn:
    at: datetime
    steps: tuple[Step, ...]
    """Empty for plain chat."""
    seen: bool = True
    """False when its reply came after the user had sent the present message."""


@dataclass(frozen=True)
class Dialogue:
    now: datetime
    turns: tuple[PastTurn, ...] = ()
    """Oldest first."""

    def then(self, *steps: Step) -> "Dialogue":
        return Dialogue(self.now, (*self.turns, PastTurn(self.now, steps)))

    @property
    def confirmations(self) -> tuple[Confirm, ...]:
        """What a yes would approve now."""
        if not self.turns:
            return ()
        last = self.turns[-1]
        if not last.seen or abs(self.now - last.at) > CONFIRMATION_LASTS:
            return ()
        return tuple(step.outcome for step in last.steps if isinstance(step.outcome, Confirm))

    @property
    def question(self) -> Ask | None:
        """The missing detail that Kreo is waiting for. Chat or a change ends the wait."""
        intents_since: set[str] = set()
        for turn in reversed(self.turns[-1 - _DETOURS :]):
            if abs(self.now - turn.at) > QUESTION_LASTS:
                return None
            for step in turn.steps:
                if isinstance(step.outcome, Ask):
                    settled = step.outcome.request.intent in intents_since
                    return None if settled else step.outcome
            if not turn.steps or not all(map(_is_detour, turn.steps)):
                return None
            intents_since |= {step.request.intent for step in turn.steps}
        return None

    @property
    def asks(self) -> bool:
        return bool(self.confirmations or self.question)

    @property
    def last_turn(self) -> tuple[Step, ...]:
        """What a fragment such as "and tomorrow?" continues. Empty after chat or a long gap."""
        fresh = self.turns and abs(self.now - self.turns[-1].at) <= FOLLOW_UP_LASTS
        return self.turns[-1].steps if fresh else ()

    @property
    def last_step(self) -> Step | None:
        return self.last_turn[-1] if self.last_turn else None

    def last_request(self, *intents: str) -> Request | None:
        """The request just answered, if it had one of these intents."""
        step = self.last_step
        return step.request if step and step.request.intent in intents else None

    @property
    def task_ids(self) -> tuple[int, ...]:
        """The tasks last spoken of. Those of one message count together, for "both"."""
        for turn in reversed(self.turns):
            named = [ids for focus in _foci(turn) if (ids := focus.task_ids) is not None]
            if named:
                return tuple(dict.fromkeys(task_id for ids in named for task_id in ids))
        return ()

    @property
    def shown_ids(self) -> tuple[int, ...]:
        return next((f.shown_ids for f in self._newest_foci() if f.shown_ids is not None), ())

    @property
    def list_name(self) -> str | None:
        return next((f.list_name for f in self._newest_foci() if f.list_name), None)

    @property
    def day(self) -> date | None:
        return next((f.day for f in self._newest_foci() if f.day), None)

    @property
    def number(self) -> str | None:
        return next((f.number for f in self._newest_foci() if f.number), None)

    @property
    def changes(self) -> tuple[tuple[int, ...], ...]:
        """The ids of the changes that each message made, the newest message first."""
        found = (
            tuple(card.change_id for card in _task_cards(turn) if card.change_id is not None)
            for turn in reversed(self.turns)
        )
        return tuple(ids for ids in found if ids)

    def _newest_foci(self) -> Iterator[Focus]:
        for turn in reversed(self.turns):
            yield from reversed(_foci(turn))


def _foci(turn: PastTurn) -> list[Focus]:
    return [step.outcome.focus for step in turn.steps if isinstance(step.outcome, Say | Ask)]


def _task_cards(turn: PastTurn) -> list[TasksCard]:
    cards = (step.outcome.card for step in turn.steps if isinstance(step.outcome, Say))
    return [card for card in cards if isinstance(card, TasksCard)]


def _is_detour(step: Step) -> bool:
    """Whether the step only told the user something that has nothing to do with their tasks."""
    outcome = step.outcome
    return (
        isinstance(outcome, Say)
        and outcome.card is None
        and outcome.focus.task_ids is None
        and step.request.intent != ANSWER
    )
