"""Adding a task in plain words, and seeing first how they will be read."""

from fastapi import APIRouter
from pydantic import Field

from kreo.api.dependencies import ServicesDep
from kreo.api.routes.tasks import Body
from kreo.domain import clock
from kreo.domain.dialogue import Dialogue
from kreo.domain.errors import InvalidInputError
from kreo.domain.outcomes import Ask, Failed, Say
from kreo.domain.tasks import Task, TaskChange, TaskDraft
from kreo.domain.value import Value
from kreo.runtime.services import Services
from kreo.skills.tasks.creation import Creation
from kreo.skills.tasks.quick_add import read_quick_add
from kreo.store.database import Transaction
from kreo.tasks.drafts import build_record
from kreo.tasks.editing import create_tasks
from kreo.tasks.queries import find_duplicate
from kreo.tasks.views import view_task

router = APIRouter()


class Words(Body):
    text: str = Field(max_length=500)
    list: str | None = None
    """With a list, the words are an item's title as they stand."""


class Reading(Value):
    tasks: tuple[Task, ...] = ()
    """As they would be stored."""
    problem: str | None = None
    """What is missing or unclear."""


@router.post("/api/quick-add/preview")
async def preview_quick_add(words: Words, services: ServicesDep) -> Reading:
    def preview(transaction: Transaction) -> Reading:
        settings, now = services.configuration.settings, clock.now()
        try:
            record = build_record(_read(words, services, transaction), settings, now)
        except InvalidInputError as error:
            return Reading(problem=str(error))
        return Reading(tasks=(view_task(record, settings, now),))

    return await services.database.run(preview)


@router.post("/api/quick-add")
async def quick_add(words: Words, services: ServicesDep) -> TaskChange:
    settings = services.configuration.settings
    return await services.database.run(
        lambda transaction: create_tasks(
            transaction, settings, [_read(words, services, transaction)]
        )
    )


def _read(words: Words, services: Services, transaction: Transaction) -> TaskDraft:
    if words.list is not None:
        item = TaskDraft(kind="item", title=words.text, list=words.list)
        if same := find_duplicate(transaction, services.configuration.settings, item):
            raise InvalidInputError(f"“{same.title}” is already on that list.")
        return item
    context = services.switchboard.context(transaction, Dialogue(clock.now()))
    match services.switchboard.consider(read_quick_add(words.text), context):
        case Creation(draft=draft):
            return draft
        case Ask(text=text) | Say(text=text) | Failed(text=text):
            raise InvalidInputError(text)
        case other:
            raise TypeError(f"creating a task gave a {type(other).__name__}")
