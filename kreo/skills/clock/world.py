"""Answers about clocks: the time in a place, differences, zones and clock changes."""

from dataclasses import replace
from datetime import datetime, timedelta, timezone
from zoneinfo import ZoneInfo

from kreo.config.settings import Settings
from kreo.domain.outcomes import Focus, Say
from kreo.language.when import TimeContext, When
from kreo.language.when.model import RelativeDay
from kreo.language.when.zones import LOCAL
from kreo.language.wording import describe_date, describe_duration, describe_time, join_words
from kreo.places.place import Place
from kreo.places.zones import find_clock_change, find_named_zone, utc_offset
from kreo.skills.clock.calendar import answer_date, find_moment
from kreo.skills.clock.query import Query
from kreo.skills.whereabouts import HERE, list_places, locate_clock


def _write_in(place: Place) -> str:
    return HERE if place.name == HERE else f"in {place.full_name}"


def _write_clock(at: datetime, place: Place, context: TimeContext, *, dated: bool = False) -> str:
    """The day is added whenever it isn't the user's today."""
    local = at.astimezone(ZoneInfo(place.zone))
    text = describe_time(local, context.locale)
    is_today = local.date() == context.today and not dated
    return text if is_today else f"{text} on {describe_date(local.date(), context)}"


def _list_clocks(place: Place, at: datetime) -> list[Place]:
    """A city for each different time that an area keeps at that moment, from the east."""
    by_offset = {utc_offset(ZoneInfo(city.zone), at): city for city in reversed(place.cities)}
    return [by_offset[offset] for offset in sorted(by_offset, reverse=True)]


def _caveat(place: Place, at: datetime, context: TimeContext) -> str:
    if len(_list_clocks(place, at)) > 1:
        return f" {place.name} has several time zones, and I used that of {place.cities[0].name}."
    offset = utc_offset(ZoneInfo(place.zone), at)
    return "".join(
        f" If you meant {rival.full_name}, it's {_write_clock(at, rival, context)} there."
        for rival in [r for r in place.rivals if utc_offset(ZoneInfo(r.zone), at) != offset][:1]
    )


def answer_time(query: Query, context: TimeContext, settings: Settings) -> Say:
    at, names = find_moment(query.when, context), list_places(query.place, settings)
    return Say(
        text=" ".join(_tell_time(locate_clock(name, settings), at, context) for name in names)
    )


def _tell_time(place: Place, at: datetime, context: TimeContext) -> str:
    verb = "It's" if at == context.now else "It will be" if at > context.now else "It was"
    if place.name == HERE:
        return f"{verb} {_write_clock(at, place, context, dated=True)}."
    if len(cities := _list_clocks(place, at)) > 1:
        times = join_words(f"{_write_clock(at, city, context)} in {city.name}" for city in cities)
        return f"{place.name} has several time zones. {verb} {times}."
    clock = _write_clock(at, place, context)
    return f"{verb} {clock} {_write_in(place)}.{_caveat(place, at, context)}"


def answer_date_there(query: Query, context: TimeContext, settings: Settings) -> Say:
    place = locate_clock(query.place, settings)
    there = replace(context, now=context.now.astimezone(ZoneInfo(place.zone)))
    return answer_date(query, there, "" if place.name == HERE else f" {_write_in(place)}")


def _find_source(query: Query, settings: Settings) -> Place:
    """A zone that was said with the time, as in "3pm EST", is part of the reading."""
    said = query.when.zone if query.when else None
    if said is None or said == LOCAL:
        return locate_clock(query.place, settings)
    if "/" in said:
        return find_named_zone(said) or Place(said.removeprefix("Etc/"), "zone", said)
    return locate_clock(said, settings)


def answer_conversion(query: Query, context: TimeContext, settings: Settings) -> Say:
    when = query.when or When()
    is_dated = bool(when.day or when.offset)

    def convert(source: Place, target: Place) -> tuple[str, datetime]:
        pinned = when.but(zone=source.zone, day=when.day if is_dated else RelativeDay(days=0))
        at = find_moment(pinned, context)
        said = f"{_write_clock(at, source, context)} {_write_in(source)}"
        days = {at.astimezone(ZoneInfo(place.zone)).date() for place in (source, target)}
        if len(days) == 1:
            answer = describe_time(at.astimezone(ZoneInfo(target.zone)), context.locale)
        else:
            answer = _write_clock(at, target, context, dated=True)
        return f"{said} is {answer} {_write_in(target)}.", at

    source, target = _find_source(query, settings), locate_clock(query.other, settings)
    text, at = convert(source, target)
    if not query.place and not when.zone and target.name != HERE:
        # "What's 3pm in Tokyo" is asked with either meaning.
        text += " " + convert(target, source)[0]
    text += _caveat(source, at, context) + _caveat(target, at, context)
    return Say(text=text, focus=Focus(day=at.astimezone(context.zone).date()))


def answer_difference(query: Query, context: TimeContext, settings: Settings) -> Say:
    base, other = (locate_clock(name, settings) for name in (query.place, query.other))
    if other.name == HERE:
        base, other = other, base
    at = find_moment(query.when, context)
    gap = utc_offset(ZoneInfo(other.zone), at) - utc_offset(ZoneInfo(base.zone), at)
    relation = "on the same time as"
    if gap:
        relation = describe_duration(abs(gap).total_seconds())
        relation += " ahead of" if gap > timedelta() else " behind"
    moment = f"on {describe_date(at.date(), context)}" if query.when else "now"
    name = "Your clock" if other.name == HERE else other.name
    text = f"{name} is {relation} {'you' if base.name == HERE else base.name} {moment}."
    return Say(text=text + _caveat(base, at, context) + _caveat(other, at, context))


def _write_zone(place: Place, at: datetime) -> str:
    local = at.astimezone(ZoneInfo(place.zone))
    offset, letters = timezone(utc_offset(ZoneInfo(place.zone), at)), local.tzname() or ""
    return f"{place.zone} ({f'{letters}, ' * letters.isalpha()}{offset})"


def answer_zone(query: Query, context: TimeContext, settings: Settings) -> Say:
    place, now = locate_clock(query.place, settings), context.now
    if len(cities := _list_clocks(place, now)) > 1:
        zones = join_words(_write_zone(city, now) for city in cities)
        return Say(text=f"{place.name} has several time zones, among them {zones}.")
    subject = (
        "Your time zone is" if place.name == HERE else f"{place.full_name} is in the time zone"
    )
    text = f"{subject} {_write_zone(place, now)}. It's {_write_clock(now, place, context)}."
    return Say(text=text + _caveat(place, now, context))


def answer_rezone(_: Query, context: TimeContext, settings: Settings) -> Say:
    return Say(
        text=f"I can't change the time zone from here. It's {settings.timezone} now. To use "
        "another, change your PC's zone or the `timezone` setting, then restart Kreo."
    )


def answer_change(query: Query, context: TimeContext, settings: Settings) -> Say:
    place = locate_clock(query.place, settings)
    zone, minute = ZoneInfo(place.zone), timedelta(minutes=1)
    start = context.now
    for _ in range(2):
        at = find_clock_change(zone, start, backwards=query.is_past)
        if at is None:
            break
        before = utc_offset(zone, at - minute)
        shift = utc_offset(zone, at) - before
        direction = "forward" if shift > timedelta() else "back"
        if query.direction in (None, direction):
            old, new = at.astimezone(timezone(before)), at.astimezone(zone)
            text = (
                f"The clocks {_write_in(place)} {'went' if query.is_past else 'go'} {direction} "
                f"{describe_duration(abs(shift).total_seconds())} on "
                f"{describe_date(old.date(), context)}, from {describe_time(old, context.locale)} "
                f"to {describe_time(new, context.locale)}."
            )
            return Say(text=text, focus=Focus(day=old.date()))
        start = at - minute if query.is_past else at
    return Say(text=f"The clocks don't change {_write_in(place)}.")
