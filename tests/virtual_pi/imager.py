"""What Raspberry Pi Imager leaves on a card, for a builder who gives it a name, a user and a country, but no Wi-Fi.

It follows Imager's customization_generator.cpp, and the first-boot scripts of raspberrypi-sys-mods.
"""

import re

from tests.virtual_pi.debian import TRIXIE

HOSTNAME, USER, COUNTRY = "farkle", "pat", "DE"

_FIRSTBOOT = " init=/usr/lib/raspberrypi-sys-mods/firstboot"
_RUN = " systemd.run=/boot/firstrun.sh systemd.run_success_action=reboot systemd.unit=kernel-command-line.target"
_FIRSTRUN = f"""#!/bin/sh

set +e

echo {HOSTNAME} >/etc/hostname
useradd --create-home {USER}
rm -f /boot/firstrun.sh
sed -i 's| systemd.run.*||g' /boot/cmdline.txt
exit 0
"""
_FIXED_ENDING = """rm -f /boot/firmware/firstrun.sh
sed -i 's| systemd\\.[^ ]*||g' /boot/firmware/cmdline.txt
exit 0
"""
_USER_DATA = f"""#cloud-config
hostname: {HOSTNAME}
users:
- name: {USER}
runcmd:
- [touch, /home/{USER}/customised]
"""


def customise(debian, bootfs):
    cmdline, country = (bootfs / "cmdline.txt").read_text().strip(), f" cfg80211.ieee80211_regdom={COUNTRY}"
    if debian == TRIXIE:
        files = {"cmdline.txt": f"{cmdline} resize{country}", "user-data": _USER_DATA, "meta-data": "instance-id: pi\n"}
    else:
        files = {"cmdline.txt": cmdline + _FIRSTBOOT + country + _RUN, "firstrun.sh": _FIRSTRUN}
    for name, text in files.items():
        (bootfs / name).write_text(text)


def edit_as_the_first_boot_does(bootfs):
    """Raspberry Pi OS does this before systemd first starts: in its initramfs, and on Bookworm in `firstboot`."""
    cmdline = (bootfs / "cmdline.txt").read_text().replace(_FIRSTBOOT, "").replace(" resize", "")
    if "systemd.run=/boot/firstrun.sh" in cmdline:
        cmdline = cmdline.replace("/boot/", "/boot/firmware/")
        script = re.split(r"^.*rm.*firstrun\.sh$", (bootfs / "firstrun.sh").read_text(), flags=re.M)[0]
        (bootfs / "firstrun.sh").write_text(script + _FIXED_ENDING)
    (bootfs / "cmdline.txt").write_text(cmdline)
