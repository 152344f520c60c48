"""Runs the virtual Pi, and works it through a root shell on its serial port."""

import base64
import gzip
import os
import re
import select
import subprocess
import time

from device.config.wiring import Pins
from device.state.buttons import BUTTON_NAMES
from rig.programs import run
from tests.virtual_pi import boot
from tests.virtual_pi.build import firmware, machine
from tests.virtual_pi.header import Header

# Each instruction takes 2 ns on the guest's clock, so a busy host trips no timeout and stretches no press.
_SPEED = ["-icount", "shift=1"]
_KERNEL_OPTIONS = [
    "console=ttyAMA0 loglevel=1 panic=1 systemd.show_status=0",
    "systemd.debug_shell=ttyAMA0 systemd.mask=serial-getty@ttyAMA0.service systemd.mask=hostapd.service",
    "nokaslr norandmaps kpti=0",  # or QEMU translates the same code again and again
]
_NETWORK_UNITS = ["NetworkManager", "NetworkManager-wait-online", "wpa_supplicant", "ssh", "systemd-timesyncd"]
_PATIENCE_SECONDS = 3600
"""On the host's clock. It only ends a run that has hung."""


class Guest:
    """Its card starts as a copy of `card`, and lasts from one power-on to the next."""

    def __init__(self, debian, card, parcel, folder):
        self.debian, self._parcel, self._qemu = debian, parcel, None
        self.card, self._transcript = folder / "card.qcow2", folder / "serial.log"
        self.boot = folder / "boot.img"
        self.clock = "utc"
        """The time at each power-on."""
        self.has_cloud_init = False
        """Whether cloud-init runs, which is slow, from the next power-on. Only Trixie has it."""
        self.spi_pins = None
        """The panel's DC and RES from the next power-on, or None for I2C."""
        self.networked = False
        """Whether the network's services run, from the next power-on."""
        self.source = None
        """The host's copy of the version that is installed."""
        run("qemu-img", "create", "-f", "qcow2", "-F", "qcow2", "-b", card, self.card)
        run("cp", "--sparse=always", card.with_name("boot.img"), self.boot)

    @property
    def is_on(self):
        return self._qemu is not None and self._qemu.poll() is None

    def plug_in(self):
        options = _KERNEL_OPTIONS + [f"systemd.mask={unit}.service" for unit in _NETWORK_UNITS if not self.networked]
        options += ["cloud-init=disabled"] * (not self.has_cloud_init) + boot.kernel_options(self.boot)
        command = [*machine(self.debian), *_SPEED, "-no-reboot", "-monitor", "none", "-serial", "stdio"]
        command += ["-rtc", f"base={self.clock}"]
        command += ["-kernel", "kernel", "-initrd", "initrd", "-dtb", "pi.dtb", "-append", " ".join(options)]
        drives = f"{self.card},cache=unsafe", f"{self._parcel},format=raw,readonly=on", f"{self.boot},format=raw"
        for slot, drive in enumerate(drives):
            command += ["-drive", f"if=none,id=drive{slot},file={drive}"]
            command += ["-device", f"virtio-blk-device,drive=drive{slot},bus=virtio-mmio-bus.{slot}"]
        self._qemu = subprocess.Popen(command, cwd=firmware(self.debian), stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.header = Header(self.spi_pins)

    def power_on(self):
        """Returns once systemd has finished starting. Nobody logs in."""
        self.plug_in()
        self._read_until(r"# $")
        # An interactive shell ignores SIGTERM, and would hold up a power-off for 90 s.
        self._type("stty -echo; PS1= PS2=; export SYSTEMD_PAGER= SYSTEMD_COLORS=0 HOME=/root; trap exit TERM")
        self.run("until [ -S /run/dbus/system_bus_socket ]; do sleep 1; done; systemctl is-system-running --wait; :")

    def unpack_parcel(self):
        self.run("rm -rf /srv/*; tar --extract --file /dev/vdb --directory /srv --warning=no-timestamp")

    def run(self, command, status=0):
        """The command's output. It must exit with `status`, unless that is None."""
        self._type(f"echo BEGIN$((0)); ({command}) </dev/null; echo END$?.")
        found = self._read_until(r"(?s)BEGIN0(.*)END(\d+)\.")
        output = re.sub(r"\x1b\[[?\d;]*[a-zA-Z]|\r", "", found[1]).strip()
        assert status in (None, int(found[2])), f"{command} exited with {found[2]}:\n{output[-3000:]}"
        return output

    def write(self, path, text):
        self.run(f"echo {base64.b64encode(text.encode()).decode()} | base64 --decode >{path}")

    def download(self, command):
        """The bytes that a command prints."""
        return gzip.decompress(base64.b64decode(self.run(f"{command} | gzip -1 | base64")))

    def press(self, *names, last=False):
        """Each in turn, with a second between. "menu" is Roll and Bank together. After the `last`, no answer comes."""
        for name in names:
            pins = [Pins().inputs[BUTTON_NAMES.index(one)] for one in (["roll", "bank"] if name == "menu" else [name])]
            down, up = ("".join(f"echo {pin} {level} >/proc/board; " for pin in pins) for level in (0, 1))
            (self._type if last else self.run)(f"sleep 1; {down}sleep 0.1; {up}:")

    def look(self):
        self.header.follow(self.download("cat /proc/board"))
        return self.header

    def until(self, condition, seconds=30):
        """Waits, on the guest's clock."""
        for _ in range(seconds):
            if result := condition():
                return result
            self.run("sleep 1")
        raise AssertionError(f"it never happened. The log:\n{self.run('journalctl -u farkle -n 30 -o cat')}")

    def service(self, name):
        return self.run(f"systemctl show --property {name} --value farkle")

    def wait_until_off(self, last_words="Power down"):
        """Returns the seconds since the kernel's start."""
        self._note(said := self._qemu.communicate(timeout=_PATIENCE_SECONDS)[0])
        last = re.search(rf"([\d.]+)\] reboot: {last_words}".encode(), said)
        assert last, f"it did not end with {last_words}. See {self._transcript}"
        return float(last[1])

    def reboot(self):
        self.shut_down()
        self.power_on()

    def shut_down(self):
        self._type("systemctl poweroff")
        self.wait_until_off()

    def pull_the_plug(self):
        if self.is_on:
            self._qemu.kill()
            self._qemu.communicate()

    def _type(self, line):
        self._note(f"\n$ {line}\n".encode())
        self._qemu.stdin.write(f"{line}\n".encode())
        self._qemu.stdin.flush()

    def _note(self, said):
        with self._transcript.open("ab") as transcript:
            transcript.write(said)

    def _read_until(self, pattern):
        said, deadline = b"", time.monotonic() + _PATIENCE_SECONDS
        while not (found := re.search(pattern, said.decode(errors="replace"))):
            assert self.is_on, f"the machine stopped. See {self._transcript}"
            assert time.monotonic() < deadline, f"the machine hangs. See {self._transcript}"
            if select.select([self._qemu.stdout], [], [], 1)[0]:
                self._note(chunk := os.read(self._qemu.stdout.fileno(), 65536))
                said += chunk
                time.sleep(0.02)  # the port sends a byte at a time
        return found
