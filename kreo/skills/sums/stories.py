"""Sums told as a short story: "the coat's £60 with 25% off, what do I pay?".

The numbers and a few telling words settle the sum, and the answer shows how it was read. A story
with any number or complication left over is not read at all.
"""

from dataclasses import dataclass
from fractions import Fraction

from kreo.language.numbers import integer
from kreo.language.rules import Rule, free_text, phrase
from kreo.language.tokens import Sentence, Span, word_set
from kreo.skills.sums.expressions import percentage, plain_number
from kreo.skills.sums.problems import Problem, remove_rate, share
from kreo.skills.sums.terms import Number, Operation, Operator, Term

_LONGEST_STORY = 30
_ASKING = phrase(
    "how much|what[s] [{PERCENT}]|(work|figure) out|calculate|split|add [on]|(take|knock) off"
    "|how do (i|we) split",
    PERCENT=phrase("percent|percentage|%"),
)
_COMPLICATIONS = word_set(
    """years months weeks days hours minutes compound compounded apr mortgage loan invest invested
    annually inflation why should worth good bad fair normal probability chance odds calories
    battery write explain income bracket remind timer list not dont x y"""
)
_CUTS = word_set("off discount discounted reduced reduction sale cut less down decrease drops")
_CHARGES = word_set(
    "add tip gratuity service vat tax gst raise rise up increase increases increased markup fee"
)
_SHARERS = phrase(
    "{n} (of us|people|persons|friends|ways|guests|mates|housemates|roommates)",
    "(between|among|amongst|(there are|there's|we are|we're)) [the] {n} [of us|people|friends]",
    n=integer,
).slot("n")
_SHARING = word_set("each split splitting share shared person head apiece everyone")
_ORIGINAL = phrase("original[ly]|before|(was|did) it|full price|without|excluding|ex|pre|net")
_PART = phrase(
    "sav[e|ing|ings|ed]|(how much|what[s]) [is|was] [the|my] (tip|vat|tax|discount|service|raise)"
)
_PRICED = phrase(
    "{n} [{what}] (at|for|costing|@) {price} (each|apiece|a piece)",
    n=integer,
    price=plain_number,
    what=free_text.where(lambda span: len(span.words) <= 3),
)
_CHANGE = phrase(
    "from|was|were|used|went|gone|up|down|increase|decrease|rise|drop|change|more|less"
)


@dataclass(frozen=True)
class _Facts:
    amounts: list[Number]
    rates: list[Term]
    sharers: int | None
    rest: Sentence


def _gather(sentence: Sentence) -> _Facts:
    rates = list(percentage.find_all(sentence))
    sentence = sentence.without((rate.start, rate.end) for rate in rates)
    sharers = _SHARERS.search(sentence)
    sentence = sentence.without([(sharers.start, sharers.end)] if sharers else [])
    amounts = [found.value for found in plain_number.find_all(sentence)]
    return _Facts(
        [amount for amount in amounts if isinstance(amount, Number)],
        [rate.value for rate in rates],
        sharers.value if sharers else None,
        sentence,
    )


def _apply_rate(amount: Term, rate: Term, rest: Sentence) -> Problem | None:
    is_cut, is_charge = bool(rest.key_set & _CUTS), bool(rest.key_set & _CHARGES)
    if is_cut == is_charge:
        return None
    operator: Operator = "−" if is_cut else "+"
    is_final = bool(rest.key_set & {"including", "includes", "included", "inc", "after", "paid"})
    if _ORIGINAL.search(rest):
        # "£50 before tax" gives the original, where "what was it before" asks for it.
        asking = _ASKING.search(rest)
        if asking and _ORIGINAL.search(rest.slice(asking.start)):
            return Problem(remove_rate(amount, operator, rate))
    if _PART.search(rest):
        base = remove_rate(amount, operator, rate) if is_final else amount
        return Problem(Operation(rate, "of", base), "tip" if "tip" in rest.words else "plain")
    return None if "including" in rest.words else Problem(Operation(amount, operator, rate))


def _compare(first: Number, second: Number, rest: Sentence) -> Problem | None:
    if not rest.key_set & {"percent", "percentage", "%"}:
        return None
    if "out" in rest.words:
        return Problem(Operation(first, "÷", second), "percent")
    if not _CHANGE.search(rest):
        return None
    # "It's £92 now, up from £80" names the old amount last.
    turn = max((at for at, word in enumerate(rest.words) if word in ("from", "was")), default=0)
    if plain_number.where(lambda found: found == first).search(rest.slice(0, turn)):
        first, second = second, first
    return Problem(Operation(Operation(second, "−", first), "÷", first), "change")


def _read(span: Span) -> Problem | None:
    sentence = span.source
    if len(span.words) < len(sentence) or len(sentence) > _LONGEST_STORY:
        return None
    if sentence.key_set & _COMPLICATIONS or not _ASKING.search(sentence):
        return None
    facts = _gather(sentence)
    match facts.amounts, facts.rates:
        case [first, second], [] if not facts.sharers:
            priced = _PRICED.search(sentence)
            product = priced and Problem(Operation(first, "×", second))
            return product or _compare(first, second, facts.rest)
        case [amount], [rate]:
            problem = _apply_rate(amount, rate, facts.rest)
        case [amount], [] if facts.sharers and sentence.key_set & _SHARING:
            problem = Problem(amount)
        case _:
            return None
    return share(problem, Number(Fraction(facts.sharers))) if problem and facts.sharers else problem


story: Rule[Problem] = free_text.map(_read)
