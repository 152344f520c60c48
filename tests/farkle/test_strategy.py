from dataclasses import replace
from functools import cache
from math import sqrt
from random import Random

import numpy as np
import pytest

from farkle import (
    PRESETS,
    Bank,
    History,
    PlayerKind,
    Refusal,
    Roll,
    Rules,
    RulesError,
    apply,
    best_pick,
    new_game,
    picks,
)
from farkle.advice import Situation, Standing
from farkle.strategy import Advisor, Computer, Move, Strategy, play_game, points_per_turn, solve_duel
from farkle.strategy.match import play_match
from farkle.strategy.review import costliest_decisions
from farkle.strategy.self_play import play_turn
from rig import plain_solver
from tests.farkle.brute_force import ALL_DICE, random_rules

PLAIN_FACEBOOK = replace(PRESETS["facebook"], turn_minimum=0, three_farkles=0)
SHORT = Rules(target=2000)
advisor = Advisor(cache(solve_duel))


def thrower(seed):
    rng = Random(seed)
    return lambda count: tuple(rng.choices(range(1, 7), k=count))


def situation(rules, mine, *theirs, **more):
    return Situation(rules, Standing(mine, mine > 0), tuple(Standing(score, score > 0) for score in theirs), **more)


@pytest.mark.parametrize(
    ("rules", "points"),
    [(PRESETS["simple"], 446.571440), (PRESETS["classic"], 542.063244), (PLAIN_FACEBOOK, 548.857618)],
)
def test_published_points_per_turn(rules, points):
    assert points_per_turn(rules) == pytest.approx(points, abs=1e-6)


def test_published_banking_thresholds():
    outlook = Advisor().most_points(situation(replace(PLAIN_FACEBOOK, target=100_000), 50))
    first_banks = [
        next(stake for stake in range(50, 20_000, 50) if outlook.decide(dice, stake).action == "bank")
        for dice in range(6, 0, -1)
    ]
    assert first_banks == [16400, 3050, 1050, 450, 250, 300]


def test_the_penalty_agrees_with_relative_value_iteration():
    rules = PRESETS["facebook"]
    turns, stakes = plain_solver.Turns(rules), np.arange(450.0)[:, None]
    banks, relative = np.repeat(np.where(stakes >= 6, stakes, -np.inf), 3, axis=1), np.zeros(3)
    for _ in range(25):
        values = turns.value(banks, np.array([relative[1], relative[2], -10]))
        relative = values - values[0]
    assert points_per_turn(rules) == pytest.approx(50 * values[0], abs=1e-4)


@pytest.mark.parametrize(
    "rules",
    [
        Rules(target=500, opening=300),
        replace(PRESETS["simple"], target=600, turn_minimum=200),
        Rules(target=500, final_round=False, must_roll_hot_dice=True),
        replace(PRESETS["simple"], target=500, opening=0, must_roll_hot_dice=True, final_round=True, no_score=300),
    ],
)
@pytest.mark.slow
def test_the_solver_agrees_with_value_iteration(rules):
    assert np.abs(solve_duel(rules) - plain_solver.iterate_values(rules)).max() < 1e-5


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_the_solver_agrees_with_the_plain_one_under_random_rules(seed):
    rules = random_rules(Random(seed), target=1000, three_farkles=0, piggyback=False)
    assert np.abs(solve_duel(rules) - plain_solver.solve(rules, margin=400)).max() < 1e-5


def test_rules_that_the_table_cannot_hold_are_refused():
    with pytest.raises(RulesError, match="three_farkles"):
        solve_duel(PRESETS["zilch"])


@pytest.mark.slow
@pytest.mark.parametrize(("mine", "theirs"), [(0, 0), (0, 1950), (1950, 1950), (1200, 500)])
def test_one_turn_recomputed_gives_the_tables_chance(mine, theirs):
    outlook = advisor.best_chance(situation(SHORT, mine, theirs))
    assert outlook.exact
    assert outlook.roll(6, 0) == pytest.approx(solve_duel(SHORT)[mine // 50, theirs // 50], abs=1e-5)


@pytest.mark.parametrize(
    "inexact",
    [
        situation(SHORT, 500, 500, 500),
        situation(Rules(target=30_000), 500, 500),
        situation(replace(SHORT, three_farkles=500), 500, 500),
        situation(replace(SHORT, piggyback=True), 500, 500),
        Situation(SHORT, Standing(0, opened=True), (Standing(500, True),)),
    ],
)
def test_estimates_say_so(inexact):
    outlook = advisor.best_chance(inexact)
    assert (outlook.exact, outlook.measure) == (False, "win")
    assert 0.2 < outlook.roll(6, 0) < 0.7


def test_the_estimate_knows_the_scores():
    behind, ahead = (
        advisor.best_chance(situation(Rules(), *scores)) for scores in [(1000, 9000, 8000), (8000, 500, 0)]
    )
    assert (behind.decide(3, 600).action, ahead.decide(3, 600).action) == ("roll", "bank")


@pytest.mark.parametrize("level", ["most_points", "best_chance"])
def test_the_last_turn_chases_until_it_wins(level):
    outlook = getattr(advisor, level)(situation(Rules(), 7000, to_beat=10_000))
    assert (outlook.decide(1, 3000).action, outlook.decide(0, 3050).action) == ("roll", "bank")


def test_without_its_table_the_expert_plays_for_points():
    assert Advisor().best_chance(situation(SHORT, 500, 500)).measure == "points"


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_computers_finish_games_under_random_rules(seed):
    rules = random_rules(Random(100 + seed), target=1500)
    levels = [PlayerKind.EXPERT, PlayerKind.STEADY, PlayerKind.EASY][: 2 + seed % 2]
    results = list(play_match(levels, rules, 6, advisor, thrower(seed)))
    assert sorted(first for first, _ in results) == sorted(game % len(levels) for game in range(6))


@pytest.mark.slow
def test_the_engine_bears_out_the_solved_chance():
    games, chance = 3000, solve_duel(SHORT)[0, 0]
    results = play_match([PlayerKind.EXPERT] * 2, SHORT, games, advisor, thrower(1))
    assert sum(first == winner for first, winner in results) / games == pytest.approx(chance, abs=0.027)  # 3 sigma


class Child(Strategy):
    """Takes every point, and banks as soon as allowed."""

    def move(self, game):
        keep, points = picks(game.turn.throw)[0]
        return Move(keep, "bank" if game.turn.at_stake + points >= game.least_bank(game.up) else "roll")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("level", "rival", "least", "most"),
    [
        ("easy", Computer("steady"), 0.10, 0.20),
        ("easy", Child(), 0.25, 0.40),
        ("casual", Computer("steady"), 0.30, 0.42),
    ],
)
def test_each_level_wins_its_share(level, rival, least, most, request):
    games, throw, wins = 4000 if request.config.getoption("--long") else 150, thrower(2), 0
    for seat in [0, 1] * (games // 2):
        strategies = [rival, Computer(level)] if seat else [Computer(level), rival]
        wins += play_game(new_game("AB"), strategies, throw).winner == seat
    luck = 0 if games > 1000 else 2 * sqrt(most * (1 - most) / games)
    assert least - luck <= wins / games <= most + luck


@pytest.mark.parametrize("level", ["easy", "casual"])
def test_the_gentle_levels_take_every_point(level):
    for throw in ALL_DICE:
        if len(throw) == 6 and best_pick(throw):
            game, _ = apply(new_game("AB"), Roll(throw))
            assert Computer(level).move(game).keep == best_pick(throw)


@pytest.mark.parametrize(
    ("move", "refusal"),
    [(Move((1, 1), "roll"), "faces of the throw"), (Move((1,), "stop"), "'roll' or 'bank'"), (Move((2,), "roll"), "2")],
)
def test_a_strategys_illegal_move_is_refused(move, refusal):
    class Stubborn(Strategy):
        def move(self, game):
            return move

    with pytest.raises(Refusal, match=refusal):
        play_game(new_game("A"), [Stubborn()], lambda count: (1, 2, 3, 4, 6, 6))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("level", "rules", "most_throws"),
    [
        (PlayerKind.EXPERT, Rules(target=100_000, turn_minimum=100_000), 0),
        (PlayerKind.STEADY, Rules(turn_minimum=2000, three_farkles=5000), 0),
        (PlayerKind.EASY, Rules(target=100_000, three_farkles=100_000), 30_000),
    ],
)
def test_a_match_that_cannot_end_is_soon_refused(level, rules, most_throws, mocker):
    throw = mocker.Mock(side_effect=thrower(1))
    with pytest.raises(RulesError, match="cannot end"):
        list(play_match([level] * 2, rules, 20, advisor, throw))
    assert throw.call_count <= most_throws


def test_a_good_piggyback_is_taken():
    history = History.replay(
        new_game("AB", Rules(piggyback=True, opening=0)), [Roll((6, 6, 6, 6, 2, 3)), Bank((0, 1, 2, 3))]
    )
    game = play_turn(history.game, Computer("steady"), lambda count: (1, 2))
    assert game.scores == {"A": 1000, "B": 1100}


def test_the_review_names_the_costliest_decision():
    reckless = [Roll((6, 6, 6, 6, 6, 2)), Roll((3,), keep=(0, 1, 2, 3, 4))]
    sound = [Roll((4, 4, 4, 4, 2, 3)), Bank((0, 1, 2, 3))]
    (mistake,) = costliest_decisions(History.replay(new_game("AB", SHORT), reckless + sound), advisor)
    assert (mistake.seat, mistake.at_stake, mistake.made.action, mistake.better.action) == (0, 2000, "roll", "bank")
    assert 0.2 < mistake.cost < 0.5
