"""The table as a whole: the order of the seats, who starts, and everyone's dice."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from device.locale import translate
from device.state.messages import DrawLot
from device.ui.actions import games, moves, people
from device.ui.content import BACK, Hints, Words
from device.ui.model import Model
from device.ui.screens.menu import ROLL_FOR_MORE, Choice, Item, Menu, opens
from farkle import Player, PlayerKind, SetPlayer
from farkle.words import _, pgettext


class LeadsToSeats(Menu):
    """Opened by a button of the main menu that, if it stays down, goes on to the seats."""

    holds_ms = (1500,)

    def hold(self, model: Model, index: int, stage: int) -> Model:
        return model.swap(Seats()) if games.may_reseat(model) and not model.notice else model


class Seats(Menu):
    name = "seats"
    grid = True

    def title(self, model: Model) -> Words:
        return _("Who moves?"), _("Seats")

    def items(self, model: Model) -> Sequence[Item]:
        players = games.next_players(model)
        seats = [Item(_label(model, each), opens(Move(at, page=self.page))) for at, each in enumerate(players)]
        # Translators: The last of each pair has 7 letters. The lot decides who starts; the other sets everyone's dice.
        lot, dice = (_("Draw lot"), _("By lot")), (_("All dice"), _("Dice"))
        return [*seats, Item(lot, _draw_lot), Item(dice, choose_everyones_dice)]

    def hints(self, model: Model) -> Hints:
        return (ROLL_FOR_MORE, BACK) if self.pages(model) > 1 else (BACK,)


@dataclass(frozen=True)
class Move(Seats):
    """To another's place, which moves those between them along. Choosing the same seat again makes it the first."""

    seat: int

    def title(self, model: Model) -> Words:
        name = games.next_players(model)[self.seat].name
        # Translators: whose place this player takes.
        return _("{name} goes to", name=name), _("{name} →", name=name), name

    def items(self, model: Model) -> Sequence[Item]:
        items = [
            Item(_label(model, each), partial(self._move, at)) for at, each in enumerate(games.next_players(model))
        ]
        # Translators: this player throws first. 8 letters.
        items[self.seat] = Item(pgettext("seat", "Starts"), partial(_start_with, self.seat))
        return items

    def _move(self, to: int, model: Model) -> Model:
        players = list(games.next_players(model))
        players.insert(to, mover := players.pop(self.seat))
        return games.reseat(model, players).tell(mover.name, _("Now in seat {number}", number=to + 1))


def _label(model: Model, player: Player) -> Words:
    """Names that are alike, such as Player 10 and Player 11, differ at the end."""
    name = translate(player.name, model.settings.language)
    return (player.name, f"{name[:4]}…{name[-2:]}") if len(name) > 7 else player.name


def _start_with(seat: int, model: Model) -> Model:
    players = games.next_players(model)
    return games.reseat(model, players[seat:] + players[:seat])


def _draw_lot(model: Model) -> Model:
    players, out = games.next_players(model), games.sitting_out(model)
    return model.emit(DrawLot(tuple(seat for seat, player in enumerate(players) if player.key not in out)))


def start_by_lot(model: Model, seat: int) -> Model:
    model = _start_with(seat, model)
    return model.tell(model.game.seat.name, _("Starts, by lot"))


def choose_everyones_dice(model: Model) -> Model:
    labels = {
        PlayerKind.CONSOLE: _("Console dice"),
        PlayerKind.REAL: _("Real dice"),
        PlayerKind.TOTALS: _("Totals"),
    }
    return model.open(Choice(_("All dice"), tuple(Item(labels[kind], partial(_give, kind)) for kind in labels)))


def _give(kind: PlayerKind, model: Model) -> Model:
    def changed(player: Player) -> Player:
        return player if player.kind.is_computer else replace(player, kind=kind)

    if games.may_reseat(model):
        return games.reseat(model, [changed(player) for player in games.next_players(model)])
    for index in model.game.present:
        if (player := changed(model.game.seats[index].player)) != model.game.seats[index].player:
            model = people.keep_options(moves.play(model, SetPlayer(index, player)), player)
    return model.home()
