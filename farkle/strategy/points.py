"""The strategy that banks the most points per turn."""

from functools import lru_cache

import numpy as np

from farkle.keys import UNIT
from farkle.rules import Rules
from farkle.strategy.turn import Floats, turn_solver

_TOLERANCE = 1e-10
_LONGEST_TURN_UNITS, _LONGEST_TURN_THROWS = 4096, 32
"""Own rows can make a farkle all but impossible. A turn is then cut off once it is past both, at the best pay."""


def points_per_turn(rules: Rules) -> float:
    """The highest long-run average for a player who has opened, penalties included, piggybacking aside."""
    return UNIT * _long_run(rules)[0]


def farkle_value(rules: Rules, farkles: int) -> float:
    """What a farkle costs in units, after this many in a row: the penalty, or coming closer to it."""
    return _long_run(rules)[1][farkles]


def point_banks(rules: Rules, least: int, depth: int) -> Floats:
    """The value of banking each stake when points are all that count, with `depth` stakes to decide."""
    stakes = np.arange(depth + turn_solver(rules).reach, dtype=np.float64)
    return np.where(stakes >= least, stakes, -np.inf)[:, None, None]


@lru_cache(maxsize=4)
def horizon(rules: Rules) -> int:
    """A stake beyond which every risky throw is a loss, and which is too rare to move the average."""
    solver, depth, previous = turn_solver(rules), 256, 0.0
    if not solver.risks.any():  # own rows make every die score, so a turn has to be stopped somewhere
        return rules.target // UNIT
    while depth < max(_LONGEST_TURN_UNITS, _LONGEST_TURN_THROWS * solver.reach):
        rolls = solver.rolls(point_banks(rules, 0, depth), np.zeros(1))[..., 0]
        if abs(rolls[0, -1] - previous) < _TOLERANCE * previous and (rolls[-1, solver.risks > 0] < depth - 1).all():
            return depth
        depth, previous = depth * 2, rolls[0, -1]
    return depth


def _turn_banks(rules: Rules, opened: bool, least: int = 0) -> Floats:
    least = max(least, rules.least_bank(opened) // UNIT)
    return point_banks(rules, least, least + horizon(rules))


@lru_cache(maxsize=4)
def roll_points(rules: Rules) -> Floats:
    """[stake, dice - 1]: the units that rolling banks on average, penalties aside."""
    return turn_solver(rules).rolls(_turn_banks(rules, opened=True), np.zeros(1))[..., 0]


def usual_penalty(rules: Rules) -> float:
    """In units. One that stops at zero takes no more than a score of halfway through the game."""
    if not rules.stop_at_zero:
        return rules.three_farkles / UNIT
    final_score = rules.rounds * float(roll_points(rules)[0, -1]) if rules.rounds else rules.target / UNIT
    return min(rules.three_farkles / UNIT, final_score / 2)


@lru_cache(maxsize=4)
def _long_run(rules: Rules) -> tuple[float, tuple[float, ...]]:
    """The average, and the value of a farkle after 0, 1 and 2 others, by policy iteration."""
    if not rules.three_farkles:
        return float(roll_points(rules)[0, -1]), (0.0, 0.0, 0.0)
    solver, banks = turn_solver(rules), _turn_banks(rules, opened=True)
    nudge = 1e-4
    farkle = np.array([0.0, 0.0, -usual_penalty(rules)])
    for _ in range(50):
        both = solver.rolls(banks, np.concatenate([farkle, farkle + nudge]))[0, -1]
        values, risks = both[:3], (both[3:] - both[:3]) / nudge
        # A turn with k farkles behind it is worth the average, plus the cost of having come that far.
        system = np.array([[1, -risks[0], 0], [1, 1, -risks[1]], [1, 0, 1]])
        average, first, second = np.linalg.solve(system, values - risks * [farkle[0], farkle[1], 0])
        moved = abs(first - farkle[0]) + abs(second - farkle[1])
        farkle[:2] = first, second
        if moved < 1e-7:
            break
    return float(average), tuple(map(float, farkle))


def turn_outcomes(rules: Rules, opened: bool, least: int) -> Floats:
    """[farkles in a row, k]: the chance that a turn for `least` units or more banks k. Entry 0 is the farkle."""
    farkle = np.array(_long_run(rules)[1][: 3 if rules.three_farkles else 1])
    outcomes = turn_solver(rules).outcomes(_turn_banks(rules, opened, least), farkle).T
    banked = outcomes[:, 1:].sum(axis=0).cumsum()
    return outcomes[:, : 2 + np.searchsorted(banked, banked[-1] * (1 - 1e-6))]
