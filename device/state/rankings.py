"""Evenings and seasons, and the ranked table of each. They are counted and not dated, because a Pi has no clock."""

from collections.abc import Sequence
from typing import NamedTuple

from farkle.tally import Record, rounded

NO_FIGURE = "-"
"""Shown in place of a figure about turns, for someone who has had none."""


class When(NamedTuple):
    """The evening and the season that a game belongs to."""

    evening: int = 1
    """0 for a game from before evenings were counted."""
    season: int = 1
    is_guess: bool = False
    """The power was cut before this evening, and nobody has said whether it is the one before going on."""


class Evening(NamedTuple):
    """The one that is going on."""

    number: int = 1
    is_guess: bool = False
    has_games: bool = False
    cut_s: int | None = None
    """When the last move before the restart was made, if the clock had been set."""


class Place(NamedTuple):
    """One row of a ranking."""

    rank: int
    name: str
    wins: int
    games: int
    average_turn: int | None
    """None for someone who has had no turn, as in games on paper."""
    computer: bool
    forgotten: bool


class Ranking(NamedTuple):
    number: int = 1
    """Which evening or season it is."""
    games: int = 0
    """How many count in it."""
    places: tuple[Place, ...] = ()
    is_guess: bool = False
    follows: int = 0
    """The last one before it in which a game ended, or 0."""


class Rankings(NamedTuple):
    evening: Ranking = Ranking()
    season: Ranking = Ranking()


def ranked(records: Sequence[Record]) -> tuple[Place, ...]:
    """By wins, and then by the average turn as it is shown, with none last. Those level in both share a rank."""

    def merit(record: Record) -> tuple[int, bool, int]:
        return record.wins, record.tally.turns > 0, rounded(record.average_turn)

    places: list[Place] = []
    for count, record in enumerate(
        sorted(sorted(records, key=lambda each: each.name.casefold()), key=merit, reverse=True), 1
    ):
        average = rounded(record.average_turn) if record.tally.turns else None
        is_level = places and (places[-1].wins, places[-1].average_turn) == (record.wins, average)
        rank = places[-1].rank if is_level else count
        places.append(Place(rank, record.name, record.wins, record.games, average, record.computer, record.forgotten))
    return tuple(places)
