"""The Setup menu, and its groups."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from device.locale import ENGLISH
from device.state.messages import StartAfresh
from device.state.settings import SETTINGS, Group
from device.ui.actions.pairing import forget_phones
from device.ui.content import Words
from device.ui.model import Model
from device.ui.screen import Item
from device.ui.screens.about import open_about
from device.ui.screens.address import show_scoreboard
from device.ui.screens.menu import Menu, choosing, confirms, opens
from device.ui.screens.phones import PAIR
from device.ui.screens.self_test import start_self_test
from device.ui.screens.wifi import open_wifi
from device.ui.show.moments import SHORT_BANK
from farkle.words import _


@dataclass(frozen=True)
class Setup(Menu):
    name = "setup"

    group: Group = Group.FIRST

    def title(self, model: Model) -> Words:
        return self.group.value, _("Setup")

    def items(self, model: Model) -> Sequence[Item]:
        names = [name for name, setting in SETTINGS.items() if setting.group is self.group]
        settings = [_item(model, name) for name in names if name != "sound" or model.wiring.buzzer]
        return [*settings, *_others(model, self.group)]


def _item(model: Model, name: str) -> Item:
    setting, value = SETTINGS[name], getattr(model.settings, name)

    def save(model: Model, new: Any) -> Model:
        if name == "scoreboard" and new:
            return show_scoreboard(model)
        return model.choose(name, new).cue(SHORT_BANK) if name == "sound" else model.choose(name, new)

    item = choosing(setting.label, value, setting.words, save)._replace(note=setting.shown(value))
    if name != "language":
        return item
    # Beside the label stays one word of English, for someone who cannot read the rest.
    return item._replace(note=item.note if value == ENGLISH else ("Language", ""), other_notes=(), to_languages=True)


def _others(model: Model, group: Group) -> Iterator[Item]:
    if group is Group.FIRST:
        yield from (Item(each.value, opens(Setup(each))) for each in Group if each is not group)
    elif group is Group.PHONES:
        yield PAIR
        yield Item(_("Wi-Fi"), open_wifi)
        # Translators: the scoreboard's web address.
        yield Item(_("Address"), show_scoreboard)
        forget = confirms(_("Forget phones?"), _("Each must pair again"), _("Yes, forget"), forget_phones)
        yield Item(_("Forget phones"), forget, str(len(model.phones)))
    elif group is Group.TOOLS:
        yield Item(_("Self-test"), start_self_test)
        yield Item(_("About"), open_about)
        detail = _("Games, names and choices go aside"), _("All is set aside")
        yield Item(_("Start afresh"), confirms(_("Start afresh?"), detail, _("Yes, do it"), _start_afresh))


def _start_afresh(model: Model) -> Model:
    return model.emit(StartAfresh())
