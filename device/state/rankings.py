"""Evenings and seasons, and the ranked table of each. They are counted and not dated, because a Pi has no clock."""

from collections.abc import Sequence
from typing import NamedTuple

from farkle.tally import Record, rounded


class When(NamedTuple):
    """The evening and the season that a game belongs to."""

    evening: int = 1
    """0 for a game from before evenings were counted."""
    season: int = 1


class Place(NamedTuple):
    """One row of a ranking."""

    rank: int
    name: str
    wins: int
    games: int
    average_turn: int
    computer: bool
    forgotten: bool


class Ranking(NamedTuple):
    number: int = 1
    """Which evening or season it is."""
    games: int = 0
    """How many were finished."""
    places: tuple[Place, ...] = ()


class Rankings(NamedTuple):
    evening: Ranking = Ranking()
    season: Ranking = Ranking()
    past_seasons: tuple[Ranking, ...] = ()
    """The latest first."""


def ranked(records: Sequence[Record]) -> tuple[Place, ...]:
    """By wins, and then by the average turn as it is shown. Those who are level in both share a rank."""

    def merit(record: Record) -> tuple[int, int]:
        return record.wins, rounded(record.average_turn)

    places: list[Place] = []
    for count, record in enumerate(
        sorted(sorted(records, key=lambda each: each.name.casefold()), key=merit, reverse=True), 1
    ):
        wins, average = merit(record)
        is_level = places and (places[-1].wins, places[-1].average_turn) == (wins, average)
        rank = places[-1].rank if is_level else count
        places.append(Place(rank, record.name, wins, record.games, average, record.computer, record.forgotten))
    return tuple(places)
