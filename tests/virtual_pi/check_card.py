"""What `make sd-card` leads to on a new card, with no network, a wrong clock, and a plug pulled half way."""

from tests.virtual_pi import boot, build, imager
from tests.virtual_pi.cards import REPORT, make_sd_card, unplugged, wait_for_the_installer
from tests.virtual_pi.debian import TRIXIE
from tests.virtual_pi.mirror import Mirror
from tests.virtual_pi.steps import CONFIG, assert_started_once, assert_the_lamps_show_a_failed_install

NETWORKED = True


def test_a_light_runs_along_the_dice_while_it_installs(installed):
    assert installed.lit_while_installing[:24] == [*range(6)] * 4


def test_the_report_says_how_far_it_got_and_has_the_doctors_verdict(installed):
    assert installed.report_after_the_cut.startswith("INSTALLING")
    verdict = installed.report.partition("The doctor says:\n")[2].partition("\n\n")[0]
    assert {line.split()[0] for line in verdict.splitlines()} == {"ok"}
    assert "is missing" not in installed.report
    assert boot.read(installed.card.with_name("boot.img"), REPORT).strip() == installed.report


def test_it_is_the_reference_build_and_needed_nothing_that_lite_lacks(pi, installed, record_property):
    record_property(f"{pi.debian}: installed from the card", f"{installed.seconds:4.0f} s")
    Mirror(pi).assert_shown()
    assert_started_once(pi)
    assert 'controller = "ssd1309"' in pi.run(f"cat {CONFIG}")
    for library in ("numpy", "PIL", "pip"):
        assert "No module named" in pi.run(f"python3 -c 'import {library}' 2>&1", status=1)


def test_imagers_choices_stand(pi):
    assert pi.run("hostname") == imager.HOSTNAME
    pi.run(f"id {imager.USER}")
    if pi.debian == TRIXIE:
        pi.run(f"test -e /home/{imager.USER}/customised")
    own = f"rootfstype=ext4 fsck.repair=yes rootwait cfg80211.ieee80211_regdom={imager.COUNTRY}"
    for_linux_6_18 = " brcmfmac.feature_disable=0x2282000" * (pi.debian == TRIXIE)
    assert pi.run("cat /boot/firmware/cmdline.txt") == own + for_linux_6_18


def test_the_radio_is_on_though_imager_was_given_no_network(pi):
    assert pi.run("nmcli radio wifi") == "enabled"
    assert f"country {imager.COUNTRY}" in pi.run("iw reg get")


def test_only_the_report_is_left(pi):
    assert {name for name in pi.run("ls -A /boot/firmware").split() if name.startswith(("farkle", "."))} == {REPORT}
    assert pi.run("find /etc /var/lib -name 'farkle-card*'") == ""
    assert pi.run("ls /opt/farkle").split() == ["current", "releases"]
    assert len(pi.run("ls /opt/farkle/releases").split()) == 1


def test_a_card_that_was_taken_out_too_soon_says_so_at_every_boot(debian, source, tmp_path):
    """Imager has not customised this one."""
    with unplugged(debian, build.lite_card(debian), source, tmp_path) as pi:
        with boot.mounted(pi.boot) as bootfs:
            make_sd_card(bootfs, source)
            for wheel in bootfs.glob("farkle/wheels/*/anyio-*"):
                wheel.write_bytes(wheel.read_bytes()[:1000])
        for _boot in range(2):
            pi.power_on()
            wait_for_the_installer(pi)
            assert_the_lamps_show_a_failed_install(pi)
            pi.pull_the_plug()
            report = boot.read(pi.boot, REPORT)
            assert report.startswith("FAILED. The console does not start")
            assert "anyio" in report
