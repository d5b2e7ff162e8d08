"""Conversations written one to a line, so that many wordings fit on a page.

    given: dentist @9 15:00; gym @11 18:00 FREQ=WEEKLY; todo:buy stamps
    move the dentist to 4 => +dentist @9 16:00 || undo => +dentist @9 15:00

`given:` holds for the lines below it. `||` parts the turns, and `(9 15:01)` before a message moves
the clock. After `=>` come the expectations, parted by `;`: `+task` is added or changed, `-task` is
gone, `?` is a question, `.` is none, and `/pattern` or `!pattern` must or must not be in the reply.
Whatever isn't named must stay as it was. A title in quotes is exact. A prefix is a kind, or else
the name of a list. A day is in March 2027, unless it is written as `04-02`. After a task's
time, `then 15,18` gives the days of its following occurrences.
"""

import re
from typing import get_args

from kreo.domain.tasks import TaskKind

_TASK = re.compile(r"(?:(\w+):)?(.*?)(?: ?@([\d-]+)(?: ([\d:]+))?)?(?: (FREQ\S+)| then ([\d,-]+))?")


def _moment(day, time):
    return f"2027-{day if '-' in day else f'03-{int(day):02}'}T{(time or '0:00').zfill(5)}"


def _task(text):
    kind, title, day, time, rrule, then = _TASK.fullmatch(text).groups()
    task = {"title": title.strip('"'), "kind": kind, "exact": title.startswith('"')}
    task |= {"due": day and _moment(day, time), "rrule": rrule and rrule.replace("&", ";")}
    if then:
        task["upcoming"] = [_moment(one, time) for one in (day, *then.split(","))]
    if kind and kind not in get_args(TaskKind):
        task |= {"kind": "item", "list": kind}
    return {key: value for key, value in task.items() if value}


def _turn(text):
    said, _, expected = text.partition(" => ")
    jump = re.match(r"\(([\d-]+) ([\d:]+)\) ", said)
    turn = {"say": said[jump.end() :], "at": _moment(*jump.groups())} if jump else {"say": said}
    for one in filter(None, expected.split("; ")):
        if one in ("?", "."):
            turn["asks"] = one == "?"
        else:
            key = {"+": "added", "-": "gone", "/": "reply", "!": "not_reply"}[one[0]]
            turn.setdefault(key, []).append(one[1:] if "reply" in key else _task(one[1:]))
    return turn


def read_shorthand(text):
    given = []
    for line in text.splitlines():
        if line.startswith("given:"):
            tasks = filter(None, line.removeprefix("given:").strip().split("; "))
            given = [{"kind": "reminder"} | _task(task) for task in tasks]
        elif line and not line.startswith("#"):
            turns = [_turn(turn) for turn in line.split(" || ")]
            yield {"id": " | ".join(turn["say"] for turn in turns), "given": given, "turns": turns}
