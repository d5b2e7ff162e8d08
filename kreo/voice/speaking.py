"""Says a reply as it is being written."""

import re

from kreo.config.settings import Settings
from kreo.domain.events import Reply
from kreo.domain.outcomes import Say
from kreo.domain.weather import WeatherCard
from kreo.speech.messages import Signal, Speak
from kreo.speech.saying import Clauses
from kreo.voice.line import Line

#: Nothing is heard until the first clause has been made, and figures make a short one long.
_FIRST_BREAK = re.compile(r"^((?:\S+ )+?\S*[\w.]) (?=(?:on|to|of|in|at|for|from|is) \S+ \S)")


class Narration:
    def __init__(self, line: Line, settings: Settings) -> None:
        self._line, self._settings = line, settings
        self._clauses = Clauses(settings)
        self._written = ""
        self._said: list[str] = []
        self.everything = ""
        """All that has gone to the speaker, even if it was then taken back."""

    def follow(self, text: str) -> None:
        """Takes all the text so far, which may since have been rewritten."""
        if text.startswith(self._written):
            self._say(self._clauses.feed(text.removeprefix(self._written)))
        else:
            self._clauses = Clauses(self._settings)
            self._catch_up(self._clauses.feed(text))
        self._written = text

    def finish(self, text: str) -> None:
        self.follow(text)
        self._say(self._clauses.finish())

    def _catch_up(self, clauses: list[str]) -> None:
        """A change that doesn't alter the words, such as a citation, must not repeat them."""
        said, remaining = _letters(self._said), list(clauses)
        if not _letters(clauses).startswith(said):
            self._line.send(Signal(type="hush"))
            said, self._said = "", []
        while remaining and said.startswith(first := _letters(remaining[:1])):
            said = said.removeprefix(first)
            remaining.pop(0)
        self._say(remaining)

    def _say(self, clauses: list[str]) -> None:
        for clause in clauses:
            is_first = not self._said
            for part in _FIRST_BREAK.sub(r"\1,\n", clause).split("\n") if is_first else [clause]:
                self._line.send(Speak(text=part))
            self._said.append(clause)
            self.everything += f"{clause} "


async def say_aloud(line: Line, settings: Settings, text: str) -> str:
    """For when Kreo isn't listening. Gives the words as they were said."""
    narration = Narration(line, settings)
    narration.finish(text)
    end = line.mark()
    while await line.next() != end:
        pass
    return narration.everything


def words_of(reply: Reply) -> str:
    """A forecast ends with a paragraph on where it came from, which is for reading."""
    text = reply.text
    for outcome in (step.outcome for step in reply.steps):
        if isinstance(outcome, Say) and isinstance(outcome.card, WeatherCard):
            text = text.replace(outcome.text, outcome.text.rsplit("\n\n", 1)[0])
    return text


def warm_up(settings: Settings) -> None:
    """The wording is loaded on first use, which would delay the first answer."""
    Clauses(settings).feed("Ready at 9:00. ")


def _letters(clauses: list[str]) -> str:
    return re.sub(r"\W", "", "".join(clauses))
