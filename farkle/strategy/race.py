"""An estimate of the chance to reach the target first, for games that the exact table does not cover.

Each player needs a random number of turns to cover the remaining points, whatever the others do. Whoever needs the
fewest wins, unless passed in a final round.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from farkle.advice import Situation, Standing
from farkle.keys import UNIT
from farkle.rules import Rules
from farkle.strategy.progress import Progress, progress_of
from farkle.strategy.turn import Floats, Units, turn_solver, with_finish

_MOST_TURNS = 600
_LONGEST_RACE_BANKS = 20
_LEAST_BANK_CHANCE = 0.05
_MARGIN_TURNS, _CLOSING_TURNS = 0.3, 0.8
"""In average turns: the least by which a player cares to pass the target when others get a last turn, and how much
further a final round usually begins. Both are fitted to the exact tables."""
_RANKS = (np.arange(4)[:, None, None] + 0.5) / 4
"""Of those who pass the closer, the share that land higher than the mover."""
_NEAR_BANKS, _NEAR_UNITS = 5, (48, 201)
"""Within so many usual Banks of an exact finish, a player aims for it. The units bound the work."""


class Race:
    def __init__(self, rules: Rules) -> None:
        self._rules, self._progress = rules, progress_of(rules)
        is_chased = rules.has_final_round and not rules.equal_turns
        self._line = rules.target // UNIT + (
            min(round(_MARGIN_TURNS * self._progress.average), 100) if is_chased else 0
        )
        usual_bank = self._progress.average / max(self._progress.bank_chance, 1e-300)
        self._near = int(np.clip(min(_NEAR_BANKS * usual_bank, self._line + 20), *_NEAR_UNITS))
        self._longest = min(max(round(_LONGEST_RACE_BANKS * usual_bank), 2 * self._near), self._line + 400)
        self._table = self._tabulate(self._longest + min(2 * self._longest, 600))
        """[done or passes, turns, phase, units to go]. After that many turns: the chance of having reached the target,
        and that of not having, but passing the closer in a last turn."""

    def chances(self, situation: Situation, me: Standing, gains: Units) -> Floats:
        """The chance of winning after ending this turn as `me`, with each gain added and the target not reached."""
        rivals = situation.rivals
        leader = self._line - max(one.score for one in (situation.me, *rivals)) // UNIT
        my_done, my_passes = self._done_or_passes(me, gains, leader)
        done, passes = np.stack(
            [self._done_or_passes(one, np.zeros(1, np.int64), leader)[..., 0] for one in rivals], axis=1
        )
        due = self._last_turns(rivals)
        held_off = np.prod(1 - done - passes * due[-1, :-1, None], axis=0)
        chances: Floats = held_off[1:] @ np.diff(my_done, axis=0)
        for closer in np.flatnonzero(due[:-1, -1]):
            # When a rival closes, those who sit earlier have had one turn more than the rest.
            earlier = np.arange(len(rivals))[:, None] < closer
            their_done, their_passes = (np.where(earlier, one[:, 1:], one[:, :-1]) for one in (done, passes))
            beaten = 1 - their_done - _RANKS * their_passes * due[closer, :-1, None]
            beaten[:, closer] = np.diff(done[closer])
            chances += beaten.prod(axis=1).mean(axis=0) @ my_passes[:-1]
        unfinished: Floats = (1 - my_done[-1]) * np.prod(1 - done[:, -1])
        return chances + unfinished / (1 + len(rivals))

    def _last_turns(self, rivals: Sequence[Standing]) -> NDArray[np.bool_]:
        """[closer, other]: whether the other gets a last turn. The mover comes after the rivals."""
        seats = np.arange(len(rivals) + 1)
        if not self._rules.equal_turns:
            return np.where(seats[:, None] == seats, False, self._rules.has_final_round)
        places = (seats + 1 + sum(rival.has_played for rival in rivals)) % len(seats)
        return places[:, None] < places

    def _done_or_passes(self, standing: Standing, gains: Units, leader: int) -> Floats:
        """[done or passes, turns, gain]. Too long a race is shortened, and its gaps by the square root."""
        table, distances = (
            self._table[:, :, self._progress.phase(standing)],
            self._line - standing.score // UNIT - gains,
        )
        last = table.shape[-1] - 1
        if leader <= self._longest:
            return np.asarray(table[..., np.clip(distances, 0, last)], np.float64)
        scaled = np.clip(self._longest + (distances - leader) * sqrt(self._longest / leader), 1, last - 1)
        nearer, further = (table[..., scaled.astype(int) + side] for side in (0, 1))
        row: Floats = nearer + (further - nearer) * (scaled % 1)
        return row

    def _tabulate(self, size: int) -> NDArray[np.float32]:
        rules, progress, distances = self._rules, self._progress, np.arange(size)
        # Where Banks are very rare, a row stands for several turns.
        stride = 1 if rules.exact_finish else max(1, _LEAST_BANK_CHANCE / max(progress.bank_chance, 1e-9))
        penalised = distances + round(rules.three_farkles // UNIT * stride)
        if rules.stop_at_zero:
            penalised = np.minimum(penalised, np.maximum(distances, self._line))
        outright = _hits(rules, self._near) if rules.exact_finish else progress.outright(distances)
        aiming = _aiming(rules, progress, self._near) if rules.exact_finish else None
        done = np.where(distances, 0, np.ones((len(progress.phases), 1)))
        passes = (
            progress.outright(distances + round(_CLOSING_TURNS * progress.average)) * (1 - done) * rules.has_final_round
        )
        rows = [np.array([done, passes], np.float32)]
        while len(rows) < _MOST_TURNS and done[:, self._longest].min() < 1 - 1e-4:
            farkled = progress.after_farkle(done, penalised)
            if aiming is None:
                gained = progress.turn_earlier(done, farkled) - farkled
                if not rules.has_final_round:  # getting there wins, so it is worth a chase
                    gained = np.maximum(gained, outright * (1 - farkled))
                done = farkled + stride * gained
            else:  # a throw that is too big is picked down to something that stops short
                stays = farkled[:, : self._near]
                near = aiming @ done[0, : self._near] + (1 - aiming.sum(axis=2)) * stays
                done = progress.turn_earlier(done, farkled, beyond=done[0, self._near // 2])
                done[:, : self._near] = np.maximum(near, stays + outright * (1 - stays))
            if rules.has_final_round:
                farkled = progress.after_farkle(passes, penalised)
                passes = farkled + stride * (progress.turn_earlier(passes, farkled, beyond=0) - farkled)
            done[:, 0], passes[:, 0] = 1, 0
            rows.append(np.clip([done, passes], 0, 1).astype(np.float32))
        return np.stack(rows, axis=1)


def _hits(rules: Rules, near: int) -> Floats:
    """[units to go]: the best chance of an exact finish in one turn."""
    solver, farkle = turn_solver(rules, exact_finish=True), np.zeros(near)
    never = np.full((near + solver.reach, 1, 1), -np.inf)
    hits: Floats = solver.rolls(with_finish(rules, never, farkle, np.arange(near), win=1), farkle)[0, -1]
    return hits


def _aiming(rules: Rules, progress: Progress, near: int) -> Floats:
    """[phase, units to go, units left]: the chance of each Bank, for a player who wants an exact finish soon."""
    solver, distances = turn_solver(rules, exact_finish=True), np.arange(near)
    stakes = np.arange(near + solver.reach)[:, None]
    left = distances - stakes
    impatience = 0.9
    values = impatience ** (2 + distances / max(progress.average, 1))

    def turn(opened: bool) -> tuple[Floats, Floats]:
        allowed = stakes >= max(1, rules.least_bank(opened) // UNIT)
        banks, farkle = np.where(allowed, impatience * values[np.maximum(left, 0)], -np.inf), impatience * values
        return with_finish(rules, banks[:, None], farkle, distances, win=1), farkle

    for _ in range(6):
        values = solver.rolls(*turn(opened=True))[0, -1]
    outcomes = {opened: solver.outcomes(*turn(opened)) for opened in {opened for opened, _ in progress.phases}}
    gains = distances[:, None] - distances
    return np.array(
        [np.where(gains > 0, outcomes[opened][gains, distances[:, None]], 0) for opened, _ in progress.phases]
    )


@lru_cache(maxsize=2)
def race_of(rules: Rules) -> Race:
    return Race(rules)
