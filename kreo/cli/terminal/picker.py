"""Finds a conversation to go on with."""

from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList
from textual.widgets.option_list import Option

from kreo.cli.output import harmless
from kreo.cli.terminal.connection import fetch
from kreo.domain.errors import KreoError
from kreo.domain.events import Conversation


class ConversationPicker(ModalScreen[str]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss"),
        Binding("up", "move('cursor_up')"),
        Binding("down", "move('cursor_down')"),
    ]

    def compose(self) -> ComposeResult:
        with Vertical() as box:
            box.border_title = "Conversations"
            box.border_subtitle = "Enter opens · Esc closes"
            yield Input(placeholder="Search", compact=True, max_length=200)
            yield OptionList(compact=True)

    def on_mount(self) -> None:
        self._search("")

    def on_input_changed(self, event: Input.Changed) -> None:
        self._search(event.value)

    def on_input_submitted(self) -> None:
        self.query_one(OptionList).action_select()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(event.option_id)

    async def action_move(self, action: str) -> None:
        await self.query_one(OptionList).run_action(action)

    @work(exclusive=True)
    async def _search(self, words: str) -> None:
        try:
            found = await fetch(list[Conversation], "/api/conversations", q=words)
            empty = "Nothing matches." if words else "There are no conversations yet."
        except KreoError as error:
            found, empty = [], str(error)
        options = self.query_one(OptionList)
        options.set_options([*map(_offer, found)] or [Option(Content(empty), disabled=True)])
        options.highlighted = 0 if found else None


def _offer(conversation: Conversation) -> Option:
    day = (f"{conversation.updated_at.astimezone():%d %b}  ", "dim")
    return Option(Content.assemble(day, harmless(conversation.title)), id=conversation.id)
