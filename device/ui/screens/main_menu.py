"""The menu that Roll and Bank open together."""

from collections.abc import Sequence

from device.state.buttons import THREE
from device.ui.actions import games
from device.ui.content import BACK, Hints
from device.ui.model import Model
from device.ui.screens.end import End
from device.ui.screens.line_up import Seating
from device.ui.screens.menu import Item, Menu, opens
from device.ui.screens.players import Players
from device.ui.screens.rules import RulesMenu
from device.ui.screens.scores import Scores, open_records
from device.ui.screens.setup import Setup
from device.ui.screens.undo import can_undo, offer_undo
from farkle.words import _, pgettext


class MainMenu(Menu):
    name = "menu"
    grid = True
    takes_roll = True
    is_past_the_lock = True
    shortcuts = (THREE,)

    def title(self, model: Model) -> str:
        return _("Paused") if model.playing else _("Menu")

    def items(self, model: Model) -> Sequence[Item | None]:
        # Translators: two columns share a line, so the longest label on each side may have 14 letters between them.
        return [
            Item(_("Scores"), opens(Scores())) if model.history else Item(_("Records"), open_records),
            Item(_("Undo"), offer_undo) if can_undo(model) else None,
            Item((_("Players"), pgettext("short", "Players")), opens(Players() if model.playing else Seating())),
            Item(_("Rules"), opens(RulesMenu())),
            Item(_("Setup"), opens(Setup()), to_languages=True),
            Item(_("End"), opens(End())),
        ]

    def hints(self, model: Model) -> Hints:
        return ((_("Hold 3=seats"), _("3…=seats")), BACK) if games.may_reseat(model) else (BACK,)

    def roll(self, model: Model) -> Model:
        return model.close()
