"""The words around a question that don't change it."""

from collections.abc import Iterator
from typing import TypeVar

from kreo.language.rules import Rule, phrase
from kreo.language.tokens import Sentence
from kreo.skills.quotes import read_words

T = TypeVar("T")

#: "do you know", "I'd like to know".
lead_in = phrase(
    "[(can|could|would|will) you] [please] [just|quickly] (tell|give|show|get|read|find) (me|us)",
    "[(can|could|would|will) you] [please] (let (me|us) know|remind me [of]|check|look up|say)",
    "[(can|could|would|will) you] [please] (tell|show|give|get|find [out]|display|report|state)",
    "(do|would) you [happen to] (know|have)|(have you|you) got|any idea|please|now|quick question",
    "(i|we) (need|want|would like|would love|have|am trying) to (know|find out|check|see)",
    "(i'd like to|i wanna|(can|could|may) i [please]) (know|have|get|ask|check|see)",
    "[i] (need|want) (information|info) (on|about)|[please] (search|look) for|mention|confirm",
    "i (need|want|wonder|was wondering|forget)|i'm wondering|i'd like|(can|could) you",
)
_tail = phrase("please|thanks|thank you|for me|again|exactly|roughly|approximately")
#: What starts a fragment such as "and in Paris?".
continuation = phrase("(and|so|ok|okay|now|then|no|sorry) [then|now] [(what|how) about]")
continuation |= phrase("(what|how) about|i (mean|meant)|same (for|with)")


def asked(rule: Rule[T]) -> Rule[T]:
    """The rule, perhaps between polite words."""
    return phrase("[{lead}] {core} [{tail}]", lead=lead_in, core=rule, tail=_tail).map(
        lambda slots: slots["core"]
    )


def continued(rule: Rule[T]) -> Rule[T]:
    """The rule as a fragment that continues the last question."""
    return phrase("[{start}] {core} [then|instead|please]", start=continuation, core=rule).map(
        lambda slots: slots["core"]
    )


def reread(rule: Rule[T], quote: str) -> Iterator[T]:
    """Every reading of a quote, which still has the fillers and typos that the grammar forgave."""
    yield from rule.wholes(Sentence(quote))
    yield from rule.wholes(read_words(quote))
