"""`farkle doctor`: checks each thing that the console needs, and says how to fix what fails."""

import os
import stat
from collections.abc import Callable, Collection, Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Literal, NamedTuple

from device.config.load import Config, load_config
from device.config.wiring import HEADER, uses
from device.errors import UserError
from device.hardware import pi
from device.hardware.board import BUSY_PIN_FIX
from device.hardware.links import probe
from device.saves import files, queries, records
from device.saves.errors import explained, listed
from device.saves.export import readable_games
from device.saves.recover import sound_copy
from device.state.messages import Checkup
from device.state.settings import Settings
from device.system import health, service
from device.system.crashes import read_crashes
from device.web.network import local_address

_BOOT_CONFIG = "/boot/firmware/config.txt (/boot/config.txt on older systems)"
_Status = Literal["ok", "warning", "failed", "skipped"]


class Finding(NamedTuple):
    check: str
    status: _Status
    detail: str
    fix: str = ""


class Caution(UserError):
    """Worth putting right, but the console works."""


def checkup(config_path: Path | None, state: Path) -> Checkup:
    """For a console that is running, and so has the pins and the panel."""
    findings = list(examine(config_path, state, leave=("lgpio", "panel")))
    return Checkup(
        local_address(),
        failed=tuple(finding.check for finding in findings if finding.status == "failed"),
        warned=tuple(finding.check for finding in findings if finding.status == "warning"),
    )


def examine(config_path: Path | None, state: Path, leave: Collection[str] = ()) -> Iterator[Finding]:
    doctor = _Doctor(config_path, state)
    passed = {""}
    for name, needs, check in doctor.checks():
        if needs not in passed or name in leave:
            yield Finding(name, "skipped", f"needs: {needs}")
            continue
        try:
            finding = Finding(name, "ok", check())
        except UserError as error:
            status: _Status = "warning" if isinstance(error, Caution) else "failed"
            finding = Finding(name, status, error.cause, error.fix or "Correct that, and run this again")
        if finding.status != "failed":
            passed.add(name)
        yield finding


class _Doctor:
    def __init__(self, config_path: Path | None, state: Path) -> None:
        self._config_path, self._state = config_path, state
        self._config, self._chip_number = Config(), 0

    def checks(self) -> Iterator[tuple[str, str, Callable[[], str]]]:
        """Name, the check that must pass first, and the check. The list depends on the config, once that is read."""
        yield "config", "", self._check_config
        yield "saved games", "", lambda: _check_saved_games(self._state)
        yield "disk", "", lambda: _check_disk(self._state)
        yield "crashes", "", lambda: _check_crashes(self._state)
        yield "board", "", pi.board_model
        yield "power", "board", _check_power
        yield "permissions", "board", lambda: f"{len(pi.readable_chips())} GPIO chips can be used"
        yield "lgpio", "board", lambda: str(pi.import_lgpio().__file__)
        yield "chip", "lgpio", self._check_chip
        yield "pins", "chip", self._check_pins
        if self._config.display.bus == "spi":
            yield "spi", "board", self._check_spi
        else:
            yield "i2c", "board", lambda: _check_device(f"/dev/i2c-{self._config.display.i2c_port}", "i2c")
            yield "i2c speed", "i2c", self._check_speed
            yield "panel", "i2c", self._check_panel
        yield "service", "board", _check_service

    def _check_config(self) -> str:
        self._config = load_config(self._config_path)
        return str(self._config.path or "no file, so the defaults")

    def _check_chip(self) -> str:
        self._chip_number, label = pi.find_chip(self._config.pins.chip)
        return f"gpiochip{self._chip_number} ({label})"

    def _check_pins(self) -> str:
        busy = pi.busy_pins(self._chip_number, [pin for _, pin in uses(self._config.pins, self._config.display)])
        if set(busy) >= set(self._config.pins.inputs) and service.ask("is-active") == "active":
            return "held by the running service; to use them yourself, first run: sudo systemctl stop farkle"
        if busy:
            named = ", ".join(f"{pin} (pin {HEADER[pin]})" for pin in busy[:3]) + (" and others" if busy[3:] else "")
            raise UserError(
                f"another program holds GPIO {named}",
                f"If it is the service, run: sudo systemctl stop farkle. Otherwise gpioinfo names it. {BUSY_PIN_FIX}",
            )
        return "free"

    def _check_spi(self) -> str:
        if not find_spec("spidev"):
            raise UserError("spidev is missing", "Run: sudo apt install python3-spidev")
        return _check_device("/dev/spidev0.0", "spi") + "; an SPI panel cannot be asked whether it is there"

    def _check_speed(self) -> str:
        hertz = pi.i2c_hertz(self._config.display.i2c_port)
        if hertz is None or hertz < 400_000:
            speed = "the speed cannot be read" if hertz is None else f"{hertz // 1000} kHz makes the panel slow"
            raise Caution(speed, f"Put dtparam=i2c_arm_baudrate=400000 in {_BOOT_CONFIG} and reboot")
        return f"{hertz // 1000} kHz"

    def _check_panel(self) -> str:
        address, guess = probe(self._config.display)
        return f"{self._config.display.controller or guess} at 0x{address:02X}"


def _check_saved_games(folder: Path) -> str:
    path = folder / files.FILE_NAME
    with sound_copy(path) as copy:
        if copy.damage:
            raise copy.damage
        readable_games(copy)
        skipped = queries.read_settings(copy.db, Settings())[1] | queries.read_people(copy.db)[1] | copy.skipped
        games = records.finished_games(copy.db)
    if folder.exists():
        with explained(folder):
            _check_can_save(folder)
    if skipped:
        raise Caution(
            f"skipped in {path}: {listed(skipped)}",
            "All else is sound. To have these back, restore an earlier backup",
        )
    if kept := sorted([*folder.glob(f"{path.name}.damaged-*"), *folder.glob(f"{path.name}.stale-*")]):
        raise Caution(f"a damaged or left-over file is kept as {kept[0]}", "Copy it elsewhere or delete it")
    return f"{games} finished in {folder}"


def _check_can_save(folder: Path) -> None:
    """The console runs as the folder's owner, who need not be whoever asks."""
    disk, owner = os.statvfs(folder), folder.stat().st_uid
    if disk.f_flag & os.ST_RDONLY or disk.f_bavail * disk.f_frsize < 1_000_000:
        raise UserError(f"the disk of {folder} is full or read-only", "Free some space, or check the SD card")
    for path in (folder, *folder.glob(files.FILE_NAME), *folder.glob(f"{files.FILE_NAME}-*")):
        status = path.stat()
        if owner != 0 and not status.st_mode & (stat.S_IWUSR if status.st_uid == owner else stat.S_IWOTH):
            raise UserError(
                f"the console cannot write to {path}, which has the wrong owner or is read-only",
                f"Run: sudo chown -R --reference={folder} {folder} && sudo chmod -R u+w {folder}",
            )


def _check_disk(state: Path) -> str:
    if health.is_volatile(state):
        raise UserError(
            f"{state} is held in memory, so its games vanish at each power-off",
            "If the overlay file system is on, run: sudo raspi-config nonint do_overlayfs 1, then reboot. "
            "Otherwise give --state a folder on the card",
        )
    return "keeps its files without power"


def _check_power() -> str:
    if (alarm := health.power_alarm()) is None:
        return "this board does not measure it"
    if alarm.read_text().strip() == "1":
        raise Caution("the voltage is too low", "Use a 5.1 V supply of 2.5 A or more, with a short, thick lead")
    return "the voltage is good"


def _check_crashes(state: Path) -> str:
    if crashes := read_crashes(state):
        raise Caution(
            "; ".join(f"{crash.last_seen:%Y-%m-%d %H:%M} {crash.summary} ({crash.path.name})" for crash in crashes),
            f"Please report it, with the files in {crashes[0].path.parent}. Deleting them clears this warning",
        )
    return "none"


def _check_device(path: str, bus: str) -> str:
    if not os.access(path, os.F_OK):
        raise UserError(f"{path} is missing", f"Run: sudo raspi-config nonint do_{bus} 0, then reboot")
    if not os.access(path, os.R_OK | os.W_OK):
        raise UserError(f"no permission to use {path}", f"Run: sudo usermod -aG {bus} $USER, then log in again")
    return path


def _check_service() -> str:
    enabled, state = service.ask("is-enabled"), service.ask("is-active")
    if enabled in ("", "not-found"):
        raise Caution("not installed, so nothing starts at power-on", "Run: sudo systemd/install.sh")
    if state in ("failed", "activating"):
        raise UserError("it keeps failing", "Fix the faults above, or read: journalctl -u farkle -n 30")
    if (enabled, state) != ("enabled", "active"):
        raise Caution(f"{enabled} and {state}", "Run: sudo systemctl enable --now farkle")
    return "enabled and running"
