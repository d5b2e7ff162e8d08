"""From a message to the requests in it: the grammar, then the router, then the model."""

from collections.abc import Callable

from kreo.config.configuration import Configuration
from kreo.domain.dialogue import Dialogue
from kreo.domain.model import LanguageModel, ModelCall
from kreo.domain.outcomes import CHAT, Request


class Understanding:
    def __init__(self, configuration: Configuration, model: LanguageModel | None) -> None:
        self._configuration = configuration
        self._model = model

    async def read(
        self, text: str, dialogue: Dialogue, on_call: Callable[[ModelCall], None] | None = None
    ) -> list[Request]:
        """Requests for skills; or one request alone, with the intent `CHAT` or `UNSURE`."""
        return [Request(intent=CHAT)]

    async def close(self) -> None:
        """End the router's worker, if it is running."""
