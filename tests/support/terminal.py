"""What a user does in the terminal client."""

import asyncio
import time

from textual import events

from kreo.cli.terminal.composer import Composer


class Terminal:
    def __init__(self, pilot, patience_seconds=20):
        self._patience_seconds = patience_seconds
        self.app, self.press, self._pilot = pilot.app, pilot.press, pilot

    @property
    def screen(self):
        return "\n".join(line.text for line in self.app.screen._compositor.render_strips())

    @property
    def typed(self):
        return self.app.query_one(Composer).text

    async def click(self, selector):
        """A widget may move between being drawn and being clicked, so a miss is tried again."""
        async with asyncio.timeout(20):
            while not await self._pilot.click(selector):
                await self._pilot.pause()

    async def send(self, text):
        self.app.post_message(events.Paste(text))
        await self.until(lambda: self.typed)
        await self.press("enter")

    async def until(self, condition):
        deadline = time.monotonic() + self._patience_seconds
        while not condition():
            assert time.monotonic() < deadline, self.screen
            await asyncio.sleep(0.03)

    async def shows(self, *texts, without=None):
        await self.until(lambda: all(text in self.screen for text in texts))
        if without:
            await self.until(lambda: without not in self.screen)
