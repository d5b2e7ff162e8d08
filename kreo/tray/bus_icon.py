"""The icon and its menu in today's Linux trays, which draw what they are told over D-Bus.

These are the StatusNotifierItem and dbusmenu interfaces. Speaking them directly needs no GTK, so it
works from any virtual environment, and under Wayland.
"""

import html
from typing import Annotated, Any, Self

from dbus_fast import PropertyAccess, Variant
from dbus_fast.annotations import (
    DBusBool,
    DBusInt32,
    DBusObjectPath,
    DBusSignature,
    DBusStr,
    DBusUInt32,
)
from dbus_fast.service import ServiceInterface, dbus_method, dbus_property, dbus_signal
from PIL import Image

from kreo.desktop.artwork import SIZE, draw_icon
from kreo.desktop.session_bus import Address, SessionBus
from kreo.tray.icon import Obey
from kreo.tray.view import SEPARATOR, MenuItem, TrayView

WATCHER = "org.kde.StatusNotifierWatcher"

_ITEM_PATH, _MENU_PATH = "/StatusNotifierItem", "/MenuBar"
_ROOT = 0

_Pixmaps = Annotated[list[Any], DBusSignature("a(iiay)")]
_ToolTip = Annotated[list[Any], DBusSignature("(sa(iiay)ss)")]
_Layout = Annotated[list[Any], DBusSignature("u(ia{sv}av)")]
_Properties = Annotated[list[Any], DBusSignature("a(ia{sv})")]
_Events = Annotated[list[Any], DBusSignature("a(isvu)")]
_Revision = Annotated[list[int], DBusSignature("ui")]
_Ids = Annotated[list[int], DBusSignature("ai")]
_Names = Annotated[list[str], DBusSignature("as")]
_Anything = Annotated[Variant, DBusSignature("v")]


class _Item(ServiceInterface):
    def __init__(self, view: TrayView, obey: Obey) -> None:
        super().__init__("org.kde.StatusNotifierItem")
        self.view = view
        self._obey = obey

    @dbus_property(PropertyAccess.READ, "Id")
    def identity(self) -> DBusStr:
        return "kreo"

    @dbus_property(PropertyAccess.READ, "Title")
    def title(self) -> DBusStr:
        return "Kreo"

    @dbus_property(PropertyAccess.READ, "Category")
    def category(self) -> DBusStr:
        return "ApplicationStatus"

    @dbus_property(PropertyAccess.READ, "Status")
    def status(self) -> DBusStr:
        return "Active"

    @dbus_property(PropertyAccess.READ, "Menu")
    def menu(self) -> DBusObjectPath:
        return _MENU_PATH

    @dbus_property(PropertyAccess.READ, "ItemIsMenu")
    def is_only_a_menu(self) -> DBusBool:
        return False

    @dbus_property(PropertyAccess.READ, "IconPixmap")
    def pixmaps(self) -> _Pixmaps:
        *colours, alpha = draw_icon(self.view.look, self.view.waiting).split()
        return [[SIZE, SIZE, Image.merge("RGBA", [alpha, *colours]).tobytes()]]

    @dbus_property(PropertyAccess.READ, "ToolTip")
    def tooltip(self) -> _ToolTip:
        title, _, text = self.view.tooltip.partition("\n")
        return ["", [], title, html.escape(text, quote=False)]

    @dbus_method("Activate")
    def activate(self, x: DBusInt32, y: DBusInt32) -> None:
        self._obey("open")

    @dbus_signal("NewIcon")
    def announce_icon(self) -> None: ...

    @dbus_signal("NewToolTip")
    def announce_tooltip(self) -> None: ...


class _Menu(ServiceInterface):
    def __init__(self, obey: Obey) -> None:
        super().__init__("com.canonical.dbusmenu")
        self._obey = obey
        self._items: dict[int, MenuItem] = {}
        self._revision = 0

    def replace(self, menu: tuple[MenuItem, ...]) -> None:
        if menu != tuple(self._items.values()):
            # Ids aren't used again, so a click on a menu that is out of date can't pick amiss.
            self._items = dict(enumerate(menu, max(self._items, default=_ROOT) + 1))
            self._revision += 1
            self.announce_layout()

    @dbus_property(PropertyAccess.READ, "Version")
    def version(self) -> DBusUInt32:
        return 3

    @dbus_method("GetLayout")
    def get_layout(self, parent: DBusInt32, depth: DBusInt32, names: _Names) -> _Layout:
        rows = [Variant("(ia{sv}av)", [one, self._describe(one), []]) for one in self._items]
        return [self._revision, [parent, self._describe(parent), rows if parent == _ROOT else []]]

    @dbus_method("GetGroupProperties")
    def get_properties(self, ids: _Ids, names: _Names) -> _Properties:
        return [[one, self._describe(one)] for one in ids or self._items]

    @dbus_method("AboutToShow")
    def needs_update(self, item_id: DBusInt32) -> DBusBool:
        return False

    @dbus_method("Event")
    def handle(self, item_id: DBusInt32, event: DBusStr, data: _Anything, at: DBusUInt32) -> None:
        self._handle(item_id, event)

    @dbus_method("EventGroup")
    def handle_all(self, events: _Events) -> _Ids:
        for item_id, event, *_ in events:
            self._handle(item_id, event)
        return []

    @dbus_signal("LayoutUpdated")
    def announce_layout(self) -> _Revision:
        return [self._revision, _ROOT]

    def _handle(self, item_id: int, event: str) -> None:
        item = self._items.get(item_id)
        if event == "clicked" and item and item.command:
            self._obey(item.command)

    def _describe(self, item_id: int) -> dict[str, Variant]:
        item = self._items.get(item_id)
        if item is None:
            return {"children-display": Variant("s", "submenu")} if item_id == _ROOT else {}
        if item == SEPARATOR:
            return {"type": Variant("s", "separator")}
        properties = {
            "label": Variant("s", item.label.replace("_", "__")),
            "enabled": Variant("b", item.command is not None),
        }
        if item.checked is not None:
            properties["toggle-type"] = Variant("s", "checkmark")
            properties["toggle-state"] = Variant("i", int(item.checked))
        return properties


class BusIcon:
    """It has a connection of its own, since a tray drops an icon only when that closes."""

    def __init__(self, view: TrayView, obey: Obey) -> None:
        self._bus = SessionBus()
        self._item = _Item(view, obey)
        self._menu = _Menu(obey)

    @classmethod
    async def open(cls, view: TrayView, obey: Obey) -> Self:
        self = cls(view, obey)
        if connection := await self._bus.connect():
            connection.export(_ITEM_PATH, self._item)
            connection.export(_MENU_PATH, self._menu)
            self._menu.replace(view.menu)
            watcher, name = (
                Address(WATCHER, "/StatusNotifierWatcher", WATCHER),
                connection.unique_name,
            )
            if await self._bus.call(watcher, "RegisterStatusNotifierItem", "s", name) is not None:
                return self
        await self.close()
        raise ConnectionError

    async def show(self, view: TrayView) -> None:
        self._item.view = view
        self._item.announce_icon()
        self._item.announce_tooltip()
        self._menu.replace(view.menu)

    async def pop_up(self, title: str, text: str) -> None:
        """These trays leave that to the notification service."""

    async def close(self) -> None:
        self._bus.close()
