"""What the table has seen is on the disk, and replacing the saves loses no game."""

import os
import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

from device.saves import database, queries
from device.saves.errors import StorageError
from farkle import PRESETS, Rules
from farkle.players import LEVELS
from rig.driver import FARKLE, STRAIGHT
from tests.saves.folders import exported, farkle, files_in, fill, sql

QUICK = Rules(target=500, final_round=False)
TOTALS, WIN = "Ann:totals,Bo:totals", "5; bank"
AFRESH = "menu; >Setup; >Builder's tools; >Start afresh; 6"
SKIP = "down roll; wait 0.05; up roll; wait 0.05"


def finished(path):
    return sql(path, "SELECT count(*) FROM games WHERE state = 'finished'")[0][0]


def watch(console, state):
    """For each game that reaches the scoreboard, whether it was on the disk by then."""
    seen, follow = {}, console.console.scoreboard.follow

    def check(model):
        if model.history not in seen:
            with database.reading(state / "farkle.db") as db:
                seen[model.history] = queries.read_last_games(db)[0][0].history == model.history
        follow(model)

    console.console.scoreboard.follow = check
    return seen


@pytest.mark.parametrize("level", LEVELS)
def test_a_skipped_turn_is_saved_before_it_is_shown(switch_on, state, level):
    rng, console = Random(1), switch_on(f"Hal:{level},Sal:easy", Rules(target=20_000))
    seen = watch(console, state)
    for _ in range(6):
        console.do(f"wait {rng.uniform(1.1, 6):.2f}", SKIP)
    assert console.model.game.turns_played >= 6
    assert set(seen.values()) == {True}


def test_a_skipped_win_is_in_the_records_as_soon_as_it_shows(switch_on, state):
    switch_on("Hal:steady,Ann", QUICK).do("dice 6 6 6 6 6 2; wait 1", SKIP).shows(screen="winner", winner="Hal")
    assert [game["state"] for game in exported(state)] == ["finished"]


def refuse_writes(mocker, path):
    writing = database.writing

    def refusing(where, *arguments, **options):
        if where == path:
            raise StorageError("the disk refuses")
        return writing(where, *arguments, **options)

    mocker.patch("device.saves.database.writing", refusing)


def replace_by_another(mocker, path):
    shutil.copy(fill(path.parent.with_name("other"), 4), path)


def make_newer(mocker, path):
    """Of such a file, the console can carry over only the game that it has read."""
    sql(path, "PRAGMA user_version = 99")


@pytest.mark.parametrize("restores", [False, True])
@pytest.mark.parametrize(("spoil", "kept"), [(refuse_writes, 7), (replace_by_another, 7), (make_newer, 4)])
def test_games_that_wait_to_be_saved_are_set_aside_too(switch_on, state, tmp_path, mocker, spoil, kept, restores):
    path = fill(state, 4)
    console = switch_on(TOTALS, QUICK)
    spoil(mocker, path)
    console.do(WIN, "roll", WIN, "roll", WIN, "roll; 5").says("NOT SAVING")
    before = path.read_bytes()
    (console.restore(fill(tmp_path / "backup", 1)) if restores else console.do(AFRESH)).says("are in Past games")
    assert before in files_in(state).values()
    (with_the_new,) = (each for each in state.glob("*.replaced-*") if each.read_bytes() != before)
    assert farkle("restore", with_the_new, "--state", tmp_path / "again").status == 0
    games = [game for game in exported(tmp_path / "again") if game["state"] == "finished"]
    assert [game["players"][0]["name"] for game in games[-3:]] == ["Ann", "Bo", "Ann"]
    assert len(games) == kept


def test_starting_afresh_is_refused_if_the_waiting_games_cannot_be_kept(switch_on, state, mocker):
    console = switch_on(TOTALS, QUICK)
    failing = mocker.patch("device.saves.database.writing", side_effect=OSError("No space left on device"))
    console.do(WIN, "roll", WIN, AFRESH).says("Nothing changed")
    mocker.stop(failing)
    console.do("wait 5")
    assert finished(state / "farkle.db") == 2


@pytest.mark.parametrize("by_command", [False, True])
@pytest.mark.parametrize(
    "extra",
    [
        "CREATE TRIGGER wipe AFTER INSERT ON games BEGIN DELETE FROM results; DELETE FROM games WHERE id < new.id; END",
        "CREATE UNIQUE INDEX one_unfinished ON actions (game) WHERE game > 4",
        "CREATE TABLE recipes (name); CREATE VIEW dinner AS SELECT * FROM recipes",
    ],
    ids=["trigger", "index", "table and view"],
)
def test_only_rows_come_in_from_a_backup(switch_on, state, tmp_path, extra, by_command):
    backup, schema = fill(tmp_path / "backup", 4), "SELECT type, name FROM sqlite_master ORDER BY 2"
    plain, games = sql(backup, schema), exported(backup.parent)
    with closing(sqlite3.connect(backup)) as db:
        db.executescript(extra)
    if by_command:
        assert farkle("restore", backup, "--state", state).status == 0
    else:
        switch_on().restore(backup).says("Restored")
    console = switch_on(TOTALS, QUICK).do("roll; 1", WIN)
    assert (console.model.records.games, exported(state)[:4]) == (5, games)
    assert sql(state / "farkle.db", schema) == plain


def copy_in_place(path):
    shutil.copy(path, path.with_name("copy")).replace(path)


@pytest.mark.parametrize(
    "disturb", [os.utime, copy_in_place, lambda path: sql(path, "VACUUM")], ids=["touched", "copied", "vacuumed"]
)
def test_a_file_whose_games_have_not_changed_is_still_saved_to(switch_on, state, disturb):
    console = switch_on("Ann,Bo")
    for turn in ("", FARKLE, STRAIGHT):
        console.do(turn)
        disturb(state / "farkle.db")
    assert console.do(STRAIGHT).model.machine.saving
    switch_on().shows(scores={"Ann": 1500, "Bo": 1500})


@pytest.mark.parametrize("restores", [False, True])
def test_rules_from_the_command_line_outlast_new_saves(switch_on, tmp_path, restores):
    console = switch_on("Ann,Bo", PRESETS["zilch"])
    console.restore(fill(tmp_path / "backup", 1)) if restores else console.do(AFRESH)
    assert console.do("roll").model.game.rules == PRESETS["zilch"]
