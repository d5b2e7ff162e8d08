"""Words the answer to a sum, and keeps its number for the next one."""

import re
from dataclasses import replace
from fractions import Fraction

from kreo.domain.outcomes import Focus, Say
from kreo.skills.sums.arithmetic import work_out
from kreo.skills.sums.figures import round_half_up, write_number, write_term
from kreo.skills.sums.problems import Problem
from kreo.skills.sums.terms import Number, Operation

_KEPT = re.compile(r"(~?)([^\d-]?)(-?\d+(?:\.\d+|/[1-9]\d*)?)(%?)")


def keep_number(number: Number) -> str:
    """As a fraction, so that a third times three is one: "~£486/5" is about £97.20."""
    about, percent = "~" * (not number.is_exact), "%" * number.is_percent
    return f"{about}{number.currency}{number.value}{percent}"


def recall_number(kept: str | None) -> Number | None:
    found = _KEPT.fullmatch(kept or "")
    return found and Number(Fraction(found[3]), found[2], bool(found[4]), not found[1])


def answer_problem(problem: Problem, previous: Number | None, locale: str) -> Say:
    result = work_out(problem.term, previous)
    if problem.form in ("percent", "change", "decimal", "fraction"):
        result = replace(result, currency="", is_percent=problem.form in ("percent", "change"))
    working = write_term(problem.term, previous, locale)
    working = working[0].upper() + working[1:] if working.startswith("the ") else working
    if problem.places is not None:
        places = problem.places + 2 * result.is_percent
        result = replace(result, value=round_half_up(result.value, places), is_exact=True)
        text = f"{working} rounds to {write_number(result, locale, say_about=False)}"
    elif problem.form == "change" and result.value:
        size = write_number(replace(result, value=abs(result.value)), locale)
        text = f"That's {'an increase' if result.value > 0 else 'a decrease'} of {size}"
    elif problem.form == "fraction" and result.is_exact:
        text = f"{working} is {result.value}"
    else:
        detail = _add_detail(problem, result, previous, locale)
        text = f"{working} is {write_number(result, locale)}{detail}"
    return Say(text=f"{text}.", focus=Focus(number=keep_number(result)))


def _add_detail(problem: Problem, result: Number, previous: Number | None, locale: str) -> str:
    term = problem.term
    if problem.form == "each":
        return " each"
    if problem.form == "tip" and isinstance(term, Operation):
        total = work_out(Operation(term.right, "+", term.left), previous)
        return f", which makes {write_number(total, locale)} in all"
    # Someone who adds fractions wants a fraction.
    of_fractions = isinstance(term, Operation) and all(
        _is_fraction(side) for side in (term.left, term.right)
    )
    if of_fractions and result.is_exact and 1 < result.value.denominator < 1000:
        return f" ({result.value})"
    return ""


def _is_fraction(term: object) -> bool:
    return isinstance(term, Operation) and term.operator == "/"
