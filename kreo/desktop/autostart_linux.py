"""An entry in the XDG autostart folder."""

from pathlib import Path

from platformdirs import user_config_path

from kreo.config.home import Home
from kreo.desktop.entries import ENTRY_NAME, exec_line, write_entry

# What desktops write into the entry when it is switched off in their own settings.
_SWITCHED_OFF = {"Hidden=true", "X-GNOME-Autostart-enabled=false"}


def is_enabled() -> bool:
    return _entry().is_file() and _SWITCHED_OFF.isdisjoint(_read_lines())


def runs(command: list[str]) -> bool:
    return exec_line(command) in _read_lines()


def enable(home: Home, command: list[str]) -> None:
    from kreo.desktop.artwork import save_logo

    write_entry(_entry(), command, save_logo(home, "png"))


def disable() -> None:
    _entry().unlink(missing_ok=True)


def _entry() -> Path:
    return user_config_path() / "autostart" / ENTRY_NAME


def _read_lines() -> list[str]:
    return _entry().read_text(encoding="utf-8", errors="replace").splitlines()
