"""Draws each moment as a strip of frames in dist/, and the README's moving picture."""

import tempfile
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from PIL import Image, ImageDraw

from device.graphics.picture import HEIGHT, WIDTH
from device.ui.show.moments import FRAME_MS
from rig.driver import Driver
from rig.moments import SHOWS, frames, staged_show
from rig.programs import ROOT

_STRIP_FRAMES, _MARGIN, _LAMPS = 8, 4, 14
_HIGHLIGHTS = ("throw", "six-alike", "lead", "win")


def photograph(console):
    """The panel, with the eight lamps below it."""
    image = Image.new("L", (WIDTH + 2 * _MARGIN, HEIGHT + 2 * _MARGIN + _LAMPS), 50)
    image.paste(console.board.image(), (_MARGIN, _MARGIN))
    for button, is_lit in enumerate(console.board.leds()):
        x, y = _MARGIN + 3 + 16 * button, HEIGHT + 2 * _MARGIN
        ImageDraw.Draw(image).rectangle((x, y, x + 9, y + 9), 255 if is_lit else 0)
    return image


def film(name):
    with tempfile.TemporaryDirectory() as folder, ExitStack() as running:
        switch_on = partial(Driver, Path(folder))
        console = running.enter_context(staged_show(switch_on, name))
        return [photograph(console) for _model in frames(console)]


def strips(films):
    width, height = films[0][0].size
    sheet = Image.new("L", (_STRIP_FRAMES * width, len(films) * height))
    for row, stills in enumerate(films):
        for column in range(_STRIP_FRAMES):
            sheet.paste(stills[(len(stills) - 1) * column // (_STRIP_FRAMES - 1)], (column * width, row * height))
    return sheet


if __name__ == "__main__":
    films = {name: film(name) for name in SHOWS}
    (ROOT / "dist").mkdir(exist_ok=True)
    strips(list(films.values())).save(ROOT / "dist/moments.png")
    stills = [still for name in _HIGHLIGHTS for still in films[name] + films[name][-1:] * 12]
    first, *others = (still.resize((still.width * 2, still.height * 2), Image.Resampling.NEAREST) for still in stills)
    first.save(ROOT / "docs/pictures/moments.gif", save_all=True, append_images=others, duration=FRAME_MS, loop=0)
