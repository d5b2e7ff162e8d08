"""A question for a model that is held asleep: the offer, and the user's choice among its ways."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from kreo.agent.progress import Progress
from kreo.conversations.exchanges import Exchange
from kreo.domain.cards import ModelCard
from kreo.domain.events import Reply
from kreo.domain.model import LanguageModel, ModelRest, ModelStatus
from kreo.domain.outcomes import CHAT, Request, Say, Step

Choice = Literal["wait", "cpu", "wake"]
Stage = Literal["offered", "waiting"]

_STAGE = "put_off"
# A choice is one of its verbs, with nothing else but these words.
_FILLERS = frozenset(
    {"please", "ok", "okay", "yes", "yeah", "just", "then", "now", "thanks", "sure", "i", "ll"}
    | {"will", "can", "let", "s", "it", "that", "the", "my", "model", "answer", "use", "run"}
    | {"on", "with", "up", "anyway", "for", "until", "till", "when", "is", "back", "do", "go"}
)
_VERBS: dict[str, Choice] = {
    "wait": "wait",
    "later": "wait",
    "cpu": "cpu",
    "processor": "cpu",
    "wake": "wake",
}
# With one of these, the words can't be meant for anything said since the offer.
_TELLING = frozenset({"model", "anyway", "cpu", "processor"})


def offer(progress: Progress, status: ModelStatus, opening: str, *, can_use_cpu: bool) -> Reply:
    on_cpu = "“answer on the CPU” for a slower answer now, " if can_use_cpu else ""
    text = (
        f"{opening}\n\n{status.reason} Say “wait” to get the answer when the model is back, "
        f"{on_cpu}or “wake anyway”."
    )
    return _put_off(progress, "offered", Say(text=text, card=ModelCard()))


async def take_choice(
    progress: Progress, earlier: Sequence[Exchange], model: LanguageModel, rest: ModelRest
) -> Reply | None:
    """Act on a message that answers the offer. The turn then goes on with the question itself.

    A reply is given only where there is no question to answer now.
    """
    question = restate([*earlier, Exchange(progress.message_id, progress.text)])[-1].text
    choice = _read_choice(progress.text, follows_offer=question != progress.text)
    if choice is None:
        return None
    if question == progress.text:
        if choice != "wake" or model.status.state != "sleeping":
            return None
        await rest.wake()
        return _reply(progress, Request(intent=CHAT), Say(text="The model is waking."))
    progress.text = question
    if not model.status.is_held_asleep:
        return None
    if choice == "wait":
        return _put_off(progress, "waiting", Say(text="I'll answer here when the model is back."))
    await (rest.use_cpu() if choice == "cpu" else rest.wake())
    return None


def restate(exchanges: Sequence[Exchange]) -> list[Exchange]:
    """With each choice replaced by the question that it stands for."""
    restated: list[Exchange] = []
    held: str | None = None
    for exchange in exchanges:
        follows_offer = bool(restated and stage_of(restated[-1]))
        if held and _read_choice(exchange.text, follows_offer=follows_offer):
            exchange = replace(exchange, text=held)
        if stage_of(exchange):
            held = exchange.text
        elif exchange.text == held or not (exchange.reply and exchange.reply.steps):
            held = None
        restated.append(exchange)
    return restated


def find_awaited(exchanges: Sequence[Exchange]) -> list[str]:
    """The questions that the user chose to wait for, and that haven't been taken up since."""
    awaited: dict[str, None] = {}
    for exchange in restate(exchanges):
        if stage_of(exchange) == "waiting":
            awaited[exchange.text] = None
        elif stage_of(exchange) is None:
            awaited.pop(exchange.text, None)
    return list(awaited)


def stage_of(exchange: Exchange) -> Stage | None:
    steps = exchange.reply.steps if exchange.reply else ()
    return steps[0].request.arguments.get(_STAGE) if steps else None


def _read_choice(text: str, *, follows_offer: bool) -> Choice | None:
    words = set(re.findall(r"\w+", text.casefold()))
    choices = {_VERBS.get(word) for word in words - _FILLERS}
    is_meant = follows_offer or not words.isdisjoint(_TELLING)
    return choices.pop() if len(choices) == 1 and is_meant else None


def _put_off(progress: Progress, stage: Stage, words: Say) -> Reply:
    reply = _reply(progress, Request(intent=CHAT, arguments={_STAGE: stage}), words)
    return reply.model_copy(update={"asks": stage == "offered", "retryable": True})


def _reply(progress: Progress, request: Request, words: Say) -> Reply:
    return Reply(
        message_id=progress.message_id,
        text=words.text,
        steps=(Step(request=request, outcome=words),),
        calls=tuple(progress.calls),
    )
