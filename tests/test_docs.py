import re
import textwrap
from pathlib import Path

import pytest
import typer

from kreo.api.app import create_routes
from kreo.cli.main import app
from kreo.language.tokens import Sentence

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("initial-docs/*.md")]


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", read(page))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", read(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"/{page.name})" not in read("README.md")] == []


def test_every_command_and_family_of_routes_is_described():
    commands = typer.main.get_command(app).commands
    assert [name for name in commands if f"`kreo {name}" not in read("docs/commands.md")] == []
    families = {"/".join(path.split("/")[:3]) for path in create_routes().openapi()["paths"]}
    assert [name for name in sorted(families) if f"`{name}`" not in read("docs/api.md")] == []


def test_the_example_skill_works():
    [code] = re.findall(r"```python\n(.*?)```", read("initial-docs/adding-a-skill.md"), re.DOTALL)
    names = {}
    exec(textwrap.dedent(code), names)
    skill = names["COIN"]
    arguments = skill.phrases[0].whole(Sentence("flip a coin"))
    assert arguments is not None
    assert skill.handle(arguments, None).text in ("Heads.", "Tails.")
