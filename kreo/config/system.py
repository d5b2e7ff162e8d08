"""The operating system's own zone and locale."""

import ctypes
import sys

import tzlocal
from babel import default_locale, localedata

FALLBACK_LOCALE = "en_US"


def system_timezone() -> str:
    try:
        return tzlocal.get_localzone_name() or "UTC"
    except (KeyError, ValueError, OSError):
        return "UTC"


def system_locale() -> str:
    name = _preferred_locale() or ""
    known = localedata.normalize_locale(name.replace("-", "_"))
    return known if known and not known.endswith("POSIX") else FALLBACK_LOCALE


def _preferred_locale() -> str | None:
    if sys.platform == "win32":
        # Windows sets none of the variables that Babel reads.
        name = ctypes.create_unicode_buffer(85)
        ctypes.windll.kernel32.GetUserDefaultLocaleName(name, len(name))
        return name.value
    else:
        return default_locale("LC_TIME")
