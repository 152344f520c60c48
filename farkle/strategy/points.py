"""The strategy that banks the most points per turn."""

from __future__ import annotations

from functools import lru_cache

import numpy as np

from farkle.rules import STEP, Rules
from farkle.scoring import DICE
from farkle.strategy.turn import Floats, turn_solver

_TOLERANCE = 1e-10


def points_per_turn(rules: Rules) -> float:
    """The highest long-run average for a player who has opened, penalties included, piggybacking aside."""
    return STEP * _long_run(rules)[0]


def farkle_value(rules: Rules, farkles: int) -> float:
    """What a farkle costs in steps, after this many in a row: the penalty, or coming closer to it."""
    return _long_run(rules)[1][farkles]


def point_banks(rules: Rules, least: int, beyond: int | None = None) -> Floats:
    """The value of banking each stake when points are all that count, and `least` steps are needed.

    Decisions go on for `beyond` steps above that, or by default for as long as they can matter.
    """
    return _banks(rules, least, least + (beyond or _horizon(rules)))


def _banks(rules: Rules, least: int, depth: int) -> Floats:
    stakes = np.arange(depth + turn_solver(rules).reach, dtype=np.float64)
    return np.where(stakes >= least, stakes, -np.inf)


@lru_cache(maxsize=4)
def _horizon(rules: Rules) -> int:
    """A stake beyond which every risky throw is a loss, and which is too rare to move the average."""
    solver, depth, previous = turn_solver(rules), 256, 0.0
    while True:
        rolls = solver.rolls(_banks(rules, 0, depth)[:, None], np.zeros(1))[..., 0]
        if abs(rolls[0, -1] - previous) < _TOLERANCE * previous and (rolls[-1, solver.risks > 0] < depth - 1).all():
            return depth
        depth, previous = depth * 2, rolls[0, -1]


@lru_cache(maxsize=4)
def _long_run(rules: Rules) -> tuple[float, tuple[float, ...]]:
    """The average, and the value of a farkle after 0, 1 and 2 others, by policy iteration."""
    solver = turn_solver(rules)
    banks = point_banks(rules, rules.turn_minimum // STEP)[:, None]
    if not rules.three_farkles:
        return float(solver.rolls(banks, np.zeros(1))[0, -1, 0]), (0.0, 0.0, 0.0)
    nudge = 1e-4
    farkle = np.array([0.0, 0.0, -rules.three_farkles / STEP])
    for _ in range(50):
        both = solver.rolls(np.repeat(banks, 6, axis=1), np.concatenate([farkle, farkle + nudge]))[0, -1]
        values, risks = both[:3], (both[3:] - both[:3]) / nudge
        # A turn with k farkles behind it is worth the average, plus the cost of having come that far.
        system = np.array([[1, -risks[0], 0], [1, 1, -risks[1]], [1, 0, 1]])
        average, first, second = np.linalg.solve(system, values - risks * [farkle[0], farkle[1], 0])
        moved = abs(first - farkle[0]) + abs(second - farkle[1])
        farkle[:2] = first, second
        if moved < _TOLERANCE:
            break
    return float(average), tuple(map(float, farkle))


@lru_cache(maxsize=4)
def turn_outcomes(rules: Rules) -> Floats:
    """[k]: the chance that a most-points turn banks k steps. Entry 0 is the farkle."""
    solver = turn_solver(rules)
    banks = point_banks(rules, rules.turn_minimum // STEP)
    rolls = solver.rolls(banks[:, None], np.zeros(1))[..., 0]
    rolls = np.concatenate([rolls, np.full((solver.reach, DICE), -np.inf)])
    goes_on = rolls > banks[:, None]
    goes_on[: -solver.reach, -1] |= solver.must_roll
    best = np.where(goes_on, rolls, banks[:, None]).ravel()
    options = np.array([[gain * DICE + dice - 1 for dice, gain in (g.options * DICE)[:DICE]] for g in solver.groups])
    chances = np.array([group.chances for group in solver.groups])
    arrivals = np.zeros_like(rolls)
    arrivals[0, -1], goes_on[0] = 1, True
    for stake in range(len(banks) - solver.reach):
        choices = options + stake * DICE
        chosen = choices[np.arange(len(choices)), best[choices].argmax(axis=1)]
        np.add.at(arrivals.ravel(), chosen, chances @ (arrivals[stake] * goes_on[stake]))
    outcomes: Floats = (arrivals * ~goes_on).sum(axis=1)
    outcomes[0] = 1 - outcomes.sum()
    return outcomes
