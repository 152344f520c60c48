"""Tells systemd that the console is ready and alive. Outside a service it does nothing."""

import os
import socket
from contextlib import suppress


def notify(message: str) -> None:
    if address := os.environ.get("NOTIFY_SOCKET"):
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
            channel.setblocking(False)
            channel.sendto(message.encode(), "\0" + address[1:] if address.startswith("@") else address)


def still_working() -> None:
    """For long work, at the start or later: neither the watchdog nor the limit on starting is to end it."""
    notify("WATCHDOG=1\nEXTEND_TIMEOUT_USEC=60000000")


def watchdog_period_ms() -> int | None:
    """How often to feed the watchdog, if there is one."""
    microseconds = os.environ.get("WATCHDOG_USEC", "")
    return max(1, int(microseconds) // 3000) if microseconds.isdigit() and int(microseconds) else None
