"""Two faults of a Pi that nothing else would show: saves that go to memory, and a weak power supply."""

import re
import select
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from device.state.messages import PowerReport

MOUNTS = Path("/proc/self/mounts")
MODEL = Path("/proc/device-tree/model")
SENSORS = Path("/sys/class/hwmon")
_IN_MEMORY = ("tmpfs", "ramfs")
_LOOKS, _LOOK_SECONDS = 24, 5
"""The console starts before the sensor's driver has been loaded."""


class _Mount(NamedTuple):
    point: Path
    kind: str
    options: list[str]


def is_volatile(folder: Path) -> bool:
    """Whether what is written there is lost with the power, as under raspi-config's overlay file system."""
    mount = _mount_of(folder.resolve())
    if mount is None or mount.kind != "overlay":
        return mount is not None and mount.kind in _IN_MEMORY
    uppers = [Path(option.removeprefix("upperdir=")) for option in mount.options if option.startswith("upperdir=")]
    return any(below and below.kind in _IN_MEMORY for below in map(_mount_of, uppers))


def _mount_of(path: Path) -> _Mount | None:
    """The deepest. Of two in one place, the later hides the earlier."""
    mounts = []
    with suppress(OSError):
        for line in reversed(MOUNTS.read_text(errors="surrogateescape").splitlines()):
            _source, point, kind, options = map(_unescaped, line.split()[:4])
            if path.is_relative_to(point):
                mounts.append(_Mount(Path(point), kind, options.split(",")))
    return max(mounts, key=lambda mount: len(mount.point.parts), default=None)


def _unescaped(field: str) -> str:
    return re.sub(r"\\([0-7]{3})", lambda octal: chr(int(octal[1], 8)), field)


def power_alarm() -> Path | None:
    """It reads 1 while the firmware has seen under 4.63 V in the last two seconds.

    The Zero range has the driver but no detector, so there the alarm reads 0 whatever the voltage.
    """
    with suppress(OSError):
        if MODEL.read_bytes().startswith(b"Raspberry Pi Zero"):
            return None
    for name in SENSORS.glob("*/name"):
        with suppress(OSError):
            if name.read_text().strip() == "rpi_volt":
                return name.with_name("in0_lcrit_alarm")
    return None


def watch_power(post: Callable[[PowerReport], None]) -> None:
    threading.Thread(target=_watch_power, args=(post,), name="power", daemon=True).start()


def _watch_power(post: Callable[[PowerReport], None]) -> None:
    for _look in range(_LOOKS):
        if alarm := power_alarm():
            with suppress(OSError), alarm.open("rb", buffering=0) as file:
                changes = select.poll()
                changes.register(file, select.POLLPRI)  # the kernel wakes this at each change
                while True:
                    post(PowerReport(is_low=file.read().strip() == b"1"))
                    changes.poll()
                    file.seek(0)
        time.sleep(_LOOK_SECONDS)
