"""A linear classifier over words and pairs of words, which needs nothing but Python."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import groupby, pairwise

from kreo.language.numbers import NUMBER_WORDS
from kreo.language.tokens import NUMERIC, Sentence, word_set
from kreo.language.wording import MONTH_NAMES, WEEKDAY_NAMES
from kreo.skills.tasks.matching import SMALL_WORDS, stem

_PASSES = 6
#: The most that one example may move the weights, since no example is the whole truth.
_LARGEST_STEP = 1.0
_PAIR_WEIGHT = 0.6
_LIGHT_WEIGHT = 0.5
_DAY_WORDS = word_set("today todays tomorrow tomorrows tonight tonights")
_KINDS = {
    **dict.fromkeys((*NUMBER_WORDS, NUMERIC, "st", "nd", "rd", "th"), NUMERIC),
    **{name.lower(): "<day>" for name in (*WEEKDAY_NAMES, *MONTH_NAMES, *_DAY_WORDS)},
}
_COURTESIES = word_set("please pls kindly hey kreo just")
_RARE = "<rare>"
#: What a request is about, such as a boiler, says less than the word for what is wanted.
_KREOS_OWN = (
    "remind reminder alarm timer calendar diary list meeting appointment event task weather"
)
_WEIGHTS = dict.fromkeys(SMALL_WORDS, _LIGHT_WEIGHT) | {stem(w): 2.0 for w in _KREOS_OWN.split()}

Features = dict[str, float]


def list_terms(sentence: Sentence) -> list[str]:
    """Its stems, with one term for all numbers and another for all days."""
    terms = (_KINDS.get(key) or _stem(key) for key in sentence.keys if key not in _COURTESIES)
    return [term for term, _ in groupby(terms)]


def _stem(word: str) -> str:
    return word if word in SMALL_WORDS else stem(word)


class LexicalClassifier:
    """Trained by passive-aggressive updates, in a fixed order, so it is the same on every run."""

    def __init__(self, examples: Mapping[str, str]) -> None:
        termed = [(list_terms(Sentence(text)), label) for text, label in examples.items()]
        self._counts = Counter(term for terms, _ in termed for term in set(terms))
        self._labels = sorted(set(examples.values()))
        self._weights: dict[str, dict[str, float]] = defaultdict(dict)
        order = random.Random(0)
        for done in range(_PASSES):
            order.shuffle(termed)
            # Described afresh on each pass, since memory once taken stays with the process.
            for terms, label in termed:
                self._learn(self._describe(terms), label, _LARGEST_STEP / (1 + done))

    def score(self, sentence: Sentence) -> dict[str, float]:
        """By label. A lead of 1 over the next label is as sure as the examples themselves are."""
        return self._weigh(self._describe(list_terms(sentence)))

    def _describe(self, terms: list[str]) -> Features:
        features = {term: _WEIGHTS.get(term, 1.0) for term in terms}
        # Words that the examples hardly know teach what words that they don't know at all imply.
        known = [term if self._counts[term] > 1 else _RARE for term in terms]
        features |= dict.fromkeys(map(" ".join, pairwise(["<start>", *known])), _PAIR_WEIGHT)
        features[_RARE] = _LIGHT_WEIGHT * math.sqrt(known.count(_RARE))
        length = math.hypot(*features.values()) or 1.0
        return {name: value / length for name, value in features.items()}

    def _weigh(self, features: Features) -> dict[str, float]:
        scores = dict.fromkeys(self._labels, 0.0)
        for name, value in features.items():
            for label, weight in self._weights.get(name, {}).items():
                scores[label] += weight * value
        return scores

    def _learn(self, features: Features, label: str, largest_step: float) -> None:
        scores = self._weigh(features)
        right = scores.pop(label)
        rival = max(scores, key=scores.__getitem__)
        step = min(largest_step, (1 - right + scores[rival]) / 2)
        if step > 0:
            for name, value in features.items():
                weights = self._weights[name]
                weights[label] = weights.get(label, 0.0) + step * value
                weights[rival] = weights.get(rival, 0.0) - step * value
