"""Splits a calendar file into components and their properties.

icalendar reads the lines. Its own tree is not used: it would parse every attendee and description,
and it remembers one file's time zones when it reads the next.
"""

import codecs
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from icalendar.parser import Contentline, unescape_backslash

from kreo.domain.errors import InvalidInputError

_WANTED = frozenset(
    """ACTION CALSCALE COMPLETED DTEND DTSTART DUE DURATION EXDATE EXRULE METHOD RDATE RECURRENCE-ID
    RRULE SEQUENCE STATUS SUMMARY TRIGGER TZID TZOFFSETFROM TZOFFSETTO UID X-KREO-KIND X-KREO-LIST
    X-KREO-STATUS X-WR-TIMEZONE""".split()  # noqa: SIM905
)
_NAME = re.compile(r"\s*([A-Za-z][\w-]*) *([;:])")
_MAX_DEPTH = 20


@dataclass(frozen=True)
class Property:
    name: str
    value: str
    parameters: Mapping[str, object] = field(default_factory=dict)

    def parameter(self, name: str) -> str:
        value = self.parameters.get(name, "")
        # An unquoted zone such as "Amsterdam, Berlin" is read as a list.
        return (",".join(value) if isinstance(value, list) else str(value)).strip()


@dataclass
class Component:
    name: str
    properties: dict[str, list[Property]] = field(default_factory=dict)
    children: list["Component"] = field(default_factory=list)

    def all(self, name: str) -> list[Property]:
        return self.properties.get(name, [])

    def first(self, name: str) -> Property | None:
        return next(iter(self.all(name)), None)

    def text(self, name: str) -> str:
        found = self.first(name)
        return found.value if found else ""

    def walk(self, *names: str) -> Iterator["Component"]:
        for child in self.children:
            if child.name in names:
                yield child
            yield from child.walk(*names)


def read_calendars(data: bytes, warnings: list[str]) -> list[Component]:
    """Each VCALENDAR, and one more for any entries that stand outside them."""
    stack = [Component("")]
    for line in _read_lines(data):
        match = _NAME.match(line)
        name = match[1].upper() if match else ""
        if name in ("BEGIN", "END"):
            _open_or_close(stack, name, line.partition(":")[2].strip().upper())
        elif match and name in _WANTED and len(stack) > 1:
            found = _read_property(name, match[2] + line[match.end() :])
            if found.value:
                stack[-1].properties.setdefault(name, []).append(found)
    top = stack[0].children
    if not any(one.name in ("VCALENDAR", "VEVENT", "VTODO") for one in top):
        problem = "is not a calendar: it has no BEGIN:VCALENDAR" if data.strip() else "is empty"
        raise InvalidInputError(f"The file {problem}.")
    if len(stack) > 1:
        if stack[-1].name != "VCALENDAR":
            raise InvalidInputError(f"The file is cut short: a {stack[-1].name[:40]} has no END.")
        warnings.append("The file has no END:VCALENDAR, so it may be cut short.")
    loose = Component("VCALENDAR", children=[one for one in top if one.name != "VCALENDAR"])
    return [*(one for one in top if one.name == "VCALENDAR"), loose]


def _read_lines(data: bytes) -> list[str]:
    if data.startswith(b"PK\x03\x04"):
        raise InvalidInputError("The file is a zip archive. Unzip it, and import the .ics inside.")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = data.decode("utf-16", errors="replace").encode("utf-8")
    # Unfolded as bytes, since some programs fold in the middle of a character.
    lines = b"\n".join(filter(None, data.replace(codecs.BOM_UTF8, b"").splitlines()))
    data = lines.replace(b"\n ", b"").replace(b"\n\t", b"")
    try:
        text = data.decode("utf-8")
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    return text.rstrip("\0\x1a").split("\n")


def _open_or_close(stack: list[Component], word: str, name: str) -> None:
    if word == "BEGIN":
        if len(stack) > _MAX_DEPTH:
            raise InvalidInputError("The file is damaged: its parts begin and never end.")
        component = Component(name)
        stack[-1].children.append(component)
        stack.append(component)
    elif len(stack) > 1:
        inner = stack.pop()
        # A misspelt END does no harm. One that belongs to an outer part means that one is missing.
        if name != inner.name and any(outer.name == name for outer in stack):
            raise InvalidInputError(f"The file is damaged: a {inner.name[:40]} has no END.")


def _read_property(name: str, rest: str) -> Property:
    if rest.startswith(":"):
        return Property(name, unescape_backslash(rest[1:]).strip())
    # Outlook leaves names such as "(UTC+01:00) Amsterdam" unquoted, with their colon.
    rest = re.sub(r'^;TZID=([^";]*):(?=\d{8})', r';TZID="\1":', rest.replace(";;", ";"))
    try:
        _, parameters, value = Contentline(name + rest).parts()
    except ValueError:
        head, _, value = rest.rpartition(":") if name != "SUMMARY" else rest.partition(":")
        if "TZID" in head.upper() or (name != "SUMMARY" and not head):
            raise InvalidInputError(f"This line can't be read: {(name + rest)[:80]!r}.") from None
        return Property(name, unescape_backslash(value).strip())
    return Property(name, value.strip(), parameters)
