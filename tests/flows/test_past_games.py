"""Which games count, and putting the book of them right."""

import csv
import json
import re
import sqlite3
from contextlib import closing
from random import Random

import pytest

from device.saves import database, queries
from device.state.people import Person
from device.web.standings import standings as scoreboard
from farkle import Player, PlayerError, Rules
from rig.driver import FARKLE, STRAIGHT, TRIPLES
from tests.saves.folders import exported, farkle, files_in, fill, saved_names, sql, standings
from tests.saves.test_damage import root_page, zero_page
from tests.saves.test_store import full_disk

SUDDEN = Rules(target=1500, final_round=False, opening=0)
PAST, NAMES, BACK = "menu; >Scores; >Past games", "menu; >Players; >Saved names", "menu; bank"
HUNDRED = "dice 1 2 3 4 6 6; roll; 1; bank"


def season(console):
    """Each place's name, wins, games and average turn."""
    return [place[1:5] for place in console.model.rankings.season.places]


@pytest.fixture
def ann_has_won(switch_on):
    return switch_on("Ann,Bo", SUDDEN).do(HUNDRED, FARKLE, STRAIGHT)


@pytest.mark.parametrize(("players", "record"), [("Bo", (0, 1)), ("Bo,Hal:easy", (1, 2))])
def test_practice_counts_in_no_table(ann_has_won, switch_on, state, players, record):
    before = season(ann_has_won)
    console = switch_on(players, SUDDEN).do(TRIPLES)
    assert (season(console), console.model.rankings.evening.games, standings(state)["Bo"]) == (before, 0, record)


def test_a_game_with_no_winner_counts_in_no_table(ann_has_won):
    before = ann_has_won.model.rankings
    ann_has_won.do("roll", HUNDRED, FARKLE, "menu; >End; >End the game; 6", PAST, ">Evening 1").says("No winner")
    assert ann_has_won.model.rankings == before


@pytest.mark.parametrize("other", ["O\u2019Dell", "o'dell", "O'\u200bDell", "O'Dell\u3164", "\uff2f'Dell"], ids=ascii)
def test_names_that_look_alike_are_one_person(switch_on, state, tmp_path, other):
    for name in ("O'Dell", other):
        switch_on(f"{name},Bo", SUDDEN).do(STRAIGHT).console.store.close()
    assert list(standings(state).values()) == [(2, 2), (0, 2)]
    (script := tmp_path / "empty.txt").touch()
    assert "duplicate name" in farkle("script", script, "--players", f"O'Dell,{other}", "--state", state).err


@pytest.mark.parametrize("name", ["\u200b", "\u2060 \ufeff", "\u3164", "\u2800"], ids=ascii)
def test_a_name_with_nothing_visible_is_refused(name):
    with pytest.raises(PlayerError, match="cannot be empty"):
        Player(name)


def test_stored_people_who_look_alike_are_both_kept_until_they_are_merged(switch_on, state):
    with database.writing(fill(state, 20)) as db:
        queries.write_people(db, [Person(Player("O'Dell", person=1), 2), Person(Player("O\u2019Dell", person=2), 1)])
    console = switch_on().says("Merge two O'Dell")
    assert len(standings(state)) == 2
    console.do(NAMES, ">Merge two O'Dell; 6")
    assert (list(standings(state)), switch_on().model.notice) == (["O'Dell"], None)


def test_the_export_has_the_name_of_then_and_the_name_of_today(ann_has_won, state):
    ann_has_won.do(NAMES, ">Ann; >Rename; spell ie; roll")
    rows = csv.DictReader(farkle("export", "--format", "csv", "--state", state).out.lstrip("\ufeff").splitlines())
    for players in (rows, exported(state)[0]["players"]):
        assert [(each["name"], each["person"]) for each in players] == [("Ann", "Annie"), ("Bo", "Bo")]


@pytest.mark.parametrize("damaged", ["people", "results", "games"])
def test_deleting_records_takes_every_spelling_out_and_no_repair_brings_one_back(switch_on, state, tmp_path, damaged):
    console = switch_on("Xqa,Bo", SUDDEN).do(STRAIGHT, "roll", FARKLE, "menu; >Players; >Xqa; >Name; >Spell a name")
    console.do(
        "spell xqb; roll; >Yes, rename", BACK, STRAIGHT, PAST, ">Enter a game; >Xqb; 1; roll; >Bo; 2; roll; >Done"
    )
    console = switch_on("Bo,Cy,Xqc", SUDDEN, teams=2).do(FARKLE, NAMES, ">Xqc; >Same person as; >Xqb; 6")
    console.do(NAMES, ">Xqb; >Delete records; 6").says("Records deleted").do(BACK, STRAIGHT).console.store.close()
    for _before_and_after_the_repair in range(2):
        assert farkle("backup", backup := tmp_path / "backup.db", "--state", state).status == 0
        assert b"xq" not in (backup.read_bytes() + files_in(state)["farkle.db"]).lower()
        assert "Xq" not in farkle("export", "--state", state).out
        assert set(standings(state)) == {"Bo", "Cy"}
        zero_page(state / "farkle.db", root_page(state / "farkle.db", damaged))
        switch_on().says("Saves damaged").console.store.close()


def test_a_past_game_has_its_result_and_its_turns(ann_has_won, switch_on):
    console = switch_on().do(PAST, ">Evening 1; >Table").says("1 Ann", "1/1 800")
    console.do("bank; >Ann won; >Result").says("1 Ann 1600", "2 Bo 0")
    console.do("bank; >Turn by turn").says("Round 1", "Ann +100 =100", "Bo - =0").do("roll").says("Ann +1500 =1600")


def test_every_evening_can_be_reached(switch_on, state):
    sql(fill(state, 20), "UPDATE games SET evening = id")
    switch_on().do(PAST, ">Earlier; >Earlier; >Evening 1; >Table").says("Evening 1")


def test_a_struck_game_counts_nowhere_until_it_is_brought_back(ann_has_won, switch_on, state):
    before = ann_has_won.model.rankings, ann_has_won.model.records
    ann_has_won.do(PAST, ">Evening 1; >Ann won; >Strike out; 6", BACK, "6")
    model = (console := switch_on()).model
    assert (season(console), model.records.players, model.records.games, sum(model.records.faces)) == ([], (), 0, 0)
    assert (exported(state)[0]["struck"], standings(state)) == (True, {})
    console.do(PAST, ">Evening 1").says("struck").do(">Ann won; >Bring back; 6", "menu; >Scores; >Continue evening")
    assert (console.model.rankings, console.model.records) == before


def test_nothing_is_said_to_be_struck_while_the_card_refuses(ann_has_won, state):
    ann_has_won.do(PAST, ">Evening 1; >Ann won; >Strike out")
    with full_disk():
        ann_has_won.do("6").says("Nothing changed")
    assert ann_has_won.do("wait 5").model.rankings.evening.games == 1


@pytest.mark.parametrize("meanwhile", ["", "6", "roll", f"roll; {FARKLE}"], ids=["won", "put away", "dealt", "playing"])
def test_a_game_on_paper_counts_for_games_and_wins_and_in_no_average(ann_has_won, switch_on, state, meanwhile):
    ann_has_won.do(meanwhile, PAST, ">Enter a game; >Ann; 4; roll; >Other; >Ready-made names; >Pip; 6; 1; roll; >Done")
    assert season(ann_has_won.says("Pip wins")) == [("Ann", 1, 2, 800), ("Pip", 1, 1, None), ("Bo", 0, 1, 0)]
    console = switch_on(None, SUDDEN)
    console.do("" if console.model.playing else "roll", STRAIGHT, "roll", STRAIGHT)
    (paper,) = (game for game in exported(state) if game["paper"])
    assert [(each["name"], each["score"]) for each in paper["players"]] == [("Ann", 1000), ("Pip", 5050)]
    assert (paper["winner"], paper["evening"], console.model.rankings.season.games) == ("Pip", 1, 4)


def test_someone_who_has_had_no_turn_has_a_dash_and_no_average(ann_has_won, state):
    console = ann_has_won.do(PAST, ">Enter a game; >Ann; 4; roll; >Other; >Ready-made names; >Pip; 1; roll; >Done")
    console.do(">Evening 1; >Table").says("2 Bo 0/1   0", "3 Pip 0/1   -")
    console.do(BACK, "menu; >Scores; >Records; roll; roll").says(
        "Pip", "Average turn -", "Farkle rate -", "Best turn -"
    )
    assert [place["cells"][2] for place in scoreboard(console.model)["tables"][0]["places"]] == ["800", "0", "-"]
    assert json.loads(farkle("stats", "--season", "--json", "--state", state).out)["players"][2]["average_turn"] is None
    assert re.search(r"3 Pip +0 +1 +- ", farkle("stats", "--evening", "--state", state).out)
    assert re.search(r"(?s)Pip +1 +0 +- +- +- .*Farkles +33% +- ", farkle("stats", "--state", state).out)


def test_a_tie_on_paper_is_asked_about_and_a_slip_is_taken_back(ann_has_won, state):
    for too_few in (f"{PAST}; >Enter a game", ">Ann; 4; roll"):
        ann_has_won.do(too_few, ">Done").says("A game takes at least two players")
    ann_has_won.do(">Bo; 6; roll; bank; >Bo; 4; roll; >Done").says("Who won?")
    ann_has_won.do(">Bo")
    assert standings(state) == {"Ann": (1, 2), "Bo": (1, 2)}


def test_a_game_on_paper_waits_for_its_last_score(ann_has_won, state):
    ann_has_won.do(PAST, ">Enter a game; >Ann; 4; wait 400; roll; wait 400; >Bo; 6; roll; >Done").says("Bo wins")
    assert standings(state) == {"Ann": (1, 2), "Bo": (1, 2)}
    assert not ann_has_won.do("wait 400").model.screens


def test_a_game_on_paper_takes_at_most_seven_and_a_half_presses_a_player(switch_on):
    """From the game on the table, with everyone's name saved, and scores from 3,000 to 11,000."""
    console, rng, amounts = switch_on("A,B,C,D,E,F,G,H"), Random(1), {5000: 6, 2000: 5, 1000: 4, 500: 3, 200: 2, 50: 1}
    presses = console.presses(PAST)
    for table in ("ABCD", "EFGH"):
        presses += console.presses(">Enter a game")
        for name in table:
            presses, left = presses + console.presses(f">{name}"), rng.randrange(3000, 11_000, 50)
            for amount, button in amounts.items():
                presses, left = presses + console.presses(*[str(button)] * (left // amount)), left % amount
            presses += console.presses("roll")
        presses += console.presses(">Done")
    assert (console.model.rankings.evening.games, presses / 8 <= 7.5) == (2, True), presses / 8


def test_the_games_that_were_set_aside_are_put_back_on_the_panel(ann_has_won, state):
    before = exported(state), saved_names(ann_has_won)
    console = ann_has_won.do("menu; >Setup; >Builder's tools; >Start afresh; 6").says("Past games")
    console.do("roll", STRAIGHT, PAST, ">Set aside").says("1 game").do(">Saves 1; 6").says("Restored")
    assert (exported(state), saved_names(console)) == before
    console.do(PAST, ">Set aside; >Saves 2; 6").shows(winner="Player 1")


def test_looking_at_past_games_reads_no_more_of_many_games_than_of_few(switch_on, state, mocker):
    def steps():
        console, step = switch_on().do("menu; >Scores"), mocker.Mock(return_value=None)
        connect = database.connect

        def counting(*arguments):
            (db := connect(*arguments)).set_progress_handler(step, 1)
            return db

        patched = mocker.patch("device.saves.database.connect", counting)
        console.do(">Past games; 2; 2").shows(screen="past game")
        mocker.stop(patched)
        return step.call_count

    counts = []
    for games in (40, 200):
        with closing(sqlite3.connect(fill(state, games))) as db, db:
            db.execute("UPDATE games SET evening = (id + 1) / 2")
        counts.append(steps())
    assert counts[0] == counts[1] > 0
