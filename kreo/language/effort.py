"""A limit on how much reading one message may take, counted in steps so that it never varies."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar


class TooIntricateError(Exception):
    """The words have more readings than are worth trying."""


_steps_left: ContextVar[Iterator[int] | None] = ContextVar("steps_left", default=None)


@contextmanager
def limit_steps(most: int) -> Iterator[None]:
    before = _steps_left.set(iter(range(most)))
    try:
        yield
    finally:
        _steps_left.reset(before)


def take_step() -> None:
    left = _steps_left.get()
    if left is not None and next(left, None) is None:
        raise TooIntricateError
