import pytest
from support.kreo import open_kreo

from kreo.domain.tasks import TaskDraft
from kreo.skills.lists.items import item_key, split_items
from kreo.tasks.editing import create_tasks
from kreo.tasks.queries import list_tasks


@pytest.mark.parametrize(
    ("words", "items"),
    [
        ("tea, some jam, and a melon", ["tea", "jam", "melon"]),
        ("milk eggs bananas and bread", ["milk", "eggs", "bananas", "bread"]),
        ("bread flour and chicken sausages", ["bread flour", "chicken sausages"]),
        ("leek and potato soup and ham", ["leek and potato soup", "ham"]),
        ('"Town and Country" and stamps', ["Town and Country", "stamps"]),
        ("one and a half kilos of beef", ["one and a half kilos of beef"]),
        ("1,000 staples\nglue", ["1,000 staples", "glue"]),
        ("The Hobbit & vitamin A", ["The Hobbit", "vitamin A"]),
        ("crème fraîche, 豆腐", ["crème fraîche", "豆腐"]),
        (", and ,", []),
    ],
)
def test_splits_words_into_things(words, items):
    assert split_items(words) == items


def test_case_articles_and_plurals_make_no_second_item():
    assert item_key("Tomatoes") == item_key("a tomato")
    assert item_key("berries") == item_key("berry")
    assert item_key("oat milk") != item_key("milk")


async def titles(kreo):
    return [task.title for task in await kreo.run(list_tasks, kreo.services.configuration.settings)]


async def test_milk_added_twice_is_one_milk_even_after_a_restart(tmp_path):
    for text in ("add milk to the shopping list", "put Milk on my grocery list"):
        async with open_kreo(tmp_path) as kreo:
            await kreo.say(text)
            assert await titles(kreo) == ["milk"]


@pytest.mark.parametrize("verb", ["clear", "delete"])
async def test_a_yes_spares_what_was_added_after_the_question(tmp_path, verb):
    async with open_kreo(tmp_path) as kreo:
        await kreo.say("add milk and eggs to the shopping list")
        assert (await kreo.say(f"{verb} the shopping list")).asks
        late = TaskDraft(kind="item", title="jam", list="shopping")
        await kreo.run(create_tasks, kreo.services.configuration.settings, [late])
        assert "kept “jam”" in (await kreo.say("yes")).text
        assert await titles(kreo) == ["jam"]
