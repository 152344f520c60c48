from pathlib import Path

import pytest
import zxingcpp
from PIL import Image, ImageChops

from device.commands.fault import fault_picture
from device.graphics.font import HUGE, LARGE, MEDIUM, SMALL, glyph
from device.graphics.picture import render
from device.ui import outputs
from device.ui.screens.spelling import _ALPHABETS
from rig.scenes import SCENES, stage
from tests.layout import layout_faults

GOLDEN = Path(__file__).parents[1] / "golden"


@pytest.fixture
def golden(request):
    def compare(name, image):
        path = GOLDEN / f"{name}.png"
        if request.config.getoption("--update-goldens"):
            image.save(path)
        expected = Image.open(path).convert("L")
        actual = image.convert("L")
        if ImageChops.difference(expected, actual).getbbox():
            diff = GOLDEN / "failed" / path.name
            diff.parent.mkdir(exist_ok=True)
            Image.merge("RGB", (expected, actual, ImageChops.darker(expected, actual))).resize((768, 384), 0).save(diff)
            pytest.fail(f"see {diff}: red is lost and green is new. To accept it, run pytest --update-goldens")

    return compare


@pytest.mark.parametrize("name", SCENES)
def test_screen(name, switch_on, golden):
    console = stage(switch_on, name)
    golden(name, console.board.image())
    assert not layout_faults(outputs.picture(console.model))


def test_the_fault_screen(golden):
    picture = fault_picture(
        "Config error", "pins.leds (die 3): GPIO 5 is also pins.buttons (die 3); give each its own pin"
    )
    golden("fault", render(picture))
    assert not layout_faults(picture)


def test_every_golden_has_a_scene():
    assert {path.stem for path in GOLDEN.glob("*.png")} == {*SCENES, "fault"}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("scoreboard", "http://192.168.100.123:8080"),
        ("pairing", "http://192.168.100.123:8080/owner"),
        ("wifi-password", "WIFI:T:WPA;S:Farkle-4821;P:gq7wmyp3jx;;"),
    ],
)
def test_the_drawn_qr_code_decodes(switch_on, name, text):
    console = stage(switch_on, name)
    (code,) = zxingcpp.read_barcodes(console.board.image().convert("L").resize((512, 256), 0))
    assert code.text == text


@pytest.mark.parametrize("font", [SMALL, MEDIUM, LARGE, HUGE])
def test_every_letter_that_can_be_spelled_has_its_own_glyph(font):
    letters = "".join(group for _, groups in _ALPHABETS for group in groups)
    assert [letter for letter in letters + letters.lower() if glyph(font, letter) == glyph(font, "?")] == []
    assert glyph(font, "ë") != glyph(font, "e")
    assert glyph(font, "ễ") == glyph(font, "ê")
    assert glyph(font, "李") == glyph(font, "😀") == glyph(font, "\u200d") == glyph(font, "?")


@pytest.mark.parametrize("name", ["Player 1", "Ågy Éjpq", "Ågy Éjpq Jay"])
def test_a_large_name_keeps_clear_of_the_lines_above_and_below(switch_on, name):
    picture = outputs.picture(switch_on(name).model)
    (drawn,) = (mark for mark in picture if getattr(mark, "string", "") == name)
    _, top, _, bottom = render((drawn,)).getbbox()
    others = render(tuple(mark for mark in picture if mark != drawn))
    assert others.crop((0, top - 1, 128, bottom + 1)).getbbox() is None
