"""`kreo autostart`: whether Kreo starts when the user signs in."""

from typing import Annotated, Literal

import typer

from kreo.cli.output import say

_SENTENCES = {
    "on": "Autostart is on: Kreo starts when you sign in.",
    "off": "Autostart is off: Kreo doesn't start when you sign in.",
    "elsewhere": "Autostart points to another copy of Kreo, or to where this one used to be. "
    "`kreo autostart on` makes it start this one.",
}


def autostart(
    action: Annotated[Literal["on", "off", "status"], typer.Argument()] = "status",
) -> None:
    """Start Kreo when you sign in, or stop doing so."""
    from kreo.config.home import Home
    from kreo.desktop.autostart import read_autostart, set_autostart

    home = Home.find()
    if action != "status":
        set_autostart(home, on=action == "on")
    say(_SENTENCES[read_autostart(home)])
