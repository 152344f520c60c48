"""The panel's bitmap fonts. Every character fills one cell, so text is measured by counting."""

import unicodedata
from functools import cache, lru_cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageFont

_FOLDER = Path(__file__).with_name("fonts")
_NEVER_A_CHARACTER = "\uffff"
DIE_FACES, BESIDE_A_DIE = "⚀⚁⚂⚃⚄⚅", "\N{FIGURE SPACE}"
"""A die is two cells wide, so a blank that never breaks a line must follow it."""
PIPS = ((), (4,), (2, 6), (2, 4, 6), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 2, 3, 5, 6, 8))


class Font(NamedTuple):
    file: str
    width: int
    height: int
    ascent: int


SMALL = Font("6x10", 6, 10, 8)
TALL = Font("7x14B", 7, 14, 12)
MEDIUM = Font("ter-u14b_unicode", 8, 14, 12)
LARGE = Font("ter-u20b_unicode", 10, 20, 16)
HUGE = Font("ter-u32b_unicode", 16, 32, 26)
CLOSE_DIGITS = {LARGE: LARGE._replace(width=9), HUGE: HUGE._replace(width=14)}
"""The same digits, with one pixel between them."""

_THIN = TALL._replace(file="7x14")
_THREE_STEMS = "mwMWЖжМмФфШшЩщЫыЮю"
"""In bold, these run together into a blot."""


@lru_cache(maxsize=1024)
def glyph(font: Font, character: str) -> Image.Image:
    """A letter that the font lacks loses accents until it is found. Failing that, it is a question mark."""
    if character in DIE_FACES:
        return _die(font, DIE_FACES.index(character) + 1)
    parts = unicodedata.normalize("NFD", character := character.replace(BESIDE_A_DIE, " "))
    fonts = [font] if font != TALL else [_THIN] if character in _THREE_STEMS else [TALL, _THIN]  # which has more
    for length, each in product(range(len(parts), 0, -1), fonts):
        image = _draw(each, unicodedata.normalize("NFC", parts[:length])[0])
        if image != _missing(each) and (character == " " or image.getbbox()):
            return image
    return _draw(font, "?")


def reach(font: Font, string: str) -> tuple[int, int]:
    """How many rows it takes above the baseline, and how many below."""
    boxes = [box for character in string if (box := glyph(font, character).getbbox())]
    return max([0, *(font.ascent - box[1] for box in boxes)]), max([0, *(box[3] - font.ascent for box in boxes)])


def plain_capitals(string: str) -> str:
    return "".join(unicodedata.normalize("NFD", character)[0] for character in string.upper())


def touch(font: Font, upper: str, lower: str, pitch: int) -> bool:
    """Whether a descender meets an accent, on two lines that start level and are `pitch` apart."""
    bottom, top = (0, pitch, font.width, font.height), (0, 0, font.width, font.height - pitch)
    return any(
        ImageChops.logical_and(glyph(font, above).crop(bottom), glyph(font, below).crop(top)).getbbox()
        for above, below in zip(upper, lower, strict=False)
    )


def _die(font: Font, face: int) -> Image.Image:
    """A small one is an outline, because its dark pips would drown in the glow."""
    image = Image.new("1", (2 * font.width, font.height))
    pen, top = ImageDraw.Draw(image), font.ascent - 10
    pips = [divmod(pip, 3) for pip in PIPS[face]]
    if font == SMALL:
        pen.rectangle((1, 0, 9, 8), outline=255)
        pen.point([(3 + 2 * column, 2 + 2 * row) for row, column in pips], 255)
        return image
    pen.rectangle((1, top, 10, top + 9), 255)
    for x, y in ((2 + 3 * column, top + 1 + 3 * row) for row, column in pips):
        pen.rectangle((x, y, x + 1, y + 1), 0)
    return image


@cache
def _missing(font: Font) -> Image.Image:
    return _draw(font, _NEVER_A_CHARACTER)


def _draw(font: Font, character: str) -> Image.Image:
    image = Image.new("1", (font.width, font.height))
    ImageDraw.Draw(image).text((0, 0), character, fill=255, font=_load(font))
    return image


@cache
def _load(font: Font) -> ImageFont.FreeTypeFont:
    path = str(_FOLDER / f"{font.file}.pcf")  # Bookworm's Pillow takes no Path
    return ImageFont.truetype(path, font.height, layout_engine=ImageFont.Layout.BASIC)
