"""A picture as a list of marks. Two pictures compare cheaply, so pixels are made only when one changes."""

from functools import cache
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw

from device.graphics.font import LARGE, MEDIUM, PIPS, Font, glyph

WIDTH, HEIGHT = 128, 64
DIE_SIZE = 19
GLOBE_WIDTH = 24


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
    bold: bool = False
    numeral: bool = False


class Globe(NamedTuple):
    """The sign for languages, with the number of the button that leads to them."""

    x: int
    y: int
    number: int


Mark = Text | Box | Die | Globe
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
            case Die(x, y, face, filled, bold, numeral):
                image.paste(_die(face, filled, bold, numeral), (x, y))
            case Globe(x, y, number):
                image.paste(_globe(number), (x, y))
    return image


@cache
def _globe(number: int) -> Image.Image:
    image = Image.new("1", (GLOBE_WIDTH, 13))
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 1, 8, 12), 255)
    pen.bitmap((1, 0), glyph(MEDIUM, str(number)), 0)
    for inset in (0, 3):
        pen.ellipse((11 + inset, 0, 23 - inset, 12), outline=255)
    for y in (4, 8):
        pen.line((11, y, 23, y), 255)
    return image


@cache
def _die(face: int, filled: bool, bold: bool, numeral: bool) -> Image.Image:
    image = Image.new("1", (DIE_SIZE, DIE_SIZE))
    pen, last = ImageDraw.Draw(image), DIE_SIZE - 1
    corners = [(2, 0), (last - 2, 0), (last, 2), (last, last - 2), (last - 2, last), (2, last), (0, last - 2), (0, 2)]
    pen.polygon(corners, fill=255 * filled, outline=255)
    if bold:
        pen.rectangle((1, 1, last - 1, last - 1), outline=255)
    ink = 255 * (not filled)
    if numeral and face:
        for x in (4, 5) if bold else (4,):
            pen.bitmap((x, 0), glyph(LARGE, str(face)), ink)
    else:
        for pip in PIPS[face]:
            pen.rectangle(_pip(face, pip, bold), ink)
        if bold and face in (3, 5):  # or the middle pip would touch the others
            pen.point([(7, 7), (11, 7), (7, 11), (11, 11)], 255 - ink)
    return image


def _pip(face: int, pip: int, bold: bool) -> tuple[int, int, int, int]:
    """Its corners. A bold one is as large as its face has room for."""
    row, column = divmod(pip, 3)
    width, height = (3, 3) if not bold else (7, 7) if face == 1 else (5, 3) if face == 6 else (4, 4)
    if bold and pip == 4 and face > 1:
        width = height = 5  # an even size has no middle
    x, y = 3 + column * (13 - width) // 2, 3 + row * (13 - height) // 2
    return x, y, x + width - 1, y + height - 1
