"""`farkle run` itself, on the real gpiozero, lgpio and luma."""

import fcntl
import json
import os
import signal
import socket
import sys
import time

import pytest

from device.commands.fault import fault_picture
from device.config.wiring import Pins
from device.graphics.picture import WIDTH, render
from device.hardware.frames import PAGES
from device.state.messages import DiskReport, PowerReport
from rig.browser import fetch
from rig.driver import Driver
from rig.pretend_pi import BUTTONS, LEDS
from rig.programs import FARKLE, eventually, free_port
from tests.pretend_pi.steps import PICKING, menu, shows

OTHER_LEDS = "[pins]\nleds = [7, 8, 9, 10, 11, 14]\nroll_led = false\nbank_led = false"


def test_the_pretend_pi_is_wired_as_the_pin_map_says():
    assert (tuple(BUTTONS.values()), LEDS) == (Pins().inputs, Pins().leds)


@pytest.mark.parametrize("board", ["zero2", "pi3", "pi4", "pi5"])
@pytest.mark.parametrize(("controller", "address"), [("ssd1306", 0x3C), ("sh1106", 0x3D)])
def test_each_board_and_panel_with_no_config(boot, board, controller, address):
    pi = boot(board=board, controller=controller, address=address)
    shows(pi, "thrown")
    pi.press("1", bounces=3)
    shows(pi, "picking")
    lit = [pin for _, pin, level in pi.outputs if pin in LEDS and level]
    assert (tuple(lit[:6]), set(lit[6:])) == (LEDS, {LEDS[0]})  # all while it loads, and then only the pick
    pi.process.terminate()
    assert pi.process.wait(20) == 0
    assert (pi.leds(), pi.screen().getbbox()) == ([False] * 6, None)


def test_a_bank_survives_a_power_cut_and_the_buzzer_falls_silent(boot, tmp_path):
    pi = boot(config="[display]\nrotate = 180")
    shows(pi, "thrown", rotate=180)
    for button in ("1", "2", "3", "5", "6", "bank"):
        pi.press(button, seconds=0.05)
    with Driver(tmp_path / "expected", "Zoë,Gran") as console:
        banked = console.do(PICKING, "1; 2; 3; 5; 6; bank; wait 3").board.image()
    shows(pi, banked, rotate=180)
    time.sleep(0.5)
    pi.read_log()
    buzzer = [level for _, pin, level in pi.outputs if pin == Pins().buzzer]
    assert (sum(buzzer) > 50, buzzer[-1]) == (True, 0)
    pi.power_cycle()
    shows(boot(pi), banked)


def test_a_panel_that_is_missing_then_stuck_then_reset(boot):
    pi = boot.board()
    pi.unplug_panel()
    boot(pi)
    eventually(lambda: pi.leds() == [False] * 5 + [True])  # the sweep
    pi.press("1")
    eventually(lambda: pi.leds()[0])
    pi.plug_panel()
    shows(pi, "picking")
    pi.stall_bus()
    for _ in range(2):
        pressed = pi.press("6")
    pi.read_log()
    assert [level for when, pin, level in pi.outputs if pin == LEDS[5] and when > pressed] == [0]
    pi.stall_bus(False)
    pi.plug_panel()
    shows(pi, "picking")
    pi.plug_panel()
    shows(pi, "picking")


def test_readiness_and_the_watchdog(boot):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        pi = boot.board()
        systemd.bind(str(pi.root / "notify"))
        systemd.settimeout(20)
        boot(pi, environment={"NOTIFY_SOCKET": str(pi.root / "notify"), "WATCHDOG_USEC": "300000"})
        assert [systemd.recv(99) for _ in range(4)] == [b"READY=1"] + [b"WATCHDOG=1"] * 3
        pi.process.terminate()
        eventually(lambda: systemd.recv(99) == b"STOPPING=1")


def test_it_is_ready_only_after_its_first_frame_and_save(boot, tmp_path):
    (tmp_path / "farkle.db").unlink()
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        pi = boot.board(khz=10)
        systemd.bind(str(pi.root / "notify"))
        systemd.settimeout(20)
        boot(pi, environment={"NOTIFY_SOCKET": str(pi.root / "notify")})
        assert systemd.recv(99) == b"READY=1"
        assert (bool(pi.screen().getbbox()), (tmp_path / "farkle.db").exists()) == (True, True)


def test_power_off_leaves_its_last_frame(boot, tmp_path, mocker):
    with Driver(tmp_path / "rehearsal", "Zoë,Gran") as console:
        rehearsed = mocker.spy(console.do(PICKING, "menu"), "press")
        console.do(">End; >Power off; >Yes, power off")
    pi = boot()
    shows(pi, "thrown")
    menu(pi)
    for call in rehearsed.call_args_list:
        pi.press(list(BUTTONS)[call.args[0]])
    eventually(lambda: (pi.root / "calls").exists() and (pi.root / "calls").read_text() == "systemctl poweroff\n")
    pi.process.terminate()
    assert pi.process.wait(20) == 0
    shows(pi, "goodbye")


@pytest.mark.parametrize(
    "victim",
    ["device.ui.actions.moves.with_pick", "device.hardware.panel.changes", "device.runtime.inbox.Inbox.stamp_ms"],
    ids=["main loop", "panel thread", "pin thread"],
)
def test_an_exception_in_any_thread_is_logged_shown_and_fatal(boot, capfd, victim):
    owner, name = victim.rsplit(".", 1)
    program = f"""
import pkgutil, sys
from device.cli.main import main
owner = pkgutil.resolve_name({owner!r})
def fail_once(*arguments, real=getattr(owner, {name!r})):
    setattr(owner, {name!r}, real)
    raise ValueError("boom")
setattr(owner, {name!r}, fail_once)
sys.exit(main())"""
    pi = boot(command=(sys.executable, "-c", program, "run"))
    shows(pi, "thrown")
    pi.press("1")
    assert pi.process.wait(20) == 1
    shows(pi, render(fault_picture("Restarting…", "Something went wrong. ValueError: boom")))
    assert ("Traceback" in capfd.readouterr().err, pi.leds()) == (True, [False] * 6)


def test_a_bad_pin_is_shown_and_drives_nothing(boot):
    pi = boot(config="[pins]\nleds = [17, 22, 5, 13, 16, 20]")
    assert pi.process.wait(20) == 2
    shows(pi, "fault")
    assert pi.panel.contrast < 10
    assert pi.outputs == []


def test_a_fault_is_the_way_up_that_was_chosen_in_the_menu(boot, tmp_path):
    with Driver(tmp_path) as console:
        console.do("menu; >Setup; >Builder's tools; >Flip")
    pi = boot(config="[pins]\nleds = [17, 22, 5, 13, 16, 20]")
    assert pi.process.wait(20) == 2
    shows(pi, "fault", rotate=180)


def test_a_pin_that_the_kernel_holds_is_shown(boot, capfd):
    pi = boot.board()
    with (pi.root / "claims").open("w") as claims:
        fcntl.lockf(claims, fcntl.LOCK_EX, 1, BUTTONS["1"])
        assert boot(pi).process.wait(20) == 2
    message = capfd.readouterr().err.strip().removeprefix("farkle: ")
    assert message.startswith("GPIO 4 (pin 7) is taken. Turn off 1-Wire")
    shows(pi, render(fault_picture("Cannot start", message)))


def held_up(boot, pi, module):
    """Starts a console that stops before importing this module. Returns what lets it go on."""
    program = f"""
import sys
from device.cli.main import main
def wait(event, arguments):
    if event == "import" and arguments[0] == {module!r}:
        open({str(pi.root / "go")!r}).read()
sys.addaudithook(wait)
sys.exit(main())"""
    os.mkfifo(pi.root / "go")
    boot(pi, command=(sys.executable, "-c", program, "run"))
    return (pi.root / "go").open("w").close


def test_the_first_frame_is_sent_once_and_lights_only_when_the_buttons_work(boot):
    def pages_sent():
        pi.read_log()
        return sum(size > WIDTH for _, size in pi.bus)

    pi = boot.board()
    go_on = held_up(boot, pi, "gpiozero")
    eventually(lambda: pages_sent() == PAGES)
    time.sleep(0.1)
    assert (pi.screen().getbbox(), pi.leds()) == (None, [True] * 6)
    go_on()
    shows(pi, "thrown")
    assert pages_sent() == PAGES
    pi.press("1")
    shows(pi, "picking")


def test_after_a_restart_the_frame_is_not_drawn_in_view(boot, mocker):
    pi = boot()
    shows(pi, "thrown")
    pi.kill()
    pi.read_log()
    lit_while_drawing, draw = set(), pi.panel._data
    mocker.patch.object(pi.panel, "_data", lambda byte: lit_while_drawing.add(pi.panel.on) or draw(byte))
    boot(pi)
    eventually(lambda: pi.screen().getbbox() and False in lit_while_drawing)
    assert lit_while_drawing == {False}


def test_being_stopped_while_loading_puts_the_leds_out(boot):
    pi = boot.board()
    _go_on = held_up(boot, pi, "luma")
    assert pi.leds() == [True] * 6
    pi.process.terminate()
    assert (pi.process.wait(20), pi.leds()) == (0, [False] * 6)


def test_saves_that_are_in_use_are_reported_on_the_panel(boot, tmp_path, capfd):
    with Driver(tmp_path):
        pi = boot()
        assert pi.process.wait(20) == 2
    shows(pi, render(fault_picture("Cannot start", capfd.readouterr().err.strip().removeprefix("farkle: "))))


@pytest.mark.parametrize("config", ["", OTHER_LEDS], ids=["same LEDs", "other LEDs"])
def test_a_second_console_leaves_the_first_ones_panel_alone(boot, capfd, config):
    pi = boot()
    first = pi.process
    try:
        shows(pi, "thrown")
        first.send_signal(signal.SIGSTOP)  # or it would mend the picture
        (pi.root / "second.toml").write_text(config)
        pi.start(FARKLE, "run", "--state", "elsewhere", "--config", str(pi.root / "second.toml"))
        assert pi.process.wait(20) == 2
        assert "systemctl stop farkle" in capfd.readouterr().err
        shows(pi, "thrown")
    finally:
        first.kill()


def test_holding_roll_at_power_on_starts_the_self_test(boot):
    pi = boot.board()
    pi.set_button("roll", True)
    boot(pi).wait_for_picture()
    pi.set_button("roll", False)
    pi.press("1"), pi.press("2")
    shows(pi, "self-test")


def test_the_scoreboard_is_served(boot):
    port = free_port()
    shows(boot(config=f'[scoreboard]\nenabled = true\nhost = "127.0.0.1"\nport = {port}'), "thrown")
    eventually(lambda: socket.socket().connect_ex(("127.0.0.1", port)) == 0)
    assert b"Farkle scoreboard" in fetch(f"http://127.0.0.1:{port}/")


@pytest.mark.parametrize(
    ("files", "report", "finding"),
    [
        ({"proc/self/mounts": "tmpfs / tmpfs rw 0 0"}, DiskReport(saving=False), ("disk", "failed")),
        (
            {"sys/class/hwmon/hwmon1/name": "rpi_volt\n", "sys/class/hwmon/hwmon1/in0_lcrit_alarm": "1\n"},
            PowerReport(is_low=True),
            ("power", "warning"),
        ),
    ],
    ids=["saves in memory", "undervoltage"],
)
def test_a_silent_fault_shows_on_the_panel_and_to_the_doctor(boot, tmp_path, capfd, files, report, finding):
    pi = boot.board()
    for name, text in files.items():
        (pi.root / name).parent.mkdir(parents=True, exist_ok=True)
        (pi.root / name).write_text(text)
    with Driver(tmp_path / "expected", "Zoë,Gran") as console:
        console.do(PICKING).post(report)
        shows(boot(pi), console.board.image())
    pi.kill()
    boot(pi, command=(FARKLE, "doctor", "--json")).process.wait(20)
    assert finding in [(row["check"], row["status"]) for row in map(json.loads, capfd.readouterr().out.splitlines())]


def test_a_zero_has_the_supplys_alarm_but_no_detector_so_doctor_does_not_vouch_for_the_voltage(boot, capfd):
    pi = boot.board()
    (sensor := pi.root / "sys/class/hwmon/hwmon1").mkdir(parents=True)
    (sensor / "name").write_text("rpi_volt\n")
    (sensor / "in0_lcrit_alarm").write_text("0\n")
    for model, said in ("4 Model B", "the voltage is good"), ("Zero 2 W", "this board does not measure it"):
        (pi.root / "proc/device-tree/model").write_text(f"Raspberry Pi {model} Rev 1.0\0")
        boot(pi, command=(FARKLE, "doctor", "--json")).process.wait(20)
        assert said in capfd.readouterr().out


def test_doctor(boot, capfd):
    def findings(status):
        capfd.readouterr()
        assert boot(pi, command=(FARKLE, "doctor", "--json")).process.wait(20) == status
        rows = map(json.loads, capfd.readouterr().out.splitlines())
        return {row["check"]: f"{row['status']}: {row['detail']}. {row['fix']}" for row in rows}

    pi = boot.board(board="pi5", controller="sh1106", khz=100)
    found = findings(0)
    assert (found["chip"], found["panel"]) == ("ok: gpiochip15 (pinctrl-rp1). ", "ok: sh1106 at 0x3C. ")
    assert found["i2c speed"].startswith("warning: 100 kHz makes the panel slow. Put dtparam=i2c_arm_baudrate=400000")
    assert "install.sh" in found["service"]

    console = boot(pi).process
    try:
        shows(pi, "thrown")
        assert findings(1)["pins"].startswith("failed: another program holds GPIO 4 (pin 7)")
        (pi.root / "bin/systemctl").write_text('#!/bin/sh\necho "${1#is-}"\n')
        found = findings(0)
        assert ("held by the running service" in found["pins"], found["service"]) == (True, "ok: enabled and running. ")
    finally:
        console.kill()
    pi.unplug_panel()
    assert "SDA to 3" in findings(1)["panel"]
    (pi.root / "dev/i2c-1").unlink()
    assert "raspi-config nonint do_i2c 0" in findings(1)["i2c"]
