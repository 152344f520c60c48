"""Whole jobs on the owner's page, in Chromium at a phone's size."""

import csv
import sqlite3
from concurrent.futures import Future
from contextlib import closing
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from device.state.messages import JoinWifi, Remote
from device.ui.actions import people
from device.web.owner.site import SECTIONS
from farkle import PRESETS, PlayerKind, Rules, __version__
from rig.browser import fetch, simulator
from rig.driver import STRAIGHT
from rig.owner import PAIRING, pairing_keys
from rig.programs import free_port
from tests.device.pages.conftest import PSEUDO
from tests.device.pages.reading import expect_language, layout_faults, untranslated

SUDDEN = Rules(target=1500, final_round=False)
HOSTILE = "<img src=x>&"
slow = pytest.mark.slow


@pytest.fixture
def phone(browser):
    """Opens a page, and says yes to its questions. A script error or a refused resource fails the test."""
    context, faults = browser.new_context(viewport={"width": 320, "height": 568}, has_touch=True, is_mobile=True), []

    def open_page(url):
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(url)
        return page

    yield open_page
    context.close()
    assert faults == []


@pytest.fixture
def pair(phone):
    def paired(console, section="Game"):
        page = phone(console.do(PAIRING).url)
        tap(page, "Pair this phone")
        expect(page.locator("#code")).not_to_be_empty()
        console.says(page.locator("#code").inner_text()).do("6")
        go(page, section)
        return page

    return paired


def tap(place, label):
    place.get_by_role("button", name=label, exact=True).tap()


def go(page, section):
    link = page.get_by_role("link", name=section, exact=True)
    link.tap()
    expect(link).to_have_attribute("aria-current", "page")


def hears(page, news):
    expect(page.get_by_role("status")).to_contain_text(news)


def seat(page, number):
    return page.get_by_role("group", name=str(number), exact=True)


def refusal_beside(control):
    expect(control).to_have_attribute("aria-invalid", "true")
    return control.locator("xpath=../p[@class='error']").inner_text()


def test_pairing_and_seating_a_table(owned, pair, violations):
    console = owned()
    page = pair(console)
    for _more in range(2):
        tap(page, "Add")
    for number, name in enumerate(("Zoë", HOSTILE, "zoë"), 1):
        seat(page, number).get_by_label("Name").fill(name)
    seat(page, 2).get_by_label("Dice or level").select_option("Dice: real")
    seat(page, 4).get_by_label("Dice or level").select_option("Computer: easy")
    tap(page, "Start the game")
    assert "Duplicate name" in refusal_beside(seat(page, 3).get_by_label("Name"))
    assert console.model.history is None
    assert violations(page) == []
    tap(seat(page, 3), "Remove")
    tap(seat(page, 2), "Move up")
    tap(page, "Start the game")
    hears(page, "Done")
    assert HOSTILE in console.text
    seated = [(each.name, each.player.kind) for each in owned().model.game.seats]
    assert seated == [(HOSTILE, PlayerKind.REAL), ("Zoë", PlayerKind.CONSOLE), ("Easy", PlayerKind.EASY)]
    assert page.locator("img").count() == 0


@slow
def test_the_keypad_and_the_sheet(owned, pair):
    console = owned("Ann:totals,Bo:totals", SUDDEN)
    page = pair(console)

    def enter(name, *keys):
        expect(page.get_by_role("heading", name=name)).to_be_visible()
        for key in keys:
            tap(page, key)

    enter("Ann: 0", "3", "00", "Bank")
    hears(page, "Need 200 more: 500 to open")
    enter("Ann: 0", *["Erase a digit"] * 3, "6", "5", "0", "Bank")
    enter("Bo: 0", "Farkle!")
    enter("Ann: 650", "9", "00", "Bank")
    expect(page.get_by_role("heading", name="Who plays?")).to_be_visible()
    console.shows(screen="winner", scores={"Ann": 1550, "Bo": 0})
    go(page, "Tables")
    page.emulate_media(media="print")
    rows = "Name Wins Games Average turn 1 Ann 1 1 775 2 Bo 0 1 0"
    assert " ".join(page.locator("body").inner_text().split()) == f"Tonight {rows} Season 1 {rows}"


@slow
def test_tidying_the_names_in_the_middle_of_a_game(owned, pair):
    owned("Anne,Cy", SUDDEN).do(STRAIGHT)
    console = owned("Ann,Bob").do(STRAIGHT, "dice 1 4 4 2 4 5; roll; 1")
    page = pair(console, "Names")
    rename, merge, forget = (page.locator(f"#form-{name}") for name in ("rename", "merge", "forget"))
    rename.get_by_label("Name", exact=True).select_option("Bob")
    rename.get_by_label("New name").fill("Cy")
    tap(rename, "Rename")
    hears(page, "the name Cy is taken")
    rename.get_by_label("New name").fill("Bo")
    tap(rename, "Rename")
    hears(page, "Keeps the records of Bob")
    console.says("Keeps the records of", "Bob")
    merge.get_by_label("Name").select_option("Anne")
    merge.get_by_label("Same person as").select_option("Ann")
    tap(merge, "Merge")
    hears(page, "Keeps the records of Anne")
    forget.get_by_label("Name").select_option("Cy")
    tap(forget, "Forget")
    hears(page, "Cy: Is forgotten")
    assert console.model.pick == (0,)
    model = owned().shows(scores={"Ann": 1500, "Bo": 0}).model
    assert {player.name for player in people.saved_players(model)} == {"Ann", "Bo"}
    assert [record.wins for record in model.records.players if record.name == "Ann"] == [1]


@slow
def test_the_rules_and_the_settings(owned, pair):
    console = owned("Ann,Bo").do(STRAIGHT)
    page = pair(console, "Rules")
    page.get_by_label("Rules", exact=True).select_option("Zilch")
    tap(page, "Use these rules")
    expect(page.get_by_label("Turn minimum")).to_have_value("300")
    target, opening = page.get_by_label("Target"), page.get_by_label("Opening")
    target.fill("2025")
    tap(page, "Save")
    assert refusal_beside(target) == "From 500 to 100000, in steps of 50"
    target.fill("2000")
    opening.fill("2500")
    tap(page, "Save")
    assert refusal_beside(opening) == refusal_beside(target) == "Opening is above the target"
    opening.fill("0")
    tap(page.get_by_role("group", name="Own rows"), "Add")
    page.get_by_label("Dice, as in").fill("2 3 2 3")
    page.get_by_label("Points").fill("400")
    page.get_by_label("Ties").select_option("play-off")
    tap(page, "Save")
    expect(page.get_by_label("Dice, as in")).to_have_value("2233")
    go(page, "Setup")
    page.get_by_label("Brightness").select_option("25%")
    page.get_by_label("Language").select_option("Deutsch")
    tap(page, "Save")
    expect(page.get_by_label("Sprache")).to_be_visible()
    model = owned().model
    changes = {"target": 2000, "combinations": {"2233": 400}, "ties": "play_off"}
    assert model.settings.rules == replace(PRESETS["zilch"], **changes)
    assert model.game.rules == Rules()
    assert (model.settings.brightness, model.settings.language) == (25, "de")


@slow
def test_downloading_and_restoring(owned, pair, tmp_path):
    console = owned("Ann,Bo", Rules(target=1500, final_round=False, combinations={"2233": 450})).do(STRAIGHT)
    page = pair(console, "Files")

    def download(what):
        with page.expect_download(timeout=60_000) as started:
            tap(page, f"Download {what}")
        started.value.save_as(path := tmp_path / started.value.suggested_filename)
        return path

    assert "Ann" in {cell for row in csv.reader(download("the games as CSV").read_text().splitlines()) for cell in row}
    assert "450" in download("the players' card").read_text()
    report = download("a health report").read_text()
    assert report.startswith(f"farkle {__version__}")
    assert "1 finished" in report
    backup = download("a backup")
    for secret in (page.evaluate("localStorage.token"), console.model.phones[0].digest):
        assert secret.encode() not in backup.read_bytes()

    def upload(path):
        page.get_by_label("Backup").set_input_files(path)
        tap(page, "Restore")

    console.do("wait 3; roll", STRAIGHT).shows(screen="winner")
    upload(tmp_path / "farkle-card.html")
    hears(page, "not a backup")
    assert "not a backup" in refusal_beside(page.get_by_label("Backup"))
    for button, news, games in (("bank", "Nothing changed", 2), ("6", "Restored", 1)):
        upload(backup)
        while "Restore a backup?" not in console.text:
            page.wait_for_timeout(50)
        console.do(button)
        hears(page, news)
        assert console.model.records.games == games
    with closing(sqlite3.connect(tmp_path / "state/farkle.db.replaced-1")) as kept:
        assert kept.execute("SELECT count(*) FROM games").fetchone() == (2,)
    assert not list((tmp_path / "state").glob(".farkle-scratch-*"))


@slow
def test_joining_a_network(owned, pair):
    console = owned()
    tasks = console.fit_radio(nearby=("Home", HOSTILE))
    page = pair(console.do("menu; >Setup; >Wi-Fi; >Own Wi-Fi"), "Wi-Fi")
    expect(page.get_by_role("heading", name="Farkle-4821")).to_be_visible()
    for password, result in (("wrong one", "Not joined"), ("sesame 123", HOSTILE)):
        page.get_by_label("Network").select_option(HOSTILE)
        page.get_by_label("Password").fill(password)
        tap(page, "Join this network")
        expect(page.get_by_role("heading", name=result)).to_be_visible()
        expect(page.get_by_label("Password")).to_be_empty()
        assert result in console.text
        assert tasks[-1] == JoinWifi(HOSTILE, password)


@slow
def test_a_forgotten_phone_is_asked_to_pair_again(owned, pair):
    console = owned(scoreboard=True)
    page = pair(console)
    console.do("menu; >Setup; >Phones; >Forget phones; 6")
    tap(page, "Pair this phone")
    hears(page, "choose Setup, Phones")
    expect(page.get_by_role("link")).to_have_count(0)


@slow
def test_every_section_in_every_language(owned, phone, pair, languages, violations):
    owned("Ann,Bartholomeus", SUDDEN).do(STRAIGHT)
    console = owned("Bartholomeus:totals,Ann", Rules(combinations={"2233": 450}))
    console.fit_radio(nearby=("W" * 32,))
    assert violations(phone(console.do(PAIRING).url)) == []
    page = pair(console)
    for language in languages:
        console.post(Remote(lambda model, language=language: model.choose("language", language), Future()))
        expect_language(page, language)
        for section in SECTIONS:
            page.locator(f"[href='#{section}']").tap()
            expect(page.locator("[aria-current]")).to_have_attribute("href", f"#{section}")
            expect(page.locator("#form-wait")).to_have_count(0)
            assert layout_faults(page) == [], (language, section)
            if language == "en":
                assert violations(page) == []
            if language == PSEUDO:
                assert untranslated(page, f"Ann Bartholomeus Bank English Deutsch Français Español {'W' * 32}") == set()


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
        press(6)
        seat(page, 1).get_by_label("Name").fill("Zoë")
        tap(page, "Start the game")
        hears(case, "Zoë to play")
        go(page, "Wi-Fi")
        expect(page.get_by_role("heading", name="No Wi-Fi")).to_be_visible()
