"""The panel, the scoreboard and speech all say where the game stands."""

import re
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from device.graphics.picture import Die, strings
from device.locale import languages, translate
from device.ui import outputs
from device.web.standings import standings
from farkle import PRESETS, Rules, SetScore
from farkle.words import _
from rig.driver import FARKLE, STRAIGHT
from tests.device.test_layout import faults
from tests.farkle.brute_force import random_variant
from tests.saves.folders import farkle
from tests.seeds import seeds

REAL = "Ann:real,Bo:real,Cy:real"
SHORT = Rules(target=1500)
HINTS = "menu; >Players; >Bo; >Help; >hints; menu; bank"


def figures(console):
    return [figure["text"] for figure in standings(console.model)["figures"]]


def play_a_turn(console, rng):
    """A bold one, to reach the end of a game. Ties are made by correction."""
    number = console.model.game.turns_played
    while console.model.playing and (game := console.model.game).turns_played == number:
        if console.report()["screen"] == "piggyback":
            console.do("6")
        elif game.seat.player.kind == "totals":
            console.do(rng.choice(["5; bank", "6; bank", "roll; 1"]))
            console.do("roll; 1" if console.model.entry else "")
        elif game.seat.player.kind == "real":
            console.do(*(str(rng.choice([1, 1, 5, 2, 3, 4, 6])) for _ in game.turn.in_play))
            for button in ("bank", "roll"):
                if console.model.entry:
                    console.do(button, "1" if console.report()["screen"] == "question" else "")
                    console.do("1" if console.model.screens else "")
        elif not game.turn.throw:
            console.do("roll")
        else:
            console.do(*(str(at + 1) for at in game.turn.positions(game.picks[0].faces)), "bank")
            console.do("roll" if console.model.pick else "")


def assert_it_says_where_the_game_stands(model):
    game = model.game
    phase = _("PLAY-OFF") if game.play_off else _("LAST ROUND") if game.rules.rounds else _("FINAL ROUND")
    for language, large in product(languages(), (False, True)):
        styled = replace(model, notice=None, settings=replace(model.settings, language=language, large_print=large))
        said = " ".join(strings(outputs.picture(styled)))
        assert game.seat.name in said
        assert (translate(phase, language) in said) == game.in_final_round, said
        assert list(faults(styled)) == []


@pytest.mark.parametrize("seed", seeds(1, 30))
def test_every_hand_off_names_who_is_up_and_any_last_turns(switch_on, seed):
    rng = Random(seed)
    fixed = {"target": 1000, "opening": rng.choice([0, 300]), "turn_minimum": 0, "piggyback": seed % 2 == 0}
    rules = random_variant(rng, **fixed, ties="play_off")
    console = switch_on("Maximilianus,Bartholomeus:real,Wilhelmina Z,Bonaventurey:totals", rules, seed=seed)
    for _turn in range(24):
        if not console.model.playing:
            console.do("roll")
        if console.model.game.in_final_round and not console.model.game.rules.exact_finish and rng.random() < 0.7:
            game = console.model.game
            level = SetScore(rng.choice(game.present), max(0, *game.scores.values()))
            console.console.model = replace(console.model, history=console.model.history.play(level))
        for wait in (0, 3) if console.model.playing else ():
            assert_it_says_where_the_game_stands(console.do(f"wait {wait}").model)
        play_a_turn(console, rng)


def test_a_play_off_that_begins_on_a_farkle_is_announced(switch_on):
    console = switch_on(REAL, Rules(target=1000, ties="play_off")).do("2; 2; 2; 2; bank; 3; 3; 3; 3; bank; roll; 1")
    console.says("PLAY-OFF", "Cy: FARKLE!", "Ann needs 50")
    words = standings(console.model)["words"]
    assert (words["phase"], words["who"]) == ("Turn over", "Cy")
    assert figures(console) == ["Farkle!", "Play-off: Ann is next"]
    console.do("wait 3").shows(screen="farkle").says("PLAY-OFF Ann", "Needs 50 to lead", "Enter dice", "Bank=undo")
    words = standings(console.model)["words"]
    assert (words["phase"], words["who"]) == ("Play-off", "Ann")


def test_once_a_farkle_is_seen_the_next_player_leads_and_the_dice_stay(switch_on):
    console = switch_on("Ann,Bo").do(STRAIGHT, FARKLE)
    assert console.text[:3] == ["Bo", "0", "FARKLE!"]
    console.do("wait 2").shows(screen="farkle", dice=[2, 2, 3, 3, 4, 6])
    assert console.text == ["Ann", "1500", "Roll=throw", "Roll+Bank=menu"]
    assert console.do("menu; bank").text[0] == "Ann"


def test_a_tie_is_explained(switch_on):
    console = switch_on("Ann,Bo", SHORT).do(STRAIGHT, STRAIGHT).says("Ann", "Tied, but there first")
    assert figures(console) == ["1,500 points", "Wins the tie, by reaching that score first"]
    assert "Tied" not in " ".join(switch_on("Ann,Bo", SHORT).do(STRAIGHT, FARKLE).text)


def test_a_leader_by_correction_is_told_so(switch_on):
    console = switch_on("Ann,Bo", SHORT).do(STRAIGHT, "menu; >Scores; >Fix a score; >Bo; 6; 6; roll; wait 3")
    assert "Needs" not in " ".join(console.says("FINAL ROUND", "Leading").text)


def test_a_low_exact_target_does_not_hide_the_opening(switch_on):
    console = switch_on("Ann", Rules(target=1000, exact_finish=True)).says("Exactly 1000", "Needs 500 to open")
    console.do("dice 1 6 6 6 2 3; roll; 1").says("500 to open").do("2; 3; 4").says("300 to go")


@pytest.mark.parametrize("large", ["", "menu; >Setup; >Large print; menu; bank"])
def test_a_hint_does_not_hide_the_score_to_beat(switch_on, large):
    console = switch_on("Ann,Bo", SHORT).do(HINTS, large, STRAIGHT, "dice 1 1 2 2 3 3; roll")
    console.says("Needs 1550", "three pairs: 1500")


def test_the_scoreboard_says_too_many_and_on_target(switch_on):
    console = switch_on("Ann", Rules(target=1600, exact_finish=True)).do(STRAIGHT, "dice 1 5 2 3 4 4; roll; 1")
    assert figures(console) == ["On target", "100 at stake", "Bank to win"]
    assert figures(console.do("2"))[0] == "Too many points!"


def test_finish_now_names_the_points_at_stake(switch_on):
    console = switch_on("Ann,Bo").do(STRAIGHT, "dice 1 5 2 3 4 4; roll; 1; menu; >End; >Finish now")
    console.says("Ann wins", "lose the 100 at stake")


def test_speech_calls_the_turn_the_throw_the_stake_and_the_result(switch_on):
    console = switch_on("Ann,Bo", SHORT)

    def said(script):
        return standings(console.do(script).model)["sentences"]

    assert said("") == ["Ann to play, on 0", "Needs 500 to open"]
    assert said(STRAIGHT) == ["Ann banked 1,500", "Final round", "Bo to play, on 0", "Needs 1,550 to win"]
    throw = "Dice from the left: 1, 5, 2, 3, 4, 4"
    assert said("dice 1 5 2 3 4 4; roll") == [throw, "0 at stake"]
    assert said("1") == [throw, "Picked: 1", "100 at stake", "8% risk with 5 dice", "100: Bank loses"]
    assert said("dice 2 2 3 3 4; roll")[-2:] == ["Ann wins with 1,500", "Final scores: Ann 1,500, Bo 0"]


def test_a_declined_piggyback_stays_declined(switch_on):
    console = switch_on("Ann:real,Bo:real", Rules(target=1000, piggyback=True, opening=0))
    console.do("6; 6; 6; bank; 6; menu; >Players; >Bo; >Help; >coach; menu; bank").shows(screen="handoff")
    console.do("bank; 1").shows(screen="handoff")


def test_someone_can_join_beside_a_seat_named_like_an_unnamed_one(switch_on):
    console = switch_on("player 1,PLAYER 2").do("menu; >Players; >Add a player; >Ready-made names; 1")
    assert list(console.report()["scores"]) == ["player 1", "PLAYER 2", "Mum"]


@pytest.mark.parametrize("slip", ["5; hold 5", "5; 5; 5; bank; bank; 1; hold 5"])
def test_dice_entered_and_taken_back_leave_the_way_to_the_game_before(switch_on, slip):
    console = switch_on("Ann:real", Rules(target=600)).do("6; 6; 6; bank; roll", slip, "bank")
    console.says("Back to last game?").do("1").shows(winner="Ann")


def test_editors_strike_out_the_keys_that_have_no_effect(switch_on):
    console = switch_on(rules=replace(PRESETS["classic"], rounds=5)).do("menu; >Rules; >Winning")
    assert outputs.screen(console.model).content(console.model).struck == [0, 1]
    console.do(">Final round").says("No effect with", "Rounds: 5")


def test_after_a_real_farkle_the_next_name_stands_over_none_of_its_dice(switch_on):
    console = switch_on("Ann:real,Bo:real").do("4; 4; 4; roll; roll; 1").shows(dice=[4, 4, 4])
    assert (console.text[0], standings(console.model)["words"]["who"]) == ("Ann", "Ann")
    board = standings(console.do("wait 3").shows(dice=[]).model)
    assert (board["words"]["who"], any(die["face"] for die in board["dice"])) == ("Bo", False)
    assert not any(isinstance(mark, Die) and mark.face for mark in outputs.picture(console.model))


def test_a_total_that_would_lose_says_so_on_the_panel(switch_on):
    console = switch_on("Ann:totals,Bo:totals", Rules(target=1000)).do("6; bank; wait 3; 6").says("+1000", "Bank loses")
    assert "Bank loses" not in console.do("1").says("Makes 1050").text


@pytest.mark.parametrize(("held", "left"), [(4, 300), (1, 550), (5, 100)])
def test_a_hold_takes_its_points_off_a_total_that_was_undone(switch_on, held, left):
    console = switch_on("Ann:totals,Bo:totals").do("4; 4; bank; bank; 1").says("+600", "Hold=remove")
    console.do(f"wait 1; down {held}; wait 2; up {held}; wait 3").says(f"+{left}")


@pytest.mark.parametrize("kind", ["totals", "real", "console"])
@pytest.mark.parametrize(
    "way", ["6; bank; menu; >Players; >Add a player", "menu; >Players; >Choose players; >Add a player"]
)
def test_a_newcomer_gets_the_tables_kind_of_dice(switch_on, way, kind):
    console = switch_on(f"Ann:totals,Bo:{kind},Cy:{kind},Hal:easy,Sal:easy,Val:easy").do(
        way, ">Spell a name; spell Di; roll"
    )
    console.do("1")  # the first answer starts at 0, or starts the game
    assert [seat.player.kind for seat in console.model.game.seats if seat.name == "Di"] == [kind]


@pytest.mark.parametrize(("answer", "start"), [("1", 1000), ("2", 2000)])
def test_joining_offers_the_scores_that_it_gives(switch_on, answer, start):
    switch_on("Di").do("menu; >Players; >Di; >Head start; 6; roll")
    console = switch_on("Ann:totals,Bo:totals").do("6; 6; bank; 6; 6; bank; menu; >Players; >Add a player; >Di")
    assert console.says("Start at 1000", "Start at 2000").do(answer).report()["scores"]["Di"] == start


def test_equal_scores_share_a_rank(switch_on):
    console = switch_on("Ann:totals,Bo,Cy,Di").do("6; bank; 1")
    console.says("1 Ann 1000", "2 Bo 0", "2 Cy 0", "2 Di 0")


def test_the_tally_says_level_only_when_everyone_is(switch_on):
    rules, win = Rules(target=500, final_round=False), "5; bank"
    console = (
        switch_on("Ann:totals,Bo:totals,Cy:totals,Di:totals", rules).do(win, "roll", win).says("2 lead with 1 each")
    )
    console.do("roll", win).says("3 lead with 1 each").do("roll", win).says("Level at 1 each")


def test_the_tally_names_a_numbered_player_in_the_consoles_language(switch_on):
    console = switch_on(rules=Rules(target=1500, final_round=False), language="de")
    said = " ".join(console.do("2; roll", STRAIGHT, "roll", FARKLE, STRAIGHT).text)
    assert re.search(r"Spieler 1\D+2\D+0", said)
    assert "Player" not in " ".join(console.do("menu; >Scores; >Tonight").says("Spieler 2").text)


@pytest.mark.parametrize(("total", "average"), [("6; 6; 3; 1", 563), ("5; 3; 1", 188)])
def test_an_average_of_a_half_is_rounded_up_everywhere(switch_on, tmp_path, total, average):
    console = switch_on("Ann:totals,Bo:totals", Rules(rounds=4)).do(total, "bank", *["roll; 1"] * 7)
    assert standings(console.model)["tables"][0]["places"][0]["cells"][-1] == str(average)
    console.do("menu; >Scores; >Tonight").says(str(average))
    assert f" {average} " in farkle("stats", "--state", tmp_path / "state").out
