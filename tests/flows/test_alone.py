"""The ladder, the Challenge and practice."""

import json
from dataclasses import replace

from device.cli.main import main
from farkle import PRESETS, PlayerKind, Rules
from farkle.solo import CHALLENGE
from farkle.strategy.points import points_per_turn
from rig.driver import FARKLE, STRAIGHT, TRIPLES

QUICK = Rules(target=1500, final_round=False)
ANN = ">Change player; >Spell a name; spell Ann; roll"


def challenge(*turns):
    return "; ".join([*turns, *[FARKLE] * (10 - len(turns))])


def best_challenges(tmp_path, capsys):
    main(["stats", "--json", "--state", str(tmp_path / "state")])
    return {each["name"]: each["best_challenge"] for each in json.loads(capsys.readouterr().out)["players"]}


def test_one_player_leads_to_a_choice_and_roll_is_still_practice(switch_on):
    console = switch_on().do("1").says("Computer", "Challenge", "Practice")
    console.do("roll").shows(screen="handoff", scores={"Player 1": 0})


def test_holding_one_still_seats_seven(switch_on):
    switch_on().do("hold 1").shows(screen="start").says("7 players")


def test_the_ladder_offers_the_level_above_the_last_one_beaten_and_keeps_the_score(switch_on):
    console = switch_on(rules=QUICK).do("1; >Computer", ANN).says("Against Easy", "0-0")
    console.do("roll", STRAIGHT).says("3=Next level").do("3").says("Ann", "Against Casual")
    console.do("roll; dice 2 2 3 3 4 6 1 2 3 4 5 6; roll").shows(winner="Casual")
    console = switch_on(rules=QUICK).do("6; 1; >Computer").says("Ann", "Against Casual", "0-1")
    console.do(">Other levels").says("Easy 1-0", "Casual 0-1").do(">Expert")
    assert [seat.player.kind for seat in console.model.game.seats] == [PlayerKind.CONSOLE, PlayerKind.EXPERT]
    console.do(STRAIGHT, "6; 1; >Computer").says("Against Expert", "1-0")
    console.do(">Change player; >Ready-made names; >Mum").says("Against Easy", "0-0")


def test_the_challenge_is_the_same_whatever_the_house_rules(switch_on):
    console = switch_on("Ann", PRESETS["zilch"]).do("menu; >Players; >Ann; >Head start; 6; roll")
    head_start = console.model.game.seat.score
    console.do("menu; >End; >End the game; 6; 1; >Challenge; roll").shows(scores={"Ann": 0})
    console.do("menu; >Rules; >Choose a preset; >Simple; menu; bank")
    assert console.model.game.rules == replace(PRESETS["classic"], rounds=10, opening=0)
    console.do(challenge(), "roll").shows(scores={"Ann": 0})
    assert console.model.game.rules == CHALLENGE
    console.do("menu; >End; >End the game; 6; 1; roll").shows(scores={"Ann": head_start})
    assert head_start


def test_a_new_best_is_a_moment_and_goes_in_the_table(switch_on, tmp_path, capsys):
    console = switch_on().do("1; >Challenge", ANN, "roll", challenge(STRAIGHT))
    average = 50 * round(10 * points_per_turn(CHALLENGE) / 50)
    console.says("New best!", f"Good play makes {average}")
    assert console.model.cues[-1].words == "New best!"
    console.do("roll", challenge(STRAIGHT)).says("Challenge")
    assert "New best!" not in [*console.text, *(cue.words for cue in console.model.cues)]
    console.do("6; 1; >Challenge; >Change player; >Ready-made names; >Mum; roll", challenge(TRIPLES), "1")
    assert console.text[:8] == ["Ten best", "1/2", "1 Mum", "2500", "2 Ann", "1500", "2 Ann", "1500"]
    assert best_challenges(tmp_path, capsys) == {"Ann": 1500, "Mum": 2500}


def test_a_challenge_with_a_corrected_score_is_in_no_table(switch_on, tmp_path, capsys):
    console = switch_on().do("1; >Challenge; roll", FARKLE, "menu; >Scores; >Fix a score; 1; 6; roll", *[FARKLE] * 9)
    console.shows(screen="winner").do("1").says("No games yet")
    assert best_challenges(tmp_path, capsys) == {"Player 1": None}


def test_practice_keeps_the_fewest_turns_to_each_target(switch_on):
    console = switch_on("Ann", QUICK).do(FARKLE, STRAIGHT).says("In 2 turns")
    console.do("roll", FARKLE, FARKLE, STRAIGHT).says("In 3 turns, best 2")
    console.do("roll", STRAIGHT).says("New best!", "In 1 turn").do("menu; >Scores; >Records").says("Turns to 1500 1")
    assert "In 2 turns" in switch_on("Ann", replace(QUICK, target=3000)).do(STRAIGHT, STRAIGHT).text
