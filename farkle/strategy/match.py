"""Computer levels against each other, through the same engine as every other game."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from farkle.actions import Bank, Piggyback, Roll
from farkle.advice import Outlook, Situation
from farkle.engine import apply
from farkle.game import Game, new_game
from farkle.opponents import next_move, takes_piggyback
from farkle.players import Kind, Player
from farkle.rules import Rules, RulesError
from farkle.scoring import DICE, Faces
from farkle.strategy.advisor import Advisor

Throw = Callable[[int], Faces]
_SIDE_BY_SIDE = 256
_MOST_TURNS = 20_000


def play_turn(game: Game, outlook: Outlook | None, throw: Throw) -> Game:
    """One whole turn of the computer that is up."""
    if takes_piggyback(game, outlook):
        game, _ = apply(game, Piggyback())
    game, _ = apply(game, Roll(throw(len(game.turn.in_play))))
    while game.turn.started:
        move = next_move(game, outlook)
        keep = game.turn.positions(move.keep)
        left = len(game.turn.throw) - len(keep)
        game, _ = apply(game, Bank(keep) if move.action == "bank" else Roll(throw(left or DICE), keep))
    return game


def play_match(
    levels: Sequence[Kind], rules: Rules, games: int, advisor: Advisor, throw: Throw
) -> Iterator[tuple[int, int]]:
    """For each game, the index in `levels` of who started and of who won. The start rotates."""
    players = [Player(str(index), level) for index, level in enumerate(levels)]
    running: list[Game] = []
    started = 0
    # Games advance side by side, so that the experts' turns are solved together.
    while running or started < games:
        while len(running) < _SIDE_BY_SIDE and started < games:
            first = started % len(players)
            running.append(new_game(players[first:] + players[:first], rules))
            started += 1
        experts = iter(advisor.best_chances([Situation.of(g) for g in running if g.seat.player.kind is Kind.EXPERT]))
        for index, game in enumerate(running):
            outlook = None
            if game.seat.player.kind is not Kind.EASY:
                outlook = (
                    next(experts) if game.seat.player.kind is Kind.EXPERT else advisor.most_points(Situation.of(game))
                )
            running[index] = game = play_turn(game, outlook, throw)
            if game.winner is not None:
                yield int(game.seats[0].name), int(game.seats[game.winner].name)
            elif game.turns_played > _MOST_TURNS:
                raise RulesError(f"nobody won in {_MOST_TURNS:,} turns: lower the target, a minimum or the penalty")
        running = [game for game in running if not game.is_over]
