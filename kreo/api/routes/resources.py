"""The user's say over when the model sleeps. Each route gives the state that results."""

from fastapi import APIRouter

from kreo.api.dependencies import ServicesDep
from kreo.domain.model import ModelStatus
from kreo.domain.value import Value

router = APIRouter()


class Resources(Value):
    model: ModelStatus
    paused: bool
    game: str | None
    overridden: bool
    """The user woke the model in spite of what it was asleep for."""
    can_use_cpu: bool


@router.get("/api/resources")
async def get_resources(services: ServicesDep) -> Resources:
    manager = services.resources
    return Resources(
        model=services.engine.status,
        paused=manager.paused,
        game=manager.game,
        overridden=manager.overridden,
        can_use_cpu=manager.can_use_cpu,
    )


@router.post("/api/resources/pause")
async def pause_model(services: ServicesDep) -> Resources:
    """Keep the model asleep until it is resumed or woken."""
    await services.resources.pause()
    return await get_resources(services)


@router.post("/api/resources/resume")
async def resume_model(services: ServicesDep) -> Resources:
    await services.resources.resume()
    return await get_resources(services)


@router.post("/api/resources/sleep")
async def sleep_model(services: ServicesDep) -> Resources:
    """Free the model's memory until the next question."""
    await services.resources.sleep()
    return await get_resources(services)


@router.post("/api/resources/wake")
async def wake_model(services: ServicesDep) -> Resources:
    """Load the model, in spite of a pause or a game."""
    await services.resources.wake()
    return await get_resources(services)
