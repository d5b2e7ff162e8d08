"""Reading out a list, and saying which lists there are."""

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from kreo.domain.outcomes import Focus, Outcome, Say
from kreo.domain.tasks import Task
from kreo.language.rules import Rule, Slots, phrase
from kreo.language.tokens import Sentence
from kreo.language.wording import describe_count, join_words
from kreo.skills.declaration import Arguments, Context, Scene, Skill
from kreo.skills.lists.items import item_key, split_items, things
from kreo.skills.lists.names import (
    SHOPPING,
    find_list_name,
    is_list_in_hand,
    is_usual,
    list_name,
    name_list,
    settle_list_name,
    short_list_name,
)
from kreo.skills.questions import asked, continuation
from kreo.skills.tasks.describing import capitalise, name_tasks, number_lines, quote, show
from kreo.skills.tasks.finding import MOST, Where
from kreo.skills.tasks.matching import content_words, rank_title
from kreo.skills.tasks.vocabulary import wording
from kreo.tasks.lists import list_lists
from kreo.tasks.queries import list_tasks

INTENT = "list.show"
_MOST_SHOWN = 100


class ListQuestion(Arguments):
    list: str = Field(default="", description="The list's name, if one was said.")
    items: str = Field(default="", description="The things to look for on it, if any.")
    every_list: bool = Field(default=False, description="It asks which lists there are.")
    must_exist: SkipJsonSchema[bool] = False
    """The words are about a list only if there is such a list."""
    vague: SkipJsonSchema[bool] = False
    """The words, such as "what's left", are about a list only after talk of one."""


def load_items(name: str, where: Where) -> list[Task]:
    if where.transaction is None:
        return []
    return list_tasks(where.transaction, where.settings, list_name=name, limit=MOST)


def match_items(words: str, items: list[Task]) -> list[Task]:
    """The very item if it is there, or else those that have the words: "milk" in "oat milk"."""
    said = content_words(Sentence(words))
    same = [item for item in items if item_key(item.title) == item_key(words)]
    return same or [item for item in items if said and rank_title(said, item.title)]


_SLOTS: dict[str, Rule[object]] = {
    "name": list_name,
    "short": short_list_name,
    "items": things,
    "SORT": things,
    "WHAT": phrase(
        "what[s] [else|all]|(what|which|how many) (items|things|stuff|groceries)|how (much|many)"
    ),
    "IS": phrase(
        "is [there]|are [there]|was|(do|did|have) (i|we|you) [still]"
        " (have|got|put|need|add[ed]|write)",
        "(i|we|i've|we've) [have] [got|put|added|need]",
    ),
    "STILL": phrase("still|left|currently|already|remaining|listed|written|down"),
    "ON": phrase("on|in|to|from"),
    "NOW": phrase(
        "[right] now|so far|again|today|at the moment|already|yet|still|currently|for today"
    ),
    "BUY": phrase("buy|get|pick up|shop for|grab"),
    "SHOP": phrase("(from|at|in) the (shop[s]|store|supermarket|grocery store|market)"),
    "LISTS": phrase(
        "[all] [of] [my|the|our] [current|saved|available|active|different|open] lists"
    ),
}


def _rule(*wordings: str, **fixed: object) -> Rule[ListQuestion]:
    def make(said: Slots) -> ListQuestion | None:
        fields = {"list": said.get("name") or said.get("short", ""), "items": said.get("items", "")}
        return ListQuestion.model_validate({**fields, "must_exist": "short" in said, **fixed})

    return asked(wording(*(f"({one}) [{{NOW}}]" for one in wordings), **_SLOTS)).map(make)


_CORRECTING = phrase("no|nope|sorry|oops|actually|wait|not")
_PHRASES = (
    _rule(
        "[{SHOW}|what are|name] [the names of] {LISTS} [(i|we) (have|made|have made)]",
        "[{SHOW}] (what|which|how many) [kind[s] of] lists"
        " [{IS}|exist|(did|have) i (make|made|create[d])]"
        " [saved|going|available|made]",
        "(do (i|we) have|have (i|we) got|are there) any lists|what's on {LISTS}",
        every_list=True,
    ),
    _rule(
        "[{SHOW}] {WHAT} [{IS}] [{STILL}] [to {BUY}] {ON} ({name}|{short})",
        "({SHOW}|describe|gimme) [everything|[all] [the] (items|things|contents) (on|in|of|from)"
        "|everything (on|in)] {name}"
        " [to me|back [to me]|out [loud]|aloud|items|contents]",
        "(show [me]|read [me] [out]|list|open) {short}",
        "(what's|how long is|where's|how's) {name} [looking]"
        "|what does {name} (say|have|look like|contain)",
        "(is there|do (i|we) have|have (i|we) got) (anything|much) [{STILL}] {ON} {name}",
        "(what|which|how many) {SORT} (are|do (i|we) have) [{STILL}] {ON} {name}",
        "anything [else] [{STILL}] on {name}|is {name} empty",
        "(do (i|we) have|have (i|we) (got|made)|is there|did i (make|start)) {name}",
        "(is|are) [there] [any] {items} [{STILL}] (on|in) ({name}|{short})",
        "(do (i|we) have|have (i|we|you) (got|put|added)"
        "|did (i|we|you) [already] (put|add|include))"
        " [any] {items} [{STILL}] {ON} {name}",
        "[check|see] (if|whether) ([there's] {items} [is|are]|i (have|put|added) {items})"
        " [{STILL}] {ON} {name}",
        "does {name} (have|include|contain) [any] {items} [(on|in) it]",
        "check {name} for {items}",
    ),
    # "No, the packing list" corrects where something was just put.
    _rule("{name}", must_exist=True).map_span(
        lambda question, span: None if _CORRECTING.search(Sentence(span.source.text)) else question
    ),
    _rule(
        "{WHAT} [do|did] (i|we) [still] (need|have) (to {BUY} [{SHOP}]|{SHOP})",
        "{WHAT} [is|are] [{STILL}] to {BUY} [{SHOP}]|what (am i|are we) (buying|getting) {SHOP}",
        "(i'm|we're) (at|in|going to|off to|heading to|popping to) [the]"
        " (shop[s]|store|supermarket|grocery store) [now] [so]"
        " ({WHAT} do (i|we) need [to {BUY}]|do (i|we) need anything)",
        "{WHAT} have (i|we) [still] got to {BUY} [{SHOP}]|what (am i|are we) buying",
        "(what|which) (groceries|shopping) do (i|we) [still] need",
        "(do (i|we) need|is there) anything ({SHOP}|to buy)",
        list=SHOPPING,
    ),
    _rule(
        "do (i|we) [still] need [to {BUY}] [any] {items} [{SHOP}]|what [else] do we [still] need",
        list=SHOPPING,
        must_exist=True,
    ),
    _rule(
        "{WHAT} (do (i|we) [still] (need|have)|is [{STILL}]|[{STILL}]) to pack",
        list="packing",
        must_exist=True,
    ),
    _rule(
        "(is|are|have (i|we) got|do (i|we) have) [any] {items} [{STILL}] on there", must_exist=True
    ),
    _rule(
        "what[s] [else] [is] (left|next|remaining|[still] (needed|missing)|{STILL} on (it"
        "|there)|on (it|there))"
        "|what [else] remains|what else [is there]|anything (else|left)",
        "what [else] do (i|we) [still] need|what (have|do) (i|we) (got|have) [left|so far]",
        "(read|show) [me] (it|that|them) [back|out] [to me]"
        "|how many (items|things) [is that|are (left|on it)]",
        "(is|are) {items} [{STILL}] on it",
        vague=True,
    ),
)
_ANOTHER = wording("{START} [on] ({name}|{short} [one]|{items})", START=continuation, **_SLOTS)


def _accepts(question: ListQuestion, scene: Scene) -> bool:
    if question.vague:
        after_tick = any(one.intent == "task.complete" for one in scene.earlier)
        after_list = any(one.intent.startswith("list.") for one in scene.earlier)
        has_lists = scene.transaction is not None and bool(list_lists(scene.transaction))
        return is_list_in_hand(scene) or after_list or (after_tick and has_lists)
    exists = find_list_name(scene.transaction, settle_list_name(question.list, scene)) is not None
    if question.must_exist:
        return exists or (is_usual(question.list) and not question.items)
    # With no named list, "my list" is the to-do list.
    has_lists = scene.transaction is None or bool(list_lists(scene.transaction))
    return bool(question.list or question.every_list or has_lists)


def _follow_up(sentence: Sentence, scene: Scene) -> ListQuestion | None:
    """Reads "and the packing list?", and "what about eggs?" after asking about milk."""
    last = scene.dialogue.last_request(INTENT)
    for said in _ANOTHER.wholes(sentence) if last else ():
        if said.get("name") or find_list_name(scene.transaction, said.get("short", "")):
            return ListQuestion(list=said.get("name") or said["short"])
        if "items" in said and last and last.arguments.get("items"):
            return ListQuestion(items=said["items"])
    return None


def _tell_lists(context: Context, opening: str = "") -> Say:
    lists = list_lists(context.transaction)
    if not lists:
        return Say(text=opening or "You have no lists yet. Try “add milk to the shopping list”.")
    named = (f"{one.name} ({describe_count(one.open_count, 'item')})" for one in lists)
    text = f"{opening} You have {describe_count(len(lists), 'list')}: {join_words(named)}."
    return Say(text=text.strip(), focus=Focus(list_name=lists[0].name if len(lists) == 1 else None))


def _look_for(words: str, name: str, items: list[Task]) -> Say:
    matches = {wanted: match_items(wanted, items) for wanted in split_items(words)}
    found = [item for matched in matches.values() for item in matched]
    absent = [quote(wanted) for wanted, matched in matches.items() if not matched]
    lines = [f"{name_list(name)} has {name_tasks(found)}"] * bool(found)
    lines += [
        f"{'it' if found else name_list(name)} doesn't have {join_words(absent, 'or')}"
    ] * bool(absent)
    verdict = "" if found and absent else "Yes, " if found else "No, "
    return show(capitalise(f"{verdict}{', but '.join(lines)}."), found, list_name=name)


def _answer(question: ListQuestion, context: Context) -> Outcome:
    if question.every_list:
        return _tell_lists(context)
    name = settle_list_name(question.list, context)
    if find_list_name(context.transaction, name) is None:
        return _tell_lists(context, f"There is no {name} list yet, so nothing is on it.")
    items = load_items(name, context)
    if split_items(question.items):
        return _look_for(question.items, name, items)
    if not items:
        return show(capitalise(f"{name_list(name)} is empty."), [], list_name=name)
    shown = items[:_MOST_SHOWN]
    lines = number_lines([item.title for item in shown])
    more = "\n\nThe rest are on the Tasks page." * (len(items) > len(shown))
    text = capitalise(
        f"{name_list(name)} has {describe_count(len(items), 'item')}:\n\n{lines}{more}"
    )
    return show(text, shown, numbered=True, list_name=name)


SHOWING = Skill(
    intent=INTENT,
    summary="Read out a named list, or say which lists you have.",
    arguments=ListQuestion,
    examples=(
        "what's on the shopping list",
        "read me my packing list",
        "which lists do I have",
        "is there butter on the grocery list",
        "what do we need from the supermarket",
        "show the gift ideas list",
        "how many things are on my reading list",
        "did I put stamps on the list",
        "what's left to buy",
        "go through the camping list with me",
        "open my lists",
        "anything on the hardware list?",
        "tell me everything on my wish list",
        "check whether the shopping list has onions",
        "is my party list empty",
    ),
    phrases=_PHRASES,
    accepts=_accepts,
    follow_up=_follow_up,
    handle=_answer,
)
