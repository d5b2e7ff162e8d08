"""A forecast hour by hour, read from Open-Meteo's answer.

Days are summed from the hours, since Open-Meteo's own days ignore a change of the clocks.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from typing import Annotated, Literal, NamedTuple
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import BaseModel, ConfigDict, Field

HOUR_SECONDS = 3600

Measure = Literal[
    "temperature", "feels", "humidity", "wind", "gusts", "uv", "chance", "water", "snow"
]

#: Each field of `Hour`, by Open-Meteo's name for it.
_INSTANTS = {
    "temperature_2m": "temperature",
    "apparent_temperature": "feels",
    "relative_humidity_2m": "humidity",
    "wind_speed_10m": "wind",
    "wind_direction_10m": "bearing",
    "uv_index": "uv",
    "is_day": "is_day",
}
#: These are stamped with the end of their hour. The code goes with the rain that it describes.
_OF_THE_HOUR_BEFORE = {
    "precipitation_probability": "chance",
    "precipitation": "water",
    "snowfall": "snow",
    "wind_gusts_10m": "gusts",
    "weather_code": "code",
}
HOURLY_VARIABLES = _INSTANTS | _OF_THE_HOUR_BEFORE
CURRENT_VARIABLES = {
    name: field
    for name, field in HOURLY_VARIABLES.items()
    if field not in ("chance", "water", "snow", "uv")
}


class Hour(NamedTuple):
    """In °C, km/h and percent, with water in mm and snow in cm. What the forecast lacks is None."""

    start: datetime
    temperature: float | None = None
    feels: float | None = None
    humidity: float | None = None
    wind: float | None = None
    bearing: float | None = None
    gusts: float | None = None
    uv: float | None = None
    is_day: float | None = None
    chance: float | None = None
    water: float | None = None
    snow: float | None = None
    code: float | None = None

    @property
    def end(self) -> datetime:
        return (self.start.astimezone(UTC) + timedelta(hours=1)).astimezone(self.start.tzinfo)


@dataclass(frozen=True)
class Forecast:
    zone: tzinfo
    hours: tuple[Hour, ...]
    present: dict[str, float]
    """Fields of `Hour` as they stood when it was fetched."""

    def between(self, start: datetime, end: datetime) -> list[Hour]:
        opens, closes = start.timestamp() - HOUR_SECONDS, end.timestamp()
        return [hour for hour in self.hours if opens < hour.start.timestamp() < closes]

    def at_present(self, hour: Hour) -> Hour:
        return Hour._make((hour._asdict() | self.present).values())


def readings(hours: Iterable[Hour], measure: Measure) -> list[float]:
    return [value for hour in hours if (value := getattr(hour, measure)) is not None]


def peak_hour(hours: Iterable[Hour], measure: Measure, sign: int = 1) -> tuple[float, Hour]:
    """The first highest reading, or lowest with a `sign` of -1. There must be one."""
    known = [(value, hour) for hour in hours for value in readings([hour], measure)]
    return max(known, key=lambda pair: sign * pair[0])


class _Answer(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    timezone: str = ""
    utc_offset_seconds: Annotated[int, Field(gt=-86_400, lt=86_400)]
    hourly: dict[str, list[float | None]]
    current: dict[str, float | None] = {}


def read_forecast(body: bytes) -> Forecast:
    """Raises ValueError for anything but a forecast."""
    answer = _Answer.model_validate_json(body)
    zone = _read_zone(answer)
    stamps = answer.hourly.get("time", [])
    if not stamps or any(len(values) != len(stamps) for values in answer.hourly.values()):
        raise ValueError("The columns are missing, or differ in length.")
    hours = []
    for index, stamp in enumerate(stamps):
        if stamp is None or not 0 < stamp < 2**32:
            raise ValueError("An hour has no time.")
        fields = {
            field: values[at]
            for name, field in HOURLY_VARIABLES.items()
            if (at := index + (name in _OF_THE_HOUR_BEFORE))
            < len(values := answer.hourly.get(name, []))
        }
        if any(fields.get(field) is not None for field in ("temperature", "water", "chance")):
            hours.append(Hour(datetime.fromtimestamp(stamp, zone), **fields))
    present = {
        field: value
        for name, field in CURRENT_VARIABLES.items()
        if (value := answer.current.get(name)) is not None
    }
    return Forecast(zone, tuple(hours), present)


def _read_zone(answer: _Answer) -> tzinfo:
    try:
        return ZoneInfo(answer.timezone)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return timezone(timedelta(seconds=answer.utc_offset_seconds))
