"""The stored task that a remark is about, for the "it" in "the dentist rang, move it to 4"."""

from typing import NamedTuple

from kreo.language.numbers import ordinal
from kreo.language.rules import phrase
from kreo.language.tokens import Sentence
from kreo.language.when import period
from kreo.skills.declaration import Scene
from kreo.skills.tasks.choosing import find_named
from kreo.skills.tasks.matching import content_words, is_action, search_terms, unmatched
from kreo.tasks.queries import search_tasks

_PLACED = phrase("({n}|last|middle|top|bottom) one[s]", n=ordinal)


class Mention(NamedTuple):
    task_id: int
    words: str


def find_mention(remark: Sentence, scene: Scene) -> Mention | None:
    """The words name the task, with the day if the remark picks one out of a repeat."""
    if (placed := _PLACED.search(remark)) and scene.dialogue.shown_ids:
        words = f"{remark.quote(placed.start, placed.end - 1)} one"
        if found := find_named(words, scene)[0]:
            return Mention(found[0].id, words)
    said = [word for word in content_words(remark) if not is_action(word)]
    if scene.transaction is None or not said:
        return None
    matched = [
        (task, shared)
        for task in search_tasks(scene.transaction, scene.settings, search_terms(said))
        for stored in [content_words(Sentence(task.title))]
        if (shared := [word for word in said if not unmatched([word], stored)])
    ]
    if not matched:
        return None
    task, shared = max(matched, key=lambda pair: len(pair[1]))
    day = period.search(remark) if task.repeat else None
    return Mention(
        task.id, " ".join([*shared, remark.quote(day.start, day.end)] if day else shared)
    )
