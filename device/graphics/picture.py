"""A picture as a list of marks. Two pictures compare cheaply, so pixels are made only when one changes."""

from functools import cache
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw

from device.graphics.font import Font, glyph

WIDTH, HEIGHT = 128, 64
DIE_SIZE = 19

PIPS = ((), (4,), (2, 6), (2, 4, 6), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 2, 3, 5, 6, 8))


class Text(NamedTuple):
    x: int
    y: int
    """The baseline: the first row below a capital letter."""
    string: str
    font: Font
    lit: bool = True
    cut: bool = False
    """There was no room for all of it."""


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int
    lit: bool = True


class Die(NamedTuple):
    x: int
    y: int
    face: int
    filled: bool


Mark = Text | Box | Die
Picture = tuple[Mark, ...]
Brightness = Literal["bright", "dim", "dark"]


def strings(picture: Picture) -> list[str]:
    return [mark.string for mark in picture if isinstance(mark, Text)]


def render(picture: Picture) -> Image.Image:
    image = Image.new("1", (WIDTH, HEIGHT))
    pen = ImageDraw.Draw(image)
    for mark in picture:
        match mark:
            case Text(x, y, string, font, lit):
                for index, character in enumerate(string):
                    pen.bitmap((x + index * font.width, y - font.ascent), glyph(font, character), 255 * lit)
            case Box(x, y, width, height, lit) if width > 0:
                pen.rectangle((x, y, x + width - 1, y + height - 1), 255 * lit)
            case Die(x, y, face, filled):
                image.paste(_die(face, filled), (x, y))
    return image


@cache
def _die(face: int, filled: bool) -> Image.Image:
    image = Image.new("1", (DIE_SIZE, DIE_SIZE))
    pen, last = ImageDraw.Draw(image), DIE_SIZE - 1
    corners = [(2, 0), (last - 2, 0), (last, 2), (last, last - 2), (last - 2, last), (2, last), (0, last - 2), (0, 2)]
    pen.polygon(corners, fill=255 * filled, outline=255)
    for pip in PIPS[face]:
        x, y = 3 + pip % 3 * 5, 3 + pip // 3 * 5
        pen.rectangle((x, y, x + 2, y + 2), fill=255 * (not filled))
    return image
