"""What the tests of `farkle run` do, and look for."""

import time

from PIL import Image

from rig.programs import ROOT, eventually

PICKING = "dice 1 4 4 2 4 5; roll"


def shows(pi, golden, rotate=0):
    image = Image.open(ROOT / f"tests/golden/{golden}.png") if isinstance(golden, str) else golden
    expected = image.convert("L").rotate(rotate).tobytes()
    return eventually(lambda: pi.screen().tobytes() == expected)


def menu(pi):
    for down in (True, False):
        pi.set_button("roll", down), pi.set_button("bank", down)
        time.sleep(0.1)
