"""A chat reply changes nothing, whatever the model says. This makes sure the user knows."""

import re

from kreo.domain.outcomes import NOTHING_DONE
from kreo.language.rules import phrase
from kreo.language.tokens import Sentence
from kreo.language.when import find_times

_LIST = r"(?:your(?: [\w-]+)?|the [\w-]+) list"
_THING = rf"(?:reminder|alarm|timer|to-?do|task|event|appointment|calendar|{_LIST})s?"
_DONE = (
    r"(?:set|added|created|scheduled|saved|made|started|put|noted|booked|deleted|removed|cleared"
    r"|cancell?ed|moved|changed|updated|rescheduled|marked|snoozed)"
)
_DO = (
    r"(?:set|add|create|schedule|save|make|start|put|note|book|delete|remove|clear|cancel|move"
    r"|change|update|reschedule|mark|snooze)(?:t?ing)?"
)
_I_WILL = r"\bI(?:'ll| will| shall|(?:'m| am)(?: going to)?)(?: (?:be|make) sure to| now| also)?"
_I_HAVE = r"\bI(?:'ve| have)?(?: (?:just|now|also|successfully|gone ahead and))?"
_IS = r"(?:is|has been)(?: now)?"
_CLAIM = re.compile(
    "|".join(
        [
            rf"{_I_HAVE} {_DONE}\b[^.!?\n]{{0,60}}?\b{_THING}\b",
            rf"{_I_WILL} {_DO}\b[^.!?\n]{{0,60}}?\b{_THING}\b",
            rf"{_I_WILL} (?:remind|alert|notify|wake|ping|nudge|buzz) you\b",
            rf"{_I_WILL} (?:give|send) you an? (?:shout|nudge|reminder|buzz|ping|alert|heads.up)",
            rf"{_I_WILL} (?:let you know|tell you) (?:at|in|tomorrow|tonight)\b",
            rf"\byour (?:\w+ ){{0,2}}{_THING}\b[^.!?\n]{{0,60}}? {_IS} {_DONE}\b",
            rf"(?:^|[.!,] )(?:the )?{_THING}(?: {_IS})? {_DONE}\b",
            rf"(?:^|[.!,] ){_DONE} [^.!?\n]{{0,60}}? (?:to|from) {_LIST}\b",
            r"\byou(?:'ll| will) (?:be reminded|(?:get|receive) a reminder)\b",
        ]
    ),
    re.IGNORECASE | re.MULTILINE,
)
_QUOTED = re.compile(r'```.*?(?:```|\Z)|`[^`\n]*`|"[^"\n]*"|“[^”\n]*”|(?m:^>[^\n]*)', re.DOTALL)

# A reply this short is no more than its claim. A longer one has something else worth keeping.
_BRIEF_CHARACTERS = 300

_CORRECTION = (
    f"{NOTHING_DONE} I didn't read that as a request. If it was one, try words such as "
    "“remind me at 4:30 to check the oven”."
)


_LONGEST_REQUEST_CHARACTERS = 300
_FOR_ME = phrase("me|us")
_WANTS_WORDS = phrase(
    "(me|us) (what|why|how|who|whether|which|where|if|something|some)",
    "(me|us) (a|an) (story|joke|poem|recipe|fact|list|plan|schedule)",
    "(write|explain|help|told|asked|gave|sent|rang|woke|called|met|tells|wants) (me|us)",
)


def may_ask_for_later(message: str) -> bool:
    """Whether it wants something done for the user at a time, in words that nothing recognised."""
    if len(message) > _LONGEST_REQUEST_CHARACTERS:
        return False
    sentence = Sentence(message)
    if _FOR_ME.search(sentence) is None or _WANTS_WORDS.search(sentence) is not None:
        return False
    return any(
        found.strong and (found.when.clocks or found.when.offset) for found in find_times(sentence)
    )


def claims_an_action(reply: str) -> bool:
    own_words = _QUOTED.sub(" ", reply).replace("’", "'").replace("*", "")
    return _CLAIM.search(own_words) is not None


def correct_claims(reply: str, *, maybe_a_request: bool) -> str:
    """The reply, unless the user could take it to mean that something was done."""
    claims = claims_an_action(reply)
    if claims and len(reply) <= _BRIEF_CHARACTERS:
        return _CORRECTION
    return f"{reply}\n\n{_CORRECTION}" if claims or maybe_a_request else reply
