"""Cuts a reply into clauses while it is still being written.

Each character is taken alone, so the result can't depend on how the stream was divided.
"""

import re

from kreo.config.settings import Settings
from kreo.speech.saying.accent import find_accent
from kreo.speech.saying.markup import strip_line_marks

_FENCES = ("```", "~~~")
_THINKING, _END_OF_THINKING = "<think>", "</think>"
_CLOSERS = "\"'”’)*_"
_ABBREVIATION = re.compile(
    r"\W*(?:(?:[A-Za-z]\.){2,}|[A-Z]\.|(?:Mrs?|Ms|Dr|Prof|St|Mt|No|vs|sq|[Aa]pprox|[Aa]ppt"
    r"|Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec|Wed|Sat)\.)"
)
_UNFINISHED = re.compile(r"\[[^\]]*$|\[\[(?!.*\]\])|\]\([^)]*$|<[a-z]+ (?:[a-z-]+=[^>]*)?$")
#: The comma in "Mar 1, 2027" or "Sat, Mar 6" is inside a date.
_INSIDE_DATE = re.compile(r"\b(?:[A-Z][a-z]{2,8}\.? \d\d?(?:[a-z]{2})?|Wed|Sat|Sun), $")
_JOINERS = frozenset(
    {"and", "but", "or", "so", "because", "which", "when", "where", "while", "if"}
    | {"to", "for", "with", "in", "on", "at", "from", "by", "until", "is", "are", "was", "has"}
)
#: The fewest words before a comma, a joining word or any plain word ends a clause. The first is
#: short, since nothing is heard until it has been synthesised.
_FIRST_LIMITS, _LATER_LIMITS = (1, 3, 10), (5, 16, 30)
#: Bounds the work on text without spaces, or with a bracket that never closes.
_MOST_CHARACTERS = 600


class Clauses:
    def __init__(self, settings: Settings) -> None:
        self._accent = find_accent(settings)
        self._pending = ""
        self._starts_line = True
        self._skipping_to: str | None = None
        """What ends the code or the reasoning that is being passed over."""
        self._has_spoken = False

    def feed(self, delta: str) -> list[str]:
        """The clauses that this text completes, ready for the synthesiser."""
        return [clause for character in delta if (clause := self._take(character))]

    def finish(self) -> list[str]:
        return self.feed("\n")

    def _take(self, character: str) -> str:
        self._pending += character
        pending = self._pending
        if self._skipping_to:
            self._pending = pending[-len(self._skipping_to) :]
            if self._pending == self._skipping_to:
                self._pending, self._skipping_to = "", None
        elif pending.endswith(_FENCES):
            self._skipping_to = pending[-3:]
            return self._cut(len(pending) - 3, ".", keep_rest=False)
        elif pending.endswith(_THINKING):
            self._skipping_to = _END_OF_THINKING
            return self._cut(len(pending) - len(_THINKING), ",", keep_rest=False)
        elif character == "\n":
            clause = self._cut(len(pending), ".")
            self._starts_line = True
            return clause
        elif len(pending) >= _MOST_CHARACTERS:
            return self._cut(pending.rfind(" ") + 1 or len(pending), ",")
        elif character == " " and (end := self._find_end()):
            return self._cut(end, ",")
        return ""

    def _find_end(self) -> int | None:
        """Where a clause ends, now that a word has been completed."""
        pending = self._pending
        words = (strip_line_marks(pending) if self._starts_line else pending).split()
        if self._starts_line and words and re.fullmatch(r"\d+:", words[0]):
            words = words[1:]
        if not words or _UNFINISHED.search(pending) or pending.count("`") % 2:
            return None
        at_comma, at_joiner, anywhere = _LATER_LIMITS if self._has_spoken else _FIRST_LIMITS
        last = words[-1].rstrip(_CLOSERS)
        # "No." opens many an answer, and is short for "number" only further in.
        is_abbreviation = _ABBREVIATION.fullmatch(last) and (self._has_spoken or words != ["No."])
        if last.endswith(tuple(".!?…")) and not is_abbreviation:
            return len(pending)
        if last.endswith(tuple(",;:—")) and len(words) >= at_comma:
            return None if _INSIDE_DATE.search(pending) else len(pending)
        # A figure needs its neighbours, as in "3 to 5 km" and "350°F is 177°C".
        stands_alone = last == "is" and "°" not in pending
        if len(words) <= at_joiner or not (words[-2].isalpha() or stands_alone):
            return None
        if words[-1] in _JOINERS or (len(words) > anywhere and re.fullmatch("[a-z]{5,}", last)):
            return pending.rindex(words[-1])
        return None

    def _cut(self, end: int, ending: str, *, keep_rest: bool = True) -> str:
        """`ending` tells the synthesiser whether its voice should fall, where the text doesn't."""
        # Its many patterns are compiled only once Kreo speaks.
        from kreo.speech.saying.wording import say_clause

        written, self._pending = self._pending[:end], self._pending[end:] * keep_rest
        if self._starts_line:
            written = strip_line_marks(written)
        self._starts_line = False
        clause = say_clause(written, self._accent)
        if ending == ".":
            clause = clause.rstrip(",")
        if not clause:
            return ""
        self._has_spoken = True
        return clause if clause[-1] in ".,;:!?…" else clause + ending
