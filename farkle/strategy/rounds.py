"""An estimate of the chance to have the highest score when a game of `rounds` ends."""

from functools import lru_cache
from math import sqrt

import numpy as np

from farkle.advice import Situation, Standing
from farkle.keys import UNIT
from farkle.rules import Rules
from farkle.strategy.points import usual_penalty
from farkle.strategy.progress import Progress, progress_of
from farkle.strategy.turn import Floats, Units

_MOST_TURNS = 24
_MOST_UNITS = 6000
_BOLDNESS = (2, 4)
"""Someone who is behind holds out for this many average turns in one."""


class Rounds:
    def __init__(self, rules: Rules) -> None:
        self._rules, self._progress = rules, progress_of(rules)
        progress, turns, penalty = self._progress, min(rules.rounds, _MOST_TURNS), round(usual_penalty(rules))
        most_lost = min(penalty * (turns // 3 + 1), _MOST_UNITS // 4)
        most_won = min(round(2 * turns * progress.average) + 2 * max(map(len, progress.outcomes)), _MOST_UNITS)
        self._gains = np.arange(-most_lost, most_won)
        penalised = np.arange(len(self._gains)) + penalty
        reached = np.tile((self._gains <= 0).astype(np.float64), (len(progress.phases), 1))
        styles = [progress, *(Progress(rules, round(boldness * progress.average)) for boldness in _BOLDNESS)]

        def turn_earlier(makes: Floats) -> Floats:
            farkled = progress.after_farkle(makes, penalised)
            best: Floats = np.max([style.turn_earlier(makes, farkled) for style in styles], axis=0)
            return best

        farkled = progress.after_farkle(reached, penalised)
        self._makes = [(turn_earlier(reached), farkled + (1 - farkled) * progress.outright(self._gains))]
        """[turns - 1][aimed][phase, gain]: the chance of gaining at least so much, with or without a last chase."""
        for _ in range(turns - 1):
            plain, aimed = self._makes[-1]
            self._makes.append((turn_earlier(plain), turn_earlier(aimed)))

    def chances(self, situation: Situation, me: Standing, gains: Units) -> Floats:
        """The chance of winning after ending this turn as `me`, with each gain added. A round is still to come."""
        rivals, rounds_left = situation.rivals, self._rules.rounds - situation.round
        # A game that is too long for the table is shortened, and its gaps by the square root.
        turns = min(rounds_left, _MOST_TURNS - 1)
        scale = sqrt(turns / rounds_left)
        place = sum(rival.has_played for rival in rivals)
        makes = self._at_least(me, turns, place / len(rivals))
        leads = gains * scale
        finals = np.arange(self._gains[0] + int(leads[0]), self._gains[-1] + int(leads[-1]) + 2)
        beats_all = np.ones(len(finals))
        for after, rival in enumerate(rivals, 1):
            lateness = (place + after) % (len(rivals) + 1) / len(rivals)
            theirs = self._at_least(rival, turns + (not rival.has_played), lateness)
            turn_in_hand = 0 if rival.has_played else self._progress.average  # part of the gap, so it shrinks too
            gap = ((me.score - rival.score) / UNIT - turn_in_hand) * scale + turn_in_hand
            needed = finals + gap + 0.5  # a tie counts half
            beats_all *= 1 - np.interp(needed, self._gains, theirs, left=1, right=0)
        by_lead = np.correlate(beats_all, -np.diff(makes, append=0))
        chances: Floats = np.interp(leads, int(leads[0]) + np.arange(len(by_lead)), by_lead)
        return chances

    def _at_least(self, standing: Standing, turns: int, lateness: float) -> Floats:
        """The later a seat, from 0 to 1, the better it knows what its last turn must chase."""
        plain, aimed = (makes[self._progress.phase(standing)] for makes in self._makes[turns - 1])
        makes: Floats = plain + (aimed - plain) * lateness
        return makes


@lru_cache(maxsize=2)
def rounds_of(rules: Rules) -> Rounds:
    return Rounds(rules)
