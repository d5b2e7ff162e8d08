"""Sums as people put them: totals, shares, tips, tax and percentage changes."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import reduce
from typing import Literal

from kreo.language.numbers import fraction, integer
from kreo.language.rules import Rule, either, phrase, repeated, words
from kreo.language.tokens import Span
from kreo.skills.questions import asked
from kreo.skills.sums.expressions import expression, percentage
from kreo.skills.sums.terms import (
    Call,
    Number,
    Operation,
    Operator,
    Series,
    Summary,
    Term,
)

Form = Literal["plain", "decimal", "percent", "change", "fraction", "each", "tip"]


@dataclass(frozen=True)
class Problem:
    term: Term
    form: Form = "plain"
    """How to put the answer."""
    places: int | None = None
    """Decimal places to round to."""


Step = Callable[[Problem], Problem]

_items = repeated(expression, phrase("and|&")).where(lambda items: len(items) > 1)
_rate = percentage | fraction.not_before(phrase("of")).map_span(
    lambda part, span: (
        Number(part, is_percent=True) if span.source.word(span.end) == "off" else None
    )
)
_count = integer.map(lambda count: Number(Fraction(count)))
_PLURALS = "twos threes fours fives sixes sevens eights nines tens elevens twelves"
#: The "sevens" of "eight sevens".
_times_table = words({word: n for n, word in enumerate(_PLURALS.split(), 2)})
_SLOTS: dict[str, Rule[object]] = {
    "a": expression,
    "b": expression,
    "rate": _rate,
    "items": _items,
    "n": _count,
    "percent": phrase("percent|percentage|per cent|%"),
    "charge": phrase(
        "tip|gratuity|service [charge]|vat|[sales] tax|gst|interest|mark up|markup|fee|commission",
        "[pay] (rise|raise)|increase|extra|more|on top",
    ),
    "cut": phrase("discount|off|reduction|[pay] cut"),
    "people": phrase("people|persons|ways|friends|of us|[equal] (parts|shares|pieces)|guests"),
    "bill": phrase("bill|check|meal|tab|total|dinner|order|price|salary"),
    "change": phrase(
        "increase|decrease|change|rise|drop|fall|difference|growth|reduction|gain|loss|discount"
    ),
}


def _rule(make: Callable[..., Term | Problem | None], *wordings: str) -> Rule[Problem]:
    def convert(slots: dict[str, object]) -> Problem | None:
        made = make(**{k: v for k, v in slots.items() if k in ("a", "b", "rate", "items", "n")})
        return made if made is None or isinstance(made, Problem) else Problem(made)

    return phrase(*wordings, **_SLOTS).map(convert)


def _binary(operator: Operator, *wordings: str) -> Rule[Problem]:
    return _rule(lambda a, b: Operation(a, operator, b), *wordings)


def _fold(operator: Operator, *wordings: str) -> Rule[Problem]:
    return _rule(lambda items: reduce(lambda a, b: Operation(a, operator, b), items), *wordings)


def _summary(summary: Summary, *wordings: str) -> Rule[Problem]:
    return _rule(lambda items: Series(summary, items), *wordings)


def remove_rate(gross: Term, operator: Operator, rate: Term) -> Term:
    """What `gross` was before the rate was added or taken off."""
    assert isinstance(rate, Number)
    factor = 1 + rate.value if operator == "+" else 1 - rate.value
    return Operation(gross, "÷", Number(factor))


_SLOTS["what_was"] = phrase(
    "(what's|what was|how much (was|is)) (it|that|the [original|net] (price|cost|amount))"
)
_SLOTS["before"] = phrase(
    "(before|without|excluding|ex|net|originally) [the] [{charge}|that]", **_SLOTS
)
_start: Rule[Problem] = either(
    _rule(lambda a: a, "{a}"),
    _rule(
        lambda a: a, "[a|the|my|our] {a} {bill}", "[a|the|my|our] {bill} (of|is|was|came to) {a}"
    ),
    _fold("+", "(add|adding|sum|total) [up|together] {items} [together|up]"),
    _fold("+", "[the] (sum|total) of {items}", "{items} (added [up|together]|in total|altogether)"),
    _rule(lambda a: a, "[the] (sum|total|product) of {a}", "(add|multiply|subtract|divide) {a}"),
    _fold("×", "[the] product of {items}", "(multiply|multiplying) {items} [together]"),
    _summary("average", "[the] (average|mean|avg) [of] {items}"),
    _summary("median", "[the] median [of] {items}"),
    _binary("+", "(add|adding) {b} (to|onto|on to) {a}", "(increase|raise) {a} by {b}"),
    _binary(
        "−",
        "(subtract|subtracting|take|taking|deduct|knock) [away] {b} [away] (from|off) {a}",
        "(decrease|reduce|lower|discount) {a} by {b}",
        "{b} (less than|(subtracted|taken [away]) from) {a}",
    ),
    _rule(lambda a: a if getattr(a, "operator", "") == "off" else None, "(take|knock|taking) {a}"),
    _rule(
        lambda n, a: (
            Operation(n, "×", a) if isinstance(a, Number) and (a.currency or a.value % 1) else None
        ),
        "(how much (is|are)|what's) {n} (at|@) {a} [each]",
    ),
    _binary("+", "{b} more than {a}"),
    phrase("{n} {table}", n=_count, table=_times_table).build(
        lambda n, table: Problem(Operation(n, "×", Number(Fraction(table))))
    ),
    _binary("×", "(multiply|multiplying|times) {a} (by|with) {b}", "{a} by {b}"),
    _binary(
        "÷",
        "(divide|dividing) {a} by {b}",
        "how many times (does|can|will) {b} (go|fit) (into|in) {a}",
        "how many {b} s (are [there] in|in|go into) {a}",
    ),
    _binary("mod", "[the] remainder (of|when|if you divide) {a} [is] [divided] by {b}"),
    _rule(
        lambda a: replace(a, operator="mod") if getattr(a, "operator", "") in ("÷", "/") else None,
        "[the] remainder (of|when|for) {a}",
    ),
    _rule(lambda a, b: Call("abs", Operation(a, "−", b)), "[the] difference between {a} and {b}"),
    _rule(lambda a: Operation(a, "^", Number(Fraction(2))), "square {a}"),
    _rule(
        lambda a, b: Problem(Operation(a, "÷", b), "percent"),
        "{a} is (what|how many|how much) {percent} of {b}",
        "(what|which|how many) {percent} of {b} is {a}",
        "(what|which|how many) {percent} [is] {a} [is] [out] of {b}",
        "{a} as [a] {percent} of {b}",
        "[the] {percent} (of|for) {a} (out of|in|from) {b}",
    ),
    _rule(
        lambda a, b: Problem(Operation(Operation(b, "−", a), "÷", a), "change"),
        "[from] {a} [up|down] to {b} [is|as|what's|what is that as] [what|a|the] {percent}"
        " [{change}]",
        "[from] {a} [up|down] to {b} (is what|what's the|in) [{percent}] ({change}|{percent})",
        "[what|the] {percent} {change} [is [it|that]] [going] [from|between|of] {a} (to|and) {b}",
        "[the] {change} from {a} to {b} (in|as a) {percent}",
        "[if] [it|the price|my rent|something] (went|goes|rose|fell|dropped) [up|down] from {a}"
        " to {b}"
        " (what|what's the) {percent} [{change}] [is that]",
    ),
    _rule(lambda a, rate: Operation(a, "÷", rate), "{a} is {rate} of what [number]"),
    _rule(lambda a, rate: Operation(a, "÷", rate), "{rate} of what [number] is {a}"),
    _rule(
        lambda a, rate: Problem(Operation(rate, "of", a), "tip"),
        "[a|an|the] {rate} {charge} (on|for|of) [a|an|the|my] [{bill} of] {a} [{bill}]",
        "[a|the] {charge} (on|for) [a|an] {a} [{bill}] at {rate}",
        "[a|the] {charge} [of|at] {rate} on [a|an] {a} [{bill}]",
        "[a|an] {rate} on [a|an] {a} [{bill}]",
    ),
    _rule(
        lambda a, rate: Operation(a, "+", rate),
        "(add|put) [a|an] {rate} {charge} (to|on|onto) [a|an] {a} [{bill}]",
    ),
    _rule(
        lambda a, rate: remove_rate(a, "+", rate),
        "[the (price|cost) of] {a} (before|without|excluding|ex|net of) [the] {rate} [{charge}]",
        "{a} (before|without|excluding|ex) {charge} (at|of) {rate}",
        "(remove|take [off|out]) [the] {rate} (vat|tax|gst) (from|out of|off) {a}",
        "[if] {a} (including|includes|inc|incl|inclusive of) [a|an] ({rate} [{charge}]"
        "|{charge} (at|of) {rate}) [{what_was}] [{before}]",
        "{a} (after|with) [a|an] {rate} {charge} [{what_was}] {before}",
    ),
    _rule(
        lambda a, rate: remove_rate(a, "−", rate),
        "{a} (after|with) [a|an] {rate} {cut} (what|how much) was"
        " (it (before|originally)|the (original|full) price)",
    ),
    _rule(lambda a: a, "(split|share|divide|round|convert|write|express|simplify) {a}"),
    _rule(lambda a: a, "(split|share|divide) [a|the] ({a} {bill}|{bill} of {a})"),
)


def _step(make: Callable[..., Problem], *wordings: str) -> Rule[Step]:
    def convert(slots: dict[str, object]) -> Step:
        said = {name: value for name, value in slots.items() if name in ("rate", "n")}
        return lambda problem: make(problem, **said)

    return phrase(*wordings, **_SLOTS).map(convert)


def _apply_rate(problem: Problem, operator: Operator, rate: Term) -> Problem:
    return replace(problem, term=Operation(problem.term, operator, rate))


def share(problem: Problem, n: Term) -> Problem:
    term = problem.term
    if problem.form == "tip" and isinstance(term, Operation):
        term = Operation(term.right, "+", term.left)
    return Problem(Operation(term, "÷", n), "each")


def _put_as(form: Form) -> Step:
    return lambda problem: replace(problem, form=form)


def _round_to(places: int) -> Step:
    return lambda problem: replace(problem, places=places)


_places = either(
    phrase("{n} (decimal (place[s]|point[s])|decimals|places|dp)", n=integer)
    .build(lambda n: n)
    .where(lambda places: places <= 30),
    phrase("the nearest {unit}", unit=words({"whole [number]|integer|pound|dollar|euro": 0})).build(
        lambda unit: unit
    ),
    words({"the nearest (ten|10)": -1, "the nearest (hundred|100)": -2}),
)
_later_step: Rule[Step] = either(
    _step(
        share,
        "[split|shared|share|divided|divide] [it|that] [equally|evenly] {n} ways",
        "[split|shared|share|divided|divide] [it|that] [equally|evenly]"
        " (between|among|amongst) [the] {n} [{people}]",
        "(split|shared|share|divide) [it|that] (by|in|into) {n} [{people}]",
        "(in|into|for|by) {n} {people}",
    ),
    _step(
        lambda problem, rate: _apply_rate(problem, "+", rate),
        "(with|plus|add|adding|and|+) [on] [a|an|another] {rate} {charge} [added|on top|to that]",
        "(with|plus|add|adding|+) [a] {charge} (of|at) {rate}",
    ),
    _step(
        lambda problem, rate: _apply_rate(problem, "−", rate),
        "(with|after|less|minus|at|take|knock|and) [a|an|another] {rate} {cut}",
        "(knock|take) {rate} off [of] (it|that)|knock off {rate}",
    ),
    words(
        {
            "(as|in|to|into|is what|is what as) [a] (percent|percentage|%)": _put_as("percent"),
            "(as|in|to|into) [a] decimal[s]": _put_as("decimal"),
            "(as|in|to|into) [a] fraction[s]|simplified|in lowest terms": _put_as("fraction"),
        }
    ),
    phrase("[rounded|round [it|that]] to {places}", places=_places).build(_round_to),
)
# In "£80 plus 10% tip" the arithmetic has taken the rate, and left only its name.
_label: Rule[Step] = phrase("{charge}|{cut}|each|per person", **_SLOTS).means(lambda same: same)
_steps = repeated(either(_later_step, _label), phrase("and [then]|then"))

_cue = phrase(
    "what's|what (was|are|will|would|does|do) [be]|how (much|many) (is|are|does|would)|whats",
    "calculate|calc|compute|solve|evaluate|(work|figure) out [what]|what",
    "(what|how much) (do|would|will) (i|you|we) [each] (get|have|pay|owe) (if|when) (i|you|we)",
    "(what|how much) is (left|remaining) (after|if (i|you))",
    "how (do|can|would) (i|you) [calculate|work out]|help me [calculate|work out]"
    "|how (do|can) i (get|find)",
)
_answer = phrase(
    "[the] (answer|result|value|solution) (to|of|for)|[answer] [the|this] (equation|sum|problem)"
)
_ending = phrase(
    "=|is|equals|equal [to]|(comes|come) to|make[s]|be",
    "[=|is|equals|makes|is equal to|gives] (what|how much|how many)",
    "how much (is (that|it) [each]|each|(do|does) (we each|each person|everyone) (pay|owe))",
    "what's (that|the total) [each]",
)
_NOT_SUMS = re.compile(r"24/7|9/11|50/50|20/20|7-11|\d+(-\d+){2,}|\d{1,4}/\d{1,2}/\d{2,4}")
# Unasked, these are dates, scores, marks, telephone numbers and spans of years.
_LIKELY_NOT_SUMS = re.compile(
    r"[0-3]?\d/(0?[1-9]|1[0-2])|[01]?\d/([1-9]|[0-3]\d)|\d{3}-\d{4}|1?\d-\d+|(19|20)\d\d[-/]\d+|0\d.*|4x4"
)


def _finish(slots: dict[str, object], span: Span) -> Problem | None:
    problem, steps = slots["start"], slots.get("steps", ())
    assert isinstance(problem, Problem)
    assert isinstance(steps, tuple)
    for step in steps:
        problem = step(problem)
    is_asked = "cue" in slots or "answer" in slots or "ending" in slots
    term = problem.term
    if problem == Problem(term):
        if isinstance(term, Call) and term.function == "−":
            term = term.operand
        if not isinstance(term, Operation | Call | Series):
            return None
        if isinstance(term, Call) and term.function == "!" and not is_asked:
            return problem if "factorial" in span.words else None
    return problem if is_asked or not _LIKELY_NOT_SUMS.fullmatch(span.text) else None


#: A whole request for a sum.
problem: Rule[Problem] = asked(
    phrase(
        "[{cue}] [{answer}] {start} [{steps}] [{ending}]",
        cue=_cue,
        answer=_answer,
        start=_start.map_span(
            lambda found, span: None if _NOT_SUMS.fullmatch(span.text) else found
        ),
        steps=_steps,
        ending=_ending,
    ).map_span(_finish)
)
