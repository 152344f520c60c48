"""Playing alone for a figure that can be compared with another day's."""

from dataclasses import replace

from farkle.actions import Finish, Join, SetScore, SetTarget
from farkle.game import Game
from farkle.history import History
from farkle.rules import CLASSIC

CHALLENGE = replace(CLASSIC, rounds=10, opening=0)


def is_challenge(game: Game) -> bool:
    return game.rules == CHALLENGE and len(game.seats) == 1 and not game.seat.team


def feat(history: History) -> str | None:
    """What a finished game is compared with: "challenge", or the target of a practice game.

    None unless one person threw every point of it.
    """
    game, seat = history.game, history.game.seat
    if not game.is_over or len(game.seats) > 1 or seat.team or seat.head_start or seat.player.kind.is_computer:
        return None
    if any(isinstance(action, Finish | Join | SetScore | SetTarget) for action in history.actions):
        return None
    if is_challenge(game):
        return "challenge"
    return None if game.rules.rounds or game.winning_throw else str(game.rules.target)
