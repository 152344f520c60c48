"""Before a game: how many play, or the same players again."""

from dataclasses import replace

from device.locale import translate
from device.state.buttons import BUTTONS, DIE_BUTTONS
from device.ui.actions import games, people
from device.ui.content import MENU, Content, Header, Welcome, Words
from device.ui.model import Model
from device.ui.screen import Lights, Screen, lit
from device.ui.screens.alone import open_one_player
from device.ui.screens.line_up import open_seating
from device.ui.show.moments import PICK
from farkle.words import _, ngettext, pgettext


class Start(Screen):
    name = "start"
    repeats = DIE_BUTTONS
    holds_ms = (1000,)

    def die(self, model: Model, index: int) -> Model:
        return (replace(model, lineup=people.numbered(index + 1)) if index else open_one_player(model)).cue(PICK)

    def hold(self, model: Model, index: int, stage: int) -> Model:
        return self.die(model, len(DIE_BUTTONS) + index)

    def roll(self, model: Model) -> Model:
        return games.begin(model, model.lineup)

    def bank(self, model: Model) -> Model:
        return open_seating(model)

    def lights(self, model: Model) -> Lights:
        return lit(BUTTONS)

    def content(self, model: Model) -> Content:
        line: Words = _("Press 1-6 (hold: +6)"), _("Press 1-6")
        if not all(player.is_unnamed for player in model.lineup):
            names = [translate(player.name, model.settings.language) for player in model.lineup]
            line = ", ".join(names), *(", ".join(names[:count]) + "…" for count in range(len(names) - 1, 0, -1))
        rules = model.settings.rules
        count = ngettext("{count} player", "{count} players", len(model.lineup))
        hints = (_("Roll=start"), pgettext("start", "Roll=go")), _("Bank=names")
        menu = (_("Roll+Bank=how to play"), _("Both=lesson")) if model.has_never_played else MENU
        return Welcome(Header("FARKLE", "" if rules.rounds else str(rules.target)), count, line, hints, menu)
