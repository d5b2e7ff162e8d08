from datetime import datetime
from importlib.metadata import version

from fastapi import APIRouter

from kreo.api.dependencies import ServicesDep
from kreo.domain import clock
from kreo.domain.model import ModelStatus
from kreo.domain.value import Value

router = APIRouter()

_VERSION = version("kreo")


class Health(Value):
    ok: bool = True


class Status(Value):
    version: str
    model: ModelStatus
    model_calls: int
    """Since Kreo started."""
    now: datetime
    timezone: str
    locale: str


@router.get("/api/health")
async def get_health() -> Health:
    return Health()


@router.get("/api/status")
async def get_status(services: ServicesDep) -> Status:
    settings = services.configuration.settings
    return Status(
        version=_VERSION,
        model=services.engine.status,
        model_calls=services.engine.call_count,
        now=clock.now().astimezone(settings.zone),
        timezone=settings.timezone,
        locale=settings.locale,
    )
