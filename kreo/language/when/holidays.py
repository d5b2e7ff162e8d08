"""Named days: how they are said and when they fall."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import lru_cache

from dateutil.easter import EASTER_ORTHODOX, easter
from dateutil.relativedelta import relativedelta, weekday

from kreo.language.rules import Rule, words

#: Gives a day's dates in a year, for a country.
Finder = Callable[[int, str], list[date]]

_MONDAY, _THURSDAY, _FRIDAY, _SUNDAY = 0, 3, 4, 6


def _fixed(month: int, day: int) -> Finder:
    return lambda year, _: [date(year, month, day)]


def _nth(nth: int, day: int, month: int) -> Finder:
    move = relativedelta(day=1 if nth > 0 else 31, weekday=weekday(day, nth))
    return lambda year, _: [date(year, month, 1) + move]


def _after(finder: Finder, days: int) -> Finder:
    return lambda year, country: [day + timedelta(days=days) for day in finder(year, country)]


def _easter(days: int = 0, orthodox: bool = False) -> Finder:
    return _after(
        lambda year, _: [easter(year, EASTER_ORTHODOX) if orthodox else easter(year)], days
    )


def _by_country(usual: Finder, **others: Finder) -> Finder:
    return lambda year, country: others.get(country, usual)(year, country)


@lru_cache(maxsize=32)
def _load_calendar(country: str, year: int, everything: bool) -> dict[date, str]:
    import holidays

    try:
        kinds = holidays.country_holidays(country).supported_categories if everything else None
        # The United Kingdom as a whole lacks Easter Monday and the August bank holiday.
        region = "ENG" if country == "GB" else None
        return dict(
            holidays.country_holidays(
                country, region, year, observed=not everything, language="en_US", categories=kinds
            )
        )
    except NotImplementedError:
        return {}


def _listed(country: str, name: str) -> Finder:
    """The first day of a feast that follows another calendar, from a country that keeps it."""
    return lambda year, _: sorted(
        day for day, names in _load_calendar(country, year, True).items() if name in names
    )[:1]


def _public(*months: int) -> Finder:
    return lambda year, country: sorted(
        day
        for day in _load_calendar(country, year, False)
        if day.weekday() < 5 and (not months or day.month in months)
    )


_THANKSGIVING = _nth(4, _THURSDAY, 11)
_MOTHERING_SUNDAY = _easter(-21)
_SEPTEMBER_SUNDAY = _nth(1, _SUNDAY, 9)

#: Each name is stored in readings, so it stays as it is. Its wording is a template.
_HOLIDAYS: dict[str, tuple[str, Finder]] = {
    "New Year's Day": ("[the] new year[s] [day]", _fixed(1, 1)),
    "New Year's Eve": ("new year[s] eve|nye|hogmanay", _fixed(12, 31)),
    "Epiphany": ("epiphany|three kings day", _fixed(1, 6)),
    "Burns Night": ("burns night", _fixed(1, 25)),
    "Australia Day": ("australia day", _fixed(1, 26)),
    "Groundhog Day": ("groundhog[s] day", _fixed(2, 2)),
    "Valentine's Day": ("[st|saint] (valentine[s] day|valentines)", _fixed(2, 14)),
    "St David's Day": ("(st|saint) david[s] day", _fixed(3, 1)),
    "Women's Day": ("[international] womens day", _fixed(3, 8)),
    "St Patrick's Day": ("(st|saint) (patrick[s]|paddy[s]|patty[s]) day", _fixed(3, 17)),
    "April Fools' Day": ("april fool[s] [day]", _fixed(4, 1)),
    "Tax Day": ("tax day", _fixed(4, 15)),
    "Flag Day": ("flag day", _fixed(6, 14)),
    "Midsummer Day": ("midsummer[s] day", _fixed(6, 24)),
    "All Souls' Day": ("all souls day", _fixed(11, 2)),
    "Kwanzaa": ("kwanzaa", _fixed(12, 26)),
    "Twelfth Night": ("twelfth night", _fixed(1, 5)),
    "Arbor Day": ("arbor day", _nth(-1, _FRIDAY, 4)),
    "Lent": ("[the] (first day|start|beginning) of lent", _easter(-46)),
    "Orthodox Easter Monday": ("orthodox easter monday", _easter(1, orthodox=True)),
    "Orthodox Christmas": ("orthodox christmas [day]", _fixed(1, 7)),
    "Purim": ("purim", _listed("IL", "Purim")),
    "Shavuot": ("shavuot", _listed("IL", "Shavuot")),
    "Sukkot": ("sukkot", _listed("IL", "Sukkot")),
    "Earth Day": ("earth day", _fixed(4, 22)),
    "St George's Day": ("(st|saint) george[s] day", _fixed(4, 23)),
    "Anzac Day": ("anzac day", _fixed(4, 25)),
    "May Day": ("may day|[international] workers day", _fixed(5, 1)),
    "Cinco de Mayo": ("cinco de mayo", _fixed(5, 5)),
    "Juneteenth": ("juneteenth", _fixed(6, 19)),
    "Canada Day": ("canada day", _fixed(7, 1)),
    "Independence Day": ("independence day", _by_country(_fixed(7, 4), IN=_fixed(8, 15))),
    "Bastille Day": ("bastille day", _fixed(7, 14)),
    "Halloween": ("halloween [day]|all hallows eve", _fixed(10, 31)),
    "All Saints' Day": ("all saints day", _fixed(11, 1)),
    "Bonfire Night": ("bonfire night|guy fawkes (night|day)", _fixed(11, 5)),
    "Remembrance Day": ("(remembrance|armistice|veterans) day", _fixed(11, 11)),
    "St Andrew's Day": ("(st|saint) andrew[s] day", _fixed(11, 30)),
    "Christmas Eve": ("(christmas|xmas) eve", _fixed(12, 24)),
    "Christmas Day": ("(christmas|xmas) [day]", _fixed(12, 25)),
    "Boxing Day": ("boxing day|(st|saint) stephen[s] day", _fixed(12, 26)),
    "Shrove Tuesday": ("(shrove|pancake|fat) tuesday|pancake day|mardi gras", _easter(-47)),
    "Ash Wednesday": ("ash wednesday", _easter(-46)),
    "Mothering Sunday": ("mothering sunday", _MOTHERING_SUNDAY),
    "Palm Sunday": ("palm sunday", _easter(-7)),
    "Maundy Thursday": ("(maundy|holy) thursday", _easter(-3)),
    "Good Friday": ("(good|holy) friday", _easter(-2)),
    "Easter Saturday": ("(easter|holy) saturday|easter eve", _easter(-1)),
    "Easter Sunday": ("easter [sunday|sun|day]", _easter()),
    "Easter Monday": ("easter (monday|mon)", _easter(1)),
    "Ascension Day": ("ascension (day|thursday)", _easter(39)),
    "Pentecost": ("pentecost|whitsun|whit sunday", _easter(49)),
    "Whit Monday": ("(whit|pentecost) monday", _easter(50)),
    "Trinity Sunday": ("trinity sunday", _easter(56)),
    "Corpus Christi": ("corpus christi", _easter(60)),
    "Orthodox Easter": ("orthodox easter [sunday]", _easter(orthodox=True)),
    "Orthodox Good Friday": ("orthodox (good|great) friday", _easter(-2, orthodox=True)),
    "Martin Luther King Day": (
        "(mlk|[dr] martin luther king) [jr|junior] day",
        _nth(3, _MONDAY, 1),
    ),
    "Presidents' Day": ("president[s] day|washingtons birthday", _nth(3, _MONDAY, 2)),
    "Mother's Day": (
        "mother[s] day",
        _by_country(_nth(2, _SUNDAY, 5), GB=_MOTHERING_SUNDAY, IE=_MOTHERING_SUNDAY),
    ),
    "Memorial Day": ("memorial day", _nth(-1, _MONDAY, 5)),
    "Father's Day": (
        "father[s] day",
        _by_country(_nth(3, _SUNDAY, 6), AU=_SEPTEMBER_SUNDAY, NZ=_SEPTEMBER_SUNDAY),
    ),
    "Labor Day": ("(labor|labour) day", _by_country(_nth(1, _MONDAY, 9), NZ=_nth(4, _MONDAY, 10))),
    "Columbus Day": ("(columbus|indigenous peoples) day", _nth(2, _MONDAY, 10)),
    "Remembrance Sunday": ("remembrance sunday", _nth(2, _SUNDAY, 11)),
    "Thanksgiving": (
        "(thanksgiving|thanks giving) [day]",
        _by_country(_THANKSGIVING, CA=_nth(2, _MONDAY, 10)),
    ),
    "Black Friday": ("black friday", _after(_THANKSGIVING, 1)),
    "Cyber Monday": ("cyber monday", _after(_THANKSGIVING, 4)),
    "Lunar New Year": ("(chinese|lunar) new year[s] [day]", _listed("SG", "Chinese New Year")),
    "Diwali": ("diwali|deepavali", _listed("IN", "Diwali")),
    "Holi": ("holi", _listed("IN", "Holi")),
    "Eid al-Fitr": ("eid (al|ul) fitr", _listed("AE", "Eid al-Fitr")),
    "Eid al-Adha": ("eid (al|ul) adha", _listed("AE", "Eid al-Adha")),
    "Passover": ("passover|pesach", _listed("IL", "Pesach")),
    "Rosh Hashanah": ("rosh (hashanah|hashana)", _listed("IL", "Rosh Hashanah")),
    "Yom Kippur": ("yom kippur", _listed("IL", "Yom Kippur")),
    "Hanukkah": ("hanukkah|hanukah|chanukah", _listed("IL", "Hanukkah")),
    "the public holiday": ("[the] [next] (bank|public|federal) holiday [monday]", _public()),
    "the May bank holiday": ("[the] [early] may [day] bank holiday", _public(5)),
    "the spring bank holiday": ("[the] (spring|late may) bank holiday", _nth(-1, _MONDAY, 5)),
    "the August bank holiday": ("[the] (august|summer) bank holiday", _public(8)),
}

holiday_name: Rule[str] = words({wording: name for name, (wording, _) in _HOLIDAYS.items()})


def find_holiday_dates(name: str, year: int, country: str) -> list[date]:
    return _HOLIDAYS[name][1](year, country)
