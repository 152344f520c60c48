"""Evenings and seasons, and putting the book of games right."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from device.state.book import NEXT_GAME, Amendment, JoinUp, PaperGame, Period, amended
from device.state.messages import Amend, Restore, SavePaperGame
from device.state.rankings import Evening
from device.ui.actions import moves, people
from device.ui.model import Model
from farkle import NotAllowed, Player
from farkle.players import check_players
from farkle.words import _

EVENING_PAUSE_MS = 6 * 3_600_000


def new_evening(model: Model) -> Model:
    """One in which no game has ended keeps its number."""
    number = model.evening.number + model.evening.has_games
    return replace(model, evening=Evening(number)).choose("evening", number)


def new_season(model: Model) -> Model:
    return model.choose("season", model.settings.season + 1)


def after_a_long_pause(model: Model) -> Model:
    is_over = model.now_ms >= model.pacing.touched_ms + EVENING_PAUSE_MS
    return new_evening(model) if is_over and (model.evening.has_games or model.evening.is_guess) else model


def go_by_the_clock(model: Model, now_s: float) -> Model:
    """Settles whether a pulled plug ended the evening, if the clock was set before it too."""
    model, evening = replace(model, epoch_s=now_s - model.now_ms / 1000), model.evening
    if not (evening.is_guess and evening.cut_s and model.machine.saving):
        return model
    pause_ms = 1000 * (now_s - evening.cut_s) - (model.now_ms - model.machine.started_ms)
    return say_whether_same_evening(model, pause_ms < EVENING_PAUSE_MS)


def is_guessed(model: Model) -> bool:
    """Tonight may also have been joined to an evening that is itself a guess, from an earlier power cut."""
    return model.evening.is_guess or model.rankings.evening.is_guess


def say_whether_same_evening(model: Model, is_same: bool) -> Model:
    """For a guess, which always has the number after the last evening's."""
    if not is_guessed(model):
        return model
    return amend(model, JoinUp("evening", model.evening.number, model.evening.number - is_same))


def go_on_with_the_last(model: Model, period: Period) -> Model:
    ranking = getattr(model.rankings, period)
    return amend(model, JoinUp(period, ranking.number, ranking.follows))


def amend(model: Model, amendment: Amendment) -> Model:
    return model.emit(Amend(amendment))


def follow(model: Model, amendment: Amendment) -> Model:
    """Brings what the console holds into line with saves that have been amended."""
    now, evening, previous = amended(model.when, NEXT_GAME, amendment), model.evening, model.previous
    is_joined = (
        isinstance(amendment, JoinUp) and amendment[:2] == ("evening", evening.number) and now.evening < evening.number
    )
    model = replace(
        model,
        evening=evening._replace(number=now.evening, is_guess=now.is_guess, has_games=evening.has_games or is_joined),
        game_when=amended(model.game_when, model.game_number, amendment),
        previous=previous and replace(previous, when=amended(previous.when, previous.number, amendment)),
    )
    return model.choose("evening", max(now.evening - now.is_guess, 1)).choose("season", now.season)


def enter_paper_game(model: Model, scores: Sequence[tuple[Player, int]], winner: int) -> Model:
    """It goes in tonight's table. `winner` is a place in `scores`, which matters when the best of them are level."""
    if len(scores) < 2:
        raise NotAllowed(_("a game takes at least two players"))
    check_players([player for player, _score in scores], str.casefold)
    if scores[winner][1] < max(score for _player, score in scores):
        raise NotAllowed(_("the winner must have the best score"))
    model, players = people.remember(model, [player for player, _score in scores], games=1)
    number = max(model.game_number, model.last_paper_game) + 1 if model.history else model.game_number
    results = tuple((player, score) for player, (_given, score) in zip(players, scores, strict=True))
    model = model.emit(SavePaperGame(PaperGame(number, model.when, model.settings.rules, results, winner, model.now_s)))
    # Undo can no longer return to the game before, which would leave a gap in the games' numbers.
    model = replace(model, last_paper_game=number, previous=None, evening=model.evening._replace(has_games=True))
    model = model if model.history else replace(model, game_number=number + 1)
    return model.tell(_("Game entered"), _("{name} wins", name=players[winner].name))


def put_back(model: Model, saves: Path) -> Model:
    """A backup, or saves that were set aside. Today's are set aside in their turn."""
    return moves.between_games(model).emit(Restore(saves))
