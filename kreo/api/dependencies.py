from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from kreo.runtime.services import Services


async def _get_services(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    return services


ServicesDep = Annotated[Services, Depends(_get_services)]
