"""What the coach says during a turn, and which dice it points at. Anyone who is slow or stuck gets some of it."""

from itertools import chain
from typing import NamedTuple

from device.ui.content import Words, drawn
from device.ui.model import Model, Positions
from device.ui.table import this_turn
from device.ui.table.status import PickState, Status
from farkle import Refusal, best_pick, split
from farkle.advice import Move
from farkle.combinations import spelled
from farkle.dice import Faces
from farkle.engine import check_bank
from farkle.opponents import Advised
from farkle.players import HINTS
from farkle.refusals import BelowMinimum
from farkle.words import _, ngettext

HESITATION_MS = 6000
STUMBLES_BEFORE_HELP = 2


class Coaching(NamedTuple):
    remark: Words = ""
    """A wording may leave out the action, but names the pick unless that has been made."""
    pointers: Positions = ()
    worth: Words = ""
    """Of the advised move, while no pick has been begun that it could be mistaken for."""


def hesitates_from_ms(model: Model) -> int:
    return max(model.settled_ms, model.picked_ms) + HESITATION_MS


def is_lost(model: Model) -> bool:
    """Whether a person needs to be shown which dice score."""
    if model.game.seat.player.kind.is_computer or this_turn.enters_totals(model):
        return False
    is_stuck = model.now_ms >= hesitates_from_ms(model) and not this_turn.picked_turn(model)
    return is_stuck or model.stumbles >= STUMBLES_BEFORE_HELP


def choice(model: Model, now: Status) -> tuple[Words, Words] | None:
    """In two lines, for a person who has a pick that scores, and has not gone on."""
    game, player, turn = model.game, model.game.seat.player, this_turn.picked_turn(model)
    if turn is None or now.pick is not PickState.SCORES or model.now_ms < hesitates_from_ms(model):
        return None
    if player.kind.is_computer or player.wants_advice or this_turn.enters_totals(model):
        return None
    points, count = now.at_stake, now.to_throw
    roll_on = ngettext("Roll {count} die", "Roll {count} dice", count)
    try:
        check_bank(game, turn)
    except BelowMinimum as refusal:
        so_far = _("You have {points} of {least}", points=points, least=refusal.minimum)
        return roll_on, (_("Bank needs {points}", points=refusal.minimum), so_far)
    except Refusal:
        return roll_on, (_("You cannot bank yet"), _("No Bank yet"))
    if now.bank_loses:
        return roll_on, _("Bank loses")
    # Translators: Two lines of one sentence. {dice} is how many dice would be thrown.
    return _("Bank {points},", points=points), (_("or roll {dice} and risk it", dice=count), _("or risk a Roll"))


def coaching(model: Model, now: Status) -> Coaching:
    if now.pick is PickState.WINS:
        return Coaching()
    if model.game.seat.player.coach == HINTS:
        return _hint(model)
    outlook, turn = this_turn.outlook(model), model.game.turn
    if outlook is None:
        return _hint(model) if is_lost(model) else Coaching()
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
    # Translators: the dice that the coach says to keep, as in "Keep all". Otherwise they are drawn.
    dice = _("all") if is_all else drawn(move.keep)
    # Translators: the shortest way to say which dice to keep. {dice} takes up to 10 letters, and this must fit 18.
    only = _("Only {dice}", dice=dice)
    if not set(model.pick) <= set(pointers):
        return _("Keep only {dice}", dice=dice), only
    alone = _("Keep {dice}", dice=dice), only
    if now.bank_loses:  # "then bank" would stand beside "Bank loses"
        return alone
    if move.action == "roll":
        return _("Keep {dice}, then roll", dice=dice), *alone
    return _("Keep {dice}, then bank", dice=dice), *alone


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


def put_back(model: Model, wanted: Positions) -> Words:
    """Empty unless a die that is not wanted has been picked."""
    stray = drawn(model.game.turn.dice[position] for position in model.pick if position not in wanted)
    return stray and (_("Put back {dice}", dice=stray), _("Put these back"))


def _hint(model: Model) -> Coaching:
    game, alike = model.game, model.game.turn.kept.alike
    faces = game.picks[0].faces if game.picks else best_pick(model.entry, game.rules, alike)
    if not faces:
        return Coaching()
    if not this_turn.picked_turn(model) and (stray := put_back(model, _positions(model, faces))):
        return Coaching(stray, _positions(model, faces))
    parts = split(faces, game.rules, alike)
    points = sum(part.points for part in parts)
    # Translators: hints for a learner, as in "three pairs: 1500". The marked dice have an arrow above them.
    marked = _("Marked dice: {points}", points=points), _("Marked: {points}", points=points)
    name = parts[0].name
    if len(parts[0].faces) < 3 or name == spelled(parts[0].faces):  # its name would be digits
        scores = ngettext(
            "{dice} scores {points}", "{dice} score {points}", len(faces), dice=drawn(faces), points=points
        )
        return Coaching((scores, *marked), _positions(model, faces))
    if len(parts) == 1:
        alone = _("{combination}: {points}", combination=name, points=points)
        return Coaching((alone, name), _positions(model, faces))
    # Translators: a hint for a learner, as in "three 4s + more".
    more = _("{combination} + more", combination=name)
    both = _("{combination} + {other}", combination=name, other=drawn(chain(*(part.faces for part in parts[1:]))))
    return Coaching((both, more, *marked), _positions(model, faces))
