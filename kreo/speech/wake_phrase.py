"""Finds "Hey Kreo" at the start of a transcript, however the recogniser spelt it."""

import re

_NAME = r"(?:k|c|ch)r(?:ee?|i|ay|ey|ie)[- ]?(?:oh?|yo)"
_WAKE_PHRASE = re.compile(
    rf"\W*(?:(?:oh|um|uh|so)\W+)?(?:hey|hay|a|hi|hello|ok|okay)\b\W*{_NAME}\b(?!['’])[\s,.!?:;-]*",
    re.IGNORECASE,
)


def after_wake_phrase(transcript: str) -> str | None:
    """The rest of the words, or None if they don't begin with the phrase."""
    found = _WAKE_PHRASE.match(transcript)
    return transcript[found.end() :] if found else None
