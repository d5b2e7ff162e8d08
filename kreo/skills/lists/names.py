"""What a list is called."""

from kreo.language.rules import Rule, either, free_text, one_of, phrase
from kreo.language.tokens import Span, word_set
from kreo.skills.declaration import Context, Scene
from kreo.skills.tasks.matching import SMALL_WORDS, is_same_word, stem
from kreo.skills.tasks.vocabulary import wording
from kreo.store.database import Transaction
from kreo.tasks.lists import list_lists
from kreo.tasks.names import list_key

SHOPPING = "shopping"
#: Said for the list in hand: "add it to the list".
UNNAMED = ""

_FOR_SHOPPING = frozenset(map(stem, ("shopping", "grocery", "supermarket")))
_USUAL = _FOR_SHOPPING | frozenset(
    map(stem, ("packing", "wish", "reading", "bucket", "gift", "wishlist"))
)
#: Lists that other programs keep, and Kreo's own that are not named lists.
_NOT_NAMES = word_set(
    "contact contacts play song songs music favourite favourites favorite favorites mailing email "
    "block blocked waiting wait linked python friends podcast radio station spotify do todo dos "
    "todos task tasks chore chores errand errands job jobs reminder reminders alarm alarms agenda "
    "event events calendar list whats what new whole entire same other current price mail top"
    " long short full complete todays tomorrows"
)


_LONGEST_NAME = 3
_NOT_IN_NAMES = _NOT_NAMES | word_set(
    """my the to on off from is are what how why do does not dont i you me it add put show read
    clear delete remove make create start open check empty rename lists"""
)


_PURPOSES = word_set("read watch buy pack try visit see cook listen invite get")


def _read_name(span: Span) -> str | None:
    words = span.words
    if any({*token.after} & {*",:;"} for token in span.source.tokens[span.start : span.end - 1]):
        return None
    if words[-2:-1] == ("to",) and words[-1] in _PURPOSES:
        # "Books to read" is a name, though "milk to shopping" is not.
        words = (*words[:-2], words[-1] + "ing") if len(words) > 2 or span.start else words
    if len(words) > _LONGEST_NAME or not _NOT_IN_NAMES.isdisjoint(words):
        return None
    if not SMALL_WORDS.isdisjoint((words[0], words[-1])):
        return None
    # The word, unlike the text, has had its typos repaired.
    return words[0] if len(span.words) == 1 and is_usual(words[0]) else span.text


bare_name: Rule[str] = free_text.map(_read_name)

#: "the shopping list", "my list called books", "the list".
list_name: Rule[str] = either(
    wording("[{MY}|a [new]] [whole|entire] {name} list", name=bare_name),
    wording("[{MY}|a [new]] list (called|named|for|of) {name}", name=bare_name),
    wording("[{MY}] {name}", name=one_of("wishlist")),
    wording("{MY} [whole|entire|current] list|(that|this|a) list|list"),
).map(lambda said: str(said.get("name", UNNAMED)))

#: "shopping" or "the groceries", which is a list's name only if there is such a list.
short_list_name: Rule[str] = phrase("[my|the|our] {name}", name=bare_name).map(
    lambda said: str(said["name"])
)


def is_usual(name: str) -> bool:
    return stem(name.casefold()) in _USUAL


def find_list_name(transaction: Transaction | None, said: str) -> str | None:
    """The stored list that is meant: "groceries" finds "shopping" unless both exist."""
    names = [one.name for one in list_lists(transaction)] if transaction else []
    wanted = list_key(said)
    is_shopping = stem(wanted) in _FOR_SHOPPING
    same = [name for name in names if list_key(name) == wanted]
    alike = [name for name in names if wanted and is_same_word(wanted, list_key(name))]
    shopping = [name for name in names if is_shopping and stem(list_key(name)) in _FOR_SHOPPING]
    return next(iter(same or alike or shopping), None)


def name_list_in_hand(where: Context | Scene) -> str:
    """What "the list" is: the one last spoken of, else the only one, else shopping."""
    names = [one.name for one in list_lists(where.transaction)] if where.transaction else []
    if where.dialogue.list_name in names:
        return where.dialogue.list_name or SHOPPING
    return names[0] if len(names) == 1 else find_list_name(where.transaction, SHOPPING) or SHOPPING


def settle_list_name(said: str, where: Context | Scene) -> str:
    """The stored list's name, or else the name for a new one."""
    said = said.removesuffix(" list")
    return (find_list_name(where.transaction, said) or said) if said else name_list_in_hand(where)


def is_list_in_hand(where: Context | Scene) -> bool:
    """Whether the last reply was about a list, so that a fragment can be too."""
    foci = (getattr(step.outcome, "focus", None) for step in where.dialogue.last_turn[-1:])
    return any(focus and focus.list_name for focus in foci)


def name_list(name: str) -> str:
    return f"the {name.removesuffix(' list')} list"
