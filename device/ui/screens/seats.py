"""The table as a whole: who starts, the order of the seats, everyone's dice, and teams."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from device.locale import translate
from device.state.options import DICE_WORDS
from device.ui.actions import games, moves, seats
from device.ui.content import Words
from device.ui.model import Model
from device.ui.screen import Act, Item, Screen
from device.ui.screens.menu import Choice, Menu
from farkle import Player, PlayerKind
from farkle.players import MOST_TEAMS
from farkle.words import _, ngettext


def short_name(model: Model, player: Player) -> Words:
    """For a grid. Names that are alike, such as Player 10 and Player 11, differ at the end."""
    name = translate(player.name, model.settings.language)
    return (player.name, f"{name[:4]}…{name[-2:]}") if len(name) > 7 else player.name


def before_a_game(screen: Screen) -> Act:
    return lambda model: moves.between_games(model).open(screen)


class WhoStarts(Menu):
    name = "seats"
    grid = True

    def title(self, model: Model) -> Words:
        return _("Who starts")

    def items(self, model: Model) -> Sequence[Item]:
        names = [Item(short_name(model, who), partial(seats.start_with, who=who)) for who in games.next_players(model)]
        # Translators: The lot decides who starts. The second has 7 letters.
        return [*names, Item((_("Draw lot"), _("By lot")), seats.draw_lot)]


@dataclass(frozen=True)
class Move(Menu):
    name = "move"
    grid = True

    who: Player

    def title(self, model: Model) -> Words:
        name = self.who.name
        # Translators: whose place this player takes.
        return _("{name} goes to", name=name), _("{name} →", name=name), name

    def items(self, model: Model) -> Sequence[Item]:
        order = enumerate(games.next_players(model))
        return [Item(short_name(model, other), partial(seats.move, who=self.who, to=at)) for at, other in order]


def choose_everyones_dice(model: Model) -> Model:
    def item(kind: PlayerKind, label: str) -> Item:
        return Item(label, lambda model: seats.give_dice(model, kind).home())

    labels = _("Console dice"), _("Real dice"), _("Totals")
    return model.open(Choice(_("All dice"), tuple(map(item, DICE_WORDS, labels))))


def choose_teams(model: Model) -> Model:
    def item(count: int) -> Item:
        label = ngettext("{count} team", "{count} teams", count) if count else _("No teams")
        return Item(label, lambda model: _show_teams(seats.deal_teams(model, count)))

    most = min(len(games.next_players(moves.between_games(model))), MOST_TEAMS)
    return model.open(Choice(_("Teams"), tuple(map(item, (*range(2, most + 1), 0)))))


def _show_teams(model: Model) -> Model:
    language = model.settings.language
    teams = [[translate(each.player.name, language) for each in seat.team] for seat in model.game.seats]
    # Without spaces no team is broken over two lines. With them, one that is longer than a line still fits.
    lists = (", ".join(map(plus.join, teams)) for plus in ("+", " + "))
    return model.tell(_("Teams"), (*lists, _("See Players")), for_ms=5000) if any(teams) else model
