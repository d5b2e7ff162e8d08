"""From a message to the requests in it: the grammar, then the router, then the model."""

from collections.abc import Callable
from functools import partial

from kreo.agent.grammar import read_requests
from kreo.config.configuration import Configuration
from kreo.domain.dialogue import Dialogue
from kreo.domain.model import LanguageModel, ModelCall
from kreo.domain.outcomes import CHAT, Request
from kreo.store.database import Database


class Understanding:
    def __init__(
        self, configuration: Configuration, database: Database | None, model: LanguageModel | None
    ) -> None:
        self._configuration = configuration
        self._database = database
        self._model = model

    async def read(
        self, text: str, dialogue: Dialogue, on_call: Callable[[ModelCall], None] | None = None
    ) -> list[Request]:
        """Requests for skills; or one request alone, with the intent `CHAT` or `UNSURE`."""
        read = partial(read_requests, text, dialogue, self._configuration.settings)
        requests = await self._database.run(read) if self._database else read()
        return requests or [Request(intent=CHAT)]

    async def close(self) -> None:
        """End the router's worker, if it is running."""
