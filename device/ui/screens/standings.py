"""The scores of the game on the table."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from device.state.buttons import BANK, DIE_BUTTONS, ROLL
from device.ui.actions import moves
from device.ui.content import BACK, MENU, Hints, Row, Words
from device.ui.model import Model
from device.ui.screen import Lights, Screen, lit
from device.ui.screens.menu import Reading
from farkle import Game
from farkle.seat import Presence
from farkle.words import _


def standings(game: Game) -> list[Row]:
    rows: list[Row] = []
    for index in game.standings:
        seat = game.seats[index]
        name = _("({name})", name=seat.name) if seat.presence is Presence.SITTING_OUT else seat.name
        labels: Words = _("{rank} {name}", rank=game.rank(index), name=name), name
        if seat.head_start:
            # Translators: the points are this player's head start.
            labels = tuple(_("{name} +{points}", name=label, points=seat.head_start) for label in labels)
        rows.append((labels, str(seat.score)))
    if game.in_final_round:
        for index in filter(game.needs, (game.up, *game.waiting)):
            # Translators: the points that this player needs follow.
            rows.append((_("{name} needs", name=game.seats[index].name), str(game.needs(index))))
    return rows


class Standings(Reading):
    name = "scores"

    def title(self, model: Model) -> str:
        return _("Scores")

    def rows(self, model: Model) -> Sequence[Row]:
        return standings(model.game)


@dataclass(frozen=True, kw_only=True)
class Glance(Standings):
    """From a hand-off, where Roll still throws. So its pages turn by themselves, and then it goes away."""

    FOR_MS: ClassVar[int] = 6000
    is_of_the_game = True
    repeats: ClassVar[Collection[int]] = ()

    until_ms: int

    def die(self, model: Model, index: int) -> Model:
        return self.expire(model)

    def roll(self, model: Model) -> Model:
        return model.close() if model.game.seat.player.kind.is_computer else moves.throw(model.close())

    def deadline_ms(self, model: Model) -> int:
        return self.until_ms

    def expire(self, model: Model) -> Model:
        later = replace(self, page=self.page + 1, until_ms=model.now_ms + self.FOR_MS)
        return model.swap(later) if later.page < self.pages(model) else model.close()

    def hints(self, model: Model) -> Hints:
        return (BACK,)

    def lights(self, model: Model) -> Lights:
        return lit([ROLL, BANK])


@dataclass(frozen=True, kw_only=True)
class HeldGlance(Glance):
    """For a hand-off at which every button enters something. They still do."""

    FOR_MS = 4000
    repeats = DIE_BUTTONS

    under: Screen

    def press(self, model: Model, button: int) -> Model:
        return self.under.press(model.close(), button)

    def hints(self, model: Model) -> Hints:
        return (MENU,)

    def lights(self, model: Model) -> Lights:
        return self.under.lights(model)
