"""Deleting conversations by asking."""

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from kreo.domain.outcomes import Ask, Outcome, Request, Say
from kreo.erasure.conversations import erase_conversations, find_extents
from kreo.language.rules import either, free_text, phrase
from kreo.language.tokens import Sentence, Span
from kreo.language.when import Period, PeriodReading, period, resolve_period
from kreo.language.when.model import CalendarDay, Weekday
from kreo.skills.declaration import Arguments, Context, Effect, Plan, Scene, Skill
from kreo.skills.times import time_context

INTENT = "conversation.delete"
_LONGEST_OWNER = 4


class Wanted(Arguments):
    which: str = Field(default="", description="The words that say which conversations.")
    current: SkipJsonSchema[bool] = False
    latest: SkipJsonSchema[bool] = False
    everything: SkipJsonSchema[bool] = False
    during: SkipJsonSchema[PeriodReading | None] = None


class Erasure(Plan):
    conversation_ids: tuple[str, ...]


def _read_owner(span: Span) -> PeriodReading | None:
    """The "last week" of "last week's chats"."""
    if len(span.sentence) > _LONGEST_OWNER or not span.text.lower().endswith("s"):
        return None
    return period.whole(Sentence(span.text[:-1].rstrip("'’")))


_PERIOD = either(free_text.map(_read_owner), period)
_ONE = phrase("conversation|chat|convo|thread|discussion")
_MANY = phrase("conversations|chats|convos|(chat|conversation) (history|logs)")
_ANY = either(_ONE, _MANY, phrase("(chat|conversation) log"))
_SAID = phrase("(everything|all|what) [that] (i|we|i've|we've) (said|talked about|discussed|typed)")
_WHICH = either(
    phrase(
        "[all [of]] (this|our|the|the current|this current|the present) [whole|entire] {one}"
        " [history|log]",
        "{one}|{said} (here|in this {any})",
        one=_ONE,
        any=_ANY,
        said=_SAID,
    ).map(lambda _: Wanted(current=True)),
    phrase("(the|my|our) (last|previous) {one}", one=_ONE).map(lambda _: Wanted(latest=True)),
    phrase(
        "[all [of]] [my|our|the|your] [whole|entire|past|saved] {many} [with you]",
        "every {one} [we've [ever] had]",
        one=_ONE,
        many=_MANY,
    ).map(lambda _: Wanted(everything=True)),
    phrase(
        "[all [of]] [my|our|the] {during} {any}",
        "[all [of]] [my|our|the|every] {any} [that] [(we|i) had] [from|of|in|on] {during}",
        "{said} {during}",
        during=_PERIOD,
        any=_ANY,
        said=_SAID,
    ).map(lambda slots: Wanted(during=slots["during"])),
)
_VAGUE = phrase(
    "(a|that|some|those|these|my old|old|the old) {any}",
    "[all] [the|my|our|that] {any} (about|where|older|before|called|named) {rest}",
    any=_ANY,
)
_REQUEST = phrase(
    "(delete|erase|remove|wipe|clear|forget|purge|bin|scrap|trash|destroy|get rid of) [out] {which}"
    " [for good|for ever|forever|permanently|completely|now|from (your|my) (memory|history)]",
    "(forget|pretend) [that] {which} (ever|never) happened",
    "permanently (delete|erase|remove) {which}",
    which=either(_WHICH, _VAGUE.map(lambda _: Wanted())),
).map(lambda slots: slots["which"])
#: These mean conversations only in answer to the question.
_SHORT = either(
    phrase("all [of them]|everything|the lot|every one").means(Wanted(everything=True)),
    phrase("[just] this [one]|the current one").means(Wanted(current=True)),
    phrase("the (last|previous) one").means(Wanted(latest=True)),
    phrase("[the ones|those] [from] {during}", during=_PERIOD).build(Wanted),
)


def _plan(wanted: Wanted, context: Context) -> Outcome | Plan:
    wanted = _WHICH.whole(Sentence(wanted.which)) or wanted
    here = context.conversation_id
    if wanted.current and here:
        return _erasure("this conversation", [here])
    if wanted.latest:
        others = [one for one in find_extents(context.transaction) if one.conversation_id != here]
        if not others:
            return Say(text="There is no earlier conversation to delete.")
        last = max(others, key=lambda one: one.last_message_id)
        what = f"the previous conversation ({_count(last.messages, 'message')} of yours)"
        return _erasure(what, [last.conversation_id])
    span = wanted.during and _resolve_past(wanted.during, context)
    if span is None and not wanted.everything:
        return Ask(
            text="Which shall I delete: this conversation, those from a certain day, or all? "
            "Any single one can also be deleted from the list on the Chat page.",
            request=Request(intent=INTENT),
            detail="which",
            suggestions=("This one", "Yesterday's", "All of them"),
        )
    extents = find_extents(context.transaction, (span.start, span.end) if span else None)
    if not extents:
        return Say(text=f"We had no conversations {span.label if span else 'on the record'}.")
    ids = [one.conversation_id for one in extents]
    details = [f"{_count(sum(one.messages for one in extents), 'message')} of yours"]
    if outside := sum(one.messages - one.messages_in_span for one in extents):
        details.append(f"{outside} of them from other times")
    if here in ids:
        details.append("this conversation included")
    had = f" that we had {span.label}" if span else ""
    counted = "conversation" if len(ids) == 1 else _count(len(ids), "conversation")
    return _erasure(f"the {counted}{had} ({', '.join(details)})", ids)


def _resolve_past(reading: PeriodReading, context: Context) -> Period | None:
    """Elsewhere "Monday" is the coming one. Here it is the one that has been."""
    times = time_context(context)
    span, first = resolve_period(reading, times), reading.first
    if span is None or span.start <= context.now or first is None:
        return span
    if isinstance(first.day, Weekday) and first.day.which in ("coming", "this"):
        first = first.but(day=first.day.but(which="last"))
    elif isinstance(first.day, CalendarDay):
        first = first.but(day=first.day.but(last=True))
    return resolve_period(reading.but(first=first), times)


def _erasure(what: str, conversation_ids: list[str]) -> Erasure:
    # No title is quoted, since the question would keep its words on disk.
    return Erasure(
        summary=f"delete {what} for good, keeping your reminders and lists",
        needs_yes=True,
        conversation_ids=tuple(conversation_ids),
    )


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _erase(plan: Erasure, context: Context) -> Say:
    erased = erase_conversations(context.transaction, plan.conversation_ids)
    if not erased:
        return Say(text="That has already been deleted.")
    alone = plan.conversation_ids == (context.conversation_id,)
    return Say(text=f"Deleted {'this conversation' if alone else _count(erased, 'conversation')}.")


def _read_which(_: Wanted, sentence: Sentence, __: Scene) -> Wanted | None:
    return _WHICH.whole(sentence) or _SHORT.whole(sentence)


ERASING = Skill(
    intent=INTENT,
    summary="Delete this conversation, or earlier ones, for good.",
    arguments=Wanted,
    examples=(
        "delete this conversation",
        "wipe our chat history",
        "erase yesterday's chats",
        "get rid of the conversations from last week",
        "forget everything we talked about today",
        "remove the previous chat permanently",
        "clear all my conversations",
    ),
    phrases=(_REQUEST,),
    answers={"which": _read_which},
    handle=_plan,
    effect=Effect("delete conversations, always after a yes", Erasure, _erase, keeps_words=False),
)
