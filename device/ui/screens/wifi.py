"""Setup's Wi-Fi: the network in use, and the console's own."""

from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import wrap

from device.state.buttons import BANK, ROLL
from device.state.messages import SetHotspot
from device.state.wifi_state import Mode
from device.ui.actions.wifi import CAUSES, hindrance, is_switching, look, network, printable, set_hotspot
from device.ui.content import BACK, Code, Content, Header, Note, Offer
from device.ui.model import Model
from device.ui.screen import Act, Item, Lights, Screen, lit
from device.ui.screens.address import show_scoreboard
from device.ui.screens.menu import ROLL_FOR_MORE, Menu, opens
from device.ui.screens.phones import PAIR, open_pairing
from farkle.words import _

_CODE_LETTERS = 10


def open_wifi(model: Model) -> Model:
    return look(model).open(WifiMenu())


def watched(before: Model, model: Model) -> Model:
    """Someone who waits for the console's own Wi-Fi is led on to its password."""
    is_watched = bool(model.screens) and isinstance(model.screens[-1], WifiMenu)
    has_begun = before.wifi_task == SetHotspot(True) and not model.wifi_task and model.wifi.state.mode is Mode.HOTSPOT
    return model.open(Hotspot(show_scoreboard)) if is_watched and has_begun else model


def followed(before: Model, model: Model) -> Model:
    """A phone that changes the network loses the console, so the panel takes over."""
    if not is_switching(model) or is_switching(before):
        return model
    return model.home().open(Switching(to_hotspot=model.wifi_task == SetHotspot(True)))


class WifiMenu(Menu):
    name = "wifi"

    def title(self, model: Model) -> str:
        return _("Wi-Fi")

    def items(self, model: Model) -> Sequence[Item]:
        if hindrance(model):
            return []
        if model.wifi.state.mode is Mode.HOTSPOT:
            stop = Item(_("Stop own Wi-Fi"), lambda model: set_hotspot(model, False))
            return [Item(_("Password"), opens(Hotspot(show_scoreboard))), stop]
        # Translators: the console makes a network of its own, which phones can join.
        return [PAIR, Item(_("Own Wi-Fi"), lambda model: set_hotspot(model, True))]

    def content(self, model: Model) -> Content:
        header, state = Header(self.title(model)), model.wifi.state
        if why := hindrance(model):
            return Note(header, *why, (BACK,))
        labels = {button: item.label for button, item in self.by_button(model).items()}
        is_stranded = state.mode is Mode.OFFLINE
        title = CAUSES[state.failure.cause][0] if state.failure and is_stranded else network(state)
        return Offer(header, title, labels, (BACK,))


@dataclass(frozen=True)
class Switching(Screen):
    """Once the result has been told, it leads on to what the phone needs to find the console again."""

    name = "wifi"
    is_read_first = outlasts_the_menus = True

    to_hotspot: bool

    def deadline_ms(self, model: Model) -> int | None:
        if is_switching(model):
            return None
        return model.notice.until_ms if model.notice else model.now_ms

    def expire(self, model: Model) -> Model:
        model, state = model.close(), model.wifi.state
        if state.mode is Mode.HOTSPOT:
            return model.open(Hotspot(open_pairing)) if self.to_hotspot else model
        is_reachable = state.mode is Mode.JOINED and not (state.is_open or state.failure or self.to_hotspot)
        return open_pairing(model) if is_reachable else model

    def content(self, model: Model) -> Content:
        return Note(Header(_("Wi-Fi")), *(hindrance(model) or ("", "")), (BACK,))


@dataclass(frozen=True)
class Hotspot(Screen):
    """How to join it. Roll goes on to an address on it."""

    name = "hotspot"
    outlasts_the_menus = True

    go_on: Act

    def is_gone(self, model: Model) -> bool:
        return model.wifi.state.mode is not Mode.HOTSPOT

    def roll(self, model: Model) -> Model:
        return self.go_on(model.close())

    def lights(self, model: Model) -> Lights:
        return lit([ROLL, BANK])

    def content(self, model: Model) -> Content:
        state = model.wifi.state
        name = wrap(printable(state.name), _CODE_LETTERS, max_lines=2, placeholder="…")
        more = ROLL_FOR_MORE[-1] if model.settings.large_print else ROLL_FOR_MORE  # a descender would meet the hint
        return Code([*name, _("Password"), state.password, more], model.wifi.qr)
