"""Nobody has made the board, so its KiCad file is read and compared with the program. KiCad is not needed."""

import json
import math
import re
from functools import cache
from itertools import combinations

import pytest

from device.config.wiring import HEADER
from tools.board import currents, design, header, kicad
from tools.build_guide.wires import NAMES, PINS, POWER, REFERENCE, panel_pins

BOARD = design.read()
PI, DRIVER, PANEL = BOARD.named("Raspberry Pi"), BOARD.parts["U1"], BOARD.named("Panel")
GUIDE = (design.SOURCE.parent / "board.md").read_text()
GROUND = PI.pads[6].net


@cache
def header_pins(net):
    """Those that can feed a net, through its resistor and diode."""
    return {pin for pin, pad in PI.pads.items() if currents.least_ohms(BOARD, {pad.net}, {net}) < math.inf}


def parts_on(net):
    return [part for part in BOARD.parts.values() if net in part.nets]


def label_by(at, choices):
    return min(
        ((words, place) for words, place in BOARD.labels if words in choices), key=lambda label: abs(label[1] - at)
    )[0]


def changed(reference, **fields):
    return BOARD._replace(parts=BOARD.parts | {reference: BOARD.parts[reference]._replace(**fields)})


@pytest.mark.parametrize(("name", "gpio"), list(zip(NAMES, PINS.inputs, strict=True)))
def test_a_switch_grounds_its_own_pin(name, gpio):
    signal, other = BOARD.named(f"{name} switch").nets
    assert header_pins(signal) == {HEADER[gpio]}
    assert other == GROUND


@pytest.mark.parametrize(("name", "gpio"), list(zip(NAMES, PINS.lamps, strict=True)))
def test_a_lamp_runs_from_five_volts_through_its_own_pins_channel(name, gpio):
    plus, minus = BOARD.named(f"{name} lamp").nets
    [output] = [pin for pin in range(11, 19) if DRIVER.pads[pin].net == minus]
    assert header_pins(plus) == {2, 4}
    assert header_pins(DRIVER.pads[19 - output].net) == {HEADER[gpio]}  # an input is opposite its output
    assert DRIVER.pads[9].net == GROUND


def test_the_panels_header_has_the_reference_pins_under_their_names():
    expected = panel_pins(REFERENCE)
    wired = {label_by(pad.at, expected): header_pins(pad.net) for pad in PANEL.pads.values()}
    assert wired == {name: header_pins(PI.pads[pin].net) for name, pin in expected.items()}


def test_the_buzzer_is_between_its_pin_and_ground():
    signal, other = BOARD.parts["BZ1"].nets
    assert header_pins(signal) == {HEADER[PINS.buzzer]}
    assert other == GROUND


def test_only_power_pins_of_one_kind_are_joined():
    joined = {pair for pair in combinations(range(1, 41), 2) if pair[0] in header_pins(PI.pads[pair[1]].net)}
    assert joined == {(one, other) for one, other in combinations(sorted(POWER), 2) if POWER[one] == POWER[other]}


def test_unused_pins_and_the_id_bus_are_unconnected():
    used = {*POWER, *panel_pins(REFERENCE).values(), *map(HEADER.get, (*PINS.inputs, *PINS.lamps, PINS.buzzer))}
    connected = {pin for pin, pad in PI.pads.items() if parts_on(pad.net) != [PI]}
    assert connected == used
    assert not connected & {HEADER[0], HEADER[1]}


@pytest.mark.parametrize("gpio", [2, 3])
def test_nothing_but_the_panel_loads_a_pin_that_has_a_pull_up(gpio):
    net = PI.pads[HEADER[gpio]].net
    [resistor] = [part for part in parts_on(net) if part != PI]
    [beyond] = set(resistor.nets) - {net}
    assert [part for part in parts_on(beyond) if part != resistor] == [PANEL]


@pytest.mark.parametrize("name", NAMES)
def test_the_silkscreen_names_each_socket_and_its_polarity(name):
    for kind, polarity in (("switch", "IN GND"), ("lamp", "+ LAMP -")):
        first, second = (pad.at for _number, pad in sorted(BOARD.named(f"{name} {kind}").pads.items()))
        assert label_by(first, [other.upper() for other in NAMES]) == name.upper()
        assert label_by(first, ("IN GND", "+ LAMP -")) == polarity
        assert first.real < second.real


def test_the_socket_is_where_a_pis_header_is():
    """The figures are those of KiCad's Raspberry Pi template, with which `make board` compares it directly."""
    pins = {pin: (round(4.87 + (pin - 1) // 2 * 2.54, 2), 1.27 if pin % 2 else -1.27) for pin in range(1, 41)}
    assert header.placement(BOARD) == {"underneath": True, "far hole": (58, 0), **pins}


def test_a_mirrored_socket_is_told_apart():
    middle = (PI.pads[1].at + PI.pads[2].at).imag / 2
    pads = {pin: pad._replace(at=pad.at.conjugate() + 2j * middle) for pin, pad in PI.pads.items()}
    assert header.placement(changed("J1", pads=pads)) != header.placement(BOARD)


def test_every_part_is_through_hole_and_only_the_socket_is_underneath():
    assert all(pad.drill for part in BOARD.parts.values() for pad in part.pads.values())
    assert [part for part in BOARD.parts.values() if part.underneath] == [PI]


def test_the_meter_reads_what_the_guide_says():
    neighbours = [pair for pair in combinations(PI.pads, 2) if abs(PI.pads[pair[0]].at - PI.pads[pair[1]].at) < 4]
    [(one, other)] = [pair for pair in neighbours if pair[0] in header_pins(PI.pads[pair[1]].net)]
    assert f"No beep, except between pins {one} and {other} |" in GUIDE
    [ohms] = {currents.least_ohms(BOARD, {PI.pads[2].net}, BOARD.named(f"{name} lamp").nets[:1]) for name in NAMES}
    assert f"| {ohms:g} Ω |" in GUIDE


@pytest.mark.parametrize("name", NAMES)
def test_the_guides_diode_check_conducts_only_with_the_diode_the_right_way_round(name):
    """The red probe is on the diode's leg nearer to the 40-pin socket, and the black on its switch's IN."""
    black = BOARD.named(f"{name} switch").pads[1].net
    [(reference, diode)] = [each for each in BOARD.parts.items() if each[0][0] == "D" and black in each[1].nets]
    red = min(diode.pads.values(), key=lambda pad: abs(pad.at.imag - PI.at.imag)).net
    assert currents.least_ohms(BOARD, {red}, {black}) == 0
    backwards = changed(reference, pads={1: diode.pads[2], 2: diode.pads[1]})
    assert currents.least_ohms(backwards, {red}, {black}) == math.inf


def test_the_guides_resistor_for_brighter_lamps_survives_a_short():
    ohms = int(re.search(r"(\d+) Ω resistors rated at ½ W", GUIDE)[1])
    assert currents.FIVE_VOLTS**2 / (currents.LOW_RESISTOR * ohms) < 0.5


def overloads(board):
    return [slip.what for slip in currents.slips(board) if slip.worst_ma > slip.limit_ma]


def test_no_slip_passes_a_limit():
    assert overloads(BOARD) == []


@pytest.mark.parametrize(
    ("reference", "word"), [("R23", "lamp"), ("R3", "output"), ("R9", "buzzer"), ("R13", "driver"), ("R33", "panel")]
)
def test_each_kind_of_resistor_is_needed(reference, word):
    [slip] = overloads(changed(reference, value="100"))
    assert word in slip


def test_a_diode_must_face_its_switch():
    cathode, anode = BOARD.parts["D3"].pads[1], BOARD.parts["D3"].pads[2]
    [crossed] = [slip for slip in currents.slips(BOARD) if "spades" in slip.what]
    [reversed_] = [slip for slip in currents.slips(changed("D3", pads={1: anode, 2: cathode})) if "spades" in slip.what]
    assert crossed.worst_ma == 0
    assert reversed_.worst_ma > 0


def test_the_rules_leave_a_board_house_a_margin_and_hide_nothing():
    project = json.loads(kicad.PROJECT.read_text())
    settings = project["board"]["design_settings"]
    aisler = {"track_width": 0.2, "clearance": 0.15, "through_hole_diameter": 0.3, "copper_edge_clearance": 0.3}
    for rule, least in aisler.items():
        assert settings["rules"][f"min_{rule}"] >= 1.25 * least, rule
    assert settings["drc_exclusions"] + project["erc"]["erc_exclusions"] == []
    assert "ignore" not in [*settings["rule_severities"].values(), *project["erc"]["rule_severities"].values()]
