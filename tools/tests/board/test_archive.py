"""The archive that goes to the board house, as a Gerber library reads it."""

import csv
import shutil

import pytest
from gerbonara import LayerStack
from gerbonara.graphic_objects import Flash

from tools.board import design, kicad
from tools.board.design import SOURCE

pytestmark = pytest.mark.filterwarnings("ignore:.*G90 header statement")  # where KiCad has always put it

BOARD = design.read()
TOP_LEFT, BOTTOM_RIGHT = design.bounds(BOARD.edge)
HOLES = [part.pads[0] for part in BOARD.lettered("H")]
PADS = [pad for part in BOARD.parts.values() for pad in part.pads.values() if pad not in HOLES]


@pytest.fixture(scope="module")
def stack():
    return LayerStack.open(SOURCE / "gerbers.zip")


def rounded(x, y):
    return round(x + 0.0001, 2), round(y + 0.0001, 2)  # so that a place ending in 5 rounds the same way in each file


def plotted(pad):
    """A Gerber file's origin is the board's bottom left corner, and its y runs up."""
    return rounded(pad.at.real - TOP_LEFT.real, BOTTOM_RIGHT.imag - pad.at.imag)


def flashes(layer):
    return {rounded(mark.x, mark.y): mark for mark in layer.objects if isinstance(mark, Flash)}


def test_the_built_files_are_not_stale():
    assert (SOURCE / "SHA256SUMS").read_text() == kicad.checksums(), "run: make board"


@pytest.mark.parametrize("name", ["farkle.kicad_pcb", "farkle.kicad_sch", "farkle.kicad_pro", "gerbers.zip"])
def test_a_changed_source_or_archive_is_stale(name, tmp_path):
    copy = shutil.copytree(SOURCE, tmp_path / "board")
    (copy / name).write_bytes((SOURCE / name).read_bytes() + b" ")
    assert kicad.checksums(copy) != kicad.checksums()


def test_there_are_two_layers_of_copper_each_with_its_mask_and_silkscreen(stack):
    sides = {(side, use) for side in ("top", "bottom") for use in ("copper", "mask", "silk")}
    assert {name for name, layer in stack.graphic_layers.items() if layer.objects} == {
        *sides,
        ("mechanical", "outline"),
    }


def test_the_outline_is_closed_and_under_100_mm(stack):
    ends = [rounded(*end) for line in stack.outline.objects for end in ((line.x1, line.y1), (line.x2, line.y2))]
    assert {ends.count(end) for end in ends} == {2}
    assert design.bounds([complex(*end) for end in ends]) == (0, BOTTOM_RIGHT - TOP_LEFT)
    assert max(map(max, ends)) < 100


def test_every_hole_is_drilled_to_size_and_only_the_screws_are_unplated(stack):
    for drills, pads in ((stack.drill_pth, PADS + BOARD.vias), (stack.drill_npth, HOLES)):
        drilled = {at: hole.aperture.diameter for at, hole in flashes(drills).items()}
        assert drilled == {plotted(pad): pad.drill for pad in pads}


@pytest.mark.parametrize("side", ["top", "bottom"])
def test_every_pad_has_copper_on_its_own_net_and_an_opening_in_the_mask(stack, side):
    nets = {at: mark.attrs[".N"][0] for at, mark in flashes(stack[side, "copper"]).items() if ".P" in mark.attrs}
    assert nets == {plotted(pad): pad.net for pad in PADS}
    assert set(flashes(stack[side, "mask"])) == set(map(plotted, PADS + HOLES))


def rows(name):
    return list(csv.DictReader((SOURCE / name).read_text().splitlines()))


def test_every_part_is_listed_once_under_its_makers_number():
    listed = []
    for row in rows("parts.csv"):
        assert row["Manufacturer"]
        assert row["MPN"]
        references = row["Designator"].split(",")
        assert len(references) == int(row["Quantity"])
        assert {BOARD.parts[reference].order for reference in references} == {row["Comment"]}
        if row["Manufacturer"] == "Yageo":
            [value] = {BOARD.parts[reference].value for reference in references}
            assert row["MPN"].rpartition("-")[2].removesuffix("R") == value.upper()
        listed += references
    assert sorted(listed) == sorted(set(BOARD.parts) - {"H1", "H2", "H3", "H4"})
    assert sorted(listed) == [row["Designator"] for row in rows("placement.csv")]


def test_each_part_is_placed_in_the_middle_of_its_pads_in_the_gerbers(stack):
    pads = [mark for mark in flashes(stack["top", "copper"]).values() if ".P" in mark.attrs]
    for row in rows("placement.csv"):
        own = [complex(mark.x, mark.y) for mark in pads if mark.attrs[".P"][0] == row["Designator"]]
        middle = complex(*(float(row[column].removesuffix("mm")) for column in ("Mid X", "Mid Y")))
        assert middle == pytest.approx(sum(own) / len(own), abs=0.001), row
        assert row["Layer"] == ("Bottom" if row["Designator"] == "J1" else "Top")
