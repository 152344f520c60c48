"""Pairing and the Wi-Fi tab, in a phone's browser."""

from concurrent.futures import Future
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from device.state.messages import JoinWifi, Remote, ScanWifi
from device.state.wifi_state import Lock
from device.virtual.radio import NEARBY, PASSWORD
from rig.owner import PAIRING
from rig.programs import eventually
from tests.device.pages.conftest import PSEUDO
from tests.device.pages.reading import expect_language, layout_faults, untranslated
from tests.device.pages.tapping import agrees, hears, tap

HOSTILE = "<img src=x>&"
slow = pytest.mark.slow


def shows(page, words):
    expect(page.get_by_role("main")).to_contain_text(words)


def on_own_wifi(owned, pair, **nearby):
    console = owned().fit_radio(is_instant=False)
    console.radio.state = replace(console.radio.state, nearby=NEARBY | nearby)
    console.radio.start_hotspot()
    return console, pair(console, "Wi-Fi")


def join(console, page, name):
    tap(page, "Join this network")
    agrees(page, f"Join {name}?", answer="Join this network")
    shows(page, "Joining…")
    return console.finish_wifi()


@slow
def test_from_the_home_network_to_another_by_way_of_own_wifi(owned, pair):
    page = pair(console := owned().fit_radio(is_instant=False), "Wi-Fi")
    shows(page, "only over its own Wi-Fi")
    expect(page.get_by_role("textbox")).to_have_count(0)
    tap(page, "Start own Wi-Fi")
    agrees(page, "network that the panel shows", answer="Start own Wi-Fi")
    shows(page, "Switching…")
    page.context.set_offline(True)
    expect(page.locator("#warning")).to_contain_text("Cannot reach")
    shows(page, "press Roll, and scan the code")
    console.finish_wifi().do("wait 1").says("gq7wmyp3jx")
    page.context.set_offline(False)

    name, password = page.get_by_label("Network's name"), page.get_by_label("Password", exact=True)
    for field in (name, password):
        expect(field).to_have_attribute("autocapitalize", "none")
    name.fill("Larch ")
    tap(page, "Join this network")
    hears(page, "needs its password")
    password.fill("farkle124")
    join(console, page, "larch").says("Wrong password")
    shows(page, "The router refused the password")
    expect(password).to_have_attribute("type", "password")
    page.get_by_label("Show the password").tap()
    expect(password).to_have_attribute("type", "text")
    expect(password).to_have_value("farkle124")
    password.fill(PASSWORD)
    assert PASSWORD not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    join(console, page, "larch").do("wait 5").shows(screen="pairing")

    tap(page, "Forget: Home")
    eventually(lambda: "Forget network?" in console.text)
    console.do("wait 3; 6")
    eventually(lambda: console.wifi_tasks)
    console.finish_wifi()
    expect(page.get_by_role("listitem")).to_have_text(["larchin use"])


def test_a_listed_network_is_joined_with_a_tap_whatever_its_name(owned, pair):
    console, page = on_own_wifi(owned, pair, **{HOSTILE: Lock.PASSWORD})
    tap(page, HOSTILE)
    page.keyboard.type(f"{PASSWORD}\n")
    agrees(page, HOSTILE, answer="Join this network")
    assert eventually(lambda: console.wifi_tasks) == [JoinWifi(HOSTILE, PASSWORD)]


@slow
def test_looking_again_finds_a_new_network_and_keeps_what_is_typed(owned, pair):
    console, page = on_own_wifi(owned, pair)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    tap(page, "Look again")
    shows(page, "Looking…")
    assert console.wifi_tasks == [ScanWifi()]
    console.radio.state = replace(console.radio.state, nearby={"Oak": Lock.PASSWORD})
    console.finish_wifi()
    tap(page, "Oak")
    expect(page.get_by_label("Password", exact=True)).to_have_value(PASSWORD)


@slow
def test_the_password_is_not_sent_once_the_phone_has_left_own_wifi(owned, pair):
    console, page = on_own_wifi(owned, pair)
    tap(page, "larch")
    page.keyboard.type(f"{PASSWORD}\n")
    expect(page.get_by_role("dialog")).to_be_visible()
    sent = []
    page.on("request", lambda request: sent.append(request.post_data or ""))
    console.do("wait 3; menu; >Setup; >Phones and Wi-Fi; >Wi-Fi; >Stop own Wi-Fi").finish_wifi()
    agrees(page, answer="Join this network")
    shows(page, "only over its own Wi-Fi")
    page.wait_for_timeout(1500)
    assert sent
    assert PASSWORD not in "".join(sent)


@slow
@pytest.mark.parametrize("choice", [">Phones and Wi-Fi; >Forget phones", ">Builder's tools; >Start afresh"])
def test_a_forgotten_phone_is_told_so_and_pairs_again(owned, pair, choice):
    page = pair(console := owned())
    console.do("wait 3; menu; >Setup", choice, "6")
    for _visit in range(2):
        shows(page, "This phone is no longer paired")
        shows(page, "choose Setup, Phones and Wi-Fi, Pair a phone")
        page.reload()
    for answer in ("bank", "6"):
        console.do("wait 3", PAIRING)
        page.get_by_role("button", name="Pair this phone").dblclick()
        expect(page.locator("#code")).not_to_be_empty()
        expect(page.get_by_role("status")).to_be_empty()
        console.do("wait 3", answer)
        if answer == "bank":
            shows(page, "Nobody said yes")
    expect(page.get_by_role("link", name="Rules")).to_be_visible()


@slow
def test_a_routers_name_leads_to_the_page(owned, phone, violations):
    """Chromium takes any name under localhost for loopback."""
    console = owned().do(PAIRING)
    page = phone(f"http://farkle.localhost:{console.port}/owner")
    assert (violations(page), layout_faults(page)) == ([], [])
    page.get_by_role("link", name=console.url).tap()
    expect(page.get_by_role("button", name="Pair this phone")).to_be_visible()


@slow
def test_each_state_in_every_language(owned, phone, pair, languages, violations):
    console, page = on_own_wifi(owned, pair, **{"W" * 32: Lock.WPA3})
    unpaired = phone(console.url)

    def check(page, *names):
        page.reload()  # a closed question keeps its words
        for language in languages:
            console.post(Remote(lambda model, language=language: model.choose("language", language), Future()))
            if page is unpaired:
                page.reload()
                expect(page.get_by_role("button")).to_be_visible()
            expect_language(page, language)
            assert layout_faults(page) == [], language
            if language == PSEUDO:
                assert untranslated(page, but=" ".join(names)) == set()
        console.post(Remote(lambda model: model.choose("language", "en"), Future()))
        page.reload()
        expect(page.get_by_role("main")).not_to_be_empty()
        assert violations(page) == []

    check(unpaired)
    page.get_by_role("button", name="New router").tap()
    page.keyboard.type(PASSWORD)
    join(console, page, "New router")
    check(page, *console.radio.state.nearby, "Farkle-4821")
    tap(page, "Stop own Wi-Fi")
    agrees(page, answer="Stop own Wi-Fi")
    shows(page, "Switching…")
    check(page)
    console.finish_wifi()
    check(page, "Home")
