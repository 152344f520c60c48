"""The one dynamic programme behind every strategy: the value of rolling, at each stake of one turn."""

from __future__ import annotations

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from farkle.rules import STEP, Rules
from farkle.scoring import DICE, farkle_risk, picks, throws

Floats = NDArray[np.float64]


class Group(NamedTuple):
    """The throws that offer one set of choices."""

    options: tuple[tuple[int, int], ...]
    """(dice to throw next, steps gained). Six dice next means hot dice."""
    chances: tuple[float, ...]
    """Of throwing into this group with 1 to 6 dice."""


def _groups(rules: Rules) -> list[Group]:
    """Groups with the most options first. For each number of dice kept, only the best-paying pick counts."""
    chances: dict[tuple[tuple[int, int], ...], list[float]] = defaultdict(lambda: [0.0] * DICE)
    for count in range(1, DICE + 1):
        for faces, ways in throws(count):
            best = {count - len(keep) or DICE: points // STEP for keep, points in reversed(picks(faces, rules))}
            if best:
                chances[tuple(sorted(best.items()))][count - 1] += ways / 6**count
    return sorted((Group(options, tuple(row)) for options, row in chances.items()), key=lambda g: -len(g.options))


class TurnSolver:
    """Solves many turns at once, one in each column."""

    def __init__(self, rules: Rules) -> None:
        self.must_roll = rules.must_roll_hot_dice
        self.groups = _groups(rules)
        self.risks = np.array([farkle_risk(count, rules) for count in range(1, DICE + 1)])
        self.reach = max(gain for group in self.groups for _, gain in group.options)
        """The most steps that one throw can gain."""
        # Every group's first option, then the second of those that have one, and so on. One gather
        # then fetches all that a stake needs, and each further rank is a maximum over two slices.
        ranks = [[g.options[rank] for g in self.groups if rank < len(g.options)] for rank in range(DICE)]
        self._sizes = [len(rank) for rank in ranks if rank]
        self._rows = np.array([gain * DICE + dice - 1 for rank in ranks for dice, gain in rank])
        # The farkle rides in the same product as one more group.
        self._weights = np.column_stack([self.risks, np.array([group.chances for group in self.groups]).T])
        forced = sum(g.chances[-1] for g in self.groups if all(dice == DICE for dice, _ in g.options))
        self._forced_risk = self.risks[-1] / (1 - forced)

    def rolls(self, banks: Floats, farkle: Floats) -> Floats:
        """The value of rolling, as [stake, dice - 1, column].

        `banks[stake, column]` is the value of banking, minus infinity where that is not allowed, and
        `farkle[column]` that of a farkle. The last `reach` stakes of `banks` are taken as banked
        without a decision, so the result is that much shorter.
        """
        rolls = np.empty((len(banks) - self.reach, DICE, len(farkle)))
        self.sweep(self.workspace(banks, farkle), banks, farkle, len(rolls), rolls)
        return rolls

    def workspace(self, banks: Floats, farkle: Floats) -> Floats:
        """Room for the value of the better of roll and bank, with the undecided stakes filled in."""
        best = np.empty((len(banks), DICE, len(farkle)))
        tail = banks[-self.reach :]
        best[-self.reach :] = tail[:, None]
        if self.must_roll:
            best[-self.reach :, -1] += self._forced_risk * (farkle - tail)
        return best

    def sweep(self, best: Floats, banks: Floats, farkle: Floats, depth: int, rolls: Floats | None = None) -> Floats:
        """Recompute `best` for the stakes below `depth`. Returns the value of starting the turn."""
        width = len(farkle)
        gathered = np.empty((1 + len(self._rows), width))
        gathered[0] = farkle
        fetched, outcomes = gathered[1:], gathered[: 1 + self._sizes[0]]
        starts = np.cumsum(self._sizes)
        pairs = [
            (fetched[:size], fetched[start : start + size])
            for start, size in zip(starts, self._sizes[1:], strict=False)
        ]
        flat, value = best.reshape(-1, width), np.empty((DICE, width))
        rows, weights, maximum, dot = self._rows, self._weights, np.maximum, np.dot
        for stake in range(depth - 1, -1, -1):
            flat[stake * DICE :].take(rows, 0, fetched, "clip")  # the default mode copies through a buffer
            for leading, rival in pairs:
                maximum(leading, rival, out=leading)
            dot(weights, outcomes, value)
            maximum(value, banks[stake], out=best[stake])
            if self.must_roll:
                best[stake, -1] = value[-1]
            if rolls is not None:
                rolls[stake] = value
        start: Floats = value[-1]
        return start


@lru_cache(maxsize=4)
def turn_solver(rules: Rules) -> TurnSolver:
    return TurnSolver(rules)


@lru_cache(maxsize=4)
def reach_chances(rules: Rules) -> Floats:
    """[k]: the best chance of banking at least k steps in one turn. The last entry stands for all beyond."""
    solver = turn_solver(rules)
    goal = rules.target // STEP + 400
    banks = np.where(np.arange(goal + 1 + solver.reach) >= goal, 1.0, -np.inf)[:, None]
    # Only the distance to the goal matters, so one turn holds the answer for every k.
    return np.append(solver.rolls(banks, np.zeros(1))[::-1, -1, 0], 0.0)


def holds_off(rules: Rules, leads: NDArray[np.int64], opened: bool) -> Floats:
    """The chance that each lead, in steps, survives one rival's last turn."""
    needed = np.maximum(leads + 1, rules.least_bank(opened) // STEP)
    return 1 - reach_chances(rules).take(needed, mode="clip")
