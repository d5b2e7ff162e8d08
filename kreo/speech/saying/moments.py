"""Dates and times of day in words."""

import re

from kreo.speech.saying.accent import Accent
from kreo.speech.saying.numbers import say_ordinal, say_pair, say_whole, say_year

# The calendar module's names follow the process's locale, and Kreo speaks English.
_MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July", "August"),
    *("September", "October", "November", "December"),
)
_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

_MONTH = "|".join(f"{name}|{name[:3]}" for name in _MONTHS) + "|Sept"
_DAY = r"(?:[12]\d|3[01]|0?[1-9])"
_SUFFIX = r"(?:st|nd|rd|th)?"
_DAY_SPAN = rf"(?P<day>{_DAY}){_SUFFIX}(?:(?: ?[–-] ?| to )(?P<last>{_DAY}){_SUFFIX}(?![\d:]))?"
_YEAR = r"(?:\.?,? (?P<year>[12]\d{3})\b)?"
_DAY_THEN_MONTH = re.compile(
    rf"(?<![\w:.,])(?:[Tt]he )?{_DAY_SPAN} (?:of )?(?P<month>{_MONTH})\b{_YEAR}"
)
_MONTH_THEN_DAY = re.compile(
    rf"\b(?P<month>{_MONTH})\.? {_DAY_SPAN}\b(?![:.,]\d| ?(?:[ap]m\b|[%°])){_YEAR}"
)
_MONTH_AND_YEAR = re.compile(rf"\b({_MONTH})\.? ([12]\d{{3}})\b")
_ISO_DATE = re.compile(r"\b([12]\d{3})-(\d\d)-(\d\d)(?:T(?=\d)|\b)")
_SLASHED_DATE = re.compile(r"\b(\d\d?)([/.])(\d\d?)\2([12]\d{3}|(?<=/)\d\d)\b")
# "Sun", "Sat" and "Wed" are also words, so a short name counts only where a day fits.
_SHORT_DAY = re.compile(
    r"\b(?:(Mon|Tues?|Thu(?:rs?)?|Fri)\b|"
    rf"(Wed|Sat|Sun)\b(?=\.?,? (?:\d|at \d|(?:{_MONTH})\b)|[–-](?:Fri|Sat|Sun))|"
    r"(?<=(?:Mon|Tue|Wed|Thu|Fri|Sat)[–-])(Wed|Sat|Sun)\b)"
)
_DAY_RANGE = re.compile(rf"\b({'|'.join(_DAYS)})[–-](?={'|'.join(_DAYS)})")
_HALF = r"(?i:\s?(?P<half>[ap])(?:m\b|\.m\b\.?))"
_CLOCK = r"(?P<hour>2[0-4]|[01]?\d):(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d))?(?!\d)"
_TIME = re.compile(rf"(?<![\w:.]){_CLOCK}{_HALF}?")
_BARE_TIME = re.compile(rf"(?<![\w:.])(?P<hour>1[0-2]|0?[1-9])(?:\.(?P<minute>[0-5]\d))?{_HALF}")
_TIME_RANGE = re.compile(
    r"(?i)((?<![\d.])\d\d?(?::\d\d)?(?: ?[ap]\.?m\.?)?) ?[–-] ?"
    r"(?=\d\d?(?::\d\d|(?:\.\d\d)? ?[ap]\.?m\b))"
)
_DAY_THEN_TIME = re.compile(
    rf"(\b(?:[Tt]oday|[Tt]omorrow|[Yy]esterday|{'|'.join(f'{day}|{day[:3]}' for day in _DAYS)}"
    rf"|(?:{_MONTH})(?: \d\d?)?(?:,? \d{{4}})?))"
    r" (?=\d\d?:\d\d(?P<span>(?: ?[ap]m)? ?(?:[–-]|to ))?)"
)
_PART_OF_DAY = re.compile(r" (?:in the (?:morning|afternoon|evening)|at night|tonight|o'clock)")


def say_dates(text: str, accent: Accent) -> str:
    def date(day: int, month: int, year: int | None, last: int | None = None) -> str:
        days = [say_ordinal(one) for one in (day, last) if one]
        name = _MONTHS[month - 1]
        words = (
            f"the {' to the '.join(days)} of {name}"
            if accent.day_first
            else f"{name} {' to '.join(days)}"
        )
        return f"{words}, {say_year(year, american=accent.american)}" if year else words

    def named(match: re.Match[str]) -> str:
        year, last = (int(match[part] or 0) for part in ("year", "last"))
        return date(int(match["day"]), _month_number(match["month"]), year, last)

    def iso(match: re.Match[str]) -> str:
        year, month, day = map(int, match.groups())
        return f"{date(day, month, year)} " if _is_date(day, month) else match[0]

    def slashed(match: re.Match[str]) -> str:
        first, second, year = int(match[1]), int(match[3]), int(match[4].rjust(3, "0"))
        orders = [(first, second), (second, first)][:: 1 if accent.day_first else -1]
        for day, month in orders:
            if _is_date(day, month):
                return date(day, month, year if year > 99 else 2000 + year)
        return match[0]

    def month_and_year(match: re.Match[str]) -> str:
        year = say_year(int(match[2]), american=accent.american)
        return f"{_MONTHS[_month_number(match[1]) - 1]} {year}"

    text = _DAY_THEN_TIME.sub(lambda day: f"{day[1]} {'from' if day['span'] else 'at'} ", text)
    text = _SHORT_DAY.sub(lambda day: next(one for one in _DAYS if one[:3] == day[0][:3]), text)
    text = _DAY_RANGE.sub(r"\1 to ", text)
    text = _SLASHED_DATE.sub(slashed, _ISO_DATE.sub(iso, text))
    text = _MONTH_THEN_DAY.sub(named, _DAY_THEN_MONTH.sub(named, text))
    return _MONTH_AND_YEAR.sub(month_and_year, text)


def _is_date(day: int, month: int) -> bool:
    return 1 <= day <= 31 and 1 <= month <= 12


def _month_number(name: str) -> int:
    return [month[:3] for month in _MONTHS].index(name[:3]) + 1


def say_times(text: str, accent: Accent) -> str:
    def time(match: re.Match[str]) -> str:
        hour, minute = int(match["hour"]), int(match["minute"] or 0)
        half = (match["half"] or "").lower()
        is_all_day = match["hour"][0] == "0" or hour > 12 or (hour > 9 and not accent.uses_am_pm)
        if not half and is_all_day and not _PART_OF_DAY.match(text, match.end()):
            half = "p" if 12 <= hour < 24 else "a"
        words = _say_time(hour % 12 or 12, minute, half)
        if second := int(match.groupdict().get("second") or 0):
            words += f" and {say_whole(second)} second{'s' * (second != 1)}"
        return words

    text = _TIME_RANGE.sub(r"\1 to ", text)
    text = _TIME.sub(time, text)
    return _BARE_TIME.sub(time, text).replace("o'clock o'clock", "o'clock")


def _say_time(hour: int, minute: int, half: str) -> str:
    if half and (hour, minute) == (12, 0):
        return "noon" if half == "p" else "midnight"
    words = say_pair(hour, minute) if minute else say_whole(hour)
    if half:
        return f"{words} {half}.m."
    return words if minute else f"{words} o'clock"
