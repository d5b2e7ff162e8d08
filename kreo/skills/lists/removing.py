"""Taking things off a list without ticking them."""

from pydantic import Field

from kreo.domain.outcomes import Ask, Focus, Outcome, Say
from kreo.domain.tasks import Task
from kreo.language.rules import Rule, free_text, phrase
from kreo.language.tokens import Sentence
from kreo.language.wording import join_words
from kreo.skills.declaration import Context, Plan, Scene, Skill
from kreo.skills.lists.items import split_items, things
from kreo.skills.lists.names import (
    find_list_name,
    is_list_in_hand,
    list_name,
    name_list,
    settle_list_name,
    short_list_name,
)
from kreo.skills.lists.showing import load_items, match_items
from kreo.skills.tasks.choosing import Targeted, amend, ask, choose, read_choice
from kreo.skills.tasks.describing import name_tasks, quote
from kreo.skills.tasks.finding import MOST, Where, find_tasks, refer
from kreo.skills.tasks.removal import Deletion, deleting
from kreo.skills.tasks.vocabulary import wording
from kreo.tasks.queries import list_tasks

INTENT = "list.remove"


class ItemRemoval(Targeted):
    list: str = Field(default="", description="The list's name, if one was said.")


_SOMETHING = phrase("[a|an|one|this|that|the] (item|thing|entry)|something")
_SLOTS: dict[str, Rule[object]] = {
    "task": free_text.where(lambda span: "list" not in span.words).map(lambda span: span.text),
    "things": things,
    "name": list_name,
    "short": short_list_name,
    "TAKE": wording("{REMOVE}|take|knock|get|pull|leave").map_span(
        # To strike or scratch a thing off is to tick it.
        lambda _, span: None if span.words[0] in ("strike", "scratch") else True
    ),
    # To chuck or drop a thing on a list is to add it.
    "DELETE": phrase("delete|remove|erase|cancel|scrap|ditch|bin|get rid of|lose"),
    "FROM": phrase("from|off [of|from]|out of|on|in"),
    "ANY_MORE": phrase("anymore|any more|any longer|now|after all|too|as well"),
    "SO": phrase("[so|and|-] [please|(can|could|would|will) you|you can] [please|just]"),
    "THEM": phrase("it|them|that|those"),
}


def _rule(*wordings: str) -> Rule[ItemRemoval]:
    return wording(*(f"({one}) [{{ANY_MORE}}]" for one in wordings), **_SLOTS).build(
        lambda task="", things="", name="", short="": ItemRemoval(
            task="" if _SOMETHING.whole(Sentence(task)) is not None else task or things,
            list=name or short,
        )
    )


_ON_A_LIST = _rule(
    "{DELETE} {task} (on|in) {name}|{TAKE} {task} (off [of|from]|from|out of) {name}",
    "((i|we) (don't|no longer) (need|want)|(i|we) [already] (have|got)|we've got) {things}"
    " [{ANY_MORE}|already]"
    " {SO} {TAKE} {THEM} {FROM} {name}",
    "(i|we) (don't|no longer) (need|want) {things} [{ANY_MORE}] (on|in) {name}",
    "no {things} [{ANY_MORE}] {SO} {TAKE} {THEM} {FROM} {name}",
    "{things} (can|should|needs to) (come|go|be (taken|removed|deleted)) {FROM} {name}",
    "(i want|i'd like|i need) {things} [removed|deleted|taken] (off [of]|from) {name}",
    "[from|on|in] {name} {REMOVE} {task}|{things} off {name}",
)
_ANYWHERE = _rule(
    "{TAKE} {task} (off [of]|from) {short}",
    "(take|knock) ({task} (off|out) [again]|off {things})|{TAKE} {things} (off|from) (it|there)",
    "(i|we) (don't|no longer) need {things} [{ANY_MORE}] {SO} {TAKE} {THEM} [off]",
)


class _Mentioned(ItemRemoval):
    """No list was named as one, so it counts only if the things are on a list."""


def _load_pool(removal: ItemRemoval, where: Where) -> list[Task]:
    if removal.list:
        return load_items(settle_list_name(removal.list, where), where)
    if where.transaction is None:
        return []
    # "My list" may be any of them, the to-do list too.
    return list_tasks(where.transaction, where.settings, kinds=("item", "todo"), limit=MOST)


def _find(removal: ItemRemoval, where: Where) -> dict[str, list[Task]]:
    """The stored items for each thing that was named."""
    pool, reference = _load_pool(removal, where), refer(removal.task)
    in_hand = load_items(settle_list_name(removal.list, where), where)
    if reference.pronoun or reference.positions:
        is_shown = reference.pronoun or (where.dialogue.shown_ids and not removal.list)
        found = find_tasks(reference, where, () if is_shown else [item.id for item in in_hand])
        return {removal.task: [item for item in found if item in pool]}
    parts = [removal.task] if match_items(removal.task, pool) else split_items(removal.task)
    return {part: match_items(part, in_hand) or match_items(part, pool) for part in parts}


def _accepts(removal: ItemRemoval, scene: Scene) -> bool:
    if not isinstance(removal, _Mentioned):
        return True
    if removal.list and find_list_name(scene.transaction, removal.list) is None:
        return False
    found = [item for items in _find(removal, scene).values() for item in items]
    return bool(removal.list or (found and all(item.kind == "item" for item in found)))


_ALSO: Rule[str] = wording(
    "(and|also) {things} [too|as well]|{things} (too|as well)", **_SLOTS
).slot("things")


def _follow_up(sentence: Sentence, scene: Scene) -> ItemRemoval | None:
    is_removing = scene.dialogue.last_request(INTENT) and is_list_in_hand(scene)
    words = _ALSO.whole(sentence) if is_removing else None
    return ItemRemoval(task=words) if words else None


def _pick(removal: ItemRemoval, context: Context) -> list[Task] | Ask | Say:
    if removal.chosen or removal.among:
        return choose(removal, INTENT, "take off", context)
    name = settle_list_name(removal.list, context)
    if not removal.task:
        return ask(f"What shall I take off {name_list(name)}?", INTENT, removal, "task")
    found = _find(removal, context)
    if absent := [quote(part) for part, items in found.items() if not items]:
        where = name_list(name) if removal.list else "your lists"
        text = f"I can't find {join_words(absent, 'or')} on {where}, so I've changed nothing."
        return Say(text=text, focus=Focus(list_name=find_list_name(context.transaction, name)))
    items = list({item.id: item for items in found.values() for item in items}.values())
    if len(found) > 1 or refer(removal.task).several:
        return items
    return choose(
        amend(removal, among=tuple(item.id for item in items)), INTENT, "take off", context
    )


def _plan(removal: ItemRemoval, context: Context) -> Outcome | Plan:
    items = _pick(removal, context)
    if not isinstance(items, list):
        return items
    names = {item.list for item in items}
    where = name_list(name) if len(names) == 1 and (name := names.pop()) else "your lists"
    return Deletion(
        summary=f"take {name_tasks(items)} off {where}",
        needs_yes=len(items) > 1,
        task_ids=tuple(item.id for item in items),
        occurrences={},
    )


REMOVING = Skill(
    intent=INTENT,
    summary="Take something off a named list.",
    arguments=ItemRemoval,
    examples=(
        "take the leeks off the shopping list",
        "remove sun cream from my packing list",
        "delete the third thing on the grocery list",
        "we don't need rice on the list any more",
        "drop balloons from the party list",
        "get rid of foil and stamps from the list",
        "the torch can come off the camping list",
        "I already have coffee so take it off the shopping",
        "remove an item from my list",
        "erase Middlemarch from the reading list",
        "I want the batteries removed from the hardware list",
        "knock crisps off the groceries",
        "on my wish list, delete the headphones",
        "leave the wine off the shopping list",
        "scrap the last item on that list",
    ),
    phrases=(_ON_A_LIST, _ANYWHERE.map(lambda removal: _Mentioned(**dict(removal)))),
    accepts=_accepts,
    follow_up=_follow_up,
    answers={"task": read_choice},
    handle=_plan,
    effect=deleting("take things off lists"),
)
