"""The PDF pages and the laser's drawing are the printed faceplate and slope, lying flat, at full size."""

import re
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
import trimesh

from tools.case.scad import SOURCE
from tools.tests.case.solids import extent, solid

PIXELS_PER_MM = 8
SCREW_HOLE_MM = 3.52
PAPER_MM = {"a4": (297, 210), "letter": (279.4, 215.9)}


@pytest.fixture(scope="module")
def lid():
    """The STLs' outlines without the screws' holes, measured from the back left corner as a page is."""
    faceplate, slope = (solid(trimesh.load_mesh(SOURCE / f"{part}.stl")).slice(0.3) for part in ("faceplate", "slope"))
    outlines = (faceplate + slope).to_polygons()
    outlines = [outline for outline in outlines if extent(outline)[1][0] != pytest.approx(SCREW_HOLE_MM, abs=0.01)]
    corner = np.vstack(outlines).min(axis=0)[0], np.vstack(outlines).max(axis=0)[1]
    return [(outline - corner) * (1, -1) for outline in outlines]


def span(ink):
    marked = np.flatnonzero(ink)
    return marked[0], marked[-1]


@pytest.mark.parametrize("number", [0, 1], ids=["template", "overlay"])
@pytest.mark.parametrize("paper", PAPER_MM)
def test_a_page_is_full_size(paper, number, lid):
    page = pypdfium2.PdfDocument(SOURCE / f"template-{paper}.pdf")[number]
    ink = np.array(page.render(scale=PIXELS_PER_MM * 25.4 / 72).to_pil().convert("L")) < 160
    assert np.array(ink.shape[::-1]) / PIXELS_PER_MM == pytest.approx(PAPER_MM[paper], abs=0.2)
    margin = 7 * PIXELS_PER_MM
    assert ink.sum() == ink[margin:-margin, margin:-margin].sum()

    sidebar = 40 * PIXELS_PER_MM
    assert ink[:, :sidebar].sum(axis=0).max() / PIXELS_PER_MM == pytest.approx(150, abs=0.4)
    assert "This ruler must measure 150 mm" in page.get_textpage().get_text_range()

    drawing = ink[:, sidebar:]
    corner = span(drawing.any(axis=0))[0], span(drawing.any(axis=1))[0]
    for x, y in np.rint(np.vstack(lid) * PIXELS_PER_MM + corner).astype(int):
        assert drawing[y - 2 : y + 4, x - 2 : x + 4].any(), (x, y)


def test_the_laser_cuts_the_lid_and_engraves_its_marks(lid):
    svg = ElementTree.parse(SOURCE / "faceplate.svg").getroot()
    width, depth = extent(np.vstack(lid))[1]
    assert [svg.get(key) for key in ("width", "height", "viewBox")] == [
        f"{width:g}mm",
        f"{depth:g}mm",
        f"0 0 {width:g} {depth:g}",
    ]
    paths = {
        path.get("id"): [
            np.array(re.findall(r"([-\d.]+),([-\d.]+)", line), float) for line in path.get("d").split("Z")[:-1]
        ]
        for path in svg
    }
    cuts = [np.hstack(extent(outline)) for outline in paths["cut"]]
    assert len(cuts) == len(lid)
    for outline in lid:
        assert any(cut == pytest.approx(np.hstack(extent(outline)), abs=0.01) for cut in cuts)
    assert len(paths["engrave"]) > 30
