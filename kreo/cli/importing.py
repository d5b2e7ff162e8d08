"""`kreo import`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kreo.cli.output import complain, say
from kreo.domain.errors import InvalidInputError, KreoError

if TYPE_CHECKING:
    from kreo.cli.client import Client

_MAX_MEGABYTES = 20


def import_files(
    files: Annotated[list[Path], typer.Argument(help="Calendar files (.ics).")],
) -> None:
    """Import calendars. A file that can't be read changes nothing, and the rest go on."""
    from kreo.cli.client import NotRunningError, connect

    failed = False
    with connect() as client:
        for path in files:
            try:
                _import_calendar(client, path)
            except NotRunningError:
                raise
            except KreoError as error:
                complain(f"{path}: {error} Nothing was imported from it.")
                failed = True
    if failed:
        raise typer.Exit(1)


def _import_calendar(client: "Client", path: Path) -> None:
    limit_bytes = _MAX_MEGABYTES * 1_000_000
    try:
        with path.open("rb") as file:
            content = file.read(limit_bytes + 1)
    except OSError as error:
        raise InvalidInputError(f"The file can't be read: {error.strerror}.") from None
    if len(content) > limit_bytes:
        raise InvalidInputError(f"The file is too large: the most is {_MAX_MEGABYTES} MB.")
    headers = {"Content-Type": "text/calendar"}
    result = client.post("/api/calendar/import", content=content, headers=headers)
    outcomes = ("added", "updated", "removed", "unchanged")
    counts = ", ".join(f"{result[name]:,} {name}" for name in outcomes if result[name])
    say(f"{path}: {counts or 'it has no events or to-dos to add'}.")
    for warning in result["warnings"]:
        say(f"  {warning}")
