"""Where the user types."""

from dataclasses import dataclass

from textual import events
from textual.message import Message
from textual.widgets import TextArea

from kreo.cli.output import harmless


class Composer(TextArea):
    @dataclass
    class Submitted(Message):
        text: str

    def __init__(self) -> None:
        super().__init__(placeholder="Message Kreo", highlight_cursor_line=False)

    def on_key(self, event: events.Key) -> None:
        if event.key == "enter":
            if text := self.text.strip():
                self.clear()
                self.post_message(self.Submitted(text))
        # Many terminals can't tell Shift+Enter from Enter.
        elif event.key in ("shift+enter", "ctrl+j"):
            self.insert("\n")
        else:
            return
        event.stop()
        event.prevent_default()

    def on_paste(self, event: events.Paste) -> None:
        event.text = harmless(event.text.replace("\r\n", "\n").replace("\r", "\n"))

    def set_off_the_record(self, off: bool) -> None:
        if off != self.has_class("off-the-record"):
            self.set_class(off, "off-the-record")
            self.border_title = "Off the record: this chat won't be kept" if off else None

    def add_dictated(self, text: str) -> None:
        if text:
            self.move_cursor(self.document.end)
            self.insert(" " * bool(self.text[-1:].strip()) + harmless(text))

    def give_back(self, text: str) -> None:
        """Puts a message that wasn't sent before whatever has been typed since."""
        self.text = "\n".join(filter(None, [text, self.text]))
        self.move_cursor(self.document.end)
