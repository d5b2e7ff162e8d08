"""The `.desktop` files with which Linux desktops list and start programs."""

import re
from collections.abc import Sequence
from pathlib import Path

from kreo.config.files import replace_file

ENTRY_NAME = "kreo.desktop"


def write_entry(path: Path, command: Sequence[str], icon: Path) -> None:
    lines = (
        "[Desktop Entry]",
        "Type=Application",
        "Name=Kreo",
        "Comment=Your private assistant",
        exec_line(command),
        f"Icon={_escape(str(icon))}",
        "Terminal=false",
        "Categories=Utility;",
    )
    replace_file(path, "\n".join(lines) + "\n")


def exec_line(command: Sequence[str]) -> str:
    quoted = ('"' + re.sub(r'["`$\\]', r"\\\g<0>", part) + '"' for part in command)
    return "Exec=" + _escape(" ".join(quoted)).replace("%", "%%")


def _escape(value: str) -> str:
    return value.replace("\\", "\\\\").replace("\n", "\\n")
