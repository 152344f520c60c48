"""Setup's Wi-Fi: the network in use, and the console's own."""

from collections.abc import Sequence
from dataclasses import replace
from textwrap import wrap

from device.state.buttons import BANK, ROLL
from device.state.messages import JoinWifi, LookAtWifi, SetHotspot, WifiReport, WifiTask
from device.state.wifi_state import Mode
from device.ui.content import BACK, Code, Content, Header, Note, Offer, Words
from device.ui.model import Model
from device.ui.screen import Lights, Screen, lit
from device.ui.screens.address import show_scoreboard
from device.ui.screens.menu import ROLL_FOR_MORE, Item, Menu, opens
from device.ui.screens.phones import PAIR
from farkle import NotAllowed
from farkle.words import _

_NEWS_MS = 8000
_CODE_LETTERS = 10


def open_wifi(model: Model) -> Model:
    return look(model).open(WifiMenu())


def look(model: Model) -> Model:
    return model if model.wifi_task else begin(model, LookAtWifi())


def begin(model: Model, task: WifiTask) -> Model:
    if model.wifi_task:
        raise NotAllowed(_("Wi-Fi is busy. Try again in a minute"))
    return replace(model, wifi_task=task).emit(task)


def reported(model: Model, report: WifiReport) -> Model:
    task, state = model.wifi_task, report.state
    is_watched = bool(model.screens) and isinstance(model.screens[-1], WifiMenu)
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
    return model.open(Hotspot()) if is_watched and state.mode is Mode.HOTSPOT else model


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


def hotspot_switch(report: WifiReport) -> Item:
    is_on = report.state.mode is Mode.HOTSPOT
    # Translators: the console makes a network of its own, which phones can join.
    label = _("Stop own Wi-Fi") if is_on else _("Own Wi-Fi")
    return Item(label, lambda model: begin(model, SetHotspot(not is_on)))


class WifiMenu(Menu):
    name = "wifi"

    def title(self, model: Model) -> str:
        return _("Wi-Fi")

    def items(self, model: Model) -> Sequence[Item]:
        if hindrance(model):
            return []
        is_hotspot = model.wifi.state.mode is Mode.HOTSPOT
        return [Item(_("Password"), opens(Hotspot())) if is_hotspot else PAIR, hotspot_switch(model.wifi)]

    def content(self, model: Model) -> Content:
        header = Header(self.title(model))
        if why := hindrance(model):
            return Note(header, *why, (BACK,))
        labels = {button: item.label for button, item in self.by_button(model).items()}
        return Offer(header, network(model.wifi), labels, (BACK,))


class Hotspot(Screen):
    """How to join it. Roll goes on to the scoreboard's address."""

    name = "hotspot"
    outlasts_the_menus = True

    def roll(self, model: Model) -> Model:
        return show_scoreboard(model.close())

    def lights(self, model: Model) -> Lights:
        return lit([ROLL, BANK])

    def content(self, model: Model) -> Content:
        state = model.wifi.state
        name = wrap(printable(state.name), _CODE_LETTERS, max_lines=2, placeholder="…")
        more = ROLL_FOR_MORE[-1] if model.settings.large_print else ROLL_FOR_MORE  # a descender would meet the hint
        return Code([*name, _("Password"), state.password, more], model.wifi.qr)
