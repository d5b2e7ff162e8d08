"""Printing that works on any console, or none, and can't be used to control the terminal."""

import io
import os
import re
import sys

# Every control character but the tab and the line break, and those that reverse the text.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_COLOUR_AND_CURSOR_CODES = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")


def prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            # pythonw has no console, and libraries assume that there is one.
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115
        elif isinstance(stream, io.TextIOWrapper):
            # A code page such as cp1252 lacks most characters. Lines are for reading as they come.
            stream.reconfigure(errors="replace", line_buffering=True)


def harmless(text: str) -> str:
    """Titles and replies can come from files and models, and a terminal would obey their codes."""
    return _CONTROLS.sub("", _COLOUR_AND_CURSOR_CODES.sub("", text))


def say(text: str) -> None:
    print(harmless(text))


def complain(text: str) -> None:
    print(harmless(text), file=sys.stderr)
