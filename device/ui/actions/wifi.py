"""Working the console's Wi-Fi, and hearing how that went."""

import re
from dataclasses import replace

from device.state.messages import ForgetWifi, JoinWifi, LookAtWifi, Request, ScanWifi, SetHotspot, WifiReport, WifiTask
from device.state.wifi_state import Cause, Mode, WifiState, meant, obstacle
from device.ui.content import Words
from device.ui.model import Model
from farkle import NotAllowed
from farkle.words import _

_JOINED_MS, _NOT_JOINED_MS = 4000, 8000
_LONGEST_NAME_BYTES = 32
_PASSWORD = re.compile(rb"[^\0]{8,63}|[0-9A-Fa-f]{64}")

CAUSES = {
    # Translators: Why a network was not joined. The first of each pair is for the panel, and has at most 18 letters.
    Cause.NEEDS_PASSWORD: (_("Needs a password"), _("This network needs its password")),
    Cause.HAS_NO_PASSWORD: (_("Has no password"), _("This network is open, so leave the password empty")),
    Cause.UNSUPPORTED: (_("Not WPA2"), _("The console can join only open networks and those with one WPA2 password")),
    Cause.WRONG_PASSWORD: (_("Wrong password"), _("The router refused the password")),
    Cause.NEEDS_WPA3: (
        _("Router needs WPA3"),
        _("This network takes only WPA3, which many Pis cannot use. Set the router to allow WPA2 too"),
    ),
    Cause.NOT_FOUND: (
        _("Network not found"),
        _("No network of that name is in reach. A Pi Zero sees only those on 2.4 GHz"),
    ),
    Cause.NO_ANSWER: (_("Router is silent"), _("The router did not let the console in. Move the console nearer to it")),
    Cause.NO_ADDRESS: (
        _("Got no address"),
        _("The router let the console in, but gave it no address. Restart the router"),
    ),
    Cause.FAULT: (_("Wi-Fi failed"), _("The console's Wi-Fi failed. Restart the console, and try again")),
}


def look(model: Model) -> Model:
    return model.emit(LookAtWifi())


def scan(model: Model) -> Model:
    return model if model.wifi_task else _begin(model, ScanWifi())


def set_hotspot(model: Model, is_on: bool) -> Model:
    mode = model.wifi.state.mode
    is_so = mode is not Mode.UNKNOWN and (mode is Mode.HOTSPOT) == is_on and not is_switching(model)
    return model if is_so else _begin(model, SetHotspot(is_on))


def meant_network(model: Model, typed: str) -> str:
    return meant(typed, [*model.wifi.state.nearby, *model.wifi.state.saved])


def join(model: Model, name: str, password: str) -> Model:
    """What cannot work is refused here, because trying would drop the phone that asks."""
    state = model.wifi.state
    if not name:
        raise NotAllowed(_("Which network?"))
    if name not in state.nearby and not (name.isprintable() and len(name.encode()) <= _LONGEST_NAME_BYTES):
        raise NotAllowed(_("No network can have that name"))
    if cause := obstacle(state.nearby.get(name), password, name in state.saved):
        raise NotAllowed(CAUSES[cause][1])
    if password and not _PASSWORD.fullmatch(password.encode(errors="replace")):
        raise NotAllowed(_("A Wi-Fi password has 8 to 63 characters"))
    return _begin(model, JoinWifi(name, password))


def forget_request(name: str) -> Request:
    task = ForgetWifi(name)
    return Request(task, _("Forget network?"), printable(name), _("Yes, forget"), lambda model: _begin(model, task))


def is_switching(model: Model) -> bool:
    """Whether the console is between one network and another."""
    return isinstance(model.wifi_task, JoinWifi | SetHotspot)


def _begin(model: Model, task: WifiTask) -> Model:
    if task == model.wifi_task:
        return model
    if is_switching(model):
        raise NotAllowed(_("Wi-Fi is busy. Try again in a minute"))
    return replace(model, wifi_task=task).emit(task)


def reported(model: Model, report: WifiReport) -> Model:
    task, state = report.task, report.state
    model = replace(model, wifi=replace(report, task=None))  # a task may hold a password
    if task == model.wifi_task:
        model = replace(model, wifi_task=None)
    if isinstance(task, ForgetWifi) and task.name in state.saved:
        return model.refuse(_("Nothing changed"), CAUSES[Cause.FAULT][0])
    if not isinstance(task, JoinWifi | SetHotspot):
        return model
    model = replace(model, scoreboard=None, pacing=model.pacing.touched(model.now_ms))
    if task == SetHotspot(True):
        return model if state.mode is Mode.HOTSPOT else model.refuse(_("Own Wi-Fi"), _("It did not start"))
    if state.failure:
        return model.tell(_("Not joined"), CAUSES[state.failure.cause][0], for_ms=_NOT_JOINED_MS)
    if state.mode is Mode.JOINED:
        return model.tell(_("Joined"), printable(state.name), for_ms=_JOINED_MS, is_private=True)
    return model.tell(_("Wi-Fi"), _("No network"))


def printable(name: str) -> str:
    """A network's name can hold anything."""
    return "".join(character if character.isprintable() else "?" for character in name)


def hindrance(model: Model) -> tuple[Words, Words] | None:
    """Why there is nothing to choose, as a title and a detail."""
    if isinstance(model.wifi_task, JoinWifi):
        return _("Joining…"), printable(model.wifi_task.name)
    if isinstance(model.wifi_task, SetHotspot):
        return _("Switching…"), _("It can take a minute")
    return {
        Mode.UNKNOWN: (_("Checking…"), ""),
        Mode.NO_RADIO: (_("No Wi-Fi"), _("No radio was found")),
        Mode.BLOCKED: (_("Wi-Fi is blocked"), _("Set its country in raspi-config")),
    }.get(model.wifi.state.mode)


def network(state: WifiState) -> str:
    return _("No network") if state.mode is Mode.OFFLINE else printable(state.name)
