"""The Pi's Wi-Fi: its hotspot, joining a network with a way back, and getting on to a known one again."""

import logging
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from random import SystemRandom

from device.state.wifi_state import Cause, Failure, Lock, Mode, WifiState, meant, obstacle
from device.system import nmcli
from device.system.nmcli import Device, Profile, Refused, Sighting

log = logging.getLogger(__name__)

HOTSPOT_UUID = "fa4c1e00-0000-4000-8000-000000000001"
HOTSPOT_CHANNEL = "6"
"""Left to itself, NetworkManager picks 1, 6, 11 or 13 by the name, and many devices cannot see 13."""

_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"
"""Nothing that looks like something else."""
_PASSWORD_LENGTH = 10
_HOTSPOT = {
    "connection.id": "farkle-hotspot",
    "connection.uuid": HOTSPOT_UUID,
    "connection.autoconnect-priority": "999",
    "wifi.mode": "ap",
    "wifi.band": "bg",
    "wifi.channel": HOTSPOT_CHANNEL,
    "ipv4.method": "shared",
    "ipv6.method": "disabled",
    # A Pi's chip fails as a hotspot with anything but plain WPA2.
    "wifi-sec.key-mgmt": "wpa-psk",
    "wifi-sec.proto": "rsn",
    "wifi-sec.pairwise": "ccmp",
    "wifi-sec.group": "ccmp",
    "wifi-sec.pmf": "disable",
}
_FIRST_TRY_SECONDS = 20
_ASSOCIATION_SECONDS = 25
"""After this long NetworkManager asks for another password, even if the router has never answered."""


class PiRadio:
    """Each method blocks, some for a minute or more. It is for one thread."""

    def __init__(self) -> None:
        self._nearby: dict[str, Sighting] = {}
        self._failure: Failure | None = None
        self._rejoins = 0
        self._tended: Device | None = None

    def look(self) -> WifiState:
        try:
            return self._look(nmcli.device())
        except Refused:
            return WifiState(Mode.NO_RADIO, failure=self._failure)

    def scan(self) -> None:
        with _attempt("scan"):
            self._scan(nmcli.device(), afresh=True)

    def start_hotspot(self) -> None:
        """It keeps its name and password from one time to the next, so phones find it again."""
        self._failure = None
        with _attempt("start the hotspot"):
            radio = nmcli.device()
            if radio.profile != HOTSPOT_UUID:
                self.scan()
                if _has_hotspot():
                    _set_channel(radio)
                else:
                    nmcli.add(f"Farkle-{SystemRandom().randrange(1000, 10_000)}".encode(), _HOTSPOT)
                password = "".join(SystemRandom().choice(_ALPHABET) for _ in range(_PASSWORD_LENGTH))
                try:
                    nmcli.activate(radio, HOTSPOT_UUID, password)  # NetworkManager asks for it only if it has none
                except Refused:
                    _go_back(radio)
                    raise
            _use_at_power_on(HOTSPOT_UUID, True)

    def stop_hotspot(self) -> None:
        self._failure = None
        with _attempt("stop the hotspot"):
            _use_at_power_on(HOTSPOT_UUID, False)
            if nmcli.device().profile == HOTSPOT_UUID:
                nmcli.run("connection", "down", "uuid", HOTSPOT_UUID)
                if _saved():
                    _wait_until_joined()

    def join(self, name: str, password: str) -> None:
        """With no password, it is an open or a saved network. After a failure, whatever was in use before is back."""
        self._failure = Failure(name, Cause.FAULT)
        with _attempt("join a network"):
            radio = nmcli.device()
            try:
                if name not in self._nearby:
                    if radio.profile == HOTSPOT_UUID:
                        nmcli.run("device", "disconnect", radio.name)
                    self._scan(nmcli.device(), afresh=True)
                    name = meant(name, self._nearby)
                cause = _join(radio, name, self._nearby.get(name), password)
                self._failure = Failure(name, cause) if cause else None
            finally:
                if self._failure:
                    _go_back(radio)

    def forget(self, name: str) -> None:
        with _attempt("forget a network"):
            for profile in _saved():
                if profile.network == name:
                    nmcli.delete(profile.uuid)

    def tend(self) -> bool:
        """NetworkManager takes one broken handshake for a wrong password, and then leaves that network alone."""
        before = self._tended
        with suppress(Refused):  # on a Pi with no radio, it would fill the log
            radio = nmcli.device()
            if before is None and _has_hotspot():
                _set_channel(radio)
            self._tended = radio
            if radio.state == "disconnected":
                self._scan(radio, afresh=False)
                if known := [each for each in _saved() if each.is_automatic and each.network in self._nearby]:
                    self._rejoins += 1  # in turn, so that one whose password has changed does not shut out the others
                    nmcli.activate(radio, known[self._rejoins % len(known)].uuid, wait_s=0)
        return self._tended != before

    def _look(self, radio: Device) -> WifiState:
        if radio.state == "unavailable" and nmcli.is_switched_off():
            return WifiState(Mode.BLOCKED)
        name, saved = self._scan(radio, afresh=False), _saved()
        nearby = {name: seen.lock for name, seen in self._nearby.items()}
        names = tuple(sorted({each.network for each in saved}))
        is_open = any(each.uuid == radio.profile and not each.is_locked for each in saved)
        state = WifiState(Mode.OFFLINE, "", "", nmcli.address(radio), is_open, nearby, names, self._failure)
        if radio.state != "connected":
            beyond = (Failure(each, Cause.NEEDS_WPA3) for each in names if nearby.get(each) is Lock.WPA3)
            return replace(state, failure=self._failure or next(beyond, None))
        if radio.profile == HOTSPOT_UUID:
            password = nmcli.setting(HOTSPOT_UUID, "802-11-wireless-security.psk")
            return replace(
                state, mode=Mode.HOTSPOT, name=nmcli.setting(HOTSPOT_UUID, "802-11-wireless.ssid"), password=password
            )
        return replace(state, mode=Mode.JOINED, name=name)

    def _scan(self, radio: Device, afresh: bool) -> str:
        """Notes the networks nearby, and returns the name of the one in use."""
        is_hotspot, in_use = radio.profile == HOTSPOT_UUID, ""
        nearby: dict[str, Sighting] = {}
        for seen in nmcli.scan(radio, afresh):
            name = seen.ssid.decode(errors="replace")
            in_use = name if seen.is_in_use else in_use
            is_better = name not in nearby or seen.lock is Lock.PASSWORD  # a router's bands can differ
            if is_better and not (is_hotspot and seen.is_in_use):
                nearby[name] = seen
        # NetworkManager forgets what it has not heard for a few minutes, and not every radio can scan as a hotspot.
        if not is_hotspot or (afresh and nearby):
            self._nearby = nearby
        return in_use


def _join(radio: Device, name: str, seen: Sighting | None, password: str) -> Cause | None:
    """A new profile is only in memory until it has worked, so a power cut leaves things as they were."""
    ssid, lock = (seen.ssid, seen.lock) if seen else (name.encode(errors="replace"), None)
    label = f"farkle-{ssid.hex()}"
    earlier = sorted(
        (each for each in _saved() if each.network == name or each.label == label), key=lambda each: each.label != label
    )
    if cause := obstacle(lock, password, bool(earlier)):
        return cause
    if earlier and not password and lock is not Lock.OPEN:
        cause = _try(radio, earlier[0].uuid, "")
    else:
        trial = str(uuid.uuid4())
        settings = {"connection.id": label, "connection.uuid": trial, "wifi.hidden": "no" if seen else "yes"}
        settings["ipv4.may-fail"] = "no"  # the pages are served only over IPv4
        nmcli.add(ssid, settings | ({"wifi-sec.key-mgmt": "wpa-psk"} if password else {}))
        if cause := _try(radio, trial, password):
            nmcli.delete(trial)
        else:
            _use_at_power_on(trial, True)
            for each in earlier:
                if each.label == label and each.is_locked == bool(password):  # the console's own, with an old password
                    nmcli.delete(each.uuid)
    if cause is None and _has_hotspot():
        _use_at_power_on(HOTSPOT_UUID, False)
    return Cause.NEEDS_WPA3 if lock is Lock.WPA3 and cause not in (None, Cause.NO_ADDRESS) else cause


def _try(radio: Device, profile: str, password: str) -> Cause | None:
    """Given a wrong password, nmcli offers it again until it runs out of time. Only a try without it gives a reason."""
    began = time.monotonic()
    try:
        if password:
            with suppress(nmcli.Unfinished):
                nmcli.activate(radio, profile, password, _FIRST_TRY_SECONDS)
                return None
        began = time.monotonic()
        nmcli.activate(radio, profile)
    except Refused as refusal:
        log.warning("could not join a network: %s", refusal)
        is_early = time.monotonic() - began < _ASSOCIATION_SECONDS
        causes = {
            "Secrets were required": Cause.WRONG_PASSWORD if is_early else Cause.NO_ANSWER,
            "network could not be found": Cause.NOT_FOUND,
            "supplicant": Cause.NO_ANSWER,
            "IP configuration": Cause.NO_ADDRESS,
        }
        return next((cause for words, cause in causes.items() if words in str(refusal)), Cause.FAULT)
    return None


def _go_back(before: Device) -> None:
    with _attempt("go back to the earlier network"):
        if before.profile:
            nmcli.activate(before, before.profile)


def _saved() -> list[Profile]:
    return [each for each in nmcli.profiles() if each.uuid != HOTSPOT_UUID]


def _has_hotspot() -> bool:
    return HOTSPOT_UUID in nmcli.run("--get-values", "UUID", "connection", "show")


def _set_channel(radio: Device) -> None:
    """For a hotspot that was made without one."""
    with _attempt("set the hotspot's channel"):
        if nmcli.setting(HOTSPOT_UUID, "802-11-wireless.channel") == "0":
            nmcli.modify(HOTSPOT_UUID, "wifi.channel", HOTSPOT_CHANNEL)
            if radio.profile == HOTSPOT_UUID:
                nmcli.activate(radio, HOTSPOT_UUID)


def _use_at_power_on(profile: str, wanted: bool) -> None:
    nmcli.modify(profile, "connection.autoconnect", "yes" if wanted else "no")


def _wait_until_joined() -> None:
    """NetworkManager picks the network, as it does at power-on. There may be none in reach."""
    for _ in range(15):
        time.sleep(2)
        if nmcli.device().state == "connected":
            return


@contextmanager
def _attempt(what: str) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        log.warning("could not %s: %s", what, refusal)
