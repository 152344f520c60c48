"""`Wifi` against a model of nmcli. The virtual Pi has the real one."""

import os
import subprocess
from copy import deepcopy
from itertools import count

import pytest

from device.state.wifi_state import Mode, WifiState
from device.system.nmcli import HOTSPOT_UUID, Wifi

ODD_NAME, ODD_PASSWORD = '--ask :\\"é\n<b> ', " #p:a\\ss\nwörd "
AIR = {b"Home": "home-password", b"Gran": "grans-password", b"Caf\xe9": "", ODD_NAME.encode(): ODD_PASSWORD}


class PowerCut(BaseException):
    pass


class NetworkManager:
    def __init__(self):
        self.air, self.blocked, self.refuses, self.calls, self.cut_at = dict(AIR), False, (), [], None
        self.card = {"home": {"connection.id": "a:b\nc", "ssid": "Home", "psk": "home-password", "autoconnect": "yes"}}
        self.power_on()

    def power_on(self):
        self.profiles, self.cut_at = deepcopy(self.card), None
        self.autoconnect()

    def autoconnect(self):
        ready = [key for key, profile in self.profiles.items() if profile["autoconnect"] == "yes" and self.works(key)]
        self.active = max(
            ready, key=lambda key: self.profiles[key].get("connection.autoconnect-priority", ""), default=""
        )

    def works(self, key):
        profile = self.profiles[key]
        return profile.get("wifi.mode") == "ap" or self.air.get(os.fsencode(profile["ssid"])) == profile.get("psk", "")

    def sync(self):
        self.card = {key: dict(profile) for key, profile in self.profiles.items() if profile.get("save") != "no"}

    def run(self, command, input, **_):
        if len(self.calls) == self.cut_at:
            raise PowerCut
        self.calls.append(command)
        said = None if set(self.refuses) & set(command) else self.answer(command[3:], input)
        return subprocess.CompletedProcess(command, 4 * (said is None), said, "Error: no.")

    def answer(self, words, stdin):
        match words:
            case [*_, "device"]:
                state = "unavailable" if self.blocked else "connected" if self.active else "disconnected"
                return f"lo:loopback:connected (externally):1\nwlan0:wifi:{state}:{self.active}\n"
            case [*_, "radio"]:
                return "enabled:disabled\n" if self.blocked else "enabled:enabled\n"
            case [*_, "--rescan", _]:
                used = os.fsencode(self.profiles[self.active]["ssid"]) if self.active else None
                seen = [used] if self.active == HOTSPOT_UUID else [*self.air, b"", b"\0\0", *self.air]
                return "".join(f"{'yes' if ssid == used else 'no'}:{ssid.hex().upper()}\n" for ssid in seen)
            case [*_, "connection", "show"]:
                return "".join(f"802-11-wireless:{key}:{it['connection.id']}\n" for key, it in self.profiles.items())
            case ["--show-secrets", *_, key]:
                return "{ssid}\n{psk}\n".format(**self.profiles[key])
            case ["connection", "add", *pairs]:
                profile = dict(zip(pairs[::2], pairs[1::2], strict=True))
                self.profiles[profile["connection.uuid"]] = profile
            case ["connection", _, "uuid", key, *_] if key not in self.profiles or self.blocked:
                return None
            case ["connection", "up", "uuid", key, *_]:
                if "wifi-sec.key-mgmt" in self.profiles[key]:
                    secret = stdin.partition(":")[2].strip().encode().decode("unicode_escape")
                    self.profiles[key].setdefault("psk", secret.encode("latin-1").decode())
                self.active = key if self.works(key) else ""
                return "" if self.active else None
            case ["connection", "modify", "uuid", key, "connection.autoconnect", wanted]:
                self.profiles[key] |= {"autoconnect": wanted, "save": "yes"}
            case ["connection", "down", "uuid", _]:
                self.active = ""
            case ["connection", "delete", "uuid", key]:
                del self.profiles[key]
            case _:
                raise AssertionError(words)
        return ""


@pytest.fixture
def nm(mocker):
    nm = NetworkManager()
    mocker.patch("device.system.nmcli.subprocess.run", nm.run)
    mocker.patch("device.system.nmcli.os.sync", nm.sync)
    mocker.patch("device.system.nmcli.time.sleep", side_effect=lambda _: nm.autoconnect())
    return nm


@pytest.fixture
def wifi(nm):
    return Wifi()


def after_a_power_cut(nm):
    nm.power_on()
    return Wifi().look()


def test_it_names_the_network_and_each_neighbour_once(wifi):
    assert wifi.look() == WifiState(Mode.JOINED, "Home", nearby=("Home", "Gran", "Caf\ufffd", ODD_NAME))


def test_the_hotspot_lasts_until_it_is_stopped_and_keeps_its_password(nm, wifi):
    nearby, hotspot = wifi.look().nearby, wifi.start_hotspot()
    assert hotspot.mode == Mode.HOTSPOT
    assert hotspot.nearby == nearby
    assert hotspot.password.isalnum()
    assert len(hotspot.password) >= 8
    assert after_a_power_cut(nm) == WifiState(Mode.HOTSPOT, hotspot.name, hotspot.password)
    assert wifi.stop_hotspot().name == "Home"
    assert after_a_power_cut(nm).name == "Home"
    assert wifi.start_hotspot() == hotspot == wifi.start_hotspot()


def test_each_console_has_its_own_password(nm, wifi):
    first = wifi.start_hotspot()
    nm.__init__()
    assert wifi.start_hotspot().password != first.password


@pytest.mark.parametrize(
    ("name", "password"), [("Gran", "grans-password"), ("Caf\ufffd", ""), (ODD_NAME, ODD_PASSWORD)]
)
def test_joining_ends_the_hotspot_for_good(nm, wifi, name, password):
    wifi.start_hotspot()
    state = wifi.join(name, password)
    assert (state.mode, state.name, state.password, state.failed) == (Mode.JOINED, name, "", None)
    del nm.air[b"Home"]
    assert after_a_power_cut(nm).name == name
    assert "home" in nm.card


@pytest.mark.parametrize("begin", [Wifi.look, Wifi.start_hotspot])
@pytest.mark.parametrize(("name", "password"), [("Home", "wrong-password"), ("Home", ""), ("Nowhere", "a-password")])
def test_a_failure_brings_back_what_was_there(nm, wifi, begin, name, password):
    before, profiles = begin(wifi), deepcopy(nm.profiles)
    assert wifi.join(name, password) == WifiState(before.mode, before.name, before.password, before.nearby, name)
    assert nm.profiles == profiles


@pytest.mark.parametrize(("name", "password"), [("", ""), ("é" * 17, ""), ("a\0", ""), ("Home", "short")])
def test_the_impossible_does_not_drop_the_link(nm, wifi, name, password):
    assert wifi.join(name, password).failed == name
    assert not any("up" in call for call in nm.calls)


def test_a_new_password_replaces_only_the_consoles_own_profile(nm, wifi):
    for password in ("second-password", "third-password"):
        nm.air[b"Home"] = password
        wifi.join("Home", password)
    assert [profile["psk"] for profile in nm.profiles.values()] == ["home-password", "third-password"]


@pytest.mark.parametrize(("password", "ends"), [("grans-password", {"Gran"}), ("wrong-password", set())])
def test_a_power_cut_at_any_step_leaves_the_hotspot_or_the_new_network(nm, password, ends):
    found = set()
    for step in count():
        nm.__init__()
        del nm.air[b"Home"]
        hotspot = Wifi().start_hotspot()
        nm.cut_at = len(nm.calls) + step
        try:
            Wifi().join("Gran", password)
            break
        except PowerCut:
            nm.sync()  # the kernel may have written anything by then
            found.add(after_a_power_cut(nm).name.replace(hotspot.name, "hotspot"))
            assert "home" in nm.card
            assert all(profile["psk"] != "wrong-password" for profile in nm.card.values())
    assert found == {"hotspot", *ends}


def test_no_password_is_on_a_command_line_or_in_the_log(nm, wifi, caplog):
    states = [wifi.start_hotspot(), wifi.join("Gran", "wrong-password"), wifi.join("Gran", "grans-password")]
    assert "could not join" in caplog.text
    for password in (states[0].password, "wrong-password", "grans-password"):
        assert password not in f"{nm.calls} {caplog.text} {states}"


def test_a_blocked_radio_says_so(nm, wifi):
    nm.blocked, nm.active = True, ""
    assert wifi.look() == wifi.start_hotspot() == WifiState(Mode.BLOCKED)
    nm.blocked = False
    assert wifi.look().mode == Mode.OFFLINE


@pytest.mark.parametrize("refused", ["add", "up"])
def test_a_refusal_changes_nothing(nm, wifi, refused):
    nm.refuses, before = [refused], wifi.look()
    assert wifi.start_hotspot() == wifi.stop_hotspot() == before
    assert wifi.join("Gran", "grans-password").failed == "Gran"
    assert after_a_power_cut(nm) == before


def test_without_networkmanager_there_is_no_radio(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    wifi = Wifi()
    assert wifi.look() == wifi.start_hotspot() == wifi.stop_hotspot() == WifiState(Mode.NO_RADIO)
    assert wifi.join("Home", "") == WifiState(Mode.NO_RADIO, failed="Home")
