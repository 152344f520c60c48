"""What people have done alone, and against one computer."""

from typing import NamedTuple

from farkle import PlayerKind
from farkle.players import LEVELS

BEST_LISTED = 10


class Feat(NamedTuple):
    game: int
    name: str
    kind: str
    """As `farkle.solo.feat` gives it."""
    score: int
    turns: int


class Duel(NamedTuple):
    name: str
    level: str
    is_won: bool


class Feats(NamedTuple):
    """Each is in the order that it was played in."""

    alone: tuple[Feat, ...] = ()
    duels: tuple[Duel, ...] = ()

    @property
    def best_challenges(self) -> list[Feat]:
        """Of equal scores, the earlier stays ahead."""
        return sorted((each for each in self.alone if each.kind == "challenge"), key=lambda each: -each.score)[
            :BEST_LISTED
        ]

    def best(self, name: str, kind: str, before_game: int) -> Feat | None:
        """Someone's highest Challenge, or fewest turns to a target."""
        own = (each for each in self.alone if (each.name, each.kind) == (name, kind) and each.game < before_game)
        return min(own, key=lambda each: -each.score if kind == "challenge" else each.turns, default=None)

    def against(self, name: str, level: PlayerKind) -> tuple[int, int]:
        """Games won and lost."""
        outcomes = [duel.is_won for duel in self.duels if (duel.name, duel.level) == (name, level)]
        return outcomes.count(True), outcomes.count(False)

    def next_level(self, name: str) -> PlayerKind:
        """The one above the last that this person beat."""
        beaten = [LEVELS.index(PlayerKind(duel.level)) for duel in self.duels if duel.name == name and duel.is_won]
        return LEVELS[min(beaten[-1] + 1, len(LEVELS) - 1) if beaten else 0]
