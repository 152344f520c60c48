"""`PiRadio` against a model of nmcli. The virtual Pi has the real one."""

from copy import deepcopy
from dataclasses import replace
from itertools import count
from queue import SimpleQueue

import pytest

from device.state.messages import ForgetWifi, JoinWifi, LookAtWifi, ScanWifi, SetHotspot
from device.state.wifi_state import Cause, Failure, Lock, Mode, WifiState
from device.system.radio import HOTSPOT_UUID, PiRadio
from device.system.wifi_worker import WifiWorker, carry_out
from tests.device.network_manager import ODD_NAME, ODD_PASSWORD, NetworkManager, PowerCut, Router

LOOK, SCAN, START, STOP = LookAtWifi(), ScanWifi(), SetHotspot(True), SetHotspot(False)
NEARBY = {"Home": Lock.PASSWORD, "Gran": Lock.PASSWORD, "Caf\ufffd": Lock.OPEN, ODD_NAME: Lock.PASSWORD}


@pytest.fixture
def nm(mocker):
    nm = NetworkManager()
    mocker.patch("device.system.nmcli.subprocess").configure_mock(run=nm.run, TimeoutExpired=TimeoutError)
    mocker.patch("device.system.nmcli.os.sync", nm.sync)
    clock = mocker.patch("device.system.radio.time")
    clock.configure_mock(sleep=lambda _: nm.autoconnect(), monotonic=lambda: nm.seconds)
    return nm


def new_radio():
    radio = PiRadio()
    return lambda task: carry_out(radio, task).state


@pytest.fixture
def do(nm):
    return new_radio()


def after_a_power_cut(nm):
    nm.power_on()
    return PiRadio().look()


def test_it_names_the_network_and_each_neighbour_once(do):
    assert do(LOOK) == WifiState(Mode.JOINED, "Home", address="192.0.2.7", nearby=NEARBY, saved=("Home",))


@pytest.mark.parametrize(
    ("security", "lock"),
    [("OWE-TM", Lock.OPEN), ("WPA3", Lock.WPA3), ("WPA2 802.1X", Lock.OTHER), ("WEP", Lock.OTHER)],
)
def test_a_scan_finds_a_new_neighbour_and_its_lock(nm, do, security, lock):
    nm.air[b"New"] = Router("", security)
    assert do(LOOK).nearby == NEARBY
    assert do(SCAN).nearby == {**NEARBY, "New": lock}


@pytest.mark.parametrize(("can_scan", "found"), [(True, {"New": Lock.PASSWORD}), (False, {})])
def test_a_hotspot_scans_if_it_can_and_otherwise_keeps_its_list(nm, do, can_scan, found):
    do(START)
    nm.air[b"New"], nm.scans_as_hotspot = Router("a-password"), can_scan
    assert do(SCAN).nearby == NEARBY | found
    assert nm.active == HOTSPOT_UUID


def test_the_hotspot_lasts_until_it_is_stopped_and_keeps_its_password(nm, do):
    hotspot = do(START)
    assert (hotspot.mode, hotspot.address, hotspot.nearby) == (Mode.HOTSPOT, "10.42.0.1", NEARBY)
    assert hotspot.password.isalnum()
    assert len(hotspot.password) >= 8
    assert nm.card[HOTSPOT_UUID]["wifi.channel"] in ("1", "6", "11")
    assert after_a_power_cut(nm) == replace(hotspot, nearby={})
    assert do(STOP).name == "Home"
    assert after_a_power_cut(nm).name == "Home"
    assert do(START) == hotspot == do(START)


@pytest.mark.parametrize("is_on", [True, False])
def test_a_hotspot_with_no_channel_is_given_one_and_stays_as_it_was(nm, do, is_on):
    do(START)
    before = do(SetHotspot(is_on))
    del nm.card[HOTSPOT_UUID]["wifi.channel"]
    nm.power_on()
    nm.calls.clear()
    (radio := PiRadio()).tend()
    assert nm.card[HOTSPOT_UUID]["wifi.channel"] == "6"
    assert any("up" in call for call in nm.calls) == is_on
    assert (radio.look().name, radio.look().password) == (before.name, before.password)


def test_each_console_has_its_own_password(nm, do):
    first = do(START)
    nm.__init__()
    assert do(START).password != first.password


@pytest.mark.parametrize(
    ("name", "password"), [("Gran", "grans-password"), ("Caf\ufffd", ""), (ODD_NAME, ODD_PASSWORD)]
)
def test_joining_ends_the_hotspot_for_good(nm, do, name, password):
    do(START)
    state = do(JoinWifi(name, password))
    assert (state.mode, state.name, state.password, state.failure) == (Mode.JOINED, name, "", None)
    assert state.is_open == (not password)
    del nm.air[b"Home"]
    assert after_a_power_cut(nm).name == name
    assert "home" in nm.card


def test_a_saved_network_needs_no_password_and_no_second_profile(nm, do):
    do(START)
    assert do(JoinWifi("Home", "")).name == after_a_power_cut(nm).name == "Home"
    assert set(nm.card) == {"home", HOTSPOT_UUID}


@pytest.mark.parametrize(("typed", "is_hidden"), [("Larch", False), ("larch", True)])
def test_a_typed_name_is_looked_for_once_the_hotspot_is_down(nm, do, typed, is_hidden):
    do(START)
    nm.air[b"larch"] = Router("a-password", is_hidden=is_hidden)
    assert do(JoinWifi(typed, "a-password")).name == "larch"


@pytest.mark.parametrize("begin", [LOOK, START])
@pytest.mark.parametrize(
    ("router", "password", "cause"),
    [
        (Router("another"), "a-password", Cause.WRONG_PASSWORD),
        (Router("a-password", gives_addresses=False), "a-password", Cause.NO_ADDRESS),
        (Router("a-password", answers=False), "a-password", Cause.NO_ANSWER),
        (Router("a-password", "WPA3"), "a-password", Cause.NEEDS_WPA3),
        (Router("a-password", "WPA2 802.1X"), "a-password", Cause.UNSUPPORTED),
        (Router("a-password"), "", Cause.NEEDS_PASSWORD),
        (Router("", ""), "a-password", Cause.HAS_NO_PASSWORD),
        (None, "a-password", Cause.NOT_FOUND),
    ],
)
def test_a_failure_has_its_cause_and_brings_back_what_was_there(nm, do, begin, router, password, cause):
    before, profiles = do(begin), deepcopy(nm.profiles)
    nm.air |= {b"New": router} if router else {}
    state = do(JoinWifi("New", password))
    assert replace(state, nearby=NEARBY) == replace(before, failure=Failure("New", cause))
    assert nm.profiles == profiles


def test_a_new_password_replaces_only_the_consoles_own_profile(nm, do):
    for password in ("second-password", "third-password"):
        nm.air[b"Home"] = Router(password)
        do(JoinWifi("Home", password))
    assert [profile["psk"] for profile in nm.profiles.values()] == ["home-password", "third-password"]
    do(START)
    assert do(JoinWifi("Home", "")).failure is None


def test_an_open_network_of_the_same_name_does_not_erase_a_password(nm, do):
    do(JoinWifi("Gran", "grans-password"))
    nm.air[b"Gran"] = Router("", "")
    do(SCAN)
    assert do(JoinWifi("Gran", "")).is_open
    assert "grans-password" in [profile.get("psk") for profile in nm.card.values()]


def test_forgetting_a_network_removes_each_of_its_profiles_and_no_other(nm, do):
    do(JoinWifi("Home", "home-password"))
    do(JoinWifi("Gran", "grans-password"))
    hotspot = do(START)
    assert hotspot.saved == ("Gran", "Home")
    do(ForgetWifi("Home"))
    do(ForgetWifi(hotspot.name))
    assert after_a_power_cut(nm) == replace(hotspot, nearby={}, saved=("Gran",))


def test_known_networks_in_reach_are_tried_again_in_turn(nm, do):
    do(JoinWifi(ODD_NAME, ODD_PASSWORD))
    do(JoinWifi("Gran", "grans-password"))
    do(START)
    do(STOP)
    nm.air[b"Gran"] = Router("changed-password")
    del nm.heard[ODD_NAME.encode()]
    nm.active, radio = "", PiRadio()
    nm.calls.clear()
    for _minute in range(4):
        radio.tend()
    assert [nm.profiles[call[6]]["ssid"] for call in nm.calls if "up" in call] == ["Gran", "Home"]
    assert radio.look().name == "Home"


def test_tending_a_network_that_is_up_takes_one_call_and_has_no_news(nm):
    assert (radio := PiRadio()).tend()
    nm.calls.clear()
    assert not radio.tend()
    assert len(nm.calls) == 1


def test_a_saved_network_that_takes_only_wpa3_is_named_as_why_there_is_none(nm):
    nm.air[b"Home"] = Router("home-password", "WPA3")
    state = after_a_power_cut(nm)
    assert (state.mode, state.failure) == (Mode.OFFLINE, Failure("Home", Cause.NEEDS_WPA3))


@pytest.mark.parametrize(("password", "ends"), [("grans-password", {"Gran"}), ("wrong-password", set())])
def test_a_power_cut_at_any_step_leaves_the_hotspot_or_the_new_network(nm, password, ends):
    found = set()
    for step in count():
        nm.__init__()
        del nm.air[b"Home"]
        hotspot = new_radio()(START)
        nm.cut_at = len(nm.calls) + step
        try:
            new_radio()(JoinWifi("Gran", password))
            break
        except PowerCut:
            nm.sync()  # the kernel may have written anything by then
            found.add(after_a_power_cut(nm).name.replace(hotspot.name, "hotspot"))
            assert "home" in nm.card
            assert all(profile["psk"] != "wrong-password" for profile in nm.card.values())
    assert found == {"hotspot", *ends}


def test_no_password_is_on_a_command_line_or_in_the_log(nm, do, caplog):
    states = [do(START), do(JoinWifi("Gran", "wrong-password")), do(JoinWifi("Gran", "grans-password"))]
    assert "could not join" in caplog.text
    for password in (states[0].password, "wrong-password", "grans-password"):
        assert password not in f"{nm.calls} {caplog.text} {states}"


def test_a_blocked_radio_says_so(nm, do):
    nm.blocked, nm.active = True, ""
    assert do(LOOK) == do(START) == WifiState(Mode.BLOCKED)
    nm.blocked = False
    assert do(LOOK).mode == Mode.OFFLINE


@pytest.mark.parametrize("refused", ["add", "up"])
def test_a_refusal_changes_nothing(nm, do, refused):
    nm.refuses, before = [refused], do(LOOK)
    assert do(START) == do(STOP) == before
    assert do(JoinWifi("Gran", "grans-password")).failure == Failure("Gran", Cause.FAULT)
    assert after_a_power_cut(nm) == before


def test_without_networkmanager_there_is_no_radio(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    do = new_radio()
    assert do(LOOK) == do(START) == do(STOP) == do(SCAN) == WifiState(Mode.NO_RADIO)
    assert do(JoinWifi("Home", "")) == WifiState(Mode.NO_RADIO, failure=Failure("Home", Cause.FAULT))
    assert not PiRadio().tend()


def test_the_worker_tends_the_radio_unasked_and_outlives_a_fault(mocker):
    mocker.patch("device.system.wifi_worker.TEND_SECONDS", 0.01)
    radio, reports, news = mocker.Mock(), SimpleQueue(), iter([True])
    radio.tend = lambda: next(news, False)
    radio.look.return_value, radio.scan.side_effect = WifiState(Mode.OFFLINE), ValueError
    work = WifiWorker(reports.put, lambda: radio)
    heard = [reports.get(timeout=30)]
    for task in (SCAN, LOOK):
        work(task)
        heard.append(reports.get(timeout=30))
    expected = [(None, Mode.OFFLINE), (SCAN, Mode.NO_RADIO), (LOOK, Mode.OFFLINE)]
    assert [(report.task, report.state.mode) for report in heard] == expected
