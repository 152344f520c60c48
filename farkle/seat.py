"""A seat: the thing that scores, for one player or for a team whose members throw in rotation."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from farkle.keys import UNIT
from farkle.playable import score_step
from farkle.players import Player, name_for_team
from farkle.rules import Rules


class Presence(StrEnum):
    PLAYING = "playing"
    SITTING_OUT = "sitting out"
    LEFT = "left"


class Member(NamedTuple):
    player: Player
    presence: Presence = Presence.PLAYING


@dataclass(frozen=True)
class Seat:
    """A place in a game. A seat keeps its index for the whole game, even once its players have left."""

    player: Player
    """Of a team, the member who throws next."""
    score: int = 0
    has_banked: bool = False
    farkles: int = 0
    """Farkles in a row."""
    presence: Presence = Presence.PLAYING
    """A team plays while any of its members does."""
    reached: int = 0
    """Which of the game's changes of score made this one. It breaks ties."""
    turns: int = 0
    played_after: int = -1
    """Which of the game's changes of score was the latest when this seat last ended a turn."""
    head_start: int = 0
    """As much of the player's head start as this game gave."""
    before_banks: tuple[int, ...] = ()
    """Under `knock_back`: the score before each Bank that still stands."""
    team: tuple[Member, ...] = ()
    thrower: int = 0
    """The place of `player` in the team."""
    threw_last: int = 0

    @property
    def members(self) -> tuple[Member, ...]:
        return self.team or (Member(self.player, self.presence),)

    @property
    def name(self) -> str:
        names = [player.name for player, presence in self.team if presence is not Presence.LEFT]
        return name_for_team(self.player.team, names) if names else self.player.name

    @property
    def last_thrower(self) -> Player:
        return self.members[self.threw_last].player

    @property
    def falls_to(self) -> int | None:
        """Where a knock-back would leave this seat. After a penalty or a correction, that must still be downwards."""
        lower = (score for score in reversed(self.before_banks) if score < self.score)
        return next(lower, None) if self.score else None

    def passed_to(self, place: int) -> Seat:
        """With the dice in the hands of this member, or of the next who is playing."""
        if not self.team:
            return self
        order = [(place + later) % len(self.team) for later in range(len(self.team))]
        thrower = next((at for at in order if self.team[at].presence is Presence.PLAYING), order[0])
        return replace(self, thrower=thrower, player=self.team[thrower].player)

    def with_member(self, place: int, member: Member) -> Seat:
        """A place after the last adds one."""
        if not self.team:
            return replace(self, player=member.player, presence=member.presence)
        team = (*self.team[:place], member, *self.team[place + 1 :])
        presence = min((each.presence for each in team), key=list(Presence).index)
        return replace(self, team=team, presence=presence).passed_to(self.thrower)


def new_seat(player: Player, rules: Rules, *mates: Player) -> Seat:
    """A head start is remembered across rules, so one that does not suit them is cut down. A team gets none."""
    if player.team:
        return Seat(player, team=tuple(map(Member, (player, *mates))))
    most = player.head_start if rules.rounds else min(player.head_start, rules.target - UNIT)
    head_start = most and most - most % score_step(rules)
    return Seat(player, head_start, head_start=head_start)
