"""The state of a game. It is immutable; `farkle.engine.apply` makes the next one."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from farkle.dice import MOST_DICE, Faces
from farkle.kept import NOTHING_KEPT, Kept
from farkle.keys import UNIT
from farkle.players import Player, PlayerKind, check_players
from farkle.rules import CLASSIC, Rules
from farkle.scoring import Pick, picks
from farkle.seat import Presence, Seat, new_seat


class Seated(NamedTuple):
    """Where one player sits. `member` is the place in the seat's team, or 0."""

    seat: int
    member: int
    player: Player
    presence: Presence


@dataclass(frozen=True)
class Turn:
    """The dice on the table, and the points that ride on them."""

    dice: Faces = (0,) * MOST_DICE
    """The face of each die, from position 0. A die that is not thrown yet, or is in a person's hand, shows 0."""
    banked: frozenset[int] = frozenset()
    """Positions set aside from earlier throws."""
    at_stake: int = 0
    """Points from earlier throws of this turn."""
    kept: Kept = NOTHING_KEPT

    @property
    def in_play(self) -> tuple[int, ...]:
        return tuple(position for position in range(len(self.dice)) if position not in self.banked)

    @property
    def throw(self) -> Faces:
        """The faces that can be picked."""
        return tuple(face for position, face in enumerate(self.dice) if face and position not in self.banked)

    @property
    def started(self) -> bool:
        return bool(self.at_stake or any(self.dice))

    def positions(self, faces: Iterable[int], among: Iterable[int] | None = None) -> tuple[int, ...]:
        """Where these faces lie in the throw, or in `among`, taking the leftmost of equal dice."""
        wanted, found = list(faces), []
        for position in self.in_play if among is None else among:
            if self.dice[position] in wanted:
                wanted.remove(self.dice[position])
                found.append(position)
        return tuple(found)


@dataclass(frozen=True)
class Banked:
    """A turn ended with its points kept."""

    seat: int
    turn: Turn
    """The turn as it ended, with the last pick banked."""

    @property
    def points(self) -> int:
        return self.turn.at_stake


@dataclass(frozen=True)
class Farkled:
    """A turn ended with its points lost."""

    seat: int
    turn: Turn
    """The turn as it ended, with the throw that scored nothing."""
    penalty: int = 0
    overshot: bool = False
    """The throw did score, but every pick would have passed an exact finish."""

    @property
    def lost(self) -> int:
        return self.turn.at_stake + self.penalty


@dataclass(frozen=True)
class Game:
    """The table at one moment."""

    rules: Rules
    seats: tuple[Seat, ...]
    up: int = 0
    """The seat whose move is next."""
    turn: Turn = Turn()
    turns_played: int = 0
    last: Banked | Farkled | None = None
    """How the previous turn ended."""
    closer: int | None = None
    """The seat that reached the target first, or under `defend_lead` last took the lead, and so has no last turn."""
    winner: int | None = None
    finished: frozenset[int] = frozenset()
    """The seats that have had their turn of the final round, or sat it out."""
    round: int = 1
    """Goes up when the dice come round to the first seat, except in a play-off or if nobody has played in it."""
    play_off: tuple[int, ...] = ()
    """The seats in this lap of a play-off."""
    turns_before_round: int = 0
    winning_throw: Faces = ()
    """The entry of `outright_win` that ended the game."""

    def __post_init__(self) -> None:
        if not self.turn.started:  # a fresh turn has as many dice as the rules say
            object.__setattr__(self, "turn", Turn((0,) * self.rules.dice))

    @property
    def seat(self) -> Seat:
        return self.seats[self.up]

    @property
    def is_over(self) -> bool:
        return self.winner is not None

    @property
    def in_final_round(self) -> bool:
        """Whether this is a last turn: after the target was reached, in the last of `rounds`, or in a play-off."""
        return not self.is_over and (self.closer is not None or self.round == self.rules.rounds)

    @property
    def present(self) -> tuple[int, ...]:
        """The seats whose players have not left."""
        return tuple(index for index, seat in enumerate(self.seats) if seat.presence is not Presence.LEFT)

    @property
    def players(self) -> tuple[Seated, ...]:
        """Everyone who has not left, as they sit: the first of each team, and then the second of each."""
        everyone = (
            Seated(index, place, *member)
            for index, seat in enumerate(self.seats)
            for place, member in enumerate(seat.members)
        )
        return tuple(sorted((each for each in everyone if each.presence is not Presence.LEFT), key=lambda e: e.member))

    @property
    def scores(self) -> dict[str, int]:
        return {self.seats[index].name: self.seats[index].score for index in self.present}

    @property
    def standings(self) -> tuple[int, ...]:
        """Seats, winner first, and then by score. Of equal scores, the one reached first leads."""

        def rank(index: int) -> tuple[bool, int, int]:
            return index != self.winner, -self.seats[index].score, self.seats[index].reached

        return tuple(sorted(self.present, key=rank))

    def rank(self, index: int) -> int:
        """Equal scores share a rank, except that a winner is first alone."""
        if index == self.winner:
            return 1
        score = self.seats[index].score
        return 1 + sum(other == self.winner or self.seats[other].score > score for other in self.present)

    @property
    def waiting(self) -> tuple[int, ...]:
        """The other seats that will play, in order: one lap, or what is left of the final round or the play-off."""
        following: Iterable[int]
        if self.play_off or self.round == self.rules.rounds:
            following = (index for index in self.play_off or self.others if index > self.up)
        else:
            following = filter(self.has_turn_due, self.others)
        return tuple(filter(self.is_playing, following))

    @property
    def others(self) -> tuple[int, ...]:
        """Every other seat, in the order that the dice go round."""
        return (*range(self.up + 1, len(self.seats)), *range(self.up))

    @property
    def must_defend(self) -> bool:
        """Whether taking the lead now would give the others one more turn."""
        return self.rules.defend_lead and self.closer is not None and not self.play_off and self.standings[0] != self.up

    def is_playing(self, index: int) -> bool:
        return self.seats[index].presence is Presence.PLAYING

    def has_turn_due(self, index: int) -> bool:
        """Whether this seat plays when the dice reach it. Once the target is reached, not all do."""
        if self.closer is None:
            return True
        if index == self.closer or index in self.finished or not self.rules.has_final_round:
            return False
        return self.seats[index].turns < self.seats[self.closer].turns or not self.rules.equal_turns

    @property
    def next_change(self) -> int:
        return 1 + max(seat.reached for seat in self.seats)

    @property
    def piggyback(self) -> Turn | None:
        """The turn that the player who is up may take over, if the rules offer one."""
        last = self.last
        if not (self.rules.piggyback and isinstance(last, Banked) and last.turn.in_play):
            return None
        if not last.turn.banked or self.seat.player.kind is PlayerKind.TOTALS:  # a total says nothing of dice
            return None
        if self.is_over or self.turn.started or last.seat == self.up or not self.has_opened(self.up):
            return None
        if last.points >= self.room(self.up):
            return None
        dice = tuple(face if position in last.turn.banked else 0 for position, face in enumerate(last.turn.dice))
        return Turn(dice, last.turn.banked, last.points, last.turn.kept)

    def has_opened(self, index: int) -> bool:
        seat = self.seats[index]
        return seat.has_banked or seat.player.excused or not self.rules.opening

    def room(self, index: int) -> float:
        """The most that this seat's turn may come to: its distance from an exact finish, or else infinity."""
        return self.rules.target - self.seats[index].score if self.rules.exact_finish else inf

    @property
    def picks(self) -> tuple[Pick, ...]:
        """The picks allowed from the throw on the table, with their points, best first."""
        return self.picks_from(self.turn.throw)

    def picks_from(self, throw: Faces) -> tuple[Pick, ...]:
        room = self.room(self.up) - self.turn.at_stake
        return tuple(pick for pick in picks(throw, self.rules, self.turn.kept.alike) if pick.points <= room)

    def kept_after(self, pick: Faces) -> Kept:
        return self.turn.kept.after(pick, len(self.turn.in_play) - len(pick), self.rules)

    def least_bank(self, index: int) -> int:
        """The fewest points that this seat may bank. No minimum stands in the way of an exact finish."""
        return int(min(self.rules.least_bank(self.has_opened(index)), self.room(index)))

    def needs(self, index: int) -> int:
        """The least that this seat must bank to reach the target or, where that ends nothing, to take the lead.

        It is 0 for whoever has that lead already.
        """
        score = self.seats[index].score
        if self.closer is None and not self.rules.rounds:
            return max(self.rules.target - score, self.least_bank(index))
        is_level = any(self.seats[other].score == score for other in self.present if other != index)
        if index == self.standings[0] and not (is_level and (self.rules.plays_off or not self.in_final_round)):
            return 0
        return max(max(self.scores.values()) + UNIT - score, self.least_bank(index))

    @property
    def to_beat(self) -> int | None:
        """The score that the player who is up must pass, in a last turn."""
        others = [self.seats[index].score for index in self.standings if index != self.up]
        if not (self.in_final_round and others):
            return None
        got_there_first = self.standings[0] == self.up and self.seat.score == others[0] and not self.rules.plays_off
        return others[0] - UNIT if got_there_first else others[0]

    def bank_loses(self, at_stake: int) -> bool:
        """Whether this is a last turn, which banking so much would end with no chance of winning."""
        to_beat = self.to_beat
        return to_beat is not None and self.seat.score + at_stake < to_beat + (0 if self.rules.plays_off else UNIT)

    def penalty_due(self, index: int) -> int:
        """What one more farkle would take from this seat's score."""
        seat = self.seats[index]
        penalty = self.rules.three_farkles if seat.farkles == 2 else 0
        return min(penalty, seat.score) if self.rules.stop_at_zero else penalty


def new_game(players: Iterable[Player | str], rules: Rules = CLASSIC) -> Game:
    """A game at its first hand-off. The first player starts. Players with the same `team` share a seat."""
    seated = [Player(player) if isinstance(player, str) else player for player in players]
    check_players(seated, str.casefold)  # a saved game may have two names that only look alike
    sides: dict[object, list[Player]] = {}
    for player in seated:
        sides.setdefault(player.team or player.key, []).append(player)
    return Game(rules, tuple(new_seat(first, rules, *mates) for first, *mates in sides.values()))
