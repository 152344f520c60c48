"""The one place that wires a console together, for `run`, `sim` and `script` alike."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any, NamedTuple

from device.config.load import Options
from device.hardware.board import Board
from device.runtime.console import Console, PanelOutput
from device.runtime.inbox import Inbox
from device.saves import files
from device.saves.phones_file import read_phones, write_phones
from device.saves.store import SaveStore
from device.state.buttons import ROLL
from device.state.messages import Saved, Tick, WifiReport, WifiTask
from device.state.people import look_alikes
from device.state.wifi_state import Mode, WifiState
from device.system.notify import still_working
from device.thinking.thinker import BackgroundThinker, Thinker
from device.ui.actions import games, moves, pairing
from device.ui.actions.moves import FARKLE_SEEN_MS
from device.ui.model import Model
from device.ui.pacing import Pacing
from device.web.host import WebHost
from farkle import Player
from farkle.dice import FACES, Faces
from farkle.words import _

log = logging.getLogger(__name__)

PUT_AWAY_MS = 6000
SELF_TEST_HOLD_MS, _LOOK_MS = 500, 20


class World(NamedTuple):
    """What differs between a Pi, the simulator and a script."""

    pin_factory: Any
    display: PanelOutput
    inbox: Inbox
    throw: Callable[[int], Faces]
    power_off: Callable[[], None]
    scoreboard_host: str = "127.0.0.1"
    threaded: bool = True
    """Slow work goes to other threads. On a virtual clock it does not, so that every run is the same."""
    work_wifi: Callable[[WifiTask], None] | None = None
    """Only on a Pi is it real: the network of any other machine is not the console's to change."""


class Saves(NamedTuple):
    store: SaveStore
    model: Model
    """As it was left."""


def dice_from(source: Random) -> Callable[[int], Faces]:
    return lambda count: tuple(source.choice(FACES) for _ in range(count))


@contextmanager
def resumed(options: Options, inbox: Inbox, threaded: bool = True, volatile: bool = False) -> Iterator[Saves]:
    wake = (lambda: inbox.post(Tick())) if threaded else None
    files.watchdog.set(still_working)
    store = SaveStore(options.state, options.config.settings, wake=wake, volatile=volatile)
    with closing(store):
        yield Saves(store, _resumed(options, store.load(), inbox.clock_ms()))


@contextmanager
def assembled(options: Options, world: World, saves: Saves) -> Iterator[Console]:
    config, post = options.config, world.inbox.post
    host = config.scoreboard.host or world.scoreboard_host

    def examine() -> None:
        from device.runtime import doctor

        job = threading.Thread(target=lambda: post(doctor.checkup(config.path, options.state)), daemon=True)
        job.start() if world.threaded else job.run()

    def no_radio(task: WifiTask) -> None:
        post(WifiReport(WifiState(Mode.NO_RADIO), task))

    with (
        closing(Board(config.pins, world.pin_factory, post, world.inbox.stamp_ms)) as board,
        closing((BackgroundThinker if world.threaded else Thinker)(options.state, post)) as thinker,
        closing(WebHost(options, host, post, world.threaded)) as scoreboard,
    ):
        model = _started(saves.model, options, board.held(), world.inbox.clock_ms())
        if _is_roll_held(board):
            from device.ui.screens.self_test import start_self_test

            model = start_self_test(model)
        yield Console(
            model,
            board,
            world.display,
            saves.store,
            thinker,
            scoreboard,
            world.throw,
            world.power_off,
            examine,
            partial(write_phones, options.state),
            world.work_wifi or no_radio,
        )


def _resumed(options: Options, saved: Saved, now_ms: int) -> Model:
    pins = options.config.pins
    pacing = Pacing.at_start(frozenset(), now_ms, pins.filter_ms)
    model = Model(now_ms, pacing, pins.on_header, saved.settings, lineup=())
    if (phones := read_phones(options.state)) is not None:
        model = pairing.resume(model, phones)
    return games.resume(replace(model, configured_players=options.config.players, given_rules=options.rules), saved)


def _started(model: Model, options: Options, held: frozenset[int], now_ms: int) -> Model:
    pacing = Pacing.at_start(held, now_ms, options.config.pins.filter_ms)
    model = replace(model, now_ms=now_ms, settled_ms=now_ms, pacing=pacing).with_machine(started_ms=now_ms)
    if model.playing:  # the power may have failed before a farkle was seen
        model = replace(model, farkle_seen_ms=now_ms + FARKLE_SEEN_MS)
    if options.players:
        model = _seat_afresh(model, options.players)
    elif model.playing and options.rules and options.rules != model.game_history.start.rules:
        log.warning("the saved game keeps its own rules; --rules applies from the next game")
    if not model.notice and not moves.is_mid_game(model) and (pairs := look_alikes(model.people)):
        model = model.tell(_("Merge two {name}", name=pairs[0][1].name), _("See Players, Saved names"), PUT_AWAY_MS)
    return model


def _is_roll_held(board: Board) -> bool:
    """And not just tapped, by someone who is tired of waiting."""
    for _look in range(SELF_TEST_HOLD_MS // _LOOK_MS):
        if ROLL not in board.held():
            return False
        time.sleep(_LOOK_MS / 1000)
    return True


def _seat_afresh(model: Model, players: tuple[Player, ...]) -> Model:
    if not (model.playing and model.game_history.begun):
        return games.begin(model, players)
    scores = ", ".join(f"{name} {score}" for name, score in model.game.scores.items())
    log.warning("--players put away an unfinished game (%s). Until someone throws, undo returns to it", scores)
    return games.begin(model, players).tell(_("Game put away"), scores, for_ms=PUT_AWAY_MS)
