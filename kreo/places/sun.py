"""Sunrise and sunset, computed offline."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from typing import Literal

from kreo.config.settings import Settings

SunEvent = Literal["dawn", "sunrise", "sunset", "dusk"]


@dataclass(frozen=True)
class SunDay:
    times: dict[SunEvent, datetime]
    """Lacks what doesn't happen that day. In the far north a sunset may fall after midnight."""
    daylight: timedelta
    """A full day under the midnight sun, and nothing in the polar night."""


def compute_sun_day(latitude: float, longitude: float, zone: tzinfo, day: date) -> SunDay:
    from astral import Observer, sun

    observer = Observer(latitude, longitude)
    # By the sun's own time, every event of a day falls on one date, whatever the clocks say.
    solar = timezone(timedelta(minutes=round(longitude * 4)))
    solar_day = datetime.combine(day, time(12), zone).astimezone(solar).date()
    events: tuple[SunEvent, ...] = ("dawn", "sunrise", "sunset", "dusk")
    found: dict[SunEvent, datetime] = {}
    for event in events:
        try:
            at = getattr(sun, event)(observer, solar_day, tzinfo=solar)
        except ValueError:
            continue
        found[event] = (at.astimezone(UTC) + timedelta(seconds=30)).replace(second=0, microsecond=0)
    midnight = datetime.combine(solar_day, time(), solar)
    noon = midnight + timedelta(hours=12)
    is_light = "sunrise" in found or "sunset" in found or sun.elevation(observer, noon) > 0
    daylight = found.get("sunset", midnight + timedelta(days=1)) - found.get("sunrise", midnight)
    return SunDay(
        {event: at.astimezone(zone) for event, at in found.items()},
        daylight if is_light else timedelta(),
    )


def find_sun_at_home(settings: Settings, event: SunEvent, day: date) -> datetime | None:
    """None where the user's home is unknown, or the event doesn't happen that day."""
    home = settings.location
    if home is None:
        return None
    return compute_sun_day(home.latitude, home.longitude, settings.zone, day).times.get(event)
