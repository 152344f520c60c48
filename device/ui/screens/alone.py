"""Playing alone: against the computer, the Challenge, or practice."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from device.state.buttons import BANK, ONE, ROLL, SIX
from device.ui.actions import games, people, seats
from device.ui.content import BACK, Content, Header, Hints, Offer, Row, Words
from device.ui.model import Model
from device.ui.screen import Item, Lights, Screen, lit
from device.ui.screens.line_up import NewPlayer
from device.ui.screens.menu import Choice, Menu, Reading, opens
from farkle import Player, PlayerKind
from farkle.words import _, ngettext, pgettext

_PLAY = (_("Roll=start"), pgettext("start", "Roll=go"))


def open_one_player(model: Model) -> Model:
    """The last line-up's one person keeps their name, and so their place on the ladder."""
    persons = tuple(player for player in model.lineup if not player.kind.is_computer)
    return replace(model, lineup=persons if len(persons) == 1 else people.numbered(1)).open(OnePlayer())


def _who(model: Model) -> Player:
    return model.lineup[0]


class OnePlayer(Menu):
    """It stands in for the start screen, so Roll still starts, and holding 1 still means seven players."""

    name = "one player"
    is_of_the_game = True
    repeats = ()
    holds_ms = (1000,)

    def title(self, model: Model) -> Words:
        return ngettext("{count} player", "{count} players", 1) if _who(model).is_unnamed else _who(model).name

    def items(self, model: Model) -> Sequence[Item]:
        return [
            Item(_("Computer"), opens(Ladder())),
            # Translators: Ten rounds alone, for the highest score.
            Item(_("Challenge"), opens(Challenge())),
            Item(_("Practice"), self.roll),
        ]

    def hold(self, model: Model, index: int, stage: int) -> Model:
        return replace(model, lineup=people.numbered(7)).close()

    def roll(self, model: Model) -> Model:
        return games.begin(model, model.lineup)

    def hints(self, model: Model) -> Hints:
        return (_("Roll=practice"), ""), BACK

    def lights(self, model: Model) -> Lights:
        return lit([*self.by_button(model), ROLL, BANK])


class _Ready(Screen):
    """Roll starts the game that it describes."""

    def heading(self, model: Model) -> tuple[Words, Words]:
        raise NotImplementedError

    def other(self, model: Model) -> Item:
        raise NotImplementedError

    def by_button(self, model: Model) -> Mapping[int, Item]:
        def become(model: Model, player: Player) -> Model:
            model, lineup = people.remember(model, [player])
            return replace(model, lineup=lineup)

        name = Item(_("Change player"), opens(NewPlayer(_("Who plays?"), become, (), offers_computers=False)))
        return {ONE: self.other(model), SIX: name}

    def lights(self, model: Model) -> Lights:
        return lit([ONE, SIX, ROLL, BANK])

    def content(self, model: Model) -> Content:
        corner, title = self.heading(model)
        answers = {button: item.label for button, item in self.by_button(model).items()}
        return Offer(Header(_who(model).name, corner), title, answers, (_PLAY, BACK))


@dataclass(frozen=True)
class Ladder(_Ready):
    name = "ladder"
    is_of_the_game = True

    def heading(self, model: Model) -> tuple[Words, Words]:
        level = model.feats.next_level(_who(model).name)
        title = seats.LEVEL_TITLES[level]
        return _score(model, level), (_("Against {level}", level=title), title)

    def other(self, model: Model) -> Item:
        titles = seats.LEVEL_TITLES.items()
        levels = tuple(Item(title, partial(_play, level), _score(model, level)) for level, title in titles)
        # Translators: Heads the levels of the computer, each with this player's wins and losses against it.
        return Item(_("Other levels"), opens(Choice(_("Won and lost"), levels)))

    def roll(self, model: Model) -> Model:
        return _play(model.feats.next_level(_who(model).name), model)


def _score(model: Model, level: PlayerKind) -> str:
    return "{}-{}".format(*model.feats.against(_who(model).name, level))


def _play(level: PlayerKind, model: Model) -> Model:
    return games.begin(model, [_who(model), seats.computer(model, level, model.lineup)])


class Challenge(_Ready):
    name = "challenge"
    is_of_the_game = True

    def heading(self, model: Model) -> tuple[Words, Words]:
        best = model.feats.best(_who(model).name, "challenge", model.game_number)
        return str(best.score) if best else "", (_("Most in ten rounds"), _("Ten rounds"))

    def other(self, model: Model) -> Item:
        return Item(_("Ten best"), opens(TenBest()))

    def roll(self, model: Model) -> Model:
        return games.begin_challenge(model, _who(model))


def ten_best(model: Model) -> list[Row]:
    best = model.feats.best_challenges
    ranks = (1 + sum(other.score > each.score for other in best) for each in best)
    rows: list[Row] = [
        (_("{rank} {name}", rank=rank, name=each.name), str(each.score)) for rank, each in zip(ranks, best, strict=True)
    ]
    return rows or [(_("No games yet"), "")]


class TenBest(Reading):
    name = "ten best"
    is_of_the_game = True

    def title(self, model: Model) -> Words:
        return _("Ten best")

    def rows(self, model: Model) -> Sequence[Row]:
        return ten_best(model)
