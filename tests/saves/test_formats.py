"""Never regenerate a fixture: each stands for what owners have on their SD cards."""

import pytest

from device.state.settings import Settings
from farkle import PRESETS, Rules
from rig.driver import STRAIGHT
from tests.saves.folders import exported, farkle, files_in, finding, in_format, lay_out, saved_names, sql, standings


@pytest.mark.parametrize("name", ["format-1", "format-1-with-log", "format-2", "format-3", "format-4"])
def test_commands_read_a_folder_as_it_is_and_a_console_opens_it_whole(switch_on, state, tmp_path, name):
    games = lay_out(name, state)
    before, records = files_in(state), standings(state)
    assert (exported(state), finding(state)["status"]) == (games, "ok")
    assert farkle("backup", tmp_path / "copy.db", "--state", state).status == 0
    assert files_in(state) == before
    assert switch_on().model.notice is None
    assert (exported(state), standings(state), list(files_in(state))) == (games, records, ["farkle.db"])
    assert sql(state / "farkle.db", "PRAGMA user_version") == [(4,)]


def test_format_1_resumes(switch_on, state):
    lay_out("format-1", state)
    console = switch_on().shows(player="Zoë", dice=[1, 5, 2, 3, 4, 4], scores={"Zoë": 1500, "Gran": 2300, "Easy": 0})
    settings = console.model.settings
    assert (console.model.game.rules, settings.rules) == (PRESETS["ten-thousand"], PRESETS["zilch"])
    assert not settings.sound
    assert saved_names(console) == [("Zoë", 2), ("Gran", 2), ("Жанна", 1)]


def test_format_1_resumes_from_its_log_and_no_longer_counts_someone_who_left_without_a_turn(switch_on, state):
    lay_out("format-1-with-log", state)
    switch_on().shows(player="Ann", dice=[1, 5, 2, 3, 4, 4], scores={"Gran": 2500, "Ann": 0})
    assert standings(state) == {"Ann": (1, 1), "Gran": (0, 1)}


def test_format_2_resumes_with_every_setting(switch_on, state):
    lay_out("format-2", state)
    console = switch_on().shows(player="Nan", dice=[2, 2, 3, 3, 3], scores={"Nan": 0, "Hal": 0})
    settings = console.model.settings
    rules = Rules(
        kinds="bonus", extra_die=200, combinations={"22333": 1000}, dice=5, ties="play_off", rounds=3,
        three_farkles=500, stop_at_zero=True,
    )  # fmt: skip
    assert (console.model.game.rules, console.model.game.seats[1].player.kind) == (rules, "casual")
    assert settings == Settings(
        rules=rules, house_rules=Rules(exact_finish=True), sound=False, brightness=75, sleep_minutes=30, shifted=True,
        large_print=True, language="de", pace="quick",
    )  # fmt: skip
    assert standings(state) == {"Nan": (2, 2), "Zoë": (0, 2)}  # Nan won the first as Gran, and Pip is dropped


def test_format_3_resumes_and_loses_the_name_whose_records_were_deleted(switch_on, state):
    lay_out("format-3", state)
    console = switch_on().shows(player="Nan", scores={"Zoë": 1500, "Nan": 0, "Casual": 0})
    assert console.model.settings == Settings(sound=False, season=2)
    assert standings(state) == {"Zoë": (1, 1), "Nan": (0, 1), "Cy (forgotten)": (0, 1)}
    console.do("menu; >Scores; >Past games; >Evening 1; >Zoë won; >Turn by turn").says("Nan", "+1500", "=1550")
    assert farkle("backup", state / "backup.db", "--state", state).status == 0
    assert b"Pip" not in files_in(state)["backup.db"]


def test_format_4_resumes_with_its_teams_its_target_and_its_book(switch_on, state):
    lay_out("format-4", state)
    console = switch_on().shows(player="Cy", scores={"Ann+Cy": 1500, "Bo+Di": 0})
    assert (console.model.game_history.start.rules.target, console.model.game.rules.target) == (2500, 7500)
    assert standings(state) == {"Ann": (1, 2), "Cy": (1, 1), "Bo": (1, 2), "Di": (0, 1)}
    console.do("menu; >Scores; >Past games; >Evening 1").says("struck", "paper")


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_game_alone_in_an_earlier_format_is_a_win_in_no_record(switch_on, state, version):
    switch_on("Ann,Bo", Rules(target=1500, final_round=False)).do(STRAIGHT)
    switch_on("Bo", Rules(target=1500)).do(STRAIGHT).console.store.close()
    sql(state / "farkle.db", "DELETE FROM settings")
    in_format(state / "farkle.db", version)
    assert [place.wins for place in switch_on().model.rankings.season.places] == [1, 0]
    assert list(standings(state).values()) == [(1, 1), (0, 1)]


@pytest.mark.parametrize("name", ["format-1", "format-2", "format-3"])
def test_a_migration_that_is_cut_short_leaves_the_old_format_whole(switch_on, state, mocker, name):
    games = lay_out(name, state)
    failing = mocker.patch("device.saves.erasing.erase_names", side_effect=OSError("I/O error"))  # its last step
    switch_on().console.store.close()
    mocker.stop(failing)
    assert (sql(state / "farkle.db", "PRAGMA user_version"), exported(state)) == ([(int(name[-1]),)], games)


def test_a_correction_is_in_the_export_and_is_no_turn(switch_on, state):
    switch_on("Ann,Bo").do(STRAIGHT, "menu; >Scores; >Fix a score; >Ann; 4; roll")
    (game,) = exported(state)
    ann = game["players"][0]
    assert game["actions"][-1] == {"do": "score", "seat": 0, "score": ann["score"]}
    assert (ann["score"] != 1500, ann["turns"], ann["banked"]) == (True, 1, 1500)


@pytest.mark.parametrize("fate", ["emptied", "deleted"])
def test_a_log_that_has_lost_its_file_is_read_and_never_deleted(switch_on, state, fate):
    games = lay_out("format-1-with-log", state)
    (state / "farkle.db").write_bytes(b"") if fate == "emptied" else (state / "farkle.db").unlink()
    before = files_in(state)
    assert (farkle("stats", "--state", state).status, finding(state)["status"]) == (2, "failed")
    assert (exported(state, status=2), farkle("rules", "--state", state).status) == (games, 0)
    assert files_in(state) == before
    switch_on().says("Saves damaged")
    assert (exported(state), files_in(state)["farkle.db.damaged-1-wal"]) == (games, before["farkle.db-wal"])
