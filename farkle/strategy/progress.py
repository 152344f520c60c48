"""How one player's score moves from turn to turn. The estimates are built on this."""

from functools import lru_cache

import numpy as np

from farkle.advice import Standing
from farkle.keys import UNIT
from farkle.rules import Rules
from farkle.strategy.points import turn_outcomes
from farkle.strategy.turn import Floats, Units, reach_chances


class Progress:
    """A player who plays for points. A phase is what the next turn depends on: having opened, and farkles in a row."""

    def __init__(self, rules: Rules, least: int = 0) -> None:
        """A bold one banks no fewer than `least` units."""
        self._rules = rules
        self._counts = 3 if rules.three_farkles else 1
        openings = [True, False] if rules.opening > rules.turn_minimum else [True]
        self.phases = [(opened, farkles) for opened in openings for farkles in range(self._counts)]
        self.outcomes = [row for opened in openings for row in turn_outcomes(rules, opened, least)]
        """[phase][k]: the chance of banking k units. Entry 0 is the farkle."""
        banks = self.outcomes[0][1:]
        self.bank_chance = float(banks.sum())
        self.average = float(banks @ np.arange(1, len(banks) + 1))

    def phase(self, standing: Standing) -> int:
        opened = standing.opened or len(self.phases) == self._counts
        return self.phases.index((opened, standing.farkles % self._counts))

    def after_farkle(self, chances: Floats, penalised: Units) -> Floats:
        """`chances[phase, units to go]` as a farkle leaves each. A penalty turns `d` to go into `penalised[d]`."""
        following = chances[[self.phases.index((opened, (count + 1) % self._counts)) for opened, count in self.phases]]
        if self._counts > 1:
            following[2::3] = following[2::3].take(penalised, axis=1, mode="clip")
        return following

    def turn_earlier(self, chances: Floats, farkled: Floats, beyond: float = 1.0) -> Floats:
        """The chances with one more turn to play. `beyond` is the chance after a Bank that goes off the near end."""
        earlier, size = np.empty_like(chances), chances.shape[1]
        for phase, outcomes in enumerate(self.outcomes):
            banks = np.append(0, outcomes[1:size])
            banked = np.convolve(chances[0] - beyond, banks)[:size] + beyond * outcomes[1:].sum()
            earlier[phase] = banked + (1 - outcomes[1:].sum()) * farkled[phase]
        return earlier

    def outright(self, distances: Units) -> Floats:
        """[phase, distance]: the best chance of covering it in one turn."""
        least = np.array([[max(1, self._rules.least_bank(opened) // UNIT)] for opened, _ in self.phases])
        chances: Floats = reach_chances(self._rules).take(np.maximum(distances, least), mode="clip")
        return chances


@lru_cache(maxsize=2)
def progress_of(rules: Rules) -> Progress:
    return Progress(rules)
