"""The command with which the desktop starts this Kreo."""

import sys
from pathlib import Path

from kreo.config.home import Home


def launch_command(home: Home, *options: str) -> list[str]:
    """It names the folders, since a shortcut has none of this process's variables."""
    python = Path(sys.executable)
    if sys.platform == "win32" and python.with_name("pythonw.exe").is_file():
        python = python.with_name("pythonw.exe")
    command = [str(python), "-P", "-m", "kreo.cli.windowless", "--home", str(home.root)]
    if home.models != home.root / "models":
        command += ["--models-dir", str(home.models)]
    return [*command, *options]
