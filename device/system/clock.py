"""A Pi has no clock of its own, so its calendar is trusted only once it has been set from the network."""

import threading
import time
from collections.abc import Callable
from pathlib import Path

from device.state.messages import ClockReport

SYNCHRONIZED = Path("/run/systemd/timesync/synchronized")
"""systemd-timesyncd makes this file when it first sets the clock after a boot."""
_LOOK_SECONDS = 5


def watch_clock(post: Callable[[ClockReport], None]) -> None:
    def watch() -> None:
        while not SYNCHRONIZED.exists():
            time.sleep(_LOOK_SECONDS)
        post(ClockReport(time.time()))

    threading.Thread(target=watch, name="clock", daemon=True).start()
