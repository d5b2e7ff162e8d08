"""Starting a list, and putting things on it."""

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from kreo.domain.outcomes import Focus, Outcome, Say
from kreo.domain.tasks import Task, TaskDraft
from kreo.language.durations import duration
from kreo.language.numbers import number
from kreo.language.rules import Rule, Slots, free_text, phrase
from kreo.language.tokens import Sentence, Span
from kreo.language.wording import join_words
from kreo.skills.declaration import Arguments, Context, Effect, Plan, Scene, Skill
from kreo.skills.lists.items import is_chore, is_staple, item_key, split_items, things
from kreo.skills.lists.names import (
    SHOPPING,
    UNNAMED,
    bare_name,
    find_list_name,
    is_list_in_hand,
    is_usual,
    list_name,
    name_list,
    settle_list_name,
    short_list_name,
)
from kreo.skills.lists.showing import load_items
from kreo.skills.tasks.choosing import amend, ask
from kreo.skills.tasks.describing import name_tasks, quote, report, show
from kreo.skills.tasks.finding import refer
from kreo.skills.tasks.vocabulary import wording
from kreo.tasks.editing import create_tasks
from kreo.tasks.lists import create_list

INTENT = "list.add"


class Addition(Arguments):
    items: str = Field(default="", description="The things to add, in the user's words.")
    list: str = Field(default="", description="The list's name, if one was said.")
    starts: SkipJsonSchema[bool] = False
    """A new list was asked for, even an empty one."""
    unsure_name: SkipJsonSchema[bool] = False
    """The word "list" wasn't said, so the name must be one that is known."""
    unsure_items: SkipJsonSchema[bool] = False
    """No list was mentioned at all."""


class Adding(Plan):
    list_name: str
    titles: tuple[str, ...]


_SOMETHING = phrase(
    "[a|an|this|that|one|another|some|these|a few] [new|more] (item[s]|thing[s]|entry|stuff)",
    "something [else|new]|this|that|it|them|these|those|some|more",
)
_SLOTS: dict[str, Rule[object]] = {
    "items": free_text.where(lambda span: "list" not in span.words).map(lambda span: span.text),
    "things": things,
    "name": list_name,
    "short": short_list_name,
    "bare": bare_name,
    "TOO": phrase("too|as well|also|again|for (me|later|today|tomorrow|this week|next time)|now"),
    "WANTING": phrase(
        "(i'm|we're|i've|we've|i|we) [just|all|nearly|almost|completely] [run|ran|running]"
        " (out of|low on|short (of|on))|[running] (out of|low on)|there's no [more]|no more",
        "(i|we) [also|still|really] (need|want|could (use|do with)) [to (buy|get|pick up)]",
        "(i|we) (have|got|must|gotta) [to] (buy|get|pick up)|(i|we) (have no|don't have any)|need",
    ),
    "SO": phrase("[so|and|-] [please|(can|could|would|will) you] [please|just]"),
    "THEM": phrase("it|them|that|those|these|some [more]|more|both|one"),
    "NEW": phrase(
        "(start|make|create|begin|set up|open|add|build|do|(i|we) (need|want)|i'd like) [me|up] (a|an)"
        " [new|fresh|brand new|blank|empty]|[start|make|create|open|add] new|(start|make|create) another",
        "create|start",
    ),
    "WITH": phrase("with|containing|including|that has|and (add|put [on|in]|include)|add|-"),
    "ON_IT": phrase("(on|in|to) (it|there)"),
}


def _make(said: Slots, span: Span, **fixed: bool) -> Addition:
    items = said.get("items") or said.get("things", "")
    name = said.get("name") or said.get("short") or said.get("bare", UNNAMED)
    is_vague = _SOMETHING.whole(Sentence(items)) is not None
    return Addition(
        items="" if is_vague else items, list=name, unsure_name="short" in said, **fixed
    )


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


_PHRASES = (
    _rule(
        "{NEW} [{bare}] list [for me]|{NEW} list (called|named|titled|for [my|the]) {bare}",
        "{NEW} ({bare} list|list (called|named|titled|for [my|the]) {bare}) {WITH} {items} [{ON_IT}]",
        "[start|make|create] [a] new list of {bare}|(start|begin|keep) a list of {bare}",
        "(start|make) (my|the) {bare} list [{WITH} {items} [{ON_IT}]]",
        starts=True,
    ),
    _rule(
        "{NEW} ({bare} list|list (called|named|for [my|the]) {bare}) [of] {things}", starts=True
    ).map_span(_after_colon),
    _rule(
        "{WANTING} {things} {SO} {PUT} [{THEM}] {ONTO} ({name}|{short})",
        "[remember to|don't forget to|make sure to] {PUT} [in|on] {items} [{TOO}] [back|down] {ONTO}"
        " ({name}|{short}) [{TOO}]",
        "{PUT} {ONTO} {name} [{items}]|{PUT} {ONTO} {short} {things}",
        "[{ONTO}|for] {name} [please] {PUT} {items}",
        "(update|edit|amend) {name} (with|to include|by adding|and add) {items}",
        "(i|we) (need|want) {things} [added|put|to be (added|put)] {ONTO} {name}",
        "(i'd like|(can|could) (i|we) (have|get)|get) {things} [added|put] {ONTO} {name}",
        "{things} (need[s] to|should|has to|can|must) (go|be [added|put]) {ONTO} {name}",
        "make sure [that] {things} (is|are|goes|go|gets) {ONTO} {name}",
        "{name} needs {things} [{ON_IT}]",
        "(put|write|jot) {things} down (for|under) ({name}|{short})",
    ),
    _rule("{things} [{TOO}] (to|on|onto|for) {name} [{TOO}]", "{things} to {short}").map_span(
        lambda addition, span: None if "?" in span.source.tokens[-1].after else addition
    ),
    _rule("({name}|{short}) [-] {things}").map_span(_after_colon),
    _rule(
        "add {things} [{TOO}|{ON_IT}]|(put|stick|pop|chuck) {things} (on|down|{ON_IT}) [{TOO}]",
        unsure_items=True,
    ).map_span(_is_whole),
)
_FRAGMENT: Rule[str] = wording(
    "[oh] (and|also|plus|&|+) [also|maybe|then] [{WANTING}] {things} [{TOO}]",
    "{things} (too|as well)|{WANTING} {things} [{TOO}]|don't forget {things}",
    **_SLOTS,
).slot("things")
_THING: Rule[str] = wording("{things} [{TOO}]", **_SLOTS).slot("things")


def _accepts(addition: Addition, scene: Scene) -> bool:
    items = split_items(addition.items)
    if addition.unsure_name:
        return (
            is_usual(addition.list) or find_list_name(scene.transaction, addition.list) is not None
        )
    if addition.unsure_items:
        sentence = Sentence(addition.items)
        if duration.search(sentence) or refer(addition.items).own or not items:
            return False
        is_counted = number.matches(sentence) and not is_list_in_hand(scene)
        has_list = scene.dialogue.list_name or find_list_name(scene.transaction, SHOPPING)
        return all(map(is_staple, items)) or bool(has_list and not is_counted)
    # "Add ring the bank to my list" is a to-do.
    return bool(addition.list or is_list_in_hand(scene) or not any(map(is_chore, items)))


def _follow_up(sentence: Sentence, scene: Scene) -> Addition | None:
    last = scene.dialogue.last_request(INTENT, "list.show")
    if last is None or not is_list_in_hand(scene):
        return None
    is_adding = last.intent == INTENT
    if "?" in sentence.tokens[-1].after and not is_adding:
        return None
    if items := _FRAGMENT.whole(sentence):
        is_other_list = not is_adding and find_list_name(scene.transaction, split_items(items)[0])
        return None if is_other_list else Addition(items=items)
    items = (
        _THING.whole(sentence)
        if is_adding and sentence.quote() == sentence.text.strip(" .")
        else None
    )
    is_awaited = not last.arguments.get("items")
    is_plain = items and (is_awaited or any(map(is_staple, split_items(items))))
    return Addition(items=items) if items and is_plain else None


def _continue(before: Addition, sentence: Sentence) -> Addition | None:
    """Reads the end of "add milk to the list, and eggs"."""
    earlier = Sentence(sentence.text[: sentence.tokens[0].start]).words
    is_joined = earlier[-1:] in (("and",), ("plus",), ("also",)) and "list" in earlier[-4:]
    items = _THING.whole(sentence) if is_joined and before.items else None
    return Addition(items=items, list=before.list) if items else None


_NAME_ANSWER: Rule[str] = wording(
    "[call it|name it|it's [for|called]|for] [the|my] {bare} [list]", **_SLOTS
).slot("bare")


def _take_name(held: Addition, sentence: Sentence, _: Scene) -> Addition | None:
    names = _NAME_ANSWER.wholes(sentence)
    name = min(names, key=len) if names and things.whole(Sentence(min(names, key=len))) else None
    return amend(held, list=name) if name else None


def _plan(addition: Addition, context: Context) -> Outcome | Plan:
    if addition.starts and not addition.list:
        return ask("What shall I call the list?", INTENT, addition, "list")
    name = settle_list_name(addition.list, context)
    titles = list({item_key(item): item for item in reversed(split_items(addition.items))}.values())
    if not titles and not addition.starts:
        return ask(
            f"What shall I add to {name_list(name)}?", INTENT, amend(addition, list=name), "items"
        )
    if not titles and find_list_name(context.transaction, name):
        text = f"You already have {name_list(name)}. Tell me what to add."
        return Say(text=text, focus=Focus(list_name=name))
    titles = sorted(titles, key=addition.items.find)
    new, held = _sift(titles, name, context)
    if held and not new:
        return show(_tell_held(held, name), held, list_name=name)
    summary = f"add {join_words(map(quote, new))} to" if new else "start"
    return Adding(summary=f"{summary} {name_list(name)}", list_name=name, titles=tuple(titles))


def _sift(titles: list[str], name: str, context: Context) -> tuple[list[str], list[Task]]:
    """Those that the list lacks, and the stored twins of the rest."""
    stored = {item_key(item.title): item for item in load_items(name, context)}
    new = [title for title in titles if item_key(title) not in stored]
    return new, [stored[item_key(title)] for title in titles if title not in new]


def _tell_held(held: list[Task], name: str) -> str:
    return f"{name_tasks(held)} {'is' if len(held) == 1 else 'are'} already on {name_list(name)}."


def _add(plan: Adding, context: Context) -> Say:
    store, name = (context.transaction, context.settings), plan.list_name
    if not plan.titles:
        text = f"Started {name_list(name)}. Tell me what to add."
        started = report(text, "created", create_list(*store, name))
        return started.model_copy(update={"focus": Focus(list_name=name, task_ids=())})
    # Sifted again, since the list may have changed while a question waited.
    new, held = _sift(list(plan.titles), name, context)
    if not new:
        return show(_tell_held(held, name), held, list_name=name)
    change = create_tasks(*store, [TaskDraft(kind="item", title=title, list=name) for title in new])
    text = f"Added {name_tasks(change.tasks)} to {name_list(name)}."
    return report(f"{text} {_tell_held(held, name)}" if held else text, "created", change)


ADDING = Skill(
    intent=INTENT,
    summary="Put things on a named list, such as shopping, or start a list.",
    arguments=Addition,
    examples=(
        "add lentils and foil to the shopping list",
        "put sun cream on my packing list",
        "stick washing-up liquid on the list",
        "we're out of rice, add it to the groceries",
        "shopping list: leeks, stock cubes, cream",
        "start a camping list with pegs and a torch",
        "make a new list called gift ideas",
        "Middlemarch needs to go on my reading list",
        "jot down two tins of tomatoes on the grocery list",
        "I want batteries added to the hardware list",
        "create a list",
        "add something to my wish list",
        "on the party list put balloons",
        "don't let me leave coffee off the shopping list",
        "include dog food in this week's shopping",
    ),
    phrases=_PHRASES,
    accepts=_accepts,
    follow_up=_follow_up,
    continues=_continue,
    answers={"list": _take_name},
    handle=_plan,
    effect=Effect("add to lists", Adding, _add),
)
