"""A real screen of the test's own, with real trays and a real notification service."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageGrab
from support.process import wait_for
from support.real_parts import require

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs a Linux desktop")

READY, SLEEPING, PAUSED, BADGE = "#1d6b60", "#4a4685", "#6b7072", "#d92d20"

_PANEL = """<channel name="xfce4-panel" version="1.0">
<property name="configver" type="int" value="2"/>
<property name="panels" type="array"><value type="int" value="1"/>
  <property name="panel-1" type="empty">
    <property name="position" type="string" value="p=8;x=0;y=0"/>
    <property name="size" type="uint" value="36"/>
    <property name="length" type="uint" value="100"/>
    <property name="plugin-ids" type="array"><value type="int" value="1"/></property>
  </property>
</property>
<property name="plugins" type="empty">
  <property name="plugin-1" type="string" value="systray"/>
</property>
</channel>"""


def program(name):
    found = shutil.which(name)
    return str(require(found and Path(found), f"{name} is missing: run .ci/install-desktop"))


class Screen:
    def __init__(self, folder, stack):
        self.folder = folder
        self._stack = stack
        self.variables = {
            "HOME": str(folder),
            "WAYLAND_DISPLAY": "",
            "NO_AT_BRIDGE": "1",
            **{f"XDG_{kind}_HOME": str(folder / kind) for kind in ("CONFIG", "DATA", "CACHE")},
            # Until `start_bus`, nothing reaches the developer's own desktop.
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={folder}/no-bus",
        }
        server = self.start("Xvfb", "-displayfd", 1, "-screen", 0, "1024x640x24", "-noreset")
        self.variables["DISPLAY"] = f":{server.stdout.readline().strip()}"

    def start(self, name, *arguments):
        process = subprocess.Popen(
            [program(name), *map(str, arguments)],
            env=os.environ | self.variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        self._stack.enter_context(process)
        self._stack.callback(process.terminate)
        return process

    def run(self, name, *arguments):
        command = [program(name), *map(str, arguments)]
        environment = os.environ | self.variables
        done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=30)
        return done.stdout.strip()

    def start_bus(self):
        bus = self.start("dbus-daemon", "--session", "--nofork", "--print-address")
        self.variables["DBUS_SESSION_BUS_ADDRESS"] = bus.stdout.readline().strip()

    def start_dunst(self):
        """`dunstctl context` then presses Snooze. The menu that it chose from is kept."""
        chooser, settings = self.folder / "choose", self.folder / "dunstrc"
        chooser.write_text(f"#!/bin/sh\ntee {self.folder}/buttons | grep Snooze\n", "utf-8")
        chooser.chmod(0o755)
        settings.write_text(f"[global]\ndmenu = {chooser}\nmarkup = full\n", "utf-8")
        self.start("dunst", "-config", settings)
        wait_for(lambda: self._has_service("org.freedesktop.Notifications"))

    def start_panel(self):
        """Xfce's, whose tray is of the kind that Plasma and Ubuntu have too."""
        settings = self.folder / "CONFIG/xfce4/xfconf/xfce-perchannel-xml/xfce4-panel.xml"
        settings.parent.mkdir(parents=True, exist_ok=True)
        settings.write_text(_PANEL, "utf-8")
        return self.start("xfce4-panel", "--disable-wm-check", "--sm-client-disable")

    def start_trayer(self):
        return self.start("trayer", "--edge", "bottom", "--height", 32, "--width", 30)

    def count_toasts(self):
        return int(self.run("dunstctl", "count", "displayed"))

    def find(self, colour):
        """The middle of whatever has this colour."""
        picture = self.picture()
        plain = Image.new("RGB", picture.size, colour)
        unlike = ImageChops.difference(picture, plain).point(([0] * 3 + [255] * 253) * 3)
        box = unlike.convert("L").point([255] + [0] * 255).getbbox()
        return box and ((box[0] + box[2]) // 2, (box[1] + box[3]) // 2)

    def picture(self):
        # Tests look again and again, and must leave the programs time to draw.
        time.sleep(0.2)
        return ImageGrab.grab(xdisplay=self.variables["DISPLAY"])

    def click(self, place, button=1):
        self.run("xdotool", "mousemove", *place, "sleep", 0.1, "click", button)

    def choose(self, icon, *, from_bottom):
        """Picks from the icon's menu, counting only the items that can be picked."""
        self.run("xdotool", "mousemove", *icon)
        # The menu opens towards the middle of the screen.
        top = icon[1] + (100 if icon[1] < 320 else -130)
        strip = (icon[0] - 150, top, icon[0] + 150, top + 30)
        closed = self.picture().crop(strip)
        self.click(icon, 3)
        wait_for(lambda: self.picture().crop(strip) != closed)
        self.press(*["Up"] * from_bottom, "Return")
        wait_for(lambda: self.picture().crop(strip) == closed)

    def press(self, *keys):
        self.run("xdotool", "key", "--delay", 60, *keys)

    def _has_service(self, name):
        bus = ("--dest=org.freedesktop.DBus", "/", "org.freedesktop.DBus.ListNames")
        return name in self.run("dbus-send", "--session", "--print-reply", *bus)


@contextmanager
def open_screen(folder):
    folder.mkdir()
    with ExitStack() as stack:
        yield Screen(folder, stack)
