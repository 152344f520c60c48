"""The chance of winning after each way in which a turn can end, by the best method for the situation."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from farkle.advice import Situation, Standing
from farkle.keys import UNIT
from farkle.rules import Rules
from farkle.strategy.duel import HIGHEST_TARGET, WinTable, decided_stakes, duel_rules
from farkle.strategy.points import farkle_value, horizon, points_per_turn, roll_points
from farkle.strategy.race import race_of
from farkle.strategy.rounds import rounds_of
from farkle.strategy.turn import Floats, Units, chase_chances

Tables = Callable[[Rules], WinTable | None]
Chances = Callable[[Situation, Standing, Units], Floats]
"""Of winning after the mover ends the turn with this standing, and each of these gains added."""

_NEGLIGIBLE = 1e-6
_EXACT_STAKES = 2 * HIGHEST_TARGET // UNIT
"""A turn is never cut shorter than this for the sake of speed, so an exact chance stays exact."""
_MILD_PENALTY = 0.9
"""The share of the points per turn that a penalty must leave, for the table without it to serve."""
_GIFT_KEPT = 0.6
"""The share of a piggyback's gain that its taker keeps. The rest is passed on, in a bigger offer."""
_GIFT_UNITS = (0, 8, 24, 64, 320)
_COMEBACK = 0.3
"""Under `defend_lead`, about how often a leader who is passed wins after all."""


class Payoff(NamedTuple):
    banks: Floats
    """[stake, dice to throw next - 1], where one column may stand for all. The last row stands for higher stakes."""
    farkle: float
    exact: bool


def payoff(situation: Situation, tables: Tables) -> Payoff | None:
    """None if there is nobody to beat, or the table is missing."""
    rules, rivals = situation.rules, situation.rivals
    if situation.to_beat is not None:
        return _last_turn(situation, situation.to_beat)
    if not rivals:
        return None
    if rules.rounds:
        return _mid_game(situation, rounds_of(rules).chances, exact=False)
    tabled = duel_rules(rules)
    if tabled is None or not _suits_table(situation):
        return _mid_game(situation, race_of(rules).chances, exact=False)
    if (table := tables(tabled)) is None:
        return None
    as_tabled = all(one.opened == (one.score > 0 or not rules.opening) for one in (situation.me, *rivals))
    return _mid_game(situation, partial(_looked_up, table), as_tabled and _is_plain_duel(situation))


def _is_plain_duel(situation: Situation) -> bool:
    rules = situation.rules
    left_out = (rules.piggyback, rules.three_farkles, rules.knock_back, rules.outright_win, rules.defend_lead)
    return not (situation.bystanders or rules.plays_off or any(left_out))


def _suits_table(situation: Situation) -> bool:
    rules, rivals = situation.rules, situation.rivals
    if len(rivals) > 1 or min(_handicapped(rules, one) for one in (_farkled(situation), *rivals)) < 0:
        return False
    if not rules.three_farkles:
        return True
    return points_per_turn(rules) >= _MILD_PENALTY * UNIT * float(roll_points(rules)[0, -1]) and not rules.stop_at_zero


def _handicapped(rules: Rules, standing: Standing) -> int:
    """The score in units, less what its farkles in a row are likely to cost."""
    return standing.score // UNIT + (round(farkle_value(rules, standing.farkles - 1)) if standing.farkles else 0)


def _looked_up(table: WinTable, situation: Situation, me: Standing, gains: Units) -> Floats:
    mine, theirs = (_handicapped(situation.rules, one) for one in (me, *situation.rivals))
    return np.asarray(1 - table[min(theirs, len(table) - 1)].take(mine + gains, mode="clip"), np.float64)


def _farkled(situation: Situation) -> Standing:
    rules, (score, opened, *_) = situation.rules, situation.me
    if situation.farkles < 2:
        return Standing(score, opened, situation.farkles + 1 if rules.three_farkles else 0)
    return Standing(max(0, score - rules.three_farkles) if rules.stop_at_zero else score - rules.three_farkles, opened)


def _mid_game(situation: Situation, chances: Chances, exact: bool) -> Payoff:
    rules, score = situation.rules, situation.me.score
    stakes = np.arange(_depth(situation) + 1)
    racing = stakes if rules.rounds else stakes[score + UNIT * stakes < rules.target]
    banks = _with_gifts(situation, chances, racing)
    _add_knocks(situation, chances, banks)
    if len(racing) < len(stakes):
        closing = stakes[len(racing) :]
        wins = _survives(situation, closing) if rules.has_final_round else np.ones((len(closing), 1))
        banks = np.vstack([banks, np.broadcast_to(wins, (len(closing), banks.shape[1]))])
    (farkle,) = chances(situation, _farkled(situation), np.zeros(1, np.int64))
    return Payoff(_allowed(situation, banks), float(farkle), exact)


def _add_knocks(situation: Situation, chances: Chances, banks: Floats) -> None:
    """Adds what it is worth to land on a rival. Whom that rival would land on is left out."""
    banker, rivals = Standing(situation.me.score, opened=True), situation.rivals
    for score in {rival.score for rival in rivals if rival.falls_to is not None}:
        stake = (score - banker.score) // UNIT
        if 0 < stake < len(banks):
            after = (
                one._replace(score=one.falls_to) if one.score == score and one.falls_to is not None else one
                for one in rivals
            )
            knocked, gains = replace(situation, rivals=tuple(after)), np.array([stake])
            banks[stake] += chances(knocked, banker, gains) - chances(situation, banker, gains)


def _depth(situation: Situation) -> int:
    """The highest stake that is worth a decision."""
    rules, mine = situation.rules, situation.me.score // UNIT
    least, best_rival = _least(situation), max(rival.score for rival in situation.rivals) // UNIT
    furthest = least + horizon(rules) // 2
    if rules.rounds:
        return min(furthest, least + _EXACT_STAKES)
    if rules.exact_finish:
        return min(furthest, rules.target // UNIT - mine + 1)
    decided = decided_stakes(rules, mine, best_rival, _NEGLIGIBLE, from_start=False)
    return max(least, min(decided, max(furthest, _EXACT_STAKES)))


def _last_turn(situation: Situation, to_beat: int) -> Payoff:
    """Nothing counts but having the lead, and then keeping it."""
    rules, score = situation.rules, situation.me.score

    def leads(totals: Units) -> Floats:
        return np.where(totals == to_beat, 0.5 if rules.plays_off else 0.0, totals > to_beat)[:, None]

    depth = max((to_beat - score) // UNIT + 1, _least(situation))
    stakes = np.arange(depth + 1 + (400 if situation.rivals else 0))
    banks = leads(score + UNIT * stakes) * _survives(situation, stakes)
    farkled = np.array([_farkled(situation).score])
    farkle = leads(farkled) * _survives(situation, (farkled - score) // UNIT)
    exact = not situation.rivals and _is_plain_duel(situation)
    return Payoff(_allowed(situation, banks), float(farkle[0, -1]), exact)


def _survives(situation: Situation, stakes: Units) -> Floats:
    """[stake, dice to throw next - 1]: the chance that no rival with a last turn passes the total."""
    rules, chase = situation.rules, chase_chances(situation.rules)
    chances = np.ones((len(stakes), 1))
    for order, rival in enumerate(rival for rival in situation.rivals if not rival.has_played):
        leads = stakes + (situation.me.score - rival.score) // UNIT
        goals = (leads, leads + 1) if rules.plays_off else (leads + 1,)  # drawing level wins half the time
        needed = np.maximum(goals, rules.least_bank(rival.opened) // UNIT)
        passes = chase[:, -1:].take(needed, axis=0, mode="clip")
        if order == 0 and rules.piggyback and rival.opened:
            offered = chase.take(needed - stakes, axis=0, mode="clip")
            offered[..., -1] = 0  # hot dice leave nothing to take over
            passes = np.maximum(passes, offered)
        chances = chances * (1 - passes.mean(axis=0) * (1 - _COMEBACK * rules.defend_lead))
    return chances


def _with_gifts(situation: Situation, chances: Chances, stakes: Units) -> Floats:
    """[stake, dice to throw next - 1]. What a piggyback is worth to the next player is added to their score."""
    rules, banker, (taker, *others) = situation.rules, Standing(situation.me.score, opened=True), situation.rivals
    if not rules.piggyback:
        return chances(situation, banker, stakes)[:, None]
    points = roll_points(rules)
    gifts = _GIFT_KEPT * np.maximum(0, points.take(stakes, axis=0, mode="clip") - points[0, -1]) * taker.opened
    gifts[:, -1] = 0
    if rules.exact_finish:
        gifts[taker.score + UNIT * stakes >= rules.target] = 0
    highest = np.inf if rules.rounds else rules.target - UNIT
    scores = (int(min(taker.score + UNIT * units, highest)) for units in _GIFT_UNITS)
    after = np.array(
        [chances(replace(situation, rivals=(taker._replace(score=to), *others)), banker, stakes) for to in scores]
    )
    place = np.interp(gifts, _GIFT_UNITS, np.arange(len(_GIFT_UNITS)))
    lower, upper = (after[rounded(place).astype(int), stakes[:, None]] for rounded in (np.floor, np.ceil))
    banks: Floats = lower + (upper - lower) * (place % 1)
    return banks


def _least(situation: Situation) -> int:
    return max(1, situation.rules.least_bank(situation.me.opened) // UNIT)


def _allowed(situation: Situation, banks: Floats) -> Floats:
    banks[: _least(situation)] = -np.inf
    return banks
