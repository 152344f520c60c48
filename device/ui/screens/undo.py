"""The offer to take back the last action, or to return to the game before."""

from functools import partial

from device.state.buttons import ONE
from device.state.messages import SaveGame
from device.ui.actions import games, people
from device.ui.model import Model
from device.ui.screen import Item
from device.ui.screens.menu import ask
from device.ui.table import status_words, this_turn
from farkle import (
    PlayerKind,
)
from farkle.words import _

_HOW_TO_BEGIN = {PlayerKind.REAL: _("Enter dice"), PlayerKind.TOTALS: _("Enter a total")}


def can_undo(model: Model) -> bool:
    return _way_back(model) is not None or (model.history is not None and model.history.can_undo)


def undo_hint(model: Model) -> str:
    return _("Bank=undo") if can_undo(model) and not model.is_locked else ""


def undo_by_bank(model: Model) -> Model:
    return model if model.is_locked else offer_undo(model)


def offer_undo(model: Model) -> Model:
    if model.history and model.history.can_undo:
        return ask(model, _("Undo?"), status_words.deed(model.history.steps[-1]), {ONE: Item(_("Yes, undo"), _undo)})
    if previous := _way_back(model):
        game = previous.history.game
        leader = game.seats[game.standings[0]]
        answer = Item(_("Yes, reopen it"), partial(games.go_back, previous=previous))
        detail = _("{name} {score}", name=leader.name, score=leader.score)
        return ask(model, _("Back to last game?"), detail, {ONE: answer})
    if model.history is None:
        return model.refuse(_("Nothing to undo"), "")
    if model.history.steps:
        return model.refuse(_("Nothing to undo"), _("A throw is final"))
    return model.refuse(_("Nothing to undo"), _HOW_TO_BEGIN.get(model.game.seat.player.kind, _("Roll to begin")))


def _way_back(model: Model) -> SaveGame | None:
    """To the game before, while there is nothing in this one to lose."""
    return None if model.entry or (model.history and model.history.steps) else model.previous


def _undo(model: Model) -> Model:
    model = people.undo(model)
    if not any(model.entry):
        return model
    return model if this_turn.enters_totals(model) else model.tell(_("Wrong die?"), _("Hold its number"))
