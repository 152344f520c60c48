import pytest

from farkle import History, Join, Player, RealBank, SetPlayer, SetPresence, SetScore, new_game
from farkle.seat import Presence
from farkle.tally import tallies

BANKS = {500: (5, 5, 5), 600: (6, 6, 6), 3000: (2,) * 6}


@pytest.mark.parametrize(
    ("banks", "corrected_to", "best_turn", "banked"),
    [
        ([500, 3000], 800, 500, 800),
        ([3000, 600], 900, 600, 900),
        ([3000, 600], 3500, 3000, 3500),
        ([600, 3000, 500], 0, 0, 0),
        ([600, 500], 300, 300, 300),
        ([500], 3000, 500, 500),
    ],
)
def test_a_correction_comes_off_the_bank_that_it_puts_right(banks, corrected_to, best_turn, banked):
    actions = [*(RealBank(BANKS[points]) for points in banks), SetScore(0, corrected_to)]
    (tally,) = tallies(History.replay(new_game([Player("Ann", "real")]), actions))
    assert tally.best_turn == best_turn
    assert tally.banked == banked
    assert tally.turns == len(banks)


def test_a_person_has_one_seat_whatever_their_name():
    left = History(new_game([Player("Jon", person=1), "Bo"])).play(SetPresence(0, Presence.LEFT))
    assert [seat.name for seat in left.play(Join(Player("John", person=1))).game.seats] == ["John", "Bo"]
    another = left.play(Join(Player("Jon", person=2))).play(SetPlayer(2, Player("Jon", coach=True, person=2)))
    assert [seat.player.person for seat in another.game.seats] == [1, None, 2]
