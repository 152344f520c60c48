"""The only way in which other threads and signals reach the console."""

import signal
import threading
import time
from collections.abc import Callable
from queue import SimpleQueue

from device.state.messages import Edge, Input


def monotonic_ms() -> int:
    return time.monotonic_ns() // 1_000_000


class Stop:
    """Ends the loop."""


Stamped = tuple[Input | Stop | BaseException, int]


class Inbox:
    """An edge keeps the time at which it happened. Anything else is stamped on arrival."""

    def __init__(self, clock_ms: Callable[[], int] = monotonic_ms) -> None:
        self.clock_ms = clock_ms
        self.queue: SimpleQueue[Stamped] = SimpleQueue()

    def post(self, event: Input | Stop | BaseException) -> None:
        self.queue.put((event, event.at_ms if isinstance(event, Edge) else self.clock_ms()))

    def stamp_ms(self, ticks: float) -> int:
        """The kernel and the mock pins both stamp an edge in seconds of the monotonic clock."""
        return min(int(ticks * 1000), self.clock_ms())

    def catch_signals_and_crashes(self) -> None:
        """An exception on any thread ends the process, which is better than living on with dead buttons."""
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: self.post(Stop()))
        threading.excepthook = lambda crash: self.post(crash.exc_value or RuntimeError("a thread failed"))
