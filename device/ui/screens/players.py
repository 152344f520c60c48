"""The Players menu of a running game: joining, sitting out, leaving, and each player's options."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from device.ui.actions import moves, people
from device.ui.model import Model
from device.ui.preferences import on_or_off
from device.ui.screens.amount import Amount
from device.ui.screens.line_up import NewName, NewPlayer, Seating
from device.ui.screens.menu import Choice, Item, Menu, confirms, opens
from device.ui.screens.seats import LeadsToSeats, Seats, choose_everyones_dice
from farkle import Join, Player, PlayerKind, Presence, SetPlayer, SetPresence, SetScore
from farkle.game import new_seat
from farkle.keys import MOST_POINTS
from farkle.players import HINTS, MOST_PLAYERS
from farkle.seating import possible_scores
from farkle.words import _, pgettext

_NEXT_LEVEL = {
    PlayerKind.EASY: PlayerKind.STEADY,
    PlayerKind.CASUAL: PlayerKind.STEADY,
    PlayerKind.STEADY: PlayerKind.EXPERT,
    PlayerKind.EXPERT: PlayerKind.EASY,
}
"""Scripts count on this cycle, so casual has an item of its own."""
KIND_WORDS = {
    # Translators: This and the next two say whose dice a person throws. The four after them are the computer's levels.
    PlayerKind.CONSOLE: pgettext("dice", "console"),
    PlayerKind.REAL: pgettext("dice", "real"),
    PlayerKind.TOTALS: pgettext("dice", "totals"),
    PlayerKind.EASY: pgettext("level", "easy"),
    PlayerKind.CASUAL: pgettext("level", "casual"),
    PlayerKind.STEADY: pgettext("level", "steady"),
    PlayerKind.EXPERT: pgettext("level", "expert"),
}
# Translators: Each stands under a player's name.
_PRESENCE_NEWS = {Presence.PLAYING: _("Is back"), Presence.SITTING_OUT: _("Sits out"), Presence.LEFT: _("Has left")}


class Players(LeadsToSeats):
    name = "players"

    def title(self, model: Model) -> str:
        return _("Players")

    def items(self, model: Model) -> Sequence[Item]:
        items = []
        for index in model.game.present:
            seat = model.game.seats[index]
            kind = "" if seat.player.kind is PlayerKind.CONSOLE else KIND_WORDS[seat.player.kind]
            note = pgettext("sitting out", "out") if seat.presence is Presence.SITTING_OUT else kind
            items.append(Item(seat.name, opens(PlayerOptions(index)), note))
        if moves.untouched(model):
            items += [Item(_("Choose new players"), opens(Seating())), Item(_("Seats"), opens(Seats()))]
        return [*items, Item(_("All dice"), choose_everyones_dice)]

    def extra(self, model: Model) -> Item:
        return Item(_("Join"), _choose_who_joins)


def _choose_who_joins(model: Model) -> Model:
    # A trial join gives the engine's refusal before anyone has spelled a name.
    names = {seat.player.key for seat in model.game.seats}
    model.game_history.play(
        Join(next(player for player in people.numbered(MOST_PLAYERS + len(names)) if player.key not in names))
    )
    return model.open(NewPlayer(_("Who joins?"), _choose_score, moves.seated(model)))


def _choose_score(model: Model, player: Player) -> Model:
    def join(at_lowest: bool, model: Model) -> Model:
        model, (known,) = people.remember(model, [player], games=1)
        model = moves.play(model, Join(known, at_lowest))
        return model.home().tell(_("Welcome!"), _("{name} joins", name=player.name))

    if not (lowest := min(model.game.scores.values())):
        return join(False, model)
    starts = Item(_("Start at"), partial(join, False), "0"), Item(_("Start at"), partial(join, True), str(lowest))
    return model.open(Choice(player.name, starts))


@dataclass(frozen=True)
class PlayerOptions(Menu):
    name = "player"
    index: int

    def title(self, model: Model) -> str:
        return model.game.seats[self.index].name

    def items(self, model: Model) -> Sequence[Item]:
        seat = model.game.seats[self.index]
        player = seat.player

        def change(label: str, note: str, changed: Player) -> Item:
            return Item(label, partial(self._change, player=changed), note)

        if player.kind.is_computer:
            items = [change(_("Level"), KIND_WORDS[player.kind], replace(player, kind=_NEXT_LEVEL[player.kind]))]
        else:
            other_dice = PlayerKind.REAL if player.kind is PlayerKind.CONSOLE else PlayerKind.CONSOLE
            items = [
                change(_("Dice"), KIND_WORDS[player.kind], replace(player, kind=other_dice)),
                change(_("Coach"), on_or_off(player.wants_advice), replace(player, coach=not player.wants_advice)),
            ]
        if seat.presence is Presence.PLAYING:
            items.append(Item(_("Sit out"), partial(self._set_presence, Presence.SITTING_OUT)))
        else:
            items.append(Item(_("Return"), partial(self._set_presence, Presence.PLAYING)))
        leave, name = partial(self._set_presence, Presence.LEFT), self.title(model)
        items.append(Item(_("Leave"), confirms(_("Leave the game?"), name, _("Yes, drop my score"), leave)))
        items.append(Item(_("Rename"), opens(NewName(_("New name"), self._rename, moves.seated(model), self.index))))
        if model.game.rules.opening:
            excuse = replace(player, excused=not player.excused)
            note = _("excused") if player.excused else str(model.game.rules.opening)
            items.append(change(_("Opening"), note, excuse))
        if player.kind.is_computer:
            casual = player.kind is PlayerKind.CASUAL
            newer = change(
                _("Casual"), on_or_off(casual), replace(player, kind=PlayerKind.EASY if casual else PlayerKind.CASUAL)
            )
        else:
            hinted = player.coach == HINTS
            newer = change(_("Hints"), on_or_off(hinted), replace(player, coach=False if hinted else HINTS))
        items += [Item(_("Score"), self._edit_score, str(seat.score)), newer]
        if not player.kind.is_computer:
            adds_up = player.kind is PlayerKind.TOTALS
            kind = PlayerKind.REAL if adds_up else PlayerKind.TOTALS
            items.append(change(_("Totals"), on_or_off(adds_up), replace(player, kind=kind)))
        head_start = Amount(_("Head start"), player.head_start, 0, MOST_POINTS, self._set_head_start)
        return [*items, Item(_("Head start"), opens(head_start), str(player.head_start))]

    def _set_head_start(self, model: Model, points: int) -> Model:
        model = self._change(model, replace(model.game.seats[self.index].player, head_start=points))
        seat = model.game.seats[self.index]
        is_given = seat.head_start == new_seat(seat.player, model.game.rules).head_start
        return model if is_given else model.tell(_("Head start"), _("From the next game"))

    def _edit_score(self, model: Model) -> Model:
        seat = model.game.seats[self.index]
        model.game_history.play(SetScore(self.index, seat.score))  # any refusal comes before the editing, not after it
        allowed = possible_scores(model.game)
        return model.open(Amount(self.title(model), seat.score, allowed[0], allowed[-1], self._set_score))

    def _set_score(self, model: Model, score: int) -> Model:
        seat = model.game.seats[self.index]
        if score == seat.score:
            return model
        model = moves.play(model, SetScore(self.index, score)).home()
        news = _("{old} is now {new}", old=seat.score, new=score)
        return model.tell(self.title(model), news) if model.playing else model

    def _change(self, model: Model, player: Player) -> Model:
        return people.keep_options(moves.play(model, SetPlayer(self.index, player)), player)

    def _rename(self, model: Model, named: Player) -> Model:
        return people.name_seat(model, self.index, named.name)

    def _set_presence(self, presence: Presence, model: Model) -> Model:
        model = moves.play(model, SetPresence(self.index, presence)).home()
        game, done = model.game, _PRESENCE_NEWS[presence]
        if (
            presence is Presence.PLAYING
            and game.in_final_round
            and self.index not in (game.closer, game.up, *game.waiting)
        ):
            done = _("Is back, too late for a last turn")
        return model if game.is_over else model.tell(self.title(model), done)
