"""Days as pieces of a phrase, with the words around them: "on Friday", "tonight"."""

from kreo.language.durations import Duration
from kreo.language.rules import Rule, either, phrase, words
from kreo.language.tokens import Span
from kreo.language.when import names
from kreo.language.when.clocks import NOON, part_of_day
from kreo.language.when.days import (
    TODAY,
    anchor_day,
    direction,
    holiday,
    named_month,
    named_year,
    nth_day_alone,
    ordinal_date,
    placed_weekday,
    plain_weekday,
    relative_day,
    shifted_day,
    stepped_stretch,
    stretch_edge,
    sure_day,
    weekday_and_number,
)
from kreo.language.when.model import (
    CalendarDay,
    Clock,
    Day,
    RelativeDay,
    ShiftedDay,
    Stretch,
    Weekday,
    When,
)
from kreo.language.when.pieces import Piece, Strength, make_piece
from kreo.language.when.written_dates import (
    dashed_date,
    day_number,
    day_ordinal,
    dotted_date,
    slashed_date,
    worded_date,
)

_weekend: Rule[Day] = phrase("(at|on|over) the weekend").means(Stretch(unit="weekend"))
_ON = "(on|by|around|before|due [on|by]|(sometime|some time) [on]|later [on]|earlier|no later than)"


def _day_piece(template: str, rule: Rule[Day], strength: Strength) -> Rule[Piece]:
    return make_piece(
        phrase(f"{template} [at the latest]", day=rule).slot("day"),
        strength,
        lambda day: When(day=day),
    )


def _unless_verb(date: CalendarDay, span: Span) -> CalendarDay | None:
    """In "2 may be enough", May is no month."""
    is_verb = span.words[-1] == "may" and span.source.word(span.end) in ("be", "have", "not")
    return None if is_verb else date


def _unless_clock(year: Stretch, span: Span) -> Stretch | None:
    """Alone, "1945" and "twenty thirty" are times of day."""
    return year if span.words[0].startswith("20") or "thousand" in span.words else None


_tonight = either(
    words(
        {
            "[later|late|early] (tonight|tonite|2nite|2night)": When(day=TODAY, parts=("night",)),
        }
    ),
    phrase("last {part}|[the] previous {part}", part=part_of_day).build(
        lambda part: When(day=RelativeDay(days=-1), parts=(part,))
    ),
    phrase("[on] the {part} {way} {base}", part=part_of_day, way=direction, base=anchor_day).build(
        lambda part, way, base: When(
            day=ShiftedDay(base=base, by=Duration(days=way)), parts=(part,)
        )
    ),
    phrase(
        "[on] {day} {part}|this {part}",
        day=either(relative_day, placed_weekday, plain_weekday),
        part=words({"am": "morning", "pm": "afternoon"}),
    )
    .not_before(phrase("i"))
    .build(lambda part, day=TODAY: When(day=day, parts=(part,))),
    phrase("[later|early|earlier] this {part}", part=part_of_day).build(
        lambda part: When(day=TODAY, parts=(part,))
    ),
    phrase("[the] (next|following) {part}", part=part_of_day).build(
        lambda part: When(day=RelativeDay(days=1), parts=(part,))
    ),
    phrase("{day} lunch", day=either(relative_day, placed_weekday, plain_weekday))
    .not_before(phrase("with|is|at|for|in"))
    .build(lambda day: When(day=day, clocks=(NOON,))),
    phrase("[on|in] the {part} of {day}", part=part_of_day, day=anchor_day).build(
        lambda part, day: When(day=day, parts=(part,))
    ),
    phrase(
        "[at|by] [the] end of [the] {day}",
        day=either(relative_day, plain_weekday, placed_weekday),
    ).build(lambda day: When(day=day, clocks=(Clock(hour=23, minute=59, exact=True),))),
)
_number_alone: Rule[Day] = day_number.map(lambda number: CalendarDay(day=number))
_in_digits = phrase("the {day}", day=day_ordinal).map_span(
    lambda slots, span: CalendarDay(**slots) if span.words[1].isdigit() else None
)

_any_piece: Rule[Piece] = either(
    _day_piece(
        f"[{_ON}] {{day}}",
        either(shifted_day, sure_day, worded_date.map_span(_unless_verb)),
        Strength.SURE,
    ),
    _day_piece(f"{_ON} {{day}}", either(plain_weekday, weekday_and_number, holiday), Strength.SURE),
    _day_piece("[at|by|in|before|around] {day}", stretch_edge, Strength.SURE),
    _day_piece("{day}", _weekend, Strength.SURE),
    make_piece(phrase("[by] {when}", when=_tonight).slot("when"), Strength.SURE, lambda when: when),
    _day_piece("(in|by|during) {day}", named_month, Strength.LIKELY),
    _day_piece(f"{_ON} {{day}}", either(ordinal_date, slashed_date, dashed_date), Strength.LIKELY),
    _day_piece(
        "on (the {day}|{day})", day_ordinal.map(lambda n: CalendarDay(day=n)), Strength.LIKELY
    ),
    _day_piece("on {day}", dotted_date, Strength.LIKELY),
    _day_piece("on the {day}", _number_alone, Strength.LIKELY),
    _day_piece("(on|the) {day}", _number_alone, Strength.BARE),
    _day_piece("[at] {day}", holiday, Strength.LIKELY),
    _day_piece(
        "{day}",
        either(
            names.full_weekday.map(lambda n: Weekday(weekday=n)),
            weekday_and_number,
            _in_digits,
            slashed_date,
        ),
        Strength.LIKELY,
    ),
    _day_piece("[on] {day}", nth_day_alone, Strength.BARE),
    _day_piece("[of|in] {day}", either(stepped_stretch, named_month), Strength.BARE),
    _day_piece("(of|in) {day}", named_year, Strength.BARE),
    _day_piece("{day}", named_year.map_span(_unless_clock), Strength.BARE),
    _day_piece(
        "[of|in] (that|the same) {day}",
        phrase("week").means(Stretch(unit="week", offset=0)),
        Strength.BARE,
    ),
    _day_piece("[on] (that|the) {day}", phrase("day").means(TODAY), Strength.BARE),
    make_piece(
        phrase("(that|[the] same) {part}", part=part_of_day).slot("part"),
        Strength.BARE,
        lambda part: When(day=TODAY, parts=(part,)),
    ),
    _day_piece("{day}", either(plain_weekday, ordinal_date, dashed_date), Strength.BARE),
    _day_piece("{day}", day_ordinal.map(lambda n: CalendarDay(day=n)), Strength.BARE),
    _day_piece("{day}", phrase("[the] weekend").means(Stretch(unit="weekend")), Strength.BARE),
)


def _mark_subject(piece: Piece, span: Span) -> Piece:
    said = span.words
    refers_back = not {"following", "previous", "same", "that"}.isdisjoint(said) or (
        said[:2] == ("the", "next") and piece.when.day == RelativeDay(days=1)
    )
    if not refers_back or isinstance(piece.when.day, ShiftedDay):
        return piece
    return piece._replace(when=piece.when.but(from_subject=True))


_beside_subject = phrase(
    "[on] the {weekday} {which}",
    weekday=names.weekday,
    which=words({"after [that]": "coming", "before [that]": "last"}),
).build(lambda **said: Piece(When(day=Weekday(**said), from_subject=True), Strength.BARE))

day_piece: Rule[Piece] = either(_any_piece.map_span(_mark_subject), _beside_subject)
