"""An older Pi, with a 32-bit kernel and system, and an I2C panel."""

import pytest

from tests.virtual_pi import build
from tests.virtual_pi.cards import INSTALL, switched_on
from tests.virtual_pi.debian import ARMHF
from tests.virtual_pi.mirror import Mirror
from tests.virtual_pi.steps import assert_started_once, configure, doctor, play_a_turn


@pytest.mark.parametrize("debian", [ARMHF], ids=str)
def test_installing_starting_and_a_turn(debian, source, tmp_path):
    with switched_on(debian, build.stocked_card(debian), source, tmp_path) as pi:
        assert pi.run("uname --machine") == "armv7l"
        assert "reboot is needed" in pi.run(INSTALL)
        configure(pi)
        pi.reboot()
        Mirror(pi).assert_shown()
        assert pi.header.lit[0][0] < pi.header.first_frame_seconds
        play_a_turn(pi)
        assert_started_once(pi)
        assert [finding for finding in doctor(pi).values() if finding["status"] != "ok"] == []
