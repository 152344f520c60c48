"""Looks back over a game for each person's costliest decision."""

from itertools import groupby

from farkle.actions import Bank, RealBank, RealRoll, Roll
from farkle.advice import Mistake, Move, Outlook, Situation
from farkle.engine import set_aside, set_aside_real
from farkle.history import History, Step
from farkle.keys import UNIT
from farkle.strategy.advisor import Advisor

_TRIFLING = 0.01
"""Of the chance to win or, for one player, of the points."""


def costliest_decisions(history: History, advisor: Advisor, interim: Advisor | None = None) -> tuple[Mistake, ...]:
    """At most one for each person, in seat order. Someone who played perfectly has none.

    `interim` coached while the rules were being solved. Whoever was coached is not blamed for what it would advise.
    """
    found: list[Mistake] = []
    people = (step for step in history.steps if not step.before.seat.player.kind.is_computer)
    for situation, steps in groupby(people, key=lambda step: Situation.of(step.before)):
        outlook = advisor.best_chance(situation)
        for step in steps:
            mistake = _judge(step, outlook)
            if mistake and interim and step.before.seat.player.wants_advice:
                mistake = mistake if _judge(step, interim.best_chance(situation)) else None
            if mistake:
                found.append(mistake)
    # Chances and points do not compare, and chances matter more.
    worst = {(each.seat, each.member): each for each in sorted(found, key=lambda m: (m.measure == "win", m.cost))}
    return tuple(worst[who] for who in sorted(worst))


def _judge(step: Step, outlook: Outlook) -> Mistake | None:
    game, action = step.before, step.action
    better: Move | None
    if step.after.winning_throw:
        return None
    if isinstance(action, Roll | Bank) and action.keep:
        turn, keep = set_aside(game, action.keep), tuple(sorted(game.turn.dice[position] for position in action.keep))
        better = outlook.best_move(game.turn.throw, game.turn.at_stake, game.turn.kept)
    elif isinstance(action, RealRoll | RealBank):  # the rest of the throw is unknown, so the pick is not judged
        turn, keep = set_aside_real(game, action.faces), action.faces
        better = outlook.decide(len(turn.in_play), turn.at_stake, keep, turn.kept)
    else:
        return None
    if isinstance(action, Roll | RealRoll):
        made = Move(keep, "roll", outlook.roll(len(turn.in_play) or game.rules.dice, turn.at_stake, turn.kept))
    else:
        made = Move(keep, "bank", max(outlook.bank(turn.at_stake, len(turn.in_play)), 0))
    if better is None:
        return None
    cost = better.value - made.value
    if cost <= _TRIFLING * (1 if outlook.measure == "win" else abs(better.value)):
        return None
    if outlook.measure == "points":
        cost = min(UNIT * cost, game.rules.target)  # a certain win is valued above any number of points
    number, member = game.seat.turns + 1, game.seat.thrower
    return Mistake(game.up, number, turn.at_stake, made, better, cost, outlook.measure, outlook.exact, member)
