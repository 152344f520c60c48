"""Whole jobs on the owner's page, in Chromium at a phone's size, with a second phone and the console mixed in."""

import csv
import sqlite3
from concurrent.futures import Future
from contextlib import closing
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from device.state.messages import Remote
from device.ui.actions import people
from farkle import PRESETS, PlayerKind, Rules, __version__
from rig.browser import fetch, simulator
from rig.driver import FARKLE, STRAIGHT
from rig.owner import pairing_keys
from rig.programs import free_port
from tests.device.pages.conftest import PSEUDO
from tests.device.pages.reading import expect_language, layout_faults, untranslated
from tests.device.pages.tapping import agrees, go, hears, refusal_beside, tap

SUDDEN = Rules(target=1500, final_round=False)
HOSTILE = "<img src=x>&"
TWELVE = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Bartholomeus"]
slow = pytest.mark.slow


def type_names(page, *names):
    page.get_by_label("Name", exact=True).tap()
    for name in names:
        page.keyboard.type(f"{name}\n")


def seated(page):
    return expect(page.locator(".seats .who b"))


def unfold(page, title):
    part = page.locator("details", has=page.locator("summary").get_by_text(title, exact=True))
    part.locator("summary").tap()
    return part


def open_seat(page, name):
    page.locator(".seats .who", has_text=name).tap()


def follow(page, label):
    page.get_by_role("link", name=label).first.tap()


def is_up(page, name):
    expect(page.locator(".up h2")).to_have_text(name)


def on_the_console(page, console, *question, answer):
    for words in (*question, "Press 6"):
        expect(page.locator("#warning")).to_contain_text(words)
    console.says(*question).do("wait 2", answer)


def test_seating_a_table(owned, pair, violations):
    console = owned()
    page = pair(console)
    type_names(page, "Zoë", HOSTILE, "zoë")
    expect(page.get_by_text("duplicate name")).to_be_visible()
    assert console.model.history is None
    tap(page, "+ Computer", f"Move up: {HOSTILE}")
    open_seat(page, HOSTILE)
    page.get_by_label("Dice", exact=True).select_option("real")
    assert violations(page) == []
    tap(page, "Remove: zoë")
    page.get_by_label("Name", exact=True).press_sequentially("Pip")
    tap(page, "Start the game")
    hears(page, f"{HOSTILE} starts")
    kinds = [(each.name, each.player.kind.value) for each in owned().model.game.seats]
    assert kinds == [(HOSTILE, "real"), ("Zoë", "console"), ("Easy", "easy"), ("Pip", "real")]
    assert page.locator("img").count() == 0


@slow
def test_twelve_typed_names_outlast_everything_and_fit_on_a_screen(owned, pair):
    console = owned()
    page, other = pair(console, width=390, height=844), pair(console, "Setup")
    type_names(page, *TWELVE[:-1])
    page.keyboard.type("Barth")
    console.do("wait 3; 4; roll")
    other.get_by_label("Numerals").tap()
    hears(other, "Numerals: on")
    page.keyboard.type("olo", delay=400)
    go(page, "Rules")
    go(page, "Game")
    page.reload()
    seated(page).to_have_text(TWELVE[:-1])
    expect(page.get_by_label("Name", exact=True)).to_have_value("Bartholo")
    console.do(STRAIGHT)
    is_up(page, "Player 2")
    console.do("menu; >End; >End the game; >Yes, end it")
    page.get_by_label("Name", exact=True).press("End")
    page.keyboard.type("meus\n")
    seated(page).to_have_text(TWELVE)
    assert page.locator(".seats").bounding_box()["height"] < 568
    page.get_by_role("button", name="Remove: Jo").dblclick()
    tap(page, "Discard changes")
    agrees(page, "Discard", answer="Cancel")
    seated(page).to_have_text([name for name in TWELVE if name != "Jo"])
    page.get_by_label("Teams").select_option("3 teams")
    page.get_by_label("All dice").select_option("real")
    open_seat(page, "Bartholomeus")
    page.get_by_label("Team", exact=True).select_option("Team 1")
    page.get_by_label("Help").select_option("coach")
    tap(page, "Start the game")
    hears(page, "Ann starts")
    assert [len(seat.team) for seat in console.model.game.seats] == [5, 3, 3]
    expect(page.locator(".standings .who")).to_have_text(
        ["Team 1Ann, Di, Gus, Kit, Bartholomeus", "Bo+Ed+Hal", "Cy+Flo+Ivy"]
    )
    assert people.saved_as(console.model, "Bartholomeus").coach is True
    assert {each.player.kind for each in console.model.game.players} == {PlayerKind.REAL}


@slow
def test_a_rename_on_another_phone_follows_into_the_seats(owned, pair):
    console = owned("Tom,Ann,Cy", SUDDEN).do(STRAIGHT, "wait 3")
    page, other = pair(console), pair(console, "Names")
    seated(page).to_have_text(["Ann", "Cy", "Tom"])
    tap(page, "Cy", "Tom", "Ann", "Cy")
    type_names(page, "tom")
    seated(page).to_have_text(["Cy", "Tom"])
    tom = unfold(other, "Tom")
    tom.get_by_label("New name").fill("Thomas")
    tap(tom, "Rename")
    seated(page).to_have_text(["Cy", "Thomas"])
    open_seat(page, "Thomas")
    page.get_by_label("Head start").press_sequentially("1.000", delay=100)
    expect(page.get_by_label("Head start")).to_be_focused()
    page.get_by_label("Head start").fill("1.000")
    tap(page, "Start the game")
    hears(page, "Cy starts")
    console.shows(scores={"Cy": 0, "Thomas": 1000})
    assert {player.name for player in people.saved_players(console.model)} == {"Thomas", "Ann", "Cy"}


@slow
def test_keeping_score_on_the_keypad(owned, pair):
    console = owned("Ann:totals,Bo:totals,Cy:totals", Rules(target=5000, final_round=False))
    page, other = pair(console), pair(console, "Names")
    points, last = page.get_by_label("Points this turn"), page.locator("#last")
    tap(page, "3", "00", "Bank")
    hears(page, "Need 200 more: 500 to open")
    tap(page, *["Erase a digit"] * 3, "6", "5")
    ann = unfold(other, "Ann")
    ann.get_by_label("New name").fill("Annie")
    tap(ann, "Rename")
    is_up(page, "Annie")
    page.reload()
    tap(page, "0", "Bank")
    expect(last).to_have_text("Annie banked 650")

    farkle = page.get_by_role("button", name="Farkle")
    expect(farkle).to_be_enabled()
    box = farkle.bounding_box()
    for _tap in range(2):
        page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
        page.wait_for_timeout(200)
    expect(farkle).to_be_enabled()
    is_up(page, "Cy")

    tap(page, "5", "00", "00", "Bank")
    agrees(page, "Bank 50,000 for Cy?", answer="Cancel")
    expect(points).to_have_value("50000")
    tap(page, "Undo")
    agrees(page, "Bo farkled", answer="Yes, undo")
    is_up(page, "Bo")
    expect(points).to_be_empty()
    console.do("wait 3; 5; bank")
    is_up(page, "Cy")
    expect(points).to_have_value("50000")
    tap(page, "Erase a digit", "Bank")
    agrees(page, "Bank 5,000 for Cy?", answer="Yes, bank it")
    expect(page.get_by_role("heading", name="Who plays?")).to_be_visible()
    assert console.model.game.scores["Annie"] == 650
    assert console.model.game.scores["Cy"] == 5000
    go(page, "Results")
    page.emulate_media(media="print")
    printed = " ".join(page.locator("main").inner_text().split())
    assert printed.startswith("Tonight Name Wins Games Average turn 1 Cy 1 1 5,000")
    assert "Past games" not in printed


@slow
def test_tidying_the_names_while_one_is_spelled_on_the_console(owned, pair):
    owned("Anne,Cy", SUDDEN).do(STRAIGHT)
    console = owned("Ann,Bob").do(STRAIGHT)
    page = pair(console, "Names")
    console.do("wait 3; menu; >Players; >Add a player; >Spell a name; spell Zo")
    bob = unfold(page, "Bob")
    bob.get_by_label("New name").fill("Cy")
    tap(bob, "Rename")
    assert refusal_beside(bob.get_by_label("New name")) == "The name Cy is taken"
    bob.get_by_label("New name").fill("Bo")
    tap(bob, "Rename")
    hears(page, "Keeps the records of Bob")
    anne = unfold(page, "Anne")
    anne.get_by_label("Same person as").select_option("Ann")
    tap(anne, "Merge")
    agrees(page, "All the games of Anne will count for Ann", answer="Yes, merge")
    on_the_console(page, console, "Anne", "Ann", answer=">Yes, merge")
    hears(page, "Keeps the records of Anne")
    tap(unfold(page, "Cy"), "Forget")
    agrees(page, "Forget Cy?", answer="Yes, forget")
    hears(page, "Cy: Is forgotten")
    console.do("wait 3; spell e; roll")
    model = owned().shows(scores={"Ann": 1500, "Bo": 0, "Zoe": 0}).model
    assert {player.name for player in people.saved_players(model)} == {"Ann", "Bo", "Zoe"}
    assert [record.wins for record in model.records.players if record.name == "Ann"] == [1]


@slow
def test_the_rules_and_the_settings(owned, pair):
    console = owned("Ann,Bo").do(STRAIGHT)
    page, other = pair(console, "Rules"), pair(console, "Rules")
    target, opening, card = page.get_by_label("Target"), page.get_by_label("Opening"), page.locator(".result")
    for title in ("Winning", "Turns", "Combinations"):
        unfold(page, title)
    opening.fill("350")
    page.get_by_label("Choose a preset").select_option("Zilch")
    agrees(page, "not saved", answer="Yes, do it")
    expect(page.get_by_label("Turn minimum")).to_have_value("300")
    target.fill("2025")
    assert refusal_beside(target) == "From 500 to 100000, in steps of 50"
    target.fill("2.000")
    expect(page.get_by_text("Zilch: 10000")).to_be_visible()
    opening.fill("2500")
    assert refusal_beside(opening) == refusal_beside(target) == "Opening is above the target"
    opening.fill("0")
    tap(page.get_by_role("group", name="Own rows"), "Add")
    page.get_by_label("Dice, as in").fill("2 3 2 3")
    page.get_by_label("Points").fill("450")
    page.get_by_label("Ties").select_option("play-off")
    expect(card).to_contain_text("450")
    expect(card).to_be_in_viewport()
    other.get_by_label("Choose a preset").select_option("Tavern")
    tap(other, "Save")
    hears(other, "It applies from the next game")
    page.reload()
    tap(page, "Save")
    hears(page, "Saved")
    go(page, "Setup")
    page.get_by_label("Brightness").select_option("25%")
    page.get_by_label("Language").select_option("Deutsch")
    expect(page.get_by_label("Sprache")).to_be_visible()
    model = owned().model
    changes = {"target": 2000, "combinations": {"2233": 450}, "ties": "play_off"}
    assert model.settings.rules == replace(PRESETS["zilch"], **changes)
    assert model.game.rules == Rules()
    assert (model.settings.brightness, model.settings.language) == (25, "de")


@slow
def test_putting_the_book_right(owned, pair):
    console = owned("Ann,Bo", SUDDEN).do(STRAIGHT, "wait 3; roll", FARKLE, "wait 4", STRAIGHT, "wait 3")
    page = pair(console, "Results")

    def wins():
        return {place.name: place.wins for place in console.model.rankings.evening.places}

    follow(page, "Enter a game")
    tap(page, "Bo")
    type_names(page, "Cy")
    for name in ("Bo", "Cy"):
        page.get_by_label(f"Points: {name}").fill("10,000")
    page.reload()
    tap(page, "Enter this game")
    assert refusal_beside(page.get_by_label("Who won?")) == "Who won?"
    page.get_by_label("Who won?").select_option("Cy")
    tap(page, "Enter this game")
    hears(page, "Cy wins")
    assert wins() == {"Ann": 2, "Bo": 0, "Cy": 1}
    follow(page, "Back")
    follow(page, "Evening 1")
    page.get_by_role("link", name="Ann won Ann: 1,500 · Bo: 0").nth(1).tap()
    tap(page, "Strike out")
    expect(page.get_by_role("dialog")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("dialog")).to_be_hidden()
    page.go_forward()
    expect(page.get_by_role("table").nth(1)).to_have_text("NamePointsTotalRound 1Bo-0Ann+15001,500")
    tap(page, "Strike out")
    agrees(page, "Ann won", "It counts nowhere", answer="Yes, do it")
    hears(page, "It counts nowhere")
    assert wins() == {"Ann": 1, "Bo": 0, "Cy": 1}
    tap(page, "Split evening")
    agrees(page, "Begins evening 2", answer="Yes, do it")
    expect(page.get_by_role("heading", name="Evening 2: Ann won")).to_be_visible()
    assert wins() == {"Bo": 0, "Cy": 1}
    follow(page, "Back")
    tap(page, "Join evenings")
    agrees(page, "Joins evening 1", answer="Yes, do it")
    follow(page, "Season 1")
    expect(page.get_by_role("row")).to_have_count(4)
    assert wins() == {"Ann": 1, "Bo": 0, "Cy": 1}


@slow
def test_a_table_breaks_no_number_or_heading_in_two(owned, pair):
    console = owned("Bartholomeus:totals,Ann:totals", SUDDEN)
    page = pair(console)
    tap(page, "1", "00", "00", "Bank")
    agrees(page, "Bank 10,000", answer="Yes, bank it")
    go(page, "Results")
    console.post(Remote(lambda model: model.choose("language", "de"), Future()))
    expect_language(page, "de")
    assert layout_faults(page) == []
    lines = (
        "(cell) => { const range = new Range(); range.selectNodeContents(cell); return range.getClientRects().length }"
    )
    assert [page.get_by_text(text, exact=True).evaluate(lines) for text in ("10.000", "Zugschnitt")] == [1, 1]


def download(page, what, folder):
    with page.expect_download(timeout=60_000) as started:
        page.get_by_role("button", name=f"Download {what}").tap()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


@slow
def test_downloading_restoring_and_putting_back(owned, pair, tmp_path):
    console = owned("Ann,Bo", Rules(target=1500, final_round=False, combinations={"2233": 450})).do(STRAIGHT, "wait 3")
    page = pair(console, "Files")
    games = download(page, "the games as CSV", tmp_path).read_text(encoding="utf-8-sig")
    assert [row["name"] for row in csv.DictReader(games.splitlines())] == ["Ann", "Bo"]
    card = download(page, "the players' card", tmp_path)
    assert "450" in card.read_text()
    report = download(page, "a health report", tmp_path).read_text()
    assert report.startswith(f"farkle {__version__}")
    assert "1 finished" in report
    backup = download(page, "a backup", tmp_path)
    for secret in (page.evaluate("localStorage.token"), console.model.phones[0].digest):
        assert secret.encode() not in backup.read_bytes()

    console.do("wait 3; roll", STRAIGHT).shows(screen="winner")
    page.get_by_label("Choose a backup").set_input_files(card)
    hears(page, "not a backup")
    for button, news, count in (("bank", "nothing changed", 2), (">Yes, restore", "Restored", 1)):
        expect(page.get_by_label("Choose a backup")).to_be_enabled()
        page.get_by_label("Choose a backup").set_input_files(backup)
        agrees(page, "holds 1 game and 2 names", "the console's 2 games", answer="Restore")
        on_the_console(page, console, "Restore a backup?", "2 → 1", answer=button)
        hears(page, news)
        assert console.model.records.games == count
    assert not list(console.state.glob(".farkle-scratch-*"))
    go(page, "Results")
    follow(page, "Set aside")
    tap(page, "Put back")
    agrees(page, "2 games", answer="Put back")
    on_the_console(page, console, "Put back?", answer=">Yes, do it")
    hears(page, "Restored")
    assert console.model.records.games == 2


@slow
def test_a_download_from_damaged_saves_says_what_is_missing(owned, pair, tmp_path):
    console = owned("Ann,Bo", SUDDEN).do(STRAIGHT, *["wait 3; roll", STRAIGHT] * 3, "wait 3")
    page = pair(console, "Files")
    with closing(sqlite3.connect(console.state / "farkle.db")) as db, db:
        db.execute("UPDATE games SET rules = 'spoilt' WHERE id = 1")
    games = download(page, "the games as CSV", tmp_path)
    assert (games.name, len(games.read_text().splitlines())) == ("farkle-games.partial.csv", 7)
    expect(page.get_by_text("1 game is lost or not whole")).to_be_visible()


@slow
def test_a_file_that_is_far_too_big_is_refused_as_such(owned, pair, mocker, tmp_path):
    mocker.patch("device.web.owner.transfers.MOST_UPLOAD_BYTES", 1_000_000)
    (film := tmp_path / "holiday.mp4").write_bytes(bytes(40_000_000))
    page = pair(owned(), "Files")
    page.get_by_label("Choose a backup").set_input_files(film)
    hears(page, "That file is too big")


@slow
def test_losing_the_console_shows_wherever_the_page_is_scrolled_to_and_loses_nothing(owned, pair):
    page = pair(owned())
    type_names(page, *TWELVE)
    page.context.set_offline(True)
    tap(page, "Start the game")
    assert page.evaluate("scrollY") > 100
    expect(page.locator("#warning")).to_contain_text("Cannot reach the console")
    expect(page.locator("#warning")).to_be_in_viewport(ratio=1)
    console = owned()
    page.context.set_offline(False)
    expect(page.locator("#warning")).to_be_empty()
    tap(page, "Start the game")
    hears(page, "Ann starts")
    assert list(console.model.game.scores) == TWELVE


@slow
@pytest.mark.parametrize("width", [320, 390])
def test_every_tab_in_every_language(owned, pair, languages, violations, width):
    owned("Ann,Bartholomeus", SUDDEN).do(STRAIGHT)
    console = owned("Bartholomeus:totals,Ann", Rules(combinations={"2233": 450}))
    page = pair(console, width=width, height=400)  # so low that the rules card does not float over the rules
    places = "game past past/evening/1 past/game/1 past/season/1 past/paper past/aside rules names setup files"

    def check(language):
        page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
        assert layout_faults(page) == [], (language, page.url)
        if language == "en":
            assert violations(page) == [], page.url
        if language == PSEUDO:
            assert untranslated(page, "Ann Bartholomeus Bank Farkle English Deutsch Français Español") == set(), (
                page.url
            )

    for language in languages:
        console.post(Remote(lambda model, language=language: model.choose("language", language), Future()))
        expect_language(page, language)
        for place in places.split():
            page.goto(f"{console.url}#{place}")
            page.wait_for_function("() => document.querySelector('.tab')?.key === location.hash")
            check(language)
        page.goto(f"{console.url}#game")
        page.locator(".tab > button").tap()
        open_seat(page, "Bartholomeus")
        expect(page.locator(".options select")).to_have_count(3)
        check(language)
        open_seat(page, "Bartholomeus")
        page.locator(".quiet").tap()
        if language == "en":
            expect(page.locator("dialog .main")).to_be_enabled()
            assert violations(page) == []
        page.locator("dialog .main").tap()


@slow
def test_in_the_simulator(phone, tmp_path):
    (config := tmp_path / "config.toml").write_text(f"[scoreboard]\nport = {free_port()}")
    keys = pairing_keys(tmp_path / "state")
    with simulator(tmp_path / "state", "--config", str(config)) as url:
        case = phone(url)

        def press(*buttons):
            for edge in ("down", "up"):
                for button in buttons:
                    fetch(f"{url}buttons/{button}/{edge}", "POST")
                case.wait_for_timeout(500)

        press("roll", "bank")
        for key in keys:
            press(key)
        page = phone(f"{url}owner")
        tap(page, "Pair this phone")
        expect(page.locator("#code")).not_to_be_empty()
        hears(case, page.locator("#code").inner_text())
        expect(case.get_by_role("button", name="Button 6")).to_have_class("lit")
        press(6)
        type_names(page, "Zoë")
        tap(page, "Start the game")
        hears(case, "Zoë to play")
