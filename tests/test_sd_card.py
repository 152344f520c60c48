"""`make sd-card`, on folders that stand for a card's boot partition. The virtual Pi boots what it leaves."""

import shutil
import sys
import tomllib
from importlib import import_module
from importlib.metadata import requires
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from rig.programs import ROOT, run
from systemd.configure import HOOK, unhook
from systemd.draft_config import draft_config

USED = "console=tty1 root=PARTUUID=1-02 rootwait cfg80211.ieee80211_regdom=DE"
IMAGERS = "systemd.run=/boot/firstrun.sh systemd.run_success_action=reboot systemd.unit=kernel-command-line.target"
TRIXIE = {"cmdline.txt": f"{USED} resize", "user-data": "#cloud-config\nhostname: farkle\n"}
BOOKWORM = {
    "cmdline.txt": f"{USED} init=/usr/lib/raspberrypi-sys-mods/firstboot {IMAGERS}",
    "firstrun.sh": "#!/bin/sh\nset +e\nrm -f /boot/firstrun.sh\n",
}
CONFIG = "#dtparam=spi=on\r\nauto_initramfs=1\r\n[cm4]\r\notg_mode=1"


@pytest.fixture
def sd_card(monkeypatch):
    """The module, with nothing to download."""

    def fetch_wheels(folder):
        (folder / "3.11").mkdir(parents=True)
        (folder / "3.11/game.whl").write_bytes(bytes(1000))

    monkeypatch.syspath_prepend(ROOT / "systemd")
    monkeypatch.setattr("os.fsync", lambda _: None)
    monkeypatch.setattr(module := import_module("sd_card"), "fetch_wheels", fetch_wheels)
    return module


@pytest.fixture
def card(tmp_path):
    def write(files):
        (folder := tmp_path / "boot fs").mkdir()
        for name, text in ({"config.txt": CONFIG, "kernel8.img": ""} | files).items():
            if text is not None:
                (folder / name).write_bytes(text.encode())
        return folder

    return write


def files_in(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "files", [BOOKWORM, TRIXIE, {"cmdline.txt": f"{USED}\r\n"}], ids=["bookworm", "trixie", "used"]
)
@pytest.mark.parametrize("options", [[], ["--panel", "I2C", "--country", "uk"]], ids=["plain", "options"])
def test_twice_is_the_same_as_once(sd_card, card, files, options):
    sd_card.main([str(boot := card(files)), *options])
    once = files_in(boot)
    (boot / "farkle/wheels/3.11/older.whl").touch()
    sd_card.main([str(boot), *options])
    assert files_in(boot) == once
    assert once["cmdline.txt"].count(b"\n") <= 1
    assert once["cmdline.txt"].count(b"regdom") == 1
    assert (b"regdom=GB" if options else b"regdom=DE") in once["cmdline.txt"]
    assert once["farkle/options"] == (b"panel=i2c\ncountry=GB\n" if options else b"panel=\ncountry=\n")


def test_beside_imagers_script_the_hook_is_its_first_line(sd_card, card):
    sd_card.prepare(boot := card(BOOKWORM))
    assert (boot / "cmdline.txt").read_text() == BOOKWORM["cmdline.txt"]
    shebang, _hook, rest = (boot / "firstrun.sh").read_text().split("\n", 2)
    assert f"{shebang}\n{rest}" == BOOKWORM["firstrun.sh"]
    (boot / "farkle/systemd/first_boot.sh").write_text('echo "$@"; exit 1')
    (boot / "firstrun.sh").write_text(f"{shebang}\n{_hook}\necho Imager")
    assert run("sh", boot / "firstrun.sh").stdout == "enable\nImager\n"


def test_otherwise_it_is_on_the_kernels_command_line_and_comes_off_cleanly(sd_card, card):
    own = f"{USED} systemd.unit=multi-user.target resize"
    sd_card.prepare(boot := card(TRIXIE | {"cmdline.txt": own}))
    assert (boot / "cmdline.txt").read_text().split() == own.split() + HOOK
    assert (boot / "user-data").read_text() == TRIXIE["user-data"]
    assert (boot / HOOK[0].partition("/boot/firmware/")[2]).stat().st_mode & 0o100
    unhook(boot / "cmdline.txt")
    assert (boot / "cmdline.txt").read_text() == f"{own}\n"


@pytest.mark.parametrize("panel", [None, "spi", "i2c"])
def test_a_new_card_gets_the_buses_that_the_installer_will_want(sd_card, card, tmp_path, panel):
    sd_card.prepare(boot := card(TRIXIE), panel)
    buses = draft_config(tmp_path / "none.toml", panel or "reference", tmp_path / "draft").split()
    assert (boot / "config.txt").read_text().endswith("\n[all]\n" + "".join(f"dtparam={bus}\n" for bus in buses))
    assert (boot / "config.txt").read_bytes().startswith(CONFIG.encode())
    assert (boot / "config.txt.before-farkle").read_bytes() == CONFIG.encode()


def test_a_used_card_keeps_its_buses(sd_card, card):
    sd_card.prepare(boot := card({"cmdline.txt": USED}))
    assert (boot / "config.txt").read_bytes() == CONFIG.encode()


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"cmdline.txt": None}, "not a Pi's boot partition. Give the drive named bootfs"),
        ({"kernel7.img": ""}, r"32-bit system. Write .*\(64-bit\).* ssh"),
        ({"kernel8.img": None, "vmlinuz": ""}, "does not have Raspberry Pi OS. Write"),
        ({"config.txt": "#hdmi_safe=1"}, "older than Bookworm. Write"),
        ({"cmdline.txt": f"overlayroot=tmpfs {USED}"}, "Delete overlayroot=tmpfs"),
        ({"cmdline.txt": f"{USED} systemd.run=/boot/mine.sh"}, "another job .*mine.sh.* Start the Pi"),
        ({"cmdline.txt": f"{USED} {IMAGERS}"}, "lost Imager's firstrun.sh. Write"),
    ],
)
def test_a_card_that_will_not_do_is_refused_with_the_fix_and_left_alone(sd_card, card, files, said):
    before = files_in(boot := card(TRIXIE | files))
    with pytest.raises(SystemExit, match=said):
        sd_card.main([str(boot)])
    assert files_in(boot) == before


def test_a_full_card_is_refused_but_an_earlier_copy_counts_as_room(sd_card, card, monkeypatch):
    before = files_in(boot := card(TRIXIE))
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=2_500_000))
    with pytest.raises(SystemExit, match=r"is full\. Delete 3 MB"):
        sd_card.main([str(boot)])
    assert files_in(boot) == before
    (boot / "farkle").mkdir()
    (boot / "farkle/older.whl").write_bytes(bytes(3_000_000))
    sd_card.main([str(boot)])
    assert (boot / "farkle/options").exists()


def test_with_no_country_it_says_what_that_means(sd_card, card, capsys):
    sd_card.main([str(boot := card({"cmdline.txt": "rootwait resize"}))])
    assert "names no Wi-Fi country" in capsys.readouterr().out
    sd_card.main([str(boot), "--country", "fr"])
    assert "names no Wi-Fi country" not in capsys.readouterr().out


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ([], "make sd-card CARD="),
        (["CARD=.", "COUNTRY=Germany"], "two letters"),
        (["CARD=.", "PANEL=oled"], "reference"),
    ],
)
def test_make_explains_a_slip(words, said):
    assert said in run("make", "sd-card", f"PYTHON={sys.executable}", *words, cwd=ROOT, check=False).stderr


def test_without_the_internet_the_card_is_left_alone(card, monkeypatch):
    before = files_in(boot := card(TRIXIE))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    assert "The card is unchanged" in run(sys.executable, ROOT / "systemd/sd_card.py", boot, check=False).stderr
    assert files_in(boot) == before


def test_the_list_of_wheels_is_just_what_the_program_needs_on_a_pi_and_each_is_pinned(sd_card):
    def names(name):
        lines = [line for line in (ROOT / name).read_text().splitlines() if not line.startswith("#")]
        return {canonicalize_name(Requirement(line).name) for line in lines}

    needed, waiting = set(), tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    pis = [{"python_version": python, "sys_platform": "linux", "extra": ""} for python in sd_card.PYTHONS]
    while waiting:
        wanted = Requirement(waiting.pop())
        # colorzero asks for setuptools, but never imports it.
        if wanted.name != "setuptools" and (not wanted.marker or any(map(wanted.marker.evaluate, pis))):
            needed.add(canonicalize_name(wanted.name))
            waiting += requires(wanted.name) or []
    assert names("systemd/wheels.txt") == needed <= names("constraints.txt")


@pytest.mark.slow
def test_the_real_wheels_suit_both_systems_and_come_out_the_same_twice(card):
    command = "make", "sd-card", f"CARD={(boot := card(BOOKWORM))}", f"PYTHON={sys.executable}"
    assert "The card is ready" in run(*command, cwd=ROOT).stdout
    once = files_in(boot)
    for python in ("3.11", "3.13"):
        wheels = [name for name in once if name.startswith(f"farkle/wheels/{python}/")]
        assert any("farkle_console" in name for name in wheels)
        compiled = [name for name in wheels if not name.endswith("-none-any.whl")]
        assert any("numpy" in name for name in compiled)
        assert all("aarch64" in name and f"cp{python.replace('.', '')}" in name for name in compiled)
    run(*command, cwd=ROOT)
    assert files_in(boot) == once
