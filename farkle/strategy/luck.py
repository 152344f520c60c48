"""Tells luck from skill, by what each throw and each decision did to the worth of its turn.

A turn is worth the points that the best play for points would bank from it, on average. Penalties are left out.
"""

from collections.abc import Iterator

from farkle.actions import Bank, Roll
from farkle.advice import Fortune, Outlook
from farkle.game import Banked, Farkled, Turn
from farkle.history import History, Step
from farkle.keys import UNIT
from farkle.strategy.advisor import turn_for_points
from farkle.strategy.turn import turn_solver


def fortunes(history: History) -> tuple[Fortune | None, ...]:
    """For each member of each seat, in order. None for anyone who never threw the console's dice.

    An exact finish makes points a poor measure, and a turn that cannot farkle has no worth. They give None for all.
    """
    found: dict[tuple[int, int], Fortune] = {}
    rules = history.start.rules
    steps = [step for step in history.steps if isinstance(step.action, Roll | Bank)]
    for step in steps if steps and not rules.exact_finish and turn_solver(rules).risks.any() else ():
        game = step.before
        who = game.up, game.seat.thrower
        for part in _parts(step, turn_for_points(rules, game.least_bank(game.up))):
            found[who] = found.get(who, Fortune()).plus(part)
    seats = enumerate(history.game.seats)
    return tuple(found.get((index, member)) for index, seat in seats for member in range(len(seat.members)))


def _parts(step: Step, outlook: Outlook) -> Iterator[Fortune]:
    if isinstance(step.action, Bank):
        banked = sum(event.points for event in step.events if isinstance(event, Banked))
        yield Fortune(cost=_worth(step.before.turn, outlook) - banked, banked=banked)
        return
    thrown = next((event.turn for event in step.events if isinstance(event, Farkled)), step.after.turn)
    if step.after.winning_throw:  # it ends the game, and has no points
        return
    before = UNIT * outlook.roll(len(thrown.in_play), thrown.at_stake, thrown.kept)
    yield Fortune(cost=_worth(step.before.turn, outlook) - before) if step.before.turn.throw else Fortune(before)
    yield Fortune(luck=_worth(thrown, outlook) - before)


def _worth(turn: Turn, outlook: Outlook) -> float:
    """With a throw on the table."""
    move = outlook.best_move(turn.throw, turn.at_stake, turn.kept)
    return UNIT * move.value if move else 0
