"""What a question about the weather asks for."""

from typing import Literal

from kreo.domain.value import Value
from kreo.language.when import PeriodReading

Topic = Literal[
    "rain",
    "rain_end",
    "umbrella",
    "snow",
    "storm",
    "fog",
    "frost",
    "sun",
    "uv",
    "wind",
    "humidity",
    "temperature",
    "high",
    "low",
    "change",
    "clothes",
]
Unknowable = Literal["pollen", "air", "warnings", "climate", "sea"]
Tense = Literal["past", "now", "soon", "next"]
"""Stands in for a time that wasn't said: "is it raining", "will it rain", "when will it rain"."""


class Query(Value):
    topics: tuple[Topic, ...] = ()
    """Empty for the weather as a whole."""
    unknowable: Unknowable | None = None
    period: PeriodReading | None = None
    tense: Tense = "soon"
    place: str = ""
    """As it was said. Empty for home."""
    fahrenheit: bool | None = None
    """Set when the question names a scale."""
