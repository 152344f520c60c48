"""`farkle sim`: the console on mock pins, in real time, with a browser for its case."""

import errno
import os
import socket
import sys
import threading
import time
import webbrowser
from base64 import b64encode
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from random import Random, SystemRandom
from typing import Any, cast

from device.config.load import Options
from device.errors import UserError
from device.hardware.panel import Panel, PanelWriter
from device.runtime import loop
from device.runtime.assembly import World, assembled, dice_from, resumed
from device.runtime.console import Console, ScoreboardOutput
from device.runtime.inbox import Inbox, Stop
from device.system.clock import watch_clock
from device.system.wifi_worker import WifiWorker
from device.ui.model import Model
from device.virtual.board import VirtualBoard
from device.virtual.radio import PretendRadio
from device.web.feed import Feed
from device.web.host import WebHost
from device.web.network import listen
from device.web.presses import RemoteButtons
from device.web.server import Server
from device.web.simulator_words import simulator_words
from device.web.sites import simulator_site
from device.web.standings import standings

DEFAULT_PORT = 8650
_REMEMBERED_NOTES = 16


def run(options: Options, port: int | None, seed: int | None, open_browser: bool) -> None:
    config, inbox = options.config, Inbox()
    inbox.catch_signals_and_crashes()
    board = VirtualBoard(config.pins, config.display)
    with ExitStack() as stack:
        listener = stack.enter_context(_listen(port))
        link = stack.enter_context(closing(board.link()))
        panel = stack.enter_context(closing(PanelWriter(Panel(link, config.display, inbox.post), inbox.clock_ms)))
        dice = dice_from(SystemRandom() if seed is None else Random(seed))
        world = World(board.factory, panel, inbox, dice, lambda: inbox.post(Stop()))
        world = world._replace(work_wifi=WifiWorker(inbox.post, PretendRadio))
        console = stack.enter_context(assembled(options, world, stack.enter_context(resumed(options, inbox))))
        stack.enter_context(serving(console, board, listener, on_fault=inbox.post))
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        print(f"Farkle is at {address} (Ctrl+C stops it)", flush=True)
        # Without a desktop, Python would start a text browser, which takes over the terminal.
        if open_browser and (sys.platform == "darwin" or os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY"}):
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        watch_clock(inbox.post)
        loop.run(console, inbox)
        time.sleep(0.1)  # for the last frame to reach the page


@contextmanager
def serving(
    console: Console, board: VirtualBoard, listener: socket.socket, on_fault: Callable[[Exception], None]
) -> Iterator[None]:
    """Serves both pages for a console on a virtual board."""

    notes: deque[dict[str, float]] = deque([{"ms": 0, "hertz": 0}], _REMEMBERED_NOTES)

    def pin_changed() -> None:
        if (hertz := board.tone_hz()) != notes[-1]["hertz"]:
            notes.append({"ms": time.monotonic() * 1000, "hertz": hertz})
        case.changed()

    def hardware() -> dict[str, Any]:
        pixels = b64encode(board.image().tobytes()).decode()
        signals = {"pixels": pixels, "contrast": board.panel.contrast, "leds": board.leds(), "notes": [*notes]}
        return signals | simulator_words(console.model)

    case, scores = Feed(hardware), Feed(lambda: standings(console.model))
    board.on_change = pin_changed
    owner = cast(WebHost, console.scoreboard).owner_site
    console.scoreboard = _AlsoFeeding(console.scoreboard, (case, scores))
    site = simulator_site(case, scores, owner, RemoteButtons(board.set_button), listener.getsockname()[1])
    with closing(Server(site, listener, on_fault)) as server:
        server.start()
        yield


@dataclass
class _AlsoFeeding:
    """The pages follow the model and not only the pins: under a menu, a throw lands with no pixel changing."""

    scoreboard: ScoreboardOutput
    feeds: tuple[Feed, ...]

    def follow(self, model: Model) -> None:
        self.scoreboard.follow(model)
        for feed in self.feeds:
            feed.changed()

    def check(self) -> None:
        self.scoreboard.check()


def _listen(port: int | None) -> socket.socket:
    """The usual port keeps an open tab working across restarts. If it is busy and was not asked for, any will do."""
    try:
        return listen("127.0.0.1", DEFAULT_PORT if port is None else port)
    except OSError as error:
        if port is None and error.errno == errno.EADDRINUSE:
            return listen("127.0.0.1", 0)
        raise UserError(f"cannot use port {port}: {error.strerror}. Choose another with --port") from None
