import resource
import sqlite3
from contextlib import closing, contextmanager
from itertools import count
from random import Random

import pytest

from device.errors import UserError
from device.saves import database, files, queries, schema
from device.state.messages import SaveGame
from farkle import Rules
from rig.driver import FARKLE, STRAIGHT, TRIPLES, Driver
from tests.saves.folders import exported, fill, played, saved_names, standings


@pytest.fixture
def db_path(tmp_path):
    return tmp_path / "state" / files.FILE_NAME


def on_disk(folder):
    with database.reading(folder / files.FILE_NAME) as db:
        return queries.read_last_games(db)[0][0].history


def two_games(switch_on):
    switch_on("Ann,Bo", Rules(target=1500)).do(STRAIGHT, FARKLE)
    switch_on("Ann,Bo").do(TRIPLES).console.store.close()


def test_nothing_is_shown_before_it_is_on_disk_and_picks_do_not_touch_the_disk(switch_on, db_path, mocker):
    console, shown = switch_on("Ann,Bo"), []
    console.board.on_change = lambda: shown.append(on_disk(db_path.parent) == console.model.history)
    flush = mocker.spy(console.console.store, "flush")
    console.do(STRAIGHT)
    assert set(shown) == {True}
    assert flush.call_count == 2
    with database.writing(db_path) as db:
        assert db.execute("PRAGMA synchronous").fetchone() == (3,)


@pytest.mark.parametrize("damage", ["rubbish", "truncated", "empty", "foreign"])
def test_a_file_with_no_games_left_is_kept_and_play_starts(switch_on, db_path, damage):
    two_games(switch_on)
    if damage == "foreign":
        db_path.unlink()
        with closing(sqlite3.connect(db_path)) as db:
            db.execute("CREATE TABLE recipes (name)")
    else:
        spoilt = {"rubbish": Random(1).randbytes(9000), "truncated": db_path.read_bytes()[:5000], "empty": b""}
        db_path.write_bytes(spoilt[damage])
    (earlier := db_path.with_name("farkle.db.damaged-1")).write_text("earlier")
    damaged = db_path.read_bytes()
    switch_on().says("damaged").do("roll", STRAIGHT)
    assert (earlier.read_text(), db_path.with_name("farkle.db.damaged-2").read_bytes()) == ("earlier", damaged)
    switch_on().shows(scores={"Player 1": 1500, "Player 2": 0})


def test_damage_that_shows_only_on_writing_keeps_the_running_game(switch_on, db_path):
    two_games(switch_on)
    with closing(sqlite3.connect(db_path)) as db:
        db.execute("DROP TABLE results")
    switch_on().says("Saves damaged", "Play on").do(STRAIGHT)
    switch_on().shows(scores={"Ann": 2500, "Bo": 1500})
    assert db_path.with_name("farkle.db.damaged-1").exists()


def test_a_newer_database_is_left_untouched(switch_on, db_path, caplog):
    two_games(switch_on)
    with closing(sqlite3.connect(db_path)) as db:
        db.execute(f"PRAGMA user_version = {schema.FORMAT + 1}")
    before = db_path.read_bytes()
    switch_on("Ann").says("Newer saves").do(STRAIGHT, "wait 20").says("NOT SAVING").shows(scores={"Ann": 1500})
    assert [path.read_bytes() for path in db_path.parent.iterdir()] == [before]
    assert caplog.text.count("from a newer version") == 1


@contextmanager
def full_disk():
    """Every write to a file really fails. Python ignores the signal that goes with it."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("from_the_start", [False, True])
def test_a_full_disk_lets_play_go_on_and_saving_catches_up(switch_on, db_path, from_the_start):
    console = switch_on("Ann,Bo", Rules(target=1500)).do(FARKLE)
    if from_the_start:
        console.console.store.close()
    with full_disk():
        for _ in range(2 * from_the_start):  # what the first failed start leaves behind must not stop the second
            console = switch_on()
        console.do(STRAIGHT, FARKLE, "roll; menu; >Setup; >Sound; menu; bank", TRIPLES).says("NOT SAVING")
    assert "NOT SAVING" not in console.do("wait 5").text
    console = switch_on().shows(scores={"Bo": 2500, "Ann": 0})
    assert (console.model.records.games, console.model.settings.sound) == (1, False)


def test_a_save_that_reports_failure_after_it_has_happened_is_put_right(switch_on, state, mocker):
    console, writing = switch_on("Ann,Bo").do(FARKLE), database.writing

    @contextmanager
    def committed_but_failing(*arguments):
        with writing(*arguments) as db:
            yield db
        raise OSError("I/O error")

    failing = mocker.patch("device.saves.database.writing", committed_but_failing)
    console.do(STRAIGHT, FARKLE, TRIPLES).says("NOT SAVING")
    mocker.stop(failing)
    with full_disk():
        console.do("bank; 1; 1; 2; 3; bank")  # Bo banks less than the disk has
    assert console.do("wait 5").model.machine.saving
    assert on_disk(state) == console.model.history


def test_a_read_only_disk(switch_on, mocker):
    two_games(switch_on)
    error = sqlite3.OperationalError("attempt to write a readonly database")
    error.sqlite_errorcode = sqlite3.SQLITE_READONLY
    mocker.patch("device.saves.schema.migrate", side_effect=error)
    switch_on().says("NOT SAVING").do(STRAIGHT).shows(scores={"Ann": 2500, "Bo": 1500})


def test_saves_that_cannot_be_read_at_first_are_not_overwritten(switch_on, mocker):
    two_games(switch_on)
    unreadable = mocker.patch("device.saves.schema.format_of", side_effect=OSError("I/O error"))
    console = switch_on("Cy,Bo").says("Can't read saves").do(STRAIGHT)
    mocker.stop(unreadable)
    console.do("wait 5", FARKLE)
    console = switch_on().shows(scores={"Cy": 1500, "Bo": 0})
    assert saved_names(console) == [("Bo", 3), ("Ann", 2), ("Cy", 1)]
    assert console.model.records.games == 1


def test_a_second_console_is_refused(switch_on, db_path):
    switch_on("Ann").do(STRAIGHT)
    with pytest.raises(UserError, match="another console"):
        Driver(db_path.parent, "Bo")
    assert on_disk(db_path.parent).game.scores == {"Ann": 1500}


def test_a_replaced_game_is_abandoned_and_an_unplayed_one_is_not_kept(switch_on, db_path):
    two_games(switch_on)
    switch_on("Cy"), switch_on("Di")
    found = [(game["state"], game["players"][0]["name"]) for game in exported(db_path.parent)]
    assert found == [("finished", "Ann"), ("abandoned", "Ann"), ("unfinished", "Di")]


@pytest.mark.parametrize("restart", [False, True])
def test_a_game_that_undo_returns_to_counts_once(switch_on, state, restart):
    console = switch_on("Ann,Bo", Rules(target=1500)).do(STRAIGHT, "menu; >End; >End the game; 6; roll")
    (switch_on() if restart else console).do("menu; >Undo; 1", FARKLE)
    assert [game["state"] for game in exported(state)] == ["finished"]
    assert standings(state) == {"Ann": (1, 1), "Bo": (0, 1)}


def test_a_rename_made_while_the_disk_is_full_keeps_its_place_among_the_games(switch_on, state):
    console = switch_on("Gran,Bo", Rules(target=1500, final_round=False)).do(STRAIGHT)
    with full_disk():
        console.do("roll; menu; >Players; >Gran; >Name; >Ready-made names; >Mum; >Yes, rename")
        console.do("menu; bank", FARKLE, STRAIGHT)
        console.do("6; bank; >Mum; >Add a player; >Ready-made names; >Gran; >Start the game", FARKLE, STRAIGHT)
    console.do("wait 5")
    assert standings(state) == {"Mum": (2, 2), "Gran": (1, 1), "Bo": (0, 3)}


def test_a_backup_ends_although_every_step_of_it_is_overtaken_by_a_save(state, mocker):
    path, saves = fill(state, 20), count(21)

    def save():
        number = next(saves)
        assert number < 30, "the backup would never end"
        with database.writing(path) as db:
            queries.write_game(db, SaveGame(number, played(0)))

    mocker.patch("device.saves.database._PAGES_AT_ONCE", 2)
    mocker.patch("device.saves.files.still_working", save)
    with database.copied(path) as copy, database.reading(copy) as db:
        schema.check(db, copy)
        assert len(queries.game_ids(db)) > 20
