import gc
import tracemalloc
from itertools import chain, repeat
from random import Random

import pytest

from device.config.wiring import SPI_SPEEDS_HZ, Display, Pins
from device.graphics.picture import Box, render
from device.hardware.board import Board
from device.hardware.panel import Panel
from device.state.buttons import ROLL
from device.ui import outputs
from device.virtual.board import VirtualBoard
from device.virtual.controller import MODULES, Controller
from rig.driver import STRAIGHT, Driver

DISPLAYS = [
    Display(),
    Display("sh1106", address=0x3D, rotate=180),
    Display("ssd1309", bus="spi"),
    Display("sh1106", bus="spi", rotate=180),
]
REFERENCE = Display("ssd1309", bus="spi", dc=2, reset=3)
DISPLAY = "menu; >Setup; >Display and play"
SELF_TEST = "menu; >Setup; >Builder's tools; >Self-test"
TO_THE_EDGES = f"{SELF_TEST}; 1; 2; 3; 4; 5; 6; roll; bank" + "; roll" * 9
NO_EXTRAS = Pins(roll_led=None, bank_led=None, buzzer=None)
PICK = "dice 1 5 2 3 4 4; roll; 1"
SETTLED = f"{PICK}; wait 6"
"""The help that comes by itself has come, so the picture changes no more."""


def is_right(console):
    return console.board.image().tobytes() == render(outputs.picture(console.model)).tobytes()


def fit(console, module):
    console.board.unplug_panel()
    console.do("wait 2").board.plug_panel(module)
    return console.do("wait 1")


def shift_of(console):
    """How many pixels too far right the picture is. Apart from that, all must be as drawn, with no noise."""
    shown, drawn = console.board.image(), render(outputs.picture(console.model))
    for shift in (0, -2, 2):
        moved = drawn.crop((-shift, 0, 128 - shift, 64))
        if shown.tobytes() == moved.tobytes():
            return shift
        if shift > 0 and shown.crop((2, 0, 128, 64)).tobytes() == moved.crop((2, 0, 128, 64)).tobytes():
            return shift  # an SSD1306 wraps what is written past its last column round to the first
    return None


def watch(console):
    """Every picture that the panel shows from now on, with its contrast."""
    board, seen = console.board, set()
    board.on_change = lambda: seen.add((board.image().tobytes(), board.panel.contrast))
    return seen


@pytest.mark.parametrize("display", DISPLAYS)
def test_partial_writes_add_up_to_the_whole_frame(display):
    rng, board = Random(1), VirtualBoard(NO_EXTRAS, display)
    panel, picture = Panel(board.link(), display, lambda report: None), ()
    for now_ms in range(150):
        box = Box(rng.randrange(-4, 128), rng.randrange(-4, 64), rng.choice([1, 5, 40, 128]), rng.choice([1, 9, 64]))
        picture = (*picture[-rng.randint(1, 30) :], box._replace(lit=rng.random() < 0.5))
        panel.show(picture, "bright")
        panel.flush(now_ms)
        assert board.image().tobytes() == render(picture).tobytes()


@pytest.mark.parametrize("controller", ["ssd1306", "sh1106"])
def test_the_panel_model_decodes_lumas_own_whole_frame(controller):
    from luma.oled import device

    board, picture = VirtualBoard(Pins(), Display(controller)), render((Box(0, 0, 3, 11), Box(100, 60, 28, 4)))
    getattr(device, controller)(board.link().connect()).display(picture)
    assert board.image().tobytes() == picture.tobytes()


def test_a_pick_sends_a_fraction_of_a_frame(switch_on):
    console = switch_on("Ann").do("dice 1 5 2 3 4 4; roll")
    before = console.board.bytes_sent
    assert 50 < console.do("1").board.bytes_sent - before < 350


@pytest.mark.parametrize("display", DISPLAYS)
def test_a_silent_reset_heals_without_flicker(switch_on, display):
    console = switch_on("Ann", display=display, flipped=display.rotate == 180, pins=NO_EXTRAS).do(SETTLED)
    right, seen = console.board.image().tobytes(), set()
    console.board.on_change = lambda: seen.add(console.board.image().tobytes())
    console.do("wait 70")
    assert seen == {right}
    console.board.plug_panel()
    assert is_right(console.do("wait 5"))
    assert seen <= {right, bytes(1024)}


@pytest.mark.parametrize(
    ("module", "controller", "shift"),
    [
        ("ssd1306", None, 0),
        ("sh1106", None, 0),
        ("sh1106 answering 0x06", None, -2),
        ("sh1106 never answering", None, -2),
        ("sh1106", "ssd1306", -2),
        ("ssd1306", "sh1106", 2),
        ("sh1106 answering 0x06", "sh1106", 0),
    ],
)
def test_a_wrong_guess_costs_two_pixels_until_the_self_test_shifts_them(tmp_path, module, controller, shift):
    with Driver(tmp_path, "Ann", display=Display(controller)) as console:
        assert shift_of(fit(console, module).do(PICK)) == shift
        assert shift_of(console.do(TO_THE_EDGES)) == shift
        console.do("bank").says("Check these", "Panel edges", "1=shift").do("1").says("All 4 edges?")
        assert is_right(console) == bool(shift)
        console.do("roll" if shift else "1; roll").says("Everything works")
    with Driver(tmp_path, display=Display(controller)) as console:
        assert is_right(fit(console, module).do("2"))


def test_the_shift_outlives_a_change_of_guess_but_not_of_config(tmp_path):
    with Driver(tmp_path, "Ann") as console:
        fit(console, "sh1106 answering 0x06").do(TO_THE_EDGES, "bank; 1; roll")
        assert is_right(fit(console, "sh1106"))
    with Driver(tmp_path, display=Display("ssd1306")) as console:
        assert is_right(console)


def test_display_memory_is_not_taken_for_the_status():
    board = VirtualBoard(Pins(), Display("sh1106"))
    panel = Panel(board.link(), Display("sh1106"), lambda report: None)
    for now_ms, hole in ((0, ()), (1, (Box(60, 0, 1, 1, lit=False),))):  # it leaves the pointer on a lit column
        panel.show((Box(0, 0, 128, 64), *hole), "bright")
        panel.flush(now_ms)
    assert board.read_byte(0x3C) == 0xFF
    before = board.bytes_sent
    panel.flush(1500)
    assert board.bytes_sent - before == 1


@pytest.mark.parametrize("module", MODULES)
@pytest.mark.parametrize("command", [[], [0xA7], [0xAE], [0x81, 0], [0x20, 0], [0x81]], ids=str)
def test_a_garbled_panel_heals_within_ten_seconds_and_a_sound_one_never_flickers(switch_on, module, command):
    console = fit(switch_on("Ann", display=Display(module.split()[0])), module).do(SETTLED)
    right = console.board.image().tobytes(), console.board.panel.contrast
    console.board.panel.command([0xB3, 0x04, 0x12])
    console.board.panel.data([0x5A] * 40)
    console.board.panel.command(command)
    assert not is_right(console)
    seen = watch(console.do("wait 10"))
    console.do("wait 10")
    assert seen == {right}


def test_changing_the_brightness_does_not_put_off_healing(switch_on):
    console = switch_on("Ann").do(DISPLAY)
    console.board.panel.command([0xA7])
    for percent in (75, 50, 25, 100, 75):
        console.do(f">Brightness; >{percent}%")
    assert is_right(console)


def test_spi_has_u8g2s_timing_and_the_last_frame_outlasts_the_program(tmp_path, monkeypatch):
    waits = []
    with Driver(tmp_path, "Ann", display=REFERENCE) as console:
        board = console.board
        last_frame = console.do("menu; >End; >Power off; 6").says("Plug in again to start").board.image()
    reset = board.factory.pin(REFERENCE.reset)
    assert (reset.function, reset.state) == ("input", True)  # held by the Pi's own pull-up
    assert (board.image(), board.panel.contrast, bool(last_frame.getbbox())) == (last_frame, 1, True)
    monkeypatch.setattr("luma.core.interface.serial.sleep", lambda seconds: waits.append((seconds, reset.state)))
    board.link().connect()
    assert (waits, board.max_speed_hz) == ([(0.1, False), (0.1, True)], 4_000_000)


@pytest.mark.parametrize("hertz", SPI_SPEEDS_HZ)
def test_spi_runs_at_each_speed_that_the_config_takes(tmp_path, hertz):
    with Driver(tmp_path, "Ann", display=REFERENCE._replace(spi_hz=hertz)) as console:
        assert console.board.max_speed_hz == hertz
        assert is_right(console)


@pytest.mark.parametrize(("controller", "pumped"), [("ssd1309", False), ("ssd1306", True), (None, True)])
def test_only_an_ssd1309_gets_no_charge_pump_command(tmp_path, mocker, controller, pumped):
    commands = mocker.spy(Controller, "command")
    with Driver(tmp_path, "Ann", display=REFERENCE._replace(controller=controller)) as console:
        assert is_right(console.do("wait 5"))
    assert any(0x8D in call.args[1] for call in commands.call_args_list) == pumped


@pytest.mark.parametrize(
    ("controller", "contrasts"), [("ssd1306", [123, 102, 50, 1, 207]), ("sh1106", [76, 63, 31, 1, 127])]
)
def test_brightness_comes_from_the_config_and_then_from_setup(tmp_path, controller, contrasts):
    with Driver(tmp_path, "Ann", display=Display(controller), brightness=60) as console:
        seen = [console.do(DISPLAY).says("60%").board.panel.contrast]
        seen += [console.do(f">Brightness; >{percent}%").board.panel.contrast for percent in (50, 25, 1, 100)]
        assert seen == contrasts
    with Driver(tmp_path, display=Display(controller), brightness=60) as console:
        assert console.board.panel.contrast == contrasts[-1]


def test_what_is_chosen_in_setup_outlives_a_restart(tmp_path):
    with Driver(tmp_path, "Ann") as console:
        console.do("menu; >Setup; >Sound").says("muted")
        console.do(">Language").says("English", "in use").do(">English").shows(screen="setup").do(DISPLAY)
        words = ("30 min", "60 min", "never", "5 min")
        assert [console.do(f">Sleep; >{word}").model.settings.sleep_minutes for word in words] == [30, 60, 0, 5]
        console.do(">Pace").says("quick").do("bank; >Large print")
    with Driver(tmp_path) as console:
        settings = console.model.settings
        assert (settings.sound, settings.sleep_minutes, settings.pace, settings.large_print) == (
            False,
            5,
            "quick",
            True,
        )


def test_a_reset_in_the_dark_heals_on_waking(switch_on):
    console = switch_on("Ann").do(PICK, "wait 700")
    console.board.plug_panel()
    assert is_right(console.do("2"))


def test_play_goes_on_without_the_panel_and_the_leds_say_so(switch_on):
    console = switch_on("Ann,Bo")
    console.board.unplug_panel()
    console.do("dice 1 5 2 3 4 4 2 2 2 3 4; roll; 1; roll; wait 1; down 1; wait 0.05; up 1")
    levels = [console.do("wait 0.07").lit for _ in range(150)]
    sweep = ["010000", "001000", "000100", "000010", "000001"]
    usual = {"100000", "111100"}  # the banked die, and with it the three that the help points at
    assert [level for level in levels if level not in usual] == sweep * 2
    console.board.plug_panel()
    assert is_right(console.do("wait 0.6"))
    assert {console.do("wait 0.07").lit for _ in range(80)} == usual


def test_retrying_and_reconnecting_hold_no_memory(switch_on):
    console = switch_on("Ann")

    def memory_after(cycles):
        for _ in range(cycles):
            console.board.unplug_panel()
            console.do("wait 2").board.plug_panel()
            console.do("wait 1")
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        early = memory_after(2)
        assert memory_after(20) - early < 100_000  # luma's driver leaks 324 KB each time it is built
    finally:
        tracemalloc.stop()


def test_other_pins_and_polarities(switch_on):
    pins = Pins((17, 22, 12, 13, 16, 20), (4, 27, 5, 6, 19, 26), buttons_active_high=True, leds_active_low=True)
    console = switch_on("Ann", pins=pins).do(PICK).shows(turn=100)
    assert [console.board.factory.pin(pin).state for pin in pins.leds] == [0, 1, 1, 1, 1, 1]
    assert console.board.factory.pin(17).pull == "down"


def test_parts_that_are_not_fitted_are_not_offered(switch_on):
    console = switch_on("Ann", pins=NO_EXTRAS).do("menu; >Setup")
    assert "Sound" not in console.text
    console.do(SELF_TEST).says("1/15")


def test_the_self_test_walks_through_everything(switch_on):
    console = switch_on("Ann").do(STRAIGHT, SELF_TEST, "2").says("That was 2")
    console.do("1; 2; 3; 4; 5; 6; roll; bank")
    for led in range(8):
        assert console.board.leds() == [other == led for other in range(8)]
        console.do("roll")
    assert console.says("tune").board.tone_hz()
    console.do("roll; roll").says("Everything works").do("wait 30").shows(screen="setup", scores={"Ann": 1500})


def test_an_unattended_self_test_names_the_pins_and_times_out(switch_on):
    console = switch_on("Ann").do(SELF_TEST, "wait 41").says("Button 1 pin 7", "Button 4 pin 31")
    console.do("wait 15").says("Button Bank pin 40").do("wait 15").shows(screen="setup")


@pytest.mark.parametrize("steps", [0, 8, 16, 17])
def test_the_self_test_shows_its_way_out(switch_on, steps):
    presses = [*"123456", "roll", "bank", *["roll"] * 9][:steps]
    switch_on("Ann").do(SELF_TEST, *presses).says("Roll+Bank=menu").do("menu").shows(screen="menu")


def test_the_report_tells_no_from_no_answer(switch_on):
    console = switch_on("Ann").do(TO_THE_EDGES, "wait 6").says("No answer", "Panel edges")
    console.do(TO_THE_EDGES.removesuffix("; roll"), "bank; roll").says("Check these", "Buzzer")
    assert "No answer" not in console.text


def test_any_die_is_a_yes_and_shifts_nothing(switch_on):
    console = switch_on("Ann").do(TO_THE_EDGES, "1; 1").says("Everything works")
    assert console.model.settings.shifted is None


@pytest.mark.parametrize(("looks", "screen"), [(10, "handoff"), (30, "self-test")])
def test_roll_must_stay_down_at_the_start_to_open_the_self_test(switch_on, mocker, looks, screen):
    mocker.patch.object(Board, "held", side_effect=chain([frozenset({ROLL})] * looks, repeat(frozenset())))
    switch_on("Ann").shows(screen=screen)
