import re
from itertools import groupby
from random import Random

import pytest

from farkle import PRESETS, Rules
from tests.farkle.brute_force import random_rules
from tests.table import FARKLE, STRAIGHT

COACH = "menu; >Players; >Ann; >Coach; menu; bank"
TAP_BANK = "wait 1; down bank; wait 0.05; up bank"


def test_a_computer_shows_each_step_and_ignores_presses(table):
    console = table("Hal:expert,Ann").do("dice 1 4 4 2 4 5")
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


def test_there_is_time_to_undo_before_a_computer_throws_and_the_menu_pauses_it(table):
    console = table("Ann,Hal:steady").do(STRAIGHT.removesuffix("bank"), TAP_BANK, "wait 1.8", TAP_BANK, "wait 4; 1")
    console.shows(player="Ann", turn=1500).do(TAP_BANK, "menu; wait 60").shows(screen="menu", player="Hal", dice=[])
    console.do("bank").shows(player="Ann")


@pytest.mark.parametrize("name", [*PRESETS, 1, 2, 3])
def test_computers_finish_a_game_on_the_console(table, name):
    rules = PRESETS.get(name) or random_rules(Random(name), target=1000)
    players = "E:easy,S:steady,X:expert" if name in ("classic", "zilch", 1) else "X:expert,S:steady"
    table(players, rules).do("roll").shows(screen="winner")


def test_computers_are_seated_from_the_menus(table):
    console = table().do("bank; >Add; >Computer; >Expert; >Add; >Computer; >Expert; >Add; >Ready-made names; >Mum")
    console.do("roll; menu; >Players; >Expert 2; >Level")
    assert [(seat.name, seat.player.kind) for seat in console.model.game.seats] == [
        ("Expert", "expert"),
        ("Expert 2", "easy"),
        ("Mum", "console"),
    ]


def test_the_coach_gives_a_chance_only_where_it_is_exact(table):
    throw = "dice 1 5 2 3 3 6; roll"
    assert "Keep" not in " ".join(table("Ann,Bo").do(throw).text)
    table("Ann,Bo").do(COACH, throw).says("Keep 1, roll, win 51%").do("1").says("Best to roll, win 51%")
    for players, rules in [("Ann,Bo,Cy", None), ("Ann,Bo", PRESETS["zilch"]), ("Ann,Bo", Rules(target=30_000))]:
        assert not re.search(r"\d%", " ".join(table(players, rules).do(COACH, throw).says("est.").text))


def test_the_coach_advises_real_dice_on_roll_or_bank(table):
    table("Ann:real,Bo").do(COACH, "1").says("Best to roll").do("6; 6; 6; 5").says("Best to bank")


def test_the_review_names_each_persons_costliest_decision(table):
    console = table("Ann,Bo", Rules(target=1500)).do("dice 6 6 6 6 6 2 3; roll; 1; 2; 3; 4; 5; roll", STRAIGHT, FARKLE)
    console.do("2").says("Ann", "2000 at stake", "Played 66666 roll", "Better 66666 bank").do("roll").says("Bo")
