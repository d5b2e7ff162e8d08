"""Starting a list, and putting things on it."""

from kreo.domain.outcomes import CHAT, UNSURE, Focus, Outcome, Say
from kreo.domain.tasks import Task, TaskDraft
from kreo.language.durations import duration
from kreo.language.numbers import number
from kreo.language.tokens import Sentence
from kreo.language.wording import join_words
from kreo.skills.declaration import Context, Effect, Plan, Scene, Skill
from kreo.skills.lists.add_phrases import FRAGMENT, NAME_ANSWER, PHRASES, THINGS_ALONE, Addition
from kreo.skills.lists.items import is_chore, is_staple, item_key, split_items, things
from kreo.skills.lists.names import (
    SHOPPING,
    find_list_name,
    is_list_in_hand,
    is_usual,
    name_list,
    settle_list_name,
)
from kreo.skills.lists.showing import load_items
from kreo.skills.tasks.choosing import amend, ask
from kreo.skills.tasks.describing import name_tasks, quote, report, show
from kreo.skills.tasks.finding import refer
from kreo.tasks.editing import create_tasks
from kreo.tasks.lists import create_list

INTENT = "list.add"


class Adding(Plan):
    list_name: str
    titles: tuple[str, ...]


def _in_chat(scene: Scene) -> bool:
    """After the model's recipe, "add garlic" is for the model."""
    turns = scene.dialogue.turns
    return bool(turns) and all(step.request.intent in (CHAT, UNSURE) for step in turns[-1].steps)


def _accepts(addition: Addition, scene: Scene) -> bool:
    items = split_items(addition.items)
    if addition.unsure_name:
        return (
            is_usual(addition.list) or find_list_name(scene.transaction, addition.list) is not None
        )
    if addition.hinted:
        is_shopper = find_list_name(scene.transaction, SHOPPING) and not is_list_in_hand(scene)
        return bool(is_shopper) and not _in_chat(scene) and all(map(is_staple, items))
    if addition.unsure_items:
        sentence = Sentence(addition.items)
        if duration.search(sentence) or refer(addition.items).own or not items or _in_chat(scene):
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
    if items := FRAGMENT.whole(sentence):
        is_other_list = not is_adding and find_list_name(scene.transaction, split_items(items)[0])
        return None if is_other_list else Addition(items=items)
    items = (
        THINGS_ALONE.whole(sentence)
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
    items = THINGS_ALONE.whole(sentence) if is_joined and before.items else None
    return Addition(items=items, list=before.list) if items else None


def _take_name(held: Addition, sentence: Sentence, _: Scene) -> Addition | None:
    names = NAME_ANSWER.wholes(sentence)
    name = min(names, key=len) if names and things.whole(Sentence(min(names, key=len))) else None
    return amend(held, list=name) if name else None


def _plan(addition: Addition, context: Context) -> Outcome | Plan:
    if addition.starts and not addition.list:
        return ask("What shall I call the list?", INTENT, addition, "list")
    name = settle_list_name(SHOPPING if addition.hinted else addition.list, context)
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
    return Adding(
        summary=f"{summary} {name_list(name)}",
        needs_yes=addition.hinted,
        list_name=name,
        titles=tuple(titles),
    )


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
    phrases=PHRASES,
    accepts=_accepts,
    follow_up=_follow_up,
    continues=_continue,
    answers={"list": _take_name},
    handle=_plan,
    effect=Effect("add to lists", Adding, _add),
)
