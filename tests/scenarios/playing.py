"""Plays conversations against the real services, in this process and with the model off.

Each starts on Tuesday 9 March 2027 at 10:00 in London, with only its `given` tasks. A turn has:

    at, restart, new_chat   what happens first: the clock jumps, Kreo restarts, a new chat begins
    say                     the message
    open                    every open task afterwards
    added, gone             or else only the differences; with none of the three, nothing may change
    asks, inbox             whether a question waits, and how many entries the inbox holds
    reply, not_reply        regular expressions that the reply must, or must not, match

A task is matched by `title` (words that it has; `exact` for no others), `kind`, `list`, `due`,
`upcoming` (its first occurrences) and `count` (how many there are in all).
"""

import re
from contextlib import AsyncExitStack
from datetime import datetime
from zoneinfo import ZoneInfo

import time_machine
from support.kreo import open_kreo

from kreo.domain.tasks import TaskDraft
from kreo.store.task_tables import task_lists
from kreo.store.task_tables import tasks as task_rows
from kreo.tasks.editing import create_tasks
from kreo.tasks.queries import list_inbox, list_tasks

LONDON = ZoneInfo("Europe/London")
START = datetime(2027, 3, 9, 10, 0, tzinfo=LONDON)
_TURN_KEYS = {"at", "restart", "new_chat", "say", "open", "added", "gone"}
_TURN_KEYS |= {"asks", "inbox", "reply", "not_reply"}
_TASK_KEYS = {"title", "exact", "kind", "list", "due", "upcoming", "count"}
_COMPARED = {"id", "kind", "title", "list", "due_at", "rrule", "upcoming"}


def london(text):
    return text and datetime.fromisoformat(text).replace(tzinfo=LONDON)


def _words(title):
    return set(re.findall(r"\w+", title.lower())) - {"a", "an", "the", "my", "your"}


def _fits(wanted, task):
    assert set(wanted) <= _TASK_KEYS
    title, stored = _words(wanted.get("title", "")), _words(task["title"])
    upcoming = [london(one) for one in wanted.get("upcoming", [])]
    return (
        (title == stored if wanted.get("exact") else title <= stored)
        and all(
            wanted[key] == (task[key] or "").lower() for key in ("kind", "list") if key in wanted
        )
        and ("due" not in wanted or london(wanted["due"]) == task["due_at"])
        and upcoming == list(task["upcoming"][: len(upcoming)])
        and wanted.get("count", len(task["upcoming"])) == len(task["upcoming"])
    )


def _pair_up(wanted, tasks):
    """Whether each expectation has a task of its own, with none left over."""
    if not wanted or len(wanted) != len(tasks):
        return len(wanted) == len(tasks)
    return any(
        _fits(wanted[0], task) and _pair_up(wanted[1:], tasks[:place] + tasks[place + 1 :])
        for place, task in enumerate(tasks)
    )


def _brief(tasks):
    return [f"{t['kind']} {t['title']} @{str(t['due_at'])[5:16]} {t['rrule'] or ''}" for t in tasks]


def _list_open(transaction, settings):
    return [task.model_dump(include=_COMPARED) for task in list_tasks(transaction, settings)]


async def _open_tasks(kreo):
    return await kreo.run(_list_open, kreo.services.configuration.settings)


def _find_state_fault(turn, before, after):
    if "open" in turn:
        return None if _pair_up(turn["open"], after) else f"stored {_brief(after)}"
    added = [task for task in after if task not in before]
    gone = [task for task in before if task["id"] not in {one["id"] for one in after}]
    if _pair_up(turn.get("added", []), added) and _pair_up(turn.get("gone", []), gone):
        return None
    unasked = "" if {"added", "gone"} & set(turn) else "UNASKED: "
    return f"{unasked}added or changed {_brief(added)}, gone {_brief(gone)}"


def _find_reply_fault(turn, reply):
    if "asks" in turn and turn["asks"] != reply.asks:
        return f"asks is {reply.asks}"
    for key, expected in (("reply", True), ("not_reply", False)):
        for pattern in turn.get(key, []):
            if bool(re.search(pattern, reply.text, re.IGNORECASE | re.DOTALL)) != expected:
                return f"the reply {'lacks' if expected else 'has'} /{pattern}/"
    return None


async def _take_turn(turn, kreo, before):
    """Its fault if it has one, and the open tasks afterwards."""
    assert set(turn) <= _TURN_KEYS
    reply = await kreo.say(turn["say"]) if "say" in turn else None
    after = await _open_tasks(kreo)
    fault = _find_state_fault(turn, before, after) or _find_reply_fault(turn, reply)
    if not fault and "inbox" in turn:
        waiting = len(await kreo.run(list_inbox, kreo.services.configuration.settings))
        fault = None if waiting == turn["inbox"] else f"the inbox holds {waiting}"
    return fault and f"{turn.get('say')!r} -> {reply and reply.text[:160]!r}: {fault}", after


def _set_scene(transaction, settings, given):
    for table in (task_rows, task_lists):
        transaction.connection.execute(table.delete())
    if not given:
        return []
    drafts = [TaskDraft(due_at=london(one.pop("due", None)), **one) for one in map(dict, given)]
    create_tasks(transaction, settings, drafts)
    return _list_open(transaction, settings)


class _Stage:
    """One Kreo for many scenarios, since opening it costs more than most of them do."""

    def __init__(self, folder, running, clock):
        self._folder, self._running, self._clock = folder, running, clock
        self._kreo = self._opened_with = None

    async def _open(self, settings):
        await self._running.aclose()
        self._kreo = await self._running.enter_async_context(open_kreo(self._folder, **settings))
        # The clock stands still between jumps, and each jump ticks the scheduler.
        await self._kreo.services.scheduler.__aexit__()
        self._opened_with = (settings, self._kreo.services.configuration.settings)

    async def play(self, scenario):
        settings = scenario.get("settings", {})
        if not self._kreo or self._opened_with != (
            settings,
            self._kreo.services.configuration.settings,
        ):
            await self._open(settings)
        self._clock.move_to(START.timestamp())
        tasks = await self._kreo.run(_set_scene, self._opened_with[1], scenario.get("given"))
        conversation_id = None
        for turn in scenario["turns"]:
            if turn.get("restart"):
                await self._open(settings)
            self._kreo.conversation_id = None if turn.get("new_chat") else conversation_id
            if "at" in turn:
                self._clock.move_to(london(turn["at"]).timestamp())
                await self._kreo.services.scheduler.tick()
                tasks = await _open_tasks(self._kreo)
            fault, tasks = await _take_turn(turn, self._kreo, tasks)
            if fault:
                return fault
            conversation_id = self._kreo.conversation_id
        return None


async def play(scenarios, folder):
    """The first fault of each scenario that has one, by its id."""
    with time_machine.travel(START.timestamp(), tick=False) as clock:
        async with AsyncExitStack() as running:
            stage = _Stage(folder, running, clock)
            return {one["id"]: fault for one in scenarios if (fault := await stage.play(one))}
