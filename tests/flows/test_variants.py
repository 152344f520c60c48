"""The rules that no preset uses, at the table, with the console's dice and with real ones."""

from dataclasses import replace
from random import Random

import pytest

from device.ui import outputs
from device.ui.content import drawn
from device.web.speech import sentences
from farkle import Rules
from rig.driver import FARKLE, STRAIGHT, TRIPLES
from tests.farkle.brute_force import random_sheet, random_variant
from tests.layout import layout_faults

EXACT = Rules(target=1600, exact_finish=True, turn_minimum=300)
REAL_STRAIGHT = "1; 2; 3; 4; 5; 6; bank"


def test_five_dice_leave_the_sixth_place_empty(switch_on):
    console = switch_on("Ann", Rules(dice=5)).do("dice 1 1 1 5 5; roll").shows(dice=[1, 1, 1, 5, 5])
    console.do("6").says("No die there").do("1; 2; 3; 4; 5").says("Hot dice", "8% risk")
    console.do("dice 2 2 2 3 4; roll; 1; 2; 3")
    switch_on().shows(dice=[2, 2, 2, 3, 4]).do("1; 2; 3; bank").shows(scores={"Ann": 600})


def test_with_five_real_dice_the_sixth_button_enters_a_6(switch_on):
    console = switch_on("Gran:real", Rules(dice=5, no_score=500)).do("6; 6; 6; 6; 6; 6").says("Only 5 dice left")
    console.do("roll").says("Throw 5").shows(turn=2000).do("roll").says("Farkle").do("1").shows(screen="farkle")


def test_five_dice_that_score_only_together(switch_on):
    switch_on("Ann", Rules(dice=5, combinations={"22334": 300})).do("dice 2 2 3 3 4; roll; roll").says("Pick all five")


def test_an_own_row_pays_with_either_dice(switch_on):
    console = switch_on("Ann,Gran:real", Rules(opening=0, combinations={"23": 250}))
    console.do("dice 2 2 3 4 4 6; roll; 1; 3; bank; 3; 2; bank").shows(scores={"Ann": 250, "Gran": 250})


def test_the_panel_shows_the_round_and_the_last_one_ends_the_game(switch_on):
    console = switch_on("Ann,Gran:real", Rules(rounds=2, target=500)).says("Round", "1/2")
    console.do("dice 1 2 3 4 5 6; roll").says("Round 1/2").do("1; 2; 3; 4; 5; 6; bank").says("1/2", "Ann banked 1500")
    console.do("6; 6; 6; bank").says("LAST ROUND", "Leading").do(FARKLE)
    switch_on().do("1").says("Needs 950").do("2; 3; 4; 5; 6; bank").says("WINNER!", "Gran")


def test_with_equal_turns_the_last_seat_wins_at_once(switch_on):
    switch_on("Ann,Bo", Rules(target=1500, equal_turns=True)).do(FARKLE, STRAIGHT).says("WINNER!", "Bo")


def test_a_play_off_with_both_kinds_of_dice_survives_a_restart(switch_on):
    console = switch_on("Ann,Bo,Gran:real", Rules(target=1500, ties="play_off")).do(STRAIGHT, FARKLE, REAL_STRAIGHT)
    console.says("PLAY-OFF").shows(player="Ann").do(FARKLE).shows(player="Gran").do("roll; 1").says("PLAY-OFF", "Ann")
    switch_on().do(TRIPLES).says("Needs 2550").do(REAL_STRAIGHT).says("WINNER!", "Ann")


def test_an_exact_finish_refuses_too_much_and_wins_below_the_minimum(switch_on):
    console = switch_on("Ann,Bo", EXACT).do(STRAIGHT, STRAIGHT).says("Needs exactly 100")
    console.do("dice 1 5 2 3 3 4; roll").says("100 to go").do("1; 2").says("Too many")
    console.do("bank").says("50 too many").do("2").says("Bank to win")
    assert console.board.leds()[6:] == [False, True]
    console.do("roll").says("Right on target").do("bank").says("WINNER!").shows(scores={"Ann": 1600, "Bo": 1500})


def test_a_throw_that_can_only_pass_the_target_loses_the_turn(switch_on):
    console = switch_on("Ann,Bo", EXACT).do(STRAIGHT, STRAIGHT, "dice 5 2 2 3 3 4; roll; 1")
    console.says("40% risk")  # no 5 in five
    console.do("dice 1 2 2 2 4; roll").says("TOO MANY!", "Bo needs 100").shows(screen="farkle", player="Bo")


def test_an_exact_finish_with_real_dice(switch_on):
    console = switch_on("Gran:real", EXACT).do(REAL_STRAIGHT, "2; 2; 2; roll").says("100 too many")
    console.do("3; 4; 6; roll").says("Too many points").do("1").shows(screen="farkle")
    console.do("1; 1; 1; 5; 5; 5; bank").says("Keep 1?").do("1").says("WINNER!")


@pytest.mark.parametrize(
    ("bonus", "answer", "screen"), [(50, 1, "turn"), (50, 2, "farkle"), (100, 1, "winner"), (150, 1, "farkle")]
)
def test_the_no_score_bonus_near_an_exact_finish(switch_on, bonus, answer, screen):
    switch_on("Gran:real", replace(EXACT, no_score=bonus)).do(REAL_STRAIGHT, f"roll; {answer}").shows(screen=screen)


def test_a_correction_cannot_pass_an_exact_target(switch_on):
    switch_on("Ann,Bo", EXACT).do("menu; >Scores; >Fix a score; >Bo; 6; 6; roll").says("WINNER!").shows(
        scores={"Ann": 0, "Bo": 1600}
    )


def test_a_penalty_wipes_the_score_and_no_more(switch_on):
    console = switch_on("Ann", Rules(three_farkles=100_000, stop_at_zero=True)).do(STRAIGHT, FARKLE, FARKLE, FARKLE)
    console.says("3 FARKLES -1500").shows(scores={"Ann": 0})


@pytest.mark.parametrize("player", ["Ann", "Gran:real"])
def test_a_die_added_to_a_triple_scores_and_lowers_the_risk(switch_on, player):
    console = switch_on(player, Rules(add_to_triple=True, kinds="double"))
    console.do("dice 4 4 4 2 3 6; roll; 1; 2; 3" if player == "Ann" else "4; 4; 4").says("11% risk")  # 24 of 216
    console.do("dice 4 2 3; roll" if player == "Ann" else "roll")
    console = switch_on().do("4").says("25% risk")
    assert console.model.cues[-1].words == "four 4s"
    console.do("bank")
    assert switch_on().model.game.seat.score == 800


def test_hints_and_the_whole_throw_offer_add_to_a_triple(switch_on):
    console = switch_on("Ann,Gran:real", Rules(add_to_triple=True)).do(
        "menu; >Players; >Ann; >Help; >hints; menu; bank"
    )
    console.do("dice 4 4 4 2 3 6; roll; 1; 2; 3; dice 2 4 3; roll").says(f"{drawn([4])} scores 600")
    console.do("5; bank")
    console.do("2; 2; 2; roll; 6; 2; 3; bank").says("Keep 2?", "For 800")


def test_a_triple_waits_for_its_confirmation(switch_on):
    console = switch_on("Ann,Gran:real", Rules(confirm_triples=True, opening=0))
    console.do("dice 6 6 6 2 3 4; roll; 1; 2; 3; wait 2").says(f"Needs {drawn([1])}/{drawn([5])}")
    assert console.board.leds()[6:] == [True, False]
    console.do("bank").says("Confirm it first").do("dice 5 2 3; roll; 4; bank")
    console.do("6; 6; 6; bank").says("Confirm it first").do("1; bank").shows(scores={"Ann": 650, "Gran": 700})


def test_a_whole_throw_is_offered_a_bank_that_needs_no_confirming(switch_on):
    console = switch_on("Gran:real", Rules(confirm_triples=True, opening=0)).do("5; 5; 5; 2; 3; 4; bank")
    console.says("Keep 5 5?").do("1").shows(scores={"Gran": 100})


def test_keeping_all_with_either_dice(switch_on):
    console = switch_on("Ann,Gran:real", Rules(keep_all=True, opening=0)).do("dice 1 5 2 3 3 4; roll; 1")
    assert "More dice score" in sentences(console.says("Pick more").model)
    console.do("roll").says("More dice score").do("2; bank")
    console.do("menu; >Players; >Gran; >Help; >coach; menu; bank; 1; 5; 2; 3; 3; 6; roll").says("Keep 1 5?")


@pytest.mark.parametrize(
    ("second", "bank"), [("Bo", STRAIGHT), ("Bo:real", REAL_STRAIGHT), ("Bo:totals", "5; 6; bank")]
)
@pytest.mark.parametrize(("first", "opening"), [("Ann", STRAIGHT), ("Ann:totals", "5; 6; bank")])
def test_a_knock_back_is_shown_and_can_be_undone(switch_on, first, opening, second, bank):
    console = switch_on(f"{first},{second}", Rules(knock_back=True)).do(opening, bank, "wait 3").says("Ann back to 0")
    assert "Ann is knocked back to 0" in sentences(console.model)
    switch_on().shows(scores={"Ann": 0, "Bo": 1500}).do("bank; 1").shows(scores={"Ann": 1500, "Bo": 0})


@pytest.mark.parametrize(("player", "throw"), [("Bo", "roll"), ("Bo:real", "2; 2; 3; 2; 2; 4; roll"), ("Bo:easy", "")])
def test_a_winning_throw_wins_from_behind(switch_on, player, throw):
    console = switch_on(f"Ann,{player}", Rules(outright_win=["2222"], exact_finish=True))
    console.do(STRAIGHT.replace("; roll", " 2 2 3 2 2 4; roll"), throw, "wait 15").says(
        "WINNER!", "Bo", "Threw 2-2-2-2"
    )
    switch_on().shows(screen="winner", scores={"Ann": 1500, "Bo": 0}).says("Bo")


def test_the_buttons_that_add_up_a_total_are_no_winning_throw(switch_on):
    console = switch_on("Ann:totals", Rules(outright_win=["2222"], opening=0)).do("2; 2; 2; 2").says("Makes 400")
    console.do("bank").shows(scores={"Ann": 400})


def test_a_winning_throw_can_be_removed(switch_on):
    switch_on("Ann", config_rules=Rules(outright_win=["111111", "2222"])).do(
        "menu; >Rules; >Winning; >Outright win; >2-2-2-2; >Remove the row"
    )
    assert switch_on(config_rules=Rules(outright_win=["111111", "2222"])).model.game.rules.outright_win == ("111111",)


def test_a_new_leader_has_to_defend(switch_on):
    console = switch_on("Ann,Gran:real", Rules(target=1500, defend_lead=True)).do(STRAIGHT, "wait 5").says("to lead")
    console.do("2; 2; 2; 3; 3; 3; bank; wait 5").says("Gran leads: play on", "Needs 1050 to lead")
    switch_on().do(STRAIGHT).shows(player="Gran").do("roll; 1; wait 15").says("WINNER!", "Ann")


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("make", [random_variant, random_sheet])
@pytest.mark.slow
def test_people_and_a_computer_finish_under_random_variants(switch_on, make, seed):
    rng = Random(seed)
    rules = make(rng, target=1000, opening=0, single_one=100, single_five=50)
    console = switch_on("Ann,Gran:real,Hal:easy", rules, seed=seed)
    for _ in range(400):
        game, screen = console.model.game, console.report()["screen"]
        assert not layout_faults(outputs.picture(console.model))
        if game.is_over:
            break
        if game.seat.player.kind.is_computer:
            console.wait(5000)
        elif screen in ("question", "piggyback"):
            console.do("1")
        elif game.seat.player.kind == "real":  # enters the whole throw, and takes what is offered
            missing = () if console.model.entry else game.turn.in_play
            console.do(*(str(rng.randint(1, 6)) for _ in missing), rng.choice(["roll", "bank"]))
        elif game.picks:
            wanted = set(game.turn.positions(game.picks[0][0])) ^ set(console.model.pick)
            console.do(*(str(position + 1) for position in wanted), rng.choice(["roll", "bank"]))
        else:
            console.do("roll")
    assert console.do("wait 3").shows(screen="winner").model.history == switch_on().model.history
