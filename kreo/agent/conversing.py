"""Plain chat: one model call, or an honest reason why not."""

from collections.abc import Sequence

from kreo.agent.claims import correct_claims, may_ask_for_later
from kreo.agent.progress import Progress
from kreo.agent.prompt import Prompt, build_prompt
from kreo.agent.putting_off import offer, restate, stage_of
from kreo.config.settings import Settings
from kreo.conversations.exchanges import Exchange
from kreo.domain import clock
from kreo.domain.cards import ModelCard
from kreo.domain.errors import ContextOverflowError, ModelError, ModelUnavailableError
from kreo.domain.events import Reply
from kreo.domain.model import Completion, LanguageModel, ModelRequest, ModelStatus
from kreo.domain.outcomes import CHAT, NOTHING_DONE, Failed, Request, Step

_NO_MODEL_FOR_CHAT = f"I need the model to answer that. {NOTHING_DONE}"
_NO_MODEL_FOR_REQUEST = (
    f"I couldn't read that as a request without the model. Other words may work. {NOTHING_DONE}"
)


async def converse(
    model: LanguageModel,
    settings: Settings,
    earlier: Sequence[Exchange],
    progress: Progress,
    *,
    maybe_a_request: bool,
) -> Reply:
    current = Exchange(progress.message_id, progress.text)
    earlier = [past for past in restate(earlier) if not stage_of(past)]
    try:
        today = clock.now().astimezone(settings.zone).date()
        prompt = await build_prompt(model, earlier, current, today)
        request = ModelRequest(
            prompt.messages,
            prompt.reply_tokens,
            thinking=progress.thinking,
            temperature=settings.model.temperature,
        )
        completion = await model.complete(
            request, on_delta=progress.stream, on_call=progress.calls.append
        )
    except ModelError as error:
        if isinstance(error, ModelUnavailableError) and model.status.is_held_asleep:
            opening = _NO_MODEL_FOR_REQUEST if maybe_a_request else _NO_MODEL_FOR_CHAT
            return offer(progress, model.status, opening, can_use_cpu=not settings.model.url)
        failure = _explain(error, maybe_a_request=maybe_a_request)
        return Reply(
            message_id=progress.message_id,
            text=failure.text,
            status="failed",
            steps=(Step(request=Request(intent=CHAT), outcome=failure),),
            calls=tuple(progress.calls),
            retryable=True,
        )
    return Reply(
        message_id=progress.message_id,
        text=correct_claims(
            completion.text, maybe_a_request=maybe_a_request or may_ask_for_later(progress.text)
        ),
        reasoning=completion.reasoning,
        notes=_notes(prompt, completion, model.status),
        calls=tuple(progress.calls),
        context_from=prompt.context_from,
        retryable=True,
    )


def _explain(error: ModelError, *, maybe_a_request: bool) -> Failed:
    if isinstance(error, ContextOverflowError):
        return Failed(text=str(error))
    if not isinstance(error, ModelUnavailableError):
        return Failed(text=f"{error} {NOTHING_DONE}")
    opening = _NO_MODEL_FOR_REQUEST if maybe_a_request else _NO_MODEL_FOR_CHAT
    return Failed(
        text=f"{opening}\n\n{error} Say “help” for what works without it.",
        card=ModelCard(),
    )


def _notes(prompt: Prompt, completion: Completion, status: ModelStatus) -> tuple[str, ...]:
    notes = []
    if prompt.dropped:
        oldest = "exchange" if prompt.dropped == 1 else f"{prompt.dropped} exchanges"
        notes.append(f"The model's context was full, so it no longer sees the oldest {oldest}.")
    if completion.cut_off:
        notes.append("The reply reached its length limit. Say “go on” for more.")
    if status.on_cpu:
        notes.append("Answered on the CPU, to leave the GPU free.")
    if status.warning:
        notes.append(status.warning)
    return tuple(notes)
