"""What the coach says during a turn, and which dice it points at."""

from typing import NamedTuple

from device.ui.content import Words
from device.ui.model import Model, Positions
from device.ui.table import this_turn
from device.ui.table.status import PickState, Status
from farkle import best_pick, split
from farkle.advice import Move
from farkle.dice import Faces
from farkle.opponents import Advised
from farkle.players import HINTS
from farkle.words import _


class Coaching(NamedTuple):
    remark: Words = ""
    """A wording may leave out the action, but names the pick unless that has been made."""
    pointers: Positions = ()
    worth: Words = ""
    """Of the advised move, while no pick has been begun that it could be mistaken for."""


def coaching(model: Model, now: Status) -> Coaching:
    if now.pick is PickState.WINS:
        return Coaching()
    if model.game.seat.player.coach == HINTS:
        return _hint(model)
    outlook, turn = this_turn.outlook(model), model.game.turn
    if outlook is None:
        return Coaching()
    if this_turn.has_real_dice(model):  # the rest of the throw is unknown, so the pick is not judged
        picked = this_turn.picked_turn(model)
        move = picked and outlook.decide(len(picked.in_play), picked.at_stake, kept=picked.kept)
        return Coaching(_now(move, outlook.exact) if move else "")
    move = outlook.best_move(turn.throw, turn.at_stake, turn.kept)
    if move is None:
        return Coaching()
    pointers = _positions(model, move.keep)
    if set(pointers) == set(model.pick):
        return Coaching(_now(move, outlook.exact), pointers)
    return Coaching(_keep(model, now, move, pointers), pointers, "" if model.pick else _worth(move, outlook.exact))


def takes_piggyback(model: Model) -> bool | None:
    """None without advice."""
    outlook = this_turn.outlook(model)
    return None if outlook is None else Advised(outlook).takes_piggyback(model.game)


def _positions(model: Model, faces: Faces) -> Positions:
    """Of equal dice, those already picked come first."""
    turn = model.game.turn
    return turn.positions(faces, among=sorted(turn.in_play, key=lambda position: position not in model.pick))


def _keep(model: Model, now: Status, move: Move, pointers: Positions) -> Words:
    is_all = len(move.keep) == len(model.game.turn.throw) > 1
    # Translators: the dice that the coach says to keep, as in "Keep all". Otherwise they are digits, as in "Keep 1 5".
    dice = _("all") if is_all else " ".join(map(str, move.keep))  # run together, they would read as points
    if not set(model.pick) <= set(pointers):
        # Translators: too many dice are picked. {dice} takes up to 9 letters; the shorter wording must fit 18.
        return _("Keep only {dice}", dice=dice), _("Only {dice}", dice=dice)
    # Translators: {dice} takes up to 9 letters, or is "all". This must fit 18 letters.
    alone = _("Keep {dice}", dice=dice)
    if now.bank_loses:  # "then bank" would stand beside "Bank loses"
        return alone
    if move.action == "roll":
        return _("Keep {dice}, then roll", dice=dice), alone
    return _("Keep {dice}, then bank", dice=dice), alone


def _now(move: Move, exact: bool) -> Words:
    percent = this_turn.percent(move.value)
    if move.action == "roll" and exact:
        # Translators: the coach's advice once the right dice are picked. {percent} is the chance of winning the game.
        full, short = _("Now roll: {percent} to win", percent=percent), _("Roll: {percent} to win", percent=percent)
        return full, short, _("Now roll")
    if exact:
        full, short = _("Now bank: {percent} to win", percent=percent), _("Bank: {percent} to win", percent=percent)
        return full, short, _("Now bank")
    if move.action == "roll":
        # Translators: the coach's advice rests on an estimate. The shorter wording must fit 18 letters.
        return _("Now roll (estimate)"), _("Roll (estimate)")
    return _("Now bank (estimate)"), _("Bank (estimate)")


def _worth(move: Move, exact: bool) -> Words:
    percent = this_turn.percent(move.value)
    # Translators: these stand beside the points at stake, above the coach's advice. About 10 letters.
    return (_("{percent} to win", percent=percent), _("win {percent}", percent=percent)) if exact else _("Estimate")


def _hint(model: Model) -> Coaching:
    game, alike = model.game, model.game.turn.kept.alike
    faces = game.picks[0].faces if game.picks else best_pick(model.entry, game.rules, alike)
    if not faces:
        return Coaching()
    parts = split(faces, game.rules, alike)
    points = sum(part.points for part in parts)
    # Translators: hints for a learner, as in "three pairs: 1500". The marked dice have an arrow above them.
    marked = _("Marked dice: {points}", points=points), _("Marked: {points}", points=points)
    if len(parts[0].faces) == 1 < len(parts):
        return Coaching(marked, _positions(model, faces))
    name = parts[0].name
    if len(parts) == 1:
        alone = _("{combination}: {points}", combination=name, points=points)
        return Coaching((alone, name), _positions(model, faces))
    # Translators: a hint for a learner, as in "three 4s + more".
    more = _("{combination} + more", combination=name)
    both = (_("{combination} + {other}", combination=name, other=parts[1].name),) if len(parts) == 2 else ()
    return Coaching((*both, more, *marked), _positions(model, faces))
