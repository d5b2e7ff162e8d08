"""kreo.json as a text that people edit: its values, and the line that each is on."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kreo.domain.errors import SettingsError

_STRING_OR_BRACE = re.compile(r'("(?:[^"\\]|\\.)*")(\s*:)?|[{}]')


@dataclass(frozen=True)
class Document:
    path: Path
    text: str
    values: dict[str, Any]

    def line_of(self, key: Sequence[str]) -> int | None:
        """The line of `key`, or of its nearest enclosing section."""
        lines = dict(_keys_in(self.text))
        prefixes = (tuple(key[:length]) for length in range(len(key), 0, -1))
        return next((lines[prefix] for prefix in prefixes if prefix in lines), None)


def read_document(path: Path) -> Document:
    text = _read_text(path)
    try:
        values = json.loads(text) if text.strip() else {}
    except json.JSONDecodeError as error:
        raise SettingsError(_describe_syntax_error(path, text, error)) from None
    except (RecursionError, ValueError):
        raise SettingsError(f"{path} is not valid JSON.") from None
    if not isinstance(values, dict):
        raise SettingsError(f"{path}, line 1: the settings must stand between {{ and }}.")
    seen: Counter[tuple[str, ...]] = Counter()
    for key, line in _keys_in(text):
        seen[key] += 1
        if seen[key] > 1:
            raise SettingsError(f"{path}, line {line}: {'.'.join(key)} is given twice.")
    return Document(path, text, values)


def _read_text(path: Path) -> str:
    try:
        raw = path.read_bytes()
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise SettingsError(f"{path} can't be read: {error.strerror}.") from None
    try:
        text = raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise SettingsError(f"{path}, line {line}: not UTF-8. Save the file as UTF-8.") from None
    return re.sub(r"\r\n?", "\n", text)


def _keys_in(text: str) -> list[tuple[tuple[str, ...], int]]:
    """Each key with the sections around it, and its line. The JSON parser keeps no positions."""
    found, trail = [], list[str]()
    for match in _STRING_OR_BRACE.finditer(text):
        if match[0] == "{":
            trail.append("")
        elif match[0] == "}":
            del trail[-1:]
        elif match[2] and trail:
            trail[-1] = match[1][1:-1]
            found.append((tuple(trail), text.count("\n", 0, match.start()) + 1))
    return found


def _describe_syntax_error(path: Path, text: str, error: json.JSONDecodeError) -> str:
    keys = _keys_in(text[: error.pos])
    near = f", after {'.'.join(keys[-1][0])}" if keys else ""
    before, rest = text[: error.pos].rstrip(), text[error.pos :].lstrip()
    if "escape" in error.msg:
        problem = "write each backslash twice, or use forward slashes"
    elif "trailing comma" in error.msg or (before.endswith(",") and rest.startswith(("}", "]"))):
        problem = "remove the comma after the last value"
    elif rest.startswith(("//", "/*", "#")):
        problem = "JSON has no comments"
    else:
        problem = f"not valid JSON ({error.msg})"
    return f"{path}, line {error.lineno}{near}: {problem}."
