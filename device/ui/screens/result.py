"""The end of a game: the winner, and the highlights."""

from collections.abc import Sequence

from device.state.buttons import BANK, ONE, ROLL, SIX, THREE, TWO
from device.ui.actions import games
from device.ui.content import Content, Header, Spotlight
from device.ui.model import Model
from device.ui.screen import Lights, Screen, lit
from device.ui.screens.alone import Ladder, open_one_player, ten_best
from device.ui.screens.hand_off import farkle_banner
from device.ui.screens.menu import Reading, Section
from device.ui.screens.rankings import ask_about_the_evening, is_in_doubt, tally
from device.ui.screens.review import Review
from device.ui.screens.standings import standings
from device.ui.screens.undo import undo_by_bank, undo_hint
from device.ui.table import status_words, verdicts
from device.ui.table.status import status
from farkle.players import LEVELS
from farkle.solo import is_challenge
from farkle.tally import highlights
from farkle.words import _, pgettext


class LastFarkle(Screen):
    name = "farkle"

    def lights(self, model: Model) -> Lights:
        return lit([])

    def content(self, model: Model) -> Content:
        now = status(model)
        assert now.farkled
        return farkle_banner(now, now.farkled, _("That ends the game"))


class Winner(Screen):
    name = "winner"
    is_read_first = True

    def die(self, model: Model, index: int) -> Model:
        if index == SIX:
            return games.put_away(model)
        if index == THREE and is_in_doubt(model):
            return ask_about_the_evening(model)
        if index == THREE and _has_climbed(model):
            return open_one_player(games.put_away(model)).open(Ladder())
        return model.open(Review() if index == TWO else Highlights())

    def roll(self, model: Model) -> Model:
        return games.rematch(model)

    def bank(self, model: Model) -> Model:
        return undo_by_bank(model)

    def lights(self, model: Model) -> Lights:
        has_more = is_in_doubt(model) or _has_climbed(model)
        return lit([ONE, TWO, SIX, ROLL, *[THREE] * has_more, *[BANK] * bool(undo_hint(model))])

    def content(self, model: Model) -> Content:
        winner = model.game.seats[model.game.standings[0]]
        keys = _("1=Stats 2=Coach 6=New"), _("1=Stats 2=Coach")
        rematch = (_("Roll=again"), _("Roll=go")) if undo_hint(model) else (_("Roll=rematch"), _("Roll=go"))
        undo = (_("Bank=undo"), pgettext("short", "Bank=undo")) if undo_hint(model) else ""
        hints = (_("6=New"), rematch) if model.style.large else (rematch, undo)  # the menu has Undo too
        # Translators: Button 3 asks whether the evening before a power cut is still going on.
        question = _("Same evening? Press 3"), _("3=Same evening?")
        climb = (_("3=Next level"),) if _has_climbed(model) else ()
        why = status_words.victory(status(model)) or verdicts.alone(model)
        why = why or (question if is_in_doubt(model) else climb or tally(model))
        title = _("Challenge") if is_challenge(model.game) else _("WINNER!")
        header = Header(_("New best!") if verdicts.is_new_best(model) else title, str(winner.score))
        return Spotlight(header, winner.name, keys, hints, why)


def _has_climbed(model: Model) -> bool:
    """Whether one person has just beaten one computer, and there is a stronger one."""
    kinds = [model.game.seats[index].player.kind for index in model.game.standings]
    return len(model.game.players) == len(kinds) == 2 and not kinds[0].is_computer and kinds[1] in LEVELS[:-1]


class Highlights(Reading):
    name = "highlights"
    is_of_the_game = True

    def sections(self, model: Model) -> Sequence[Section]:
        rows = [
            (_("{record}: {name}", record=label, name=name), str(amount))
            for label, name, amount in highlights(model.game_history)
        ]
        scores = Section(_("Scores"), standings(model.game))
        if is_challenge(model.game):
            scores = Section(_("Ten best"), ten_best(model))
        return [scores, Section(_("Highlights"), rows)] if rows else [scores]
