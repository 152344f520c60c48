"""The one file holds everything, and a copy of it can be put back."""

import json
import os
import shutil
import sqlite3
import subprocess
import threading
from collections import namedtuple
from contextlib import closing

import pytest

from device.saves import export
from device.saves.backups import put_back
from device.saves.recover import sound_copy
from device.state.settings import Settings
from farkle import Player
from rig.driver import FARKLE, STRAIGHT
from rig.programs import FARKLE as COMMAND
from tests.saves.folders import FIXTURES, exported, farkle, files_in, fill, finding, lay_out, saved_names, sql
from tests.saves.test_store import full_disk

Synced = namedtuple("Synced", "inode size named")


def test_the_file_alone_holds_everything_and_nothing_grows_beside_it(switch_on, state, tmp_path):
    console = switch_on("Ann,Bo").do(STRAIGHT)
    size = (state / "farkle.db").stat().st_size
    console.do(*[FARKLE] * 20)
    (elsewhere := tmp_path / "elsewhere").mkdir()
    shutil.copy(state / "farkle.db", elsewhere)
    assert len(exported(elsewhere)[0]["actions"]) == 22
    assert {name: len(content) for name, content in files_in(state).items()} == {"farkle.db": size}


def test_a_copy_put_under_a_running_console_is_left_untouched(switch_on, state, tmp_path):
    copy, console = fill(tmp_path / "copy", 20), switch_on("Cy,Di").do(STRAIGHT)
    shutil.copy(copy, state)
    console.do(FARKLE, "wait 20").says("NOT SAVING")
    switch_on()
    assert exported(state) == exported(copy.parent)


@pytest.mark.parametrize(
    "delete", [lambda state: (state / "farkle.db").unlink(), shutil.rmtree], ids=["file", "folder"]
)
def test_saves_deleted_in_play_begin_afresh(switch_on, state, tmp_path, delete):
    console = switch_on("Ann,Bo").do(STRAIGHT, "menu; >Setup; >Sound; menu; bank")
    delete(state)
    console.do("dice 1 5 2 3 4 4; roll").says("Saves deleted")
    assert "a console is using" in farkle("restore", FIXTURES / "format-1.db", "--state", state).err
    console = switch_on().shows(scores={"Ann": 1500, "Bo": 0}, dice=[1, 5, 2, 3, 4, 4])
    assert not console.model.settings.sound
    assert saved_names(console) == [("Ann", 1), ("Bo", 1)]


def test_a_long_export_never_stops_saving(switch_on, state):
    fill(state, 3)
    console = switch_on("Cy")
    with sound_copy(state / "farkle.db") as copy:
        pieces = export.as_bytes(copy, export.readable_games(copy), as_csv=False)
        begun = next(pieces) + next(pieces)
        assert console.do(STRAIGHT).model.machine.saving
        games = json.loads(begun + b"".join(pieces))["games"]
    assert [len(game["actions"]) > 0 for game in games] == [True, True, True, False]


def test_a_throw_waits_for_a_short_read(switch_on, state):
    console = switch_on("Cy")
    with closing(sqlite3.connect(state / "farkle.db", check_same_thread=False)) as reader:
        reader.executescript("BEGIN; SELECT * FROM games")
        threading.Timer(0.2, reader.rollback).start()
        assert console.do("dice 1 5 2 3 4 4; roll").model.machine.saving


def test_backup_in_play_and_restore(switch_on, state, tmp_path):
    fill(state, 3)
    console, backup = switch_on("Cy,Di").do(STRAIGHT), tmp_path / "backup.db"
    assert "Finished games: 3" in farkle("backup", backup, "--state", state).out
    console.do(STRAIGHT)
    later = files_in(state)
    refusal = farkle("restore", backup, "--state", state)
    assert (refusal.status, "systemctl stop" in refusal.err, files_in(state)) == (2, True, later)
    console.console.store.close()
    assert "farkle.db.replaced-1" in farkle("restore", backup, "--state", state).out
    assert files_in(state)["farkle.db.replaced-1"] == later["farkle.db"]
    switch_on().shows(scores={"Cy": 1500, "Di": 0})


def test_starting_afresh_sets_everything_aside_and_deletes_nothing(switch_on, state):
    fill(state, 3)
    console = switch_on("Cy,Di", config_players=(Player("Mo"),))
    console.do(STRAIGHT, "menu; >Setup; >Sound; >Builder's tools; >Start afresh")
    before = files_in(state)["farkle.db"]
    console.do("bank; >Start afresh; 6").says("Fresh start").shows(screen="start")
    assert console.model.settings == Settings()
    assert saved_names(console) == [("Mo", 0)]
    assert files_in(state)["farkle.db.replaced-1"] == before
    console.do("roll", STRAIGHT)
    assert saved_names(switch_on().shows(scores={"Mo": 1500})) == [("Mo", 1)]
    assert len(exported(state)) == 1


@pytest.mark.parametrize("name", ["format-1.db", "format-2.db", "format-3.db"])
def test_a_running_console_restores_a_backup_and_keeps_what_it_replaces(switch_on, state, name):
    console = switch_on("Cy,Di").do(STRAIGHT, "dice 1 5 2 3 4 4; roll; 1; menu")
    before = files_in(state)["farkle.db"]
    model = console.restore(FIXTURES / name).model
    assert files_in(state)["farkle.db.replaced-1"] == before
    assert (model.pick, model.screens, model.machine.saving) == ((), (), True)
    assert len(exported(state)) == len(json.loads((FIXTURES / name).with_suffix(".json").read_text())["games"])
    after = switch_on().model
    assert (model.history, model.people, model.settings) == (after.history, after.people, after.settings)


def test_a_file_that_is_no_backup_changes_nothing_in_a_running_console(switch_on, state, tmp_path):
    console = switch_on("Cy,Di").do(STRAIGHT)
    (photo := tmp_path / "photo.jpg").write_bytes(b"JFIF" * 3000)
    console.restore(photo).says("Nothing changed").do(STRAIGHT)
    switch_on().shows(scores={"Cy": 1500, "Di": 1500})
    assert list(files_in(state)) == ["farkle.db"]


def test_restore_to_a_new_card_and_over_an_old_log(state, tmp_path):
    old = FIXTURES / "format-1-with-log"
    assert farkle("restore", old / "farkle.db", "--state", tmp_path / "new").status == 0
    assert exported(tmp_path / "new") == exported(old)
    shutil.copytree(old, state)
    assert farkle("restore", FIXTURES / "format-1.db", "--state", state).status == 0
    assert exported(state)[0]["winner"] == "Zoë"
    assert farkle("restore", state / "farkle.db.replaced-1", "--state", state).status == 0
    assert exported(state) == exported(old)


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
def test_root_restores_for_the_service(state):
    fill(state, 1)
    os.chown(state, 321, 123)
    farkle("restore", FIXTURES / "format-1.db", "--state", state)
    status = (state / "farkle.db").stat()
    assert (status.st_uid, status.st_gid, status.st_mode & 0o777, finding(state)["status"]) == (321, 123, 0o644, "ok")


@pytest.mark.parametrize("fault", ["missing", "empty", "text", "cut short", "foreign", "no tables", "newer"])
def test_restore_checks_the_file_first(state, tmp_path, fault):
    sound, file = fill(state, 3).read_bytes(), tmp_path / "backup.db"
    if content := {"text": b'{"games": []}', "cut short": sound[:4096], "newer": sound}.get(fault):
        file.write_bytes(content)
    if change := {"foreign": "CREATE TABLE a (b)", "no tables": "VACUUM", "newer": "PRAGMA user_version = 9"}.get(
        fault
    ):
        sql(file, change)
    if fault == "empty":
        file.touch()
    outcome = farkle("restore", file, "--state", state)
    assert (outcome.status, str(file) in outcome.err, files_in(state)) == (2, True, {"farkle.db": sound})


def test_backup_refuses_what_would_mislead(state, tmp_path):
    state.mkdir()
    assert "nothing is saved" in farkle("backup", tmp_path / "copy.db", "--state", state).err
    fill(state, 1)
    for name in ("farkle.db", "farkle.db-journal"):
        assert "saved games themselves" in farkle("backup", state / name, "--state", state).err
    assert "cannot write" in farkle("backup", tmp_path, "--state", state).err


def test_a_backup_of_no_games_leaves_a_real_one_alone(switch_on, state, tmp_path):
    switch_on("Ann,Bo").do(STRAIGHT)  # as on a new card, by someone who meant to restore
    real = fill(tmp_path / "old", 3)
    before = files_in(real.parent)
    outcome = farkle("backup", real, "--state", state)
    assert (outcome.status, "use restore" in outcome.err, files_in(real.parent)) == (2, True, before)
    for _ in range(2):  # one that is as empty can be replaced
        assert farkle("backup", tmp_path / "new.db", "--state", state).status == 0


@pytest.mark.parametrize("command", [["export", "--output"], ["backup"]], ids=lambda words: words[0])
def test_a_folders_name_makes_no_file(state, tmp_path, command):
    fill(state, 1)
    outcome = farkle(*command, f"{tmp_path}/newdir/", "--state", state)
    assert (outcome.status, "is a folder" in outcome.err, (tmp_path / "newdir").exists()) == (2, True, False)


@pytest.mark.parametrize("command", [["export", "--output"], ["backup"], ["restore"]], ids=lambda words: words[0])
def test_a_file_is_on_the_disk_before_it_has_its_name_and_the_name_before_the_end(state, tmp_path, mocker, command):
    """A killed process loses nothing that it wrote, so the power cuts cannot show this."""
    fill(state, 3)
    file = fill(tmp_path / "other", 1).rename(tmp_path / "other" / "other.db")
    target = state / "farkle.db" if command == ["restore"] else file
    synced = []

    def fsync(descriptor):
        status = os.fstat(descriptor)
        synced.append(Synced(status.st_ino, status.st_size, target.stat().st_ino))

    mocker.patch("os.fsync", fsync)
    old = target.stat()
    assert farkle(*command, file, "--state", state).status == 0
    new, folder = target.stat(), target.parent.stat()
    assert Synced(new.st_ino, new.st_size, named=old.st_ino) in synced
    assert synced[-1] == Synced(folder.st_ino, folder.st_size, named=new.st_ino)


@pytest.mark.parametrize("command", [["export", "--output"], ["backup"], ["restore"]], ids=lambda words: words[0])
def test_a_full_disk_leaves_the_earlier_files_whole(state, tmp_path, command):
    earlier = fill(tmp_path / "earlier", 1)
    earlier = earlier.rename(earlier.with_name("earlier.db"))
    fill(state, 3)
    before = files_in(state), files_in(earlier.parent)
    with full_disk():
        assert farkle(*command, earlier, "--state", state).status == 2
    assert (files_in(state), files_in(earlier.parent)) == before


def test_a_partial_export_does_not_replace_a_whole_one(state, tmp_path):
    path, output = fill(state, 3), tmp_path / "games.csv"
    farkle("export", "--output", output, "--state", state)
    whole = output.read_text()
    sql(path, "UPDATE games SET rules = '' WHERE id = 2")
    assert "games.partial.csv" in farkle("export", "--output", output, "--state", state).err
    assert (output.read_text(), (tmp_path / "games.partial.csv").read_text().count("\n")) == (whole, 5)


@pytest.mark.parametrize(
    ("line", "complains"),
    [
        ("stats >/dev/full", True),
        ("export >&-", True),
        ("script - </dev/null >/dev/full", True),
        ("score 1 --help >/dev/full", True),
        ("score 7 2>/dev/full", False),
        ("score 7 2>&-", False),
    ],
)
def test_output_that_is_full_or_closed(state, needs, line, complains):
    needs(os.access("/dev/full", os.W_OK), "/dev/full")
    fill(state, 1)
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    done = subprocess.run(
        f"{COMMAND} {line} --state {state}", shell=True, capture_output=True, text=True, env=environment
    )
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", complains)
    assert done.stderr.startswith("farkle: cannot write the output") == complains


def test_a_restore_says_when_the_last_page_is_cut_short(state, tmp_path):
    lay_out("format-4", state)
    backup = tmp_path / "copy.db"
    assert farkle("backup", backup, "--state", state).status == 0
    assert put_back(backup, state).fault == ""
    backup.write_bytes(backup.read_bytes()[:-1])
    assert "is cut short" in put_back(backup, state).fault
