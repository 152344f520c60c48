"""Tonight and this season."""

import csv
import json

import pytest

from device.ui.show import moments
from farkle import Rules
from rig.driver import FARKLE, STRAIGHT, TRIPLES
from tests.saves.folders import exported, farkle, lay_out, standings
from tests.saves.test_store import full_disk

SUDDEN = Rules(target=1500, final_round=False, opening=0)
TABLES = "menu; >Scores"
HUNDRED = "dice 1 2 3 4 6 6; roll; 1; bank"


def table(state, *words):
    return json.loads(farkle("stats", "--json", "--state", state, *words).out)


def wins(ranking):
    return [(place.name, place.wins) for place in ranking.places]


def whens(state):
    return [(game["evening"], game["season"]) for game in exported(state)]


def test_the_winners_screen_gives_the_tally_from_the_second_game(switch_on):
    console = switch_on("Ann,Bo", SUDDEN).do(STRAIGHT)
    assert "leads" not in " ".join(console.text)
    console.do("roll", STRAIGHT).says("Level at 1 each")
    console.do("roll", STRAIGHT).says("Ann leads 2 to 1")
    console.do("bank; 1; bank").says("Ann leads 2 to 1")


def test_a_result_from_an_earlier_evening_does_not_get_tonights_tally(switch_on):
    console = switch_on("Ann,Bo", SUDDEN).do(STRAIGHT, TABLES, ">New evening")
    console.do(TABLES, ">Past games", *[">Enter a game; >Ann; 1; roll; >Bo; 2; roll; >Done"] * 2, "menu; bank; wait 3")
    assert wins(console.shows(winner="Ann").model.rankings.evening) == [("Bo", 2), ("Ann", 0)]
    assert "leads" not in " ".join(console.text)


def test_no_tally_is_given_while_games_go_uncounted(switch_on):
    console = switch_on("Ann,Bo", SUDDEN).do(STRAIGHT, "roll", FARKLE, STRAIGHT).says("Ann leads 2 to 0")
    with full_disk():
        assert "leads" not in " ".join(console.do("roll", STRAIGHT).text)
    console.do("wait 5").says("Ann leads 3 to 0")


def test_ranks_go_by_wins_and_then_the_average_turn_and_can_be_shared(switch_on, state):
    console = switch_on("Ann,Di,Cy,Bo,Ed", SUDDEN).do(FARKLE, HUNDRED, FARKLE, HUNDRED, STRAIGHT)
    console.do(TABLES, ">Tonight").says("1 Ed", "1/1 1500", "2 Bo", "2 Di")
    rows = [
        (row["rank"], row["name"], row["wins"], row["games"], row["average_turn"])
        for row in table(state, "--evening")["players"]
    ]
    assert rows == [
        (1, "Ed", 1, 1, 1500),
        (2, "Bo", 0, 1, 100),
        (2, "Di", 0, 1, 100),
        (4, "Ann", 0, 1, 0),
        (4, "Cy", 0, 1, 0),
    ]
    assert "Evening 1. Finished games: 1" in farkle("stats", "--evening", "--state", state).out


@pytest.mark.parametrize(
    "since", ["", "roll", f"roll; {FARKLE}", f"roll; {STRAIGHT}"], ids=["at once", "dealt", "thrown", "won"]
)
def test_one_choice_continues_the_evening_after_a_power_cut(switch_on, state, since):
    switch_on("Ann,Bo", SUDDEN).do(STRAIGHT)
    console = switch_on(None, SUDDEN).do(since, TABLES, ">Continue evening")
    console.do("" if console.model.playing else "roll", STRAIGHT)
    assert set(whens(state)) == {(1, 1)}
    assert console.model.rankings.evening.games == len(exported(state))
    assert "Continue" not in " ".join(console.do(TABLES).text)


def test_a_new_season_loses_nothing_and_outlives_a_restart(switch_on, state):
    switch_on("Ann,Bo", SUDDEN).do(STRAIGHT, TABLES, ">New season; 6")
    assert table(state, "--season") == {"season": 2, "games": 0, "players": []}
    console = switch_on(None, SUDDEN).do("roll", STRAIGHT, TABLES, ">Past games; >Seasons; >Season 1").says("1 Ann")
    assert wins(console.model.rankings.season) == [("Bo", 1), ("Ann", 0)]
    assert table(state, "--season", 1)["players"][0]["name"] == "Ann"
    assert standings(state) == {"Ann": (1, 2), "Bo": (1, 2)}
    assert "there is no season 3" in farkle("stats", "--season", 3, "--state", state).err
    rows = csv.DictReader(farkle("export", "--format", "csv", "--state", state).out.splitlines())
    assert [(row["evening"], row["season"]) for row in rows] == [("1", "1")] * 2 + [("2", "2")] * 2


def test_a_game_that_is_reopened_stays_in_its_season(switch_on, state):
    console = switch_on("Ann,Bo", SUDDEN).do(STRAIGHT, TABLES, ">New season; 6; roll; menu; >Undo; 1; bank; 1; bank")
    assert whens(state) == [(1, 1)]
    console.do("roll", STRAIGHT)
    assert whens(state) == [(1, 1), (1, 2)]


def test_games_of_an_earlier_format_are_in_the_first_season_and_in_no_evening(switch_on, state):
    lay_out("format-1-with-log", state)
    console = switch_on().do("1; roll")
    assert whens(state)[0] == (None, 1)
    assert whens(state)[-1] == (1, 1)
    assert (console.model.rankings.season.games, console.model.rankings.evening.games) == (1, 0)


def test_games_played_while_the_file_was_unreadable_join_its_season(switch_on, state, mocker):
    switch_on("Ann,Bo", SUDDEN).do(STRAIGHT, TABLES, ">New season; 6; roll", STRAIGHT)
    unreadable = mocker.patch("device.saves.schema.format_of", side_effect=OSError("I/O error"))
    console = switch_on("Bo,Ann", SUDDEN).do(STRAIGHT)
    mocker.stop(unreadable)
    console.do("wait 5")
    assert whens(state) == [(1, 1), (1, 2), (2, 2)]
    assert wins(console.model.rankings.season) == [("Bo", 2), ("Ann", 0)]


def is_a_record(console, turn):
    """Whether the turn's Bank is marked as the best ever."""
    console.do(turn.removesuffix("; bank"))
    seen = []
    console.board.on_change = lambda: seen.extend(cue.moment for cue in console.model.cues)
    console.do("bank")
    assert moments.BANK in seen
    return moments.RECORD in seen


def test_a_bank_that_beats_the_persons_saved_best_is_marked(switch_on):
    switch_on("Ann,Cy", SUDDEN).do(STRAIGHT)
    console = switch_on("Bo,Ann", Rules(opening=0))
    assert not is_a_record(console, HUNDRED)
    assert not is_a_record(console, STRAIGHT)  # it only equals Ann's
    assert not is_a_record(console, TRIPLES)  # Bo is in his first game
    assert is_a_record(console, TRIPLES)
    assert is_a_record(console.do("bank; 1; 1; 2; 3; 4; 5; 6"), "1; 2; 3; 4; 5; 6")  # undo took the record back
    assert not is_a_record(console.do(FARKLE), TRIPLES)


def test_no_record_is_claimed_from_figures_that_are_out_of_date(switch_on):
    switch_on("Ann,Bo", Rules(target=500, final_round=False, opening=0)).do(*[HUNDRED] * 9)
    console = switch_on("Ann", Rules())
    with full_disk():
        assert not is_a_record(console.do(TRIPLES), STRAIGHT)


def test_the_records_are_read_when_a_game_begins_or_ends_and_at_no_move(switch_on, mocker):
    console = switch_on("Ann,Bo", SUDDEN)
    read = mocker.spy(console.console.store, "records")
    counts = [console.do(move) and read.call_count for move in (HUNDRED, FARKLE, STRAIGHT, "roll", FARKLE)]
    assert counts == [0, 0, 1, 2, 2]


def test_a_console_that_has_never_saved_still_shows_its_records(switch_on):
    switch_on("Ann,Bo", SUDDEN).do(STRAIGHT)
    with full_disk():
        switch_on("Cy").says("NOT SAVING").do(TABLES, ">Records").says("ANN", "1 of 1")
