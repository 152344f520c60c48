"""Working the console's Wi-Fi, and hearing how that went."""

from dataclasses import replace

from device.state.messages import JoinWifi, LookAtWifi, SetHotspot, WifiReport, WifiTask
from device.state.wifi_state import Mode
from device.ui.content import Words
from device.ui.model import Model
from farkle import NotAllowed
from farkle.words import _

_NEWS_MS = 8000


def look(model: Model) -> Model:
    return model if model.wifi_task else begin(model, LookAtWifi())


def begin(model: Model, task: WifiTask) -> Model:
    if model.wifi_task:
        raise NotAllowed(_("Wi-Fi is busy. Try again in a minute"))
    return replace(model, wifi_task=task).emit(task)


def reported(model: Model, report: WifiReport) -> Model:
    task, state = model.wifi_task, report.state
    model = replace(model, wifi=report, wifi_task=None, scoreboard=None)
    if isinstance(task, LookAtWifi):
        return model
    model = replace(model, pacing=model.pacing.touched(model.now_ms))
    if isinstance(task, JoinWifi):
        if state.failed is None:
            return model.tell(_("Joined"), printable(task.name), for_ms=_NEWS_MS, is_private=True)
        return model.tell(_("Not joined"), _("Check the name and password"), for_ms=_NEWS_MS)
    if task == SetHotspot(True) and state.mode is not Mode.HOTSPOT:
        return model.refuse(_("Own Wi-Fi"), _("It did not start"))
    return model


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
    }.get(Mode.UNKNOWN if model.wifi_task else model.wifi.state.mode)


def network(report: WifiReport) -> str:
    state = report.state
    if state.failed is not None:
        return _("Not joined")
    return _("No network") if state.mode is Mode.OFFLINE else printable(state.name)
