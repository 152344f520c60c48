"""The Players menu: adding someone, and each player's options."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from device.state.buttons import ONE, SIX
from device.state.options import DICE_WORDS, LEVEL_WORDS, OPTIONS
from device.ui.actions import games, moves, people, seats
from device.ui.model import Model
from device.ui.screen import Act, Item
from device.ui.screens.amount import Amount
from device.ui.screens.line_up import NewPlayer, open_seating
from device.ui.screens.menu import Choice, Menu, ask, choosing, confirms, opens
from device.ui.screens.saved_names import SavedNames
from device.ui.screens.seats import Move, WhoStarts, before_a_game, choose_everyones_dice, choose_teams
from farkle import Player, PlayerKind
from farkle.players import MOST_TEAMS, team_name
from farkle.seat import Presence
from farkle.words import _, pgettext

_OUT = pgettext("sitting out", "out")


class Players(Menu):
    name = "players"

    def title(self, model: Model) -> str:
        return _("Players")

    def items(self, model: Model) -> Sequence[Item]:
        notes = (_OUT, *DICE_WORDS.values(), *LEVEL_WORDS.values())
        return [
            Item(_("Add a player"), _choose_who_joins),
            Item(_("Who starts"), before_a_game(WhoStarts())),
            *(
                Item(player.name, opens(PlayerOptions(player)), _note(model, player), other_notes=notes)
                for player in games.next_players(model)
            ),
            Item(_("All dice"), choose_everyones_dice),
            Item(_("Teams"), choose_teams),
            Item(_("Choose players"), lambda model: open_seating(moves.between_games(model))),
            Item(_("Saved names"), opens(SavedNames())),
        ]


def _note(model: Model, player: Player) -> str:
    if player.key in games.sitting_out(model):
        return _OUT
    if player.team:
        return team_name(player.team)
    return "" if player.kind is PlayerKind.CONSOLE else (DICE_WORDS | LEVEL_WORDS)[player.kind]


def _choose_who_joins(model: Model) -> Model:
    # A trial join gives the engine's refusal before anyone has spelled a name.
    seats.join(model, seats.computer(model, PlayerKind.EASY, games.next_players(model)))
    return model.open(NewPlayer(_("Who joins?"), _choose_score, games.next_players(model)))


def _choose_score(model: Model, player: Player) -> Model:
    def join(at_lowest: bool, model: Model) -> Model:
        return seats.join(model, player, at_lowest).home()

    own, *lowest = seats.starting_scores(seats.dealt(model), player)
    if not lowest:
        return join(False, model)
    starts = Item(_("Start at"), partial(join, False), str(own)), Item(_("Start at"), partial(join, True), str(*lowest))
    return model.open(Choice(player.name, starts))


@dataclass(frozen=True)
class PlayerOptions(Menu):
    name = "player"

    who: Player

    def is_gone(self, model: Model) -> bool:
        return not any(map(self.who.is_same_as, games.next_players(model)))

    def title(self, model: Model) -> str:
        return self._player(model).name

    def items(self, model: Model) -> Sequence[Item]:
        player = self._player(model)
        dice, *others = (self._option(player, name) for name, option in OPTIONS.items() if option.applies_to(player))
        # Translators: Who has this seat.
        name = Item(pgettext("seat", "Name"), self._rename)
        return [name, dice, *others[:1], *self._comings_and_goings(model, player), *others[1:]]

    def _player(self, model: Model) -> Player:
        return next(filter(self.who.is_same_as, games.next_players(model)))

    def _option(self, player: Player, name: str) -> Item:
        def save(model: Model, value: object) -> Model:
            return seats.set_option(model, player, name, value)

        label, field, values, _applies_to = OPTIONS[name]
        value = getattr(player, field)
        if isinstance(values, range):
            return Item(label, opens(Amount(label, value, values, save)), str(value), other_notes=[str(values[-1])])
        return choosing(label, value, values, save)

    def _comings_and_goings(self, model: Model, player: Player) -> Iterator[Item]:
        def becomes(presence: Presence) -> Act:
            return lambda model: seats.set_presence(model, player, presence).home()

        if player.key in games.sitting_out(model):
            yield Item(_("Return"), becomes(Presence.PLAYING))
        else:
            yield Item(_("Sit out"), becomes(Presence.SITTING_OUT))
        answer = _("Yes, drop my score") if moves.is_mid_game(model) and not player.team else _("Yes, do it")
        yield Item(_("Leave"), confirms(_("Leave the game?"), player.name, answer, becomes(Presence.LEFT)))
        yield Item(_("Move seat"), before_a_game(Move(player)))
        if player.team:
            most = min(max(other.team for other in games.next_players(model)) + 1, MOST_TEAMS)
            teams = {number: team_name(number) for number in range(1, most + 1)}
            yield choosing(_("Team"), player.team, teams, lambda model, team: seats.change_team(model, player, team))

    def _rename(self, model: Model) -> Model:
        others = tuple(other for other in games.next_players(model) if not other.is_same_as(self.who))
        renamed = self._player(model)
        return model.open(
            NewPlayer(_("New name"), self._ask_who_it_is, others, offers_computers=False, renamed=renamed)
        )

    def _ask_who_it_is(self, model: Model, new: Player) -> Model:
        old, give = self._player(model), partial(self._give, new.name)
        if not people.would_take_records(model, old, new):
            return give(model)

        def give_to_a_newcomer(model: Model) -> Model:
            return give(people.remember(model, [Player(new.name, old.kind)])[0])

        detail = _("{old} becomes {new}", old=old.name, new=new.name), _("Now {name}", name=new.name)
        # Translators: The answers to "One person?" when a seat gets a new name. About 16 letters each.
        answers = {ONE: Item(_("Yes, rename"), give), SIX: Item(_("No, someone new"), give_to_a_newcomer)}
        return ask(model, _("One person?"), detail, answers)

    def _give(self, name: str, model: Model) -> Model:
        at = seats.find(model := seats.dealt(model), self.who)
        model = people.name_seat(model, at, name)
        return model.swap(PlayerOptions(model.game.seats[at.seat].members[at.member].player))
