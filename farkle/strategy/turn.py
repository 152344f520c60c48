"""The one dynamic programme behind every strategy: the value of rolling, at each stake of one turn."""

from collections import Counter, defaultdict
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from farkle.dice import FACES, throws
from farkle.kept import NOTHING_KEPT, Kept
from farkle.keys import MOST_POINTS, UNIT
from farkle.rules import Rules
from farkle.scoring import picks

Floats = NDArray[np.float64]
Units = NDArray[np.int64]
_MOST_FORCED_THROWS = 10_000

Options = tuple[tuple[int, int], ...]
"""(place to throw from next, units gained)"""


class Throws(NamedTuple):
    """Every throw of a turn, grouped by the choices that it offers."""

    places: dict[tuple[int, Kept], int]
    """Each number of dice to throw, with what is kept. First come one die, two and so on, with nothing kept."""
    groups: list[Options]
    """Those with the most options first."""
    chances: Floats
    """[place, 1 + group], where 0 is the farkle."""


def _throws(rules: Rules, every_pick: bool) -> Throws:
    """As a rule, only the best-paying pick that leads to each place counts. An outright win is an ordinary throw."""
    found = [(count, NOTHING_KEPT) for count in range(1, rules.dice + 1)]
    places = {hand: place for place, hand in enumerate(found)}
    ways_into: dict[Options, Counter[int]] = defaultdict(Counter, {(): Counter()})
    for place, (count, kept) in enumerate(found):  # the list grows as picks lead to new places
        for faces, ways in throws(count):
            offered = []
            for keep, points in picks(faces, rules, kept.alike):
                left = count - len(keep)
                if (hand := (left or rules.dice, kept.after(keep, left, rules))) not in places:
                    places[hand] = len(found)
                    found.append(hand)
                offered.append((places[hand], points // UNIT))
            ways_into[tuple(sorted(set(offered) if every_pick else dict(reversed(offered)).items()))][place] += ways
    groups = sorted(filter(None, ways_into), key=len, reverse=True)
    chances = [
        [ways_into[group][place] / len(FACES) ** count for group in ((), *groups)]
        for (count, _), place in places.items()
    ]
    return Throws(places, groups, np.array(chances))


class TurnSolver:
    """Solves many turns at once, one in each column.

    `banks[stake, dice - 1, column]` is the value of banking with that many dice to throw next, and minus infinity where
    that is not allowed. The middle axis may have length 1, or an entry for each place. `farkle[column]` is the value of
    a farkle. The last `reach` stakes are banked as soon as the rules allow.
    """

    def __init__(self, rules: Rules, exact_finish: bool) -> None:
        self.dice = rules.dice
        self.places, self.groups, self._weights = _throws(rules, every_pick=exact_finish)
        self.must_roll = [
            place
            for (count, kept), place in self.places.items()
            if kept.unconfirmed or (rules.must_roll_hot_dice and count == self.dice)
        ]
        self._barred = [] if exact_finish else self.must_roll  # `with_finish` bars those Banks itself
        self._bank_rows = np.array([count - 1 for count, _ in self.places])
        self.risks = self._weights[: self.dice, 0]
        self.reach = max(gain for group in self.groups for _, gain in group)
        """The most units that one throw can gain."""
        # Every group's first option, then the second of those that have one, and so on. One gather
        # then fetches all that a stake needs, and each further rank is a maximum over two slices.
        rows = [[gain * len(self.places) + place for place, gain in group] for group in self.groups]
        ranks = [[row[rank] for row in rows if rank < len(row)] for rank in range(len(rows[0]))]
        self._sizes = [len(rank) for rank in ranks]
        self._rows = np.concatenate(ranks)
        self._padded_rows = np.array([np.resize(row, len(ranks)) for row in rows])
        self._forced_risks = self._risks_before_a_bank()[self._barred, None]

    def _risks_before_a_bank(self) -> Floats:
        """[place]: the least chance of a farkle on the way to a place that allows a Bank."""
        risks, options = np.zeros(len(self.places)), self._padded_rows % len(self.places)
        for _ in range(_MOST_FORCED_THROWS):
            longer = self._weights[self._barred] @ np.append(1, risks[options].min(axis=1))
            if np.array_equal(longer, risks[self._barred]):
                break
            risks[self._barred] = longer
        return risks

    def by_place(self, banks: Floats) -> Floats:
        """With an entry for each place, on the last axis but one, unless one entry stands for all."""
        return banks if banks.shape[-2] in (1, len(self.places)) else banks.take(self._bank_rows, axis=-2)

    def rolls(self, banks: Floats, farkle: Floats) -> Floats:
        """The value of rolling, as [stake, dice - 1, column], for the stakes that have a decision."""
        return self.all_rolls(banks, farkle)[:, : self.dice]

    def all_rolls(self, banks: Floats, farkle: Floats) -> Floats:
        """As `rolls`, but for every place."""
        rolls = np.empty((len(banks) - self.reach, len(self.places), len(farkle)))
        self.sweep(self.workspace(banks, farkle), banks, farkle, len(rolls), rolls)
        return rolls

    def outcomes(self, banks: Floats, farkle: Floats) -> Floats:
        """[stake, column]: the chance that the best play banks so much. Stake 0 is the farkle."""
        best, depth, columns = self.workspace(banks, farkle), len(banks) - self.reach, np.arange(len(farkle))
        rolls = np.full(best.shape, -np.inf)
        self.sweep(best, banks, farkle, depth, rolls)
        goes_on = rolls >= best
        arrivals = np.zeros(best.shape)
        arrivals[0, self.dice - 1], goes_on[0] = 1, True
        groups = np.arange(len(self.groups))[:, None]
        for stake in range(depth):
            rolling = arrivals[stake] * goes_on[stake]
            if rolling.max() > 1e-12:
                choices = self._padded_rows + stake * len(self.places)
                chosen = choices[groups, best.reshape(-1, len(columns))[choices].argmax(axis=1)]
                np.add.at(arrivals.reshape(-1, len(columns)), (chosen, columns), self._weights[:, 1:].T @ rolling)
        outcomes: Floats = (arrivals * ~goes_on).sum(axis=1)
        outcomes[0] = 1 - outcomes.sum(axis=0)
        return outcomes

    def workspace(self, banks: Floats, farkle: Floats) -> Floats:
        """Room for the value of the better of roll and bank, with the undecided stakes filled in."""
        best = np.empty((len(banks), len(self.places), len(farkle)))
        tail = best[-self.reach :]
        tail[:] = self.by_place(banks[-self.reach :])
        tail[:, self._barred] += self._forced_risks * (farkle - tail[:, self._barred])
        return best

    def sweep(self, best: Floats, banks: Floats, farkle: Floats, depth: int, rolls: Floats | None = None) -> Floats:
        """Recompute `best` for the stakes below `depth`. Returns the value of starting the turn."""
        width, places, barred = len(farkle), len(self.places), self._barred
        gathered = np.empty((1 + len(self._rows), width))
        gathered[0] = farkle
        fetched, outcomes = gathered[1:], gathered[: 1 + self._sizes[0]]
        starts = np.cumsum(self._sizes)
        pairs = [
            (fetched[:size], fetched[start : start + size])
            for start, size in zip(starts, self._sizes[1:], strict=False)
        ]
        flat, value = best.reshape(-1, width), np.empty((places, width))
        banks = self.by_place(banks)
        rows, weights, maximum, dot = self._rows, self._weights, np.maximum, np.dot
        for stake in range(depth - 1, -1, -1):
            flat[stake * places :].take(rows, 0, fetched, "clip")  # the default mode copies through a buffer
            for leading, rival in pairs:
                maximum(leading, rival, out=leading)
            dot(weights, outcomes, value)
            maximum(value, banks[stake], out=best[stake])
            if barred:
                best[stake, barred] = value[barred]
            if rolls is not None:
                rolls[stake] = value
        start: Floats = value[self.dice - 1]
        return start


@lru_cache(maxsize=4)
def turn_solver(rules: Rules, exact_finish: bool = False) -> TurnSolver:
    """With `exact_finish`, for banks from `with_finish`. Without, for a turn that is far from any finish."""
    return TurnSolver(rules, exact_finish)


def with_finish(rules: Rules, banks: Floats, farkle: Floats, rooms: Units, win: float) -> Floats:
    """The banks of turns that finish on exactly `rooms[column]` units. Passing that is as bad as a farkle."""
    stakes, solver = np.arange(len(banks))[:, None, None], turn_solver(rules, exact_finish=True)
    banks = np.array(np.broadcast_to(solver.by_place(banks), (len(banks), len(solver.places), len(farkle))))
    banks[: -solver.reach, solver.must_roll] = -np.inf
    return np.where(stakes > rooms, farkle, np.where(stakes == rooms, win, banks))


@lru_cache(maxsize=4)
def chase_chances(rules: Rules) -> Floats:
    """[k, dice - 1]: the best chance of gaining at least k units from a throw. The last row stands for all beyond."""
    solver = turn_solver(rules)
    goal = (MOST_POINTS if rules.rounds else rules.target) // UNIT + 400  # rounds put no limit on a lead
    banks = np.where(np.arange(goal + 1 + solver.reach) >= goal, 1.0, -np.inf)[:, None, None]
    # Only the distance to the goal matters, so one turn holds the answer for every k.
    return np.vstack([solver.rolls(banks, np.zeros(1))[::-1, :, 0], np.zeros(rules.dice)])


def reach_chances(rules: Rules) -> Floats:
    """[k]: the best chance of banking at least k units in one turn. The last entry stands for all beyond."""
    return chase_chances(rules)[:, -1]


def holds_off(rules: Rules, leads: Units, opened: bool) -> Floats:
    """The chance that each lead, in units, survives one rival's last turn."""
    needed = np.maximum(leads + 1, rules.least_bank(opened) // UNIT)
    return 1 - reach_chances(rules).take(needed, mode="clip")
