"""The hours that were asked about, and the words for times within them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from itertools import groupby

from kreo.language.when import TimeContext
from kreo.language.wording import (
    WEEKDAY_NAMES,
    describe_date,
    describe_time,
    join_words,
    name_near_day,
)
from kreo.weather.forecast import Forecast, Hour
from kreo.weather.units import Units
from kreo.weather.windows import Window

_MOST_SPELLS = 3


@dataclass(frozen=True)
class Outlook:
    forecast: Forecast
    window: Window
    hours: Sequence[Hour]
    times: TimeContext
    units: Units

    @property
    def is_moment(self) -> bool:
        return len(self.hours) == 1

    @property
    def later(self) -> list[Hour]:
        """The whole forecast from the end of the window."""
        last = self.hours[-1].start.timestamp()
        return [hour for hour in self.forecast.hours if hour.start.timestamp() > last]

    def name_day(self, day: date) -> str:
        is_this_week = (day - self.times.today).days < 7
        name = WEEKDAY_NAMES[day.weekday()] if is_this_week else describe_date(day, self.times)
        return name_near_day(day, self.times) or f"on {name}"

    def clock(self, at: datetime) -> str:
        return describe_time(at, self.times.locale) if at.hour or at.minute else "midnight"

    def name_time(self, at: datetime) -> str:
        """With its day, unless the window has already given that."""
        clock = describe_time(at, self.times.locale)
        is_given = at.date() == self.window.start.date() and not self.window.is_days
        return clock if is_given else f"{clock} {self.name_day(at.date())}"

    def around(self, hour: Hour) -> str:
        return "" if self.is_moment else f" around {self.name_time(hour.start)}"

    def during(self, test: Callable[[Hour], bool]) -> str:
        """When it holds, as " from 14:00 to 17:00" or " tomorrow and on Friday"."""
        if self.is_moment:
            return ""
        if self.window.is_days:
            days = dict.fromkeys(hour.start.date() for hour in self.hours if test(hour))
            is_daily = len(days) == len(by_day(self.hours)) > 2
            return " every day" if is_daily else f" {join_words(map(self.name_day, days))}"
        spells = [list(spell) for holds, spell in groupby(self.hours, test) if holds]
        if len(spells) > _MOST_SPELLS:
            return f" on and off{self._span(spells[0][0], spells[-1][-1])}"
        return " and".join(self._span(spell[0], spell[-1]) for spell in spells)

    def _span(self, first: Hour, last: Hour) -> str:
        opens, closes = first is self.hours[0], last is self.hours[-1]
        if opens:
            return " throughout" if closes else f" until {self.clock(last.end)}"
        start = f" from {self.name_time(first.start)}"
        return start if closes else f"{start} to {self.clock(last.end)}"


def by_day(hours: Sequence[Hour]) -> dict[date, list[Hour]]:
    return {day: list(some) for day, some in groupby(hours, lambda hour: hour.start.date())}
