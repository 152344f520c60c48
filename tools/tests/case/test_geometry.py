"""Nobody has printed the case, so its meshes are measured. --long does so for every choice of parts."""

import math
import shutil
from itertools import combinations, pairwise, product

import numpy as np
import pytest
from manifold3d import CrossSection, Manifold
from PIL import Image

from rig.programs import ROOT
from tools.board import design
from tools.build_guide.wires import NAMES
from tools.case import scad, templates
from tools.tests.case.solids import Case, build, extent, shape, shared_mm3, solid

CHOICES = {
    "die_button": (16, 24, 30),
    "turn_button": (16, 24, 30),
    "panel": (0.96, 1.3, 2.42),
    "pi": ("zero2", "pi3", "pi4", "pi5"),
}
UNLIKE_THE_REFERENCE = {
    "die_button": 30,
    "turn_button": 24,
    "panel": 0.96,
    "pi": "pi4",
    "wall": 2.4,
    "plate": 5,
    "fit": 0.2,
}
TOUCHING_MM3 = 0.05
"""Faces that rest on each other share this much, through rounding."""


def pytest_generate_tests(metafunc):
    if "case" in metafunc.fixturenames:
        sweep = [dict(zip(CHOICES, values, strict=True)) for values in product(*CHOICES.values())]
        builds = [{}, UNLIKE_THE_REFERENCE, *(sweep if metafunc.config.getoption("--long") else [])]
        names = ["-".join(map(str, parameters.values())) or "reference" for parameters in builds]
        builds = [pytest.param(parameters, marks=pytest.mark.slow if parameters else ()) for parameters in builds]
        metafunc.parametrize("case", builds, ids=names, indirect=True, scope="module")


@pytest.fixture(scope="module")
def openscad(needs):
    needs(shutil.which("openscad"), "openscad")


@pytest.fixture(scope="module")
def case(request, openscad):
    return Case(request.param)


def test_the_built_files_are_not_stale():
    assert (scad.SOURCE / "SHA256SUMS").read_text() == scad.checksums(), "run: make case"


@pytest.mark.parametrize("name", ["measurements.scad", "base.stl"])
def test_a_changed_source_or_stl_is_stale(name, tmp_path):
    shutil.copytree(scad.SOURCE, tmp_path / "case")
    before = scad.checksums(tmp_path / "case")
    (tmp_path / "case" / name).write_bytes((scad.SOURCE / name).read_bytes() + b" ")
    assert scad.checksums(tmp_path / "case") != before


def test_the_stl_files_are_what_the_source_builds(request, openscad):
    if not request.config.getoption("--long"):
        pytest.skip("needs --long")
    for part, mesh in Case({}).meshes.items():
        assert build(part, {}).volume == pytest.approx(mesh.volume, rel=1e-4), part


def test_each_part_is_one_watertight_body_that_prints_without_supports(case):
    for part, mesh in case.meshes.items():
        assert mesh.is_volume, part
        assert len(solid(mesh).decompose()) == 1, part
        assert max(mesh.extents[:2]) <= 216, part
        assert mesh.bounds[0, 2] == pytest.approx(0), part
        off_the_bed = mesh.triangles_center[:, 2] > 0.001
        overhanging = mesh.face_normals[:, 2] < -math.sin(math.radians(45))
        assert mesh.area_faces[off_the_bed & overhanging].sum() == pytest.approx(0, abs=0.01), part


def in_the_way(body, others):
    return [name for name, other in others.items() if shared_mm3(body, other) > TOUCHING_MM3]


def test_nothing_takes_the_space_of_anything_else(case):
    assert list(case.builds) == (["board", "jumpers"] if case.layout["pi"] == "zero2" else ["jumpers"])
    for name, bought in case.builds.items():
        everything = case.printed | bought
        assert len(everything) == 4 + 8 + 10
        clashes = {
            (one, other): volume
            for one, other in combinations(everything, 2)
            if (volume := shared_mm3(everything[one], everything[other])) > TOUCHING_MM3
        }
        assert clashes == {}, name


def test_the_real_buttons_nuts_clear_each_other_and_the_case(openscad):
    """The figures are a builder's, kept apart from measurements.scad so that a smaller one there fails here."""
    case = Case({})
    dice = case.layout["buttons"][:6]
    assert len({y for _x, y in dice}) == 1
    assert min(math.dist(*neighbours) for neighbours in pairwise(dice)) >= 34
    others = dict(case.printed)
    for at, across in zip(case.layout["buttons"], [33.6] * 6 + [35.7] * 2, strict=True):
        nut = shape("rod", (*at, case.layout["rim"] - 9), (across + 0.5, across + 0.5, 9))
        assert in_the_way(nut, others) == [], at
        others[str(at)] = nut


def test_the_test_piece_is_as_tight_as_the_case(case):
    layout, plate = case.layout, case.layout["plate"]
    first, second, large, pilot = sorted(case.openings("test_piece", 1), key=lambda hole: hole[0][0])
    sizes = [layout[button] + layout["fit"] for button in ("die_button", "die_button", "turn_button")]
    assert [across[0] for _centre, across in (first, second, large)] == pytest.approx(sizes, abs=0.08)
    assert second[0][0] - first[0][0] == pytest.approx(math.dist(*layout["buttons"][:2]), abs=0.01)
    assert first[0][0] == pytest.approx(layout["size"][0] / 2 + layout["buttons"][0][0], abs=0.01)
    assert any(math.dist(across, pilot[1]) < 0.01 for _at, across in case.openings("base", layout["rim"] - 1))

    piece = solid(case.meshes["test_piece"])
    for (at, _across), name in ((first, "1"), (second, "2"), (large, "Roll")):
        left, _front, _low, right, _back, _top = case.bought[f"button {name}"].bounding_box()
        nut = shape("rod", (*at, plate), (right - left, right - left, 9))
        assert shared_mm3(nut, piece) < TOUCHING_MM3, name
        piece += nut
    assert case.meshes["test_piece"].volume < case.meshes["faceplate"].volume / 4


def test_each_lead_has_a_clear_way_and_reaches_even_with_the_lid_open(case):
    """The faceplate then stands on the front wall, and the slope is held 100 mm above its place."""
    layout, plug_mm = case.layout, 15
    assert len(layout["leads"]) == (17 if "board" in case.builds else 0)
    for part, path in layout["leads"]:
        assert in_the_way(shape("wire", path, layout["lead"]), case.printed | case.builds["board"]) == [part]
        assert plug_mm + sum(math.dist(*ends) for ends in pairwise(path)) < layout["lead_length"], part
        x, y, z = path[-1]
        opened = (x, y, z + 100) if part == "panel" else (x, layout["rim"] - z, layout["rim"] + y)
        assert plug_mm + math.dist(path[0], opened) < layout["lead_length"], part


def test_the_case_is_drawn_around_the_real_board(openscad):
    case, board = Case({}), design.read()
    bought = case.builds["board"]
    screws = [centre for centre, across in case.openings("base", case.layout["wall"] + 2) if max(across) < 2.4]
    by_pin_1 = min(screws, key=lambda at: (-round(at[0]), at[1]))

    def in_case(at):
        offset = at - board.parts["H1"].at
        return by_pin_1 + np.array((offset.real, -offset.imag))

    for hole in board.lettered("H"):
        assert any(screw == pytest.approx(in_case(hole.at), abs=0.01) for screw in screws)
    corners = [in_case(at) for at in board.edge]
    bounds = (*np.min(corners, axis=0), *np.max(corners, axis=0))
    assert bought["board"].project().bounds() == pytest.approx(bounds, abs=0.01)

    board_top = bought["plugs"].bounding_box()[2]
    solids = bought["board"] + bought["plugs"] + bought["tall parts"]
    for letters, height in {"R": 2.5, "D": 2, "J": 7, "U": 8, "BZ": 6}.items():
        for part in (part for part in board.lettered(letters) if not part.underneath):
            middle, size = extent([in_case(at) for at in part.courtyard])
            body = shape("rod" if letters == "BZ" else "box", (*middle, board_top + height), (*size - 0.5, 0.1))
            assert (body - solids).volume() < 0.01, part.value

    sockets = [board.named(f"{name} {kind}") for name in NAMES for kind in ("switch", "lamp")] + [board.named("Panel")]
    for socket, (_part, path) in zip(sockets, case.layout["leads"], strict=True):
        assert path[0][:2] == pytest.approx(extent([in_case(at) for at in socket.courtyard])[0], abs=0.05), socket.value


def test_a_pull_on_the_power_lead_is_taken_by_the_wall(case):
    pull = (0, 1, 0)
    assert shared_mm3(case.bought["power plug"].translate(pull), case.bought["cable tie"]) > 1
    assert shared_mm3(case.bought["cable tie"].translate(pull), case.printed["base"]) > 10


def test_the_pis_light_shows_through_the_back(case):
    """That is from 55 degrees above the table."""
    light = np.array(case.layout["light_at"])
    sight = shape("wire", [light, light + np.array((0, 60, 60 * math.tan(math.radians(55))))], 1)
    for name, bought in case.builds.items():
        assert set(in_the_way(sight, case.printed | bought)) <= {"Pi"}, name


def test_the_holes_measure_what_the_parameters_say(case):
    layout = case.layout
    holes = case.openings("faceplate", 0.3)
    sizes = [layout["die_button"]] * 6 + [layout["turn_button"]] * 2
    for at, size in zip(layout["buttons"], sizes, strict=True):
        [measured] = [across for centre, across in holes if centre == pytest.approx(at, abs=0.01)]
        assert measured == pytest.approx([size + layout["fit"]] * 2, abs=0.08)
    screws = 4
    assert len(holes) == len(sizes) + screws


def test_the_walls_measure_what_the_parameters_say(case):
    (width, depth, height), wall = case.layout["size"], case.layout["wall"]
    assert case.meshes["base"].extents[:2] == pytest.approx((width, depth), abs=0.01)
    closed = sum(case.printed.values(), Manifold())
    assert closed.bounding_box() == pytest.approx((-width / 2, 0, 0, width / 2, depth, height), abs=0.5)
    assert [case.meshes[part].extents[2] for part in ("faceplate", "slope")] == pytest.approx(
        [case.layout["plate"]] * 2
    )
    needles = {
        "floor": ((0, 20, -1), (1, 1, 20)),
        "front": ((0, 0, 20), (1, 20, 1)),
        "back": ((-30, depth, 20), (1, 20, 1)),
        "left": ((-width / 2, 50, 20), (20, 1, 1)),
        "right": ((width / 2, 50, 20), (20, 1, 1)),
    }
    for side, needle in needles.items():
        assert shared_mm3(case.printed["base"], shape("box", *needle)) == pytest.approx(wall, abs=0.01), side


@pytest.mark.parametrize("part", ["faceplate", "slope"])
def test_the_lid_rests_on_the_walls(case, part):
    sunk = case.printed[part].translate((0, 0, -0.1))
    assert shared_mm3(sunk, case.printed["base"]) / 0.1 > case.layout["wall"] * case.layout["size"][0]


def test_the_parts_list_has_enough_plastic_even_to_print_everything_solid(openscad):
    petg_grams = 1.27e-3 * sum(mesh.volume for mesh in Case({}).meshes.values())
    assert f"At most {10 * math.ceil(petg_grams / 10)} g" in (ROOT / "docs/parts.md").read_text()


def test_each_screw_has_plastic_to_bite(case):
    shanks = dict(dict(case.layout["builds"])["jumpers"])["lid's screws"][1::2]
    assert len(shanks) == 12
    for kind, tip, _size, *tilt in shanks:
        thread = shape(kind, tip, (3, 3, case.layout["rim"] - tip[2]), *tilt)
        bite = shared_mm3(thread, case.printed["base"] + case.printed["carrier"])
        assert bite > 0.6 * math.pi * (1.5**2 - 1.25**2) * 6  # most of an M3 thread, 6 mm long


def test_the_pi_sits_on_posts_under_its_own_holes(case):
    top = case.layout["wall"] + 5
    under, over = (
        [tuple(centre) for centre, across in case.openings("base", z) if max(across) < 2.4] for z in (top - 1, top + 1)
    )
    posts = [at for at in under if all(math.dist(at, taller) > 1 for taller in over)]
    assert len(posts) == 4
    assert np.ptp(posts, axis=0) == pytest.approx((58, 23 if case.layout["pi"] == "zero2" else 49), abs=0.01)


@pytest.mark.parametrize("name", ["panel", "buzzer"])
def test_the_carrier_leaves_no_way_out(case, name):
    holders = case.printed["carrier"] + case.printed["slope"]
    body = shape(*dict(dict(case.layout["builds"])["jumpers"])[name][0])
    cos, sin = math.cos(math.radians(case.layout["tilt"])), math.sin(math.radians(case.layout["tilt"]))
    axes = np.array([(1, 0, 0), (0, cos, sin), (0, -sin, cos)])
    for nudge in (*axes, *-axes):
        assert shared_mm3(body.translate(nudge), holders) > 1, nudge


def test_a_slap_on_roll_or_bank_goes_down_a_pillar_on_each_side(case):
    layout = case.layout
    for (x, y), side in product(layout["buttons"][6:], (-1, 1)):
        beside = shape("box", (x + side * 15, y, 0), (30, 1, layout["rim"]))
        assert shared_mm3(beside, case.printed["base"]) > 8 * layout["rim"]


def test_air_has_a_way_in_and_out(case):
    layout = case.layout
    assert sum(np.prod(across) for _centre, across in case.openings("base", 1)) > 300
    left_wall = shape(
        "box", (-layout["size"][0] / 2 + 1, layout["size"][1] / 2, 0), (1, layout["size"][1] - 20, layout["rim"])
    )
    assert (left_wall - case.printed["base"]).volume() > 250


def picture(case, margin=0):
    layout = case.layout
    size = np.add(layout["lit_area"], 2 * margin)
    return case.on_slope(shape("box", (*layout["lit_at"], layout["rim"]), (*size, 0.01)))


def eye(case, away, up, round_degrees=0):
    """Its distance along the table from the panel, its height above the table, and how far round from the front."""
    angle = math.radians(round_degrees)
    return np.array((away * math.sin(angle), case.layout["lit_at"][1] - away * math.cos(angle), up))


@pytest.mark.parametrize(
    "seat",
    [(400, 450), (100, 700), (900, 350), (900, 350, 55), (900, 350, -55), (500, 150)],
    ids=["close", "standing", "far", "far right", "far left", "small child"],
)
def test_the_whole_picture_is_seen(case, seat):
    """The pixels lie under glass, so their light leaves it up to 0.7 mm outside the lit area."""
    sight = Manifold.batch_hull([picture(case, 0.7), Manifold.sphere(0.01).translate(eye(case, *seat))])
    others = {name: body for name, body in (case.printed | case.bought).items() if name != "panel"}
    assert in_the_way(sight, others) == []


def test_small_text_is_as_large_from_across_the_table_as_the_manual_says(openscad):
    case, capital = Case({}), 7 / 64
    _left, front, low, _right, back, high = picture(case).bounding_box()
    assert 20 <= math.degrees(math.atan2(high - low, back - front)) <= 30
    _x, y, z = eye(case, 900, 350)
    minutes = 60 * capital * math.degrees(math.atan2(z - low, front - y) - math.atan2(z - high, back - y))
    assert f"{minutes:.0f} minutes of arc" in (ROOT / "docs/case.md").read_text()


def test_the_jumper_builds_buzzer_is_right_behind_a_hole(case):
    kind, at, (_x, _y, height), tilt = dict(dict(case.layout["builds"])["jumpers"])["buzzer"][0]
    sound = shape(kind, np.add(at, (0, 0, height)), (3, 3, 50), tilt)
    assert in_the_way(sound, case.printed | case.bought) == []
    assert shared_mm3(sound.translate((3, 0, 0)), case.printed["slope"]) > 1


def test_the_boards_buzzer_has_open_air_close_behind_it(openscad):
    case = Case({})
    _kind, (x, y, low), (_x, _y, height) = dict(dict(case.layout["builds"])["board"])["tall parts"][-1]
    assert case.layout["size"][1] - y < 25
    passage = shape("box", (x, y + 20, low + height + 0.1), (25, 40, 15))
    in_the_passage = sum((case.printed | case.builds["board"]).values(), Manifold()) ^ passage
    open_mm2 = 25 * 15 - in_the_passage.rotate((90, 0, 0)).project().area()
    assert open_mm2 > math.pi * 6.1**2  # more than the buzzer's whole face


def dice_on_the_panel():
    """The middle of each die in a golden screen, as a fraction of the panel's width."""
    lit_columns = np.array(Image.open(ROOT / "tests/golden/thrown.png").convert("1"))[-16:].any(axis=0)
    edges = np.flatnonzero(np.diff([0, *lit_columns, 0]))
    return edges.reshape(6, 2).mean(axis=1) / 128


def engraved(case):
    return case.flat_lid.slice(case.layout["plate"] - 0.9) - case.flat_lid.slice(case.layout["plate"] - 0.1)


def test_a_line_of_its_own_leads_from_each_die_to_its_button(case):
    layout = case.layout
    past_the_bevel = layout["window_at"][1] - layout["window"][1] / 2 - layout["bevel"] - 0.5
    below_the_window = CrossSection.square((400, past_the_bevel)).translate((-200, 0))
    grooves = (engraved(case) ^ below_the_window).decompose()

    def touches(groove, at, radius):
        return (groove ^ CrossSection.circle(radius, 32).translate(at)).area() > 0

    for die, fraction in enumerate(dice_on_the_panel()):
        start = ((fraction - 0.5) * layout["lit_area"][0], past_the_bevel - 0.2)
        [line] = [groove for groove in grooves if touches(groove, start, 0.1)]
        reached = [touches(line, at, layout["die_button"] / 2 + 1) for at in layout["buttons"][:6]]
        assert reached == [button == die for button in range(6)]


def test_no_label_hides_under_a_bezel_or_a_screw(case):
    pieces = [piece for _name, each in dict(case.layout["builds"])["jumpers"] for piece in each]
    covers = sum((shape(*piece[:3]) for piece in pieces), Manifold()).slice(case.layout["face"] + 0.5)
    grooves = engraved(case).decompose()
    letters = [groove for groove in grooves if groove.area() > 0.5 and max(extent(groove.to_polygons()[0])[1]) < 9]
    assert len(letters) >= len("123456RollBankboth=menuFARKLE")
    assert [letter.bounds() for letter in letters if (letter ^ covers).area() > 0] == []


def test_the_flat_lid_fits_on_both_papers(case):
    assert [templates.fits_on(paper, case.layout) for paper in templates.PAPERS.values()] == [True, True]


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"die_button": 30, "bed": 193}, "Six 30 mm buttons cannot fit across a bed of 193 mm"),
        ({"pi": "pi4", "bed": 200}, "The pi4 and the breadboard need a bed of 213 mm, not 200"),
        ({"die_button": 28}, r"die_button is 28, but must be one of \[16, 24, 30\]"),
        ({"panel": 1.5}, r"panel is 1.5, but must be one of \[0.96, 1.3, 2.42\]"),
        ({"pi": "pico"}, "pi is pico, but must be one of"),
        ({"plate": 1}, "plate must be 3 to 6 mm"),
    ],
)
def test_what_cannot_fit_stops_with_a_message(parameters, message, openscad, tmp_path):
    with pytest.raises(scad.CaseError, match=f"^{message}"):
        scad.stl("base", tmp_path / "base.stl", parameters)
    assert not (tmp_path / "base.stl").exists()
