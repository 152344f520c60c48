"""Choosing who plays: saved names, ready-made ones, spelling and computers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import count

from device.locale import translate
from device.ui.actions import games, people
from device.ui.model import Model
from device.ui.screens.menu import Choice, Item, Menu, opens
from device.ui.screens.seats import LeadsToSeats
from device.ui.screens.spelling import Chosen, Spelling
from farkle import Player, PlayerError, PlayerKind, Refusal
from farkle.players import LEVELS, MOST_PLAYERS
from farkle.words import _

_READY_MADE = (
    # Translators: This and the next eleven are ready-made names for players. All differ, in 12 letters at most.
    *(_("Mum"), _("Dad"), _("Gran"), _("Grandad"), _("Ace"), _("Bear")),
    *(_("Fox"), _("Lucky"), _("Otter"), _("Pip"), _("Tiger"), _("Ziggy")),
)
# Translators: also a computer player's name, so at most 9 letters.
_LEVEL_TITLES = {
    PlayerKind.EASY: _("Easy"),
    PlayerKind.CASUAL: _("Casual"),
    PlayerKind.STEADY: _("Steady"),
    PlayerKind.EXPERT: _("Expert"),
}


def computer(model: Model, level: PlayerKind, others: Sequence[Player]) -> Player:
    """Named after its level."""
    name, taken = translate(_LEVEL_TITLES[level], model.settings.language), {other.key for other in others}
    players = (Player(name if number == 1 else f"{name} {number}", level) for number in count(1))
    return next(player for player in players if player.key not in taken)


@dataclass(frozen=True)
class NewPlayer(Menu):
    """Every way to come by a player who is not in `taken`."""

    name = "new player"
    heading: str
    chosen: Chosen
    taken: tuple[Player, ...]

    def title(self, model: Model) -> str:
        return self.heading

    def items(self, model: Model) -> Sequence[Item]:
        ready_made = (Player(translate(name, model.settings.language)) for name in _READY_MADE)
        items = [
            Item(_("Spell a name"), opens(Spelling(self._done))),
            Item(_("Ready-made names"), opens(Names(self._done, self._offered(model, ready_made)))),
            *self._computers(model),
        ]
        saved = self._offered(model, people.saved_players(model))
        return [*items, Item(_("Saved names"), opens(Names(self._done, saved)))] if any(saved) else items

    def _computers(self, model: Model) -> list[Item]:
        def item(level: PlayerKind) -> Item:
            player = computer(model, level, self.taken)
            return Item(_LEVEL_TITLES[level], lambda model: self.chosen(model.close(2), player))

        return [Item(_("Computer"), opens(Choice(_("Computer"), tuple(map(item, LEVELS)))))]

    def _offered(self, model: Model, players: Iterable[Player]) -> tuple[Player | None, ...]:
        return tuple(player for player in players if not self._is_taken(player.name))

    def _done(self, model: Model, player: Player) -> Model:
        if self._is_taken(player.name):
            raise PlayerError(_("{name} is already playing", name=player.name))
        # A name that is spelled again brings back its options.
        return self.chosen(model.close(), people.saved_as(model, player.name) or player)

    def _is_taken(self, name: str) -> bool:
        return any(player.key == name.casefold() for player in self.taken)


@dataclass(frozen=True)
class NewName(NewPlayer):
    """The same for a seat that is in use, whose own name may be spelled again."""

    seat: int

    def _computers(self, model: Model) -> list[Item]:
        return []

    def _offered(self, model: Model, players: Iterable[Player]) -> tuple[Player | None, ...]:
        """A name that the game would refuse leaves a gap, so that scripts find the others where they were."""
        offered = super()._offered(model, players)
        return tuple(player if player and self._is_accepted(model, player) else None for player in offered)

    def _done(self, model: Model, player: Player) -> Model:
        is_own = player.key == model.game.seats[self.seat].player.key
        return self.chosen(model.close(), player) if is_own else super()._done(model, player)

    def _is_accepted(self, model: Model, player: Player) -> bool:
        try:
            self._done(model, player)
        except Refusal:
            return False
        return True


@dataclass(frozen=True)
class Names(Menu):
    name = "choice"
    chosen: Chosen
    players: tuple[Player | None, ...]

    def title(self, model: Model) -> str:
        return _("Names")

    def items(self, model: Model) -> Sequence[Item | None]:
        return [Item(player.name, partial(self._choose, player)) if player else None for player in self.players]

    def _choose(self, player: Player, model: Model) -> Model:
        return self.chosen(model.close(), player)


@dataclass(frozen=True)
class Seating(LeadsToSeats):
    """Names are tapped in seating order, and Roll starts."""

    name = "seating"
    takes_roll = True
    seats: tuple[Player, ...] = ()
    newcomers: tuple[Player, ...] = ()

    def title(self, model: Model) -> str:
        return _("Roll=start") if self.seats else _("Who plays?")

    def items(self, model: Model) -> Sequence[Item | None]:
        known = {player.key: player for player in (*self.newcomers, *people.saved_players(model), *self.newcomers)}
        notes = {player.key: f"#{seat}" for seat, player in enumerate(self.seats, 1)}
        items = [
            Item(player.name, partial(self._toggle, player), notes.get(key, ""))
            if key in notes or self._has_room
            else None
            for key, player in known.items()
        ]
        return items or [Item(_("Add a player"), self._add)]

    def extra(self, model: Model) -> Item | None:
        return Item(_("Add"), self._add) if self._has_room else None

    def roll(self, model: Model) -> Model:
        if not self.seats:
            return model.refuse(_("Nobody yet"), _("Choose names in the order that they sit"))
        return games.begin(model, self.seats)

    @property
    def _has_room(self) -> bool:
        return len(self.seats) < MOST_PLAYERS

    def _add(self, model: Model) -> Model:
        return model.open(NewPlayer(_("Add a player"), self._welcome, self.seats))

    def _welcome(self, model: Model, player: Player) -> Model:
        model, (player,) = people.remember(model, [player])
        return replace(self, newcomers=(player, *self.newcomers), page=0)._toggle(player, model)

    def _toggle(self, player: Player, model: Model) -> Model:
        others = tuple(other for other in self.seats if other.key != player.key)
        return model.swap(replace(self, seats=(*others, player) if others == self.seats else others))
