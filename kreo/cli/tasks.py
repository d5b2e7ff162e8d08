"""`kreo tasks`: what is open and what has fired, and the quickest things to do about it."""

import json
from datetime import datetime
from typing import Annotated, Any

import typer

from kreo.cli.output import say

app = typer.Typer(rich_markup_mode=None)

TaskId = Annotated[int, typer.Argument(metavar="ID", help="The number that `kreo tasks` shows.")]


@app.callback(invoke_without_command=True)
def tasks(
    context: typer.Context,
    as_json: Annotated[bool, typer.Option("--json", help="Print {inbox, tasks}.")] = False,
) -> None:
    """List the inbox and the open tasks."""
    if context.invoked_subcommand:
        return
    from kreo.cli.client import connect

    with connect() as client:
        inbox, open_tasks = client.get("/api/inbox"), client.get("/api/tasks")
    if as_json:
        print(json.dumps({"inbox": inbox, "tasks": open_tasks}))
        return
    width = max((len(str(task["id"])) for task in open_tasks), default=0)
    if inbox:
        say("Inbox")
        for entry in inbox:
            say(f"  {entry['task_id']:>{width}}  {entry['text']}")
        say("")
    say("Open" if open_tasks else "No open tasks.")
    for task in open_tasks:
        say(f"  {task['id']:>{width}}  {task['kind']:8}  {_describe(task)}")


@app.command()
def done(task_id: TaskId) -> None:
    """Mark a task done. A repeat goes on."""
    (task,) = _change("POST", f"/api/tasks/{task_id}/done")["tasks"]
    goes_on = "" if task["status"] == "done" else f" Next: {_format_time(task, 'due_at')}."
    say(f"Done: {task['title']}.{goes_on}")


@app.command()
def snooze(
    task_id: TaskId,
    minutes: Annotated[int | None, typer.Option(help="By default, as in the settings.")] = None,
) -> None:
    """Have a task fire again later."""
    (task,) = _change("POST", f"/api/tasks/{task_id}/snooze", json={"minutes": minutes})["tasks"]
    until = _format_time(task, "snoozed_until" if task["snoozed_until"] else "due_at")
    say(f"Snoozed until {until}: {task['title']}.")


@app.command()
def delete(task_id: TaskId) -> None:
    """Delete a task, with all its repeats."""
    (task,) = _change("DELETE", f"/api/tasks/{task_id}")["deleted"]
    say(f"Deleted: {task['title']}.")


def _change(method: str, path: str, **options: object) -> dict[str, Any]:
    from kreo.cli.client import connect

    with connect() as client:
        return dict(client.request(method, path, **options))


def _describe(task: dict[str, Any]) -> str:
    paused_seconds = task["paused_seconds"]
    notes = [
        task["due_at"] and _format_time(task, "due_at"),
        task["repeat"],
        task["snoozed_until"] and f"snoozed until {_format_time(task, 'snoozed_until')}",
        paused_seconds and f"paused with {paused_seconds // 60}:{paused_seconds % 60:02} left",
        task["list"] and f"{task['list']} list",
        task["status"] == "in_progress" and "in progress",
    ]
    details = ", ".join(filter(None, notes))
    return f"{task['title']} ({details})" if details else str(task["title"])


def _format_time(task: dict[str, Any], field: str) -> str:
    clock = " %H:%M:%S" if task["kind"] == "timer" else " %H:%M"
    whole_day = task["all_day"] and field == "due_at"
    return datetime.fromisoformat(task[field]).strftime("%a %Y-%m-%d" + clock * (not whole_day))
