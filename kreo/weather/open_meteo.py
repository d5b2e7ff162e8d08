"""Asks Open-Meteo, and remembers its answers briefly, in memory only."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import TypeVar

import httpx2
from pydantic import BaseModel

from kreo.config.configuration import Configuration
from kreo.network.clients import explain_failures, is_allowed, open_client
from kreo.network.errors import NetworkError
from kreo.weather.forecast import CURRENT_VARIABLES, HOURLY_VARIABLES, Forecast, read_forecast
from kreo.weather.towns import Match, Spot
from kreo.weather.windows import FORECAST_DAYS

T = TypeVar("T")

PUBLIC_FORECASTS = "https://api.open-meteo.com/v1"
PUBLIC_GEOCODING = "https://geocoding-api.open-meteo.com/v1"
FRESH_FOR = timedelta(minutes=10)
PATIENCE_SECONDS = 10.0
_MOST_BYTES = 1 << 20
_MOST_REASON_CHARACTERS = 200

_recent: dict[str, tuple[datetime, bytes]] = {}


class _Matches(BaseModel):
    results: list[Match] = []


class _Refusal(BaseModel):
    reason: str


@dataclass(frozen=True)
class OpenMeteo:
    configuration: Configuration
    now: datetime
    before_sending: Callable[[str, str], Awaitable[None]]
    """Is told the host, and what is about to go to it."""
    sent: list[tuple[str, str]] = field(default_factory=list)

    async def forecast(self, spot: Spot) -> Forecast:
        # About a kilometre, which is as fine as the forecast and doesn't point at a house.
        latitude, longitude = f"{spot.latitude:.2f}", f"{spot.longitude:.2f}"
        base = self.configuration.settings.weather.forecast_url or PUBLIC_FORECASTS
        parameters = {
            "latitude": latitude,
            "longitude": longitude,
            "hourly": ",".join(HOURLY_VARIABLES),
            "current": ",".join(CURRENT_VARIABLES),
            "timezone": "auto",
            "timeformat": "unixtime",
            "forecast_days": str(FORECAST_DAYS),
        }
        position = f"the position {latitude}, {longitude}"
        return await self._get(f"{base}/forecast", parameters, position, read_forecast)

    async def search(self, town: str) -> list[Match]:
        base = self.configuration.settings.weather.geocoding_url or PUBLIC_GEOCODING
        parameters = {"name": town, "count": "100", "language": "en"}
        read = _Matches.model_validate_json
        return (await self._get(f"{base}/search", parameters, f"“{town}”", read)).results

    async def _get(
        self, address: str, parameters: dict[str, str], words: str, read: Callable[[bytes], T]
    ) -> T:
        for stale in [key for key, (at, _) in _recent.items() if abs(self.now - at) >= FRESH_FOR]:
            del _recent[stale]
        with explain_failures(address):
            url = httpx2.URL(address, params=parameters)
            if kept := _recent.get(str(url)):
                return read(kept[1])
            if is_allowed(url, self.configuration.settings):
                await self.before_sending(url.host, words)
                self.sent.append((url.host, words))
            try:
                async with asyncio.timeout(PATIENCE_SECONDS):
                    body = await self._download(url)
                answer = read(body)
            except TimeoutError:
                raise NetworkError(f"{url.host} took too long to answer.") from None
            except ValueError:
                raise NetworkError(
                    f"{url.host} sent an answer that I can't read. "
                    "If this network has a sign-in page, sign in first."
                ) from None
        _recent[str(url)] = (self.now, body)
        return answer

    async def _download(self, url: httpx2.URL) -> bytes:
        body = bytearray()
        async with open_client(self.configuration) as client, client.stream("GET", url) as response:
            async for chunk in response.aiter_bytes():
                body += chunk
                if len(body) > _MOST_BYTES:
                    raise ValueError("No forecast is this long.")
        if response.is_error:
            raise NetworkError(_explain_refusal(url.host, response.status_code, bytes(body)))
        return bytes(body)


def _explain_refusal(host: str, status: int, body: bytes) -> str:
    if status == 429:
        return f"{host} has had too many requests from this network (HTTP 429). Try again later."
    if status >= 500:
        return f"{host} is having trouble (HTTP {status}). Try again later."
    try:
        reason = " ".join(_Refusal.model_validate_json(body).reason.split())
    except ValueError:
        return f"{host} refused the request (HTTP {status})."
    return f"{host} refused the request (HTTP {status}): “{reason[:_MOST_REASON_CHARACTERS]}”."
