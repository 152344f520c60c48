"""A team is one seat, whose members throw in rotation."""

from dataclasses import replace

import pytest

from farkle import (
    Bank,
    BelowMinimum,
    History,
    Join,
    NotAllowed,
    Player,
    PlayerError,
    Roll,
    Rules,
    SetPlayer,
    SetPresence,
    SetScore,
    new_game,
)
from farkle.players import in_teams
from farkle.score_sheet import score_sheet
from farkle.seat import Presence
from farkle.tally import member_tallies, tallies

BANKS = (Roll((1, 2, 3, 4, 5, 6)), Bank((0, 1, 2, 3, 4, 5)))
HUNDRED = (Roll((1, 2, 3, 4, 6, 6)), Bank((0,)))
FARKLES = (Roll((2, 2, 3, 3, 4, 6)),)


def played(names, *actions, teams=2, **rules):
    return History.replay(new_game(in_teams(list(map(Player, names)), teams), Rules(**rules)), actions)


def throwers(history, turns):
    """Who has the dice in each of the next turns."""
    return "".join(History.replay(history.game, FARKLES * turn).game.seat.player.name for turn in range(turns))


@pytest.mark.parametrize(
    ("names", "teams", "seats", "order"),
    [
        ("ABCD", 2, ["A+C", "B+D"], "ABCDABCD"),
        ("ABC", 2, ["A+C", "B"], "ABCBABCB"),
        ("ABCDE", 3, ["A+D", "B+E", "C"], "ABCDECAB"),
        ("ABCDEFGHIJKL", 6, ["A+G", "B+H", "C+I", "D+J", "E+K", "F+L"], "ABCDEFGH"),
    ],
)
def test_people_are_dealt_in_seating_order_and_throw_in_rotation(names, teams, seats, order):
    history = played(names, teams=teams)
    assert (list(history.game.scores), throwers(history, 8)) == (seats, order)


def test_there_cannot_be_more_teams_than_players_or_than_six():
    with pytest.raises(PlayerError, match="3 teams need at least 3 players"):
        played("AB", teams=3)
    with pytest.raises(PlayerError, match="from 0 to 6"):
        played("ABCDEFG", teams=7)


def test_a_team_with_long_names_goes_by_its_number():
    assert list(played(["Christopher", "Bo", "Cy", "Di"]).game.scores) == ["Team 1", "Bo+Di"]


def test_a_team_opens_once_and_each_turn_is_its_throwers():
    history = played("ABCD", *BANKS, *FARKLES, *HUNDRED)
    assert history.game.scores == {"A+C": 1600, "B+D": 0}
    counts = [[(each.turns, each.farkles, each.banked) for each in team] for team in member_tallies(history)]
    assert counts == [[(1, 0, 1500), (1, 0, 100)], [(1, 1, 0), (0, 0, 0)]]
    assert [each.banked for each in tallies(history)] == [1600, 0]
    assert [(line.round, line.thrower.name, line.score) for line in score_sheet(history)] == [
        (1, "A", 1500),
        (1, "B", 0),
        (2, "C", 1600),
    ]


def test_a_correction_comes_off_the_bank_of_whoever_made_it():
    history = played("ABCD", *BANKS, *FARKLES, *HUNDRED, SetScore(0, 600))
    assert [each.banked for each in member_tallies(history)[0]] == [500, 100]


def test_three_farkles_in_a_row_are_the_teams():
    assert played("ABCD", *FARKLES * 5, three_farkles=500).game.scores == {"A+C": -500, "B+D": 0}


def test_the_final_round_gives_each_team_one_turn():
    assert played("ABCDEF", *BANKS, *FARKLES, target=1500).game.winner == 0


def test_an_excuse_from_opening_is_the_members_own():
    players = in_teams([Player("A"), Player("B"), Player("C", excused=True)], 2)
    with pytest.raises(BelowMinimum):
        History.replay(new_game(players), HUNDRED)
    assert History.replay(new_game(players), (*FARKLES * 2, *HUNDRED)).game.scores["A+C"] == 100


def test_a_members_head_start_is_not_the_teams():
    game = new_game(in_teams([Player("A", head_start=500), Player("B")], 2))
    changed = History(game).play(SetPlayer(1, Player("B", head_start=500))).game
    assert game.scores == changed.scores == {"A": 0, "B": 0}


def test_whoever_sits_out_is_passed_over_and_the_team_misses_no_turn():
    history = played("ABCD", SetPresence(0, Presence.SITTING_OUT, 0))
    assert throwers(history, 6) == "CBCDCB"
    assert throwers(history.play(SetPresence(0, Presence.PLAYING, 0)), 6) == "CBADCB"


def test_a_team_sits_out_when_all_of_it_does():
    history = played("ABCD", *(SetPresence(0, Presence.SITTING_OUT, member) for member in (0, 1)))
    assert throwers(history, 4) == "BDBD"
    assert throwers(history.play(SetPresence(0, Presence.PLAYING, 1)), 4) == "BCDC"


def test_the_score_stays_with_the_team_until_its_last_member_leaves():
    history = played("ABCD", *BANKS, SetPresence(0, Presence.LEFT, 0))
    assert (history.game.scores, throwers(history, 4)) == ({"C": 1500, "B+D": 0}, "BCDC")
    assert history.play(SetPresence(0, Presence.LEFT, 1)).game.scores == {"B+D": 0}


def test_whoever_joins_a_team_shares_its_score_and_throws_last():
    history = played("ABCD", *BANKS, Join(Player("E", team=1), at_lowest=True))
    assert (history.game.scores, throwers(history, 6)) == ({"A+C+E": 1500, "B+D": 0}, "BCDEBA")
    with pytest.raises(NotAllowed, match="already playing"):
        history.play(Join(Player("E", team=2)))


def test_a_change_of_player_keeps_the_team_and_the_rotation():
    history = played("ABCD", *FARKLES * 2, SetPlayer(0, Player("Z", "real"), 1))
    assert history.game.seat.player == Player("Z", "real", team=1)
    with pytest.raises(NotAllowed, match="taken"):
        history.play(SetPlayer(0, replace(history.game.seat.player, name="D"), 1))
