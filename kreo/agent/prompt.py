"""The prompt for a chat reply, inside a counted budget.

From one turn to the next a prompt only grows at its end, so the engine has the rest cached. When it
no longer fits, its older half goes at once, and it can grow again for several turns.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from kreo.conversations.exchanges import Exchange
from kreo.domain.errors import ContextOverflowError
from kreo.domain.model import LanguageModel, PromptMessage
from kreo.language.wording import MONTH_NAMES, WEEKDAY_NAMES

MOST_EXCHANGES = 200
_MOST_REPLY_TOKENS = 4096
_MOST_RESERVED_TOKENS = 2048
_LEAST_REPLY_TOKENS = 128
# A server that has no tokenizer to ask is counted by estimate.
_MARGIN_TOKENS = 16

# Told what it can't do, or to admit ignorance, a small model refuses even the easiest questions.
# A claim to have acted is caught afterwards, in Python.
_INSTRUCTIONS = (
    "You are a helpful AI assistant named Kreo. Today is {day}. "
    "Reminders, timers and lists are set by the app, not by you. "
    "Answer the user's questions directly, accurately and briefly, and never invent facts."
)


@dataclass(frozen=True)
class Prompt:
    messages: list[PromptMessage]
    reply_tokens: int
    context_from: int
    dropped: int
    """How many exchanges were in the last prompt, or have come since, and are not in this one."""


async def build_prompt(
    model: LanguageModel, earlier: Sequence[Exchange], current: Exchange, today: date
) -> Prompt:
    context = await model.context_tokens() - _MARGIN_TOKENS
    budget = context - min(context // 4, _MOST_RESERVED_TOKENS)
    history = _still_in_context(earlier)

    async def count(kept: int) -> int:
        return await model.count_tokens(_messages(_last(history, kept), current, today))

    kept = len(history) if len(history) <= MOST_EXCHANGES else MOST_EXCHANGES // 2
    tokens = await count(kept)
    if tokens > budget:
        alone = await count(0)
        if alone > context - _LEAST_REPLY_TOKENS:
            raise ContextOverflowError(
                f"That message is too long for the model: it takes {alone:,} tokens, and there is "
                f"room for {context - _LEAST_REPLY_TOKENS:,}. Send a shorter part of it."
            )
        fitting, too_many, tokens = 0, kept, alone
        while too_many - fitting > 1:
            middle = (fitting + too_many) // 2
            size = await count(middle)
            # The latest exchange is what a message most often refers to, so it may fill the budget.
            if size <= (budget if middle == 1 else (alone + budget) // 2):
                fitting, tokens = middle, size
            else:
                too_many = middle
        kept = fitting
    window = _last(history, kept)
    return Prompt(
        messages=_messages(window, current, today),
        reply_tokens=min(context - tokens, _MOST_REPLY_TOKENS),
        context_from=(window[0] if window else current).message_id,
        dropped=len(history) - kept,
    )


def _still_in_context(earlier: Sequence[Exchange]) -> list[Exchange]:
    start = max((past.reply.context_from or 0 for past in earlier if past.reply), default=0)
    return [
        past
        for past in earlier
        if past.message_id >= start
        and past.reply
        and past.reply.text
        and past.reply.status in ("complete", "stopped")
    ]


def _last(history: Sequence[Exchange], count: int) -> Sequence[Exchange]:
    return history[len(history) - count :]


def _messages(window: Sequence[Exchange], current: Exchange, today: date) -> list[PromptMessage]:
    day = f"{WEEKDAY_NAMES[today.weekday()]} {today.day} {MONTH_NAMES[today.month - 1]} {today:%Y}"
    messages = [PromptMessage("system", _INSTRUCTIONS.format(day=day))]
    for exchange in (*window, current):
        messages.append(PromptMessage("user", exchange.text))
        if exchange.reply:
            messages.append(PromptMessage("assistant", exchange.reply.text))
    return messages
