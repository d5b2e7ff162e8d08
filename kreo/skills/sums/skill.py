"""The skill that does sums and converts units."""

from collections.abc import Iterator

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from kreo.domain.errors import InvalidInputError
from kreo.domain.outcomes import Ask, Failed, Outcome, Request, Say
from kreo.language.locales import standardise_separators
from kreo.language.rules import MAX_TOKENS, Rule, either, phrase
from kreo.language.tokens import Sentence, Span
from kreo.skills.declaration import Arguments, Context, Scene, Skill
from kreo.skills.questions import asked, continuation, continued, reread
from kreo.skills.sums.answering import answer_problem, recall_number
from kreo.skills.sums.conversions import (
    Conversion,
    conversion,
    measure,
    retarget,
    signed_amount,
    targets,
)
from kreo.skills.sums.expressions import MAX_DEPTH, expression
from kreo.skills.sums.measuring import NO_RATES, answer_conversion
from kreo.skills.sums.problems import Problem, problem
from kreo.skills.sums.stories import story
from kreo.skills.sums.terms import Number, Previous, list_leaves

INTENT = "calculate"
_FOLLOW_UPS_KEPT = 20
_SIGNS = frozenset("()[]+-*/^×÷")


class Calculation(Arguments):
    question: str = Field(default="", description="The sum or conversion, in the user's words.")
    follow_ups: SkipJsonSchema[tuple[str, ...]] = ()
    """Later words that change a conversion: "and 26.2?", "in metres"."""


_request: Rule[Conversion | Problem] = either(conversion, problem, story)
_rates = asked(phrase("[what's] [the|today's] [current] exchange rate[s] [{rest}]"))
_offer = asked(
    phrase(
        "[i (need|want)] [you] [to|some] (help [me] [with|do|solve]|do|solve|let's do|work out)"
        " [a|some|this|my] [quick] (math[s]|sum[s]|arithmetic|calculation[s]) [problem|question]",
        "[open|use] [the|a] calculator",
    )
)
_amendment = continued(
    phrase(
        "[what's] [that|it] (in|to|into|as) {targets}",
        "how many {targets} is (that|it)",
        "[for|in] ({measure}|{count})",
        "{targets}",
        targets=targets,
        measure=measure,
        count=signed_amount,
    )
)


def _quote(span: Span) -> Calculation:
    has_factorial = span.source.tokens[span.end - 1].after.rstrip("?") == "!"
    return Calculation(question=span.text + "!" * has_factorial)


def _needs_previous(reading: Conversion | Problem) -> bool:
    return isinstance(reading, Problem) and Previous() in list_leaves(reading.term)


def _list_readings(question: str, locale: str) -> Iterator[Conversion | Problem]:
    text = standardise_separators(question, locale)
    yield from reread(_request, text)
    sentence = Sentence(text)
    if opening := continuation.longest(sentence):
        text = text[sentence.tokens[opening.end - 1].end :]
        yield from reread(_request, text)
    # "times 10" and "split four ways" go on from the last answer.
    yield from reread(problem, f"that {text}")


def _read(calculation: Calculation, locale: str) -> Conversion | Problem | None:
    reading = next(_list_readings(calculation.question, locale), None)
    for words in calculation.follow_ups:
        change = next(reread(_amendment, standardise_separators(words, locale)), None)
        if change is None or not isinstance(reading, Conversion):
            return None
        counted = ((change["count"], reading.measure[0][1]),) if "count" in change else ()
        reading = retarget(reading, change.get("measure", counted), change.get("targets", ()))
    return reading


def _is_unwieldy(sentence: Sentence) -> bool:
    """Whether it is plainly arithmetic, though too long or too deeply nested to be read."""
    tokens = sentence.tokens
    is_long = len(tokens) > MAX_TOKENS or sum(t.word in _SIGNS for t in tokens) > MAX_DEPTH // 2
    is_long |= any(len(token.word) > MAX_TOKENS // 2 for token in tokens)
    body = tokens[2:]
    return (
        is_long
        and all(token.kind == "number" or token.word in _SIGNS for token in body)
        and {"number", "symbol"} <= {token.kind for token in tokens}
    )


def _swap_number(earlier: str, sentence: Sentence) -> str | None:
    """After "20% of 80", "and 15%?" changes the rate and "what about 90?" the amount."""
    opening = continuation.longest(sentence)
    said = sentence.slice(opening.end) if opening else None
    new = expression.whole(said) if said else None
    if said is None or not isinstance(new, Number):
        return None
    old = Sentence(earlier)
    places = [
        (token.start, following.end if is_rate else token.end)
        for token, following in zip(old.tokens, (*old.tokens[1:], old.tokens[-1]), strict=True)
        if token.kind == "number"
        and (is_rate := following.word in ("%", "percent")) == new.is_percent
    ]
    if len(places) != 1:
        return None
    start, end = places[0]
    return earlier[:start].rstrip(new.currency) + said.quote() + earlier[end:]


def _follow_up(sentence: Sentence, scene: Scene) -> Calculation | None:
    if not sentence.tokens:
        return None
    locale, fresh = scene.settings.locale, _quote(Span(sentence, 0, len(sentence)))
    if _is_unwieldy(sentence):
        return fresh
    step = scene.dialogue.last_step
    if last := scene.dialogue.last_request(INTENT):
        earlier = Calculation.model_validate(last.arguments)
        follow_ups = (*earlier.follow_ups, fresh.question)[-_FOLLOW_UPS_KEPT:]
        amended = Calculation(question=earlier.question, follow_ups=follow_ups)
        is_step = sentence.word(0) in ("minus", "half")
        if not is_step and _read(amended, locale):
            return amended
        if earlier.question and (swapped := _swap_number(earlier.question, sentence)):
            return Calculation(question=swapped)
    has_number = step and isinstance(step.outcome, Say) and step.outcome.focus.number
    # The phrases know no locale, so "1,5 + 2" gets its chance here.
    if has_number or standardise_separators(fresh.question, locale) != fresh.question:
        reading = _read(fresh, locale)
        if reading and (has_number or not _needs_previous(reading)):
            return fresh
    return None


def _handle(calculation: Calculation, context: Context) -> Outcome:
    locale, sentence = context.settings.locale, Sentence(calculation.question)
    if not sentence.tokens:
        return Ask(text="What's the sum?", request=Request(intent=INTENT), detail="question")
    reading = _read(calculation, locale)
    try:
        if isinstance(reading, Conversion):
            return answer_conversion(reading, locale)
        if reading:
            return answer_problem(reading, recall_number(context.dialogue.number), locale)
    except InvalidInputError as error:
        return Failed(text=str(error))
    if _is_unwieldy(sentence):
        return Failed(text="That sum is too large or too deeply nested for me. Try it in parts.")
    if _rates.whole(sentence) is not None:
        return Failed(text=NO_RATES)
    return Failed(
        text="I couldn't read that as a sum or a conversion, and I won't guess. "
        "Try “15% of 80”, “(3 + 4) × 12” or “5 miles in km”."
    )


CALCULATE = Skill(
    intent=INTENT,
    summary="Work out a sum or a percentage, or convert units.",
    arguments=Calculation,
    examples=(
        "what's 17.5% of 240",
        "6 miles in km",
        "work out 312 divided by 13",
        "nineteen times twenty-three",
        "(14 + 9) * 3 - 2",
        "square root of 1764",
        "split £93 between five of us",
        "how much is a 15% tip on 62 dollars",
        "take 35% off 120",
        "what percentage of 60 is 21",
        "average of 12, 19 and 26",
        "how many millilitres are there in three pints",
        "convert 190 celsius to fahrenheit",
        "I'm 6 foot 1, what's that in centimetres",
        "turn 13 stone into kilos",
        "how do I get from grams to ounces",
        "2 to the power of 16",
        "add up 48, 112 and 9.5",
        "what's a third of 870",
        "how many gigabytes is 4500 megabytes",
        "can you give me a hand with some arithmetic",
    ),
    phrases=(
        _request.map_span(lambda found, span: None if _needs_previous(found) else _quote(span)),
        _rates.map_span(lambda _, span: _quote(span)),
        _offer.means(Calculation()),
    ),
    follow_up=_follow_up,
    handle=_handle,
)
