"""A released console with an I2C panel meets a broken version, and then this one. The checks run in order."""

import pytest

from tests.virtual_pi import build
from tests.virtual_pi.cards import INSTALL, released_card, switched_on
from tests.virtual_pi.debian import BOOKWORM, TRIXIE
from tests.virtual_pi.mirror import Mirror
from tests.virtual_pi.steps import (
    BREAK,
    CONFIG,
    STATE,
    assert_started_once,
    assert_the_service_owns_its_files,
    configure,
    games,
    play_a_turn,
    saved_format,
    start_up_seconds,
    throw,
)

RELEASES = {BOOKWORM: "ba0df60", TRIXIE: "022579c"}
"""Those of saved formats 1 and 2. check_card_upgrade.py has that of format 3."""


@pytest.fixture(scope="module")
def pi(debian, source, tmp_path_factory):
    """In mid-game, and just switched on."""
    card = released_card(debian, RELEASES[debian])
    with switched_on(debian, card, source, tmp_path_factory.mktemp(f"upgrade-{debian}")) as pi:
        pi.source = build.release(RELEASES[debian])
        configure(pi)
        pi.run(f"systemctl stop farkle; rm -r {STATE}; systemctl start farkle")
        play_a_turn(pi)
        throw(pi)
        pi.run("sync")
        pi.pull_the_plug()  # as families do, which leaves the last saves in ba0df60's write-ahead log
        pi.power_on()
        Mirror(pi).assert_shown()
        yield pi


def test_going_back_from_a_version_that_converts_the_games_and_does_not_start(pi, tmp_path):
    installed = (
        f"readlink /opt/farkle/current; ls /opt/farkle/releases; cat {CONFIG} /etc/systemd/system/farkle.service"
    )
    before, played, old_format = pi.run(installed), games(pi), saved_format(pi, STATE, tmp_path)
    pi.write("/run/break", BREAK)
    pi.run("cp -r /srv/farkle /srv/broken; cat /run/break >>/srv/broken/device/system/notify.py")
    said = pi.run("/srv/broken/systemd/install.sh 2>&1", status=1)
    assert "this version is broken" in said
    assert "old version is still in place" in said
    assert saved_format(pi, f"{STATE}.failed-upgrade", tmp_path) > old_format
    assert saved_format(pi, STATE, tmp_path) == old_format > 0
    assert (pi.run(installed), games(pi)) == (before, played)
    assert_the_service_owns_its_files(pi)
    play_a_turn(pi)


def test_upgrading_keeps_the_config_and_the_games(pi, source, record_property):
    record_property(f"{pi.debian}: {RELEASES[pi.debian]}'s first frame", f"{pi.look().first_frame_seconds:4.1f} s")
    throw(pi)
    settings = f"cat {CONFIG} /boot/firmware/config.txt"
    before, (played,), table = pi.run(settings), games(pi), Mirror(pi).state
    assert "Installed and started" in pi.run(INSTALL)
    pi.source = source
    assert pi.run(settings) == before
    assert pi.run(f"ls -d {STATE}.before-* 2>/dev/null", status=None) == ""
    assert_the_service_owns_its_files(pi)

    pi.run("sync")
    pi.pull_the_plug()
    pi.power_on()
    (mirror := Mirror(pi)).assert_shown()
    assert_started_once(pi)
    assert all(mirror.state[key] == table[key] for key in ("dice", "player", "scores"))
    assert [(game["started"], game["actions"]) for game in games(pi)] == [(played["started"], played["actions"])]
    for moment, seconds in start_up_seconds(pi).items():
        record_property(f"{pi.debian}: {moment}", f"{seconds:4.1f} s")
    play_a_turn(pi)
