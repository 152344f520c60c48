"""Virtual Pis that are ready to be switched on, and the two ways of installing on them."""

import re
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from rig.programs import run
from tests.virtual_pi import boot, build, imager, network
from tests.virtual_pi.debian import BOOKWORM, TRIXIE, cached
from tests.virtual_pi.guest import Guest
from tests.virtual_pi.mirror import Mirror
from tests.virtual_pi.steps import STATE, configure

INSTALL = "/srv/farkle/systemd/install.sh"
REFERENCE_PINS = 2, 3
REPORT = "farkle-report.txt"
WRONG_CLOCK = "2001-01-01"

# Raspberry Pi OS Trixie has Linux 6.18, on which the installer changes cmdline.txt, and so has to reboot.
_UNAME = '#!/bin/sh\n[ "$1" = -r ] && echo 6.18.50+rpt-rpi-v8 || exec /usr/bin/uname "$@"\n'
# As a time server's answer does, once the installer has had 10 s in which to go on without one.
_SET_THE_CLOCK = """until grep -qs 'Waiting for the clock' /run/said; do sleep 2; done
sleep 10; cp /run/said /run/early
python3 -c 'import ctypes; ctypes.CDLL(None).adjtimex((ctypes.c_long * 32)(0x14))'  # ADJ_MAXERROR | ADJ_STATUS
"""


class FromTheCard(NamedTuple):
    card: Path
    lit_while_installing: list[int]
    report_after_the_cut: str
    report: str
    seconds: float
    """From the kernel's start to the installer's end."""


class ThroughSsh(NamedTuple):
    card: Path
    said: str
    said_before_the_clock_was_set: str
    router_log: str
    power_saving: list[str]
    """Before and after."""


@contextmanager
def unplugged(debian, card, source, folder):
    parcel = build.parcel(debian, source, folder / "parcel.tar")
    guest = Guest(debian, card, parcel, folder)
    guest.source = source
    try:
        yield guest
    finally:
        guest.pull_the_plug()
        parcel.unlink()


@contextmanager
def switched_on(debian, card, source, folder, spi_pins=None, networked=False):
    """With `source` at /srv/farkle."""
    with unplugged(debian, card, source, folder) as guest:
        guest.spi_pins, guest.networked = spi_pins, networked
        guest.power_on()
        guest.unpack_parcel()
        yield guest


def released_card(debian, commit):
    """A card with a release installed on it, by its own installer, for an I2C panel."""
    blank = build.stocked_card(debian)

    def make(folder):
        with switched_on(debian, blank, build.release(commit), folder) as guest:
            guest.run(INSTALL)
            guest.shut_down()

    return cached(f"{debian}-{commit}", blank.parent.name, make) / "card.qcow2"


def make_sd_card(bootfs, source):
    run("make", "sd-card", f"CARD={bootfs}", cwd=source)


def wait_for_the_installer(pi, to_say=None):
    """Until it ends, or says that."""
    said = f"grep -qs '{to_say}' /var/lib/farkle-card/log /boot/firmware/{REPORT}" if to_say else "false"
    pi.run(f"pid=$(systemctl show -P MainPID farkle-card); while [ -d /proc/$pid ] && ! {said}; do sleep 1; done")


def installed_from_the_card(debian, source, folder):
    """A reference build, installed by the guide, with no network and a wrong clock. The plug is pulled half way."""
    with unplugged(debian, build.lite_card(debian), source, folder) as pi:
        with boot.mounted(pi.boot) as bootfs:
            imager.customise(debian, bootfs)
            make_sd_card(bootfs, source)
            imager.edit_as_the_first_boot_does(bootfs)
        pi.spi_pins, pi.clock, pi.networked, pi.has_cloud_init = REFERENCE_PINS, WRONG_CLOCK, True, debian == TRIXIE
        if debian == BOOKWORM:
            pi.plug_in()
            pi.wait_until_off("Restarting system")  # from firstrun.sh
        pi.power_on()
        wait_for_the_installer(pi, "Building the program")
        pi.run("sleep 20")
        lit = [led for _, led in pi.look().lit]
        pi.pull_the_plug()
        report_after_the_cut = boot.read(pi.boot, REPORT)

        pi.has_cloud_init = False
        pi.power_on()
        if debian == TRIXIE:
            pi.write("/usr/local/bin/uname", _UNAME)
            pi.run("chmod +x /usr/local/bin/uname")
            seconds = pi.wait_until_off("Restarting system")
            pi.power_on()
            pi.run("rm /usr/local/bin/uname")
            wait_for_the_installer(pi)
        else:
            wait_for_the_installer(pi)
            seconds = pi.look().first_frame_seconds
        report = pi.run(f"cat /boot/firmware/{REPORT}")
        assert report.startswith("INSTALLED"), report
        Mirror(pi).assert_shown()
        network.prepare(pi)
        _start_afresh(pi)
        return FromTheCard(pi.card, lit, report_after_the_cut, report, seconds)


def ssh_commands(source):
    """Copy, install and check."""
    manual = (source / "docs/installer.md").read_text()
    return re.search(r"## Through ssh.*?```sh\n(.*?)```", manual, re.S)[1].splitlines()


def installed_through_ssh(debian, source, folder):
    """A reference build, installed over its Wi-Fi."""
    copy, install, _ = map(network.from_the_computer, ssh_commands(source))
    with switched_on(debian, build.stocked_card(debian), source, folder) as pi:
        pi.run("echo dtparam=i2c_arm=on >>/boot/firmware/config.txt")  # as on many cards, and in the way of DC and RES
        network.prepare(pi)
        pi.reboot()
        pi.until(lambda: network.joined(pi), 60)
        power_saving = [network.power_saving(pi)]
        pi.write("/run/clock", _SET_THE_CLOCK)
        pi.run(f"systemd-run sh /run/clock; {copy}")
        # All in one, since the machine is about to go down.
        rest = "cd /run && sed -s '$a@@' said early hostapd.log && iw dev wlan0 get power_save"
        said, early, log, saving = pi.run(f"{install} >/run/said || ! cat /run/said && {rest}").split("@@\n")
        pi.wait_until_off("Restarting system")
        pi.spi_pins, pi.networked = REFERENCE_PINS, False
        pi.power_on()
        _start_afresh(pi)
        return ThroughSsh(pi.card, said, early, log, [*power_saving, saving])


def _start_afresh(pi):
    configure(pi)
    pi.run(f"systemctl stop farkle; rm -r {STATE}")
    pi.shut_down()
