"""Prepares the checkout if need be, then runs `kreo`. The three launchers all come here."""

from __future__ import annotations

import os
import signal
import sys

import environment
import web_client
from preparation import PreparationError, preparing_alone, read_stamp, report

_FAILED_BUILD = environment.VENV / "kreo-failed-build"


def find_node() -> web_client.Node:
    """The computer's own if it will do, else one installed into .venv."""
    if node := web_client.find_system_node():
        return node
    try:
        return web_client.find_packaged_node(environment.PYTHON)
    except PreparationError:
        report("Node is missing or too old, so one is being installed into .venv ...")
        environment.install(web_client.NODE_PACKAGE)
        return web_client.find_packaged_node(environment.PYTHON)


def prepare(arguments: list[str]) -> None:
    try:
        environment.ensure_environment(tools=False)
    except PreparationError as error:
        if not environment.is_usable():
            raise
        # Being offline after an update must not keep reminders from firing.
        report(f"{error}\nKreo will try with the packages that it already has.")
    serving = arguments[:1] in ([], ["run"])
    # Only starting Kreo is worth another wait for a build that has already failed.
    if web_client.is_built() or (
        not serving and read_stamp(_FAILED_BUILD) == web_client.hash_inputs()
    ):
        return
    try:
        with preparing_alone():
            web_client.build(find_node)
    except PreparationError as error:
        _FAILED_BUILD.write_text(web_client.hash_inputs(), encoding="utf-8")
        report(f"{error}\nKreo runs without it: reminders fire, and `kreo chat` works.")


def launch(arguments: list[str]) -> None:
    # -P keeps the files of the user's working folder from being imported.
    command = [str(environment.PYTHON), "-P", "-m", "kreo", *arguments]
    if sys.platform == "win32":
        import subprocess

        # Windows can't replace a process. Ctrl+C reaches both, and is Kreo's to handle.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    else:
        os.execv(command[0], command)


def main() -> None:
    try:
        prepare(sys.argv[1:])
    except (PreparationError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Interrupted. Run the same command to carry on.")
    launch(sys.argv[1:])


if __name__ == "__main__":
    main()
