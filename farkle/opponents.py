"""What a computer player does. `easy` needs no outlook; the other levels follow theirs."""

from __future__ import annotations

from farkle.advice import Move, Outlook
from farkle.game import Game
from farkle.scoring import DICE, picks


def takes_piggyback(game: Game, outlook: Outlook | None) -> bool:
    offer = game.piggyback
    if offer is None or outlook is None:
        return False
    return outlook.roll(len(offer.in_play), offer.at_stake) > outlook.roll(DICE, 0)


def next_move(game: Game, outlook: Outlook | None) -> Move:
    """The move for the throw on the table."""
    move = outlook and outlook.best_move(game.turn.throw, game.turn.at_stake)
    return move or _easy_move(game)


def _easy_move(game: Game) -> Move:
    """Overlooks picks of more than three dice, and pushes its luck for as long as it has two to throw."""
    options = picks(game.turn.throw, game.rules)
    keep, points = next((option for option in options if len(option[0]) <= 3), options[0])
    left, at_stake = len(game.turn.throw) - len(keep), game.turn.at_stake + points
    if at_stake < game.least_bank(game.up) or (game.rules.must_roll_hot_dice and not left):
        return Move(keep, "roll", 0)
    content = at_stake >= game.needs(game.up) or (left == 1 and not game.in_final_round)
    return Move(keep, "bank" if content else "roll", 0)
