"""Kreo's logo, and what it turns into in the tray."""

from functools import lru_cache
from pathlib import Path
from typing import Literal

from PIL import Image, ImageDraw, ImageFont

from kreo.config.home import Home

Look = Literal["ready", "thinking", "listening", "sleeping", "paused"]

SIZE = 64

# Shapes are placed on the same 32-unit grid as the web client's logo, and drawn large to be smooth.
_UNIT = 8
_PAPER, _AMBER, _RED = "#f2f7f4", "#ffb454", "#d92d20"
GROUNDS: dict[Look, str] = {
    "ready": "#1d6b60",
    "thinking": "#1d6b60",
    "listening": "#1f62c9",
    "sleeping": "#4a4685",
    "paused": "#6b7072",
}


@lru_cache(maxsize=8)
def draw_icon(look: Look, waiting: int = 0) -> Image.Image:
    """Each look differs in shape as well as colour. `waiting` is the badge's number."""
    image = Image.new("RGBA", (32 * _UNIT, 32 * _UNIT))
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle(_box(0, 0, 32, 32), 9 * _UNIT, GROUNDS[look])
    _draw_mark(pen, look)
    if waiting:
        pen.ellipse(_box(13, 13, 19, 19), _RED)
        figure = str(waiting) if waiting < 10 else "+"
        font = ImageFont.load_default(16 * _UNIT)
        pen.text((22.5 * _UNIT, 22.5 * _UNIT), figure, "white", font, "mm", stroke_width=4)
    return image.resize((SIZE, SIZE), Image.Resampling.LANCZOS)


def save_logo(home: Home, kind: Literal["png", "ico"]) -> Path:
    """Toasts and shortcuts need it as a file."""
    path = home.data / "desktop" / f"kreo.{kind}"
    if not path.is_file():
        path.parent.mkdir(parents=True, exist_ok=True)
        draw_icon("ready").save(path)
    return path


def _draw_mark(pen: ImageDraw.ImageDraw, look: Look) -> None:
    def bar(left: float, top: float, width: float, height: float, colour: str = _PAPER) -> None:
        pen.rounded_rectangle(_box(left, top, width, height), width / 2 * _UNIT, colour)

    match look:
        case "ready":
            bar(7.5, 7, 5, 18)
            pen.pieslice(_box(4.5, 16.5, 20, 17), 270, 360, _PAPER)
            pen.ellipse(_box(16.1, 7, 7.8, 7.8), _AMBER)
        case "thinking":
            for left in (4, 12.75, 21.5):
                pen.ellipse(_box(left, 9, 6.5, 6.5), _AMBER)
        case "listening":
            for left, height in ((6, 10), (13.75, 20), (21.5, 10)):
                bar(left, 16 - height / 2, 4.5, height)
        case "sleeping":
            pen.ellipse(_box(6, 6, 20, 20), _PAPER)
            pen.ellipse(_box(13, 4, 15, 15), GROUNDS[look])
        case "paused":
            bar(8.5, 7, 5, 18)
            bar(18.5, 7, 5, 18)


def _box(left: float, top: float, width: float, height: float) -> list[float]:
    return [_UNIT * edge for edge in (left, top, left + width, top + height)]
