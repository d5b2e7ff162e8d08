"""Calendar files in and out. Parsing and writing run in a thread, so that reminders still fire."""

import asyncio
from collections.abc import Callable
from functools import partial

from fastapi import APIRouter, Request, Response

from kreo.api.dependencies import ServicesDep
from kreo.domain import clock
from kreo.domain.tasks import CalendarImport
from kreo.store.database import Transaction
from kreo.tasks import rows
from kreo.tasks.record import Record

router = APIRouter()

_FILE = {"content": {"text/calendar": {"schema": {"type": "string", "format": "binary"}}}}


@router.post("/api/calendar/import", openapi_extra={"requestBody": {"required": True, **_FILE}})
async def import_calendar(services: ServicesDep, request: Request) -> CalendarImport:
    """The body is an .ics file. All of it is stored, or none."""
    zone = services.configuration.settings.timezone
    merge = await asyncio.to_thread(_read, await request.body(), zone)
    return await services.database.run(merge)


@router.get("/api/calendar/export", response_class=Response, responses={200: _FILE})
async def export_calendar(services: ServicesDep) -> Response:
    """Every task but the timers."""
    records = await services.database.run(rows.read_all)
    return Response(
        await asyncio.to_thread(_write, records),
        media_type="text/calendar",
        headers={"Content-Disposition": 'attachment; filename="kreo.ics"'},
    )


def _read(data: bytes, zone: str) -> Callable[[Transaction], CalendarImport]:
    from kreo.tasks.calendars.merging import merge_calendar
    from kreo.tasks.calendars.reading import read_calendar

    return partial(merge_calendar, reading=read_calendar(data, zone, clock.now()))


def _write(records: list[Record]) -> bytes:
    from kreo.tasks.calendars.writing import write_calendar

    return write_calendar(records, clock.now())
