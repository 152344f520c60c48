"""A phone's request does what its sender saw, or is refused in plain words. Its files say what they hold."""

import csv
import json
import sqlite3
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import replace
from itertools import repeat
from threading import Semaphore
from types import SimpleNamespace
from unicodedata import category

import pytest
from hypothesis import given
from hypothesis import strategies as st

from device.saves import past
from device.saves.backups import back_up
from device.state.options import OPTIONS
from device.state.settings import SETTINGS
from device.ui import outputs
from device.ui.actions import people
from device.ui.actions.pairing import asked_about
from device.ui.model import Model
from device.web.owner.forms import Sent, Unsure
from device.web.owner.routes import TABS, Book
from farkle import PRESETS, PlayerError, Refusal, Rules, RulesError
from rig.driver import STRAIGHT, Driver
from rig.programs import eventually
from tests.device.guarding import announced, first_status, guard, never

OWNER = "device.web.owner"
SET = "/owner/do/setup/set"
SUDDEN = Rules(target=1500, final_round=False)
slow = pytest.mark.slow


def who(phone, name):
    return next(person["who"] for person in phone.state("names")["people"] if person["name"] == name)


def names(console):
    return sorted(player.name for player in people.saved_players(console.model))


def turn(phone):
    return phone.state("game")["game"]["turn"]


def lineup(phone):
    return phone.state("game")["seating"]["lineup"]


def at_the_table(console, request, answer, meanwhile=lambda: None):
    """Sends a request, and answers the question that the console then asks."""
    with ThreadPoolExecutor() as pool:
        reply = pool.submit(request)
        eventually(lambda: reply.done() or asked_about(console.model))
        assert not reply.done(), reply.result()
        meanwhile()
        console.do("wait 2", answer)
        return reply.result()


def backup_of(folder, players, games=1):
    with Driver(folder, players, SUDDEN) as console:
        console.do(STRAIGHT, *["wait 3; roll", STRAIGHT] * (games - 1))
    return back_up(folder, folder / "backup.db").path


def test_the_keypad_scores_only_in_the_turn_that_it_showed(owned):
    phone = (console := owned("Ann:totals,Bo:totals,Cy:totals")).paired()
    anns = turn(phone)
    console.do("wait 3; menu; >Players; >Who starts; >Bo")
    assert phone.do("game/bank", turn=anns, points=600).json["error"] == "That turn is over, so nothing was scored"
    bos = turn(phone)
    assert [phone.do("game/farkle", turn=bos).status for _tap in range(2)] == [200, 422]
    cys = turn(phone)
    console.do("wait 4; bank; >Yes, undo")
    assert phone.do("game/bank", turn=cys, points=600).status == 422
    assert phone.do("names/rename", who=who(phone, "Bo"), name="Bob").status == 200
    assert [phone.do("game/bank", turn=bos, points="1.500").status for _tap in range(2)] == [200, 422]
    console.shows(scores={"Bob": 1500, "Cy": 0, "Ann": 0})


def test_the_heading_moves_on_with_the_keypad_while_the_panel_shows_a_farkle(owned):
    phone = owned("Ann:totals,Bo:totals", SUDDEN).paired()
    phone.do("game/farkle", turn=turn(phone))
    game = phone.state("game")["game"]
    assert (game["phase"], game["who"], game["last"]) == ("Now playing", "Bo", "Ann farkled")


@slow
def test_a_second_undo_in_a_row_needs_the_table(owned):
    phone = (console := owned("Ann:totals,Bo:totals")).paired()
    for points in (600, 700):
        phone.do("game/bank", turn=turn(phone), points=points)
    step = phone.state("game")["game"]["step"]
    assert phone.do("game/undo", step=step).json["question"] == ["Undo?", "Bo banked 700"]
    assert [phone.do("game/undo", step=step, is_sure=True).status for _tap in range(2)] == [200, 422]
    step = phone.state("game")["game"]["step"]
    for answer, score in (("bank", 600), (">Yes, undo", 0)):
        at_the_table(console, lambda: phone.do("game/undo", step=step, is_sure=True), answer)
        console.shows(scores={"Ann": score, "Bo": 0})


@slow
@pytest.mark.parametrize("action", ["forget", "delete", "rename"])
def test_a_request_about_ann_does_nothing_to_whoever_has_her_id_after_a_restore(owned, tmp_path, action):
    phone = (console := owned("Ann,Bo")).paired()
    ann = who(phone, "Ann")
    console.restore(backup_of(tmp_path / "other", "Cy,Di"))
    before = console.model.people
    answer = phone.do(f"names/{action}", who=ann, name="Zed", is_sure=True)
    assert answer.json["error"] == "That name has changed or gone, so nothing was done"
    assert console.model.people == before


@slow
def test_seats_that_were_chosen_before_a_restore_keep_their_names(owned, tmp_path):
    phone = (console := owned("Ann,Bo")).paired()
    seats = lineup(phone)
    console.restore(backup_of(tmp_path / "other", "Cy,Di"))
    assert phone.do("game/start", seats=seats).status == 200
    console.shows(scores={"Ann": 0, "Bo": 0})


@slow
def test_a_seat_follows_a_rename_and_is_refused_for_someone_who_was_forgotten(owned):
    phone = (console := owned("Tom,Bo")).paired()
    seats = lineup(phone)
    phone.do("names/rename", who=who(phone, "Tom"), name="Thomas")
    phone.do("game/start", seats=seats)
    assert names(console.shows(scores={"Thomas": 0, "Bo": 0})) == ["Bo", "Thomas"]
    phone.do("names/forget", who=who(phone, "Bo"), is_sure=True)
    assert phone.do("game/start", seats=seats).json["fields"] == [seats[1]["key"]]


@slow
def test_a_rematch_passes_the_start_on_and_keeps_every_option(owned):
    phone = (console := owned(rules=SUDDEN)).paired()
    ann = {"name": "Ann", "options": {"dice": "totals", "help": "hints", "opening": True}}
    seats = [ann, {"name": "Bo"}, {"options": {"level": "steady", "head_start": "1,000"}}]
    phone.do("game/start", seats=seats)
    first, *others = (seat.player for seat in console.model.game.seats)
    assert (first.coach, first.excused, others[1].name, others[1].head_start) == ("hints", True, "Steady", 1000)
    phone.do("game/bank", turn=turn(phone), points=1500)
    assert phone.do("game/start", seats=lineup(phone)).json["news"] == "New game: Bo starts"
    assert [seat.player for seat in console.model.game.seats] == [*others, first]


@slow
def test_every_setting_and_option_has_a_field(owned):
    phone = owned("Ann,Hal:easy").paired()
    seats = phone.state("game")["seating"]["seats"].values()
    assert {option["name"] for seat in seats for option in seat["options"]} == set(OPTIONS)
    assert {field["name"] for group in phone.state("setup")["groups"] for field in group["fields"]} == set(SETTINGS)


@slow
@pytest.mark.parametrize(("action", "yes"), [("merge", ">Yes, merge"), ("delete", ">Yes, delete")])
def test_what_cannot_be_undone_needs_a_yes_on_the_console(owned, action, yes):
    phone = (console := owned("Anne,Cy", SUDDEN).do(STRAIGHT, "wait 3")).paired()
    values = {"who": who(phone, "Anne"), "into": who(phone, "Cy"), "is_sure": True}
    for answer, status, left in (("bank", 422, ["Anne", "Cy"]), ("wait 60", 422, ["Anne", "Cy"]), (yes, 200, ["Cy"])):
        reply = at_the_table(
            console, lambda: phone.do(f"names/{action}", **values), answer, lambda: console.says("Anne")
        )
        assert (reply.status, names(console)) == (status, left)


def offers(phone, what, number):
    parts = phone.state("past", what=what, number=number)["parts"]
    return {
        offer["label"]: {"what": what, "number": number, "offer": offer["offer"], "is_sure": True}
        for part in parts
        for offer in part.get("offers", ())
    }


@slow
def test_a_second_request_to_join_evenings_does_not_join_the_next(owned):
    console = owned("Ann,Bo", SUDDEN).do(STRAIGHT, *["wait 3; menu; >Scores; >New evening; wait 3; roll", STRAIGHT] * 2)
    join = offers(phone := console.do("wait 3").paired(), "evening", 2)["Join evenings"]
    assert [phone.do("past/amend", **join).status for _phone in range(2)] == [200, 422]
    links = phone.state("past")["parts"][1]["links"][1:]
    assert [(link["label"], link["notes"][-1]) for link in links] == [("Evening 2", "1 game"), ("Evening 1", "2 games")]


@slow
def test_an_evening_that_is_a_guess_is_shown_as_one_until_a_phone_settles_it(owned):
    owned("Ann,Bo", SUDDEN).do(STRAIGHT)
    phone = owned().paired()
    assert phone.state("past")["parts"][0]["title"] == "Since power-on"
    assert [phone.do("past/settle", offer=is_same).status for is_same in (True, False)] == [200, 422]
    tonight = phone.state("past")["parts"][0]
    assert (tonight["title"], tonight["table"][1]) == ("Tonight", ["1 Ann", "1", "1", "1,500"])


@slow
def test_a_paper_game_that_is_sent_twice_is_entered_once(owned):
    phone = (console := owned()).paired()
    seats = [{"key": "a", "name": "Ann", "score": "10 000"}, {"key": "b", "name": "Bo", "score": "9,500"}]
    after = phone.state("past", what="paper")["paper"]["after"]
    assert [phone.do("past/enter", seats=seats, after=after).status for _tap in range(2)] == [200, 422]
    assert [(place.name, place.wins) for place in console.model.rankings.evening.places] == [("Ann", 1), ("Bo", 0)]


@slow
def test_the_book_is_read_once_until_it_changes(owned, mocker):
    look_up = mocker.patch(f"{OWNER}.routes.past", wraps=past).look_up
    phone = (console := owned("Ann,Bo", SUDDEN)).paired()
    assert [len(phone.state("past")["parts"][1]["links"]) for _poll in range(3)] == [1] * 3
    assert look_up.call_count == 1
    console.do("wait 3", STRAIGHT)
    assert len(phone.state("past")["parts"][1]["links"]) == 2


@slow
@pytest.mark.parametrize("typed", ["1,500", "1 500", "1.500", " 1500 ", "1\u202f500"])
def test_a_number_is_read_as_in_the_config(owned, typed):
    phone = (console := owned()).paired()
    phone.do("rules/save", values=phone.state("rules")["saved"]["values"] | {"target": typed})
    assert console.model.settings.rules == Rules(target=1500)


@slow
def test_the_rules_that_are_sent_are_saved_whatever_was_chosen_meanwhile(owned):
    phone = (console := owned()).paired()
    values = phone.state("rules")["saved"]["values"]
    console.do("wait 3; menu; >Rules; >Choose a preset; >Zilch")
    phone.do("rules/save", values=values | {"opening": 350})
    assert console.model.settings.rules == replace(PRESETS["classic"], opening=350)


def test_nothing_changes_while_the_console_powers_off(owned):
    phone = (console := owned()).paired()
    console.console.power_off = lambda: None  # a Pi takes some seconds to halt
    console.do("wait 3; menu; >End; >Power off; >Yes, power off")
    assert phone.do("setup/set", name="flipped", value=True).json["error"] == "Powering off"
    assert not console.model.settings.flipped


def test_what_the_page_could_not_have_sent_is_refused(owned):
    phone = (console := owned()).paired()
    assert {phone.request(SET, body).status for body in (b"", b"[]", b"\xff", b"[" * 9000)} == {400}
    for name, value in (("brightness", 3), ("brightness", True), ("flipped", 1), ("season", 5)):
        assert phone.do("setup/set", name=name, value=value).status == 422
    assert (console.model.settings.brightness, console.model.settings.season) == (100, 1)


def test_starting_cannot_lose_a_game(owned):
    phone = (console := owned("Ann,Bo")).paired()
    seats = lineup(phone)
    console.do("wait 3", STRAIGHT)
    assert phone.do("game/start", seats=seats).json["error"].startswith("A game is in progress")
    console.shows(scores={"Ann": 1500, "Bo": 0})


@guard(f"{OWNER}.routes.MOST_FORM_BYTES", 10**6, on=[413, 413], off=[100, 422])
def test_a_request_is_capped_whether_or_not_it_says_its_length(owned, mocker):
    phone = owned().paired()
    return [first_status(phone, SET, 17_000), phone.request(SET, iter([b"{}".ljust(17_000)])).status]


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


ANYTHING = st.one_of(
    st.sampled_from(
        [None, True, 0, 1, -50, 600, 10**30, 1.5, "", " ", "Ann", "111111", "easy", "\ud800", "a\0", [], {}]
    ),
    st.text(max_size=40),
)


def spoilt(values, value):
    """Each copy of the values that has this one in the place of some part."""
    yield value
    if isinstance(values, dict):
        yield from ({**values, key: each} for key in values for each in spoilt(values[key], value))
    elif isinstance(values, list):
        yield from ([each, *values[1:]] for first in values[:1] for each in spoilt(first, value))


@slow
def test_any_value_in_any_request_is_taken_or_refused(tmp_path):
    with Driver(tmp_path, "Cy,Di", SUDDEN) as console:
        console.do(STRAIGHT)
    with Driver(tmp_path, "Ann:totals,Bo", Rules(combinations={"2233": 450}, outright_win=("111111",))) as console:
        model, look_up = console.model, Book(tmp_path).look_up

    def view(tab, **values):
        return json.loads(json.dumps(TABS[tab].view(model, Sent(values, None, look_up))))

    game, saved = view("game"), [person["who"] for person in view("names")["people"]]
    seats, game_one = game["seating"]["lineup"], {"what": "game", "number": "1"}
    paper = [{"key": "a", "name": "Ed", "score": "500"}, {"key": "b", "name": "Flo", "score": "500"}]
    requests = {
        "game/start": {"seats": [seats[0] | {"id": ""}, seats[1]]},
        "game/bank": {"turn": game["game"]["turn"], "points": "600", "is_sure": True},
        "names/rename": {"who": saved[0], "name": "Annie"},
        "names/merge": {"who": saved[2], "into": saved[3], "is_sure": True},
        "rules/save": view("rules")["saved"],
        "setup/set": {"name": "pace", "value": "quick"},
        "past/amend": game_one | {"offer": view("past", **game_one)["parts"][0]["offers"][0]["offer"], "is_sure": True},
        "past/enter": {"what": "paper", "seats": paper, "winner": "a"} | view("past", what="paper")["paper"],
    }
    requests["past/enter"]["seats"] = paper

    def do(name, values):
        tab, action = name.split("/")
        view(tab, **values)
        return TABS[tab].actions[action](model, Sent(values, None, look_up))

    assert all(do(*request) != model for request in requests.items())

    @given(ANYTHING)
    def check(value):
        for name, sound in requests.items():
            for values in filter(lambda each: isinstance(each, dict), spoilt(sound, value)):
                with suppress(Refusal, PlayerError, RulesError, Unsure):
                    if isinstance(changed := do(name, values), Model):
                        assert outputs.picture(changed)
                        letters = "".join(person.player.name for person in changed.people.values())
                        assert not {"Cc", "Cs"} & set(map(category, letters))

    check()
