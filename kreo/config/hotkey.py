"""A key combination as the settings spell it, such as `ctrl+alt+k`."""

import re
from dataclasses import dataclass

_MODIFIERS = {"ctrl": "ctrl", "alt": "alt", "shift": "shift", "win": "win", "super": "win"}
_FUNCTION_KEY = re.compile(r"f([1-9]|1[0-9]|2[0-4])")
_TYPING_KEY = re.compile(r"[a-z0-9]|space")


@dataclass(frozen=True)
class Hotkey:
    modifiers: frozenset[str]
    """Among `ctrl`, `alt`, `shift` and `win`."""
    key: str
    """A letter, a digit, `space`, or `f1` to `f24`."""


def read_hotkey(text: str) -> Hotkey:
    *held, key = (part.strip() for part in text.lower().split("+"))
    typing = _TYPING_KEY.fullmatch(key)
    if not (typing or _FUNCTION_KEY.fullmatch(key)) or not _MODIFIERS.keys() >= set(held):
        raise ValueError(
            "give ctrl, alt, shift or win, then a letter, a digit, space or f1 to f24, "
            'as in "ctrl+alt+k"'
        )
    modifiers = frozenset(_MODIFIERS[name] for name in held)
    if typing and modifiers <= {"shift"}:
        raise ValueError("add ctrl, alt or win, or that key could no longer be typed")
    return Hotkey(modifiers, key)


def check_hotkey(text: str) -> str:
    """Empty means no hotkey."""
    if text := text.strip():
        read_hotkey(text)
    return text
