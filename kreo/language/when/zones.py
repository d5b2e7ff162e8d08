"""Rules for a time zone said after a time: "New York time", "EST", "UTC+2"."""

from collections.abc import Iterator
from datetime import tzinfo
from zoneinfo import ZoneInfo

from kreo.language.rules import Rule, Slots, either, phrase, token, words
from kreo.language.tokens import NUMERIC, Sentence, Span, word_set
from kreo.language.when.boundaries import CONNECTIVES, DETERMINERS
from kreo.language.when.context import TimeContext, UnclearError
from kreo.language.when.model import When

LOCAL = "local"

# People say "EST" all year round, so an abbreviation stands for its region's clocks.
_NAMED = words(
    {
        "(my|our|local) time": LOCAL,
        "utc|gmt|zulu|z|greenwich mean time": "UTC",
        "bst|(uk|british [summer]) time": "Europe/London",
        "cet|cest|central european [summer] time": "Europe/Paris",
        "eet|eest|eastern european [summer] time": "Europe/Athens",
        "est|edt|et|eastern [[standard|daylight] time]|east coast time": "America/New_York",
        "cst|cdt|ct|central [standard|daylight] time": "America/Chicago",
        "mst|mdt|mountain [standard|daylight] time": "America/Denver",
        "pst|pdt|pt|pacific [[standard|daylight] time]|west coast time": "America/Los_Angeles",
        "hst": "Pacific/Honolulu",
        "ist|indian [standard] time": "Asia/Kolkata",
        "sgt": "Asia/Singapore",
        "hkt": "Asia/Hong_Kong",
        "jst": "Asia/Tokyo",
        "kst": "Asia/Seoul",
        "awst": "Australia/Perth",
        "acst|acdt": "Australia/Adelaide",
        "aest|aedt": "Australia/Sydney",
        "nzst|nzdt": "Pacific/Auckland",
    }
)
#: The IANA database has fixed zones for whole hours only. These places never change their clocks.
_PART_HOURS = {
    "+3:30": "Asia/Tehran",
    "+4:30": "Asia/Kabul",
    "+5:30": "Asia/Kolkata",
    "+5:45": "Asia/Kathmandu",
    "+6:30": "Asia/Yangon",
    "+9:30": "Australia/Darwin",
}
_NOT_PLACES = (
    CONNECTIVES
    | DETERMINERS
    | word_set(
        """me some any same last first one more free spare quiet screen play story nap bath bed
        tea dinner lunch breakfast supper snack break home school work study reading family game
        night day morning afternoon evening check log track book have take spend find med meds
        medicine pill gym tummy time am pm oclock"""
    )
)
_MAX_PLACE_WORDS = 3


def _name_offset(sign: str, size: str) -> str:
    if len(size) == 4 and size.isdigit():
        size = f"{size[:2]}:{size[2:]}"
    said = sign + size.removesuffix(":00").lstrip("0")
    if said == sign:
        return "UTC"
    if said[1:].isdigit() and len(said) <= 3 and -12 <= int(said) <= 14:
        return f"Etc/GMT{-int(said):+}"
    return _PART_HOURS.get(said, f"UTC{said}")


def _read_place(sentence: Sentence, start: int) -> Iterator[tuple[str, int]]:
    for end in range(start + 1, min(start + _MAX_PLACE_WORDS, len(sentence)) + 1):
        last = sentence.tokens[end - 1]
        if last.kind != "word" or last.word in _NOT_PLACES or last.word.endswith("day"):
            return
        if sentence.word(end) == "time":
            yield Span(sentence, start, end).text, end + 1


def _read_stamp_offset(slots: Slots, span: Span) -> str | None:
    """Only after seconds is "-05:00" an offset, and not the end of a range."""
    is_stamp = span.source.word(span.start - 1).count(":") == 2 or slots["sign"] == "+"
    return _name_offset(**slots) if is_stamp and len(slots["size"]) in (4, 5) else None


_sign = words({"+|plus": "+", "-|minus": "-"})
_size = token(lambda found: found.word, [NUMERIC])
zone: Rule[str] = either(
    phrase("(utc|gmt) {sign} {size}", sign=_sign, size=_size).build(_name_offset),
    phrase("{sign} {size}", sign=_sign, size=_size).map_span(_read_stamp_offset),
    _NAMED,
    Rule(_read_place),
)


def load_zone(when: When, context: TimeContext) -> tzinfo:
    if when.zone in (None, LOCAL):
        return context.zone
    name = when.zone if when.zone == "UTC" or "/" in when.zone else context.find_zone(when.zone)
    if name is None:
        raise UnclearError(
            "unknown_zone",
            f"I don't know the time zone of {when.zone}. Shall I use your own?",
            when.but(zone=LOCAL),
        )
    return ZoneInfo(name)
