"""The offer to take back the last action."""

from __future__ import annotations

from device.ui import moves
from device.ui.canvas import first_fit
from device.ui.model import Model
from device.ui.screens.menu import Item, ask
from farkle import Banked, Join, Piggyback, RealFarkle, RealRoll, SetPlayer, SetPresence
from farkle.history import Step


def offer_undo(model: Model) -> Model:
    if not model.log.can_undo:
        return model.refuse("Nothing to undo", "A throw is final" if model.log.steps else "Roll to begin")
    name, what = _describe(model.log.steps[-1])
    return ask(model, "Undo?", first_fit(f"{name} {what}", what.capitalize()), {0: Item("Yes, undo", moves.undo)})


def _describe(step: Step) -> tuple[str, str]:
    mover = step.before.seat.name
    match step.action:
        case Join(player):
            return player.name, "joined"
        case SetPresence(seat, presence):
            return step.before.seats[seat].name, {"playing": "came back", "sitting out": "sat out", "left": "left"}[
                presence
            ]
        case SetPlayer(seat):
            return step.before.seats[seat].name, "changed"
        case RealFarkle():
            return mover, "farkled"
        case RealRoll():
            return mover, "rolled on"
        case Piggyback():
            return mover, "piggybacked"
    return mover, f"banked {sum(event.points for event in step.events if isinstance(event, Banked))}"
