"""The manual's three commands, through sshd and over the Wi-Fi. The checks share a machine, and run in order."""

from itertools import pairwise

import pytest

from tests.virtual_pi import network
from tests.virtual_pi.cards import REFERENCE_PINS, installed_through_ssh, ssh_commands, switched_on
from tests.virtual_pi.debian import TRIXIE
from tests.virtual_pi.mirror import Mirror
from tests.virtual_pi.steps import CONFIG, doctor, games, throw


@pytest.fixture(scope="module")
def first_time(debian, source, tmp_path_factory):
    return installed_through_ssh(debian, source, tmp_path_factory.mktemp(f"ssh-install-{debian}"))


@pytest.fixture(scope="module")
def pi(debian, first_time, source, tmp_path_factory):
    folder = tmp_path_factory.mktemp(f"ssh-{debian}")
    with switched_on(debian, first_time.card, source, folder, REFERENCE_PINS, networked=True) as pi:
        yield pi


def verdicts(said):
    return {line.split()[0] for line in said.splitlines() if not line.startswith(("Connection to", " "))}


def test_it_waits_for_the_clock_and_no_longer(first_time):
    assert first_time.said_before_the_clock_was_set.strip().endswith("Waiting for the clock")
    assert "no time server" not in first_time.said


def test_it_never_drops_the_link_that_it_runs_over(first_time):
    assert first_time.router_log.count("AP-STA-CONNECTED") == 1
    assert "AP-STA-DISCONNECTED" not in first_time.router_log


def test_after_its_own_reboot_the_third_command_finds_nothing(pi, first_time):
    assert "Rebooting" in first_time.said
    assert 'controller = "ssd1309"' in pi.run(f"cat {CONFIG}")
    pi.until(lambda: network.joined(pi), 60)
    assert verdicts(pi.run(network.from_the_computer(ssh_commands(pi.source)[2]))) == {"ok"}


def test_it_stays_reachable(pi, first_time):
    """On Trixie, even once a power cut has emptied netplan's file."""
    assert first_time.power_saving == ["Power save: on", "Power save: off"]
    if pi.debian == TRIXIE:
        pi.run(f"test -s {network.NETPLAN} && : >{network.NETPLAN} && sync")
        pi.pull_the_plug()
        pi.power_on()
    assert pi.until(lambda: network.joined(pi), 60) == network.HOME
    assert network.power_saving(pi) == "Power save: off"


def test_under_another_python_the_lamps_flash_and_commands_say_why(pi):
    throw(pi)
    pi.run("farkle export >/root/games; systemctl stop farkle; cd /opt/farkle/current/lib; mv python3.* python3.9")
    assert "Python has changed" in (said := pi.run("farkle stats 2>&1", status=3))
    assert "Run the installer again" in said
    assert doctor(pi, status=1)["program"]["status"] == "failed"

    pi.look().lit.clear()
    pi.run("systemctl start --no-block farkle")
    pi.until(lambda: len(pi.look().lit) >= 8 * 6, 60)
    assert [led for _, led in pi.header.lit[: 8 * 6]] == list(range(8)) * 6
    gaps = [later - earlier for (earlier, _), (later, _) in pairwise(pi.header.lit[: 8 * 6 : 8])]
    assert gaps == pytest.approx([0.4, 1.6, 0.4, 1.6, 0.4], abs=0.15)


def test_the_same_commands_mend_that_and_end_with_the_doctors_verdict(pi):
    pi.run("timedatectl set-ntp false")
    *_, said = (pi.run(network.from_the_computer(command)) for command in ssh_commands(pi.source)[:2])
    assert verdicts(said.partition("Installed and started.\n")[2]) == {"ok"}
    assert "AP-STA-DISCONNECTED" not in pi.run("cat /run/hostapd.log")
    assert pi.run("farkle export | cmp - /root/games", status=None) == ""
    assert games(pi) != []
    Mirror(pi).assert_shown()
