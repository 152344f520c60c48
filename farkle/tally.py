"""Counts of what happened in a game, for highlights and records."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import chain
from math import floor
from typing import NamedTuple

from farkle.actions import HotDice, Roll, SetScore
from farkle.dice import FACES
from farkle.game import Banked, Farkled
from farkle.history import History
from farkle.words import _


@dataclass
class Tally:
    """One player's counts, for a game or for many."""

    turns: int = 0
    farkles: int = 0
    banked: int = 0
    best_turn: int = 0
    biggest_loss: int = 0
    hot_dice: int = 0

    def __add__(self, other: Tally) -> Tally:
        return Tally(
            self.turns + other.turns,
            self.farkles + other.farkles,
            self.banked + other.banked,
            max(self.best_turn, other.best_turn),
            max(self.biggest_loss, other.biggest_loss),
            self.hot_dice + other.hot_dice,
        )


class Record(NamedTuple):
    """One player's figures across games."""

    name: str
    games: int
    wins: int
    tally: Tally
    computer: bool = False
    """A computer has a record of its own, even under a person's name."""
    forgotten: bool = False
    """No longer among the saved names, one of which may be the same."""
    person: int | None = None
    best_challenge: int | None = None

    @property
    def average_turn(self) -> float:
        return self.tally.banked / (self.tally.turns or 1)

    @property
    def farkle_rate(self) -> float:
        return self.tally.farkles / (self.tally.turns or 1)


@dataclass(frozen=True)
class Records:
    """Everyone's figures across games, and how often each face was thrown."""

    games: int = 0
    players: tuple[Record, ...] = ()
    faces: tuple[int, ...] = (0,) * len(FACES)

    @property
    def fair_count(self) -> float:
        """How often fair dice would show each face, on average."""
        return sum(self.faces) / len(FACES)


def rounded(figure: float) -> int:
    """A half goes up, as at school. Python's own `round` takes it to the even neighbour."""
    return floor(figure + 0.5)


def tallies(history: History) -> tuple[Tally, ...]:
    """One tally for each seat."""
    return tuple(sum(team, Tally()) for team in member_tallies(history))


def member_tallies(history: History) -> tuple[tuple[Tally, ...], ...]:
    """By seat, and then by member. A correction that lowers a score also lowers the Bank that it puts right."""
    counts = tuple(tuple(Tally() for _ in seat.members) for seat in history.game.seats)
    banks: tuple[list[int], ...] = tuple([] for _ in counts)
    bankers: tuple[list[Tally], ...] = tuple([] for _ in counts)
    for step in history.steps:
        if isinstance(action := step.action, SetScore):
            _take_off(banks[action.seat], step.before.seats[action.seat].score - action.score)
        tally = counts[step.before.up][step.before.seat.thrower]
        for event in step.events:
            if isinstance(event, Banked):
                tally.turns += 1
                banks[event.seat].append(event.points)
                bankers[event.seat].append(tally)
            elif isinstance(event, Farkled):
                tally.turns += 1
                tally.farkles += 1
                tally.biggest_loss = max(tally.biggest_loss, event.lost)
            elif isinstance(event, HotDice):
                tally.hot_dice += 1
    for tally, points in zip(chain(*bankers), chain(*banks), strict=True):
        tally.banked, tally.best_turn = tally.banked + points, max(tally.best_turn, points)
    return counts


def _take_off(banks: list[int], points: int) -> None:
    """From the latest Bank that is large enough. If none is, from the largest first."""
    while points > 0 and any(banks):
        taken = min(points, max(banks))
        banks[max(index for index, bank in enumerate(banks) if bank >= taken)] -= taken
        points -= taken


def faces_thrown(history: History) -> tuple[int, ...]:
    """How often each face, 1 to 6, was thrown. Real dice are left out: only the kept ones are known."""
    thrown = [face for step in history.steps if isinstance(step.action, Roll) for face in step.action.faces]
    return tuple(thrown.count(face) for face in FACES)


def highlights(history: History) -> tuple[tuple[str, str, int], ...]:
    """(what, who, how much) for each of the game's records that someone set."""
    counts, found = list(chain(*member_tallies(history))), []
    names = [member.player.name for seat in history.game.seats for member in seat.members]
    for label, key in ((_("Best turn"), "best_turn"), (_("Biggest loss"), "biggest_loss"), (_("Hot dice"), "hot_dice")):
        values = [getattr(tally, key) for tally in counts]
        if best := max(values):
            found.append((label, names[values.index(best)], best))
    return tuple(found)
