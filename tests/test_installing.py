"""The unit, the installer and the package. These install for real, so they need a package index."""

import os
import shutil
import sys
from pathlib import Path

import pytest
from PIL import Image

from device.config.load import load_config
from device.config.wiring import Display, Pins
from rig.browser import fetch, simulator
from rig.programs import FARKLE, ROOT, run

UNIT = ROOT / "systemd/farkle.service"
BOOT_CONFIG = "#dtparam=i2c_arm=on\r\n[cm4]\r\ndtparam=i2c_arm=on"


@pytest.fixture
def checkout(tmp_path):
    ignored = shutil.ignore_patterns(".*", "__pycache__", "tests", "docs", "dist")
    return shutil.copytree(ROOT, tmp_path / "checkout", ignore=ignored)


def tree(root):
    return {path: path.is_file() and path.read_bytes() for path in root.rglob("*")}


def assert_plays(command, folder):
    """Outside the checkout, with the fonts and a shipped table, and pixel for pixel."""
    script = "dice 1 4 4 2 4 5\nroll\n1\n"
    run(command, "script", "-", "--players", "Zoë,Gran", "--frames", folder / "frames", input=script, cwd=folder)
    assert Image.open(folder / "frames/0002.png").tobytes() == Image.open(ROOT / "tests/golden/picking.png").tobytes()
    advice = run(command, "advise", "--json", "--state", folder, "1", "2", cwd=folder)
    assert ('"exact": true' in advice.stdout, advice.stderr) == (True, "")
    with simulator(folder / "state", command=command, cwd=folder) as url:
        assert all(fetch(url + path) for path in ("", "simulator.js", "scoreboard", "scoreboard.css"))


def test_the_unit_is_valid_and_hardened(needs, tmp_path):
    needs(shutil.which("systemd-analyze"), "systemd")
    unit = tmp_path / UNIT.name
    unit.write_text(UNIT.read_text().replace("/opt/farkle/current/bin/farkle", FARKLE))
    assert run("systemd-analyze", "verify", "--recursive-errors=no", unit).stderr == ""
    run("systemd-analyze", "security", "--offline=true", "--threshold=40", unit)
    keys = dict(line.split("=", 1) for line in UNIT.read_text().splitlines() if line[:1].isalpha())
    assert not keys.keys() & {"PrivateDevices", "DeviceAllow", "PrivateUsers", "ProtectClock", "ProcSubset"}
    assert (keys["After"], "PrivateTmp" in keys) == ("systemd-modules-load.service", False)  # it waits for no more
    assert (keys["Type"], keys["Restart"], keys["User"]) == ("notify", "always", "farkle")
    assert "AF_INET" in keys["RestrictAddressFamilies"].split()


def test_shell_scripts_are_clean(needs):
    run(needs(shutil.which("shellcheck"), "shellcheck"), *ROOT.glob("systemd/*.sh"), ROOT / ".ci/run")


@pytest.fixture
def scratch(needs, tmp_path, checkout):
    """A scratch root, and the installer aimed at it. apt-get and systemd record their calls.

    With a file `refuse-once`, the next start spoils the games and fails. With `cut` as well, the installer gets no
    further, as when the plug is pulled. With `dies`, no process lasts.
    """
    needs(shutil.which("useradd") and Path("/usr/bin/python3").exists(), "Debian's python3 and useradd")
    if os.geteuid():
        pytest.skip("useradd needs root, even in a scratch root")
    root = tmp_path / "root"
    (root / "stand-ins").mkdir(parents=True)
    for name in ("apt-get", "systemctl", "systemd-run"):
        (root / "stand-ins" / name).write_text(
            f'#!/bin/sh\ncd {root}; echo {name} "$@" >> calls\n'
            '[ "$1" = show ] && [ -e dies ] && echo $$\n'
            '[ "$1" = restart ] && rm refuse-once 2>/dev/null || exit 0\n'
            "(cd var/lib/farkle; echo half converted > farkle.db; touch farkle.db-journal)\n"
            "rm cut 2>/dev/null && kill -KILL $PPID; exit 1\n"
        )
        (root / "stand-ins" / name).chmod(0o755)
    return root, lambda *options, check=True: run(
        checkout / "systemd/install.sh", "--root", root, *options, check=check
    )


def boot_config(root, place):
    (root / place).parent.mkdir(parents=True, exist_ok=True)
    (root / place).write_text(BOOT_CONFIG)
    return root / place


@pytest.mark.slow
def test_install_upgrade_failed_upgrades_and_uninstall(scratch, checkout, tmp_path):
    root, install = scratch
    assert "not Raspberry Pi OS" in install(check=False).stderr
    stub, boot = boot_config(root, "boot/config.txt"), boot_config(root, "boot/firmware/config.txt")
    before = tree(root)
    assert "would run: useradd" in install("--dry-run").stdout
    assert tree(root) == before

    assert "reboot is needed" in install().stdout
    assert boot.read_text().endswith("\n[all]\ndtparam=i2c_arm=on\ndtparam=i2c_arm_baudrate=400000\n")
    assert boot.with_name("config.txt.before-farkle").read_bytes() == stub.read_bytes() == before[boot]
    assert "python3-lgpio" in (root / "calls").read_text()
    assert "farkle:" in (root / "etc/passwd").read_text()
    assert (root / "etc/polkit-1/rules.d/50-farkle.rules").exists()
    assert list((root / "opt/farkle/current").glob("lib/*/site-packages/device/runtime/__pycache__/console.*.pyc"))
    assert_plays(root / "usr/local/bin/farkle", tmp_path)
    assert "systemd-run" not in (root / "calls").read_text()

    config, game = root / "etc/farkle/config.toml", root / "var/lib/farkle/farkle.db"
    game.parent.mkdir(parents=True)
    game.write_text("games")
    os.chown(game, 321, 123)
    config.write_text("[rules]\ntarget = 5000")
    kept, first = {path: path.read_bytes() for path in (config, game, boot)}, (root / "opt/farkle/current").resolve()
    assert "started" in install().stdout
    (second,) = (root / "opt/farkle/releases").iterdir()
    assert second != first
    assert "systemctl restart farkle\n" in (root / "calls").read_text()
    assert list(game.parent.parent.iterdir()) == [game.parent]

    for sabotage in (root / "dies", root / "refuse-once", checkout / "pyproject.toml"):  # the last does not build
        sabotage.write_text("broken")
        (checkout / "systemd/farkle.service").write_text("a newer unit")
        failed = install("--reference", check=False)
        sabotage.unlink(missing_ok=True)
        assert (failed.returncode, "old version is still in place" in failed.stderr) == (1, True)
        assert list((root / "opt/farkle/releases").iterdir()) == [second]
        assert (root / "etc/systemd/system/farkle.service").read_text() == UNIT.read_text()
        assert "5000" in run(root / "usr/local/bin/farkle", "rules", "--config", config).stdout
        assert {path: path.read_bytes() for path in kept} == kept
        assert (list(game.parent.iterdir()), game.stat().st_uid, game.stat().st_gid) == ([game], 321, 123)
    assert (root / "var/lib/farkle.failed-upgrade/farkle.db").read_text() == "half converted\n"

    install("--uninstall")
    assert not [path for path in root.rglob("farkle*") if path.is_symlink() or path.suffix == ".service"]
    assert not (root / "opt/farkle").exists()
    assert {path: path.read_bytes() for path in kept} == kept


@pytest.mark.slow
def test_offline_a_pulled_plug_is_undone_by_the_next_run(needs, scratch, checkout):
    root, install = scratch
    needs(list(Path("/usr/share/python-wheels").glob("pip-*")), "python3-venv")
    boot_config(root, "boot/firmware/config.txt")
    assert "no wheels for this system's Python" in install("--offline", check=False).stderr
    version = run("/usr/bin/python3", "-c", "import sysconfig; print(sysconfig.get_python_version())").stdout.strip()
    names = [name for name in (ROOT / "systemd/wheels.txt").read_text().split("\n")[2:-1] if name != "numpy"]
    pip = "/usr/bin/python3", "-m", "pip", "wheel", "--no-deps", "--constraint", ROOT / "constraints.txt"
    run(*pip, "--wheel-dir", checkout / "wheels" / version, checkout, *names)
    install("--offline")
    assert "apt-get" not in (root / "calls").read_text()
    first, game = (root / "opt/farkle/current").resolve(), root / "var/lib/farkle/farkle.db"
    game.parent.mkdir(parents=True)
    game.write_text("games")

    for name in ("refuse-once", "cut"):
        (root / name).touch()
    assert install("--offline", check=False).returncode == -9
    assert (root / "opt/farkle/current").resolve() != first
    (root / "refuse-once").touch()
    assert "old version is still in place" in install("--offline", check=False).stderr
    assert (root / "opt/farkle/current").resolve() == first
    assert (list(game.parent.iterdir()), game.read_text()) == ([game], "games")

    game.write_text("more games")
    assert "cut short" not in install("--offline").stdout
    assert game.read_text() == "more games"
    assert sorted(path.name for path in (root / "opt/farkle").iterdir()) == ["current", "releases"]


@pytest.mark.slow
def test_the_older_boot_location_every_wiring_and_mixed_routers(scratch):
    def stand_in(command, answer):
        (root / "stand-ins" / command).write_text(f"#!/bin/sh\necho '{answer}'\n")
        (root / "stand-ins" / command).chmod(0o755)

    root, install = scratch
    boot = boot_config(root, "boot/config.txt")
    (cmdline := boot.with_name("cmdline.txt")).write_text("rootwait")
    stand_in("uname", "6.18.50+rpt-rpi-v8")
    stand_in("nmcli", "no:WPA2\nyes:WPA3")
    install("--spi")
    assert cmdline.read_text() == "rootwait"  # the cure would cut it off from that network
    stand_in("nmcli", "no:WPA3\nyes:WPA2 WPA3")
    assert boot.read_text().endswith("\n[all]\ndtparam=spi=on\n")
    config = root / "etc/farkle/config.toml"
    assert load_config(config).display == Display(bus="spi", dc=24, reset=25)

    config.write_text(config.read_text().replace("# rotate = 0", "rotate = 180"), newline="\r\n")
    install("--reference", "--reboot")
    assert (root / "calls").read_text().endswith("systemctl reboot\n")
    assert boot.read_text().endswith("\n[all]\ndtparam=i2c_arm=off\n")
    assert cmdline.read_text() == "rootwait brcmfmac.feature_disable=0x2282000\n"
    assert load_config(config).display == Display(bus="spi", dc=2, reset=3, rotate=180)
    assert load_config(config).pins == Pins()

    assert "A reboot is needed" in install("--i2c").stdout
    assert boot.read_text().endswith("\n[all]\ndtparam=i2c_arm=on\ndtparam=i2c_arm_baudrate=400000\n")
    assert load_config(config).display == Display(rotate=180)


@pytest.mark.parametrize("source", ["wheel", "git"])
@pytest.mark.slow
def test_the_package_runs_outside_the_checkout(needs, checkout, tmp_path, source):
    dutch = checkout / "device/locale/nl.po"  # a language added as files alone
    dutch.write_text('msgid "First to"\nmsgstr "Doel"\n')
    run(
        Path(sys.executable).with_name("pybabel"),
        "compile",
        "-f",
        "-l",
        "nl",
        "-i",
        dutch,
        "-o",
        dutch.with_suffix(".mo"),
    )
    if source == "wheel":
        run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, checkout)
        (package,) = tmp_path.glob("*.whl")
    else:
        git = [
            needs(shutil.which("git"), "git"),
            "-C",
            checkout,
            "-c",
            "user.name=test",
            "-c",
            "user.email=test@localhost",
        ]
        for arguments in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "test"]):
            run(*git, *arguments)
        package = f"git+{checkout.as_uri()}"
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "env")
    pip = [sys.executable, "-m", "pip", "--python", tmp_path / "env/bin/python"]
    run(*pip, "install", "--no-compile", "--constraint", ROOT / "constraints.txt", package)
    shutil.rmtree(checkout)
    assert_plays(tmp_path / "env/bin/farkle", tmp_path)
    for language, heading in {"de": "Ziel", "fr": "Objectif", "es": "Meta", "nl": "Doel"}.items():
        (config := tmp_path / "config.toml").write_text(f'[interface]\nlanguage = "{language}"')
        command = [tmp_path / "env/bin/farkle", "script", "-", "--config", config, "--players", "Ann"]
        assert f'"{heading}"' in run(*command, input="wait 1\n", cwd=tmp_path).stdout
