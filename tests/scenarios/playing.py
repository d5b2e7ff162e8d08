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


async def _open_tasks(kreo):
    tasks = await kreo.run(list_tasks, kreo.services.configuration.settings)
    return [task.model_dump(include=_COMPARED) for task in tasks]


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


async def _take_turn(turn, kreo):
    assert set(turn) <= _TURN_KEYS
    before = await _open_tasks(kreo)
    reply = await kreo.say(turn["say"]) if "say" in turn else None
    fault = _find_state_fault(turn, before, await _open_tasks(kreo))
    fault = fault or _find_reply_fault(turn, reply)
    if not fault and "inbox" in turn:
        waiting = len(await kreo.run(list_inbox, kreo.services.configuration.settings))
        fault = None if waiting == turn["inbox"] else f"the inbox holds {waiting}"
    return fault and f"{turn.get('say')!r} -> {reply and reply.text[:160]!r}: {fault}"


def _empty_store(transaction):
    for table in (task_rows, task_lists):
        transaction.connection.execute(table.delete())


class _Stage:
    """One Kreo for many scenarios, since opening it costs more than most of them do."""

    def __init__(self, folder, running, clock):
        self._folder, self._running, self._clock = folder, running, clock
        self._kreo = self._opened_with = None

    async def _open(self, settings):
        await self._running.aclose()
        self._kreo = await self._running.enter_async_context(open_kreo(self._folder, **settings))
        self._opened_with = (settings, self._kreo.services.configuration.settings)

    async def play(self, scenario):
        settings = scenario.get("settings", {})
        if not self._kreo or self._opened_with != (
            settings,
            self._kreo.services.configuration.settings,
        ):
            await self._open(settings)
        await self._kreo.run(_empty_store)
        self._clock.move_to(START.timestamp())
        if given := [dict(task) for task in scenario.get("given", [])]:
            drafts = [TaskDraft(due_at=london(task.pop("due", None)), **task) for task in given]
            await self._kreo.run(create_tasks, self._opened_with[1], drafts)
        conversation_id = None
        for turn in scenario["turns"]:
            if turn.get("restart"):
                await self._open(settings)
            self._kreo.conversation_id = None if turn.get("new_chat") else conversation_id
            if "at" in turn:
                self._clock.move_to(london(turn["at"]).timestamp())
                await self._kreo.services.scheduler.tick()
            if fault := await _take_turn(turn, self._kreo):
                return fault
            conversation_id = self._kreo.conversation_id
        return None


async def play(scenarios, folder):
    """The first fault of each scenario that has one, by its id."""
    with time_machine.travel(START.timestamp(), tick=False) as clock:
        async with AsyncExitStack() as running:
            stage = _Stage(folder, running, clock)
            return {one["id"]: fault for one in scenarios if (fault := await stage.play(one))}
