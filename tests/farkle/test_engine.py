from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import farkle as f
from farkle import Bank, Join, RealBank, RealFarkle, RealRoll, Roll, SetPresence
from farkle.seat import Presence
from farkle.tally import faces_thrown, highlights
from tests.farkle.brute_force import random_rules, random_sheet, random_variant

ALL = tuple(range(6))
STRAIGHT = [Roll((1, 2, 3, 4, 5, 6)), Bank(ALL)]
TRIPLES = [Roll((2, 2, 2, 3, 3, 3)), Bank(ALL)]
FARKLE = [Roll((2, 2, 3, 3, 4, 6))]
SHORT = f.Rules(target=1500)


def play(*actions, players="ABC", rules=f.Rules()):
    return f.History.replay(f.new_game(players, rules), actions)


def real(*actions, rules=f.Rules()):
    return play(*actions, players=[f.Player("A", "real"), "B"], rules=rules)


def test_dice_combine_only_within_a_throw_and_keep_their_places():
    game = play(Roll((2, 1, 3, 4, 6, 6)), Roll((1, 1, 2, 3, 4), keep=(1,)), Roll((5, 2, 3), keep=(0, 2))).game
    assert game.turn == f.Turn((1, 1, 1, 5, 2, 3), frozenset({0, 1, 2}), 300)
    assert game.scores == {"A": 0, "B": 0, "C": 0}


@pytest.mark.parametrize(
    ("action", "refusal"),
    [
        (Bank(()), f.NothingPicked),  # the earlier pick does not score again
        (Roll((1,) * 5), f.NothingPicked),
        (Bank((0, 1)), f.DieIsBanked),
        (Bank((1, 2)), f.DoesNotScore),
        (Bank((1,)), f.BelowMinimum),
        (Bank((1, 1)), f.NotAllowed),
        (Bank((-1,)), f.NotAllowed),
        (Roll((1, 1), keep=(1,)), f.NotAllowed),
        (Roll((1, 1, 1, 9), keep=(1,)), f.DiceError),
        (RealBank((1, 1, 1, 1)), f.NotAllowed),
        (RealFarkle(), f.NotAllowed),
        (f.Piggyback(), f.NotAllowed),
        (Join(f.Player("D")), f.NotAllowed),
        (SetPresence(1, Presence.LEFT), f.NotAllowed),
        (f.SetPlayer(0, f.Player("A", "real")), f.NotAllowed),
    ],
)
def test_refusals_in_mid_turn(action, refusal):
    with pytest.raises(refusal):
        play(Roll((1, 2, 3, 4, 6, 6)), Roll((5, 2, 3, 4, 4), keep=(0,)), action)


def test_hot_dice_are_released_on_roll():
    history = play(STRAIGHT[0], Roll((1, 2, 2, 3, 3, 4), keep=ALL))
    assert history.steps[-1].events == (f.HotDice(0),)
    assert (history.game.turn.banked, history.game.turn.at_stake) == (frozenset(), 1500)


def test_no_score_is_picked_whole_as_hot_dice():
    history = play(*FARKLE, Roll((1, 2, 2, 3, 3, 4), keep=ALL), rules=f.PRESETS["zilch"])
    assert (history.steps[-1].events, history.game.turn.at_stake) == ((f.HotDice(0),), 500)
    with pytest.raises(f.DoesNotScore):
        play(*FARKLE, Bank((0, 1)), rules=f.PRESETS["zilch"])


def test_the_opening_applies_once_and_not_to_the_excused():
    small = [Roll((1, 2, 2, 3, 3, 4)), Bank((0,))]
    assert play(*STRAIGHT, *small, players="A").game.scores == {"A": 1600}
    assert play(*small, players=[f.Player("A", excused=True)]).game.scores == {"A": 100}
    with pytest.raises(f.BelowMinimum) as refusal:
        play(*STRAIGHT, *small, players="A", rules=f.Rules(turn_minimum=300))
    assert (refusal.value.short, refusal.value.opening) == (200, False)


def test_hot_dice_can_be_forced():
    with pytest.raises(f.MustRollHotDice):
        play(*STRAIGHT, rules=f.Rules(must_roll_hot_dice=True))


def test_every_third_farkle_in_a_row_costs_the_penalty():
    history = play(*FARKLE * 6, *FARKLE * 2, *STRAIGHT, *FARKLE, players="A", rules=f.Rules(three_farkles=500))
    assert [game.seat.score for _, game in history.turns()] == [0, 0, -500, -500, -500, -1000, -1000, -1000, 500, 500]


@pytest.mark.parametrize(
    ("last_turns", "winner"), [(STRAIGHT + FARKLE, 0), (TRIPLES + TRIPLES, 1), (FARKLE + TRIPLES, 2)]
)
def test_a_score_must_be_beaten_in_the_final_round(last_turns, winner):
    history = play(*STRAIGHT, *last_turns, rules=SHORT)
    assert f.FinalRound(0) in history.steps[1].events
    assert history.steps[1].after.needs(1) == 1550
    assert history.steps[-1].events[-1] == f.Won(winner)
    with pytest.raises(f.NotAllowed, match="over"):
        history.play(STRAIGHT[0])


def test_without_a_final_round_the_target_wins_at_once():
    assert play(*FARKLE, *STRAIGHT, rules=replace(SHORT, final_round=False)).game.winner == 1


def test_piggyback_needs_an_opened_player_and_dice_left():
    rules, bank = f.Rules(piggyback=True), [Roll((2, 6, 6, 3, 6, 4)), Bank((1, 2, 4))]
    assert play(*bank, rules=rules).game.piggyback is None
    assert play(*STRAIGHT, *STRAIGHT, players="AB", rules=rules).game.piggyback is None
    game = play(*STRAIGHT, *bank, f.Piggyback(), Roll((1, 2, 3)), Bank((0,)), players="AB", rules=rules).game
    assert game.scores == {"A": 2200, "B": 600}


def test_real_dice_obey_the_same_rules():
    assert real(RealRoll((4, 4, 4, 1)), RealBank((5,))).game.scores["A"] == 550
    assert real(RealRoll(f.NO_SCORE), RealBank((5,)), rules=f.PRESETS["zilch"]).game.scores["A"] == 550
    with pytest.raises(f.TooManyDice):
        real(RealRoll((4, 4, 4, 1)), RealBank((5, 5, 5)))
    with pytest.raises(f.DoesNotScore):
        real(RealRoll((4, 4)))
    with pytest.raises(f.DiceError):
        real(RealRoll(f.NO_SCORE))
    with pytest.raises(f.NotAllowed):
        real(RealFarkle(), rules=f.PRESETS["zilch"])


@pytest.mark.parametrize("presence", [Presence.LEFT, Presence.SITTING_OUT])
@pytest.mark.parametrize(("who", "up"), [(0, "B"), (1, "C"), (2, "B")])
def test_going_does_not_disturb_the_turn(presence, who, up):
    assert play(*FARKLE, SetPresence(who, presence)).game.seat.name == up


def test_joining():
    game = play(*STRAIGHT, *TRIPLES, Join(f.Player("C"), at_lowest=True), Join(f.Player("D")), players="AB").game
    assert (game.seat.name, game.scores) == ("A", {"A": 1500, "B": 2500, "C": 1500, "D": 0})
    assert [game.has_opened(seat) for seat in (2, 3)] == [True, False]
    with pytest.raises(f.NotAllowed, match="final round"):
        play(*STRAIGHT, Join(f.Player("D")), rules=SHORT)
    with pytest.raises(f.NotAllowed, match="already"):
        play(Join(f.Player("a")))
    with pytest.raises(f.NotAllowed, match="full"):
        play(Join(f.Player("M")), players="ABCDEFGHIJKL")
    with pytest.raises(f.NotAllowed, match="someone"):
        play(SetPresence(0, Presence.LEFT), players="A")


def test_going_in_the_final_round():
    assert play(*STRAIGHT, *FARKLE, SetPresence(2, Presence.LEFT), rules=SHORT).game.winner == 0
    assert not play(*STRAIGHT, SetPresence(0, Presence.LEFT), rules=SHORT).game.in_final_round


def test_undo_takes_back_the_final_round_but_never_a_throw():
    history = play(*STRAIGHT, rules=SHORT).undo()
    assert not history.game.in_final_round
    with pytest.raises(f.NotAllowed):
        history.undo()
    assert not play(*STRAIGHT, players=[f.Player("Hal", "easy"), "B"]).can_undo


@pytest.mark.parametrize(
    ("names", "reason"),
    [
        ([], "1 to 12"),
        ([" "], "empty"),
        (["\u200b"], "empty"),
        (["Zoë", "ZOE\u0308"], "duplicate"),
        (["x" * 13], "too long"),
    ],
)
def test_bad_players(names, reason):
    with pytest.raises(f.PlayerError, match=reason):
        f.new_game(names)


def test_tallies():
    history = play(STRAIGHT[0], Roll(FARKLE[0].faces, keep=ALL), *TRIPLES)
    assert highlights(history) == (("Best turn", "B", 2500), ("Biggest loss", "A", 1500), ("Hot dice", "A", 1))
    assert faces_thrown(history) == (1, 6, 6, 2, 1, 2)


def random_action(rng, game):
    def throw(count):
        return tuple(rng.randint(1, 6) for _ in range(count))

    turn = game.turn
    keep = turn.positions(game.picks[0][0]) if game.picks else ()
    if rng.random() < 0.2:
        keep = tuple(rng.sample(range(6), rng.randint(0, 3)))
    kept = next((pick.faces for pick in game.picks_from(throw(len(turn.in_play)))), ())
    if rng.random() < 0.03:
        seat = rng.randrange(len(game.seats))
        correction = f.SetScore(
            seat, rng.choice([rng.randrange(0, game.rules.target + 500, 50), *game.scores.values()])
        )
        going = SetPresence(seat, rng.choice(list(Presence)))
        return rng.choice([Join(f.Player(rng.choice("ABCDE")), True), going, correction])
    roll = Roll(throw(max(0, len(turn.in_play) - len(keep)) or game.rules.dice), keep)
    return rng.choice([roll, Bank(keep), RealRoll(kept), RealBank(kept), f.Piggyback() if kept else RealFarkle()])


def random_game(rng, rules):
    history = f.History(f.new_game([f.Player(name, rng.choice(["console", "real"])) for name in "ABC"], rules))
    for _ in range(50_000):
        with suppress(f.Refusal):
            history = history.play(random_action(rng, history.game))
        if history.game.is_over:
            break
    return history


@pytest.mark.parametrize("make", [random_rules, random_variant, random_sheet])
@given(seed=st.integers())
def test_any_game_ends_and_every_point_is_accounted_for(make, seed):
    rng = Random(seed)
    rules = make(rng, single_one=100)
    history = random_game(rng, rules)
    game = history.game
    best = game.seats[game.winner].score
    assert game.winner == game.standings[0]
    assert best == max(game.scores.values()) or game.winning_throw
    if game.winning_throw:
        assert game.winning_throw in rules.winning_throws
    elif rules.rounds:
        assert game.round == rules.rounds
    elif rules.exact_finish:
        assert best == rules.target
    elif not any(step.after.play_off for step in history.steps):  # there, a penalty can cost the target
        assert best >= rules.target
    if rules.ties == "play_off" and "ties" not in rules.idle_keys and not game.winning_throw:
        assert [seat.score for seat in game.seats if seat.presence is Presence.PLAYING].count(best) <= 1
    assert f.History.replay(history.start, history.actions) == history
    for before, action, after, events in history.steps:
        assert after.is_over or after.seat.presence is Presence.PLAYING
        assert len(after.turn.dice) == rules.dice
        assert after.picks or not after.turn.throw or after.winning_throw
        assert min(after.scores.values()) >= 0 or not rules.stop_at_zero
        expected = [seat.score for seat in before.seats]
        for event in events:
            if isinstance(event, f.Banked):
                assert event.points >= before.least_bank(before.up)
                expected[before.up] += event.points
            elif isinstance(event, f.Farkled):
                expected[before.up] -= event.penalty
            elif isinstance(event, f.KnockedBack):
                assert event.score < expected[event.seat]
                expected[event.seat] = event.score
        if isinstance(action, f.SetScore):
            expected[action.seat] = action.score
        if not isinstance(action, Join):
            assert [seat.score for seat in after.seats] == expected
