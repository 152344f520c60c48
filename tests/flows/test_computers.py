from itertools import groupby
from random import Random

import pytest

from farkle import PRESETS
from farkle.players import LEVELS
from rig.driver import STRAIGHT
from tests.farkle.brute_force import random_rules

TAP_BANK = "wait 1; down bank; wait 0.05; up bank"


def test_a_computer_shows_each_step_and_ignores_presses(switch_on):
    console = switch_on("Hal:expert,Ann").do("dice 1 4 4 2 4 5")
    seen = [(report["screen"], report["turn"], "Banks" in report["text"]) for report in ticks(console, 80)]
    assert [step for step, _ in groupby(seen)] == [
        ("handoff", 0, False),
        ("throwing", 0, False),
        *[("computer", points, points == 550) for points in (0, 100, 0, 500, 550)],
        ("handoff", 0, False),
    ]
    console.shows(scores={"Hal": 550, "Ann": 0}).do("bank").says("Nothing to undo")


def ticks(console, count):
    for tick in range(count):
        if console.report()["screen"] == "computer":
            console.do(f"down {tick % 6 + 1}; wait 0.03; up {tick % 6 + 1}")
        yield console.do("wait 0.1").report()


def test_there_is_time_to_undo_before_a_computer_throws_and_the_menu_pauses_it(switch_on):
    console = switch_on("Ann,Hal:steady").do(STRAIGHT.removesuffix("bank"), TAP_BANK, "wait 1.8", TAP_BANK, "wait 4; 1")
    console.shows(player="Ann", turn=1500).do(TAP_BANK, "menu; wait 60").shows(screen="menu", player="Hal", dice=[])
    console.do("bank").shows(player="Ann")


@pytest.mark.parametrize("name", [*(pytest.param(name, marks=pytest.mark.slow) for name in PRESETS), 1, 2, 3])
def test_computers_finish_a_game_on_the_console(switch_on, name):
    rules = PRESETS.get(name) or random_rules(Random(name), target=1000)
    players = "E:easy,S:steady,X:expert" if name in ("classic", "zilch", 1) else "X:expert,S:steady"
    switch_on(players, rules).do("roll").shows(screen="winner")


def test_computers_are_seated_from_the_menus(switch_on):
    add = ">Add a player"
    console = switch_on().do("bank", *[add, ">Computer; >Expert"] * 2, add, ">Ready-made names; >Mum; >Start the game")
    console.do("menu; >Players; >Expert 2; >Level; >easy")
    assert [(seat.name, seat.player.kind) for seat in console.model.game.seats] == [
        ("Expert", "expert"),
        ("Expert 2", "easy"),
        ("Mum", "console"),
    ]


SKIP = "down roll; wait 0.05; up roll"
LONG_TURN = "dice 1 2 3 4 5 6  1 1 1 2 2 2  6 6 6 6 6 2"


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("moment", [0.6, 3.2, 4.0, 5.0, 7.5, 8.2])
@pytest.mark.slow
def test_roll_goes_to_a_computers_result_within_a_second(switch_on, level, moment):
    watched = switch_on(f"Hal:{level},Ann").do(LONG_TURN, "wait 60").report()["scores"]
    console = switch_on(f"Hal:{level},Ann").do(LONG_TURN, f"wait {moment}").shows(player="Hal")
    console.do(SKIP, "wait 0.1").shows(screen="handoff", player="Ann", scores=watched).says(f"Banked {watched['Hal']}")


def test_a_skipped_farkle_is_shown(switch_on):
    switch_on("Hal:easy,Ann").do("dice 1 2 2 3 3 4  2 2 3 3 4; wait 1", SKIP, "wait 0.1").shows(screen="farkle").says(
        "100 lost"
    )


@pytest.mark.parametrize("gap", [0.1, 0.4, 0.6])
def test_skipping_twice_does_not_throw_for_the_next_person(switch_on, gap):
    console = switch_on("Hal:steady,Ann").do(LONG_TURN, "wait 1", SKIP, f"wait {gap}", SKIP, "wait 2")
    console.shows(screen="handoff", player="Ann").do("dice 1 2 2 3 3 4; roll").shows(screen="turn", player="Ann")


def test_roll_skips_one_computer_at_a_time(switch_on):
    console = switch_on("Hal:steady,Sal:steady,Ann").do(LONG_TURN, "wait 1", SKIP, "wait 2")
    console.shows(screen="handoff", player="Sal", dice=[])


def test_a_scripts_roll_still_runs_on_until_a_person_is_up(switch_on):
    waited = switch_on("Hal:steady,Sal:expert,Ann").do("wait 120").model.game_history
    assert switch_on("Hal:steady,Sal:expert,Ann").do("roll").shows(player="Ann").model.game_history == waited


def test_the_quick_pace_more_than_halves_the_watching(switch_on):
    def watching_ms(setup):
        console = switch_on("Ann,Hal:easy").do(setup, STRAIGHT.removesuffix("bank"), LONG_TURN)
        before_ms = console.now_ms + 1000
        return console.do("bank").shows(player="Ann").now_ms - before_ms

    assert watching_ms("") > 2 * watching_ms("menu; >Setup; >Display and play; >Pace; menu; bank")


def test_the_levels_are_listed_in_order_of_strength(switch_on):
    console = switch_on("Ann,Hal:expert").do("menu; >Players; >Hal")
    levels = [console.do(f">Level; {button}").model.game.seats[1].player.kind for button in "1234"]
    assert levels == ["easy", "casual", "steady", "expert"]
