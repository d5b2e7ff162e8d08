"""Waiting for the user's words."""

import time
from collections.abc import Callable

from kreo.speech.messages import Heard, Notice, Signal
from kreo.voice.line import Line

SILENT_TURN_SECONDS = 8.0


async def hear(
    line: Line, *, is_talking: bool = False, give_way: Callable[[], bool] = lambda: False
) -> Heard | None:
    """None after a silent turn, or for `give_way`. Neither cuts off a user who has begun."""
    deadline = time.monotonic() + SILENT_TURN_SECONDS
    while is_talking or (time.monotonic() < deadline and not give_way()):
        match await line.next(None if is_talking else deadline - time.monotonic()):
            case Notice(type="talking"):
                is_talking = True
            case Heard() as heard:
                is_talking = False
                line.send(Signal(type="resume"))
                if heard.text:
                    return heard
                if heard.woke:
                    deadline = time.monotonic() + SILENT_TURN_SECONDS
    return None
