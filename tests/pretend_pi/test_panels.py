"""`farkle run` with whichever module arrives in the post."""

import json
from statistics import median

import pytest
from PIL import Image

from rig.programs import FARKLE, ROOT, eventually
from tests.pretend_pi.steps import shows

STOCK_BYTES = 1034
"""Luma's whole frame for an SSD1306, which is the smaller of the two."""


def moved_left(golden):
    return Image.open(ROOT / f"tests/golden/{golden}.png").crop((2, 0, 130, 64))


@pytest.mark.parametrize("module", ["sh1106 answering 0x06", "sh1106 never answering"])
def test_an_sh1106_that_is_not_recognised_is_two_pixels_out_until_it_is_named(boot, capfd, module):
    pi = boot(controller=module)
    shows(pi, moved_left("thrown"))
    pi.press("1")
    shows(pi, moved_left("picking"))
    pi.power_cycle()
    config = '[display]\ncontroller = "sh1106"'
    boot(pi, config, command=(FARKLE, "doctor", "--json")).process.wait(20)
    (finding,) = (row for row in map(json.loads, capfd.readouterr().out.splitlines()) if row["check"] == "panel")
    assert (finding["status"], finding["detail"]) == ("ok", "sh1106 at 0x3C")
    shows(boot(pi, config), "thrown")


def test_a_pick_takes_at_most_35_percent_of_a_frames_bytes(boot):
    pi = boot()
    shows(pi, "thrown")
    sizes = []
    for die in "1623553261":
        before, transfers = pi.screen(), len(pi.bus)
        pi.press(die)
        eventually(lambda before=before: pi.screen() != before)
        sizes.append(sum(size for _, size in pi.bus[transfers:]))
    assert 100 < median(sizes) <= 0.35 * STOCK_BYTES
