"""The Wi-Fi as the panel and a phone work it, on the simulator's radio."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import product
from urllib.request import urlopen

import pytest

from device.graphics.picture import Text
from device.locale import languages
from device.state.messages import JoinWifi, ScanWifi, SetHotspot
from device.state.wifi_state import Cause, Failure, Mode, WifiState, meant
from device.system.wifi_worker import carry_out, report_of
from device.ui import outputs
from device.ui.actions import wifi
from device.virtual.radio import HOME, PASSWORD
from rig.driver import STRAIGHT
from rig.owner import PAIRING
from rig.programs import eventually
from tests.device.test_layout import faults, styled

WIFI = "menu; >Setup; >Phones and Wi-Fi; >Wi-Fi"


@pytest.fixture
def console(owned):
    return owned("Ann,Bo", scoreboard=True).fit_radio(is_instant=False)


@pytest.fixture
def phone(console):
    return console.paired()


@pytest.fixture
def on_own(console, phone):
    """The phone is on the console's own Wi-Fi."""
    console.do("wait 3", WIFI, ">Own Wi-Fi").finish_wifi().shows(screen="hotspot").do("menu; bank")
    return phone


def join(phone, name, password=PASSWORD):
    return phone.do("wifi/join", name=name, password=password, is_sure=True)


def change_radio(console, **changes):
    console.radio.state = replace(console.radio.state, **changes)
    console.post(carry_out(console.radio, None))


@pytest.mark.parametrize(
    ("typed", "name"),
    [("Larch ", "larch"), (" ann\u2019s", "Ann's"), ("CAFE\u0301", "Café"), ("OAK", "OAK"), (" Hidden ", "Hidden")],
)
def test_a_typed_name_is_taken_for_the_listed_one_that_a_phone_would_turn_into_it(typed, name):
    assert meant(typed, ["larch", "Ann's", "Café", "oak", "OAK"]) == name


def test_two_phones_that_both_turn_on_own_wifi_leave_it_on(console, phone):
    phones = [phone, console.do("wait 3").paired()]
    assert [each.do("wifi/own", is_on=True, is_sure=True).status for each in phones] == [200, 200]
    assert console.wifi_tasks == [SetHotspot(True)]
    console.finish_wifi()
    assert phones[1].do("wifi/own", is_on=True, is_sure=True).status == 200
    assert (console.wifi_tasks, console.model.wifi.state.mode) == ([], Mode.HOTSPOT)


def test_a_second_change_of_network_waits_for_the_first_but_not_for_a_scan(console, on_own):
    on_own.do("wifi/scan")
    assert on_own.state("wifi")["is_scanning"]
    join(on_own, "larch")
    console.finish_wifi().says("Joining…", "larch")
    assert "busy" in on_own.do("wifi/own", is_on=False, is_sure=True).json["error"]
    assert console.wifi_tasks == [JoinWifi("larch", PASSWORD)]


def test_looking_again_scans(console, on_own):
    on_own.do("wifi/scan")
    assert console.wifi_tasks == [ScanWifi()]


def test_a_phone_that_starts_own_wifi_is_led_to_its_password_and_on_to_pairing(console, phone):
    assert "press Roll" in phone.do("wifi/own", is_on=True).json["question"][-1]
    assert console.wifi_tasks == []
    phone.do("wifi/own", is_on=True, is_sure=True)
    console.says("Switching…").finish_wifi().do("wait 1").says("4821", "gq7wmyp3jx")
    console.do("roll").shows(screen="pairing")


def test_a_password_is_taken_only_over_own_wifi(console, phone):
    """At home, and by a cable while own Wi-Fi is on."""
    for changes in ({}, {"mode": Mode.HOTSPOT, "address": "10.42.0.1"}):
        change_radio(console, **changes)
        assert not phone.state("wifi")["can_join"]
        assert "only over its own Wi-Fi" in join(phone, "larch").json["error"]
    assert console.wifi_tasks == []


def test_what_cannot_work_is_refused_before_own_wifi_is_dropped(console, on_own):
    for name, password, why in [
        (" ", PASSWORD, "Which network?"),
        ("é" * 17, "", "that name"),
        ("a\0", "", "that name"),
        ("\ud800", "", "that name"),
        ("Larch ", "", "needs its password"),
        ("larch", "short", "8 to 63"),
        ("larch", "x" * 64, "8 to 63"),
        ("larch", "password\0", "8 to 63"),
        ("Café", PASSWORD, "is open"),
        ("Office", PASSWORD, "WPA2"),
    ]:
        assert why in join(on_own, name, password).json["error"]
    assert console.wifi_tasks == []


@pytest.mark.parametrize(
    ("name", "password"), [(HOME, ""), ("Hidden", ""), ("larch", "0a" * 32), ("larch", " spaced ")]
)
def test_what_may_work_is_tried_as_it_was_typed(console, on_own, name, password):
    join(on_own, name, password)
    assert console.wifi_tasks == [JoinWifi(name, password)]


@pytest.mark.parametrize(
    ("name", "password", "on_the_panel", "on_the_phone"),
    [
        ("larch", "not this one", "Wrong password", "refused the password"),
        ("Full router", PASSWORD, "Got no address", "gave it no address"),
        ("New router", PASSWORD, "Router needs WPA3", "only WPA3"),
        ("Nowhere", PASSWORD, "Network not found", "in reach"),
    ],
)
def test_the_panel_and_the_phone_name_the_cause(console, on_own, name, password, on_the_panel, on_the_phone):
    join(on_own, name, password)
    console.finish_wifi().says("Not joined", on_the_panel)
    assert console.do("wait 9").model.screens == ()
    failure = on_own.state("wifi")["failure"]
    assert (failure["label"], on_the_phone in failure["why"]) == (name, True)


def test_a_join_shows_the_name_as_it_is_and_leads_on_to_pairing(console, on_own):
    assert on_own.do("wifi/join", name="Larch ", password=PASSWORD).json["question"][0] == "Join larch?"
    join(on_own, "Larch ")
    console.do("wait 400").finish_wifi()
    assert {"Joined", "larch"} <= {mark.string for mark in outputs.picture(console.model) if isinstance(mark, Text)}
    console.do("wait 5").shows(screen="pairing").says("/owner")
    assert console.model.wifi.task is None, "the model must not keep the password"


def test_a_table_that_goes_back_to_its_game_is_not_interrupted_again(console, on_own):
    console.do(STRAIGHT)
    join(on_own, "larch")
    console.do("wait 3; bank").finish_wifi().says("Joined")
    assert console.do("wait 5").model.screens == ()


def test_an_open_network_leads_to_no_pairing_and_the_panel_says_why(console, on_own):
    assert "not this page" in " ".join(on_own.do("wifi/join", name="Café").json["question"])
    join(on_own, "Café", "")
    assert console.finish_wifi().do("wait 5").model.screens == ()
    console.do(PAIRING).says("Open network", "Own Wi-Fi")


@pytest.mark.parametrize(("answer", "saved"), [("6", ["larch"]), ("bank", [HOME, "larch"])])
def test_a_saved_network_is_forgotten_only_if_the_table_agrees(owned, answer, saved):
    phone = (console := owned().fit_radio()).paired()
    change_radio(console, name="larch", saved=(HOME, "larch"))
    assert phone.do("wifi/forget", name="larch").status == 422  # it is in use
    with ThreadPoolExecutor() as pool:
        pool.submit(phone.do, "wifi/forget", name=HOME)
        eventually(lambda: "Forget network?" in console.text)
        console.says(HOME).do("wait 3", answer)
    assert [each["name"] for each in phone.state("wifi")["saved"]] == saved


def test_a_console_with_no_network_names_wpa3_as_the_cause(console):
    change_radio(console, mode=Mode.OFFLINE, failure=Failure(HOME, Cause.NEEDS_WPA3))
    console.do(WIFI).says("Router needs WPA3")


def test_a_viewer_of_the_scoreboard_is_told_no_networks_name_or_password(console, on_own):
    def seen():
        with urlopen(f"http://127.0.0.1:{console.port}/events") as events:
            return json.dumps(json.loads(next(line for line in events if line.startswith(b"data:"))[5:]))

    told = [seen()]
    console.do(WIFI, ">Password").says("gq7wmyp3jx")
    told.append(seen())
    join(on_own, "larch")
    for step in (lambda: console, console.finish_wifi, lambda: console.do("wait 5", WIFI)):
        step().says("larch")
        told.append(seen())
    with ThreadPoolExecutor() as pool:
        console.do("menu; bank")
        pool.submit(on_own.do, "wifi/forget", name=HOME)
        eventually(lambda: HOME in console.text)
        told.append(seen())
        console.do("wait 3; bank")
    assert "Ann" in told[0]
    assert [word for word in (HOME, "larch", "gq7wmyp3jx") if word in "".join(told)] == []


@pytest.mark.parametrize("cause", Cause)
def test_each_cause_fits_the_panel_in_every_language_and_size(switch_on, cause):
    model = switch_on().do(WIFI).model
    report = report_of(WifiState(Mode.OFFLINE, failure=Failure("W" * 32, cause)), JoinWifi("W" * 32, ""))
    told = wifi.reported(model, report)
    for language, large, shown in product(languages(), (False, True), (told, replace(told, notice=None))):
        assert list(faults(styled(shown, language=language, large_print=large))) == [], language
