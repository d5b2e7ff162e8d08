"""Parts reasoning from the answer, for servers that leave it in the text between tags."""

from kreo.domain.model import Delta

_OPEN, _CLOSE = "<think>", "</think>"


class ThoughtSplitter:
    """Only a tag that opens the reply counts: a later one is the model writing about tags."""

    def __init__(self) -> None:
        self._held = ""
        self._is_thinking = False
        self._is_answering = False

    def feed(self, text: str) -> Delta:
        """What is now certain. An ending that may be the start of a tag is held back."""
        if self._is_answering:
            return Delta(text=text)
        self._held += text
        reasoning = ""
        while True:
            if self._is_thinking:
                thought, closed, rest = self._held.partition(_CLOSE)
                if not closed:
                    start = thought.rfind("<")
                    if start >= 0 and _CLOSE.startswith(thought[start:]):
                        thought, rest = thought[:start], thought[start:]
                    self._held = rest
                    return Delta(reasoning=reasoning + thought)
                reasoning += thought
                self._held, self._is_thinking = rest, False
            self._held = self._held.lstrip()
            if self._held.startswith(_OPEN):
                self._held, self._is_thinking = self._held.removeprefix(_OPEN), True
            elif _OPEN.startswith(self._held):
                return Delta(reasoning=reasoning)
            else:
                answer, self._held, self._is_answering = self._held, "", True
                return Delta(text=answer, reasoning=reasoning)

    def finish(self) -> Delta:
        return Delta(reasoning=self._held) if self._is_thinking else Delta(text=self._held)


def split_unopened_thought(text: str) -> tuple[str, str]:
    """The reasoning and the answer, where the template itself wrote the opening tag."""
    thought, closed, answer = text.partition(f"\n{_CLOSE}")
    return (thought, answer) if closed and _OPEN not in thought else ("", text)
