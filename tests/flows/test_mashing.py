import gc
import sys
from dataclasses import replace
from random import Random

import pytest

from device.state.messages import Tick
from device.ui import outputs
from farkle import History, best_pick
from tests.farkle.brute_force import random_rules
from tests.layout import layout_faults

pytestmark = pytest.mark.slow

LINEUPS = [
    None,
    "Maximilianus,Bartholomeus:real",
    "Ann:real,Hal:easy,Bo,Wilhelmina K:steady,Cy:totals",
    "A,B,C,D,E,F,G,H,I,J,K,L",
]


def sensible_press(console, rng):
    """Keeps a game moving, which pure noise would not."""
    model = console.model
    if model.screens or not model.playing:
        return rng.choice([6, 7, rng.randrange(6)])
    turn = model.game.turn
    wanted = turn.positions(best_pick(turn.throw, model.game.rules))
    if turn.throw:
        return next(iter(set(wanted) ^ set(model.pick)), rng.choice([6, 7]))
    return rng.choice([0, 4, 6, 7]) if model.game.seat.player.kind in ("real", "totals") else 6


@pytest.mark.parametrize("seed", range(12))
def test_mashing_never_crashes_sticks_garbles_or_cheats(switch_on, seed, mocker):
    mocker.patch("device.ui.screens.end._off", lambda model: model)
    mocker.patch("device.web.host.WebHost.check")
    mocker.patch("device.thinking.win_tables.WinTables.get", return_value=None)  # solving is tested elsewhere
    mocker.patch("device.thinking.win_tables.WinTables.has_failed", return_value=True)
    rng = Random(seed)
    console = switch_on(LINEUPS[seed % 4], random_rules(rng) if seed % 3 else None, seed=seed)
    for _ in range(1200):
        roll = rng.random()
        if roll < 0.5:
            button = sensible_press(console, rng) if seed % 2 else rng.randrange(8)
            for down in (False, True, False):
                console.wait(30)
                console.edge(button, down)
        elif roll < 0.53:
            console.press(6, 7)
        else:
            console.edge(rng.randrange(8), rng.random() < 0.3)
        console.wait(rng.choice([0, 0, 3, 25, 200, 600, 600, 1500, 11_000 * (roll < 0.6)]))
        assert not layout_faults(outputs.picture(console.model))
    for button in range(8):
        console.edge(button, False)
    held = "wait 1; down roll; down bank; wait 3.1; up roll; up bank; wait 1"  # mashing may have set the child lock
    console.do(*[held if console.model.settings.child_lock else "menu"] * 2).shows(screen="menu")
    if history := console.model.history:
        assert History.replay(history.start, history.actions) == history
        assert switch_on().model.history == history


def test_soak(switch_on, request):
    """A long run of real play, with undo, menus and the coach, ends holding no more memory than near its start."""
    presses = 100_000 if request.config.getoption("--long") else 3000
    rng, console = Random(1), switch_on("Ann,Bo:real,Cy").do("menu; >Players; >Ann; >Help; >coach; menu; bank")

    def blocks_between_games():
        console.do("menu; >End; >End the game; 6" if console.do("menu; bank").model.playing else "", "roll")
        # Undo keeps the game before this one, so that is made a short one.
        console.do("menu; >Scores; >Fix a score; 1; 4; roll; menu; >End; >End the game; 6; roll")
        # The last review holds one game, of any length. The Tick makes the scoreboard let go of it too.
        console.console.model = replace(console.model, answer=None)
        console.post(Tick())
        # The bounded caches fill slowly. What must stay flat is everything else.
        for module in ("farkle.scoring", "device.graphics.font", "device.saves.codec"):
            for value in vars(sys.modules[module]).values():
                getattr(value, "cache_clear", lambda: None)()
        for pin in console.board.factory.pins.values():
            pin.clear_states()
        console.heard.clear()
        sys._clear_type_cache()
        gc.collect()
        return sys.getallocatedblocks()

    blocks = []
    for _ in range(5):
        for _ in range(presses // 5):
            console.press(7 if console.model.screens and rng.random() < 0.7 else sensible_press(console, rng))
        blocks.append(blocks_between_games())
    print(f"{presses} presses, {console.model.records.games} games, blocks after each fifth: {blocks}")
    records = console.model.records
    assert records.games > presses // 5000
    assert sum(record.tally.turns for record in records.players) > presses // 30
    assert max(blocks) - min(blocks) < 1000
