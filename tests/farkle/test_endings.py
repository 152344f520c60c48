"""How a game ends: corrections, and the rules that change the finish."""

from dataclasses import replace

import pytest

import farkle as f
from farkle import Bank, Finish, Join, RealBank, RealFarkle, RealRoll, Roll, SetPresence, SetScore
from farkle.seat import Presence
from tests.farkle.test_engine import ALL, FARKLE, SHORT, STRAIGHT, TRIPLES, play, real

EQUAL = replace(SHORT, equal_turns=True)
PLAY_OFF = replace(SHORT, ties="play_off")
EXACT = f.Rules(target=2000, exact_finish=True, turn_minimum=300)
FIFTY = [Roll((5, 2, 2, 3, 3, 4)), Bank((0,))]
TIED = [*STRAIGHT, *FARKLE, *STRAIGHT]


def sits_out(seat):
    return SetPresence(seat, Presence.SITTING_OUT)


def returns(seat):
    return SetPresence(seat, Presence.PLAYING)


def last_turns(history):
    """Who plays, if all farkle from here to the end."""
    names = ""
    while not history.game.is_over:
        names += history.game.seat.name
        history = history.play(*FARKLE)
        assert len(names) < 20
    return names


def test_a_correction_is_no_turn_and_opens_the_player():
    game = play(*FARKLE, SetScore(2, 300)).game
    assert (game.scores["C"], game.seat.name, game.turns_played, game.has_opened(2)) == (300, "B", 1, True)
    assert not play(*STRAIGHT, SetScore(0, 0)).game.has_opened(0)


@pytest.mark.parametrize(
    ("rules", "actions"),
    [
        (SHORT, [SetScore(0, 25)]),
        (SHORT, [SetScore(0, 100.0)]),
        (SHORT, [SetScore(0, -50)]),
        (SHORT, [SetScore(3, 50)]),
        (SHORT, [STRAIGHT[0], SetScore(1, 50)]),
        (SHORT, [Finish(), SetScore(1, 50)]),
        (f.Rules(three_farkles=500, stop_at_zero=True), [SetScore(0, -50)]),
        (EXACT, [SetScore(0, 2050)]),
        (replace(EXACT, single_five=0), [SetScore(0, 1950)]),
    ],
)
def test_corrections_that_are_refused(rules, actions):
    history = play(*actions[:-1], rules=rules)
    with pytest.raises(f.NotAllowed):
        history.play(actions[-1])


@pytest.mark.parametrize(("seat", "turns"), [(0, "BCD"), (1, "CDA"), (2, "BDA"), (3, "BCA")])
def test_a_correction_starts_a_final_round_with_one_turn_for_each_of_the_others(seat, turns):
    history = play(*FARKLE, SetScore(seat, 1500), players="ABCD", rules=SHORT)
    assert (history.steps[-1].events, last_turns(history)) == ((f.FinalRound(seat),), turns)
    assert not history.undo().game.in_final_round


@pytest.mark.parametrize("rules", [replace(SHORT, final_round=False), replace(SHORT, exact_finish=True)])
def test_with_no_final_round_a_correction_to_the_target_wins(rules):
    assert play(SetScore(1, 1500), rules=rules).steps[-1].events == (f.Won(1),)


def test_a_correction_calls_off_the_final_round():
    game = play(*STRAIGHT, *FARKLE, SetScore(0, 1000), *FARKLE, *FARKLE, rules=SHORT).game
    assert (game.in_final_round, game.is_over, game.seat.name) == (False, False, "B")


def test_a_correction_moves_the_final_round_to_whoever_reached_the_target_next():
    history = play(*STRAIGHT, *TRIPLES, SetScore(0, 1000), players="ABCD", rules=SHORT)
    assert (history.steps[-1].events, last_turns(history)) == ((f.FinalRound(1),), "CDA")


def test_other_corrections_leave_the_final_round_alone():
    history = play(*STRAIGHT, *FARKLE, SetScore(1, 3000), SetScore(0, 2000), players="ABCD", rules=SHORT)
    assert (last_turns(history), history.game.needs(2)) == ("CD", 3050)


def test_finishing_early_gives_it_to_the_leader_and_can_be_undone():
    history = play(*STRAIGHT, *STRAIGHT, TRIPLES[0], Finish(), rules=f.Rules(ties="play_off"))
    assert (history.steps[-1].events, history.game.scores["C"]) == ((f.Won(0),), 0)
    assert history.undo().game.turn.throw == TRIPLES[0].faces


@pytest.mark.parametrize(("before", "turns"), [(0, "BC"), (1, "C"), (2, "")])
def test_equal_turns_finishes_the_round(before, turns):
    history = play(*FARKLE * (3 + before), *STRAIGHT, rules=EQUAL)
    assert last_turns(history) == turns
    assert history.steps[-1].events[1:] == (f.FinalRound(before) if turns else f.Won(before),)


def test_equal_turns_counts_turns_really_played():
    assert last_turns(play(sits_out(0), *FARKLE * 4, returns(0), *FARKLE, *STRAIGHT, rules=EQUAL)) == "A"
    assert last_turns(play(*FARKLE * 3, Join(f.Player("D")), *FARKLE * 2, *STRAIGHT, rules=EQUAL)) == "D"
    assert last_turns(play(*FARKLE, SetScore(0, 1500), rules=EQUAL)) == "BC"
    assert play(*FARKLE, SetScore(2, 1500), rules=EQUAL).game.winner == 2


def test_a_play_off_goes_on_in_seat_order_until_one_leads():
    history = play(*TIED, *FARKLE, *FARKLE, *STRAIGHT, *STRAIGHT, *FARKLE, *STRAIGHT, rules=PLAY_OFF)
    events = [event for step in history.steps for event in step.events if isinstance(event, f.PlayOff | f.Won)]
    assert events == [f.PlayOff((0, 2))] * 3 + [f.Won(2)]
    assert [turn.seat for turn, _ in history.turns()] == [0, 1, 2, 0, 2, 0, 2, 0, 2]
    assert play(*TIED, rules=SHORT).game.winner == 0


def test_who_needs_what_in_a_play_off():
    game = play(*TIED, *TRIPLES, rules=PLAY_OFF).game
    assert (game.in_final_round, game.waiting, game.needs(2), game.needs(0)) == (True, (), 2550, 0)


def test_coming_and_going_in_a_play_off():
    with pytest.raises(f.NotAllowed, match="play-off"):
        play(*TIED, Join(f.Player("D")), rules=PLAY_OFF)
    game = play(*STRAIGHT, *FARKLE, sits_out(0), *STRAIGHT, rules=PLAY_OFF).game
    assert (game.winner, game.standings) == (2, (2, 0, 1))
    assert play(*TIED, *FARKLE, sits_out(2), rules=PLAY_OFF).game.winner == 0


def test_corrections_in_a_play_off():
    assert play(*TIED, SetScore(2, 1550), rules=PLAY_OFF).game.winner == 2
    assert play(*TIED, SetScore(1, 1500), rules=PLAY_OFF).game.play_off == (0, 1, 2)
    assert last_turns(play(*TIED, *TRIPLES, SetScore(1, 50), rules=PLAY_OFF)) == "C"
    assert play(*TIED, rules=PLAY_OFF).undo().game.play_off == ()


def test_rounds_end_the_game_and_the_target_does_not():
    history = play(*STRAIGHT, *FARKLE * 3, *TRIPLES, *FARKLE, rules=replace(SHORT, rounds=2))
    rounds = [(game.round, game.in_final_round) for _, game in history.turns()]
    assert rounds == [(1, False), (1, False), (2, True), (2, True), (2, True), (2, False)]
    assert history.game.winner == 1
    assert last_turns(play(SetScore(0, 5000), players="A", rules=replace(SHORT, rounds=3))) == "AAA"


def test_coming_and_going_between_rounds():
    rules = f.Rules(rounds=2)
    assert last_turns(play(*FARKLE, Join(f.Player("D")), rules=rules)) == "BCDABCD"
    assert last_turns(play(*FARKLE * 2, sits_out(2), sits_out(0), rules=rules)) == "B"


def test_a_tie_after_the_last_round_is_played_off():
    game = play(*TIED, *FARKLE, *STRAIGHT, rules=f.Rules(rounds=1, ties="play_off")).game
    assert (game.winner, game.round) == (2, 1)


def test_an_exact_finish_wins_at_once_whatever_the_minimums():
    assert play(SetScore(0, 1950), *FIFTY, rules=EXACT).steps[-1].events[1:] == (f.Won(0),)
    assert play(SetScore(0, 500), *STRAIGHT, rules=replace(EXACT, must_roll_hot_dice=True)).game.winner == 0
    with pytest.raises(f.BelowMinimum) as refusal:
        play(SetScore(0, 1900), *FIFTY, rules=EXACT)
    assert refusal.value.short == 50


def test_a_pick_may_not_pass_the_target_nor_a_throw_follow_one_that_hits_it():
    history = play(SetScore(0, 1900), Roll((1, 5, 2, 3, 3, 4)), rules=EXACT)
    assert history.game.picks == (((1,), 100), ((5,), 50))
    with pytest.raises(f.PastTarget) as refusal:
        history.play(Bank((0, 1)))
    assert (refusal.value.room, refusal.value.over) == (100, 50)
    with pytest.raises(f.MustBank):
        f.dice_to_throw(history.game, (0,))
    with pytest.raises(f.PastTarget):
        real(SetScore(0, 1900), RealRoll((5,)), RealBank((1,)), rules=EXACT)
    with pytest.raises(f.MustBank):
        real(SetScore(0, 1900), RealRoll((1,)), rules=EXACT)


def test_a_throw_with_no_pick_that_fits_loses_the_turn():
    history = play(SetScore(0, 1900), FIFTY[0], Roll((1, 2, 2, 2, 4), keep=(0,)), rules=EXACT)
    (farkled,) = history.steps[-1].events
    assert (farkled.overshot, farkled.lost, history.game.seats[0].farkles, history.game.up) == (True, 50, 1, 1)
    assert not play(*FARKLE, rules=EXACT).game.last.overshot
    assert real(SetScore(0, 1900), RealFarkle(), rules=replace(EXACT, no_score=500)).game.up == 1


@pytest.mark.parametrize(("score", "offered"), [(1350, True), (1400, False), (1450, False)])
def test_a_piggyback_must_fall_short_of_an_exact_finish(score, offered):
    bank = [Roll((6, 6, 6, 2, 3, 4)), Bank((0, 1, 2))]
    assert bool(play(SetScore(1, score), *bank, rules=replace(EXACT, piggyback=True)).game.piggyback) == offered


def test_a_penalty_can_stop_at_zero():
    history = play(*STRAIGHT, *FARKLE * 6, players="A", rules=f.Rules(three_farkles=100_000, stop_at_zero=True))
    assert [game.seat.score for _, game in history.turns()] == [1500, 1500, 1500, 0, 0, 0, 0]
    assert [turn.penalty for turn, _ in list(history.turns())[1:]] == [0, 0, 1500, 0, 0, 0]


def test_five_dice_are_hot_dice():
    rules = f.Rules(dice=5, no_score=500)
    history = play(Roll((1, 1, 1, 5, 5)), Roll((1, 2, 3, 3, 4), keep=ALL[:5]), rules=rules)
    assert (history.steps[-1].events, history.game.turn.dice) == ((f.HotDice(0),), (1, 2, 3, 3, 4))
    for action in (Bank((5,)), Roll((1,) * 5, keep=(0,))):
        with pytest.raises(f.NotAllowed):
            history.play(action)
    assert real(RealRoll((6,) * 5), RealFarkle(), rules=rules).game.last.lost == 2000
    with pytest.raises(f.TooManyDice):
        real(RealRoll(f.NO_SCORE), rules=rules)


def leaves(seat):
    return SetPresence(seat, Presence.LEFT)


def test_equal_turns_remembers_the_turns_of_someone_who_left_and_came_back():
    assert last_turns(play(*FARKLE, leaves(0), Join(f.Player("A")), *FARKLE * 2, *STRAIGHT, rules=EQUAL)) == "BC"


def test_an_unrelated_correction_gives_no_second_last_turn_once_the_closer_has_left():
    history = play(*STRAIGHT, *FARKLE, *STRAIGHT, leaves(0), SetScore(1, 50), players="ABCD", rules=SHORT)
    assert last_turns(history) == "D"


def test_points_moved_to_the_right_player_give_the_same_last_turns_in_either_order():
    corrections = [SetScore(3, 1500), SetScore(0, 0)]
    for order in (corrections, corrections[::-1]):
        assert last_turns(play(*STRAIGHT, *FARKLE, *order, players="ABCD", rules=SHORT)) == "CAB"


@pytest.mark.parametrize("rounds", [1, 2])
def test_sitting_out_and_returning_uses_up_no_round(rounds):
    history = play(sits_out(0), returns(0), sits_out(1), returns(1), players="AB", rules=f.Rules(rounds=rounds))
    assert last_turns(history) == "AB" * rounds


def test_whoever_a_correction_has_put_ahead_needs_nothing():
    assert play(*STRAIGHT, SetScore(1, 2000), rules=SHORT).game.needs(1) == 0


def totals(*turns, players="ABC", **keys):
    """A 0 is a farkle."""
    actions = [f.RealTotal(points) if points else f.RealFarkle() for points in turns]
    return play(*actions, players=[f.Player(name, "totals") for name in players], rules=f.Rules(**keys))


def test_a_knock_back_takes_back_the_last_bank():
    assert totals(600, 500, 400, 500, players="AB", knock_back=True).game.scores == {"A": 600, "B": 1000}


def test_a_knock_back_runs_on_and_leaves_everyone_opened():
    history = totals(600, 0, 0, 400, 600, 1000, knock_back=True)
    assert history.steps[-1].events[1:] == (f.KnockedBack(0, 600), f.KnockedBack(1, 0))
    assert history.game.scores == {"A": 600, "B": 0, "C": 1000}
    assert history.game.has_opened(1)
    assert history.undo().game.scores == {"A": 1000, "B": 600, "C": 0}


def test_whoever_is_knocked_back_comes_last_of_a_tie():
    game = totals(600, 700, 700, 600, players="ABCD", knock_back=True).game
    assert (game.scores, game.standings) == ({"A": 0, "B": 0, "C": 700, "D": 600}, (2, 3, 1, 0))


@pytest.mark.parametrize("keys", [{"target": 1000}, {"rounds": 1}])
def test_nobody_is_knocked_back_in_a_last_turn(keys):
    assert totals(1000, 1000, knock_back=True, **keys).game.scores == {"A": 1000, "B": 1000, "C": 0}


def test_nobody_is_knocked_back_at_0_or_by_a_penalty():
    keys = {"players": "AB", "knock_back": True, "three_farkles": 500, "opening": 0}
    assert totals(1000, 0, 0, 500, 0, 0, 0, **keys).game.scores == {"A": 500, "B": 500}
    assert totals(0, 0, 0, 0, 0, 0, 500, 500, **keys).game.scores == {"A": 0, "B": 0}


def test_a_head_start_is_never_knocked_off():
    players = [f.Player("A", "totals"), f.Player("B", "totals", head_start=500)]
    assert play(f.RealTotal(500), players=players, rules=f.Rules(knock_back=True)).game.scores == {"A": 500, "B": 500}


@pytest.mark.parametrize(
    ("turns", "winner"), [((1000, 1050, 0, 0), 1), ((1000, 0, 1050, 100, 0, 0), 0), ((1000, 1000, 0), 0)]
)
def test_a_lead_taken_in_the_final_round_is_defended_but_drawing_level_takes_none(turns, winner):
    assert totals(*turns, target=1000, defend_lead=True).game.winner == winner
