"""A turn with real dice, where a die button enters a face."""

from __future__ import annotations

from dataclasses import replace

from device.ui import moves, table
from device.ui.explain import refused
from device.ui.model import Model
from device.ui.screens.hand_off import HandOff
from device.ui.screens.menu import Item, ask
from device.ui.screens.turn import TurnScreen
from farkle import NO_SCORE, RealBank, RealFarkle, RealRoll, Refusal, TooManyDice
from farkle.advice import Move
from farkle.scoring import DICE


class RealHandOff(HandOff):
    hint = "Enter dice"

    def die(self, model: Model, index: int) -> Model:
        return _enter(model, index + 1)

    def roll(self, model: Model) -> Model:
        return _ask_what_happened(model)


class RealTurn(TurnScreen):
    verb = "Throw"

    def die(self, model: Model, index: int) -> Model:
        return _enter(model, index + 1)

    def hold(self, model: Model, index: int) -> Model:
        return moves.with_pick(replace(model, notice=None, declined=True), ())

    def roll(self, model: Model) -> Model:
        return moves.play(model, RealRoll(model.pick)) if model.pick else _ask_what_happened(model)

    def bank(self, model: Model) -> Model:
        return moves.play(model, RealBank(model.pick)) if model.pick else _ask_what_happened(model)

    def prompt(self, model: Model) -> tuple[str, str]:
        return f"Throw {len(model.game.turn.in_play)}", "and enter"

    def advice(self, model: Model) -> Move | None:
        outlook, turn = table.outlook(model), table.picked_turn(model)
        return outlook.decide(len(turn.in_play), turn.at_stake) if outlook and turn else None


def _enter(model: Model, face: int) -> Model:
    left = len(model.game.turn.in_play)
    if len(model.pick) == left:
        raise TooManyDice(left)
    return moves.with_pick(model, (*model.pick, face))


def _ask_what_happened(model: Model) -> Model:
    game = model.game
    if game.rules.no_score and not game.turn.banked:
        first = Item(f"Bonus {game.rules.no_score}", lambda model: moves.play(model, RealRoll(NO_SCORE)))
    else:
        first = Item("Farkle", lambda model: moves.play(model, RealFarkle()))
    answers = {0: first}
    if (index := moves.last_real_roll(model)) is not None:
        answers[DICE - 1] = Item("Did not throw", lambda model: _bank_instead(model, index))
    return ask(model, "Nothing scored?", game.seat.name, answers)


def _bank_instead(model: Model, roll_index: int) -> Model:
    model = moves.undo_real_roll(model, roll_index)
    try:
        return moves.play(model, RealBank(model.pick))
    except Refusal as refusal:  # the Roll stays undone: the player did not throw
        return refused(model, refusal)
