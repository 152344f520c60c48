"""Whether the console's dice behave as fair ones do."""

from __future__ import annotations

from enum import Enum
from typing import NamedTuple

from farkle.actions import Roll
from farkle.dice import FACES
from farkle.game import Farkled
from farkle.history import History
from farkle.scoring import farkle_risk
from farkle.words import _

FEWEST_DICE = 120
_UNUSUAL = 17.5
"""Fair dice pass this chi-squared, with five degrees of freedom, about once in 275 times. People and computers are
judged apart, so one or other is called unusual less than once in 100."""


class Verdict(Enum):
    # Translators: This and the next two are verdicts on the console's dice.
    TOO_FEW = _("Too few throws")
    AS_EXPECTED = _("As expected")
    UNUSUAL = _("Unusual")


class Thrown(NamedTuple):
    """What came of some throws of the console's dice."""

    faces: tuple[int, ...] = (0,) * len(FACES)
    """How often each came up."""
    throws: int = 0
    farkles: int = 0
    expected_farkles: float = 0

    def plus(self, other: Thrown) -> Thrown:
        faces = tuple(map(sum, zip(self.faces, other.faces, strict=True)))
        return Thrown(
            faces,
            self.throws + other.throws,
            self.farkles + other.farkles,
            self.expected_farkles + other.expected_farkles,
        )

    @property
    def verdict(self) -> Verdict:
        if (dice := sum(self.faces)) < FEWEST_DICE:
            return Verdict.TOO_FEW
        fair = dice / len(FACES)
        chi_squared = sum((count - fair) ** 2 / fair for count in self.faces)
        return Verdict.UNUSUAL if chi_squared > _UNUSUAL else Verdict.AS_EXPECTED


def thrown(history: History, by_computers: bool) -> Thrown:
    """Real dice are left out, because only the kept ones are known."""
    faces: list[int] = []
    throws, farkles, expected = 0, 0, 0.0
    for before, action, after, events in history.steps:
        if isinstance(action, Roll) and before.seat.player.kind.is_computer == by_computers:
            farkled = next((event for event in events if isinstance(event, Farkled)), None)
            faces += action.faces
            throws, farkles = throws + 1, farkles + bool(farkled and not farkled.overshot)
            expected += farkle_risk(len(action.faces), before.rules, (farkled or after).turn.kept.alike)
    return Thrown(tuple(map(faces.count, FACES)), throws, farkles, expected)
