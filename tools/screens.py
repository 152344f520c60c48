"""Draws every page of every scene in one language, on sheets to read through. See docs/development/languages.md."""

import argparse
import tempfile
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from PIL import Image, ImageDraw

from device.graphics.picture import HEIGHT, WIDTH, render
from device.locale import languages
from device.ui import outputs
from rig.driver import Driver
from rig.scenes import SCENES, pages, stage

_ACROSS, _DOWN, _SCALE, _GAP, _CAPTION = 7, 9, 2, 8, 12


def staged(name):
    with tempfile.TemporaryDirectory() as folder, ExitStack() as running:
        return stage(lambda *options: running.enter_context(Driver(Path(folder), *options)), name).model


def pictures(models, language, large):
    """Each picture once, with the name of the first scene that shows it."""
    found = {}
    for name, model in models.items():
        for page in pages(replace(model, settings=replace(model.settings, language=language, large_print=large))):
            found.setdefault(outputs.picture(page), name)
    return list(found.items())


def sheet(captioned):
    size = WIDTH * _SCALE, HEIGHT * _SCALE
    width, height = size[0] + _GAP, size[1] + _CAPTION + _GAP // 2
    image = Image.new("L", (_ACROSS * width + _GAP, -(-len(captioned) // _ACROSS) * height), 80)
    for index, (picture, name) in enumerate(captioned):
        x, y = _GAP + index % _ACROSS * width, index // _ACROSS * height
        ImageDraw.Draw(image).text((x, y), name, fill=255)
        image.paste(render(picture).resize(size, Image.Resampling.NEAREST), (x, y + _CAPTION))
    return image


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("codes", nargs="+", choices=languages(), metavar="CODE")
    parser.add_argument("--scene", action="append", choices=SCENES, metavar="NAME", help="only this scene")
    parser.add_argument("--folder", type=Path, default=Path("dist/screens"))
    chosen = parser.parse_args(arguments)
    chosen.folder.mkdir(parents=True, exist_ok=True)
    models = {name: staged(name) for name in chosen.scene or SCENES}
    for code in chosen.codes:
        for size in ("ordinary", "large"):
            captioned = pictures(models, code, large=size == "large")
            for number, start in enumerate(range(0, len(captioned), _ACROSS * _DOWN), 1):
                path = chosen.folder / f"{code}-{size}-{number}.png"
                sheet(captioned[start : start + _ACROSS * _DOWN]).save(path)
                print(path)


if __name__ == "__main__":
    main()
