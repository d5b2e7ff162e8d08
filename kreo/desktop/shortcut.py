"""Kreo's place in the Start menu, or in a Linux desktop's list of applications."""

import sys

from platformdirs import user_data_path

from kreo.config.home import Home
from kreo.desktop.artwork import save_logo
from kreo.desktop.entries import ENTRY_NAME, write_entry
from kreo.desktop.launcher import launch_command


def offer_shortcut(home: Home) -> None:
    """Makes it once, and again after Kreo has moved. One that the user deleted stays deleted."""
    command = launch_command(home)
    made_for = home.data / "desktop" / "shortcut"
    if made_for.is_file() and made_for.read_bytes() == ascii(command).encode():
        return
    if sys.platform == "win32":
        from kreo.desktop.shortcut_windows import programs_folder, write_shortcut

        write_shortcut(programs_folder() / "Kreo.lnk", command, save_logo(home, "ico"))
    else:
        write_entry(user_data_path() / "applications" / ENTRY_NAME, command, save_logo(home, "png"))
    made_for.write_bytes(ascii(command).encode())
