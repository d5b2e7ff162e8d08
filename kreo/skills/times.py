"""What a time phrase is resolved against, for this user at this moment."""

from functools import partial

from kreo.language.when import TimeContext, context_from
from kreo.places.gazetteer import Gazetteer
from kreo.places.sun import find_sun_at_home
from kreo.skills.declaration import Context, Scene


def time_context(where: Context | Scene) -> TimeContext:
    settings = where.settings
    return context_from(
        settings,
        where.now,
        find_sun=partial(find_sun_at_home, settings),
        find_zone=lambda place: Gazetteer.of(settings).find_zone(place),
    )
