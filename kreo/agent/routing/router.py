"""Decides whether a message that the grammar couldn't read is chat, a request, or in doubt."""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from kreo.agent.routing.cues import CUES, TELLING, asks_for_action
from kreo.agent.routing.lessons import gather_examples
from kreo.agent.routing.lexical import LexicalClassifier
from kreo.desktop.workers import WorkerError
from kreo.domain.outcomes import CHAT
from kreo.embedding.embedder import Embedder
from kreo.language.tokens import Sentence
from kreo.skills.declaration import Effect, Skill

#: A longer message is prose, and its vector a blur of several subjects.
_MOST_WORDS = 40
_MOST_CANDIDATES = 3
#: Loose wordings of these are better answered by the model than by their one fixed reply.
_CONVERSATIONAL = frozenset({CHAT, "cannot", "farewell", "help"})
_LEXICAL_SHARE = 0.3
_TELLING_BONUS = 0.25


class _Bars(NamedTuple):
    """The leads over chat that a skill needs."""

    sure: float
    """To be chosen, with its cues."""
    doubtful: float
    """To be put to the model, with its cues."""
    doubtful_uncued: float


_BY_WORDS = _Bars(sure=0.15, doubtful=-0.25, doubtful_uncued=0.6)
_BY_MEANING = _Bars(sure=0.05, doubtful=-0.15, doubtful_uncued=0.25)
#: Under these, the words alone show that it is chat, and the embedder is left asleep.
_WORTH_EMBEDDING = _Bars(sure=0.0, doubtful=-0.6, doubtful_uncued=0.2)


@dataclass(frozen=True)
class Route:
    candidates: tuple[Skill[Any], ...] = ()
    """The likeliest first. None for chat."""
    is_sure: bool = False
    is_worth_trying: bool = False
    """The likeliest has its cues and only tells, so trying it beats giving no answer."""


class Router:
    def __init__(self, skills: Sequence[Skill[Any]], embedder: Embedder) -> None:
        self._skills = [s for s in skills if s.examples and s.intent not in _CONVERSATIONAL]
        self._examples = gather_examples(skills)
        self._embedder = embedder
        self._lexical: LexicalClassifier | None = None

    async def route(self, sentence: Sentence, patience_seconds: float | None) -> Route:
        """If the embedder takes longer than `patience_seconds`, the words alone decide."""
        if not 0 < len(sentence) <= _MOST_WORDS:
            return Route()
        if self._lexical is None:
            self._lexical = await asyncio.to_thread(LexicalClassifier, self._examples)
        by_words = self._lexical.score(sentence)
        if not self._decide(sentence, by_words, _WORTH_EMBEDDING).candidates:
            return Route()
        if self._embedder.is_available:
            with suppress(WorkerError, TimeoutError):
                async with asyncio.timeout(patience_seconds):
                    scores = await self._embedder.classify(sentence.quote(), self._examples)
                both = {key: scores[key] + _LEXICAL_SHARE * by_words[key] for key in scores}
                return self._decide(sentence, both, _BY_MEANING)
        return self._decide(sentence, by_words, _BY_WORDS)

    def _decide(self, sentence: Sentence, scores: Mapping[str, float], bars: _Bars) -> Route:
        chat = max(scores.get(intent, -1.0) for intent in _CONVERSATIONAL)
        bonus = _TELLING_BONUS if TELLING.search(sentence) else 0.0
        cued, uncued = [], []
        for skill in sorted(self._skills, key=lambda skill: -scores[skill.intent]):
            lead = scores[skill.intent] - chat
            if lead + bonus < bars.doubtful:
                break
            if skill.intent in CUES and CUES[skill.intent].fit(sentence):
                cued.append(skill)
            elif lead >= bars.doubtful_uncued:
                uncued.append(skill)
        if any(changes_things(skill) for skill in (*cued, *uncued)) and not asks_for_action(
            sentence
        ):
            cued, uncued = ([s for s in found if not changes_things(s)] for found in (cued, uncued))
        is_sure = bool(cued) and scores[cued[0].intent] - chat + bonus >= bars.sure
        only_tells = bool(cued) and cued[0].effect is None
        return Route((*cued, *uncued)[:_MOST_CANDIDATES], is_sure, only_tells)


def changes_things(skill: Skill[Any]) -> bool:
    return isinstance(skill.effect, Effect)
