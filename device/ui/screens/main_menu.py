"""The menu that Roll and Bank open together."""

from collections.abc import Sequence

from device.ui.content import Words
from device.ui.model import Model
from device.ui.screen import Item
from device.ui.screens.end import End
from device.ui.screens.menu import Menu, opens
from device.ui.screens.players import Players
from device.ui.screens.rules import RulesMenu
from device.ui.screens.scores import ScoresMenu
from device.ui.screens.setup import Setup
from device.ui.screens.undo import offer_undo
from farkle.words import _, pgettext


class MainMenu(Menu):
    name = "menu"
    grid = True
    repeats = ()
    is_past_the_lock = True

    def title(self, model: Model) -> Words:
        if model.has_never_played:
            return _("Learn in Rules"), _("See Rules")
        return _("Paused") if model.playing else _("Menu")

    def items(self, model: Model) -> Sequence[Item]:
        # Translators: two columns share a line, so the longest label on each side may have 14 letters between them.
        return [
            Item(_("Scores") if model.history else (_("Records"), _("Scores")), opens(ScoresMenu())),
            Item(_("Undo"), offer_undo),
            Item((_("Players"), pgettext("short", "Players")), opens(Players())),
            Item(_("Rules"), opens(RulesMenu())),
            Item(_("Setup"), opens(Setup()), to_languages=True),
            Item(_("End"), opens(End())),
        ]

    def roll(self, model: Model) -> Model:
        """There is no more, so the game goes on."""
        return model.close()
