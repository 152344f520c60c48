"""An estimate of the chance to win, for games that the exact table does not cover.

The game is taken as a race. Each player needs a random number of turns to cover the remaining points,
whatever the others do, and whoever needs the fewest wins.
"""

from __future__ import annotations

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from farkle.advice import Situation
from farkle.rules import STEP, Rules
from farkle.strategy.points import turn_outcomes
from farkle.strategy.turn import Floats, reach_chances

_MOST_TURNS = 400


@lru_cache(maxsize=2)
def _finishes(rules: Rules) -> tuple[int, NDArray[np.float32]]:
    """The finishing line, and [turns, steps to go]: the chance of having crossed it after that many turns."""
    outcomes = turn_outcomes(rules)
    # Under a final round the target alone seldom wins, so the line is drawn an average turn further on.
    line = rules.target // STEP + rules.final_round * min(round(float(outcomes @ np.arange(len(outcomes)))), 100)
    size = line + 100  # room for negative scores
    outright = reach_chances(rules).take(np.maximum(np.arange(size), rules.turn_minimum // STEP), mode="clip")
    overshoot = 1 - np.cumsum(outcomes).take(np.arange(size), mode="clip")
    done = [np.append(1.0, np.zeros(size - 1))]
    while len(done) < _MOST_TURNS and done[-1][-1] < 1 - 1e-4:
        steady = np.convolve(done[-1], outcomes[:size])[:size] + overshoot
        done.append(np.minimum(1, np.maximum(steady, outright + (1 - outright) * done[-1])))
    return line, np.array(done, dtype=np.float32)


def race_values(situation: Situation, totals: NDArray[np.int64]) -> Floats:
    """The chance of winning after ending this turn on each total, below the target."""
    line, done = _finishes(situation.rules)
    ahead = np.ones(len(done) - 1)  # [k]: that no rival crosses the line in k + 1 turns
    for rival in situation.rivals:
        behind = 1 - done[1:, np.clip(line - rival.score // STEP, 0, done.shape[1] - 1)]
        if situation.rules.final_round:  # finishing within a turn of each other is a toss-up
            behind = (np.append(1, behind[:-1]) + behind + np.append(behind[1:], behind[-1])) / 3
        ahead *= behind
    values: Floats = ahead @ np.diff(done.take(line - totals, axis=1, mode="clip"), axis=0)
    return values
