"""Asks and tells NetworkManager, through nmcli. Its profiles are the only record of what has been chosen."""

import os
import subprocess
from typing import NamedTuple

from device.state.wifi_state import Lock

WAIT_SECONDS = 90
"""NetworkManager allows 25 s to reach a router, and 45 s more for an address."""
_TIMED_OUT = 3


class Refused(Exception):
    """NetworkManager is missing, or did not do it."""


class Unfinished(Refused):
    """nmcli has stopped waiting, and NetworkManager goes on."""


class Device(NamedTuple):
    name: str
    state: str
    profile: str
    """The UUID of the one in use, if any."""


class Profile(NamedTuple):
    uuid: str
    label: str
    network: str
    is_locked: bool
    is_automatic: bool


class Sighting(NamedTuple):
    ssid: bytes
    """The name as it is broadcast, which need not be UTF-8."""
    lock: Lock
    is_in_use: bool


def device() -> Device:
    for name, kind, state, profile in _rows("DEVICE,TYPE,STATE,CON-UUID", "device"):  # one in use comes first
        if kind == "wifi" and state != "unmanaged":
            return Device(name, state, profile)
    raise Refused("there is no radio")


def address(radio: Device) -> str:
    return run("--get-values", "IP4.ADDRESS", "device", "show", radio.name).partition("/")[0].strip()


def is_switched_off() -> bool:
    return "disabled" in run("--get-values", "WIFI-HW,WIFI", "radio")


def scan(radio: Device, afresh: bool) -> list[Sighting]:
    """Strongest first, without those that hide their names."""
    command = "device", "wifi", "list", "ifname", radio.name, "--rescan", "yes" if afresh else "no"
    rows = _rows("ACTIVE,SSID-HEX,SECURITY", *command)
    seen = [Sighting(bytes.fromhex(ssid), _lock(security), active == "yes") for active, ssid, security in rows]
    return [each for each in seen if each.ssid and b"\0" not in each.ssid]


def _lock(security: str) -> Lock:
    kinds = set(security.split()) - {"OWE-TM"}  # an open network that offers encryption to those who can use it
    if kinds - {"WPA1", "WPA2", "WPA3"}:
        return Lock.OTHER
    return Lock.WPA3 if kinds == {"WPA3"} else Lock.PASSWORD if kinds else Lock.OPEN


def profiles() -> list[Profile]:
    found = []
    for kind, uuid, automatic, label in _rows("TYPE,UUID,AUTOCONNECT,NAME", "connection", "show"):
        if kind == "802-11-wireless":
            # A profile of an open network has no line for its keys. WEP's says "none".
            is_locked = setting(uuid, "802-11-wireless-security.key-mgmt").startswith(("wpa", "sae"))
            found.append(Profile(uuid, label, setting(uuid, "802-11-wireless.ssid"), is_locked, automatic == "yes"))
    return found


def setting(profile: str, name: str) -> str:
    words = "--show-secrets", "--escape", "no", "--get-values", name, "connection", "show", "uuid", profile
    return run(*words).removesuffix("\n")


def add(ssid: bytes, settings: dict[str, str]) -> None:
    """The profile is only in memory until it is modified."""
    words = [word for pair in settings.items() for word in pair]
    run("connection", "add", "save", "no", "type", "wifi", "autoconnect", "no", "ssid", os.fsdecode(ssid), *words)


def modify(profile: str, name: str, value: str) -> None:
    """This puts the profile on the card. NetworkManager does not wait for that, and owners pull the plug."""
    run("connection", "modify", "uuid", profile, name, value)
    os.sync()


def delete(profile: str) -> None:
    run("connection", "delete", "uuid", profile)
    os.sync()


def activate(radio: Device, profile: str, password: str = "", wait_s: int = WAIT_SECONDS) -> None:
    """The password goes through a pipe, in octal, which leaves nmcli nothing to strip or to take for syntax."""
    secret = "wifi-sec.psk:" + "".join(f"\\{byte:03o}" for byte in password.encode(errors="replace"))
    source = ("passwd-file", "/dev/stdin") if password else ()
    run("connection", "up", "uuid", profile, "ifname", radio.name, *source, stdin=secret, wait_s=wait_s)


def _rows(fields: str, *command: str) -> list[list[str]]:
    """A line break in a profile's name makes a row that is too short, or is of no type."""
    rows = [line.split(":", fields.count(",")) for line in run("--get-values", fields, *command).split("\n")]
    return [row for row in rows if len(row) > fields.count(",")]


def run(*words: str, stdin: str = "", wait_s: int = WAIT_SECONDS) -> str:
    try:
        done = subprocess.run(
            ["nmcli", "--wait", str(wait_s), *words],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            env={"PATH": os.environ.get("PATH", os.defpath), "LC_ALL": "C.UTF-8"},
            timeout=wait_s + 30,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Refused(error) from None
    if done.returncode:
        raise (Unfinished if done.returncode == _TIMED_OUT else Refused)(" ".join(done.stderr.split()))
    return done.stdout
