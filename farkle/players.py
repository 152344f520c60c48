"""Who plays, and what makes a name acceptable."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

MOST_PLAYERS = 12
LONGEST_NAME = 12


class PlayerError(ValueError):
    """A name or a list of players cannot be used."""


class Kind(StrEnum):
    """A person with the console's dice or with real ones, or a computer level."""

    CONSOLE = "console"
    REAL = "real"
    EASY = "easy"
    STEADY = "steady"
    EXPERT = "expert"

    @property
    def is_computer(self) -> bool:
        return self in LEVELS


LEVELS = (Kind.EASY, Kind.STEADY, Kind.EXPERT)


@dataclass(frozen=True)
class Player:
    name: str
    kind: Kind = Kind.CONSOLE
    excused: bool = False
    """Need not reach the opening minimum."""
    coach: bool = False
    """Wants advice. The rules take no notice."""

    def __post_init__(self) -> None:
        # Composed, so that an accented letter is one character however it was typed.
        name = " ".join(unicodedata.normalize("NFC", self.name).split())
        if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
            raise PlayerError(f"the name {name!a} holds a control character or is not valid text")
        if all(unicodedata.category(character) in ("Cf", "Zs") for character in name):
            raise PlayerError("a name cannot be empty")
        if len(name) > LONGEST_NAME:
            raise PlayerError(f"the name {name!r} is too long: use at most {LONGEST_NAME} characters")
        if self.kind not in tuple(Kind):
            raise PlayerError(f"{self.kind!r} is not a kind of player: use one of {', '.join(Kind)}")
        object.__setattr__(self, "name", name)
        object.__setattr__(self, "kind", Kind(self.kind))

    @property
    def key(self) -> str:
        """Equal for two players whose names differ only in letter case."""
        return self.name.casefold()


def check_players(players: Sequence[Player]) -> None:
    """Raise PlayerError unless these can sit at one table."""
    if not 1 <= len(players) <= MOST_PLAYERS:
        raise PlayerError(f"a game takes 1 to {MOST_PLAYERS} players, not {len(players)}")
    for index, player in enumerate(players):
        if any(player.key == other.key for other in players[:index]):
            raise PlayerError(f"duplicate name {player.name!r}: give each player a different one")
