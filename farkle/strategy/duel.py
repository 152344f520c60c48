"""Exact chances of winning a two-player game.

Only W[mine, theirs], the mover's chance at the start of a turn, is kept. A bank raises the sum of the
scores, so the table is filled in order of falling sum, a whole diagonal at once. A farkle keeps the sum,
and ties W[i, j] to W[j, i]; a secant iteration settles each such pair.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from farkle.keys import UNIT, RulesError
from farkle.rules import CLASSIC, Rules
from farkle.strategy.turn import Floats, holds_off, reach_chances, turn_solver

HIGHEST_TARGET = 20_000
WinTable = NDArray[np.float32]

_TOLERANCE = 1e-7
"""The error allowed in one entry from each of: stopping the iteration, and cutting a turn short."""
_NOT_TABLED = ("three_farkles", "stop_at_zero", "piggyback", "ties", "knock_back", "outright_win", "defend_lead")


def duel_rules(rules: Rules) -> Rules | None:
    """The rules whose table serves these: the same, less what the table cannot hold. None if no table does."""
    if rules.target > HIGHEST_TARGET or rules.rounds or rules.exact_finish or rules.equal_turns:
        return None
    return replace(rules, **{key: getattr(CLASSIC, key) for key in _NOT_TABLED})


def decided_stakes(rules: Rules, mine: int, theirs: int, negligible: float, from_start: bool) -> int:
    """How many stakes of a turn need a decision. Above them, banking is right to within `negligible`.

    Under a final round it can pay to roll on past the target. The most to be gained is the rival's chance
    of catching up; `from_start` also counts how seldom a turn gets that far.
    """
    depth = max(rules.target // UNIT - mine, rules.least_bank(mine > 0) // UNIT)
    if rules.final_round:
        reach = reach_chances(rules)
        stakes = np.arange(depth, depth + len(reach))
        gain = reach.take(mine + stakes - theirs, mode="clip") * (reach.take(stakes, mode="clip") if from_start else 1)
        depth = int(stakes[np.argmax(gain < negligible)])
    return depth


def _closing_values(rules: Rules, theirs: int, totals: NDArray[np.int64]) -> Floats:
    """The chance of winning by banking to each total, at or above the target."""
    return holds_off(rules, totals - theirs, theirs > 0) if rules.final_round else np.ones(len(totals))


def solve_duel(rules: Rules, progress: Callable[[float], object] = lambda done: None) -> WinTable:
    """W[mine // 50, theirs // 50]. A score of 0 means not opened. `progress` is told the share that is done."""
    if duel_rules(rules) != rules:
        raise RulesError(
            f"exact win chances need a target of at most {HIGHEST_TARGET:,}, and no {', '.join(_NOT_TABLED)}, "
            "rounds, exact_finish or equal_turns"
        )
    size = rules.target // UNIT
    solver = turn_solver(rules)
    totals = np.arange(size, size + decided_stakes(rules, 0, size - 1, _TOLERANCE, False) + solver.reach + 1)
    # after[theirs, total]: the chance of whoever ends a turn on that total. Below the target it is 1 - W.
    after = np.array(
        [np.append(np.full(size, np.nan), _closing_values(rules, theirs, totals)) for theirs in range(size)]
    )
    slopes = np.full(size, 0.3)
    for total in range(2 * size - 2, -1, -1):
        mine = np.arange(max(0, total - size + 1), min(total, size - 1) + 1)
        theirs = total - mine
        depth = decided_stakes(rules, int(mine[0]), int(theirs[0]), _TOLERANCE, True)
        banks = np.ascontiguousarray(sliding_window_view(after, depth + solver.reach, axis=1)[theirs, mine].T)
        banks[: max(1, rules.turn_minimum // UNIT)] = -np.inf
        if mine[0] == 0:
            banks[: rules.opening // UNIT, 0] = -np.inf
        wins, slopes[mine] = _settle(
            rules, banks[:, None], _guess(after, mine, theirs), slopes[np.minimum(mine + 1, size - 1)]
        )
        after[mine, theirs] = 1 - wins
        progress(1 - total / (2 * size - 2))
    return np.asarray(1 - after[:, :size], dtype=np.float32)


def _guess(after: Floats, mine: NDArray[np.int64], theirs: NDArray[np.int64]) -> Floats:
    """The value of a farkle, extrapolated from solved neighbours. The nearer it is, the less is swept again."""
    last = len(after) - 1

    def solved(up: int, across: int) -> Floats:
        values: Floats = after[np.minimum(theirs + across, last), np.minimum(mine + up, last)]
        return values

    plane = solved(1, 0) + solved(0, 1) - solved(1, 1)
    bend = solved(1, 1) - solved(2, 1) - solved(1, 2) + solved(2, 2)
    # On the table's edge some neighbours are the entry itself, and so not a number yet.
    guess = np.where(np.isnan(plane + bend), np.fmax(solved(1, 0), solved(0, 1)), plane + bend)
    return np.asarray(np.clip(np.nan_to_num(guess, nan=0.5), 0, 1))


def _settle(rules: Rules, banks: Floats, farkle: Floats, slopes: Floats) -> tuple[Floats, Floats]:
    """One diagonal's chances, and how each varies with the value of its farkle. Column c pairs with -1 - c."""
    solver, reach = turn_solver(rules), reach_chances(rules)
    depth = len(banks) - solver.reach
    best, swept_with = solver.workspace(banks, farkle), farkle
    wins = solver.sweep(best, banks, farkle, depth)
    for _ in range(100):
        # With both turns taken as straight lines in their farkle values, the pair solves directly.
        bases = wins - slopes * farkle
        settled = (bases + slopes * (1 - bases[::-1] - slopes[::-1])) / (1 - slopes * slopes[::-1])
        better = np.clip(1 - settled[::-1], 0, 1)
        moves = better - farkle
        if np.abs(moves).max() < _TOLERANCE * 10:
            break
        # High stakes are seldom reached, so their values may rest on a slightly stale farkle value.
        drift = np.abs(better - swept_with).max()
        stale = min(depth, 1 + int(np.argmax(reach * drift < _TOLERANCE)))
        if stale == depth:
            best, swept_with = solver.workspace(banks, better), better
        previous, farkle = wins, better
        wins = solver.sweep(best, banks, farkle, stale)
        moved = np.abs(moves) > _TOLERANCE * 10
        slopes = np.where(moved, np.clip((wins - previous) / np.where(moved, moves, 1), 0, 1 - 1e-12), slopes)
    return np.clip(settled, 0, 1), slopes
