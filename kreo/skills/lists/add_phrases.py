"""The ways to start a list, and to put things on one."""

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from kreo.language.rules import Rule, Slots, free_text, one_of, phrase
from kreo.language.tokens import Sentence, Span
from kreo.skills.declaration import Arguments
from kreo.skills.lists.items import is_staple, split_items, things
from kreo.skills.lists.names import (
    UNNAMED,
    bare_name,
    list_name,
    short_list_name,
)
from kreo.skills.quotes import read_words
from kreo.skills.tasks.matching import is_past_form
from kreo.skills.tasks.vocabulary import wording


class Addition(Arguments):
    items: str = Field(default="", description="The things to add, in the user's words.")
    list: str = Field(default="", description="The list's name, if one was said.")
    starts: SkipJsonSchema[bool] = False
    """A new list was asked for, even an empty one."""
    unsure_name: SkipJsonSchema[bool] = False
    """The word "list" wasn't said, so the name must be one that is known."""
    unsure_items: SkipJsonSchema[bool] = False
    """No list was mentioned at all."""
    hinted: SkipJsonSchema[bool] = False
    """It was only news, such as "we're out of milk", so it is asked about first."""


_NOT_ITEMS = frozenset(("list", "everything", "contact"))
_SOMETHING = phrase(
    "[a|an|this|that|one|another|some|these|a few] [new|more] (item[s]|thing[s]|entry|stuff)",
    "something [else|new]|this|that|it|them|these|those|some|more",
)
_SLOTS: dict[str, Rule[object]] = {
    "items": free_text.where(lambda span: _NOT_ITEMS.isdisjoint(span.words)).map(
        lambda span: span.text
    ),
    "things": things,
    "name": list_name,
    "short": short_list_name,
    "bare": bare_name,
    "wish": one_of("wishlist"),
    "TOO": phrase("too|as well|also|again|for (me|later|today|tomorrow|this week|next time)|now"),
    "WANTING": phrase(
        "(i'm|we're|i've|we've|i|we) [just|all|nearly|almost|completely] [run|ran|running]"
        " (out of|low on|short (of|on))|[running] (out of|low on)|there's no [more]|no more",
        "(i|we) [also|still|really] (need|want|could (use|do with)) [to (buy|get|pick up)]",
        "(i|we) (have|got|must|gotta) [to] (buy|get|pick up)|(i|we) (have no|don't have any)|need",
        "[i|we|i've|we've] [just] (used [up]|finished|ate|eaten|drank|had) the last [of]",
        "[i|we|i've|we've] [just] (used up|finished [off])",
    ),
    "SO": phrase("[so|and|-] [please|(can|could|would|will) you] [please|just]"),
    "THEM": phrase("it|them|that|those|these|some [more]|more|both|one"),
    "NEW": phrase(
        "(start|make|create|begin|set up|open|add|build|do|(i|we) (need|want)|i'd like) [me|up]"
        " (a|an)"
        " [new|fresh|brand new|blank|empty]|[start|make|create|open|add] new"
        "|(start|make|create) another",
        "create|start",
    ),
    "WITH": phrase("with|containing|including|that has|and (add|put [on|in]|include)|add|-"),
    "ON_IT": phrase("(on|in|to) (it|there)"),
}


_LACK = wording(
    "{WANTING} {things} [again] {SO}",
    "{things} (is|are|has|have) [all|nearly|almost] ([running] low|run out|gone|finished) {SO}",
    **_SLOTS,
)


def _make(said: Slots, span: Span, **fixed: bool) -> Addition:
    items = said.get("items") or said.get("things", "")
    name = said.get("name") or said.get("short") or said.get("wish") or said.get("bare", UNNAMED)
    if _SOMETHING.whole(Sentence(items)) is not None:
        items = _find_lacking(span)
    return Addition(items=items, list=name, unsure_name="short" in said, **fixed)


def _find_lacking(span: Span) -> str:
    """What "it" is in "we've run out of rice, so put it on the list"."""
    before = read_words(span.source.text[: span.source.tokens[span.start].start])
    found = (one for one in _LACK.find_all(before) if one.end == len(before))
    return next((one.value["things"] for one in found), "")


def _rule(*wordings: str, **fixed: bool) -> Rule[Addition]:
    return wording(*wordings, **_SLOTS).map_span(lambda said, span: _make(said, span, **fixed))


_REST_OF_ITEMS = wording(
    "[and|&|plus] {things} [{TOO}] {ONTO} ({name}|{short})", "[and|&|plus] {things} {TOO}", **_SLOTS
)


def _is_whole(addition: Addition, span: Span) -> Addition | None:
    """ "Add socks" is no request of its own in "add socks and boots to the packing list"."""
    after = Sentence(span.source.text[span.source.tokens[span.end - 1].end :])
    return None if _REST_OF_ITEMS.matches(after) else addition


def _after_colon(addition: Addition, span: Span) -> Addition | None:
    marks = (
        token.after for token in span.source.tokens if token.word in ("list", addition.list.lower())
    )
    is_marked = any(":" in mark for mark in marks) or "-" in span.words
    return addition if is_marked or all(map(is_staple, split_items(addition.items))) else None


def _if_plain(addition: Addition, span: Span) -> Addition | None:
    """With no verb, "Sam wants red wine on the list" would be read as one long item."""
    items = [Sentence(item).words for item in split_items(addition.items)]
    is_short = all(len(words) <= 3 and not any(map(is_past_form, words[1:])) for words in items)
    return addition if is_short and "?" not in span.source.tokens[-1].after else None


PHRASES = (
    _rule(
        "{NEW} [{bare}] list [for me]|{NEW} {wish}"
        "|{NEW} list (called|named|titled|for [my|the]) {bare}",
        "{NEW} ({bare} list|list (called|named|titled|for [my|the]) {bare}) {WITH} {items}"
        " [{ON_IT}]",
        "[start|make|create] [a] new list [of|-] {bare}|(start|begin|keep) a list of {bare}",
        "(start|make) (my|the) {bare} list [{WITH} {items} [{ON_IT}]]",
        starts=True,
    ),
    _rule(
        "{NEW} ({bare} list|list (called|named|for [my|the]) {bare}) [of] {things}", starts=True
    ).map_span(_after_colon),
    _rule(
        "(write|jot|note|put|mark) down {items} ({ONTO}|for) ({name}|{short})",
        "{WANTING} {things} {SO} {PUT} {ONTO} ({name}|{short})",
        "{WANTING} {things} {SO} {PUT} {THEM} {ONTO} ({name}|{short})",
        "[remember to|don't forget to|make sure to] {PUT} [in|on] {items} [{TOO}] [back|down]"
        " {ONTO}"
        " ({name}|{short}) [{TOO}]",
        "{PUT} (the following|these) [items|things] {ONTO} {name} {items}",
        "{PUT} {ONTO} {name} [{items}]|{PUT} {ONTO} {short} {things}",
        "[{ONTO}|for] {name} [please] {PUT} {items}|({ONTO}|for) {name} {WANTING} {things}",
        "(update|edit|amend) {name} (with|to include|by adding|and add) {items}",
        "[i|we] [also] (need|want) {things} [added|adding|put|to be (added|put)] {ONTO} {name}",
        "(i'd like|(can|could) (i|we) (have|get)|get) {things} [added|put] {ONTO} {name}",
        "{things} (need[s] to|should|has to|can|must) (go|be [added|put]) {ONTO} {name}",
        "make sure [that] {things} (is|are|goes|go|gets) {ONTO} {name}",
        "{name} needs {things} [{ON_IT}]",
        "(put|write|jot) {things} down (for|under) ({name}|{short})",
    ),
    _rule("{things} [{TOO}] (to|on|onto|for) {name} [{TOO}]", "{things} to {short}").map_span(
        _if_plain
    ),
    _rule("({name}|{short}) [-] {things}").map_span(_after_colon),
    _rule(
        "add {things} [{TOO}|{ON_IT}]|(put|stick|pop|chuck) {things} (on|down|{ON_IT}) [{TOO}]",
        unsure_items=True,
    ).map_span(_is_whole),
    _rule("{WANTING} {things} {SO} (add|put) {THEM} [on|down]", unsure_items=True),
    _rule("{WANTING} {things} [{TOO}]", hinted=True).map_span(
        lambda addition, span: (
            addition if len(span.words) == len(read_words(span.source.text)) else None
        )
    ),
)
FRAGMENT: Rule[str] = wording(
    "[oh] (and|also|plus|&|+) [also|maybe|then] [{WANTING}] {things} [{TOO}]",
    "{things} (too|as well)|{WANTING} {things} [{TOO}]|don't forget {things}",
    **_SLOTS,
).slot("things")
THINGS_ALONE: Rule[str] = wording("{things} [{TOO}]", **_SLOTS).slot("things")


NAME_ANSWER: Rule[str] = wording(
    "[call it|name it|it's [for|called]|for] [the|my] {bare} [list]", **_SLOTS
).slot("bare")
