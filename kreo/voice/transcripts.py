"""Rewrites the recogniser's habits that nobody would type."""

import re

#: "Seven oh five" may come as "7-05" or "7, 05". Before a noun, "10-15" is a range.
_SPLIT_TIME = re.compile(
    r"\b(at|for|to|until|by) (1?\d|2[0-3])(?:-|, )(0\d|1[3-9]|[2-5]\d)"
    r"(?=\W*$|\W+(?:to|on|in|this|next|every|today|tonight|tomorrow|[ap]\.?m)\b|[ap]\.?m\b)",
    re.IGNORECASE,
)


def as_typed(transcript: str) -> str:
    return _SPLIT_TIME.sub(r"\1 \2:\3", transcript)
