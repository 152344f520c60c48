"""Totals, and the chores of a large table, counted in presses."""

from collections import Counter
from random import Random

import pytest

from farkle import PlayerKind, Rules, best_pick, score
from rig.driver import FARKLE, STRAIGHT

TEN = "Ann,Bo,Cy,Di,Ed,Flo,Gus,Hal,Ida,Jo"
TWELVE = f"{TEN},Kit,Lu"
PAIR = "Ann:totals,Bo:totals"
BUTTONS = {1000: "6", 500: "5", 300: "4", 200: "3", 100: "2", 50: "1"}


def names(console):
    return [seat.name for seat in console.model.game.seats]


def kinds(console):
    return {seat.player.kind for seat in console.model.game.seats}


def presses_for(points):
    """As someone would who reads the panel: the largest amount that fits, each time."""
    if not points:
        return ["roll", "1"]
    presses = []
    for amount, button in BUTTONS.items():
        presses += [button] * (points // amount)
        points %= amount
    return [*presses, "bank"]


def ordinary_turn(random, least):
    """Keeps all that scores, and stops at 300 with fewer than four dice left."""
    points, left = 0, 6
    while points < least or left > 3:
        kept = best_pick([random.randint(1, 6) for _ in range(left)], Rules())
        if not kept:
            return 0
        points, left = points + score(kept, Rules()), left - len(kept) or 6
    return points


@pytest.mark.slow
def test_an_evening_of_totals_takes_at_most_three_and_a_half_presses_a_turn(switch_on):
    random, counts = Random(1), []
    console, paper = switch_on(",".join(f"{name}:totals" for name in TEN.split(","))), Counter()
    while console.model.playing:
        name = console.model.game.seat.name
        points = ordinary_turn(random, 300 if paper[name] else 500)
        paper[name] += points
        counts.append(len(presses := presses_for(points)))
        console.do(*presses)
    console.shows(screen="winner", scores=dict(paper))
    assert len(counts) > 100
    assert sum(counts) / len(counts) <= 3.5, sum(counts) / len(counts)


def test_the_panel_shows_what_each_button_adds(switch_on):
    console = switch_on(PAIR).says("50 100 200 300 500 1k", "Roll=farkle")
    console.do("6; 3; 1").says("+1250", "Makes 1250", "50 100 200 300 500 1k").shows(screen="turn", turn=1250, dice=[])


def test_a_wrong_amount_is_taken_back_by_holding_its_button(switch_on):
    console = switch_on(PAIR).do("6; 3; 1; wait 1; down 3; wait 2; up 3").says("Removed a 200").shows(turn=1050)
    console.do("hold 4").says("Entry cleared").shows(turn=0, player="Ann")


def test_undo_gives_a_banked_total_back_to_be_mended(switch_on):
    console = switch_on(PAIR).do("5; 4; 1; bank; bank").says("Ann banked 850")
    console.do("1").shows(player="Ann", turn=850).do("2; bank").shows(scores={"Ann": 950, "Bo": 0})


def test_a_total_below_the_opening_or_past_an_exact_finish_is_refused(switch_on):
    console = switch_on(PAIR, Rules(target=1000, exact_finish=True)).do("4; bank").says("Need 200 more")
    assert console.board.leds()[7] == 0
    console.do("6").says("Too many").do("bank").says("300 too many").shows(player="Ann")
    console.do("hold 1; 6").says("Bank to win")


def test_a_farkle_is_asked_about_and_drops_what_was_entered(switch_on):
    console = switch_on(PAIR).do("6; roll; bank").shows(turn=1000)
    console.do("roll; 1").shows(player="Bo", turn=0, scores={"Ann": 0, "Bo": 0})


def test_totals_mix_with_every_other_kind_and_survive_the_power(switch_on):
    switch_on("Ann:totals,Bo,Cy:real,Di:easy").do("6; bank", STRAIGHT, "5; 5; 5; bank")
    scores = switch_on().do("wait 3").shows(player="Ann").says("1k").report()["scores"]
    assert [scores[name] for name in ("Ann", "Bo", "Cy")] == [1000, 1500, 500]


@pytest.mark.parametrize(("kind", "turn"), [("real", "5; 5; 5; bank"), ("totals", "5; bank")])
def test_one_hold_shows_all_the_standings_and_uses_up_no_press(switch_on, kind, turn):
    console = switch_on(",".join(f"{name}:{kind}" for name in TEN.split(",")), Rules(opening=0)).do(turn)
    console.says("Ann leads: 500").do("hold 2").says("1 Ann 500").do("wait 8").says("2 Jo 0")
    console.do("wait 4").shows(screen="handoff", turn=0)
    assert console.do("hold 2", turn).report()["scores"]["Bo"] == 500


def test_the_hand_off_after_a_real_farkle_says_who_leads(switch_on):
    switch_on("Ann:real,Bo:real").do("5; 5; 5; bank; roll; 1; wait 4").says("Ann leads", "Bank=undo")


def test_holding_on_after_removing_a_die_only_clears(switch_on):
    switch_on("Ann:real,Bo").do("3; 3; hold 3").says("Entry cleared").shows(screen="handoff")


SITUATIONS = {
    "nobody has thrown": "",
    "after a win": f"{STRAIGHT}; menu; >End; >Finish now; 6",
    "on the start screen": f"{FARKLE}; menu; >End; >End the game; 6",
}


def at_the_players(switch_on, situation):
    """Two presses in, with the order that the next game would have had."""
    order = TWELVE.split(",")
    console = switch_on(TWELVE).do(SITUATIONS[situation], "menu; >Players").shows(screen="players")
    return console, order[1:] + order[:1] if situation == "after a win" else order


@pytest.mark.parametrize("situation", SITUATIONS)
def test_the_farthest_move_takes_nine_presses(switch_on, situation):
    console, order = at_the_players(switch_on, situation)
    assert 2 + console.presses(f">{order[11]}; >Move seat; >{order[1]}") <= 9
    console.shows(screen="handoff").says("Now in seat 2")
    assert names(console) == [order[0], order[11], *order[1:11]]


@pytest.mark.parametrize("situation", SITUATIONS)
def test_the_last_seat_starts_in_five_presses(switch_on, situation):
    console, order = at_the_players(switch_on, situation)
    console.do("2; roll; 6").shows(screen="handoff", player=order[11])
    assert names(console) == [order[11], *order[:11]]


@pytest.mark.parametrize("situation", SITUATIONS)
def test_everyone_gets_totals_in_seven_presses_and_keeps_them(switch_on, situation):
    console, _ = at_the_players(switch_on, situation)
    assert 2 + console.presses(">All dice; >Totals") <= 7
    assert kinds(console.shows(screen="handoff")) == {PlayerKind.TOTALS}
    assert {person.player.kind for person in switch_on().model.people.values()} == {PlayerKind.TOTALS}


def test_the_lot_falls_on_everyone_but_those_who_sit_out(switch_on):
    console = switch_on("Ann,Bo,Cy,Di").do("menu; >Players; >Cy; >Sit out")
    starters = {
        console.do("menu; >Players; >Who starts; >Draw lot").says("Starts, by lot").report()["player"]
        for _ in range(15)
    }
    assert starters == {"Ann", "Bo", "Di"}
    assert "".join(names(console)) in "AnnBoCyDi" * 2


def test_once_somebody_has_thrown_the_seats_stay_but_the_dice_can_change(switch_on):
    console = switch_on("Ann,Bo,Cy:easy").do(STRAIGHT, "menu; >Players; >Who starts")
    console.shows(screen="players").says("Finish or end this game first")
    console.do(">All dice; >Real dice").shows(screen="handoff", scores={"Ann": 1500, "Bo": 0, "Cy": 0})
    assert kinds(console) == {PlayerKind.REAL, PlayerKind.EASY}


def test_the_game_before_can_still_be_reopened_after_a_move(switch_on):
    console, _ = at_the_players(switch_on, "after a win")
    console.do(">Who starts; >Cy; bank; 1").shows(screen="winner", winner="Ann")


def test_a_head_start_is_shown_and_remembered_and_is_no_turn(switch_on):
    console = switch_on("Ann,Bo").do("menu; >Players; >Bo; >Head start; 6; roll; menu; >Scores; >This game")
    console.says("Bo +1000").shows(scores={"Ann": 0, "Bo": 1000})
    console.do("menu; bank", FARKLE, STRAIGHT, "menu; >End; >Finish now; 6")
    console = switch_on().do("roll").shows(scores={"Ann": 0, "Bo": 1000})
    assert {record.name: record.tally.best_turn for record in console.model.records.players}["Bo"] == 1500


def test_a_head_start_for_someone_who_has_played_waits(switch_on):
    console = switch_on("Ann,Bo").do(STRAIGHT, "menu; >Players; >Ann; >Head start; 6; roll")
    console.says("From the next game").shows(scores={"Ann": 1500, "Bo": 0})
