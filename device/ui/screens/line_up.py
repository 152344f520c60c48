"""Choosing who plays: saved names, ready-made ones, spelling and computers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from device.locale import translate
from device.state.people import is_person
from device.ui.actions import games, people, seats
from device.ui.model import Model
from device.ui.screen import Item
from device.ui.screens.menu import Choice, Menu, opens
from device.ui.screens.spelling import Chosen, Spelling
from farkle import Player, PlayerError, PlayerKind
from farkle.players import MOST_PLAYERS, check_players
from farkle.words import _

_LIKELIEST = 4
_READY_MADE = (
    # Translators: This and the next eleven are ready-made names for players. All differ, in 12 letters at most.
    *(_("Mum"), _("Dad"), _("Gran"), _("Grandad"), _("Ace"), _("Bear")),
    *(_("Fox"), _("Lucky"), _("Otter"), _("Pip"), _("Tiger"), _("Ziggy")),
)


@dataclass(frozen=True)
class NewPlayer(Menu):
    """Every way to come by a player who is not in `taken`."""

    name = "new player"

    heading: str
    chosen: Chosen
    taken: tuple[Player, ...]
    offers_computers: bool = True
    offers_saved: bool = True
    renamed: Player | None = None
    """Whose seat is to get the name."""

    def title(self, model: Model) -> str:
        return self.heading

    def items(self, model: Model) -> Sequence[Item]:
        saved = [player.name for player in people.saved_players(model)] if self.offers_saved else []
        ready_made = self._names(model, (translate(name, model.settings.language) for name in _READY_MADE), closing=2)
        ways = [
            Item(_("Spell a name"), opens(Spelling(lambda model, spelled: self._done(spelled.name, 1, model)))),
            *([Item(_("Computer"), self._offer_computers)] if self.offers_computers else []),
            Item(_("Ready-made names"), opens(Choice(_("Names"), ready_made))),
        ]
        # The likeliest names come first, and the other ways stay within a page of them.
        names = self._names(model, saved, closing=1)
        return [*names[:_LIKELIEST], *ways, *names[_LIKELIEST:]]

    def _names(self, model: Model, names: Iterable[str], closing: int) -> tuple[Item, ...]:
        free = (name for name in names if not self._is_taken(name))
        offered = (name for name in free if not self.renamed or seats.can_pass_to(model, self.renamed, name))
        return tuple(Item(name, partial(self._done, name, closing)) for name in offered)

    def _offer_computers(self, model: Model) -> Model:
        def choose(level: PlayerKind, model: Model) -> Model:
            return self.chosen(model.close(2), seats.computer(model, level, self.taken))

        levels = tuple(Item(title, partial(choose, level)) for level, title in seats.LEVEL_TITLES.items())
        return model.open(Choice(_("Computer"), levels))

    def _done(self, name: str, closing: int, model: Model) -> Model:
        player = seats.person(model, name, self.taken)
        if self._is_taken(player.name):
            raise PlayerError(_("{name} is already playing", name=player.name))
        is_respelled = self.renamed and self.renamed.is_same_as(player)
        return self.chosen(model.close(closing), Player(name) if is_respelled else player)

    def _is_taken(self, name: str) -> bool:
        return any(player.key == name.casefold() for player in self.taken)


def open_seating(model: Model) -> Model:
    return model.open(Seating(games.next_players(model), games.next_players(model)))


@dataclass(frozen=True)
class Seating(Menu):
    """A tap seats a name last, or takes it out. It begins with those who are seated."""

    name = "seating"
    holds_typing = True

    seated: tuple[Player, ...]
    known: tuple[Player, ...]
    """Those who were seated or have been added. They keep their places in the list."""

    def title(self, model: Model) -> str:
        return _("Who plays?")

    def items(self, model: Model) -> Sequence[Item]:
        listed = {player.key: player for player in (*self.known, *people.saved_players(model), *self.known)}
        notes = {player.key: f"#{seat}" for seat, player in enumerate(self.seated, 1)}
        names = (
            Item(player.name, partial(self._toggle, player), notes.get(key, ""), other_notes=[f"#{MOST_PLAYERS}"])
            for key, player in listed.items()
        )
        return [Item(_("Start the game"), self._start), Item(_("Add a player"), self._add), *names]

    def _start(self, model: Model) -> Model:
        if not self.seated:
            return model.refuse(_("Nobody yet"), _("Choose names in the order that they sit"))
        return seats.start(model, self.seated)

    def _add(self, model: Model) -> Model:
        if len(self.seated) == MOST_PLAYERS and any(map(is_person, self.seated)):
            raise PlayerError(_("the table is full at {most} players", most=MOST_PLAYERS))
        return model.open(NewPlayer(_("Add a player"), self._welcome, self.seated, offers_saved=False))

    def _welcome(self, model: Model, player: Player) -> Model:
        model, (player,) = people.remember(model, [player])
        seated = self._with(player)
        known = tuple(other for other in self.known if other in seated or not other.is_unnamed)
        return model.swap(Seating(seated, (*known, player)))

    def _toggle(self, player: Player, model: Model) -> Model:
        others = tuple(other for other in self.seated if other.key != player.key)
        return model.swap(replace(self, seated=self._with(player) if others == self.seated else others))

    def _with(self, player: Player) -> tuple[Player, ...]:
        """Seats that only have numbers make way for the first name."""
        is_first_name = is_person(player) and not any(map(is_person, self.seated))
        seated = (*(other for other in self.seated if not (is_first_name and other.is_unnamed)), player)
        check_players(seated, str.casefold)
        return seated
