"""Questions about the weather."""

from kreo.skills.weather.skill import WEATHER

__all__ = ["WEATHER"]
