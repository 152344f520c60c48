"""Choosing a move, given what each way of going on is worth. The worth comes from `farkle.strategy`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import Literal, NamedTuple

from farkle.dice import Faces
from farkle.game import Game
from farkle.kept import NOTHING_KEPT, Kept
from farkle.keys import UNIT
from farkle.rules import Rules
from farkle.scoring import farkle_risk, picks


class Standing(NamedTuple):
    score: int
    opened: bool
    farkles: int = 0
    """In a row. The mover's are in the Situation."""
    has_played: bool = False
    """Under `rounds` or `equal_turns`: has already had this round's turn."""
    falls_to: int | None = None
    """Under `knock_back`: the score that being landed on would leave."""


@dataclass(frozen=True)
class Situation:
    """All that matters to a turn's strategy. It stays the same from the first throw to the last."""

    rules: Rules
    me: Standing
    rivals: tuple[Standing, ...] = ()
    """Those who will play after this turn, in order."""
    to_beat: int | None = None
    """The score to pass, in a last turn."""
    farkles: int = 0
    bystanders: bool = False
    """Someone is sitting out, and may come back."""
    round: int = 1
    """Under `rounds`."""

    @classmethod
    def of(cls, game: Game) -> Situation:
        rules = game.rules
        rivals = filter(game.is_playing, game.others) if game.must_defend else game.waiting
        return cls(
            rules,
            Standing(game.seat.score, game.has_opened(game.up)),
            tuple(_rival(game, index) for index in rivals),
            game.to_beat,
            game.seat.farkles if rules.three_farkles else 0,
            len(game.present) > 2,
            game.round if rules.rounds else 1,
        )

    @property
    def room(self) -> float:
        """The distance from an exact finish, or else infinity."""
        return self.rules.target - self.me.score if self.rules.exact_finish else inf


def _rival(game: Game, index: int) -> Standing:
    rules, seat = game.rules, game.seats[index]
    has_played = index < game.up if rules.rounds else rules.equal_turns and seat.turns > game.seat.turns
    farkles = seat.farkles if rules.three_farkles else 0
    return Standing(seat.score, game.has_opened(index), farkles, has_played and not game.in_final_round, seat.falls_to)


@dataclass(frozen=True)
class Plan:
    """A request for a turn's outlook."""

    situation: Situation
    to_win: bool
    """Otherwise, for the most points."""


class Move(NamedTuple):
    keep: Faces
    action: Literal["roll", "bank"]
    value: float = 0.0
    """What an outlook makes of it. A strategy need not say."""


@dataclass(frozen=True, eq=False)
class Outlook:
    """What rolling and banking are worth throughout one turn, indexed by the points at stake over 50.

    The last row stands for all higher stakes.
    """

    rules: Rules
    rolls: Sequence[Sequence[float]]
    """[stake][dice to throw - 1]"""
    banks: Sequence[float]
    """[stake]; minus infinity where the strategy would not or may not bank."""
    farkle: float
    measure: Literal["win", "points"]
    exact: bool = False
    """The values are true chances of winning, not estimates."""
    room: float = inf
    """The most that the turn may come to."""
    offers: Sequence[Sequence[float]] | None = None
    """[stake][dice left - 1]: in place of `banks`, where the next player may piggyback on those dice."""
    places: Mapping[tuple[int, Kept], int] = field(default_factory=dict)
    """In place of `dice to throw - 1`, where the dice kept earlier matter."""

    def roll(self, dice: int, at_stake: int, kept: Kept = NOTHING_KEPT) -> float:
        return float(self.rolls[min(at_stake // UNIT, len(self.rolls) - 1)][self.places.get((dice, kept), dice - 1)])

    def bank(self, at_stake: int, dice_left: int = 0) -> float:
        stake = min(at_stake // UNIT, len(self.banks) - 1)
        return float(self.offers[stake][dice_left - 1] if dice_left and self.offers is not None else self.banks[stake])

    def decide(self, dice_left: int, at_stake: int, keep: Faces = (), kept: Kept = NOTHING_KEPT) -> Move:
        """Roll or bank, with a pick already counted, in `kept` too. No dice left means hot dice."""
        roll, bank = self.roll(dice_left or self.rules.dice, at_stake, kept), self.bank(at_stake, dice_left)
        must_roll = bank == -inf or kept.unconfirmed or (self.rules.must_roll_hot_dice and not dice_left)
        if at_stake != self.room and (must_roll or (roll > bank and not self._is_endless(dice_left, at_stake))):
            return Move(keep, "roll", roll)
        return Move(keep, "bank", bank)

    def best_move(self, throw: Faces, at_stake: int = 0, kept: Kept = NOTHING_KEPT) -> Move | None:
        """The best pick from a throw and what to do next. None for a farkle."""
        moves = [
            self.decide(left := len(throw) - len(keep), at_stake + points, keep, kept.after(keep, left, self.rules))
            for keep, points in picks(throw, self.rules, kept.alike)
            if at_stake + points <= self.room
        ]
        if self._is_endless(0, at_stake):
            moves = [move for move in moves if move.action == "bank"] or moves
        return max(moves, key=lambda move: move.value, default=None)

    def _is_endless(self, dice_left: int, at_stake: int) -> bool:
        """Past the last row all stakes look alike, so a throw with no risk would be chosen for ever."""
        return at_stake // UNIT >= len(self.banks) and not farkle_risk(dice_left or self.rules.dice, self.rules)


class Mistake(NamedTuple):
    """A decision that a better one would have beaten by `cost`, in the outlook's measure."""

    seat: int
    turn: int
    at_stake: int
    made: Move
    better: Move
    cost: float
    measure: Literal["win", "points"]
    exact: bool
    member: int = 0
    """Who of the seat's team made it."""


class Fortune(NamedTuple):
    """In points. Over whole turns, what was expected, plus luck, less the cost of decisions, is what was banked."""

    expected: float = 0
    luck: float = 0
    cost: float = 0
    banked: float = 0

    def plus(self, other: Fortune) -> Fortune:
        return Fortune(*map(sum, zip(self, other, strict=True)))
