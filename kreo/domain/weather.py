"""A forecast as a client draws it, already in the user's units and the place's own time."""

from typing import Literal

from kreo.domain.value import Value

Sky = Literal["clear", "partly_cloudy", "cloudy", "fog", "drizzle", "rain", "snow", "storm"]


class ForecastColumn(Value):
    """Some hours, or a day. What the forecast lacks is None."""

    label: str
    sky: Sky | None
    is_night: bool = False
    temperature: int | None
    """For a day, its highest."""
    low: int | None = None
    """Only a day has one."""
    rain_percent: int | None


class WeatherCard(Value):
    kind: Literal["weather"] = "weather"
    place: str
    period: str
    degrees: Literal["°C", "°F"]
    columns: tuple[ForecastColumn, ...]
