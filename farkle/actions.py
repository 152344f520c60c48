"""What can be done to a game, and what can happen as a result."""

from dataclasses import dataclass

from farkle.dice import MOST_DICE, Faces
from farkle.game import Banked, Farkled
from farkle.players import Player
from farkle.seat import Presence

NO_SCORE: Faces = (0,) * MOST_DICE
"""Real dice only: six dice with no combination, claimed without entering their faces."""


@dataclass(frozen=True)
class Roll:
    """Bank the dice at positions `keep`, then throw the rest, which land as `faces` from left to right."""

    faces: Faces
    keep: tuple[int, ...] = ()


@dataclass(frozen=True)
class Bank:
    """End the turn with the dice at positions `keep`."""

    keep: tuple[int, ...]


@dataclass(frozen=True)
class _RealPick:
    """The faces that were kept from a throw of real dice."""

    faces: Faces


class RealRoll(_RealPick):
    """Real dice: bank these faces from the throw, and throw the rest."""


class RealBank(_RealPick):
    """Real dice: end the turn with these faces from the throw."""


@dataclass(frozen=True)
class RealTotal:
    """Totals: bank a whole turn, which the player scored in the head."""

    points: int


@dataclass(frozen=True)
class _Bare:
    """An action with no fields. Each kind equals only itself."""


class RealFarkle(_Bare):
    """Real dice or totals: the throw scored nothing, or nothing that an exact finish allows."""


class Piggyback(_Bare):
    """Take over the dice and points that the last Bank left. A throw must follow."""


@dataclass(frozen=True)
class Join:
    """Take a new seat, after the others, or the last place in the player's team if that is in the game."""

    player: Player
    at_lowest: bool = False
    """Start level with the lowest score, not at 0."""


@dataclass(frozen=True)
class SetPresence:
    """Sit out, return or leave."""

    seat: int
    presence: Presence
    member: int = 0
    """Which of the seat's team."""


@dataclass(frozen=True)
class SetPlayer:
    """Change a seat's name, dice or options."""

    seat: int
    player: Player
    member: int = 0
    """Which of the seat's team."""


@dataclass(frozen=True)
class SetScore:
    """Correct a seat's score, between turns. It is no turn."""

    seat: int
    score: int


@dataclass(frozen=True)
class SetTarget:
    """Change this game's target, between turns, to one above every score. It calls off a final round."""

    target: int


class Finish(_Bare):
    """End the game now: the leader wins. Points still at stake do not count."""


SeatAction = Join | SetPresence | SetPlayer | SetScore | SetTarget
"""What is done at the table, and is no part of anyone's turn."""
Action = Roll | Bank | RealRoll | RealBank | RealTotal | RealFarkle | Piggyback | SeatAction | Finish


@dataclass(frozen=True)
class _OfSeat:
    """An event that concerns one seat."""

    seat: int


class HotDice(_OfSeat):
    """Every die has scored, so all are thrown again."""


class FinalRound(_OfSeat):
    """This seat has reached the target or, under `defend_lead`, taken the lead since."""


class Won(_OfSeat):
    """The game is over."""


@dataclass(frozen=True)
class KnockedBack:
    """Another score landed on this seat's, which is now `score`."""

    seat: int
    score: int


@dataclass(frozen=True)
class PlayOff:
    """These seats are level at the top, and take one more turn each."""

    seats: tuple[int, ...]

    @property
    def seat(self) -> int:
        return self.seats[0]


Event = Banked | Farkled | HotDice | KnockedBack | FinalRound | PlayOff | Won
