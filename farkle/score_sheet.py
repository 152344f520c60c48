"""A game turn by turn, as someone would have written it down."""

from collections.abc import Iterator
from typing import NamedTuple

from farkle.actions import KnockedBack, SetScore
from farkle.game import Banked, Farkled
from farkle.history import History
from farkle.players import Player

Change = Banked | Farkled | KnockedBack | SetScore


class Line(NamedTuple):
    round: int
    change: Change
    thrower: Player | None
    """None for what was no turn."""
    score: int
    """The seat's, afterwards."""


def score_sheet(history: History) -> Iterator[Line]:
    for before, action, after, events in history.steps:
        for change in (action, *events):
            if isinstance(change, Change):
                thrower = after.seats[change.seat].last_thrower if isinstance(change, Banked | Farkled) else None
                yield Line(before.round, change, thrower, after.seats[change.seat].score)
