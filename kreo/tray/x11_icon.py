"""The icon in the older Linux trays, such as i3's and trayer, which embed a window of Kreo's."""

from contextlib import ExitStack, suppress

from PIL import Image, ImageOps
from Xlib import X
from Xlib.display import Display
from Xlib.protocol.event import ClientMessage
from Xlib.protocol.rq import Event
from Xlib.xobject.drawable import Window
from Xlib.Xutil import PMinSize

from kreo.desktop import x11
from kreo.desktop.artwork import GROUNDS, draw_icon
from kreo.tray.icon import Obey
from kreo.tray.view import TrayView
from kreo.tray.x11_menu import X11Menu

_REQUEST_DOCK = 0
_EMBED_VERSION, _EMBED_MAPPED = 0, 1
_FIRST_SIDE = 24


def find_tray_window() -> int | None:
    with x11.connect() as display, suppress(*x11.LOST):
        if display and (tray := _find_tray(display)):
            return tray.id
    return None


def _find_tray(display: Display) -> Window | None:
    name = display.intern_atom(f"_NET_SYSTEM_TRAY_S{display.get_default_screen()}")
    owner: object = display.get_selection_owner(name)
    return owner if isinstance(owner, Window) else None


class X11Icon:
    def __init__(self, view: TrayView, obey: Obey) -> None:
        self._view = view
        self._obey = obey
        self._size = (_FIRST_SIDE, _FIRST_SIDE)
        with ExitStack() as stack:
            display = stack.enter_context(x11.connect())
            if not display or not (tray := _find_tray(display)):
                raise ConnectionError
            # Drawing in a tray that has just gone fails, and its successor gets a new icon anyway.
            display.set_error_handler(lambda *_: None)
            events = X.ExposureMask | X.StructureNotifyMask | X.ButtonPressMask
            self._window = display.screen().root.create_window(
                0, 0, *self._size, 0, X.CopyFromParent, event_mask=events
            )
            self._pen = self._window.create_gc()
            self._menu = X11Menu(display, obey)
            self._dock(display, tray)
            self._catch_up = stack.enter_context(x11.listen(display, self._hear))
            self._connection = stack.pop_all()

    async def show(self, view: TrayView) -> None:
        self._view = view
        self._draw()
        self._catch_up()

    async def pop_up(self, title: str, text: str) -> None:
        """These trays leave that to the notification service."""

    async def close(self) -> None:
        self._connection.close()

    def _dock(self, display: Display, tray: Window) -> None:
        self._window.set_wm_name("Kreo")
        self._window.set_wm_class("kreo", "Kreo")
        self._window.set_wm_normal_hints(flags=PMinSize, min_width=16, min_height=16)
        embedding = display.intern_atom("_XEMBED_INFO")
        self._window.change_property(embedding, embedding, 32, [_EMBED_VERSION, _EMBED_MAPPED])
        request = ClientMessage(
            window=tray,
            client_type=display.intern_atom("_NET_SYSTEM_TRAY_OPCODE"),
            data=(32, [X.CurrentTime, _REQUEST_DOCK, self._window.id, 0, 0]),
        )
        tray.send_event(request)

    def _hear(self, event: Event) -> None:
        if self._menu.is_open and event.type not in (X.Expose, X.ConfigureNotify):
            self._menu.hear(event)
        elif event.type == X.ConfigureNotify:
            self._size = (event.width, event.height)
            self._draw()
        elif event.type == X.Expose:
            self._draw()
            self._menu.draw()
        elif event.type == X.ButtonPress and event.detail == X.Button1:
            self._obey("open")
        elif event.type == X.ButtonPress and event.detail == X.Button3:
            self._menu.open(self._view.menu, event.root_x, event.root_y)

    def _draw(self) -> None:
        icon = draw_icon(self._view.look, self._view.waiting)
        # Such a window can't be see-through, so the icon's ground fills its corners too.
        ground = GROUNDS[self._view.look]
        picture = Image.alpha_composite(Image.new("RGBA", icon.size, ground), icon)
        fitted = ImageOps.pad(picture.convert("RGB"), self._size, color=ground)
        self._window.put_pil_image(self._pen, 0, 0, fitted)
