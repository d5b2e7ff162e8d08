"""The labelled sentences that the router learns from."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from kreo.skills.declaration import Skill

_FOLDER = Path(__file__).with_name("examples")


def gather_examples(skills: Sequence[Skill[Any]]) -> dict[str, str]:
    """Each sentence's intent: the skills' own examples, looser wordings of them, and chat."""
    own = {example: skill.intent for skill in skills for example in skill.examples}
    return dict(read_example_files()) | own


def read_example_files() -> Iterator[tuple[str, str]]:
    """A file has one sentence a line, under headings such as `[task.create]`."""
    for path in sorted(_FOLDER.glob("*.txt")):
        intent = ""
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.startswith("["):
                intent = line.strip("[]")
            elif line and not line.startswith("#"):
                yield line, intent
