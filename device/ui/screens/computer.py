"""A computer player's turn, one step at a time, at a pace that a person can follow. Roll skips to its result."""

from dataclasses import replace
from typing import NamedTuple

from device.state.buttons import ROLL
from device.ui.actions import moves
from device.ui.content import Words
from device.ui.model import Model, Positions
from device.ui.screen import Light, Lights
from device.ui.screens.hand_off import HandOff
from device.ui.screens.turn import Throwing, TurnScreen
from device.ui.table import this_turn
from device.ui.table.coach import Coaching
from device.ui.table.status import Stage, Status, stage
from farkle import Bank, Piggyback, opponents
from farkle.advice import Move
from farkle.words import _


class Delays(NamedTuple):
    first_throw_ms: int
    """Time to undo the Bank before."""
    look_ms: int
    next_pick_ms: int
    decision_ms: int


NORMAL, QUICK, SKIPPING = Delays(3000, 1000, 400, 1400), Delays(1500, 300, 80, 500), Delays(0, 0, 0, 0)
RESULT_MS = 1500
AFTER_SKIP_MS = 700
"""Presses are dropped for this long, so that a second try at skipping cannot throw for the next person."""
# Translators: Roll skips the rest of a computer's turn, to its result. The shorter has about 8 letters.
_SKIP = _("Roll=result"), _("Roll=skip")


def _delays(model: Model) -> Delays:
    return SKIPPING if model.skipping else QUICK if model.settings.pace == "quick" else NORMAL


def _skip(model: Model) -> Model:
    return replace(model, skipping=True, lands_ms=0, settled_ms=model.now_ms)


def _is_ready(model: Model) -> bool:
    return this_turn.plan(model.game) is None or this_turn.outlook(model) is not None


def _strategy(model: Model) -> opponents.Strategy:
    return opponents.strategy(model.game.seat.player.kind, this_turn.outlook(model))


class ComputerHandOff(HandOff):
    hint = (*_SKIP, "")

    def roll(self, model: Model) -> Model:
        return _skip(model)

    def deadline_ms(self, model: Model) -> int | None:
        return model.settled_ms + _delays(model).first_throw_ms if _is_ready(model) else None

    def expire(self, model: Model) -> Model:
        if model.game.piggyback and _strategy(model).takes_piggyback(model.game):
            model = moves.play(model, Piggyback())
        return moves.throw(model)


class ComputerThrowing(Throwing):
    def roll(self, model: Model) -> Model:
        return _skip(model)

    def lights(self, model: Model) -> Lights:
        return _with_roll(super().lights(model))


class ComputerTurn(TurnScreen):
    name = "computer"

    def roll(self, model: Model) -> Model:
        return _skip(model)

    def bank(self, model: Model) -> Model:
        return model

    def lights(self, model: Model) -> Lights:
        return _with_roll(super().lights(model))

    def prompt(self, model: Model) -> tuple[Words, Words]:
        return _("Thinking"), _SKIP

    def unfinished(self, model: Model) -> Words:
        return _("Picking")

    def coaching(self, model: Model, now: Status) -> Coaching:
        """Its own decision stands where a person's advice would."""
        if not _is_ready(model):
            return Coaching()
        move, keep = self._move(model)
        return Coaching({"roll": _("Rolls on"), "bank": _("Banks")}[move.action] if model.pick == keep else "")

    def deadline_ms(self, model: Model) -> int | None:
        if not _is_ready(model):
            return None
        delays = _delays(model)
        if model.pick == self._move(model)[1]:
            return model.settled_ms + delays.decision_ms
        return model.settled_ms + (delays.next_pick_ms if model.pick else delays.look_ms)

    def expire(self, model: Model) -> Model:
        move, keep = self._move(model)
        if model.pick != keep and not model.skipping:
            return replace(moves.with_pick(model, keep[: len(model.pick) + 1]), settled_ms=model.now_ms)
        if move.action == "roll":
            return moves.throw(replace(model, pick=keep))
        after = moves.play(model, Bank(keep))
        if not model.skipping or stage(after) is not Stage.HAND_OFF:  # a notice must not cover a result or an offer
            return after
        seat = model.game.seat
        made = _("Banked {points}", points=after.game.seats[model.game.up].score - seat.score)
        after = replace(after, pacing=after.pacing.deaf_until(model.now_ms + AFTER_SKIP_MS))
        return after.tell(seat.player.name, made, for_ms=RESULT_MS)

    def _move(self, model: Model) -> tuple[Move, Positions]:
        move = _strategy(model).move(model.game)
        return move, model.game.turn.positions(move.keep)


def _with_roll(lights: Lights) -> Lights:
    return (*lights[:ROLL], Light.ON, *lights[ROLL + 1 :])
