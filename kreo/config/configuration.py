"""The settings in force: loaded from the file and the environment, and changed while running."""

import copy
import difflib
import json
import os
from collections.abc import Mapping
from typing import Any

import pydantic_settings
from pydantic import JsonValue, ValidationError
from pydantic_core import ErrorDetails

from kreo.config.document import Document, read_document
from kreo.config.files import replace_file
from kreo.config.home import Home
from kreo.config.reference import setting_fields
from kreo.config.settings import Settings
from kreo.domain.errors import SettingsError


class Configuration:
    """Read `settings` at each use and keep no copy, since a change replaces it."""

    def __init__(self, home: Home) -> None:
        self.home = home
        self.settings = _validate(read_document(home.settings_file))

    def change(self, changes: Mapping[str, JsonValue]) -> None:
        """Save values by dotted key, such as `model.path`. None restores the default."""
        # Read again, so that what the user has edited by hand meanwhile is kept.
        document = read_document(self.home.settings_file)
        _validate(document)
        values = copy.deepcopy(document.values)
        for key, value in changes.items():
            _assign(values, key.split("."), value)
        settings = _validate(Document(document.path, "", values))
        try:
            replace_file(document.path, json.dumps(values, indent=2, ensure_ascii=False) + "\n")
        except OSError as error:
            raise SettingsError(f"{document.path} can't be saved: {error.strerror}.") from None
        self.settings = settings


def _assign(values: dict[str, Any], key: list[str], value: JsonValue) -> None:
    for section in key[:-1]:
        if not isinstance(values.get(section), dict):
            values[section] = {}
        values = values[section]
    if value is None:
        values.pop(key[-1], None)
    else:
        values[key[-1]] = value


def _validate(document: Document) -> Settings:
    # BaseSettings would take a key such as `_env_file` as an instruction to itself.
    for key in document.values:
        if key.startswith("_"):
            raise SettingsError(f"{_locate(document, [key])}: {key} is not a setting.")
    try:
        return Settings(**document.values)
    except ValidationError as error:
        mistakes = (_describe(document, mistake) for mistake in error.errors())
        raise SettingsError("\n".join(mistakes)) from None
    except pydantic_settings.SettingsError as error:
        raise SettingsError(f"A KREO_ variable is not valid JSON: {error}.") from None


def _describe(document: Document, mistake: ErrorDetails) -> str:
    key = [str(part) for part in mistake["loc"]]
    name = ".".join(key)
    if mistake["type"] == "extra_forbidden":
        similar = difflib.get_close_matches(name, setting_fields(), n=1)
        problem = " is not a setting." + (f" Did you mean {similar[0]}?" if similar else "")
    elif mistake["type"] == "missing":
        problem = " is missing."
    else:
        problem = f": {mistake['msg'].removeprefix('Value error, ')}."
    return f"{_locate(document, key)}: {name}{problem}"


def _locate(document: Document, key: list[str]) -> str:
    for length in range(len(key), 0, -1):
        variable = "KREO_" + "__".join(key[:length]).upper()
        if os.environ.get(variable):
            return f"The variable {variable}"
    line = document.line_of(key)
    return f"{document.path}, line {line}" if line else str(document.path)
