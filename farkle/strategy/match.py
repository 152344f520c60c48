"""Computer levels against each other, over many games."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from farkle import opponents
from farkle.game import Game, new_game
from farkle.keys import RulesError
from farkle.players import Player, PlayerKind
from farkle.rules import Rules
from farkle.strategy.advisor import Advisor
from farkle.strategy.points import points_per_turn
from farkle.strategy.self_play import Throw, play_turn

_SIDE_BY_SIDE = 256
_MOST_TURNS = 20_000
_SUSPECT_TURNS, _STALLED_TURNS = 40, 2000
"""Since a game's best score last rose."""


@dataclass
class _Running:
    game: Game
    best_score: int = 0
    quiet_turns: int = 0

    def advance(self, game: Game) -> None:
        best_score = max(self.best_score, *(seat.score for seat in game.seats))
        self.quiet_turns = 0 if best_score > self.best_score else self.quiet_turns + 1
        self.game, self.best_score = game, best_score
        if self.quiet_turns > _STALLED_TURNS and not game.rules.rounds:
            raise _hopeless(f"nobody got nearer to winning in {_STALLED_TURNS:,} turns")


def _check_pace(rules: Rules) -> None:
    """Refuses rules under which even the best play gets nowhere."""
    if not rules.rounds and (average := points_per_turn(rules)) * _MOST_TURNS < rules.target:
        raise _hopeless(f"the best play makes {average:,.1f} points a turn, and the target is {rules.target:,}")


def play_match(
    levels: Sequence[PlayerKind], rules: Rules, games: int, advisor: Advisor, throw: Throw
) -> Iterator[tuple[int, int]]:
    """For each game, the index in `levels` of who started and of who won. The start rotates."""
    _check_pace(rules)
    players = [Player(str(index), level) for index, level in enumerate(levels)]
    running: list[_Running] = []
    started = 0
    while running or started < games:
        while len(running) < _SIDE_BY_SIDE and started < games:
            first = started % len(players)
            running.append(_Running(new_game(players[first:] + players[:first], rules)))
            started += 1
        # Games advance side by side, so that their turns are solved together. One that may be stuck goes on alone.
        moving = [one for one in running if one.quiet_turns > _SUSPECT_TURNS][:1] or running
        for one, game in zip(moving, play_turns([one.game for one in moving], advisor, throw), strict=True):
            one.advance(game)
            if game.winner is not None:
                yield int(game.seats[0].name), int(game.seats[game.winner].name)
        running = [one for one in running if not one.game.is_over]


def play_turns(games: Sequence[Game], advisor: Advisor, throw: Throw) -> Iterator[Game]:
    """Each game after the turn of the computer that is up."""
    plans = [opponents.plan(game.seat.player.kind, game) for game in games]
    outlooks = advisor.outlooks(filter(None, plans))
    for game, plan in zip(games, plans, strict=True):
        yield play_turn(game, opponents.strategy(game.seat.player.kind, outlooks[plan] if plan else None), throw)


def _hopeless(reason: str) -> RulesError:
    return RulesError(f"this match cannot end: {reason}. Lower the target, a minimum or the penalty")
