"""The main loop."""

import time
from queue import Empty

from device.runtime.console import Console
from device.runtime.inbox import Inbox, Stamped, Stop
from device.state.messages import Edge, Tick
from device.system.notify import notify, watchdog_period_ms
from device.ui.model import PanelState

LATE_MS = 5
"""Waking this long after a deadline means that the process was held up, and its other threads too."""
CATCH_UP_MS, MOST_CATCH_UPS = 40, 25


def run(console: Console, inbox: Inbox) -> None:
    """Sleeps until an event or the next deadline. Returns on Stop."""
    period_ms = watchdog_period_ms()
    is_ready, feed_ms = False, None
    console.handle(Tick(), inbox.clock_ms())
    while True:
        now_ms = inbox.clock_ms()
        if not is_ready and console.model.machine.panel is not PanelState.STARTING:
            # The first frame and save have been tried.
            notify("READY=1")
            is_ready, feed_ms = True, now_ms if period_ms else None
        if period_ms and feed_ms is not None and feed_ms <= now_ms:
            notify("WATCHDOG=1")
            feed_ms = now_ms + period_ms
        due_ms = min((ms for ms in (console.deadline_ms, feed_ms) if ms is not None), default=None)
        try:
            first = inbox.queue.get(timeout=None if due_ms is None else max(0, due_ms - now_ms) / 1000)
        except Empty:
            first = Tick(), inbox.clock_ms()
        for event, at_ms in _with_late_edges(first, console, inbox):
            if isinstance(event, Stop):
                notify("STOPPING=1")
                return
            if isinstance(event, BaseException):
                raise event
            console.handle(event, at_ms)


def _with_late_edges(first: Stamped, console: Console, inbox: Inbox) -> list[Stamped]:
    """A hold or a release is known by the lack of an edge, so before deciding one, any delayed edges are let in."""
    event, at_ms = first
    due_ms = console.model.pacing.due_ms
    if isinstance(event, Edge) or due_ms is None or at_ms < due_ms:
        return [first]
    for _ in range(MOST_CATCH_UPS):
        behind = console.board.is_behind()
        if not behind and inbox.clock_ms() - due_ms <= LATE_MS:
            break
        due_ms = inbox.clock_ms() + CATCH_UP_MS
        time.sleep(CATCH_UP_MS / 1000)
    return sorted([first, *(inbox.queue.get() for _ in range(inbox.queue.qsize()))], key=lambda stamped: stamped[1])
