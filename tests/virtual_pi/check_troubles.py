"""What goes wrong at a console that has been given away. None of it may pass in silence."""

import pytest

from device.commands.fault import fault_picture
from device.config.load import ConfigError, load_config
from device.graphics.picture import render
from tests.virtual_pi.mirror import Mirror
from tests.virtual_pi.reading import says
from tests.virtual_pi.steps import CONFIG, doctor, throw

PROGRAM = "/opt/farkle/current/lib/python3*/site-packages/device/runtime/__pycache__/console.*.pyc"
SYSTEM = "/usr/lib/python3.*/sqlite3/__pycache__/dbapi2.*.pyc"
UNDERVOLTAGE = "/sys/module/board/parameters/undervoltage"


@pytest.mark.parametrize("bytecode", [PROGRAM, SYSTEM], ids=["program", "system"])
def test_damaged_bytecode_is_mended(pi, bytecode):
    mirror = throw(pi)
    pi.run(f"systemctl stop farkle; truncate --no-create --size 200 {bytecode}")
    if bytecode == PROGRAM:
        assert "is damaged" in doctor(pi, status=1)["program"]["detail"]
    pi.run("systemctl start farkle", status=1)
    pi.until(lambda: pi.service("ActiveState") == "active", 90)
    assert int(pi.run(f"stat --format %s {bytecode}")) > 200
    assert Mirror(pi).state == mirror.state
    mirror.press("1")
    mirror.press("1")  # a pick is not saved, so the next check's mirror would lack it
    assert "program" not in doctor(pi)


@pytest.mark.parametrize(("key", "line"), [("target", "target: 5000"), ("rotate", "rotate = 90")])
def test_a_config_error_shows_on_the_spi_panel_until_it_is_put_right(pi, tmp_path, key, line):
    pi.run(f"sed -i.sound 's/^# {key} = .*/{line}/' {CONFIG}; systemctl restart farkle", status=1)
    (config := tmp_path / "config.toml").write_bytes(pi.download(f"cat {CONFIG}"))
    with pytest.raises(ConfigError) as error:
        load_config(config)
    frame = render(fault_picture("Config error", error.value.reason)).tobytes()
    pi.until(lambda: pi.look().panel.image().tobytes() == frame)
    pi.run(f"mv {CONFIG}.sound {CONFIG}")
    pi.until(lambda: pi.service("ActiveState") == "active")
    Mirror(pi).assert_shown()


def test_a_weak_supply_shows_on_the_panel_and_to_the_doctor(pi):
    mirror = throw(pi)
    pi.run(f"echo 1 >{UNDERVOLTAGE}")
    pi.until(lambda: says(pi, "LOW POWER"))
    assert doctor(pi)["power"]["status"] == "warning"
    pi.run(f"echo 0 >{UNDERVOLTAGE}; sleep 50")
    assert says(pi, "LOW POWER")
    mirror.assert_shown()


def test_under_the_overlay_file_system_it_says_that_it_is_not_saving(pi):
    pi.run("sed -i '1s/^/overlayroot=tmpfs /' /boot/firmware/cmdline.txt")
    pi.reboot()
    pi.until(lambda: says(pi, "NOT SAVING"))
    disk = doctor(pi, status=1)["disk"]
    assert disk["status"] == "failed"
    assert "do_overlayfs" in disk["fix"]
