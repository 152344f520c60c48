"""Setup's Wi-Fi and the owner's page, with the real NetworkManager on simulated radios. The checks run in order."""

import json
import re
from typing import NamedTuple

import pytest

from tests.virtual_pi import network
from tests.virtual_pi.network import ADDRESS, HOME, NETWORKS, ODD, OPEN, WPA3
from tests.virtual_pi.reading import choose, qr_code, says
from tests.virtual_pi.steps import STATE, assert_started_once

NETWORKED = True
WRONG = "wrong password"
OWN_URL = "http://10.42.0.1:8080"
AT_HOME = {"place": "router", "url": f"http://{ADDRESS}:8080"}
PROFILES = "cd /etc; find NetworkManager/system-connections netplan -type f -exec sha256sum {} + 2>/dev/null | sort"


class Hotspot(NamedTuple):
    name: str
    password: str


def open_wifi(pi, showing):
    choose(pi, "Setup", "Phones and Wi-Fi", "Wi-Fi")
    pi.until(lambda: says(pi, showing), 60)


def start_hotspot(pi):
    open_wifi(pi, "Own Wi-Fi")
    pi.press("2")
    return Hotspot(*re.fullmatch("WIFI:T:WPA;S:(.+);P:(.+);;", pi.until(lambda: qr_code(pi), 90)).groups())


def fetch(pi, path, token="", form=None, place="phone", url=OWN_URL, status=0):
    """With a form, it posts."""
    options = f"--header 'Authorization: Bearer {token}'"
    if form is not None:
        pi.write("/run/form", json.dumps(form))
        options += " --post-file /run/form"
    return pi.run(f"ip netns exec {place} busybox wget -q -O - {options} {url}{path}", status)


def view(pi, token, **where):
    return json.loads(fetch(pi, "/owner/state/wifi", token, **where))["view"]


def names(networks):
    return {each["name"] for each in networks}


def ask_to_join(pi, token, name, password):
    pi.until(lambda: view(pi, token)["can_join"])
    fetch(pi, "/owner/do/wifi/join", token, {"name": name, "password": password, "is_sure": True})


def agree(pi):
    pi.run("sleep 2")  # a question takes no press until it could have been read
    pi.press("6")


def pair(pi, **where):
    """The panel is inviting."""
    answer = json.loads(fetch(pi, "/owner/pair", form={}, **where))
    pi.until(lambda: says(pi, answer["code"]))
    agree(pi)
    pi.until(lambda: says(pi, "Paired"))
    return answer["token"]


def assert_not_joined(pi, hotspot, token, name, password, on_the_panel, on_the_phone):
    before = pi.run(PROFILES)
    ask_to_join(pi, token, name, password)
    pi.until(lambda: says(pi, "Not joined"), 150)
    assert says(pi, on_the_panel)
    assert pi.run(PROFILES) == before
    network.join_with_the_phone(pi, *hotspot)
    assert on_the_phone in view(pi, token)["failure"]["why"]


def is_hosting(pi, channel):
    return re.search(rf"(?s)type AP.*channel {channel} ", pi.run("iw dev wlan0 info"))


def restart(pi):
    pi.pull_the_plug()
    pi.power_on()


def assert_a_phone_reads_the_scoreboard(pi, hotspot):
    pi.until(lambda: is_hosting(pi, channel=6), 60)
    link = network.join_with_the_phone(pi, *hotspot)
    assert (link["key_mgmt"], link["pairwise_cipher"], link["group_cipher"]) == ("WPA2-PSK", "CCMP", "CCMP")
    assert "MFP" not in pi.run("ip netns exec phone iw dev wlan2 scan dump | sed -n '/associated/,/^BSS/p'")
    assert "</html>" in fetch(pi, "/")
    assert "data:" in pi.run(f"ip netns exec phone timeout 5 busybox wget -q -O - {OWN_URL}/events", None)


@pytest.fixture(scope="module")
def home_profiles(pi):
    pi.until(lambda: network.joined(pi), 60)
    pi.write("/usr/local/bin/nmcli", '#!/bin/sh\nlogger --tag spy -- "$*"\nexec /usr/bin/nmcli "$@"\n')
    pi.run("chmod +x /usr/local/bin/nmcli; sync")
    return set(pi.run(PROFILES).splitlines())


@pytest.fixture(scope="module")
def hotspot(pi, home_profiles):
    open_wifi(pi, HOME)
    hotspot = start_hotspot(pi)
    assert says(pi, hotspot.password)
    pi.press("roll")
    pi.until(lambda: qr_code(pi) == OWN_URL)
    return hotspot


@pytest.fixture(scope="module")
def token(pi, hotspot):
    """The phone is on the hotspot."""
    choose(pi, "Setup", "Phones and Wi-Fi", "Pair a phone")
    pi.until(lambda: qr_code(pi) == f"{OWN_URL}/owner")
    return pair(pi)


@pytest.fixture(autouse=True)
def no_password_is_told_and_no_profile_lost(pi, hotspot, home_profiles):
    yield
    told = pi.download(f"(journalctl --all; tar --create {STATE} 2>/dev/null)")
    for password in filter(None, [hotspot.password, WRONG, *NETWORKS.values()]):
        assert password.encode() not in told
    assert set(pi.run(PROFILES).splitlines()) >= home_profiles
    assert_started_once(pi)


def test_a_phone_joins_the_hotspot(pi, hotspot):
    assert "connection add" in pi.run("journalctl --identifier spy")
    assert_a_phone_reads_the_scoreboard(pi, hotspot)


def test_the_list_from_before_the_hotspot_outlasts_a_scan(pi, token):
    assert names(view(pi, token)["nearby"]) == set(NETWORKS)
    fetch(pi, "/owner/do/wifi/scan", token, {})
    pi.until(lambda: not view(pi, token)["is_scanning"])
    assert names(view(pi, token)["nearby"]) == set(NETWORKS)
    assert view(pi, token)["saved"] == [{"name": HOME, "label": HOME, "is_in_use": False}]


def test_the_hotspot_outlasts_a_power_cut_and_one_with_no_channel_is_given_one(pi, hotspot):
    pi.run("nmcli connection modify farkle-hotspot wifi.channel ''; sync")
    restart(pi)
    pi.until(lambda: pi.run("nmcli --get-values 802-11-wireless.channel connection show farkle-hotspot") == "6", 120)
    pi.run("sleep 5")
    assert_a_phone_reads_the_scoreboard(pi, hotspot)
    open_wifi(pi, hotspot.name)


def test_a_wrong_password_is_named_though_the_phone_changed_the_name(pi, hotspot, token):
    assert_not_joined(pi, hotspot, token, f"{HOME.upper()} ", WRONG, "Wrong password", "refused the password")
    assert "PSK-MISMATCH" in pi.run("cat /run/hostapd.log")
    assert view(pi, token)["failure"]["label"] == HOME


def test_a_network_that_is_not_there_is_named(pi, hotspot, token):
    assert_not_joined(pi, hotspot, token, "Nowhere", WRONG, "Network not found", "in reach")


def test_a_network_that_takes_only_wpa3_is_named(pi, hotspot, token):
    """These radios can use WPA3, so it takes a wrong password to fail as a Pi Zero does."""
    network.change_the_router(pi, {**NETWORKS, WPA3: "another password"})
    assert_not_joined(pi, hotspot, token, WPA3, WRONG, "Router needs WPA3", "only WPA3")


def test_a_router_that_gives_no_address_is_named(pi, hotspot, token):
    pi.run("kill $(pidof busybox)")
    assert_not_joined(pi, hotspot, token, ODD, NETWORKS[ODD], "Got no address", "no address")


def test_after_a_power_cut_while_joining_the_hotspot_is_back(pi, hotspot, token):
    before = pi.run(PROFILES)
    pi.run(": >/run/hostapd.log")
    ask_to_join(pi, token, ODD, NETWORKS[ODD])  # with still no address on offer, it cannot finish
    pi.until(lambda: "AP-STA-CONNECTED" in pi.run("cat /run/hostapd.log"), 60)
    pi.run("sync")
    restart(pi)
    assert pi.run(PROFILES) == before
    assert_a_phone_reads_the_scoreboard(pi, hotspot)


def test_stopping_the_hotspot_goes_back_home(pi):
    open_wifi(pi, "Stop own Wi-Fi")
    pi.press("2")
    pi.until(lambda: says(pi, HOME), 60)
    assert network.joined(pi) == HOME


def test_the_home_network_takes_no_password(pi, token):
    assert not view(pi, token, **AT_HOME)["can_join"]
    form = {"name": ODD, "password": NETWORKS[ODD], "is_sure": True}
    assert "422" in fetch(pi, "/owner/do/wifi/join", token, form, **AT_HOME, status=1)


def test_after_a_broken_handshake_the_console_rejoins_where_networkmanager_would_not(pi):
    pi.run("systemctl stop farkle")
    network.change_the_router(pi, {HOME: WRONG})
    pi.until(lambda: pi.run("nmcli --get-values GENERAL.STATE device show wlan0").startswith("30"), 120)
    pi.run("sleep 30")
    assert "PSK-MISMATCH" in pi.run("cat /run/hostapd.log")
    network.change_the_router(pi, NETWORKS)
    pi.run("sleep 400")  # after any other failure, it tries again in 5 minutes
    assert not network.joined(pi)
    pi.run("systemctl start farkle")
    assert pi.until(lambda: network.joined(pi), 150) == HOME


def test_an_open_network_is_joined_and_gets_the_scoreboard_but_no_owners_page(pi, hotspot, token):
    assert start_hotspot(pi) == hotspot
    network.join_with_the_phone(pi, *hotspot)
    ask_to_join(pi, token, OPEN, "")
    pi.until(lambda: says(pi, "Joined"), 90)
    assert network.joined(pi) == OPEN
    assert "</html>" in fetch(pi, "/", **AT_HOME)
    for path in ("/owner", "/owner/state/wifi"):
        assert "403" in fetch(pi, path, token, **AT_HOME, status=1)
    pi.run("systemctl restart farkle; sleep 10")  # so that it has yet to look
    assert "403" in fetch(pi, "/owner", **AT_HOME, status=1)


def test_joining_leads_on_to_pairing_at_the_new_address(pi, hotspot, token):
    start_hotspot(pi)
    network.join_with_the_phone(pi, *hotspot)
    ask_to_join(pi, token, ODD, NETWORKS[ODD])
    pi.until(lambda: qr_code(pi) == f"{AT_HOME['url']}/owner", 90)
    assert network.joined(pi) == ODD
    assert view(pi, pair(pi, **AT_HOME), **AT_HOME)["network"] == ODD


def test_a_saved_network_is_forgotten_once_the_table_agrees(pi, token):
    assert names(view(pi, token, **AT_HOME)["saved"]) == set(NETWORKS)
    pi.write("/run/forget", json.dumps({"name": OPEN}))
    post = f"--header 'Authorization: Bearer {token}' --post-file /run/forget {AT_HOME['url']}/owner/do/wifi/forget"
    pi.run(f"systemd-run ip netns exec router busybox wget -q -O - {post}")
    pi.until(lambda: says(pi, "Forget network?"))
    agree(pi)
    pi.until(lambda: names(view(pi, token, **AT_HOME)["saved"]) == {HOME, ODD})
    assert OPEN.encode().hex() not in pi.run(PROFILES)


def test_the_joined_network_outlasts_a_power_cut(pi):
    """In a new home, where it is the only one."""
    pi.write("/etc/router.conf", network.router_conf({ODD: NETWORKS[ODD]}))
    pi.run("sync /etc/router.conf")
    restart(pi)
    assert pi.until(lambda: network.joined(pi), 60) == ODD


def test_the_service_may_do_no_more_than_it_needs(pi):
    said = pi.run("setpriv --reuid farkle --regid farkle --clear-groups nmcli --terse general permissions")
    allowed = {line.removeprefix("org.freedesktop.NetworkManager.") for line in said.split() if line.endswith(":yes")}
    assert allowed == {
        f"{it}:yes" for it in ("network-control", "settings.modify.system", "wifi.scan", "wifi.share.protected")
    }


def test_a_blocked_radio_says_so(pi):
    pi.run("echo 1 | tee /sys/class/net/wlan0/phy80211/rfkill*/soft; sleep 3")
    open_wifi(pi, "Wi-Fi is blocked")
