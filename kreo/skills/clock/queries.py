"""Reads questions about the time and the date."""

from typing import Any

from kreo.language.durations import duration, unit
from kreo.language.rules import Rule, either, free_text, phrase, repeated, words
from kreo.language.tokens import Span
from kreo.language.when import When, any_when, combine, names
from kreo.language.when.days import stretch, working_day
from kreo.language.when.model import Holiday, NthDay, RelativeDay, ShiftedDay, Weekday
from kreo.language.wording import WEEKDAY_NAMES
from kreo.skills.clock.query import Kind, Query
from kreo.skills.questions import asked
from kreo.skills.whereabouts import HERE, dated, place_name

timed: Rule[When] = any_when.where(lambda when: bool(when.clocks) and not when.repeat)
unit_asked: Rule[str] = either(
    working_day.means("working day"), unit, phrase("sleeps|nights").means("day")
)
_in_days = duration.where(lambda length: not length.seconds)
_later = either(
    phrase(
        "(after|in) [another] {by} [time|from now]", "{by} (from now|away|off|ahead)", by=duration
    ).build(lambda by: When(offset=by)),
    phrase("{by} ago", by=duration).build(lambda by: When(offset=-by)),
)
_moved = phrase(
    "{base} {way} {by}", base=dated, way=words({"+|plus": 1, "-|minus": -1}), by=_in_days
).build(lambda base, way, by: base.day and When(day=ShiftedDay(base=base.day, by=by * way)))

_SLOTS: dict[str, Rule[object]] = {
    "place": place_name,
    "other": place_name,
    "when": either(dated, _later, _moved),
    "end": dated,
    "clock": timed,
    "day": dated,
    "unit": unit_asked,
    "now": phrase("[right|just] now|at (the|this) moment|currently|at present|atm|exactly|today"),
    "the": phrase("[the] [current|exact|local|correct|right|present|actual|full]"),
    "zone": phrase("time zone[s]|timezone[s]"),
    "date": phrase(
        "date|day [of [the] (week|month|year)]|weekday|month|year",
        "(day|date|month) [month] and (date|day|month|year)",
    ),
    "whats": phrase("what's|what'll [be]|what (was|will|would) [be]|which is"),
    "what": phrase("what|which"),
    "it_is": phrase("is it|it is|it's|(will|would) it be|it (will|would) be|was it|it was"),
    "until": phrase("until|till|til|untill|to|before"),
    "left": phrase("[is it|is there|are there|is|are|do (i|we) have] [left|to go|remaining]"),
    "clocks": phrase("[the] clock[s]|the time"),
    "dst": phrase("daylight saving[s] [time]|dst|[british] summer time|bst"),
}


def _rule(
    kind: Kind, *wordings: str, slots: dict[str, Any] | None = None, **fixed: object
) -> Rule[Query]:
    def make(said: dict[str, Any], span: Span) -> Query:
        fields = {name: said[name] for name in said.keys() & Query.model_fields.keys()}
        if "clock" in said:
            fields["when"] = combine(said["clock"], said["day"]) if "day" in said else said["clock"]
        is_past = not {"was", "did", "fell", "last"}.isdisjoint(span.words)
        return Query.model_validate({"kind": kind, "is_past": is_past, **fields, **fixed})

    return phrase(*wordings, **(_SLOTS | (slots or {}))).map_span(make)


_time = either(
    _rule(
        "time",
        "[{whats}] {the} time [{now}]",
        "what time [of day] {it_is} [getting to be] [{now}]|what time [now]"
        "|what the time is [{now}]",
        "(have|know|got) the time|time check|the time is what|what does the clock say"
        "|(how late|when) is it [{now}]",
        "[{whats}] [today's|{the}] (time and date|date and time|day and time) [{now}|of today]",
    ),
    _rule(
        "time", "what time {it_is} {when}", "{whats} the time [be] {when}", slots={"when": _later}
    ),
    _rule(
        "time",
        "[{whats}] {the} time [{now}] [over|out] (in|at|for|of) {place} [{now}]",
        "(what time|{whats} the time) [is] [over] in {place} [{now}]",
        "[if (i'm|i was|i were|you're)] in {place} ({whats} {the} time|what time {it_is}) [{now}]",
        "(what|how late) [time] {it_is} [{now}] in {place} [{now}]",
        "what the time is [{now}] in {place} [{now}]",
        "what (time (do they have|have they got|are they on)|times it) [over] in {place} [{now}]",
        "is it [still|already] (morning|afternoon|evening|night [time]|daytime|late|early|noon"
        "|midnight|tomorrow|yesterday) [yet|already] in {place} [yet]",
        "{whats} {the} {place} time [{now}]",
    ),
    _rule(
        "time", "[{the}] {place} [local] time [{now}]|{the} time [{now}] {place}", evidence="weak"
    ),
)
_shifted_clock = either(
    phrase("{base} {way} {by}", base=timed, way=words({"+|plus": 1, "-|minus": -1}), by=duration),
    phrase(
        "{by} {way} {base}", base=timed, way=words({"after|from": 1, "before": -1}), by=duration
    ),
).build(lambda base, way, by: base.but(shift=by * way) if by.is_elapsed else None)
_time |= _rule(
    "time", "[{whats}|what time (is|{it_is})] {when}", slots={"when": _shifted_clock}
).map_span(
    lambda query, span: (
        query if span.words[0].startswith("wh") or {"+", "plus", "minus"} & {*span.words} else None
    )
)
_plainly_time = _rule("time", "what time [of day] {it_is} [{now}] [over|out] in {place} [{now}]")
_FROM = "{clock} [{day}] [[in] {place}] [{day}]"
_convert = _rule(
    "convert",
    f"[{{whats}}|convert|change|(what time|when) (is|would|will)] {_FROM} [be|is|is what [time]]"
    " (in|to|into|in to|for) {other} [{day}]",
    f"[{{whats}}|convert|(what time|when) (is|would|will)] {_FROM} [be|is what [time]] {{home}}"
    f" [{{day}}]",
    f"(when's|what time's) {_FROM} [(in|for) {{other}}|{{home}}] [{{day}}]",
    f"[if|when|given|now] (it's|it's currently) {_FROM} (what time {{it_is}}|{{whats}} the time"
    "|what time is that|what about [the time]) [in|for] {other}",
    f"[{{occasion}}] {_FROM} [so] (what's that|(what time|when) (is|would|will) (that|it) [be])"
    f" [[in|for] {{other}}]",
    "(what time {it_is}|{whats} the time) [in|at] {other} (when|if) (it's|(our|my) time is) "
    + _FROM,
    f"what time {{it_is}} [in] {{other}} at {_FROM}",
    f"what time {{it_is}} at {_FROM} in {{other}}",
    f"if i (call|ring|phone) [{{who}} in] {{other}} at {_FROM}"
    f" (what time {{it_is}}|{{whats}} the time) [over] there",
    slots={
        "home": phrase("[over] here|(my|our|local) time|for (me|us)"),
        "occasion": phrase(
            "(i have|i've got|we have|there's|my|the|our) {what} [is|starts|begins|kicks off]",
            what=free_text.where(lambda span: len(span.words) <= 4),
        ),
    },
).map(lambda q: q if q.other else q.model_copy(update={"other": HERE}))
_difference = _rule(
    "difference",
    "[{whats}] [the] (time [zone]|timezone|hour[s]) difference [is] (between|from) {place}"
    " (and|to) {other} [is what|{now}]",
    "[{whats}] [the] time difference (with|to|in|for|from) {other}",
    "how many hours [of] [time] (difference|apart) [is there|are there|is|are] [between] {place}"
    " and {other}",
    "(how many hours|how far) (ahead|behind|ahead or behind) is {other} [(of|from|than) {place}]",
    "(how many hours|how far) (ahead of|behind) {place} is {other}",
    "(how many hours|how far) is {other} (ahead [of]|behind) [{place}]",
    "is {other} ahead [of] or behind [{place}]",
    "convert ([the] [current] time from {place}|{place} time) (to|into|in to) {other}",
    "[{whats}] [the] time [{now}] in {other} compared (to|with) {place}",
)
_zone = either(
    _rule("zone", "{what} {zone} (am i|are we) [in|on]|[{whats}] (my|our|the [current]) {zone}"),
    _rule(
        "zone",
        "{what} {zone} (is|does|is used in|is it in|do they use in|are they (in|on) in) {place}"
        " [in|on|use|have]",
        "[in] {what} {zone} [is] {place} [is in|is on|uses|has]",
        "[{whats}|what] {the} {zone} [is] (of|for|in|that) {place} [is] [in|what]",
        "[{whats}] the {zone} {place} (is in|uses)",
        "[{whats}|what] {place} {zone} [is] [what]|{place} is in {what} {zone}",
        "[if (i'm|you're)] (in|for) {place}"
        " ({whats} the {zone}|what {zone} (is it|am i|are you) [in])",
    ),
    _rule(
        "rezone",
        "(change|switch|set|convert|update) [my|the|this|your] {zone} [{rest}]",
        "(change|switch|set) [(my|the|this|your) (clock|time)] to {other} ({zone}|time)",
        "(change|switch) (my|the|this|your) clock to {other}",
    ),
)
_way = words({"forward[s]|ahead|start[s]|begin[s]": "forward", "back|end[s]|finish": "back"})


def _add_direction(query: Query, span: Span) -> Query:
    if "hour" not in span.words:
        return query
    return query.model_copy(update={"direction": "forward" if "lose" in span.words else "back"})


_change = _rule(
    "change",
    "(when|{what} (day|date)) [do|does|will|did|are] {clocks} [next|last] (change|changing"
    "|(go|going|move|spring|fall|turn) {direction}) [next|again|this year] [in {place}]",
    "when (do|should) (i|we) (change|put|turn|set) the clocks [{direction}]",
    "when do (i|we) (lose|gain|get) (an|the|that) [extra] hour [back|of sleep|in bed]",
    "when (is|does|will|did) {dst} [{direction}] [this year] [in {place}]",
    "[when's] [the] [next] clock[s] change [in {place}]",
    "(do|are|have) the clocks (change|changing|changed|(go|going|gone) {direction})"
    " [soon|yet|tonight|this (weekend|week|month)] [in {place}]",
    slots={"direction": _way},
).map_span(_add_direction)

_named_day = dated.where(lambda when: isinstance(when.day, Holiday | NthDay | ShiftedDay))
_owner: Rule[When] = either(
    words({"todays": 0, "tomorrows": 1, "yesterdays": -1}).map(
        lambda days: When(day=RelativeDay(days=days))
    ),
    words({f"{name}s": n for n, name in enumerate(WEEKDAY_NAMES)}).map(
        lambda n: When(day=Weekday(weekday=n))
    ),
)
_date = either(
    _rule(
        "date",
        "{what} (weekday|day of the week) (is it|will it be) [on]|{what} day (will it be|is it on)",
        refers_back=True,
        evidence="weak",
    ),
    _rule(
        "date",
        "{what} {date} ({it_is}|are we [in|on]) [{now}] [in {place}]|{what} date",
        "[{whats}] {the} date [{now}] [in {place}]|what the {date} is [{now}]",
        "{whats} {the} {date} [{now}]|current {date}|(what's|what day is) today",
        "is (it|today) {weekdays} [today|yet]",
        slots={"weekdays": repeated(names.weekday, phrase("or"))},
    ),
    _rule(
        "date",
        "[on] {what} {date} ({it_is}|is|was|(will|would) [be]|does|did) {when}"
        " [be|(fall|land) [on]|is|be on|on] [this (year|month)]",
        "{what} {date} {when} (is|was|(is|falls|lands) on|will be)",
        "[{whats}|what] {the} {date} [be|is|will be|going to be] [for|of] {when} [falls on|be]",
        "{when} (what {date} ({it_is}|(is|will) that [be])|{whats} the {date} [be])",
        "{when} (is|was|(is|falls|lands|comes) on) {what} {date}",
        "when {it_is} {when}",
    ),
    _rule("date", "[{whats}|what] {when} [actual] {date} [is|be] [what]", slots={"when": _owner}),
    _rule(
        "date",
        "(when's|when (was|does|will)|{whats}) {when} [fall|be] [this year]",
        slots={
            "when": either(
                _named_day,
                _later.where(lambda w: not (w.offset and w.offset.seconds)),
                _moved,
                # "What's on Easter Monday" asks for the agenda.
            ).map_span(lambda when, span: None if span.words[0] in ("on", "for") else when)
        },
    ),
    _rule(
        "date",
        "{what} {date} (is|was|will|would|does) (that|it) [be|fall on|on|then]",
        "what's that as a date|what's the {date} (of|for|on) that|{what} (days|dates)"
        " (that|it) [then|on]",
        refers_back=True,
    ),
)
_occasion_on: Rule[When] = phrase(
    "(my|our|the) {what} {when}",
    what=free_text.where(lambda span: len(span.words) <= 3),
    when=dated.map_span(lambda when, span: when if span.words[0] == "on" else None),
).slot("when")
_count = either(
    _rule(
        "until",
        "(how many {unit}|how long|how much (time|longer)|[the] number of {unit}|{unit}) {left}"
        " {until} {when}",
        "(how many {unit}|how far|how long) (away|off) is {when}|how far is {when} (away|off)",
        "(count down|countdown) [the days] to {when}",
        slots={"when": either(dated, timed, _occasion_on)},
    ),
    _rule(
        "until",
        "(how many {unit}|how long) {left} (in|of) {when}",
        "how many {unit} [are] left {when}",
        slots={"when": stretch.map(lambda found: When(day=found.but(edge="end")))},
    ).map_span(lambda query, span: query if {"left", "remaining"} & {*span.words} else None),
    _rule(
        "until",
        "(how many {unit}|how long) {left} {until} (then|that)",
        "(how many {unit}|how long|how far) [away|off] is (that|it) [away|off|from now]",
        refers_back=True,
    ),
    _rule(
        "since",
        "(how many {unit}|how long|[the] number of {unit}|{unit})"
        " [has it been|is it|(have|has) (passed|gone by|there been)] since {when}",
        "(how many {unit}|how long) ago (was|is) {when}",
        "how old (am i|is someone|would i be) [if i was] born [on|in] {when}",
    ),
    _rule(
        "between",
        "(how many {unit}|how long|[{whats}] [the] number of {unit}|{unit})"
        " [is it|is there|are there|are] (between|from) {when} (and|{until}) {end}",
        slots={
            "when": either(dated, timed, phrase("now").means(When())),
            "end": either(dated, timed),
        },
    ),
)
_year = stretch.where(lambda found: found.unit == "year").map(lambda found: When(day=found))
_calendar = either(
    _rule(
        "week",
        "{what} week [number|of the year] ({it_is}|is this|are we (in|on)) [{now}]",
        "[{whats}] [{the}|this week's] week number [{now}|(for|of) {when}]",
        "{what} week [number|of the year] (is|does) {when} [in|fall in]",
    ),
    _rule(
        "leap",
        "(is|was|will) (it|this|{when}) [be] a leap year [{when}]|[when's] [the] next leap year",
        slots={"when": _year},
    ),
    _rule(
        "length",
        "how many days [are [there]|were there|is it] [in] {when}|how many days does {when} have",
        slots={
            "when": stretch.where(lambda found: found.unit in ("month", "year")).map_span(
                lambda found, span: (
                    None
                    if len(span.words) == 1 and not (found.month or found.year)
                    else When(day=found)
                )
            )
        },
    ),
)

query: Rule[Query] = asked(
    either(_time, _plainly_time, _date, _count, _calendar, _change, _difference, _zone, _convert)
)
#: Tried last, so that a place that isn't known gets an answer that says so.
unknown_place: Rule[Query] = asked(_plainly_time).map(
    lambda found: found.model_copy(update={"evidence": "plain"})
)
#: "90 days from today" and "100 days ago", with no question around them.
bare_date: Rule[Query] = either(dated, _moved).map_span(
    lambda when, span: (
        Query(kind="date", when=when)
        if {"from", "ago", "after", "before", "plus", "+", "minus", "today"} & {*span.words[1:]}
        and (isinstance(when.day, ShiftedDay) or (when.offset and not when.offset.is_elapsed))
        else None
    )
)
