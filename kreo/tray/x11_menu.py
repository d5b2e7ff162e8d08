"""The menu for the older Linux trays, which leave it to each program to draw its own."""

from PIL import Image, ImageDraw, ImageFont
from Xlib import XK, X
from Xlib.display import Display
from Xlib.protocol.rq import Event

from kreo.tray.icon import Obey
from kreo.tray.view import SEPARATOR, MenuItem

_ROW, _INDENT, _FONT_SIZE = 26, 28, 14
_PAPER, _INK, _FAINT, _CHOSEN = "#ffffff", "#17211f", "#6d7a77", "#dcede6"


class X11Menu:
    def __init__(self, display: Display, obey: Obey) -> None:
        self._display = display
        self._obey = obey
        self._window = display.screen().root.create_window(
            0, 0, 1, 1, 1, X.CopyFromParent, override_redirect=True, event_mask=X.ExposureMask
        )
        self._pen = self._window.create_gc()
        self._font = ImageFont.load_default(_FONT_SIZE)
        self._items: list[MenuItem] = []
        self._width = 0
        self._chosen: int | None = None

    @property
    def is_open(self) -> bool:
        return bool(self._items)

    def open(self, menu: tuple[MenuItem, ...], x: int, y: int) -> None:
        self._items = [item for item in menu if item != SEPARATOR]
        self._chosen = None
        widest = max(self._font.getlength(item.label) for item in self._items)
        self._width, height = int(widest) + 2 * _INDENT, _ROW * len(self._items)
        left = min(x, self._display.screen().width_in_pixels - self._width)
        # Beside the pointer and never under it, so that a second click picks nothing by chance.
        top = y - height - 4 if y > height else y + 4
        self._window.configure(x=left, y=top, width=self._width, height=height, stack_mode=X.Above)
        self._window.map()
        modes, events = (X.GrabModeAsync, X.GrabModeAsync), X.ButtonPressMask | X.PointerMotionMask
        self._window.grab_pointer(False, events, *modes, X.NONE, X.NONE, X.CurrentTime)
        self._window.grab_keyboard(False, *modes, X.CurrentTime)

    def hear(self, event: Event) -> None:
        pickable = [row for row, item in enumerate(self._items) if item.command]
        if event.type in (X.MotionNotify, X.ButtonPress):
            row = event.event_y // _ROW
            self._chosen = row if row in pickable and 0 <= event.event_x < self._width else None
            if event.type == X.ButtonPress:
                self._close(picking=event.detail == X.Button1)
        elif event.type == X.KeyPress:
            key = self._display.keycode_to_keysym(event.detail, 0)
            if key in (XK.XK_Up, XK.XK_Down):
                order = pickable if key == XK.XK_Down else pickable[::-1]
                after = order.index(self._chosen) + 1 if self._chosen in order else 0
                self._chosen = order[after % len(order)]
            elif key in (XK.XK_Return, XK.XK_Escape):
                self._close(picking=key == XK.XK_Return)
        self.draw()

    def draw(self) -> None:
        if not self.is_open:
            return
        picture = Image.new("RGB", (self._width, _ROW * len(self._items)), _PAPER)
        pen = ImageDraw.Draw(picture)
        for row, item in enumerate(self._items):
            middle = row * _ROW + _ROW // 2
            if row == self._chosen:
                pen.rectangle((0, row * _ROW, self._width, (row + 1) * _ROW), _CHOSEN)
            if item.checked is not None:
                pen.rectangle((9, middle - 5, 19, middle + 5), _INK if item.checked else None, _INK)
            ink = _INK if item.command else _FAINT
            pen.text((_INDENT, middle), item.label, ink, self._font, "lm")
        self._window.put_pil_image(self._pen, 0, 0, picture)

    def _close(self, *, picking: bool) -> None:
        items, self._items = self._items, []
        # Hiding the window also gives the pointer and the keyboard back.
        self._window.unmap()
        if picking and self._chosen is not None and (command := items[self._chosen].command):
            self._obey(command)
