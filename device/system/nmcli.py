"""Works the Wi-Fi through nmcli. NetworkManager's profiles are the only record of what has been chosen."""

import logging
import os
import secrets
import subprocess
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from device.state.wifi_state import Mode, WifiState

log = logging.getLogger(__name__)

HOTSPOT_UUID = "fa4c1e00-0000-4000-8000-000000000001"

_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"
"""Nothing that looks like something else."""
_PASSWORD_LENGTH = 10
_WAIT_SECONDS = 60
_HOTSPOT = {
    "connection.id": "farkle-hotspot",
    "connection.uuid": HOTSPOT_UUID,
    "connection.autoconnect-priority": "999",
    "wifi.mode": "ap",
    "wifi.band": "bg",
    "ipv4.method": "shared",
    "ipv6.method": "disabled",
    # A Pi's chip fails as a hotspot with anything but plain WPA2.
    "wifi-sec.key-mgmt": "wpa-psk",
    "wifi-sec.proto": "rsn",
    "wifi-sec.pairwise": "ccmp",
    "wifi-sec.group": "ccmp",
    "wifi-sec.pmf": "disable",
}


class _Refused(Exception):
    """NetworkManager is missing, or did not do it."""


class _Radio(NamedTuple):
    device: str
    state: str
    profile: str
    """The UUID of the one in use, if any."""


class Wifi:
    """Each method blocks, some for a minute or more, and returns how things then stand. It is for one thread."""

    def __init__(self) -> None:
        self._nearby: dict[str, bytes] = {}
        """Each name as it is shown, and as it is broadcast, which need not be UTF-8."""

    def look(self) -> WifiState:
        try:
            return self._look(_radio())
        except _Refused:
            return WifiState(Mode.NO_RADIO)

    def start_hotspot(self) -> WifiState:
        """It keeps its name and password from one time to the next, so phones find it again."""
        with _attempt("start the hotspot"):
            radio = _radio()
            if radio.profile != HOTSPOT_UUID:
                with _attempt("scan"):
                    self._scan(radio, afresh=True)
                if HOTSPOT_UUID not in _profiles():
                    _add(f"Farkle-{secrets.randbelow(9000) + 1000}".encode(), _HOTSPOT)
                # NetworkManager asks for this only if it has none.
                _switch(radio, HOTSPOT_UUID, "".join(secrets.choice(_ALPHABET) for _ in range(_PASSWORD_LENGTH)))
            _use_at_power_on(HOTSPOT_UUID, True)
        return self.look()

    def stop_hotspot(self) -> WifiState:
        with _attempt("stop the hotspot"):
            _use_at_power_on(HOTSPOT_UUID, False)
            if _radio().profile == HOTSPOT_UUID:
                _nmcli("connection", "down", "uuid", HOTSPOT_UUID)
                if set(_profiles()) != {HOTSPOT_UUID}:
                    _wait_until_joined()
        return self.look()

    def join(self, name: str, password: str) -> WifiState:
        """An empty password is an open network's. After a failure, whatever was in use before is back."""
        ssid, joined = self._nearby.get(name) or name.encode(errors="replace"), False
        # What no network could have is not worth dropping the owner's phone for.
        if 0 < len(ssid) <= 32 and b"\0" not in ssid and (not password or 8 <= len(password) <= 64):
            with _attempt("join a network"):
                _join(ssid, password, hidden=name not in self._nearby)
                joined = True
        return replace(self.look(), failed=None if joined else name)

    def _look(self, radio: _Radio) -> WifiState:
        if radio.state == "unavailable" and "disabled" in _nmcli("--get-values", "WIFI-HW,WIFI", "radio"):
            return WifiState(Mode.BLOCKED)
        if radio.profile != HOTSPOT_UUID:
            name = self._scan(radio, afresh=False)
            if radio.state == "connected":
                return WifiState(Mode.JOINED, name, nearby=tuple(self._nearby))
        elif radio.state == "connected":
            fields = "802-11-wireless.ssid,802-11-wireless-security.psk"
            said = _nmcli("--show-secrets", "--get-values", fields, "connection", "show", "uuid", HOTSPOT_UUID)
            name, _, password = said.partition("\n")
            return WifiState(Mode.HOTSPOT, name, password.removesuffix("\n"), tuple(self._nearby))
        return WifiState(Mode.OFFLINE, nearby=tuple(self._nearby))

    def _scan(self, radio: _Radio, afresh: bool) -> str:
        """Notes the networks nearby, and returns the name of the one in use."""
        command = "device", "wifi", "list", "ifname", radio.device, "--rescan", "yes" if afresh else "no"
        self._nearby, in_use = {}, ""
        for active, digits in _rows("ACTIVE,SSID-HEX", *command):
            if (ssid := bytes.fromhex(digits)) and b"\0" not in ssid:  # or it is hidden
                name = ssid.decode(errors="replace")
                self._nearby.setdefault(name, ssid)
                in_use = name if active == "yes" else in_use
        return in_use


def _join(ssid: bytes, password: str, hidden: bool) -> None:
    """The new profile is only in memory until it has worked, so a power cut leaves things as they were."""
    radio, earlier, trial, label = _radio(), _profiles(), str(uuid.uuid4()), f"farkle-{ssid.hex()}"
    settings = {"connection.id": label, "connection.uuid": trial, "wifi.hidden": "yes" if hidden else "no"}
    _add(ssid, settings | ({"wifi-sec.key-mgmt": "wpa-psk"} if password else {}))
    try:
        _switch(radio, trial, password)
    except _Refused:
        _nmcli("connection", "delete", "uuid", trial)
        raise
    _use_at_power_on(trial, True)
    for profile, its_label in earlier.items():
        if profile == HOTSPOT_UUID:
            _use_at_power_on(profile, False)
        elif its_label == label:  # the console's own, for this network's old password
            _nmcli("connection", "delete", "uuid", profile)


def _add(ssid: bytes, settings: dict[str, str]) -> None:
    words = [word for setting in settings.items() for word in setting]
    _nmcli("connection", "add", "save", "no", "type", "wifi", "autoconnect", "no", "ssid", os.fsdecode(ssid), *words)


def _switch(radio: _Radio, profile: str, password: str) -> None:
    """The password goes through a pipe, in octal, which leaves nmcli nothing to strip or to take for syntax."""
    secret = "wifi-sec.psk:" + "".join(f"\\{byte:03o}" for byte in password.encode(errors="replace"))
    try:
        _nmcli("connection", "up", "uuid", profile, "ifname", radio.device, "passwd-file", "/dev/stdin", stdin=secret)
    except _Refused:
        if radio.profile:
            with _attempt("go back to the earlier network"):
                _nmcli("connection", "up", "uuid", radio.profile)
        raise


def _use_at_power_on(profile: str, wanted: bool) -> None:
    """This also puts a profile on the card. NetworkManager does not wait for that, and owners pull the plug."""
    _nmcli("connection", "modify", "uuid", profile, "connection.autoconnect", "yes" if wanted else "no")
    os.sync()


def _wait_until_joined() -> None:
    """NetworkManager picks the network, as it does at power-on. There may be none in reach."""
    for _ in range(15):
        time.sleep(2)
        if _radio().state == "connected":
            return


def _radio() -> _Radio:
    for device, kind, state, profile in _rows("DEVICE,TYPE,STATE,CON-UUID", "device"):  # one in use comes first
        if kind == "wifi" and state != "unmanaged":
            return _Radio(device, state, profile)
    raise _Refused("there is no radio")


def _profiles() -> dict[str, str]:
    """The name of each Wi-Fi profile, by its UUID."""
    rows = _rows("TYPE,UUID,NAME", "connection", "show")
    return {profile: name for kind, profile, name in rows if kind == "802-11-wireless"}


def _rows(fields: str, *command: str) -> list[list[str]]:
    """A line break in a profile's name makes a row that is too short, or is of no type."""
    rows = [line.split(":", fields.count(",")) for line in _nmcli("--get-values", fields, *command).split("\n")]
    return [row for row in rows if len(row) > fields.count(",")]


def _nmcli(*words: str, stdin: str = "") -> str:
    try:
        done = subprocess.run(
            ["nmcli", "--wait", str(_WAIT_SECONDS), *words],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            env={"PATH": os.environ.get("PATH", os.defpath), "LC_ALL": "C.UTF-8"},
            timeout=2 * _WAIT_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise _Refused(error) from None
    if done.returncode:
        raise _Refused(" ".join(done.stderr.split()))
    return done.stdout


@contextmanager
def _attempt(what: str) -> Iterator[None]:
    try:
        yield
    except _Refused as refusal:
        log.warning("could not %s: %s", what, refusal)
