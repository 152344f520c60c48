"""The Python beside the installer: its edits, and what an installed console does when it cannot load."""

import json
import py_compile
import shutil
import sys
from importlib.util import cache_from_source
from pathlib import Path

import pytest

from device.config.load import load_config
from device.config.wiring import Display
from device.errors import UserError
from rig.programs import ROOT, run
from systemd import rescue
from systemd.configure import add_launcher, keep_wifi, missing_boot_settings, suit_mixed_routers
from systemd.draft_config import draft_config

REFERENCE = Display("ssd1309", bus="spi", dc=2, reset=3)
PROFILE = (
    b"[connection]\nid=netplan-wlan0-Home\ntype=wifi\nuuid=1\n\n[wifi]\nssid=Home\n\n[wifi-security]\npsk=a%\\s \n"
)


@pytest.fixture
def draft(tmp_path):
    def make(content, panel="reference"):
        if content is not None:
            (tmp_path / "config.toml").write_bytes(content)
        buses = draft_config(tmp_path / "config.toml", panel, tmp_path / "draft")
        return buses, (tmp_path / "draft").read_bytes(), load_config(tmp_path / "draft").display

    return make


@pytest.mark.parametrize(
    ("panel", "buses", "display"),
    [
        ("same", "i2c_arm=on i2c_arm_baudrate=400000", Display()),
        ("i2c", "i2c_arm=on i2c_arm_baudrate=400000", Display()),
        ("spi", "spi=on", Display(bus="spi")),
        ("reference", "spi=on i2c_arm=off", REFERENCE),
    ],
)
def test_a_first_config_for_each_panel(draft, panel, buses, display):
    assert draft(None, panel)[::2] == (buses, display)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("", "cp1252")],
)
def test_editing_keeps_all_else_as_it_was_saved(draft, newline, mark, encoding):
    def saved(keys):
        text = f'{mark}[ Display ] # für Zoë\n{keys}rotate = 180\n[[players]]\nname = "Zoë"\n# bus = 12 to Gran’s'
        return text.replace("\n", newline).encode(encoding)

    _, content, display = draft(saved('  BUS="I2C"\n"address" = 0x3D\n'))
    assert content == saved('bus = "spi"\ncontroller = "ssd1309"\ndc = 2\nreset = 3\n')
    assert display == REFERENCE._replace(rotate=180)


def test_a_config_in_big_endian_utf_16_keeps_its_text(draft):
    _, content, display = draft("\ufeff# für Zoë\n".encode("utf-16-be"))
    assert (content.decode("utf-16").splitlines()[0], display) == ("# für Zoë", REFERENCE)


@pytest.mark.parametrize("content", [b"", b"[rules]\ntarget = 5000", b'players = ["Ann"]\r\n', b"[display]"])
def test_the_display_table_is_added_if_need_be(draft, content):
    _, edited, display = draft(content)
    assert edited.startswith(content)
    assert display == REFERENCE


def test_asking_for_i2c_undoes_the_reference_panel_and_leaves_an_i2c_one_alone(draft):
    _, reference, _ = draft(b"[display]\nrotate = 180\n")
    assert draft(reference, "i2c")[::2] == ("i2c_arm=on i2c_arm_baudrate=400000", Display(rotate=180))
    content = b'[display]\ncontroller = "sh1106"\n'
    assert draft(content, "i2c")[1] == content


def test_a_released_reference_config_is_left_alone(draft):
    content = b'[display]\nbus = "spi"\ndc = 2\nreset = 3\n# controller = "auto"\n'
    assert draft(content)[:2] == ("spi=on i2c_arm=off", content)


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        (b"display = { rotate = 180 }", r'Set bus = "spi", .* under \[display\]'),
        (b"[pins]\nroll = 10", "GPIO 10 is reserved"),
        (b"[rules]\ntarget: 5000", "config.toml: line 2"),
    ],
)
def test_a_config_that_cannot_take_the_panel_is_refused(draft, content, advice):
    with pytest.raises(UserError, match=advice):
        draft(content)


def test_the_helper_needs_no_library_before_pip_has_run(tmp_path):
    (tmp_path / "config.txt").touch()
    command = [sys.executable, "-IS", ROOT / "systemd/configure.py", "buses", tmp_path / "config.txt", "spi=on"]
    assert [run(*command).stdout for _ in range(2)] == ["dtparam=spi=on\n", "\n"]


@pytest.mark.parametrize(
    ("kernel", "before", "after"),
    [
        ("6.18.50+rpt-rpi-v8", "rootwait", "rootwait brcmfmac.feature_disable=0x2282000\n"),
        ("6.18.50+rpt-rpi-v8", "rootwait\r\n# mine", "rootwait brcmfmac.feature_disable=0x2282000\n# mine"),
        ("6.18.50+rpt-rpi-v8", "rootwait brcmfmac.feature_disable=0x82000", None),
        ("6.12.47+rpt-rpi-v8", "rootwait", None),
        ("6.1.0-rpi7-rpi-v8", "rootwait", None),
    ],
)
def test_the_cure_for_mixed_routers_goes_only_where_its_bits_are_right(tmp_path, kernel, before, after):
    (cmdline := tmp_path / "cmdline.txt").write_bytes(before.encode())
    assert [bool(suit_mixed_routers(cmdline, kernel)) for _ in range(2)] == [bool(after), False]
    assert cmdline.read_bytes().decode() == (after or before)


@pytest.mark.parametrize(
    ("text", "is_missing"),
    [
        ("dtparam=spi=on # the panel\r\n", False),
        ("dtparam=audio=on,spi", False),
        ("[cm4]\notg_mode=1\n[all]\ndtparam=spi=on", False),
        ("#dtparam=spi=on", True),
        ("dtparam=spi=on\ndtparam=spi=off", True),
        ("[cm4]\ndtparam=spi=on", True),
        ("dtparam=spi=on\n[pi5]\ndtparam=spi=off", True),
    ],
)
def test_a_boot_setting_counts_if_it_holds_on_every_model(tmp_path, text, is_missing):
    (tmp_path / "config.txt").write_text(text)
    assert missing_boot_settings(tmp_path / "config.txt", ["spi=on"]) == ["dtparam=spi=on"] * is_missing


def test_only_networks_to_join_are_kept_and_only_root_can_read_them(tmp_path):
    (generated := tmp_path / "run/NetworkManager/system-connections").mkdir(parents=True)
    others = {"eth0": PROFILE.replace(b"=wifi", b"=ethernet"), "hotspot": PROFILE.replace(b"ssid", b"mode=ap\nssid")}
    for name, profile in {"wlan0-Home": PROFILE, **others}.items():
        (generated / f"netplan-{name}.nmconnection").write_bytes(profile)
    (kept,) = keep_wifi(tmp_path)
    content = kept.read_bytes()
    assert kept.stat().st_mode & 0o777 == 0o600
    assert content.endswith(PROFILE[PROFILE.index(b"\n[wifi]") :])
    assert content.count(b"uuid=") == 1
    assert b"uuid=1\n" not in content
    assert keep_wifi(tmp_path) == list(kept.parent.iterdir())
    assert kept.read_bytes() == content


@pytest.fixture
def release(tmp_path, monkeypatch, tmp_path_factory):
    """As the installer leaves one, but its whole program is the module `game`, which is returned."""
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path)
    game = next(tmp_path.glob("lib/*/site-packages")) / "game.py"
    game.write_text("import sys\nprint('playing')\nif sys.argv[1] == 'bug': 1 / 0\nif sys.argv[1] == 'pil': import PIL")
    py_compile.compile(game)
    (tmp_path / "bin/farkle").write_text(f"#!{tmp_path}/bin/python\nimport game\n")
    (tmp_path / "bin/farkle").chmod(0o755)
    add_launcher(tmp_path / "bin/farkle")
    shutil.copy(ROOT / "systemd/rescue.py", tmp_path)
    for name, value in {"HOME": tmp_path, "CHECKSUMS": tmp_path / "checksums.json", "_SYSTEM_LIBRARIES": ()}.items():
        monkeypatch.setattr(rescue, name, value)
    monkeypatch.setattr("os.sync", lambda: None)
    (systemd_run := tmp_path_factory.mktemp("path") / "systemd-run").write_text('#!/bin/sh\necho "$@" >"$0.called"')
    systemd_run.chmod(0o755)
    monkeypatch.setenv("PATH", str(systemd_run.parent), prepend=":")
    rescue.seal()
    return game


def farkle(*words):
    return run(rescue.HOME / "bin/farkle", *words, check=False)


def bytecode(module):
    return Path(cache_from_source(module))


def cut_short(path):
    path.write_bytes(path.read_bytes()[:40])


DAMAGE = {
    "short bytecode": lambda game: cut_short(bytecode(game)),
    "short source": lambda game: game.write_text("import ("),
    "lost source": lambda game: game.unlink(),
    "another Python": lambda game: game.parents[1].rename(game.parents[1].with_name("python3.9")),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_broken_installation_says_so_and_is_mended_or_flashes(release, mocker, damage):
    assert farkle("doctor").stdout == "playing\n"
    DAMAGE[damage](release)
    failed, doctor = farkle("rules"), farkle("doctor", "--json")
    assert failed.returncode == 3
    assert failed.stderr.count("\n") == 1
    assert "Run the installer again" in failed.stderr
    assert (doctor.returncode, json.loads(doctor.stdout)["status"]) == (1, "failed")

    flash = mocker.patch.object(rescue, "_flash")
    rescue.recover("3", Path("config.toml"))
    assert flash.called == (damage != "short bytecode")
    assert farkle("doctor").returncode == flash.called


def test_bytecode_that_loads_but_is_wrong_is_found_and_mended(release):
    bytecode(release).write_bytes(bytecode(release).read_bytes().replace(b"playing", b"plating"))
    assert farkle("doctor").returncode == 1
    rescue.recover("SEGV", Path("config.toml"))
    assert farkle("doctor").stdout == "playing\n"


def test_the_systems_bytecode_is_mended_too(release, tmp_path_factory, monkeypatch):
    (library := tmp_path_factory.mktemp("system") / "library.py").write_text("answer = 42")
    cut_short(Path(py_compile.compile(library)))
    monkeypatch.setattr(rescue, "_SYSTEM_LIBRARIES", [library.parent])
    rescue.recover("1", Path("config.toml"))
    assert Path(f"{shutil.which('systemd-run')}.called").read_text().endswith("rescue.py compile\n")
    monkeypatch.setattr(sys, "pycache_prefix", "/nonexistent")
    rescue.compile_system()
    run(sys.executable, "-c", "import library", cwd=library.parent)


@pytest.mark.parametrize(("word", "status", "said"), [("bug", 1, "ZeroDivisionError"), ("pil", 3, "installer again")])
def test_with_sound_files_only_a_lost_library_blames_the_installation(release, mocker, word, status, said):
    failed, flash = farkle(word), mocker.patch.object(rescue, "_flash")
    assert failed.returncode == status
    assert said in failed.stderr
    rescue.recover(str(status), Path("config.toml"))
    assert flash.called == (word == "pil")
