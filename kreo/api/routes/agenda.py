"""What has fired, and what is coming."""

from typing import Annotated

from fastapi import APIRouter, Query

from kreo.api.dependencies import ServicesDep
from kreo.api.routes.tasks import run_operation
from kreo.domain import clock
from kreo.domain.tasks import AgendaEntry, DayOrTime, InboxEntry
from kreo.tasks import agenda, queries
from kreo.tasks.times import DAY, check_year

router = APIRouter()


@router.get("/api/inbox")
async def list_inbox(services: ServicesDep) -> list[InboxEntry]:
    return await run_operation(services, queries.list_inbox)


@router.get("/api/agenda")
async def list_agenda(
    services: ServicesDep,
    start: Annotated[DayOrTime | None, Query(alias="from")] = None,
    end: Annotated[DayOrTime | None, Query(alias="to")] = None,
) -> list[AgendaEntry]:
    """`to` is exclusive, and a date is its midnight. By default, a week from today."""
    start = start or clock.now().astimezone(services.configuration.settings.zone).date()
    check_year(start)
    return await run_operation(services, agenda.list_agenda, start, end or start + 7 * DAY)
