"""The icon in Windows' notification area."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Self

import pystray

from kreo.desktop.artwork import draw_icon
from kreo.tray.icon import Obey
from kreo.tray.view import SEPARATOR, Command, MenuItem, TrayView

# pystray raises for anything longer.
_TOOLTIP_UNITS, _BALLOON_UNITS, _BALLOON_TITLE_UNITS = 127, 255, 63
_PATIENCE_SECONDS = 10


class WindowsIcon:
    """pystray's calls wait on Explorer, so none is made on the event loop."""

    def __init__(self, obey: Obey) -> None:
        self._obey = obey
        self._loop = asyncio.get_running_loop()
        self._icon = pystray.Icon("Kreo", title="Kreo")
        self._menu: tuple[MenuItem, ...] = ()

    @classmethod
    async def open(cls, obey: Obey) -> Self:
        self, ready = cls(obey), threading.Event()
        run = self._icon.run
        threading.Thread(target=run, args=[lambda _: ready.set()], name="tray", daemon=True).start()
        await self._call(lambda: ready.wait(_PATIENCE_SECONDS))
        return self

    async def show(self, view: TrayView) -> None:
        def change() -> None:
            self._icon.icon = draw_icon(view.look, view.waiting)
            self._icon.title = _fit(view.tooltip, _TOOLTIP_UNITS)
            # Replacing a menu closes it under the user's pointer.
            if view.menu != self._menu:
                self._menu = view.menu
                self._icon.menu = pystray.Menu(*map(self._convert, view.menu))
            self._icon.visible = True

        await self._call(change)

    async def pop_up(self, title: str, text: str) -> None:
        words = _fit(text, _BALLOON_UNITS), _fit(title, _BALLOON_TITLE_UNITS)
        await self._call(lambda: self._icon.notify(*words))

    async def close(self) -> None:
        def remove() -> None:
            self._icon.visible = False
            self._icon.stop()

        await self._call(remove)

    def _convert(self, item: MenuItem) -> object:
        if item == SEPARATOR:
            return pystray.Menu.SEPARATOR
        return pystray.MenuItem(
            item.label.replace("&", "&&"),
            lambda: self._choose(item.command),
            checked=lambda _: item.checked,
            default=item.command == "open",
            enabled=item.command is not None,
        )

    def _choose(self, command: Command | None) -> None:
        if command:
            self._loop.call_soon_threadsafe(self._obey, command)

    async def _call(self, work: Callable[[], object]) -> None:
        # asyncio's own threads are waited for at exit, so one that hung would keep Kreo alive.
        done: Future[object] = Future()

        def run() -> None:
            done.set_running_or_notify_cancel()
            try:
                done.set_result(work())
            except Exception as error:
                done.set_exception(error)

        threading.Thread(target=run, daemon=True).start()
        await asyncio.wait_for(asyncio.wrap_future(done), _PATIENCE_SECONDS)


def _fit(text: str, units: int) -> str:
    return text.encode("utf-16-le")[: units * 2].decode("utf-16-le", "ignore")
