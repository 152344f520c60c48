"""Uploads and downloads are limited, lose no game, leave nothing behind, and say what they hold."""

import csv
import json
import sqlite3
import tracemalloc
from contextlib import closing
from itertools import repeat
from threading import Semaphore
from types import SimpleNamespace

import pytest

from rig.driver import STRAIGHT
from rig.programs import eventually
from tests.device.guarding import announced, first_status, guard, never
from tests.device.requesting import OWNER, SUDDEN, at_the_table, backup_of, names

slow = pytest.mark.slow


@guard(f"{OWNER}.transfers.room_for_upload", lambda folder: 10**9, on=[413, 413], off=[100, 100])
def test_an_upload_is_capped_and_leaves_room_for_the_game(owned, mocker):
    huge = first_status(owned().paired(), "/owner/upload", 257_000_000)
    mocker.patch("shutil.disk_usage").return_value.free = 4_000_000
    return [huge, first_status(owned().paired(), "/owner/upload", 1_000_000)]


@guard(f"{OWNER}.transfers.threading", SimpleNamespace(Lock=lambda: Semaphore(2)), on=503, off=100)
def test_one_file_travels_at_a_time(owned, mocker):
    phone = owned().paired()
    with announced(phone, "/owner/upload", 100):
        return first_status(phone, "/owner/upload", 100)


@guard("device.ui.actions.moves.is_mid_game", never, on=422, off=100)
def test_restoring_cannot_lose_a_game(owned, mocker):
    return first_status(owned("Ann,Bo").do(STRAIGHT).paired(), "/owner/upload", 100)


def restore(phone, checked):
    return phone.request("/owner/restore", json.dumps({"upload": checked["upload"]}))


@slow
def test_restoring_cannot_lose_a_game_that_begins_after_the_upload(owned, tmp_path):
    phone = (console := owned("Ann,Bo")).paired()
    checked = phone.request("/owner/upload", backup_of(tmp_path / "other", "Cy,Di").read_bytes()).json
    console.do("wait 3", STRAIGHT)
    assert restore(phone, checked).json["error"].startswith("A game is in progress")
    assert not list(console.state.glob(".farkle-scratch-*"))


@slow
def test_a_yes_is_for_the_file_that_was_described(owned, tmp_path):
    phone = (console := owned()).paired()
    first, second = (
        phone.request("/owner/upload", backup_of(tmp_path / players, players).read_bytes()).json
        for players in ("Ann,Bo", "Cy,Di")
    )
    assert restore(phone, first).json["error"] == "The console no longer has that file. Choose it again"
    assert at_the_table(console, lambda: restore(phone, second), ">Yes, restore").status == 200
    assert names(console) == ["Cy", "Di"]


@slow
def test_a_backup_that_is_cut_short_says_so_before_the_question(owned, tmp_path):
    whole = backup_of(tmp_path / "other", "Cy,Di", games=40).read_bytes()
    phone = (console := owned("Ann,Bo", SUDDEN).do(STRAIGHT, "wait 3")).paired()
    checked = phone.request("/owner/upload", whole[:-8192]).json
    question = " ".join(checked["question"])
    assert "These saves are damaged" in question
    assert "are lost or not whole" in question
    assert "It replaces the console's 1 game and 2 names" in question
    answer = at_the_table(console, lambda: restore(phone, checked), ">Yes, restore", lambda: console.says("damaged"))
    assert answer.json["news"] == "Restored all that could be read"
    assert f"The file holds {console.model.records.games} games" in question
    assert "These saves are damaged." in phone.request("/owner/upload", whole[:-4000]).json["question"]


@slow
@pytest.mark.parametrize("language", ["en", "de"])
def test_what_is_no_backup_is_refused_in_the_consoles_language(owned, tmp_path, language):
    with closing(sqlite3.connect(foreign := tmp_path / "foreign.db")) as db:
        db.execute("CREATE TABLE recipes (name)")
    with closing(sqlite3.connect(newer := backup_of(tmp_path / "other", "Cy,Di"))) as db:
        db.execute("PRAGMA user_version = 99")
    phone = (console := owned()).paired()
    phone.do("setup/set", name="language", value=language)
    bodies = b"", b"<html>", foreign.read_bytes(), newer.read_bytes()
    *others, too_new = (phone.request("/owner/upload", body).json["error"] for body in bodies)
    assert [error.startswith("That is not a backup") for error in others] == [language == "en"] * 3
    assert ("newer version" if language == "en" else "neueren Version") in too_new
    assert not any("/" in error or "--" in error for error in (*others, too_new))
    assert not list(console.state.glob(".farkle-scratch-*"))


@slow
@pytest.mark.parametrize(("language", "separator"), [("en", ","), ("de", ";"), ("fr", ";"), ("es", ";")])
def test_the_csv_has_the_separator_that_excel_expects_in_the_language(owned, language, separator):
    phone = owned("Ann,Bo", SUDDEN).do(STRAIGHT, "wait 3").paired()
    phone.do("setup/set", name="language", value=language)
    lines = phone.request("/owner/download/farkle-games.csv").content.decode("utf-8-sig").splitlines()
    assert [(row["name"], row["score"]) for row in csv.DictReader(lines, delimiter=separator)] == [
        ("Ann", "1500"),
        ("Bo", "0"),
    ]


@slow
def test_a_full_card_still_gives_the_health_report_and_the_card(owned, mocker):
    phone = owned("Ann,Bo", SUDDEN).do(STRAIGHT, "wait 3").paired()
    mocker.patch(f"{OWNER}.transfers.TemporaryDirectory", side_effect=OSError(28, "No space left on device"))
    assert b"1 finished" in phone.request("/owner/download/farkle-health.txt").content
    assert phone.request("/owner/download/farkle-card.html").status == 200
    assert "memory card is full" in phone.request("/owner/download/farkle-backup.db").json["error"]


@slow
def test_the_card_is_for_the_game_in_progress(owned):
    phone = owned("Ann,Bo").do(STRAIGHT, "menu; >Rules; >Choose a preset; >Zilch").paired()
    assert b"<p>Classic</p>" in phone.request("/owner/download/farkle-card.html").content
    assert "For the game in progress: Classic" in str(phone.state("files"))


def test_a_stalled_upload_is_dropped_and_leaves_nothing(owned, mocker):
    mocker.patch(f"{OWNER}.guards._SILENCE_SECONDS", 0.05)
    phone = (console := owned()).paired()
    with announced(phone, "/owner/upload", 100) as (_status, connection):
        assert connection.recv(1000).startswith(b"HTTP/1.1 408")
    assert not list(console.state.glob(".farkle-scratch-*"))


@slow
def test_an_upload_that_nobody_agrees_to_is_deleted(owned, mocker, tmp_path):
    mocker.patch(f"{OWNER}.transfers.UPLOAD_KEPT_SECONDS", 0.05)
    phone = (console := owned()).paired()
    assert phone.request("/owner/upload", backup_of(tmp_path / "other", "Cy,Di").read_bytes()).status == 200
    eventually(lambda: not list(console.state.glob(".farkle-scratch-*")))


@slow
def test_an_upload_goes_to_the_disk_in_pieces(owned):
    phone = owned().paired()
    phone.state("files")
    tracemalloc.start()
    try:
        answer = phone.request("/owner/upload", repeat(bytes(50_000), 800))
        _now, peak_bytes = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert "not a backup" in answer.json["error"]
    assert peak_bytes < 4_000_000
