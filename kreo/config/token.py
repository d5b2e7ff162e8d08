"""The secret that shows a client to be this home's owner."""

import re
import secrets
from pathlib import Path

from kreo.config.files import replace_file
from kreo.config.home import Home
from kreo.domain.errors import KreoError

_WELL_FORMED = re.compile(r"[\w-]{32,}", re.ASCII)


def token_file(home: Home) -> Path:
    return home.data / "token"


def read_token(home: Home) -> str | None:
    """None if the file is missing or holds no token. An empty one must not let everyone in."""
    try:
        token = token_file(home).read_text(encoding="utf-8", errors="replace").strip()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise KreoError(f"{token_file(home)} can't be read: {error.strerror}.") from None
    return token if _WELL_FORMED.fullmatch(token) else None


def ensure_token(home: Home) -> str:
    token = read_token(home)
    if token is None:
        token = secrets.token_urlsafe(32)
        try:
            replace_file(token_file(home), token)
        except OSError as error:
            raise KreoError(f"{token_file(home)} can't be saved: {error.strerror}.") from None
    return token
