from typing import Annotated

from fastapi import APIRouter, Query, status
from pydantic import Field

from kreo.api.dependencies import ServicesDep
from kreo.api.parameters import Before, Limit, Offset
from kreo.conversations import listing
from kreo.conversations.log import log_for
from kreo.domain.events import Conversation, Event
from kreo.domain.value import Value
from kreo.erasure.conversations import erase_conversations
from kreo.permissions import audit
from kreo.skills.erasing import ERASING
from kreo.store.database import Transaction

router = APIRouter()


class Renaming(Value):
    title: str = Field(max_length=200)


@router.get("/api/conversations")
async def list_conversations(
    services: ServicesDep,
    q: Annotated[str, Query(max_length=500)] = "",
    limit: Limit = 50,
    offset: Offset = 0,
) -> list[listing.ListedConversation]:
    return await services.database.run(
        lambda transaction: listing.list_conversations(transaction, q, limit, offset)
    )


@router.get("/api/conversations/{conversation_id}")
async def get_conversation(conversation_id: str, services: ServicesDep) -> Conversation:
    log = log_for(conversation_id)
    return await services.database.run(lambda transaction: log.get(transaction, conversation_id))


@router.patch("/api/conversations/{conversation_id}")
async def rename_conversation(
    conversation_id: str, renaming: Renaming, services: ServicesDep
) -> Conversation:
    log = log_for(conversation_id)
    return await services.database.run(
        lambda transaction: log.rename(transaction, conversation_id, renaming.title)
    )


@router.delete("/api/conversations/{conversation_id}", status_code=status.HTTP_204_NO_CONTENT)
async def delete_conversation(conversation_id: str, services: ServicesDep) -> None:
    """For good, with all that was derived from it. Tasks stay."""

    def erase(transaction: Transaction) -> None:
        conversation = log_for(conversation_id).get(transaction, conversation_id)
        erase_conversations(transaction, [conversation_id])
        if not conversation.off_the_record:
            audit.record(transaction, ERASING.intent, "approved", "delete a conversation")

    services.runs.stop(conversation_id)
    await services.database.run(erase)


@router.get("/api/conversations/{conversation_id}/events")
async def list_events(
    conversation_id: str, services: ServicesDep, before: Before = None, limit: Limit = 200
) -> list[Event]:
    """The latest events before an id, oldest first."""

    def read(transaction: Transaction) -> list[Event]:
        log = log_for(conversation_id)
        log.get(transaction, conversation_id)
        return log.latest(transaction, conversation_id, limit, before=before)

    return await services.database.run(read)


@router.post("/api/conversations/{conversation_id}/stop", status_code=status.HTTP_204_NO_CONTENT)
async def stop_reply(conversation_id: str, services: ServicesDep) -> None:
    await get_conversation(conversation_id, services)
    services.runs.stop(conversation_id)
