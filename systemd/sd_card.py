"""Prepares a card that Raspberry Pi Imager has written, so that its next boot installs or upgrades the console.

This runs on the builder's computer, with only the standard library and pip, and as far back as macOS's Python 3.9.
"""

from __future__ import annotations

import argparse
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import configure

HERE = Path(__file__).resolve().parent
PYTHONS = ("3.11", "3.13")
"""Those of Bookworm and Trixie."""
BUSES = {"reference": "spi=on i2c_arm=off", "spi": "spi=on", "i2c": "i2c_arm=on i2c_arm_baudrate=400000"}

_PLATFORMS = [f"--platform=manylinux{glibc}_aarch64" for glibc in ("2014", "_2_28", "_2_34")]
_SPARE_BYTES = 5_000_000
"""For the report, and for what FAT loses at the end of each file."""
_NEVER_STARTED = {"init=/usr/lib/raspberrypi-sys-mods/firstboot", "resize"}
"""Bookworm's and Trixie's first boots each take one of these off the kernel's command line."""
_COUNTRY = "cfg80211.ieee80211_regdom="
_IMAGERS_HOOK = re.compile(r"systemd\.run=/boot(/firmware)?/firstrun\.sh")
_LINE_IN_FIRSTRUN = b'bash "$(dirname "$0")/farkle/systemd/first_boot.sh" enable\n'
_REWRITE = "Write Raspberry Pi OS Lite (64-bit) to it with Raspberry Pi Imager"


class Refused(Exception):
    """Its message gives the cause, and then the fix."""


def prepare(card: Path, panel: str | None = None, country: str | None = None) -> None:
    """Nothing is written until all has been fetched, and the hook is written last."""
    _check(card)
    print("Fetching the libraries, about 60 MB, and copying them to the card.", flush=True)
    with TemporaryDirectory() as scratch:
        parcel = Path(scratch)
        fetch_wheels(parcel / "wheels")
        _check_room(card, _size(parcel))
        _copy(parcel, card / "farkle", f"panel={panel or ''}\ncountry={country or ''}\n")
    words = configure.kernel_words(card / "cmdline.txt")
    # A card that has been used may have a console with another panel, and only the installer can read its config.
    if _NEVER_STARTED.intersection(words):
        configure.enable_buses(card / "config.txt", BUSES[panel or "reference"].split())
    if country:
        words = [word for word in words if not word.startswith(_COUNTRY)]
        configure.set_kernel_words(card / "cmdline.txt", [words[0], _COUNTRY + country, *words[1:]])
    configure.write(card / "farkle-report.txt", b"WAITING. The Pi has not started since this card was prepared.\n")
    _hook(card)


def fetch_wheels(folder: Path) -> None:
    """A folder for each Python, with the project and all that it needs."""
    first, *others = (folder / python for python in PYTHONS)
    _pip("wheel", "--ignore-requires-python", "--wheel-dir", first, HERE.parent)
    for other in others:
        shutil.copytree(first, other)
    for python in PYTHONS:
        wanted = ["--requirement", HERE / "wheels.txt", "--constraint", HERE.parent / "constraints.txt"]
        options = ["--only-binary=:all:", f"--python-version={python}", *_PLATFORMS]
        _pip("download", *options, "--dest", folder / python, *wanted)


def _pip(command: str, *arguments: object) -> None:
    if not find_spec("pip"):
        raise Refused("this Python has no pip. On Debian or Ubuntu, run: sudo apt install python3-pip")
    options = ["--quiet", "--no-deps", "--no-cache-dir", "--disable-pip-version-check"]
    if subprocess.run([sys.executable, "-m", "pip", command, *options, *map(str, arguments)]).returncode:
        raise Refused("pip failed, as it says above. The card is unchanged. Check the internet, and try again")


def _check(card: Path) -> None:
    if not all((card / name).is_file() for name in ("cmdline.txt", "config.txt")):
        raise Refused(
            f"{card} is not a Pi's boot partition. Give the drive named bootfs, which holds config.txt. "
            "If there is none, take the card out and put it in again"
        )
    if any((card / name).exists() for name in ("kernel.img", "kernel7.img", "kernel7l.img")):
        raise Refused(f"this card has a 32-bit system. {_REWRITE}, or install through ssh, as docs/installer.md says")
    words, config = configure.kernel_words(card / "cmdline.txt"), (card / "config.txt").read_bytes()
    if not words or not any((card / name).exists() for name in ("kernel8.img", "kernel_2712.img")):
        raise Refused(f"this card does not have Raspberry Pi OS. {_REWRITE}")
    if b"hdmi_safe" in config and b"auto_initramfs" not in config:  # the config.txt of Bullseye and before
        raise Refused(f"this card's system is older than Bookworm. {_REWRITE}")
    if "overlayroot=tmpfs" in words:
        raise Refused("this card's overlay file system would forget it all. Delete overlayroot=tmpfs from cmdline.txt")
    for word in words:
        if word.startswith("systemd.run=") and word not in configure.HOOK and not _IMAGERS_HOOK.fullmatch(word):
            raise Refused(f"this card's next boot has another job ({word}). Start the Pi with it once, and try again")
    if any(map(_IMAGERS_HOOK.fullmatch, words)) and not (card / "firstrun.sh").is_file():
        raise Refused(f"this card has lost Imager's firstrun.sh. {_REWRITE}")


def _check_room(card: Path, needed: int) -> None:
    lacking = needed + _SPARE_BYTES - shutil.disk_usage(card).free - _size(card / "farkle")
    if lacking > 0:
        raise Refused(
            f"the boot partition is full. Delete {lacking // 1_000_000 + 1} MB of the files that were added to it, "
            "empty the trash, and try again"
        )


def _size(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def _copy(parcel: Path, folder: Path, options: str) -> None:
    """The options go first and come back last: with them, the Pi knows that the folder is whole."""
    (folder / "options").unlink(missing_ok=True)
    # macOS removes a file's hidden companion together with the file, and rmtree then misses it.
    shutil.rmtree(folder, ignore_errors=True)
    for wheel in sorted(parcel.rglob("*.whl")):
        configure.write(folder / wheel.relative_to(parcel), wheel.read_bytes())
    for path in sorted(HERE.glob("[!._]*")):
        configure.write(folder / "systemd" / path.name, path.read_bytes().replace(b"\r\n", b"\n"))
    configure.write(folder / "options", options.encode())


def _hook(card: Path) -> None:
    """Imager's script strips every systemd option from the kernel's command line, so beside it ours is a line of it."""
    words = configure.kernel_words(card / "cmdline.txt")
    if any(map(_IMAGERS_HOOK.fullmatch, words)):
        script = (card / "firstrun.sh").read_bytes().replace(_LINE_IN_FIRSTRUN, b"")
        configure.write(card / "firstrun.sh", script.replace(b"\n", b"\n" + _LINE_IN_FIRSTRUN, 1))
    elif configure.HOOK[0] not in words:
        configure.set_kernel_words(card / "cmdline.txt", [*words, *configure.HOOK])


def _country(text: str) -> str:
    if not re.fullmatch("[A-Z]{2}", code := text.strip().upper()):
        raise argparse.ArgumentTypeError(f"{text!r} is not a country's two letters, such as US, GB or DE")
    return "GB" if code == "UK" else code


def _card(text: str) -> Path:
    if not text:
        raise argparse.ArgumentTypeError("name the card's boot partition, as in: make sd-card CARD=/Volumes/bootfs")
    return Path(text.rstrip('"')).expanduser()  # Windows turns "E:\" into E:"


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("card", type=_card, help="the card's boot partition, such as /Volumes/bootfs or E:")
    parser.add_argument(
        "--panel",
        type=str.lower,
        choices=BUSES,
        help="without this, a new console is the reference build, and an old one keeps its panel",
    )
    parser.add_argument("--country", type=_country, help="for the Wi-Fi, such as US, if Imager has not set one")
    asked = parser.parse_args(arguments)
    try:
        prepare(asked.card, asked.panel, asked.country)
    except Refused as refusal:
        sys.exit(f"sd-card: {refusal}")
    except OSError as error:
        sys.exit(f"sd-card: {error}. Check that the card is in, and that its adapter's lock is off, and try again")
    if not any(word.startswith(_COUNTRY) for word in configure.kernel_words(asked.card / "cmdline.txt")):
        print("The card names no Wi-Fi country, so the Pi will use only the channels that every country allows.")
        print("To name one, run this again with COUNTRY=US after make, or --country US after python.")
    print("The card is ready. Eject it, put it in the Pi, and plug in.")
    print("A light runs along the dice while it installs. Afterwards, farkle-report.txt on the card says how it went.")


if __name__ == "__main__":
    main()
