"""A model of nmcli, with the habits that the virtual Pi's real one shows."""

import os
import subprocess
from copy import deepcopy
from typing import NamedTuple

from device.system.radio import HOTSPOT_UUID

ODD_NAME, ODD_PASSWORD = '--ask :\\"é\n<b> ', " #p:a\\ss\nwörd "
_NO_SECRETS = "Secrets were required, but not provided"
_NO_ADDRESS = "IP configuration could not be reserved (no available address, timeout, etc.)"


class Router(NamedTuple):
    password: str
    security: str = "WPA1 WPA2"
    answers: bool = True
    gives_addresses: bool = True
    is_hidden: bool = False


AIR = {
    b"Home": Router("home-password"),
    b"Gran": Router("grans-password", "WPA2 WPA3"),
    b"Caf\xe9": Router("", ""),
    ODD_NAME.encode(): Router(ODD_PASSWORD),
}


class PowerCut(BaseException):
    pass


class _Error(Exception):
    """With the exit status, and what nmcli says."""


class NetworkManager:
    def __init__(self):
        self.air, self.blocked, self.refuses, self.calls, self.cut_at = dict(AIR), False, (), [], None
        self.scans_as_hotspot, self.seconds = False, 0
        home = {"connection.id": "a:b\nc", "ssid": "Home", "wifi-sec.key-mgmt": "wpa-psk", "psk": "home-password"}
        self.card = {"home": {**home, "autoconnect": "yes"}}
        self.power_on()

    def power_on(self):
        self.profiles, self.cut_at, self.heard = deepcopy(self.card), None, dict(self.air)
        self.autoconnect()

    def autoconnect(self):
        ready = [key for key, it in self.profiles.items() if it["autoconnect"] == "yes" and not self._trouble(key)]
        self.active = max(
            ready, key=lambda key: self.profiles[key].get("connection.autoconnect-priority", ""), default=""
        )

    def sync(self):
        self.card = {key: dict(profile) for key, profile in self.profiles.items() if profile.get("save") != "no"}

    def run(self, command, input, **_):
        if len(self.calls) == self.cut_at:
            raise PowerCut
        self.calls.append(command)
        try:
            if set(self.refuses) & set(command):
                raise _Error(1, "Insufficient privileges")
            return subprocess.CompletedProcess(command, 0, self._answer(command[3:], input), "")
        except _Error as error:
            return subprocess.CompletedProcess(command, error.args[0], "", f"Error: {error.args[1]}")

    def _trouble(self, key):
        """How many seconds it takes to fail, and why."""
        profile = self.profiles[key]
        if profile.get("wifi.mode") == "ap":
            return None
        router = self.air.get(os.fsencode(profile["ssid"]))
        if not router or (router.is_hidden and profile.get("wifi.hidden") != "yes"):
            return 25, "The Wi-Fi network could not be found"
        if not router.answers or router.security == "WPA3":
            return 25, _NO_SECRETS
        if router.password != profile.get("psk", ""):
            return 5, _NO_SECRETS
        return None if router.gives_addresses else (47, _NO_ADDRESS)

    def _answer(self, words, stdin):
        match words:
            case [*_, "device"]:
                state = "unavailable" if self.blocked else "connected" if self.active else "disconnected"
                return f"lo:loopback:connected (externally):1\nwlan0:wifi:{state}:{self.active}\n"
            case [*_, "device", "show", "wlan0"]:
                return {"": "\n", HOTSPOT_UUID: "10.42.0.1/24\n"}.get(self.active, "192.0.2.7/24\n")
            case [*_, "radio"]:
                return "enabled:disabled\n" if self.blocked else "enabled:enabled\n"
            case [*_, "--rescan", afresh]:
                return self._list(afresh == "yes")
            case [_, "UUID", "connection", "show"]:
                return "".join(f"{key}\n" for key in self.profiles)
            case [*_, "connection", "show"]:
                rows = ((key, it["autoconnect"], it["connection.id"]) for key, it in self.profiles.items())
                return "".join(f"802-11-wireless:{':'.join(row)}\n" for row in rows)
            case ["connection", "add", *pairs]:
                profile = dict(zip(pairs[::2], pairs[1::2], strict=True))
                self.profiles[profile["connection.uuid"]] = profile
            case ["--show-secrets", *_, name, "connection", "show", "uuid", key]:
                short, profile = name.partition(".")[2], {"wifi.channel": "0", **self.profiles[key]}
                return (
                    profile.get({"channel": "wifi.channel", "key-mgmt": "wifi-sec.key-mgmt"}.get(short, short), "")
                    + "\n"
                )
            case ["connection", _, "uuid", key, *_] if key not in self.profiles or self.blocked:
                raise _Error(10, "unknown connection")
            case ["connection", "up", "uuid", key, *_]:
                self._up(key, stdin if "passwd-file" in words else "")
            case ["connection", "modify", "uuid", key, name, value]:
                self.profiles[key] |= {name.removeprefix("connection."): value, "save": "yes"}
            case ["connection", "down", "uuid", _] | ["device", "disconnect", "wlan0"]:
                self.active = ""
            case ["connection", "delete", "uuid", key]:
                del self.profiles[key]
            case _:
                raise AssertionError(words)
        return ""

    def _list(self, afresh):
        used = os.fsencode(self.profiles[self.active]["ssid"]) if self.active else None
        is_deaf = self.active == HOTSPOT_UUID and not self.scans_as_hotspot
        if afresh and not is_deaf:
            self.heard = dict(self.air)
        rows = [(b"\0\0" if it.is_hidden and ssid != used else ssid, it.security) for ssid, it in self.heard.items()]
        rows = [] if is_deaf else [*rows, (b"", "WPA2"), *rows]
        rows += [(used, "WPA2")] if self.active == HOTSPOT_UUID else []
        return "".join(f"{'yes' if ssid == used else 'no'}:{ssid.hex().upper()}:{lock}\n" for ssid, lock in rows)

    def _up(self, key, secret):
        if secret and "wifi-sec.key-mgmt" in self.profiles[key]:
            text = secret.partition(":")[2].strip().encode().decode("unicode_escape")
            self.profiles[key].setdefault("psk", text.encode("latin-1").decode())
        trouble = self._trouble(key)
        self.active = "" if trouble else key
        if trouble:
            self.seconds += trouble[0]
            raise _Error(3, "Timeout expired") if secret else _Error(4, f"Connection activation failed: {trouble[1]}")
