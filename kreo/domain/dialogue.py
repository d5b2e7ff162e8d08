"""Where a conversation stands. It is rebuilt from the log for every turn."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from kreo.domain.outcomes import Ask, Confirm, Step

CONFIRMATION_LASTS = timedelta(minutes=2)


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
        """The missing detail that Kreo is waiting for."""
        steps = self.turns[-1].steps if self.turns else ()
        return next((step.outcome for step in steps if isinstance(step.outcome, Ask)), None)

    @property
    def asks(self) -> bool:
        return bool(self.confirmations or self.question)
