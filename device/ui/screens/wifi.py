"""Setup's Wi-Fi: the network in use, and the console's own."""

from collections.abc import Sequence
from textwrap import wrap

from device.state.buttons import BANK, ROLL
from device.state.messages import SetHotspot, WifiReport
from device.state.wifi_state import Mode
from device.ui.actions.wifi import begin, hindrance, look, network, printable
from device.ui.content import BACK, Code, Content, Header, Note, Offer
from device.ui.model import Model
from device.ui.screen import Item, Lights, Screen, lit
from device.ui.screens.address import show_scoreboard
from device.ui.screens.menu import ROLL_FOR_MORE, Menu, opens
from device.ui.screens.phones import PAIR
from farkle.words import _

_CODE_LETTERS = 10


def open_wifi(model: Model) -> Model:
    return look(model).open(WifiMenu())


def watched(before: Model, model: Model) -> Model:
    """Someone who waits for the console's own Wi-Fi is led on to its password."""
    is_watched = bool(model.screens) and isinstance(model.screens[-1], WifiMenu)
    has_begun = before.wifi_task == SetHotspot(True) and model.wifi.state.mode is Mode.HOTSPOT
    return model.open(Hotspot()) if is_watched and has_begun else model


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
