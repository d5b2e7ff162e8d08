"""The things on a list: where one ends and the next begins, and which are the same."""

from collections.abc import Iterator
from functools import lru_cache

from kreo.language.rules import Rule, one_of, phrase
from kreo.language.tokens import Sentence, word_set
from kreo.skills.tasks.matching import ACTION_VERBS
from kreo.tasks.names import title_key

_LONGEST_ITEM = 6
_MOST_WORDS = 30
#: One thing, though its name has an "and".
_PAIR = phrase(
    "salt {AND} vinegar|(mac|macaroni) {AND} cheese|fish {AND} chips|gin {AND} tonic",
    "half {AND} half|(sweet|hot) {AND} (sour|spicy|salty)|fruit {AND} nut|cookies {AND} cream",
    "head {AND} shoulders|ben {AND} jerrys|m {AND} (m|ms|s)|arm {AND} hammer|pork {AND} beans",
    "(bread {AND} butter|rum {AND} raisin|salt {AND} pepper) (pudding|pickles|ice cream|squid)",
    "(strawberries|peaches) {AND} cream|(oil|salt) {AND} vinegar {DISH}|surf {AND} turf|g {AND} t",
    "(bangers|sausage) {AND} mash|pick {AND} mix|(rice|rock) {AND} (peas|roll)",
    "({FRUIT}|{SAVOURY}|{SWEET}) {AND} ({FRUIT}|{SAVOURY}|{SWEET}) {DISH}",
    "pride {AND} prejudice|war {AND} peace|crime {AND} punishment|romeo {AND} juliet",
    "{FRUIT} {AND} {FRUIT} (squash|juice|jam|yoghurt[s]|yogurt[s]|crumble|pie|tea|cordial|cake)",
    "{SAVOURY} {AND} {SAVOURY} (crisps|chips|pie[s]|soup|sandwich[es]|pizza[s]|dip|stuffing)",
    "{SAVOURY} {AND} {SAVOURY} (pasty|pasties|quiche|sausages|pringles|rolls|dressing|seasoning)",
    "(tomato|honey|cheese|garlic) {AND} (basil|mustard|chive|herb|chilli)|{COLOUR} {AND} {COLOUR}",
    AND=phrase("and|&|n"),
    DISH=phrase("cake|loaf|biscuits|cookies|muffins|cereal|granola|pasta|sauce|crackers|ravioli"),
    SWEET=one_of(
        "coffee walnut date chocolate hazelnut oat raisin maple pecan cinnamon almond cherry"
        " coconut toffee fig vanilla spinach ricotta chilli garlic"
    ),
    FRUIT=one_of(
        "apple blackcurrant blackberry orange mango pineapple lemon lime ginger honey strawberry"
        " raspberry rhubarb peach cranberry elderflower banana"
    ),
    SAVOURY=one_of(
        "cheese cream onion chive chives sage steak kidney ale chicken ham leek potato mushroom"
        " tomato carrot coriander pea mint egg cress bacon pickle pork apple lentil salt pepper"
    ),
    COLOUR=one_of("black white red green yellow blue pink brown silver gold"),
)
#: Everyday shopping, by which speech with no commas is split: "milk eggs and bread".
_STAPLES = word_set(
    """milk bread butter cheese eggs bacon ham sugar flour rice pasta coffee tea cereal yoghurt
    yogurt apples bananas oranges lemons limes grapes pears strawberries tomatoes potatoes onions
    carrots peas beans mushrooms peppers lettuce spinach broccoli cucumber garlic chicken beef
    sausages mince fish salmon tuna jam honey ketchup mayo mustard salt pepper biscuits cookies
    crisps chips crackers beer wine juice soap shampoo toothpaste batteries nappies diapers tissues
    avocados oats cream bagels foil bleach deodorant"""
)
#: Staples that don't describe the word after them, as "chicken" does in "chicken sausages".
_STANDALONE = word_set("milk bread butter cheese bacon ham lettuce spinach ketchup jam toothpaste")
_TWO_STAPLES = phrase(
    "bread flour|butter (beans|cookies|biscuits|chicken|lettuce|cream)|milk (bread|tea)"
)
_TWO_STAPLES |= phrase(
    "(cheese|bacon) (crackers|biscuits|crisps|chips|bread|bagels|jam)|spinach pasta"
)
_LEAD = phrase(
    "[and|also|plus|then|maybe|oh|like|just] [also] [buy|get] [some [more]|more|the|my|our|a|an]"
).not_before(phrase("dozen|few|couple|little|lot"))
_TRAIL = phrase("too|as well|also|please|again")
#: No name of a thing has these, so words with one are a remark or another request.
_TALK = word_set(
    """i im ive id ill me you youre your we weve he she they it its this that thats these those them
    is are was were be been am do does did dont not no never has have had will would should could
    what whats how why when where which who if so but because now there here to on off from about at
    in by list thanks thank yes ok okay lol all everything nothing something anything another else
    add remove delete remind set show undo stop reminder alarm timer again sorry need needs want
    wants likes swap change move replace put puts added goes keeps tick cross check mark strike
    scratch take great good cool nice fine done yeah right really wow ones"""
)
#: These may come before a thing, as in "one more lemon", but are none themselves.
_FILLING = word_set("more one then well and")
_TIME_WORDS = word_set(
    """today tomorrow tonight yesterday later monday tuesday wednesday thursday friday saturday
    sunday minute minutes mins hour hours seconds secs days week weeks weekend month pm every"""
)
_THINGS_TOO = word_set("water drink iron ring watch book pack wash paper post plan test mix")


def split_items(words: str) -> list[str]:
    """Each thing in "milk, eggs and salt and vinegar crisps". Quotation marks keep one whole."""
    sentence = Sentence(words)
    parts = (_trim(sentence.slice(start, end)) for start, end in _find_parts(sentence))
    return [part for part in parts if part]


def _find_parts(sentence: Sentence) -> Iterator[tuple[int, int]]:
    paired = {at for found in _PAIR.find_all(sentence) for at in range(found.start + 1, found.end)}
    is_spoken = not any("," in token.after for token in sentence.tokens)
    start = 0
    for at in range(1, len(sentence)):
        before = sentence.text[: sentence.tokens[at].start]
        is_quoted = sum(map(before.count, '"“”')) % 2 and not before.endswith(('"', "“"))
        if at in paired or is_quoted:
            continue
        gap = sentence.text[sentence.tokens[at - 1].end : sentence.tokens[at].start]
        is_joint = sentence.words[at] in ("and", "&", "plus", "+") and not _is_half(sentence, at)
        if is_joint or {*gap} & {*",;\n"} or (is_spoken and _runs_on(sentence, at)):
            yield start, at
            start = at + is_joint
    yield start, len(sentence)


def _is_half(sentence: Sentence, at: int) -> bool:
    return sentence.words[at + 1 : at + 3] == ("a", "half")


def _runs_on(sentence: Sentence, at: int) -> bool:
    before, word = sentence.words[at - 1 : at + 1]
    if before not in _STAPLES or _TWO_STAPLES.matches(sentence, at - 1):
        return False
    ends_item = before in _STANDALONE or before.endswith("s")
    return word in _STAPLES and (
        ends_item or (word in ("eggs", "milk", "apples", "bananas") and before != "rice")
    )


def _trim(part: Sentence) -> str:
    lead = _LEAD.longest(part) if len(part) > 1 or part.word(0) in _FILLING else None
    start = lead.end if lead else 0
    if part.word(start - 1) in ("a", "the") and part.quote(start - 1, start + 1).istitle():
        start -= 1
    ends = (found.start for found in _TRAIL.find_all(part) if found.end == len(part))
    return part.quote(start, next(ends, None)).strip('"“” ')


def item_key(title: str) -> str:
    """The same for "Eggs", "an egg" and "some eggs"."""
    return " ".join(
        word.removesuffix("s").removesuffix("e").replace("y", "i") if len(word) > 3 else word
        for word in title_key(title).replace("-", " ").split()
    )


def is_chore(item: str) -> bool:
    """Whether it is something to do, such as "water the plants", and not a thing."""
    words = Sentence(item).words
    if len(words) < 2 or words[0] not in ACTION_VERBS:
        return False
    return words[0] not in _THINGS_TOO or words[1] in ("the", "my", "a", "an", "up", "mum", "dad")


def is_staple(item: str) -> bool:
    return Sentence(item).word(len(Sentence(item)) - 1) in _STAPLES


def _is_thing(item: str) -> bool:
    sentence = Sentence(item)
    is_named = any(token.kind == "word" and len(token.word) > 2 for token in sentence.tokens)
    return is_named and len(sentence) <= _LONGEST_ITEM and not is_chore(item)


@lru_cache(maxsize=256)
def _are_things(words: str) -> bool:
    items = split_items(words)
    return bool(items) and all(map(_is_thing, items))


def _read_things(sentence: Sentence, start: int) -> Iterator[tuple[str, int]]:
    for end in range(start + 1, min(len(sentence), start + _MOST_WORDS) + 1):
        word = sentence.words[end - 1]
        if word in _TALK or word in _TIME_WORDS:
            return
        if word not in _FILLING and _are_things(words := sentence.quote(start, end)):
            yield words, end


#: Words that can only be the names of things, for phrases that have little else to go on.
things: Rule[str] = Rule(_read_things)
