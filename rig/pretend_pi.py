"""Run an unmodified program against a pretend Raspberry Pi: real gpiozero, lgpio and luma, no hardware."""

from __future__ import annotations

import mmap
import os
import shutil
import struct
import subprocess
import tempfile
import time
from pathlib import Path

from PIL import Image

from rig.panel import Panel

BUTTONS = {"1": 4, "2": 27, "3": 5, "4": 6, "5": 19, "6": 26, "roll": 23, "bank": 21}
LEDS = (17, 22, 12, 13, 16, 20)
BOARDS = {  # revision code, and the label of each gpiochip
    "zero2": (0x902120, {0: "pinctrl-bcm2835"}),
    "pi3": (0xA02082, {0: "pinctrl-bcm2835", 1: "raspberrypi-exp-gpio"}),
    "pi4": (0xC03114, {0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}),
    "pi5": (0xC04170, {11: "gpio-brcmstb@107d508500", 15: "pinctrl-rp1"}),
}
ADDRESS, BUS_10KHZ, STALLED, PANEL = 64, 65, 66, 96  # offsets in the board file, after the line levels


class PretendPi:
    """One board with the default wiring. Use it as a context manager."""

    def __init__(self, board: str = "zero2", controller: str = "ssd1306", address: int = 0x3C, khz: int = 400) -> None:
        self.root = Path(tempfile.mkdtemp(prefix="pretend-pi-"))
        self.controller, self.address = controller, address
        self.process: subprocess.Popen[bytes] | None = None
        self.bus: list[tuple[float, int]] = []  # when each transfer ended, and its bytes on the wire
        self.outputs: list[tuple[float, int, int]] = []  # when, BCM pin, level
        revision, chips = BOARDS[board]
        for folder in ("bin", "dev", "line", "cwd", "proc/device-tree/system", "proc/device-tree/aliases"):
            (self.root / folder).mkdir(parents=True)
        (self.root / "proc/device-tree/system/linux,revision").write_bytes(struct.pack(">L", revision))
        (self.root / "proc/device-tree/model").write_text(f"Raspberry Pi (pretend {board})\0")
        (self.root / "proc/device-tree/aliases/i2c1").write_text("/system\0")  # any node will do
        (self.root / "proc/device-tree/system/clock-frequency").write_bytes(struct.pack(">L", khz * 1000))
        for number, label in chips.items():
            (self.root / f"dev/gpiochip{number}").write_text(f"gpiochip{number} {label}")
        (self.root / "dev/i2c-1").touch()
        for name in ("systemctl", "poweroff", "shutdown", "reboot", "nmcli"):  # recorded in `calls`, never carried out
            (self.root / "bin" / name).write_text(f'#!/bin/sh\necho {name} "$@" >> "$PRETEND_PI/calls"\n')
            (self.root / "bin" / name).chmod(0o755)
        for line in range(54):
            os.mkfifo(self.root / f"line/{line}")
        self._lines = {pin: os.open(self.root / f"line/{pin}", os.O_RDWR) for pin in BUTTONS.values()}
        with (self.root / "board").open("w+b") as file:
            file.truncate(128)
            self._board = mmap.mmap(file.fileno(), 128)
        for pin in BUTTONS.values():
            self._board[pin] = 1
        self._board[BUS_10KHZ] = max(1, khz // 10)
        self._log, self._unread = (self.root / "log").open("a+"), ""
        self.plug_panel()
        source = Path(__file__).with_name("shim.c")
        subprocess.run(["cc", "-O1", "-shared", "-fPIC", "-o", self.root / "shim.so", source, "-ldl"], check=True)

    def start(self, *command: str, **environment: str) -> None:
        extra = {"LD_PRELOAD": str(self.root / "shim.so"), "PRETEND_PI": str(self.root)}
        extra["PATH"] = f"{self.root / 'bin'}:{os.environ['PATH']}"
        self.process = subprocess.Popen(command, cwd=self.root / "cwd", env=os.environ | extra | environment)

    def wait_for_picture(self, seconds: float = 10) -> None:
        deadline = time.monotonic() + seconds
        while not self.screen().getbbox():
            if time.monotonic() > deadline or (self.process and self.process.poll() is not None):
                raise TimeoutError("nothing appeared on the panel")
            time.sleep(0.01)

    def set_button(self, name: str, down: bool, bounces: int = 0) -> float:
        """Each bounce lasts 6 ms. Returns the time of the first edge."""
        start_ns = time.monotonic_ns()
        for count in range(2 * bounces + 1):
            self.send(name, [(start_ns + count * 3_000_000, down == (count % 2 == 0))])
        return start_ns / 1e9

    def send(self, name: str, edges: list[tuple[int, bool]]) -> None:
        """Edges as (nanoseconds, down), once the last is due. As the kernel's do, the stamps hold if this runs late."""
        pin = BUTTONS[name]
        time.sleep(max(0, edges[-1][0] - time.monotonic_ns()) / 1e9)
        self._board[pin] = not edges[-1][1]
        os.write(self._lines[pin], b"".join(struct.pack("=QIIII24x", ns, 1 + down, pin, 0, 0) for ns, down in edges))

    def press(self, name: str, seconds: float = 0.08, bounces: int = 0) -> float:
        """Press and release, with contact bounce if asked. Returns the time of first contact."""
        started = time.monotonic()
        for down in (True, False):
            self.set_button(name, down, bounces)
            time.sleep(seconds)
        return started

    def leds(self) -> list[bool]:
        return [bool(self._board[pin]) for pin in LEDS]

    def screen(self) -> Image.Image:
        self.read_log()
        return self.panel.image()

    def read_log(self) -> None:
        """Bring `panel`, `bus` and `outputs` up to date."""
        *rows, self._unread = (self._unread + self._log.read()).split("\n")
        for row in rows:
            when, kind, number, text = row.split(" ")
            message = bytes.fromhex(text)
            if kind == "I":
                self.panel.write(message)
                self.bus.append((float(when), len(message) + 1))
            else:
                self.outputs.append((float(when), int(number), message[0]))

    def unplug_panel(self) -> None:
        self._board[ADDRESS] = 0

    def plug_panel(self) -> None:
        """The panel returns as after power-on: dark, not set up, RAM not clear."""
        self.read_log()
        self.panel = Panel(self.controller)
        state = self.panel.power_on()
        self._board[PANEL : PANEL + len(state)] = state
        self._board[ADDRESS] = self.address

    def stall_bus(self, stalled: bool = True) -> None:
        """Each write hangs for a second, then times out."""
        self._board[STALLED] = stalled

    def power_cycle(self) -> None:
        """Pull the plug. Call `start` again to boot."""
        self.kill()
        for pin in LEDS:
            self._board[pin] = 0
        self.plug_panel()

    def kill(self) -> None:
        if self.process:
            self.process.kill()
            self.process.wait()

    def __enter__(self) -> PretendPi:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()
        self._log.close()
        for descriptor in self._lines.values():
            os.close(descriptor)
        shutil.rmtree(self.root)
