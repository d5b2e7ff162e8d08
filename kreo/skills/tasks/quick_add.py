"""The Tasks page's quick add, where whatever is typed is a task to be made."""

from kreo.domain.outcomes import Request
from kreo.skills.quotes import read_words
from kreo.skills.tasks.choosing import amend
from kreo.skills.tasks.composing import NewTask, compose
from kreo.skills.tasks.creation import INTENT
from kreo.skills.tasks.creation_phrases import PHRASES


def read_quick_add(text: str) -> Request:
    """Bare words are a reminder if they name a time of day or a repeat, and otherwise a to-do."""
    sentence = read_words(text)
    readings = (task for rule in PHRASES for task in rule.wholes(sentence))
    task = next((task for task in readings if task.title or task.reading), None)
    if task is None:
        task = compose("reminder", sentence) if len(sentence) else NewTask()
        if not (task.reading and (task.reading.names_time or task.reading.repeat)):
            task = amend(task, kind="todo")
    elif task.kind == "reminder" and task.reading is None:
        task = amend(task, kind="todo")
    return Request(intent=INTENT, arguments=amend(task, stated=False).model_dump(mode="json"))
