"""The panel's bitmap fonts. Every character fills one cell, so text is measured by counting."""

import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageFont

_FOLDER = Path(__file__).with_name("fonts")
_NEVER_A_CHARACTER = "\uffff"


class Font(NamedTuple):
    file: str
    width: int
    height: int
    ascent: int


SMALL = Font("6x10", 6, 10, 8)
TALL = Font("7x14", 7, 14, 12)
MEDIUM = Font("ter-u14b_unicode", 8, 14, 12)
LARGE = Font("ter-u20b_unicode", 10, 20, 16)
HUGE = Font("ter-u32b_unicode", 16, 32, 26)


@lru_cache(maxsize=1024)
def glyph(font: Font, character: str) -> Image.Image:
    """A letter that the font lacks loses accents until it is found. Failing that, it is a question mark."""
    missing, parts = _missing(font), unicodedata.normalize("NFD", character)
    for length in range(len(parts), 0, -1):
        image = _draw(font, unicodedata.normalize("NFC", parts[:length])[0])
        if image != missing and (character == " " or image.getbbox()):
            return image
    return _draw(font, "?")


def descends(font: Font, string: str) -> bool:
    """Whether any of it lies below the baseline."""
    return any((glyph(font, character).getbbox() or (0, 0, 0, 0))[3] > font.ascent for character in string)


def touch(font: Font, upper: str, lower: str, pitch: int) -> bool:
    """Whether a descender meets an accent, on two lines that start level and are `pitch` apart."""
    bottom, top = (0, pitch, font.width, font.height), (0, 0, font.width, font.height - pitch)
    return any(
        ImageChops.logical_and(glyph(font, above).crop(bottom), glyph(font, below).crop(top)).getbbox()
        for above, below in zip(upper, lower, strict=False)
    )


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
