"""`kreow`: Kreo with no console, as the Start menu, signing in and a toast's buttons start it."""

import argparse
import os
import sys
from typing import NoReturn

from kreo.cli.output import complain, prepare_streams
from kreo.desktop.alert import show_alert
from kreo.desktop.toasts import OPEN_LINK
from kreo.domain.errors import InvalidInputError, KreoError


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InvalidInputError(f"kreow: {message}.")


def main() -> None:
    prepare_streams()
    try:
        _run(_read_arguments())
    except KreoError as error:
        _fail(str(error))
    except Exception as error:
        # A broken install fails before there is a log to write to.
        _fail(f"Kreo can't start ({type(error).__name__}). Run `kreo doctor` in a terminal.")


def _read_arguments() -> argparse.Namespace:
    parser = _Parser("kreow", description="Run Kreo with no console.", allow_abbrev=False)
    parser.add_argument("--home", help="In place of KREO_HOME.")
    parser.add_argument("--models-dir", help="In place of KREO_MODELS_DIR.")
    parser.add_argument("--no-window", action="store_true", help="Start in the tray only.")
    parser.add_argument("link", nargs="?", default=OPEN_LINK, help="The link of a toast's button.")
    return parser.parse_args()


def _run(arguments: argparse.Namespace) -> None:
    folders = {"KREO_HOME": arguments.home, "KREO_MODELS_DIR": arguments.models_dir}
    os.environ.update({name: folder for name, folder in folders.items() if folder})
    if arguments.link == OPEN_LINK:
        from kreo.cli.run import Launch, launch

        launch(Launch(window=not arguments.no_window))
    else:
        from kreo.cli.client import connect

        with connect() as client:
            client.post("/api/notices/press", {"link": arguments.link})


def _fail(message: str) -> NoReturn:
    complain(message)
    show_alert(message)
    sys.exit(1)


if __name__ == "__main__":
    main()
