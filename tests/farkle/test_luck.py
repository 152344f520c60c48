from dataclasses import replace
from random import Random
from statistics import mean, stdev

import numpy as np
import pytest

from farkle import PRESETS, Bank, History, Piggyback, Player, Roll, Rules, dice_to_throw, new_game, opponents
from farkle.advice import Fortune
from farkle.dice import FACES
from farkle.fairness import FEWEST_DICE, Thrown, Verdict, thrown
from farkle.players import LEVELS
from farkle.strategy import Advisor
from farkle.strategy.luck import fortunes
from farkle.strategy.points import points_per_turn
from farkle.tally import tallies
from farkle_tables import shipped_table

ADVISOR = Advisor(shipped_table)


def played(levels, rules, dice):
    history = History(new_game([Player(f"C{at}", level) for at, level in enumerate(levels)], rules))
    while not (game := history.game).is_over:
        if not game.turn.started:
            plan = opponents.plan(game.seat.player.kind, game)
            strategy = opponents.strategy(game.seat.player.kind, plan and ADVISOR.outlook(plan))
            if game.piggyback and strategy.takes_piggyback(game):
                game = (history := history.play(Piggyback())).game
        move = strategy.move(game) if game.turn.throw else None
        keep = game.turn.positions(move.keep) if move else ()
        faces = tuple(dice.choices(FACES, k=dice_to_throw(game, keep))) if not move or move.action == "roll" else ()
        history = history.play(Roll(faces, keep) if faces else Bank(keep))
    return history


@pytest.mark.parametrize("level", LEVELS)
def test_luck_averages_nothing_at_every_level(level):
    dice = Random(level.value)
    luck = [fortunes(played([level, "casual"], Rules(), dice))[0].luck for _ in range(40)]
    assert abs(mean(luck)) < 3 * stdev(luck) / len(luck) ** 0.5 < 2000


VARIANTS = {"piggyback": True, "add_to_triple": True, "keep_all": True, "confirm_triples": True, "dice": 5}


@pytest.mark.parametrize(
    "rules", [*PRESETS.values(), *(Rules(**{key: value}) for key, value in VARIANTS.items())], ids=[*PRESETS, *VARIANTS]
)
def test_luck_and_decisions_and_what_was_expected_add_up_to_what_was_banked(rules):
    history = played(["easy", "casual"], replace(rules, target=4000), Random(1))
    for fortune, tally in zip(fortunes(history), tallies(history), strict=True):
        assert fortune.expected + fortune.luck - fortune.cost == pytest.approx(tally.banked, abs=1e-6)
        assert fortune.cost > -1e-6


def test_one_farkle_is_a_whole_turn_of_bad_luck():
    rules = Rules(opening=0)
    turn = points_per_turn(rules)
    found = fortunes(History(new_game("AB", rules)).play(Roll((2, 2, 3, 3, 4, 6))))
    assert found == (pytest.approx(Fortune(expected=turn, luck=-turn)), None)


def test_the_best_play_for_points_costs_nothing():
    history = played(["steady"], Rules(rounds=10), Random(2))
    assert fortunes(history)[0].cost == pytest.approx(0, abs=1e-6)


def test_an_exact_finish_has_no_luck():
    assert fortunes(History(new_game("A", Rules(exact_finish=True))).play(Roll((1, 2, 3, 4, 5, 6)))) == (None,)


def test_honest_dice_are_unusual_less_than_once_in_a_hundred_and_loaded_ones_are_found():
    def share_unusual(dice, chances):
        counts = np.random.default_rng(1).multinomial(dice, chances, size=(5000, 2)).tolist()
        return mean(any(Thrown(tuple(faces)).verdict is Verdict.UNUSUAL for faces in both) for both in counts)

    assert all(share_unusual(dice, [1 / 6] * 6) < 0.01 for dice in (FEWEST_DICE, 5000))
    assert share_unusual(2000, [0.15] * 5 + [0.25]) > 0.99
    assert Thrown((6, 0, 0, 0, 0, 0)).verdict is Verdict.TOO_FEW


def test_the_expected_farkles_follow_the_real_ones():
    dice, total = Random(3), Thrown()
    for _ in range(15):
        history = played(["easy", "casual"], Rules(), dice)
        total = total.plus(thrown(history, by_computers=True))
    assert thrown(history, by_computers=False) == Thrown()
    assert abs(total.farkles - total.expected_farkles) < 3 * total.expected_farkles**0.5
