"""`kreo permissions`: what Kreo may do by itself, and what it has done."""

from datetime import datetime
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated
from urllib.parse import quote

import typer

from kreo.cli.output import say
from kreo.domain.errors import NotFoundError

if TYPE_CHECKING:
    from kreo.cli.client import Client


class Mode(StrEnum):
    AUTO = "auto"
    ASK = "ask"
    DENY = "deny"


def permissions(
    action: Annotated[str | None, typer.Argument(help="An action from the list.")] = None,
    mode: Annotated[
        Mode | None, typer.Argument(help="Do it at once, ask first, or refuse.")
    ] = None,
    audit: Annotated[
        bool, typer.Option("--audit", help="Show what was done or refused lately.")
    ] = False,
) -> None:
    """List what Kreo may do, or set an action to auto, ask or deny."""
    from kreo.cli.client import connect

    with connect() as client:
        if action and mode:
            client.request("PUT", f"/api/permissions/{quote(action, safe='')}", json={"mode": mode})
        if audit:
            _show_audit(client, action)
        else:
            _show_modes(client, action)


def _show_modes(client: "Client", action: str | None) -> None:
    every = client.get("/api/permissions")
    shown = [permission for permission in every if action in (None, permission["action"])]
    if action and not shown:
        actions = ", ".join(permission["action"] for permission in every)
        raise NotFoundError(f"There is no such action. The actions are {actions}.")
    width = max((len(permission["action"]) for permission in shown), default=0)
    for permission in shown:
        say(f"{permission['action']:{width}}  {permission['mode']:4}  {permission['label']}")


def _show_audit(client: "Client", action: str | None) -> None:
    from zoneinfo import ZoneInfo

    zone = ZoneInfo(client.get("/api/status")["timezone"])
    entries = [entry for entry in client.get("/api/audit") if action in (None, entry["action"])]
    for entry in reversed(entries):
        at = datetime.fromisoformat(entry["at"]).astimezone(zone)
        summary = " ".join((entry["summary"] or "").split())
        say(f"{at:%Y-%m-%d %H:%M}  {entry['decision']:8}  {entry['action']}  {summary}".rstrip())
    if not entries:
        say("Nothing has been done or refused lately.")
