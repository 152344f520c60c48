"""Entering a game that was scored on paper: a name and then its score, for each player."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from device.ui.actions import book, people
from device.ui.content import Words
from device.ui.model import Model
from device.ui.screen import Item
from device.ui.screens.amount import Amount
from device.ui.screens.line_up import NewPlayer
from device.ui.screens.menu import Choice, Menu, opens
from device.ui.screens.seats import short_name
from farkle import Player
from farkle.keys import POINTS
from farkle.players import MOST_PLAYERS
from farkle.words import _, ngettext

STEPS = (50, 200, 500, 1000, 2000, 5000)


@dataclass(frozen=True)
class PaperPlayers(Menu):
    name = "paper game"
    grid = True
    holds_typing = keeps_the_menus_open = True

    scores: tuple[tuple[Player, int], ...] = ()

    def title(self, model: Model) -> Words:
        return ngettext("{count} entered", "{count} entered", len(self.scores)) if self.scores else _("Who played?")

    def items(self, model: Model) -> Sequence[Item]:
        """Whoever has been entered leaves the list, so that the others come on to the first page."""
        entered = tuple(player for player, _score in self.scores)
        others = [each for each in people.saved_players(model) if not any(map(each.is_same_as, entered))]
        names = [Item(short_name(model, player), partial(self._ask_score, player=player)) for player in others]
        # Translators: Someone whose name is not saved. About 7 letters.
        names.append(Item(_("Other"), opens(NewPlayer(_("Who played?"), self._ask_score, entered))))
        return [Item(_("Done"), self._finish), *(names if len(entered) < MOST_PLAYERS else ())]

    def bank(self, model: Model) -> Model:
        """Back one player."""
        return model.swap(replace(self, scores=self.scores[:-1])) if self.scores else model.close()

    def _ask_score(self, model: Model, player: Player) -> Model:
        def add(model: Model, score: int) -> Model:
            entered = PaperPlayers((*self.scores, (player, score)))
            return model.swap(entered).tell(player.name, str(score), for_ms=800)

        return model.open(Amount(player.name, 0, POINTS, add, STEPS))

    def _finish(self, model: Model) -> Model:
        def enter(winner: int, closing: int, model: Model) -> Model:
            return book.enter_paper_game(model.close(closing), self.scores, winner)

        best = max((score for _player, score in self.scores), default=0)
        level = {at: player for at, (player, score) in enumerate(self.scores) if score == best}
        if len(level) < 2:
            return enter(min(level, default=0), 1, model)
        return model.open(Choice(_("Who won?"), tuple(Item(level[at].name, partial(enter, at, 2)) for at in level)))
