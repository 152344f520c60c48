"""The solver's method with no tuning: the tests' reference and the benchmark's baseline.

It is vectorised along each diagonal and groups throws by their options, and that is all.
"""

from collections import Counter
from itertools import product

import numpy as np

from farkle import picks

MARGIN = 150
"""Steps past the target for which a final round's lead is still worth a decision."""


def throw_groups(rules):
    """For 1 to 6 dice: {options: chance}, where an option is (dice left, steps) and a farkle has none."""
    groups = {}
    for count in range(1, 7):
        groups[count] = Counter()
        for dice, ways in Counter(tuple(sorted(dice)) for dice in product(range(1, 7), repeat=count)).items():
            best = {}
            for keep, points in picks(dice, rules):
                best.setdefault(count - len(keep), points // 50)
            groups[count][tuple(sorted(best.items()))] += ways / 6**count
    return groups


class Turns:
    def __init__(self, rules):
        self.rules = rules
        groups = [(count, o, chance) for count, table in throw_groups(rules).items() for o, chance in table.items()]
        scoring = [group for group in groups if group[1]]
        self.options = np.array([(options * 6)[:6] for _, options, _ in scoring])
        self.chances = np.array([[chance * (count == n) for count, _, chance in scoring] for n in range(1, 7)])
        self.risks = 1 - self.chances.sum(axis=1, keepdims=True)

    def value(self, banks, farkle):
        """banks[stake, column], whose last row stands for all higher stakes."""
        last = len(banks) - 1
        best = np.repeat(banks[:, None], 6, axis=1)  # [stake, dice left]
        for stake in [last] * 8 * self.rules.must_roll_hot_dice + list(range(last - 1, -1, -1)):
            choices = best[np.minimum(stake + self.options[..., 1], last), self.options[..., 0]]
            rolls = self.chances @ choices.max(axis=1) + self.risks * farkle
            best[stake] = np.maximum(np.roll(rolls, 1, axis=0), banks[stake])
            if self.rules.must_roll_hot_dice:
                best[stake, 0] = rolls[5]
        return rolls[5]


def least(rules, scores):
    return np.maximum(1, np.where(scores > 0, rules.least_bank(True), rules.least_bank(False)) // 50)


def solve(rules, margin=MARGIN):
    size, turns = rules.target // 50, Turns(rules)
    top = size + margin * rules.final_round
    stakes = np.arange(top + 2)[:, None]
    chase = turns.value(np.where(stakes >= stakes.T, 1.0, 0.0), 0.0)
    wins = np.zeros((size, size))
    for total in range(2 * size - 2, -1, -1):
        mine = np.arange(max(0, total - size + 1), min(total, size - 1) + 1)
        theirs = total - mine
        stake = stakes[: max(top - mine[0], least(rules, mine).max()) + 1]
        totals = np.minimum(mine + stake, top)
        closing = 1 - chase[np.maximum(totals - theirs + 1, least(rules, theirs))] * rules.final_round
        banks = np.where(totals < size, 1 - wins[theirs, np.minimum(totals, size - 1)], closing)
        banks[stake < least(rules, mine)] = -np.inf
        farkle, slopes = 1 - wins[np.minimum(theirs + 1, size - 1), mine], np.full(len(mine), 0.3)
        values = turns.value(banks, farkle)
        for _ in range(100):
            bases = values - slopes * farkle
            wins[mine, theirs] = (bases + slopes * (1 - bases[::-1] - slopes[::-1])) / (1 - slopes * slopes[::-1])
            moves = 1 - wins[theirs, mine] - farkle
            moved = np.abs(moves) > 1e-6
            if not moved.any():
                break
            farkle, previous = farkle + moves, values
            values = turns.value(banks, farkle)
            slopes = np.where(moved, (values - previous) / np.where(moved, moves, 1), slopes)
    return wins


def iterate_values(rules, margin=MARGIN):
    """Value iteration over the whole table at once: no ordering of diagonals, and no secant."""
    size, turns = rules.target // 50, Turns(rules)
    stakes = np.arange(size + margin * rules.final_round + 1)[:, None]
    needs = np.arange(len(stakes) + size + 1)
    chase = turns.value(np.where(needs[:, None] >= needs, 1.0, 0.0), 0.0) * rules.final_round
    mine, theirs = (axis.ravel() for axis in np.indices((size, size)))
    totals, wins = mine + stakes, np.full((size, size), 0.5)
    closing = 1 - chase[np.maximum(totals - theirs + 1, least(rules, theirs))]
    while True:
        banks = np.where(totals < size, 1 - wins[theirs, np.minimum(totals, size - 1)], closing)
        banks[stakes < least(rules, mine)] = -np.inf
        previous, wins = wins, turns.value(banks, 1 - wins[theirs, mine]).reshape(size, size)
        if np.abs(wins - previous).max() < 1e-8:
            return wins
