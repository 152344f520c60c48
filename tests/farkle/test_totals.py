"""Players who enter only totals, and head starts."""

from random import Random

import pytest

import farkle as f
from farkle import Join, Player, RealBank, RealFarkle, RealTotal, SetPlayer, SetScore
from farkle.tally import Tally, faces_thrown, tallies
from tests.farkle.brute_force import random_sheet, random_variant
from tests.farkle.test_engine import play, random_game

ANN, BO = Player("Ann", "totals"), Player("Bo", "real")
AHEAD = Player("Ann", "totals", head_start=2000)


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("make", [random_variant, random_sheet])
def test_a_game_entered_as_totals_goes_as_it_did_with_dice(make, seed):
    rng = Random(seed)
    history = random_game(rng, make(rng, single_one=100, outright_win=[]))
    game = f.new_game([Player(name, "totals") for name in "ABC"], history.start.rules)
    for step in history.steps:
        ends = [event for event in step.events if isinstance(event, f.Banked | f.Farkled)]
        if ends:
            game, _ = f.apply(game, RealTotal(ends[0].points) if isinstance(ends[0], f.Banked) else RealFarkle())
        elif isinstance(step.action, Join):
            game, _ = f.apply(game, Join(Player(step.action.player.name, "totals"), step.action.at_lowest))
        elif isinstance(step.action, f.SetPresence | SetScore):
            game, _ = f.apply(game, step.action)
        assert (game.scores, game.up, game.winner) == (step.after.scores, step.after.up, step.after.winner)


@pytest.mark.parametrize(
    ("action", "refusal"),
    [
        *((RealTotal(points), f.NotAllowed) for points in (0, -500, 525, 500.0, "500", 10**6)),
        (RealTotal(450), f.BelowMinimum),
        (RealTotal(10_050), f.PastTarget),
        (RealBank((5, 5, 5)), f.NotAllowed),
        (f.Roll((1,) * 6), f.NotAllowed),
    ],
)
def test_refused_for_totals(action, refusal):
    with pytest.raises(refusal):
        play(action, players=[ANN], rules=f.Rules(exact_finish=True))


def test_a_total_must_leave_an_exact_finish_in_reach():
    hundreds = {"single_five": 100, "opening": 0}
    assert play(RealTotal(150), players=[ANN], rules=f.Rules(**hundreds)).game.scores == {"Ann": 150}
    exact = f.Rules(**hundreds, exact_finish=True)
    assert play(RealTotal(200), players=[ANN], rules=exact).game.scores == {"Ann": 200}
    with pytest.raises(f.Refusal, match="100"):
        play(RealTotal(150), players=[ANN], rules=exact)


def test_a_total_meets_the_opening_and_then_the_minimum():
    rules = f.Rules(opening=1000, turn_minimum=300)
    for totals, minimum in (([950], 1000), ([1000, 250], 300)):
        with pytest.raises(f.BelowMinimum) as refusal:
            play(*map(RealTotal, totals), players=[ANN], rules=rules)
        assert refusal.value.minimum == minimum
    assert play(RealTotal(1000), RealTotal(300), players=[ANN], rules=rules).game.scores == {"Ann": 1300}


def test_an_exact_total_wins_from_a_head_start_below_both_minimums():
    rules = f.Rules(target=2100, turn_minimum=300, exact_finish=True)
    assert play(RealTotal(100), players=[AHEAD, BO], rules=rules).game.winner == 0


@pytest.mark.parametrize(
    ("ending", "turns", "winner"),
    [
        ({}, 3, 1),
        ({"final_round": False}, 2, 1),
        ({"equal_turns": True}, 2, 1),
        ({"rounds": 1}, 2, 1),
        ({"ties": "play_off"}, 3, None),
    ],
)
def test_a_head_start_counts_towards_every_ending(ending, turns, winner):
    """Cy starts and farkles. Ann's 500 reaches the target, and Cy draws level if there is another turn."""
    moves = [RealFarkle(), RealTotal(500), RealTotal(2500)][:turns]
    history = play(*moves, players=[Player("Cy", "totals"), AHEAD], rules=f.Rules(target=2500, **ending))
    assert history.game.winner == winner


def test_a_penalty_takes_from_a_head_start():
    for stop_at_zero, left in ((False, -500), (True, 0)):
        rules = f.Rules(three_farkles=2500, stop_at_zero=stop_at_zero)
        assert play(*[RealFarkle()] * 3, players=[AHEAD], rules=rules).game.scores == {"Ann": left}


def test_the_rules_about_dice_never_hold_up_a_total():
    rules = f.Rules(must_roll_hot_dice=True, confirm_triples=True, keep_all=True, no_score=500)
    assert play(RealTotal(600), RealFarkle(), players=[ANN], rules=rules).game.scores == {"Ann": 600}


@pytest.mark.parametrize("kind", ["console", "real", "easy"])
def test_nobody_else_enters_a_total(kind):
    with pytest.raises(f.NotAllowed):
        play(RealTotal(500), players=[Player("Bo", kind)])


def test_a_total_is_offered_no_piggyback_and_leaves_none():
    rules = f.Rules(piggyback=True, opening=0)
    assert play(RealTotal(500), players=[ANN, BO], rules=rules).game.piggyback is None
    assert play(RealBank((1,)), players=[BO, ANN], rules=rules).game.piggyback is None


def test_totals_and_farkles_are_tallied_without_the_head_start():
    history = play(RealTotal(600), *[RealFarkle()] * 3, players=[AHEAD], rules=f.PRESETS["zilch"])
    assert history.game.scores == {"Ann": 2100}
    assert tallies(history) == (Tally(turns=4, farkles=3, banked=600, best_turn=600, biggest_loss=500),)
    assert not any(faces_thrown(history))
    assert history.undo().game.scores == {"Ann": 2600}


def test_a_head_start_does_not_open_even_after_a_correction():
    for before in ([], [RealTotal(500), SetScore(0, 2000)]):
        with pytest.raises(f.BelowMinimum):
            play(*before, RealTotal(100), players=[AHEAD])


@pytest.mark.parametrize(
    ("rules", "start"),
    [
        (f.Rules(target=1000), 950),
        (f.Rules(target=1000, rounds=3), 2000),
        (f.Rules(target=1000, exact_finish=True, single_five=100), 900),
    ],
)
def test_a_head_start_leaves_the_target_to_be_reached(rules, start):
    assert f.new_game([AHEAD], rules).scores == {"Ann": start}


@pytest.mark.parametrize(("lowest", "at_lowest", "start"), [(500, True, 2000), (3000, True, 3000), (3000, False, 2000)])
def test_joining_with_a_head_start(lowest, at_lowest, start):
    assert play(SetScore(0, lowest), Join(AHEAD, at_lowest), players=[BO]).game.scores["Ann"] == start


def test_a_head_start_changes_only_before_the_first_turn():
    assert play(SetPlayer(0, AHEAD), players=[ANN]).game.scores == {"Ann": 2000}
    assert play(RealFarkle(), SetPlayer(0, AHEAD), players=[ANN]).game.scores == {"Ann": 0}


@pytest.mark.parametrize("points", [-50, 25, "500", True, 100_050])
def test_a_bad_head_start(points):
    with pytest.raises(f.PlayerError, match="head_start"):
        Player("Ann", head_start=points)
