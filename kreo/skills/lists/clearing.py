"""Emptying, deleting and renaming a whole list."""

from typing import TypeVar

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from kreo.domain.outcomes import Focus, Outcome, Say
from kreo.domain.tasks import TaskChange
from kreo.language.rules import Rule, phrase
from kreo.language.tokens import Sentence
from kreo.language.wording import describe_count
from kreo.skills.declaration import Arguments, Context, Effect, Plan, Scene, Skill
from kreo.skills.lists import showing
from kreo.skills.lists.items import split_items, things
from kreo.skills.lists.names import (
    bare_name,
    find_list_name,
    is_list_in_hand,
    list_name,
    name_list,
    settle_list_name,
    short_list_name,
)
from kreo.skills.lists.showing import load_items, match_items
from kreo.skills.tasks.choosing import amend, ask
from kreo.skills.tasks.describing import capitalise, name_tasks, quote, report
from kreo.skills.tasks.finding import load
from kreo.skills.tasks.vocabulary import wording
from kreo.tasks.editing import delete_tasks
from kreo.tasks.lists import delete_list, list_lists, rename_list

CLEAR = "list.clear"
RENAME = "list.rename"


class WholeList(Arguments):
    list: str = Field(default="", description="The list's name, if one was said.")
    must_exist: SkipJsonSchema[bool] = False
    """The word "list" wasn't said, so there must be a list of this name, or one in hand."""


W = TypeVar("W", bound=WholeList)


class Clearance(WholeList):
    deletes_list: bool = Field(default=False, description="The list itself is to go as well.")
    keeping: str = Field(default="", description="The things that are to stay on it, if any.")


class NewName(WholeList):
    new_name: str = Field(default="", description="What it is to be called.")


class Clearing(Plan):
    list_name: str
    task_ids: tuple[int, ...]
    deletes_list: bool


class Renaming(Plan):
    list_name: str
    new_name: str


_SLOTS: dict[str, Rule[object]] = {
    "name": list_name,
    "short": short_list_name,
    "new": phrase("[the|my] {name} [list]", name=bare_name).slot("name"),
    "EMPTY": phrase("(clear|empty|wipe|clean|blank) [out|off|down|up]|reset|erase|purge"),
    "ALL": phrase(
        "everything|(it|them) all|the lot|[all [of]] [the|my] (items|things|contents|entries)|all",
        "every (item|thing)|what's",
    ),
    "BUT": phrase("except [for]|apart from|but [not|keep|leave]|other than|and (keep|leave)"),
    "kept": things,
    "WHOLLY": phrase("completely|entirely|altogether|clean|out|now|and start (again|over|fresh)"),
}


def _clearing(*wordings: str, deletes_list: bool = False) -> Rule[Clearance]:
    return wording(
        *(f"({one}) [{{WHOLLY}}] [{{BUT}} {{kept}}]" for one in wordings), **_SLOTS
    ).build(
        lambda name=None, short="", kept="": Clearance(
            list=name or short,
            must_exist=name is None,
            deletes_list=deletes_list and not kept,
            keeping=kept,
        )
    )


def _accepts(request: WholeList, scene: Scene) -> bool:
    if request.must_exist and not request.list:
        return is_list_in_hand(scene) and scene.dialogue.last_request(showing.INTENT) is not None
    if request.must_exist:
        return find_list_name(scene.transaction, request.list) is not None
    # With no named list, "my list" is the to-do list.
    return bool(request.list or scene.transaction is None or list_lists(scene.transaction))


def _find_list(request: WholeList, intent: str, context: Context) -> str | Outcome:
    names = [one.name for one in list_lists(context.transaction)]
    if not request.list and not context.dialogue.list_name and len(names) > 1:
        return ask("Which list?", intent, request, "list", names[:4])
    name = settle_list_name(request.list, context)
    if name not in names:
        return Say(text=f"There is no {name} list, so I've changed nothing.")
    return name


_NAME_ANSWER = wording("{name}|{short} [one]", **_SLOTS)


def _take_name(held: W, sentence: Sentence, scene: Scene) -> W | None:
    said = (one.get("name") or one.get("short", "") for one in _NAME_ANSWER.wholes(sentence))
    name = next((name for name in said if find_list_name(scene.transaction, name)), None)
    return amend(held, list=name) if name else None


def _plan_clearing(request: Clearance, context: Context) -> Outcome | Plan:
    name = _find_list(request, CLEAR, context)
    if not isinstance(name, str):
        return name
    items = load_items(name, context)
    for wanted in split_items(request.keeping):
        if not (kept := match_items(wanted, items)):
            return Say(
                text=f"I can't find {quote(wanted)} on {name_list(name)}, so I've changed nothing."
            )
        items = [item for item in items if item not in kept]
    if request.keeping:
        return (
            Clearing(
                summary=f"take {name_tasks(items)} off {name_list(name)}",
                needs_yes=len(items) > 1,
                list_name=name,
                task_ids=tuple(item.id for item in items),
                deletes_list=False,
            )
            if items
            else Say(text=f"There is nothing else on {name_list(name)}.")
        )
    if not items and not request.deletes_list:
        return Say(
            text=capitalise(f"{name_list(name)} is already empty."), focus=Focus(list_name=name)
        )
    contents = f" ({describe_count(len(items), 'item')}: {name_tasks(items)})" * bool(items)
    return Clearing(
        summary=f"{'delete' if request.deletes_list else 'clear'} {name_list(name)}{contents}",
        needs_yes=len(items) > 1,
        list_name=name,
        task_ids=tuple(item.id for item in items),
        deletes_list=request.deletes_list,
    )


def _clear(plan: Clearing, context: Context) -> Say:
    store, name = (context.transaction, context.settings), plan.list_name
    # The yes was for the items named in the question, and not for any added since.
    unasked = [item for item in load_items(name, context) if item.id not in plan.task_ids]
    if plan.deletes_list and not unasked:
        return _report(f"Deleted {name_list(name)}.", delete_list(*store, name), None)
    change = delete_tasks(*store, [item.id for item in load(plan.task_ids, context)])
    text = f"Cleared {describe_count(len(change.deleted), 'item')} from {name_list(name)}."
    return _report(text + f" I kept {name_tasks(unasked)}." * bool(unasked), change, name)


def _report(text: str, change: TaskChange, name: str | None) -> Say:
    said = report(text, "deleted" if change.deleted else "updated", change)
    return said.model_copy(update={"focus": Focus(task_ids=(), list_name=name)})


def _plan_renaming(request: NewName, context: Context) -> Outcome | Plan:
    name = _find_list(request, RENAME, context)
    if not isinstance(name, str):
        return name
    if not request.new_name:
        return ask(
            f"What shall I call {name_list(name)}?", RENAME, amend(request, list=name), "new_name"
        )
    summary = f"rename {name_list(name)} to {quote(request.new_name)}"
    return Renaming(summary=summary, list_name=name, new_name=request.new_name)


def _rename(plan: Renaming, context: Context) -> Say:
    change = rename_list(context.transaction, context.settings, plan.list_name, plan.new_name)
    text = capitalise(f"{name_list(plan.list_name)} is now {name_list(plan.new_name)}.")
    return _report(text, change, plan.new_name)


CLEARING = Skill(
    intent=CLEAR,
    summary="Empty a named list, or delete it.",
    arguments=Clearance,
    examples=(
        "clear the shopping list",
        "empty my packing list",
        "delete the camping list",
        "take everything off the grocery list",
        "wipe the party list clean",
        "get rid of my gift ideas list",
        "I don't need the holiday list any more",
        "remove all the items from my wish list",
        "reset the shopping list",
        "throw away that list",
        "start the grocery list again from scratch",
        "erase the whole reading list",
        "bin the hardware list",
        "I want my shopping list emptied",
        "delete a list",
    ),
    phrases=(
        _clearing(
            "{EMPTY} ({name}|{short})|({REMOVE}|take) {ALL} [that's] {OFF} ({name}|{short})",
            "(clear|empty|wipe) (it|that) [all] [out]"
            "|({REMOVE}|take) {ALL} {BUT} {kept} {OFF} {name}",
            "start {name} (again|over|afresh|from scratch)|make {name} (empty|blank)",
            "(i want|i'd like|i need) {name} (cleared|emptied|wiped)",
        ),
        _clearing(
            "{REMOVE} {name}|throw {name} (away|out)",
            "(i|we) (don't|no longer) (need|want) {name} [anymore|any more]",
            "(i want|i'd like|i need) {name} (deleted|removed|gone)",
            deletes_list=True,
        ),
    ),
    accepts=_accepts,
    answers={"list": _take_name},
    handle=_plan_clearing,
    effect=Effect("empty and delete lists", Clearing, _clear),
)

RENAMING = Skill(
    intent=RENAME,
    summary="Rename a list.",
    arguments=NewName,
    examples=(
        "rename the packing list to Portugal",
        "change the name of my shopping list to Aldi",
        "call the party list birthday instead",
        "rename my list",
        "retitle the reading list as novels",
        "I want the camping list to be called festival",
        "give the gift list a new name",
        "the hardware list should be named DIY",
        "change my wish list's name to presents",
        "rename that list weekend",
        "can the grocery list be called food",
        "relabel the holiday list",
    ),
    phrases=(
        wording(
            "(rename|retitle|relabel) {name} [[to|as] {new}]|rename {short} (to|as) {new}",
            "change the (name|title) of {name} to {new}|change {name} name to {new}",
            "call {name} {new} [instead]|{name} should be (called|named) {new}",
            **_SLOTS,
        ).build(
            lambda name="", short="", new="": NewName(
                list=name or short, must_exist=bool(short), new_name=new
            )
        ),
    ),
    accepts=_accepts,
    answers={"list": _take_name},
    handle=_plan_renaming,
    effect=Effect("rename lists", Renaming, _rename),
)
