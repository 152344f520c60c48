"""The build guide is followed, as far as it can be without a Pi."""

import json
import re
from collections import Counter

import pytest

from device.config.load import load_config
from device.config.wiring import HEADER, Pins, uses
from rig.programs import FARKLE, ROOT, run

GUIDE, WIRING = ((ROOT / "docs" / page).read_text() for page in ("build.md", "wiring.md"))
CONTROLS = ("Die 1", "Die 2", "Die 3", "Die 4", "Die 5", "Die 6", "Roll", "Bank")
FIVE_VOLTS, THREE_VOLTS, GROUNDS = {2, 4}, {1, 17}, {6, 9, 14, 20, 25, 30, 34, 39}
WIRES = [
    [re.sub(r" \(.*\)", "", end) for end in ends] for ends in re.findall(r"- \[ \] Wire \d+, \S+: (.*) to (.*)", WIRING)
]


@pytest.fixture
def reference(tmp_path):
    """The config for the pins that the installer gives its --reference."""
    usage = run(ROOT / "systemd/install.sh", "--help").stdout
    dc, reset = re.search(r"--reference .* DC on GPIO (\d+) and RES on GPIO (\d+)", usage).groups()
    (tmp_path / "config.toml").write_text(f'[display]\nbus = "spi"\ndc = {dc}\nreset = {reset}\n')
    return load_config(tmp_path / "config.toml")


def joined_to(start):
    """All that the checklist's wires and the breadboard's strips connect to a place."""
    strips = [[f"{row}{column}" for row in rows] for rows in ("abcde", "fghij") for column in range(1, 31)]
    found = {start}
    while more := {place for group in WIRES + strips if found.intersection(group) for place in group} - found:
        found |= more
    return found


def header_pins(start):
    return {int(place.split()[-1]) for place in joined_to(start) if place.startswith("Pi pin")}


def test_the_checklist_takes_each_part_to_the_pin_that_the_console_uses(reference):
    pins, display = reference.pins, reference.display
    assert pins == Pins()  # so Roll and Bank have kept their lamps
    driver_pin_1 = int(re.search(r"Pin 1 goes in hole e(\d+)", WIRING)[1])
    channels = range(driver_pin_1, driver_pin_1 + 8)
    for name, button, lamp in zip(CONTROLS, pins.inputs, pins.lamps, strict=True):
        assert header_pins(f"{name} switch A") == {HEADER[button]}
        [output] = [column for column in channels if f"f{column}" in joined_to(f"{name} lamp −")]
        assert header_pins(f"e{output}") == {HEADER[lamp]}  # the driver's input is opposite its output
    assert header_pins(f"e{driver_pin_1 + 8}") & GROUNDS

    for name, gpio in {"DIN": 10, "CLK": 11, "CS": 8, "DC": display.dc, "RES": display.reset}.items():
        assert header_pins(f"panel's {name}") == {HEADER[gpio]}
    near, far = re.search(r"resistor\*\* into (\w+) and (\w+)", WIRING).groups()
    assert header_pins(near) == {HEADER[pins.buzzer]}
    assert far in joined_to("one buzzer leg")
    assert {f"Pi pin {HEADER[gpio]}" for _key, gpio in uses(pins, display)} <= {end for wire in WIRES for end in wire}


def test_five_volts_reach_only_the_lamps_and_every_return_is_grounded():
    [supply] = header_pins("5 V rail")
    assert supply in FIVE_VOLTS
    assert joined_to("5 V rail") == {"5 V rail", f"Pi pin {supply}", *(f"{name} lamp +" for name in CONTROLS)}
    [panel_supply] = header_pins("panel's VCC")
    assert panel_supply in THREE_VOLTS
    for place in ("panel's GND", "other buzzer leg", *(f"{name} switch B" for name in CONTROLS)):
        [ground] = header_pins(place)
        assert ground in GROUNDS


def test_no_pin_or_hole_takes_two_wires():
    counts = Counter(end for wire in WIRES for end in wire)
    assert {end for end, count in counts.items() if count > 1} == {"5 V rail", "ground rail"}
    assert max(counts.values()) <= 25  # the holes in a half-size board's rail


def test_the_self_test_names_the_checklists_pins_and_ends_as_the_guide_says(reference):
    presses = ["1", "2", "3", "4", "5", "6", "roll", "bank", *["roll"] * 10]
    labels = re.search(r"by choosing\s+(.*?Self-test)", GUIDE)[1].split(", then ")
    script = "\n".join(["menu", *(f"choose {label}" for label in labels), *presses])
    shown = run(FARKLE, "script", "-", "--config", reference.path, input=script).stdout
    screens = [" ".join(json.loads(line)["text"]) for line in shown.splitlines()]
    named = [int(position) for screen in screens for position in re.findall(r"pin (\d+)", screen)]
    wired = [header_pins(f"{name} switch A") for name in CONTROLS] + [header_pins(f"e{n}") for n in (*range(2, 10), 13)]
    assert [{position} for position in named] == wired
    assert re.search(r'the self-test says "(.*?)"', GUIDE)[1] in screens[-1]


def test_the_first_command_leaves_an_installer_that_runs(tmp_path):
    """A shell in the folder that stands for the Pi's home takes the place of ssh. The virtual Pi has the real one."""
    manual = (ROOT / "docs/installer.md").read_text()
    copy, install, _doctor = re.search(r"## Through ssh.*?```sh\n(.*?)```", manual, re.S)[1].splitlines()
    (tmp_path / "farkle-console").mkdir()
    (tmp_path / "farkle-console/stale").touch()
    run("sh", "-ec", copy.replace("ssh maker@farkle.local", f"env --chdir={tmp_path} sh -c"), cwd=ROOT)
    output = run(*install.partition(" sudo ")[2].split(), "--dry-run", "--root", tmp_path, cwd=tmp_path).stdout
    assert output.splitlines()[-1] == "Nothing was changed."
    assert not {".venv", ".git", "stale"} & {path.name for path in (tmp_path / "farkle-console").iterdir()}
