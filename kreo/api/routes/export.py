"""Everything that is stored, as a file."""

import asyncio

from fastapi import APIRouter, Response

from kreo.api.dependencies import ServicesDep
from kreo.api.routes.tasks import run_operation
from kreo.archive.exports import Export, gather, write_markdown

router = APIRouter()


@router.get("/api/export/json")
async def export_json(services: ServicesDep, response: Response) -> Export:
    response.headers["Content-Disposition"] = 'attachment; filename="kreo-export.json"'
    return await run_operation(services, gather)


@router.get(
    "/api/export/markdown",
    response_class=Response,
    responses={200: {"content": {"text/markdown": {"schema": {"type": "string"}}}}},
)
async def export_markdown(services: ServicesDep) -> Response:
    return Response(
        await asyncio.to_thread(write_markdown, await run_operation(services, gather)),
        media_type="text/markdown",
        headers={"Content-Disposition": 'attachment; filename="kreo-export.md"'},
    )
