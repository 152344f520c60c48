"""The manual's pictures of the case."""

import tempfile
from pathlib import Path

from PIL import Image, ImageChops

from tools.case.scad import SOURCE, export

SCREEN = SOURCE.parents[1] / "tests/golden/picking.png"
CAMERAS = {
    "assembled": "0,80,40,50,0,22,680",
    "exploded": "0,90,125,70,0,28,1020",
    "wired": "0,95,30,7,0,0,720",
    "open": "0,80,60,48,0,118,820",
}
"""The point looked at, the rotation about x, y and z, and the distance."""
OVERSAMPLING = 2


def render(view, path, parameters):
    with tempfile.TemporaryDirectory() as folder:
        large, screen = Path(folder, "large.png"), Path(folder, "screen.png")
        Image.open(SCREEN).convert("RGB").save(screen)
        options = (f"--camera={CAMERAS[view]}", "--imgsize=2800,2400", "--colorscheme=Nature")
        # OpenSCAD draws with OpenGL, so it needs a display even when it opens no window.
        export(view, large, parameters | {"screen": str(screen)}, *options, wrapper=("xvfb-run", "--auto-servernum"))
        picture = Image.open(large).convert("RGB")
    ground = Image.new("RGB", picture.size, picture.getpixel((0, 0)))
    left, top, right, bottom = ImageChops.difference(picture, ground).getbbox()
    picture.crop((left - 30, top - 30, right + 30, bottom + 30)).reduce(OVERSAMPLING).save(path, optimize=True)


if __name__ == "__main__":
    for name in CAMERAS:
        render(name, SOURCE.parent / f"pictures/case-{name}.png", {})
