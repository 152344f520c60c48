"""The last release, with an I2C panel, gets a broken version from its card, and then this one. They run in order."""

import shutil

import pytest

from tests.virtual_pi import boot, build
from tests.virtual_pi.cards import REPORT, WRONG_CLOCK, make_sd_card, released_card, switched_on, wait_for_the_installer
from tests.virtual_pi.mirror import Mirror
from tests.virtual_pi.steps import (
    BREAK,
    CONFIG,
    STATE,
    assert_the_lamps_show_a_failed_install,
    assert_the_service_owns_its_files,
    configure,
    games,
    play_a_turn,
    saved_format,
    throw,
)

RELEASE = "498a749"
SETTINGS = f"cat {CONFIG} /boot/firmware/config.txt /boot/firmware/cmdline.txt"


@pytest.fixture(scope="module")
def pi(debian, source, tmp_path_factory):
    """In mid-game."""
    card = released_card(debian, RELEASE)
    with switched_on(debian, card, source, tmp_path_factory.mktemp(f"card-upgrade-{debian}")) as pi:
        pi.source, pi.clock = build.release(RELEASE), WRONG_CLOCK
        configure(pi)
        pi.run(f"systemctl stop farkle; rm -r {STATE} /srv/*; systemctl start farkle")
        play_a_turn(pi)
        throw(pi)
        yield pi


def prepare_the_card(pi, source):
    pi.shut_down()
    with boot.mounted(pi.boot) as bootfs:
        make_sd_card(bootfs, source)
    pi.power_on()


def test_going_back_from_a_broken_version_though_the_plug_is_pulled_during_its_trial(pi, source, tmp_path):
    installed = f"readlink /opt/farkle/current; cat /etc/systemd/system/farkle.service; {SETTINGS}"
    before, played, old_format = pi.run(installed), games(pi), saved_format(pi, STATE, tmp_path)
    broken = shutil.copytree(source, tmp_path / "broken")
    with (broken / "device/system/notify.py").open("a") as module:
        module.write(BREAK.replace("raise", "__import__('time').sleep(30); raise"))
    prepare_the_card(pi, broken)
    wait_for_the_installer(pi, "Trying the new version")
    pi.until(lambda: saved_format(pi, STATE, tmp_path) > old_format)
    pi.run("sync")
    pi.pull_the_plug()

    pi.power_on()
    wait_for_the_installer(pi, "^FAILED")
    assert_the_lamps_show_a_failed_install(pi)
    wait_for_the_installer(pi)
    report = pi.run(f"cat /boot/firmware/{REPORT}")
    assert report.startswith("FAILED. The upgrade")
    for words in ("cut short", "this version is broken", "old version is still in place", "enabled and running"):
        assert words in report
    assert saved_format(pi, STATE, tmp_path) == old_format
    assert (pi.run(installed), games(pi)) == (before, played)
    assert_the_service_owns_its_files(pi)
    play_a_turn(pi)


def test_upgrading_keeps_the_panel_the_config_and_the_games(pi, source):
    throw(pi)
    before, (played,), table = pi.run(SETTINGS), games(pi), Mirror(pi).state
    prepare_the_card(pi, source)
    wait_for_the_installer(pi)
    pi.source = source
    assert pi.run(f"cat /boot/firmware/{REPORT}").startswith("INSTALLED")
    assert pi.run(SETTINGS) == before
    assert pi.run(f"ls -d {STATE}.before-* 2>/dev/null", status=None) == ""
    assert_the_service_owns_its_files(pi)
    (mirror := Mirror(pi)).assert_shown()
    assert all(mirror.state[key] == table[key] for key in ("dice", "player", "scores"))
    assert [(game["started"], game["actions"]) for game in games(pi)] == [(played["started"], played["actions"])]
    play_a_turn(pi)
