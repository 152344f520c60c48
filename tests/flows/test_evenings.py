"""Where one evening ends and the next begins. Switching on again stands for a pulled plug."""

import json

import pytest

from device.state.messages import ClockReport
from device.web.standings import standings as scoreboard
from farkle import Rules
from rig.driver import FARKLE, STRAIGHT
from tests.saves.folders import exported, farkle

SUDDEN = Rules(target=1500, final_round=False)
GAME = f"roll; {STRAIGHT}"
OFF, SCORES, BACK = "menu; >End; >Power off; 6", "menu; >Scores", "menu; bank"
HOUR, NOON = 3600, 1_800_000_000


def evenings(state):
    """Of the finished games. A guess has a question mark."""
    games = (game for game in exported(state) if game["state"] == "finished")
    return " ".join(f"{game['evening']}{'?' * game['evening_is_guess']}" for game in games)


@pytest.fixture
def cut(switch_on):
    switch_on("Ann,Bo", SUDDEN).do(STRAIGHT)
    return lambda: switch_on(None, SUDDEN)


@pytest.mark.parametrize("left", ["", "6", "roll", f"roll; {FARKLE}"], ids=["won", "put away", "dealt", "in progress"])
def test_power_off_ends_the_evening_and_a_game_belongs_to_the_one_in_which_it_ends(switch_on, state, left):
    switch_on("Ann,Bo", SUDDEN).do(STRAIGHT, left, OFF)
    switch_on().do(OFF), switch_on()  # an evening in which nobody plays takes no number
    console = switch_on(None, SUDDEN)
    console.do("" if console.model.playing else "roll", STRAIGHT)
    assert (evenings(state), console.model.rankings.evening.games) == ("1 2", 1)
    assert "Same evening" not in " ".join(console.text)


def test_a_game_with_no_winner_is_listed_under_the_evening_in_which_it_was_ended(switch_on, state):
    switch_on("Ann,Bo", SUDDEN).do(STRAIGHT, "roll", FARKLE, OFF)
    switch_on().do("menu; >End; >End the game; 6")
    switch_on().do(SCORES, ">Past games; >Evening 2").says("No winner")


@pytest.mark.parametrize(("seconds", "expected"), [(6 * HOUR - 10, "1 1"), (6 * HOUR, "1 2")])
def test_six_hours_with_no_press_end_the_evening(switch_on, state, seconds, expected):
    switch_on("Ann,Bo", SUDDEN).do(STRAIGHT, "roll", FARKLE, f"wait {seconds}; 1", STRAIGHT)
    assert evenings(state) == expected


def test_a_cut_holds_up_no_move_and_the_tally_waits_for_the_answer(cut, state):
    console = cut().do("roll").shows(screen="handoff").do(STRAIGHT, GAME).says("Same evening? Press 3")
    assert not {"Level", "leads"} & set(" ".join(console.text).split())
    assert scoreboard(console.model)["tables"][0]["title"] == "Since power-on"
    stats = farkle("stats", "--evening", "--json", "--state", state)
    assert (evenings(state), json.loads(stats.out)["evening_is_guess"]) == ("1 2? 2?", True)
    console.do("3; >Same evening").says("Ann leads 2 to 1").do(GAME).says("Level at 2 each")
    assert evenings(state) == "1 1 1 1"


def test_large_print_asks_too(switch_on):
    switch_on("Ann,Bo", SUDDEN).do(STRAIGHT)
    switch_on(None, SUDDEN, large_print=True).do(GAME).says("3=Same evening?")


@pytest.mark.parametrize(("answer", "expected"), [("Same evening", "1 1"), ("New evening", "1 2")])
@pytest.mark.parametrize("before", ["", "roll", f"roll; {FARKLE}"], ids=["at once", "dealt", "thrown"])
def test_tonight_asks_first_and_only_once(cut, state, before, answer, expected):
    console = cut().do(before, SCORES, ">Tonight").shows(screen="question").do(f">{answer}").says("Tonight")
    console.do(BACK, "" if console.model.playing else "roll", STRAIGHT, SCORES, ">Tonight").shows(screen="ranking")
    assert evenings(state) == expected


def test_a_question_that_was_never_answered_waits_in_past_games(cut, state):
    cut().do(GAME, OFF)
    console = cut().do(GAME, SCORES, ">Past games").says("Evening 2?")
    assert evenings(state) == "1 2? 3"
    console.do(">Evening 2?; >Keep apart; 6")
    assert evenings(state) == "1 2 3"


def test_an_answer_about_the_second_cut_does_not_settle_the_first(cut, state):
    cut().do(GAME)
    console = cut().do(GAME, "3; >Same evening").says("Same evening? Press 3")
    console.do("3").says("Also 2 games ago").do(">Same evening").says("Ann leads 2 to 1")
    assert evenings(state) == "1 1 1"


@pytest.mark.parametrize(("off_for", "expected"), [(60, "1 1"), (6 * HOUR - 60, "1 1"), (6 * HOUR + 60, "1 2")])
@pytest.mark.parametrize("is_late", [False, True], ids=["at the start", "after a game"])
def test_a_clock_that_the_network_has_set_answers_for_the_table(switch_on, state, off_for, expected, is_late):
    console = switch_on("Ann,Bo", SUDDEN)
    console.post(ClockReport(NOON))
    console.do(STRAIGHT)
    console = switch_on(None, SUDDEN).do(f"{GAME}; wait 200" * is_late)
    console.post(ClockReport(NOON + off_for + console.now_ms / 1000))
    console.do(GAME * (not is_late))
    assert (evenings(state), "Same evening" in " ".join(console.text)) == (expected, False)


def test_a_clock_that_was_not_set_before_the_cut_settles_nothing(cut, state):
    (console := cut()).post(ClockReport(NOON))
    console.do(GAME).says("Same evening? Press 3")


def test_continue_evening_stays_however_many_games_have_been_played(cut, state):
    cut().do(GAME, "3; >New evening", GAME, GAME, "roll", SCORES, ">Continue evening", STRAIGHT)
    assert evenings(state) == "1 1 1 1 1"


def test_evenings_are_split_and_joined_weeks_later(switch_on, state):
    switch_on("Ann,Bo", SUDDEN).do(STRAIGHT, GAME, OFF)
    console = switch_on(None, SUDDEN).do(GAME, "roll", FARKLE, SCORES, ">Past games")
    console.do(">Evening 1; >Bo won; >Split evening; 6").says("Begins evening 2")
    assert evenings(state) == "1 2 3"
    console.do(">Evening 3; >Join evenings; 6", BACK, STRAIGHT).says("Ann leads 2 to 1")
    assert evenings(state) == "1 2 2 2"


def test_seasons_are_split_and_joined_weeks_later(switch_on, state):
    console = switch_on("Ann,Bo", SUDDEN).do(STRAIGHT, SCORES, ">New evening", GAME, SCORES, ">Past games")
    console.do(">Evening 2; >Split season; 6", BACK, GAME)
    assert [game["season"] for game in exported(state)] == [1, 2, 2]
    console = switch_on(None, SUDDEN).do(SCORES, ">Past games; >Evening 2; >Join seasons; 6", BACK, GAME)
    assert ([game["season"] for game in exported(state)], console.model.rankings.season.games) == ([1] * 4, 4)


def test_an_evening_with_no_result_is_joined_with_those_on_either_side(switch_on, state):
    console = switch_on("Ann,Bo", SUDDEN).do(STRAIGHT, SCORES, ">New evening; roll", FARKLE)
    console.do("menu; >End; >End the game; 6", GAME, SCORES, ">Past games; >Evening 2; >Bo won; >Split evening; 6")
    console.do(">Evening 3; >Join evenings; 6")
    assert [game["evening"] for game in exported(state)] == [1, 1, 1]
