"""What the console asks of systemd."""

import logging
import subprocess
import threading
from collections.abc import Callable
from contextlib import suppress

from device.state.messages import PowerOffFailed

log = logging.getLogger(__name__)


def power_off(post: Callable[[PowerOffFailed], None]) -> None:
    """Returns at once."""

    def attempt() -> None:
        try:
            subprocess.run(["systemctl", "poweroff"], check=True, timeout=30, stdin=subprocess.DEVNULL)
        except (OSError, subprocess.SubprocessError) as error:
            # Shutting down can kill systemctl itself, which is no failure.
            if not (isinstance(error, subprocess.CalledProcessError) and error.returncode < 0):
                log.warning("cannot power off: %s", error)
                post(PowerOffFailed())

    threading.Thread(target=attempt, name="power off", daemon=True).start()


def ask(question: str) -> str:
    """The answer to `is-active` or `is-enabled` about the console's unit, or "" without systemd."""
    with suppress(OSError, subprocess.SubprocessError):
        return subprocess.run(
            ["systemctl", question, "farkle"], capture_output=True, text=True, timeout=10
        ).stdout.strip()
    return ""
