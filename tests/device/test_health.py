"""Saves that go to memory, a weak supply, and what Setup says and does about the console's health."""

from pathlib import Path

import pytest

from device.config.wiring import Display
from device.runtime.doctor import examine
from device.state.messages import Checkup, PowerReport
from device.system import health
from farkle import __version__

CARD = "/dev/mmcblk0p2 / ext4 rw 0 0\n"
OVERLAY = "overlayroot / overlay rw,lowerdir=/media/root-ro,upperdir=/media/root-rw/overlay,workdir=/w 0 0\n"


@pytest.mark.parametrize(
    ("mounts", "is_volatile"),
    [
        (CARD + "tmpfs /run tmpfs rw 0 0\n", False),
        (CARD + "tmpfs /var/lib/far tmpfs rw 0 0\n", False),
        (CARD + "tmpfs /var/lib tmpfs rw 0 0\n", True),
        (CARD + "none /var/lib/farkle\\040games ramfs rw 0 0\n", True),
        ("tmpfs-root /media/root-rw tmpfs rw 0 0\n" + OVERLAY, True),
        ("rootfs / tmpfs rw 0 0\n" + CARD, False),
        ("/dev/sda1 /media/root-rw ext4 rw 0 0\n" + OVERLAY, False),
        ("tmpfs-root /media/root-rw tmpfs rw 0 0\n" + OVERLAY + "/dev/sda1 /var/lib ext4 rw 0 0\n", False),
    ],
)
def test_the_doctor_fails_saves_that_are_held_in_memory(mounts, is_volatile):
    health.MOUNTS.write_text(mounts)
    findings = examine(None, Path("/var/lib/farkle games"))
    disk = next(finding for finding in findings if finding.check == "disk")
    assert disk.status == ("failed" if is_volatile else "ok")
    assert ("do_overlayfs 1" in disk.fix) == is_volatile


def test_low_power_shows_while_it_lasts_and_for_a_minute_more(switch_on):
    console = switch_on("Ann,Bo")
    console.post(PowerReport(is_low=False))
    assert "LOW POWER" not in console.text
    console.post(PowerReport(is_low=True))
    console.do("wait 100").says("LOW POWER").post(PowerReport(is_low=False))
    warned = console.do("wait 59").says("LOW POWER").board.image()
    assert console.do("wait 2").board.image() != warned
    assert "LOW POWER" not in console.text
    console.do("menu; >Setup; >Builder's tools; >About").says("Weak power supply")


def test_about_gives_the_version_the_address_and_the_findings(switch_on, tmp_path):
    console = switch_on("Ann,Bo").do("menu; >Setup; >Builder's tools; >About").says(__version__, "All is well")
    console.post(Checkup("192.168.1.20", failed=("disk",)))
    console.says("192.168.1.20", "Saves won't last")
    (tmp_path / "state/farkle.db.damaged-1").touch()
    console.do("bank; >About").says("Some saves damaged")


@pytest.mark.parametrize("rotate", [0, 180])
@pytest.mark.parametrize("way", [">Flip", ">Self-test; wait 41; 2"])
def test_flip_turns_the_picture_over_and_is_remembered(switch_on, way, rotate):
    display = Display(rotate=rotate)
    upright = switch_on(display=display).board.image()
    switch_on(display=display).do("menu; >Setup; >Builder's tools", way)
    assert switch_on(display=display).board.image() == upright.rotate(180)
