"""Whole games by slow, shaky and hasty hands end as the paper sheet does, and would not without each guard."""

from dataclasses import replace
from random import Random

import pytest

from device.config.load import parse_players
from device.runtime.console import Console
from device.state.messages import Edge, Tick
from device.ui.screens.menu import Question
from device.ui.screens.real_dice import RealTurn
from farkle import Roll, Rules
from tests.hands import FAULTS, Hands, moves, planned
from tests.seeds import seeds

LINEUPS = ("Ann:real,Bo:real", "Ann,Bo:real,Cy", "Ann:real")
RULES = Rules(target=3000)


def ends_as_planned(switch_on, seed, faults):
    rng, players = Random(seed), LINEUPS[seed % len(LINEUPS)]
    plan, throws = planned(rng, parse_players(players), RULES)
    hands, console = Hands(rng, faults).play(plan, throws), switch_on(players, RULES)
    console.dice.faces.extend(face for action in plan.actions if isinstance(action, Roll) for face in action.faces)
    for at_ms, button, down in hands.edges:
        stall_ms = next((start_ms for start_ms, end_ms in hands.stalls if start_ms <= at_ms < end_ms), None)
        if console.now_ms < (at_ms if stall_ms is None else stall_ms):
            resumes_ms = max((end_ms for start_ms, end_ms in hands.stalls if start_ms <= console.now_ms), default=0)
            console.now_ms = max(console.now_ms, min(resumes_ms, at_ms))
            console.post(Tick())
            console.wait((at_ms if stall_ms is None else stall_ms) - console.now_ms)
        console.now_ms = at_ms
        # In a stall the pins move and nothing else runs.
        (console.edge if stall_ms is None else console.board.set_button)(button, down)
    console.post(Tick())
    console.wait(5000)
    return moves(console.model.history) == moves(plan) and console.report()["screen"] == "winner"


@pytest.mark.parametrize("seed", seeds(1, 9))
def test_an_imperfect_game_has_the_actions_of_the_clean_one(switch_on, seed, request):
    for more in range(0, 270 if request.config.getoption("--long") else 9, 9):
        assert ends_as_planned(switch_on, seed + more, FAULTS)
    assert ends_as_planned(switch_on, seed, faults=())


def handle_on_arrival(console, event, at_ms, handle=Console.handle):
    now_ms = console.board._stamp_ms(0)
    handle(console, replace(event, at_ms=now_ms) if isinstance(event, Edge) else event, now_ms)


@pytest.mark.parametrize(
    ("fault", "guard", "off"),
    [
        ("bounce", "device.ui.contact.OPEN_MS", 1),
        ("break", "device.ui.contact.OPEN_MS", 1),
        ("pulse", "device.ui.pacing.CLOSE_MS", 1),
        ("double tap", "device.ui.pacing.DOUBLE_TAP_MS", 0),
        ("double tap", (RealTurn, "repeats"), range(8)),
        ("slow press", (RealTurn, "holds_ms"), (700, 700)),
        ("slow answer", (Question, "deadline_ms"), lambda self, model: model.pacing.touched_ms + 5000),
        ("stall", "device.runtime.console.Console.handle", handle_on_arrival),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.slow
def test_each_fault_of_the_model_is_caught_by_its_guard(switch_on, monkeypatch, fault, guard, off):
    monkeypatch.setattr(*guard if isinstance(guard, tuple) else [guard], off)
    assert not all(ends_as_planned(switch_on, seed, (fault,)) for seed in range(3))
