"""Damage costs only what is damaged, and is never passed over in silence."""

import json
import os
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random

import pytest

from device.config.load import Config, Options
from device.runtime.assembly import resumed
from device.runtime.inbox import Inbox
from device.saves import backups, recover
from device.saves.database import damage_in
from device.saves.store import SaveStore
from device.state.messages import SaveGame
from device.state.settings import Settings
from farkle import Rules
from rig.driver import FARKLE, STRAIGHT
from tests.saves.folders import exported, farkle, files_in, fill, finding, in_format, played, sql, standings
from tests.seeds import seeds

PAGE, SECTOR = 4096, 512
SHARES = 17
"""The sectors are dealt into this many tests. An odd number gives each some from every part of a page."""


def zero_page(path, page):
    with path.open("r+b") as file:
        file.seek(page * PAGE)
        file.write(bytes(PAGE))


def root_page(path, table):
    return sql(path, f"SELECT rootpage - 1 FROM sqlite_master WHERE name = '{table}'")[0][0]


def page_of_an_old_game(path):
    """The last that holds a copy of game 2's first throw. An earlier one may be the top of the table."""
    return path.read_bytes().rindex(sql(path, "SELECT action FROM actions WHERE game = 2")[0][0].encode()) // PAGE


@pytest.mark.slow
def test_each_page_zeroed_in_turn(tmp_path, caplog):
    sound = fill(tmp_path / "sound", 20)
    games, records, whole_games = exported(sound.parent), standings(sound.parent), []
    for page in range(sound.stat().st_size // PAGE):
        (state := tmp_path / str(page)).mkdir()
        (state / "farkle.db").write_bytes(sound.read_bytes())
        zero_page(state / "farkle.db", page)
        damaged = files_in(state)
        assert finding(state)["status"] == "failed"
        assert farkle("backup", backup := tmp_path / f"{page}.db", "--state", state).status == 2
        assert farkle("restore", backup, "--state", new_card := tmp_path / f"new-{page}").status == 0
        stats, export = farkle("stats", "--state", state), farkle("export", "--state", state)
        assert (export.status, "No games" in stats.out, files_in(state)) == (2, False, damaged)
        readable = json.loads(export.out)["games"]
        assert exported(new_card) == readable
        for game in games:
            assert game in readable or f"game {game['game']}," in export.err.replace(":", ",")
        with closing(SaveStore(state, Settings())) as store:
            store.load()
            report = store.flush()
        assert (report.saving, report.trouble[0]) == (True, "Saves damaged")
        assert files_in(state)["farkle.db.damaged-1"] == damaged["farkle.db"]
        assert (exported(state), standings(state), finding(state)["status"]) == (readable, records, "warning")
        whole_games.append(sum(game in readable for game in games))
    # The page at the top of a table is the way to all of its rows. Any other holds those of a few games at most.
    assert whole_games.pop(root_page(sound, "actions")) == 0
    assert whole_games.pop(root_page(sound, "games")) == 0
    assert min(whole_games) >= 15


@pytest.mark.parametrize("share", seeds(1, SHARES))
def test_whatever_sector_is_zeroed_the_console_and_the_commands_agree(tmp_path, share):
    sound = fill(tmp_path / "sound", 20)
    games, content = exported(sound.parent), sound.read_bytes()
    for start in range(share * SECTOR, len(content), SHARES * SECTOR):
        (state := tmp_path / str(start)).mkdir()
        (path := state / "farkle.db").write_bytes(content[:start] + bytes(SECTOR) + content[start + SECTOR :])
        is_damaged = damage_in(path, gives_up=lambda: False) is not None  # as a running console looks
        assert (finding(state)["status"] == "failed") == is_damaged
        backup, new_card = state / "backup.db", state / "new"
        assert farkle("backup", backup, "--state", state).status == 2 * is_damaged
        assert farkle("restore", backup, "--state", new_card).status == 0
        export = farkle("export", "--state", state)
        readable = json.loads(export.out)["games"]
        named = {int(number) for number in re.findall(r"game (-?\d+)", export.err)}
        assert named == {game["game"] for game in games if game not in readable}
        assert len(named) <= 5 or start // PAGE in (root_page(sound, "games"), root_page(sound, "actions"))
        with closing(SaveStore(state, Settings())) as store:
            store.load()
            assert store.flush().saving
        assert (state / "farkle.db.damaged-1").exists() == is_damaged
        assert farkle("backup", backup, "--state", state).status == 0
        for folder in (state, new_card):
            assert json.loads(farkle("export", "--state", folder).out)["games"] == readable


def test_a_running_console_finds_old_damage_on_another_thread(state, mocker):
    mocker.patch("device.saves.store._QUIET_SECONDS", 0.01)
    path, woken = fill(state, 80), threading.Event()
    records = standings(state)
    zero_page(path, page_of_an_old_game(path))
    with closing(SaveStore(state, Settings(), wake=woken.set)) as store:
        store.load()
        assert list(files_in(state)) == ["farkle.db"]  # the start did not wait for the check
        assert woken.wait(30)
        assert store.needs_flush
        assert store.flush().trouble[0] == "Saves damaged"
    assert farkle("backup", state / "backup.db", "--state", state).status == 0
    assert standings(state) == records


@pytest.mark.parametrize("work", ["migration", "repair"])
def test_long_work_at_the_start_keeps_telling_systemd(state, mocker, work):
    path = fill(state, 200)
    if work == "repair":
        zero_page(path, root_page(path, "settings"))
    else:
        in_format(path, 2)
    notify = mocker.patch("device.system.notify.notify")
    with resumed(Options(Config(), state), Inbox()):
        assert notify.call_count > 20
    notify.assert_called_with("WATCHDOG=1\nEXTEND_TIMEOUT_USEC=60000000")


def test_a_repair_is_not_even_tried_without_room_for_it(switch_on, state, mocker):
    path = fill(state, 3)
    zero_page(path, root_page(path, "settings"))
    damaged, copying = files_in(state), mocker.spy(recover, "sound_copy")
    usage = mocker.patch("shutil.disk_usage")
    usage.return_value.free = 2 * path.stat().st_size - 1
    console = switch_on("Cy,Di").do(STRAIGHT, "wait 10").says("NOT SAVING")
    assert (files_in(state), copying.call_count) == (damaged, 0)
    usage.return_value.free += 1
    console.do("wait 5").says("Saves damaged")
    assert [game["players"][0]["name"] for game in exported(state)] == ["Ann"] * 3 + ["Cy"]


def test_another_thread_does_not_feed_the_consoles_watchdog(state, mocker):
    fill(state, 20)
    notify = mocker.patch("device.system.notify.notify")
    with resumed(Options(Config(), state), Inbox()), ThreadPoolExecutor() as phone:
        notify.reset_mock()
        assert phone.submit(backups.back_up, state, state / "backup.db").result().finished_games == 20
        notify.assert_not_called()


@pytest.mark.parametrize("seed", range(4))
def test_scattered_bad_bytes_never_crash_or_stop_saving(tmp_path, seed):
    rng, sound = Random(seed), fill(tmp_path / "sound", 3).read_bytes()
    for attempt in range(10):
        spoilt = bytearray(sound[: rng.choice([len(sound), len(sound), rng.randrange(len(sound))])])
        for _ in range(rng.choice([1, 5, 50])):
            spoilt[rng.randrange(len(spoilt))] = rng.randrange(256)
        (state := tmp_path / str(attempt)).mkdir()
        (state / "farkle.db").write_bytes(spoilt)
        assert {farkle(command, "--state", state).status for command in ("stats", "export")} <= {0, 2}
        with closing(SaveStore(state, Settings())) as store:
            store.load()
            store.keep_game(SaveGame(100, played(0)))
            assert store.flush().saving


def test_damage_in_an_old_game_of_many_is_found_in_play(switch_on, state):
    path = fill(state, 80)
    records = standings(state)
    zero_page(path, page_of_an_old_game(path))
    console = switch_on("Cy,Di").do(STRAIGHT, FARKLE)
    assert (state / "farkle.db.damaged-1").exists()
    assert (standings(state), exported(state)[-1]["players"][0]["score"]) == (
        records | {"Cy": (0, 0), "Di": (0, 0)},
        1500,
    )
    assert console.model.machine.saving


def test_damage_under_a_running_game_keeps_it_once(switch_on, state):
    path = fill(state, 20)
    console = switch_on("Cy,Di").do(STRAIGHT)
    zero_page(path, root_page(path, "actions"))
    console.do("dice 1 5 2 3 4 4; roll").says("Saves damaged")
    switch_on().shows(scores={"Cy": 1500, "Di": 0}, dice=[1, 5, 2, 3, 4, 4])
    lost = [game["actions"] == [{"do": "lost"}] for game in exported(state)]
    assert lost == [True] * 19 + [False] * 2  # the console had the last two in mind


def test_a_running_game_whose_row_is_destroyed_counts_once(switch_on, state):
    console = switch_on("Cy,Di", Rules(target=1500)).do(STRAIGHT, FARKLE, "roll")
    zero_page(state / "farkle.db", root_page(state / "farkle.db", "games"))
    console.do(FARKLE)
    assert (standings(state), len(exported(state))) == ({"Cy": (1, 1), "Di": (0, 1)}, 2)


def test_reading_the_records_again_meets_damage_and_they_stay_right(switch_on, state):
    path = fill(state, 20)
    console = switch_on()
    zero_page(path, root_page(path, "results"))
    console.do("menu; >Scores; >Records").says("Saves damaged").do("wait 8").says("15 of 20")
    assert console.model.records.games == 20


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE actions SET action = '[]' WHERE game = 3 AND number = 1",
        """UPDATE actions SET action = '{"do":"piggyback"}' WHERE game = 3 AND number = 1""",
        """UPDATE actions SET action = '{"do":"roll","faces":[9]}' WHERE game = 3 AND number = 0""",
        "DELETE FROM actions WHERE game = 3 AND number = 0",
        """UPDATE games SET rules = '{"target":7}' WHERE id = 3""",
        """UPDATE games SET rules = '{"jokers":true}' WHERE id = 3""",
        "UPDATE games SET players = '[]' WHERE id = 3",
        "UPDATE games SET players = CAST(x'ff' AS TEXT) WHERE id = 3",
    ],
)
def test_a_bad_last_game_is_skipped_and_kept(switch_on, state, change):
    path = fill(state, 3)
    sql(path, change)
    rows = "SELECT state, CAST(players AS BLOB), rules, action FROM games JOIN actions ON game = id WHERE id = 3"
    bad = sql(path, rows)
    switch_on().says("Game damaged").do("roll", STRAIGHT)
    assert switch_on().shows(scores={"Player 1": 1500, "Player 2": 0}).model.notice is None
    assert (sql(path, rows), list(files_in(state))) == (bad, ["farkle.db"])
    assert [game["game"] for game in exported(state, status=2)] == [1, 2, 4]
    assert "game 3" in farkle("export", "--state", state).err
    assert "game 3" in finding(state)["detail"]


@pytest.mark.parametrize(
    ("name", "value"),
    [("volume", "11"), ("sound", '"loud"'), ("rules", "{"), ("rules", "null"), ("people", "[1]"), ("brightness", "-1")],
)
def test_a_bad_setting_is_skipped_kept_and_told_of_once(switch_on, state, name, value):
    path = fill(state, 3)
    sql(path, f"REPLACE INTO settings VALUES ('{name}', '{value}', 'true')")
    assert name in finding(state)["detail"]
    switch_on("Cy").says("Setting damaged").do(STRAIGHT, "menu; >Setup; >Sound")
    console = switch_on()
    assert (console.model.notice, console.model.settings.sound) == (None, False)
    assert (value,) in sql(path, f"SELECT value FROM settings WHERE name LIKE '{name}%'")
    assert (len(exported(state)), list(files_in(state)), finding(state)["status"]) == (4, ["farkle.db"], "warning")


@pytest.mark.parametrize("bug", [AttributeError, TypeError, KeyError, ValueError])
def test_a_bug_is_not_damage(switch_on, state, mocker, caplog, bug):
    fill(state, 3)
    broken = mocker.patch("device.saves.queries.member_tallies", side_effect=bug)
    console = switch_on("Cy").do(STRAIGHT, "wait 20").says("NOT SAVING")
    assert (list(files_in(state)), caplog.text.count("Traceback")) == (["farkle.db"], 1)
    mocker.stop(broken)
    console.do("wait 5")
    assert len(exported(state)) == 4


def test_doctor_finds_a_file_that_the_service_cannot_write(state):
    path = fill(state, 1)
    if os.geteuid() == 0:
        os.chown(state, 321, 321)
    else:
        path.chmod(0o444)
    found = finding(state)
    assert (found["status"], "chown" in found["fix"]) == ("failed", True)
