"""Named lists. Their items are tasks."""

from fastapi import APIRouter

from kreo.api.dependencies import ServicesDep
from kreo.api.routes.tasks import Body, run_operation
from kreo.domain.tasks import TaskChange, TaskList
from kreo.tasks import lists

router = APIRouter()


class ListName(Body):
    name: str


@router.get("/api/lists")
async def list_lists(services: ServicesDep) -> list[TaskList]:
    return await services.database.run(lists.list_lists)


@router.post("/api/lists")
async def create_list(services: ServicesDep, body: ListName) -> TaskChange:
    return await run_operation(services, lists.create_list, body.name)


@router.patch("/api/lists/{name:path}")
async def rename_list(services: ServicesDep, name: str, body: ListName) -> TaskChange:
    return await run_operation(services, lists.rename_list, name, body.name)


@router.delete("/api/lists/{name:path}")
async def delete_list(services: ServicesDep, name: str) -> TaskChange:
    """With everything on it."""
    return await run_operation(services, lists.delete_list, name)
