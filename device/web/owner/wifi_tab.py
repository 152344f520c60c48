"""The Wi-Fi tab."""

from typing import Any

from device.state.messages import JoinWifi, Request, ScanWifi, SetHotspot
from device.state.wifi_state import Cause, Lock, Mode, WifiState
from device.ui.actions import wifi
from device.ui.actions.wifi import CAUSES, printable
from device.ui.model import Model
from device.web.owner.forms import Action, Refused, Sent, Tab
from farkle.words import _

_ONLY_OVER_OWN = _("The console takes a network's password only over its own Wi-Fi")
_OPEN = _("This network has no password, so it will carry the scoreboard but not this page")
_START, _STOP, _JOIN = _("Start own Wi-Fi"), _("Stop own Wi-Fi"), _("Join this network")
_LOCKS = {
    Lock.OPEN: (_("Open network"), _OPEN),
    Lock.PASSWORD: ("", ""),
    Lock.WPA3: CAUSES[Cause.NEEDS_WPA3],
    Lock.OTHER: CAUSES[Cause.UNSUPPORTED],
}
_WORDS = {
    "in_use": _("Network in use"),
    "not_joined": _("Not joined"),
    "join_title": _("Join a network"),
    "only_over_own": _ONLY_OVER_OWN,
    "start_own": _START,
    "stop_own": _STOP,
    "go_to_own": _("Put this phone on that network, and pair it there. The console shows the password under Wi-Fi"),
    "look": _("Look again"),
    "looking": _("Looking…"),
    "list_age": _("Not every Pi can look while its own Wi-Fi is on, so this list may be old. You can also type a name"),
    "name": _("Network's name"),
    "password": _("Password"),
    "show": _("Show the password"),
    "kept_password": _("Leave it empty to use the saved password"),
    "join": _JOIN,
    "saved": _("Saved networks"),
    "forget": _("Forget"),
    "using": _("in use"),
}


def view(model: Model, sent: Sent) -> dict[str, Any]:
    state, task, can_join = model.wifi.state, model.wifi_task, _is_over_own_wifi(model, sent)
    failure = state.failure and {"label": printable(state.failure.name), "why": CAUSES[state.failure.cause][1]}
    return {
        "hindrance": wifi.hindrance(model),
        "steps": _steps(model),
        "is_scanning": task == ScanWifi(),
        "network": wifi.network(state),
        "is_own": state.mode is Mode.HOTSPOT,
        "can_join": can_join,
        "failure": failure,
        "nearby": [_neighbour(name, lock) for name, lock in state.nearby.items() if can_join],
        "saved": [
            {"name": name, "label": printable(name), "is_in_use": _is_in_use(state, name)} for name in state.saved
        ],
    }


def _steps(model: Model) -> list[str]:
    """What to do once the task under way has cut the phone off."""
    lost = _("This phone will lose the console")
    arrive = _("When the panel says Joined, put this phone on that network, and scan the code to pair it there")
    retry = _("If it fails, own Wi-Fi comes back. Put this phone on it again to read why")
    match model.wifi_task:
        case SetHotspot(True):
            return [
                lost,
                _("Put it on the network that the panel shows. Then press Roll, and scan the code to pair it"),
            ]
        case SetHotspot(False):
            return [lost, arrive]
        case JoinWifi(name):
            is_open = model.wifi.state.nearby.get(name) is Lock.OPEN
            return [lost, _OPEN if is_open else arrive, retry]
    return []


def _neighbour(name: str, lock: Lock) -> dict[str, Any]:
    note, advice = _LOCKS[lock]
    return {"name": name, "label": printable(name), "lock": lock.value, "note": note, "advice": advice}


def _is_in_use(state: WifiState, name: str) -> bool:
    return state.mode is Mode.JOINED and state.name == name


def _is_over_own_wifi(model: Model, sent: Sent) -> bool:
    return model.wifi.state.is_own_at(sent.request.scope["server"][0])


def _join(model: Model, sent: Sent) -> Model:
    if not _is_over_own_wifi(model, sent):
        raise Refused(_ONLY_OVER_OWN)
    name = wifi.meant_network(model, sent.text("name"))
    joining = wifi.join(model, name, sent.text("password"))
    sent.confirm(_("Join {name}?", name=printable(name)), *_steps(joining), answer=_JOIN)
    return joining


def _set_own(model: Model, sent: Sent) -> Model:
    is_on = sent.one_of("is_on", (True, False))
    after = wifi.set_hotspot(model, is_on)
    if after.wifi_task != model.wifi_task:
        question = _("Start own Wi-Fi?") if is_on else _("Stop own Wi-Fi?")
        sent.confirm(question, *_steps(after), answer=_START if is_on else _STOP)
    return after


def _forget(model: Model, sent: Sent) -> Request:
    state = model.wifi.state
    return wifi.forget_request(sent.one_of("name", [name for name in state.saved if not _is_in_use(state, name)]))


_ACTIONS: dict[str, Action] = {
    "look": lambda model, sent: wifi.look(model),
    "scan": lambda model, sent: wifi.scan(model),
    "own": _set_own,
    "join": _join,
    "forget": _forget,
}
TAB = Tab(_("Wi-Fi"), view, _ACTIONS, _WORDS)
