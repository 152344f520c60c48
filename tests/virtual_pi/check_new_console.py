"""The life of a reference build, from its first start to uninstalling. The checks share a machine, and run in order."""

import json

from device.config.wiring import Pins
from tests.virtual_pi.cards import INSTALL
from tests.virtual_pi.mirror import Mirror
from tests.virtual_pi.reading import choose, qr_code
from tests.virtual_pi.steps import (
    CONFIG,
    STATE,
    assert_started_once,
    assert_the_service_owns_its_files,
    doctor,
    games,
    play_a_turn,
    throw,
)

CHARGE_PUMP = 0x8D


def test_it_lights_up_and_draws_over_spi_with_nobody_logged_in(pi):
    Mirror(pi).assert_shown()
    assert_started_once(pi)
    assert pi.run("loginctl list-sessions --no-legend") == ""
    assert [led for seconds, led in pi.header.lit if seconds < pi.header.first_frame_seconds][:8] == list(range(8))
    assert "/dev/spidev0.0" in pi.run(f"ls -l /proc/{pi.service('MainPID')}/fd")
    assert pi.header.spi_hertz == {4_000_000}
    assert [finding for finding in doctor(pi).values() if finding["status"] != "ok"] == []


def test_an_ssd1309_gets_no_charge_pump_command_and_the_bus_can_be_slowed(pi, set_aside):
    assert CHARGE_PUMP not in pi.look().spi_commands
    pi.header.spi_hertz.clear()
    set_aside(f"sed -i -e 's/^# spi_hz = .*/spi_hz = 1000000/' -e '/^controller/s/1309/1306/' {CONFIG}")
    Mirror(pi).assert_shown()
    assert 1_000_000 in pi.header.spi_hertz
    assert CHARGE_PUMP in pi.header.spi_commands


def test_a_whole_turn_through_interrupts(pi):
    def bank_interrupts():
        return int(pi.run(f"""awk '$3 == "board" && $4 == {Pins().bank} {{ print $2 }}' /proc/interrupts"""))

    before = bank_interrupts()
    play_a_turn(pi)
    assert bank_interrupts() == before + 2


def test_the_guides_commands_need_no_root(pi):
    throw(pi)

    def as_maker(command):
        return pi.run(f"setpriv --reuid maker --regid maker --init-groups --reset-env sh -ec 'cd; {command}'")

    assert as_maker("bash /srv/farkle/systemd/install.sh --reference --dry-run").endswith("Nothing was changed.")
    assert {json.loads(line)["status"] for line in as_maker("farkle doctor --json").splitlines()} == {"ok"}
    assert "</html>" in as_maker("farkle rules --card card.html; cat card.html")
    as_maker("farkle backup games.db; farkle restore games.db --state copy")
    assert json.loads(as_maker("farkle export --state copy"))["games"] == games(pi) != []
    assert_started_once(pi)


def test_the_same_dice_after_the_plug_is_pulled(pi):
    mirror = throw(pi)
    pi.pull_the_plug()
    pi.power_on()
    mirror.assert_shown()
    assert Mirror(pi).state == mirror.state
    assert_started_once(pi)


def test_the_watchdog_restarts_a_hang_and_doctor_remembers_it(pi):
    mirror, hung = throw(pi), pi.service("MainPID")
    pi.run(f"kill -STOP {hung}")
    pi.until(lambda: pi.service("MainPID") != hung and pi.service("ActiveState") == "active", 60)
    assert "Watchdog timeout" in pi.run("journalctl --unit farkle")
    mirror.press("1")
    pi.pull_the_plug()
    pi.power_on()
    assert "Watchdog timeout" not in pi.run("journalctl --unit farkle")
    assert "watchdog" in doctor(pi)["crashes"]["detail"]
    assert "device/runtime/loop.py" in pi.run(f"cat {STATE}/crashes/1.txt")


def test_the_sandbox_can_write_only_to_its_own_folders(pi):
    folders = f"{STATE} /run/farkle /etc/farkle /opt/farkle /boot/firmware /tmp /var/tmp"
    trying = f"for folder in {folders}; do touch $folder/try 2>/dev/null && rm $folder/try && echo $folder; done; :"
    inside = f"nsenter --mount --target {pi.service('MainPID')} setpriv --reuid farkle --regid farkle --clear-groups"
    assert pi.run(f"{inside} sh -c '{trying}'").split() == [STATE, "/run/farkle"]


def test_the_scoreboard_inside_the_sandbox(pi, set_aside):
    for name, address in ("usb0", "10.12.194.1/28"), ("wlan0", "192.0.2.7/24"):
        pi.run(f"ip link add {name} up type dummy && ip address add {address} dev {name}")
    set_aside("ip link set usb0 carrier off")
    throw(pi)
    choose(pi, "Setup", "Phones", "Address")
    assert pi.until(lambda: qr_code(pi)) == "http://192.0.2.7:8080"
    read = (
        "import urllib.request as u; print(next(l for l in u.urlopen('http://127.0.0.1:8080/events') if b'data' in l))"
    )
    assert "Zoe" in pi.run(f'timeout 60 python3 -c "{read}"')


def test_the_solvers_process_inside_the_sandbox(pi, set_aside):
    set_aside(f"""sed -i -e 's/^# target = .*/target = 1500/' -e '/^name = /a kind = "expert"' {CONFIG}""")
    pi.press("roll")
    pi.until(lambda: "solver_process" in pi.run("systemctl status --full farkle"), 60)
    pi.until(lambda: pi.run(f"find {STATE} -name '????????????????.npz'"), 300)
    assert_started_once(pi)


def test_backup_and_restore_leave_the_games_to_the_service(pi):
    throw(pi)
    backed_up = games(pi)
    pi.run("farkle backup /srv/games.db")
    play_a_turn(pi)
    assert games(pi) != backed_up
    assert "systemctl stop farkle" in pi.run("farkle restore /srv/games.db 2>&1", status=2)
    pi.run("systemctl stop farkle && farkle restore /srv/games.db")
    assert_the_service_owns_its_files(pi)
    pi.run("systemctl start farkle")
    assert games(pi) == backed_up
    play_a_turn(pi)


def test_power_off_from_the_menu_leaves_its_last_frame(pi):
    mirror = throw(pi)
    order = "DefaultDependencies=no", "Conflicts=shutdown.target", "Before=shutdown.target farkle.service"
    last_look = *order, "RemainAfterExit=yes", 'ExecStop=sh -c "cat /proc/board >/srv/last"'
    pi.run("systemd-run" + "".join(f" --property '{line}'" for line in last_look) + " true")
    choose(pi, "End", "Power off", mirror=mirror)
    mirror.predict("6")
    pi.press("6", last=True)
    pi.wait_until_off()
    header = pi.header
    pi.power_on()
    header.follow(pi.download("cat /srv/last"))
    assert header.panel.image().tobytes() == mirror.frame
    assert (mirror.state["screen"], any(header.leds())) == ("goodbye", False)


def test_uninstalling_keeps_only_the_games_and_the_config(pi):
    kept = f"sha256sum {CONFIG} {STATE}/farkle.db"
    before = pi.run(kept)
    pi.run(f"{INSTALL} --uninstall")
    assert (pi.service("LoadState"), pi.service("MainPID")) == ("not-found", "0")
    assert sorted(pi.run("find /etc /opt /usr/local /var/lib -name '*farkle*' -prune").split()) == [
        "/etc/farkle",
        STATE,
    ]
    assert pi.run(kept) == before
