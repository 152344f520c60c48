"""Works out a turn, for the best chance to win or for the most points."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from math import inf
from typing import cast

import numpy as np

from farkle.advice import Outlook, Plan, Situation
from farkle.keys import UNIT
from farkle.rules import Rules
from farkle.strategy.payoff import Payoff, Tables, payoff
from farkle.strategy.points import farkle_value, horizon, point_banks, roll_points
from farkle.strategy.turn import Floats, turn_solver, with_finish

_FINISH_TURNS = 2
"""About how long an exact finish takes from close by, and so what hitting it saves."""


class Advisor:
    """`tables` is asked for a rule set's `solve_duel` table when one would help, and may answer None."""

    def __init__(self, tables: Tables = lambda rules: None) -> None:
        self._tables = tables

    def outlook(self, plan: Plan) -> Outlook:
        return self.outlooks([plan])[plan]

    def outlooks(self, plans: Iterable[Plan]) -> dict[Plan, Outlook]:
        """Many plans under one rule set, for little more than the price of one."""
        distinct = dict.fromkeys(plans)
        to_win = [plan for plan in distinct if plan.to_win]
        solved = dict(zip(to_win, self.best_chances([plan.situation for plan in to_win]), strict=True))
        return {plan: solved.get(plan) or self.most_points(plan.situation) for plan in distinct}

    def most_points(self, situation: Situation) -> Outlook:
        """Most points per turn, except that it takes a certain win and never banks a certain loss."""
        rules, score = situation.rules, situation.me.score
        least, wins_at = rules.least_bank(situation.me.opened), None
        if situation.to_beat is not None:
            least = max(least, situation.to_beat + UNIT - score)
            wins_at = None if situation.rivals else least
        elif rules.exact_finish:
            wins_at = rules.target - score
        elif not (rules.rounds or (rules.final_round and any(not rival.has_played for rival in situation.rivals))):
            wins_at = max(least, rules.target - score)
        farkle = farkle_value(rules, situation.farkles)
        if rules.stop_at_zero:
            farkle = -min(score, rules.three_farkles) / UNIT if situation.farkles == 2 else max(farkle, -score / UNIT)
        outlook = _most_points(rules, least // UNIT, farkle, situation.to_beat is not None, situation.room)
        if wins_at is None or wins_at // UNIT >= len(outlook.banks):
            return outlook
        banks = np.array(outlook.banks)
        banks[wins_at // UNIT :] += len(banks) + np.max(outlook.rolls)
        return replace(outlook, banks=_rows(banks))

    def best_chance(self, situation: Situation) -> Outlook:
        """The best chance to win. Falls back on `most_points` with no rival, or while a table is missing."""
        return self.best_chances([situation])[0]

    def best_chances(self, situations: Sequence[Situation]) -> list[Outlook]:
        """Many situations under one rule set, for little more than the price of one."""
        payoffs = {situation: payoff(situation, self._tables) for situation in set(situations)}
        known = {situation: found for situation, found in payoffs.items() if found}
        solved = dict(zip(known, _solve(list(known), list(known.values())), strict=True)) if known else {}
        return [solved.get(situation) or self.most_points(situation) for situation in situations]


def turn_for_points(rules: Rules, least_bank: int) -> Outlook:
    """A turn in which nothing counts but the points that it banks."""
    return _most_points(rules, least_bank // UNIT, farkle=0, chasing=False, room=inf)


def _solve(situations: list[Situation], payoffs: list[Payoff]) -> list[Outlook]:
    rules = situations[0].rules
    solver = turn_solver(rules, exact_finish=True) if rules.exact_finish else turn_solver(rules)
    stakes = np.arange(max(len(one.banks) for one in payoffs) + solver.reach)
    banks = np.empty((len(stakes), rules.dice if rules.piggyback else 1, len(payoffs)))
    for column, one in enumerate(payoffs):
        banks[..., column] = one.banks.take(stakes, axis=0, mode="clip")
    farkle = np.array([one.farkle for one in payoffs])
    allowed = banks
    if rules.exact_finish:
        rooms = np.array([int(situation.room) // UNIT for situation in situations])
        allowed = with_finish(rules, banks, farkle, rooms, win=1)
        banks = np.where(stakes[:, None, None] == rooms, 1, banks)
    # A hair off each roll, so that rounding cannot make a safe throw look better than a certain win.
    rolls = solver.all_rolls(allowed, farkle) * (1 - 1e-12)
    outlooks = []
    for column, (situation, one) in enumerate(zip(situations, payoffs, strict=True)):
        own_rolls, own_banks = rolls[: len(one.banks), :, column], banks[: len(one.banks), :, column]
        offers = _grid(own_banks) if rules.piggyback else None
        outlook = Outlook(rules, _grid(own_rolls), _rows(own_banks[:, -1]), one.farkle, "win", one.exact)
        outlooks.append(replace(outlook, room=situation.room, offers=offers, places=solver.places))
    return outlooks


def _most_points(rules: Rules, least: int, farkle: float, chasing: bool, room: float) -> Outlook:
    # Every chase has its own goal, so it is solved afresh, and only a little way past that goal.
    depth = least + (64 if chasing else horizon(rules))
    if room >= UNIT * depth:
        return replace(_points_turn(rules, least, farkle, depth, inf), room=room)
    return _points_turn(rules, least, farkle, int(room) // UNIT + 1, room)


@lru_cache(maxsize=256)
def _points_turn(rules: Rules, least: int, farkle: float, depth: int, room: float) -> Outlook:
    solver, banks, farkles = turn_solver(rules), point_banks(rules, least, depth), np.array([farkle])
    allowed = banks
    if room < inf:
        finish = int(room) // UNIT
        banks[finish] = win = finish + _FINISH_TURNS * float(roll_points(rules)[0, -1])
        solver = turn_solver(rules, exact_finish=True)
        allowed = with_finish(rules, banks, farkles, np.array([finish]), win)
    rolls = solver.all_rolls(allowed, farkles)[..., 0]
    if not solver.risks.any() and room == inf:  # rolling on always pays, for ever
        rolls[-1] = farkle
    return Outlook(rules, _grid(rolls), _rows(banks[:depth, 0, 0]), farkle, "points", room=room, places=solver.places)


def _rows(values: Floats) -> Sequence[float]:
    return cast(Sequence[float], values)


def _grid(values: Floats) -> Sequence[Sequence[float]]:
    return cast(Sequence[Sequence[float]], values)
