"""The real task store and scheduler, on a clock that moves only when a test moves it."""

from contextlib import asynccontextmanager
from datetime import date, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import time_machine
from support.kreo import configure

from kreo.domain import clock
from kreo.domain.tasks import TaskDraft, TaskEdit
from kreo.domain.updates import Fired
from kreo.store.database import open_database
from kreo.tasks import agenda, editing, queries, rows
from kreo.tasks.calendars.merging import merge_calendar
from kreo.tasks.calendars.reading import read_calendar
from kreo.tasks.calendars.writing import write_calendar
from kreo.tasks.scheduler import Scheduler

LONDON = ZoneInfo("Europe/London")
CALENDAR_SAMPLES = Path(__file__).parents[1] / "tasks" / "calendars" / "samples"


def london(text):
    """A time such as "03-09 10:00" in 2027, or a whole one, with an offset if it needs one."""
    at = datetime.fromisoformat(text if text[:4].isdecimal() else f"2027-{text}")
    return at.astimezone(LONDON) if at.tzinfo else at.replace(tzinfo=LONDON)


def short(at):
    return at.strftime("%m-%d %H:%M" if isinstance(at, datetime) else "%m-%d")


TUESDAY = london("03-09 10:00")


class Desk:
    def __init__(self, database, configuration, traveller, updates):
        self.database = database
        self.settings = configuration.settings
        self.scheduler = Scheduler(database, configuration)
        self._traveller = traveller
        self._updates = updates

    async def do(self, operation, *arguments, **options):
        return await self.database.run(lambda t: operation(t, self.settings, *arguments, **options))

    async def add(self, title, due=None, kind="reminder", **fields):
        due_at = london(due) if isinstance(due, str) else due
        draft = TaskDraft(kind=kind, title=title, due_at=due_at, **fields)
        return (await self.do(editing.create_tasks, [draft])).tasks[0]

    async def edit(self, task, **fields):
        return (await self.do(editing.edit_tasks, [(task.id, TaskEdit(**fields))])).tasks[0]

    async def get(self, task):
        return await self.do(queries.get_task, task.id)

    async def upcoming(self, task):
        return [short(at) for at in (await self.get(task)).upcoming]

    async def inbox(self):
        return await self.do(queries.list_inbox)

    async def titles(self, **filters):
        return [task.title for task in await self.do(queries.list_tasks, **filters)]

    async def agenda(self, start=date(2027, 1, 1), end=date(2028, 1, 1)):
        entries = await self.do(agenda.list_agenda, start, end)
        return [f"{short(entry.at)} {entry.title}" for entry in entries]

    def set_clock(self, at):
        self._traveller.move_to((london(at) if isinstance(at, str) else at).timestamp())

    async def tick(self, at=None):
        """What clients were told has fired."""
        if at:
            self.set_clock(at)
        self._updates.clear()
        await self.scheduler.tick()
        return [entry for one in self._updates if isinstance(one, Fired) for entry in one.entries]

    async def import_calendar(self, content):
        data = content.encode() if isinstance(content, str) else content
        reading = read_calendar(data, self.settings.timezone, clock.now())
        return await self.database.run(lambda t: merge_calendar(t, reading))

    async def export_calendar(self):
        return write_calendar(await self.database.run(rows.read_all), clock.now())


@asynccontextmanager
async def open_desk(folder, now=TUESDAY, **settings):
    """Opening the same folder again is a restart."""
    configuration, updates = configure(folder, **settings), []
    with time_machine.travel(now.timestamp(), tick=False) as traveller:
        async with open_database(configuration.home, updates.append) as database:
            yield Desk(database, configuration, traveller, updates)


def entry(*lines, uid="one", name="VEVENT"):
    titled = any(line.startswith("SUMMARY") for line in lines)
    return [f"BEGIN:{name}", f"UID:{uid}", *lines, *["SUMMARY:x"] * (not titled), f"END:{name}"]


def calendar(*parts):
    lines = [line for part in parts for line in part]
    return "\r\n".join(["BEGIN:VCALENDAR", "VERSION:2.0", *lines, "END:VCALENDAR", ""])
