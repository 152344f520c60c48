"""A picture as the controller stores it, and the parts in which two frames differ."""

import re
from typing import NamedTuple

from PIL import Image

from device.graphics.picture import HEIGHT, WIDTH

PAGES = HEIGHT // 8
Frame = tuple[bytes, ...]
"""Eight pages. Each byte is a column of eight pixels, with the lowest bit at the top."""

_ADDRESSING_BYTES = 7
"""What a run costs on I2C before its first pixel: three commands, and two bytes to open each of two transfers."""
_CHANGED = re.compile(rb"[^\0](?:\0{0,%d}[^\0])*" % _ADDRESSING_BYTES)


class Run(NamedTuple):
    """Neighbouring columns of one page."""

    page: int
    column: int
    pixels: bytes


def pack(image: Image.Image, rotate: int) -> Frame:
    columns = image.transpose(Image.Transpose.ROTATE_90 if rotate else Image.Transpose.ROTATE_270).tobytes()
    return tuple(columns[PAGES - 1 - page :: PAGES] for page in range(PAGES))


def changes(old: Frame, new: Frame) -> list[Run]:
    """Runs that cover every changed byte. A gap is sent too when that costs less than addressing what follows it."""
    runs = []
    for page, (before, after) in enumerate(zip(old, new, strict=True)):
        difference = (int.from_bytes(before) ^ int.from_bytes(after)).to_bytes(WIDTH)
        runs += [
            Run(page, found.start(), after[found.start() : found.end()]) for found in _CHANGED.finditer(difference)
        ]
    return runs
