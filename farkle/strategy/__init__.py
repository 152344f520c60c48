"""Exact and estimated best play, with NumPy. Throughout, points are counted in steps of 50.

The names in `__all__` are the public interface; docs/strategy.md gives the method.
"""

from farkle.advice import Move, Outlook, Situation
from farkle.strategy.advisor import Advisor
from farkle.strategy.duel import solve_duel
from farkle.strategy.points import points_per_turn

__all__ = ["Advisor", "Move", "Outlook", "Situation", "points_per_turn", "solve_duel"]
