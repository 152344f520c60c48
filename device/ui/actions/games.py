"""From one game, evening or season to the next, and back again."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from device.state.messages import DropGame, ReadRecords, Saved, SaveGame
from device.state.rankings import When
from device.ui.actions import moves, people
from device.ui.model import Model
from farkle import History, Player, Presence, SetPresence, new_game

Period = Literal["evening", "season"]


def resume(model: Model, saved: Saved) -> Model:
    """Takes up these saves, and keeps nothing of any others. With no game in progress, a new evening begins."""
    model = replace(
        _cleared(model),
        settings=replace(saved.settings, rules=model.given_rules or saved.settings.rules),
        people=saved.people,
        free_person_id=saved.free_person_id,
        history=saved.game.history if saved.game else None,
        game_number=saved.game.number if saved.game else saved.free_game_number,
        game_when=saved.game.when if saved.game else When(),
        previous=saved.previous,
    )
    model = people.with_configured(model, model.configured_players)
    model = put_away(model) if saved.game and saved.game.abandoned else model
    in_progress = model.playing and model.game_history.begun
    model = replace(model, evening=max(model.game_when.evening, 1) if in_progress else saved.last_evening + 1)
    if in_progress:
        return replace(model, game_when=model.game_when._replace(evening=model.evening))
    return replace(model, game_when=model.when) if model.playing else model


def begin(model: Model, players: Sequence[Player], games: int = 1) -> Model:
    """A game in which nobody has thrown is replaced. Any other is put away first."""
    if model.history and model.history.begun:
        model = put_away(model)
    model, players = people.remember(model, players, games)
    model = replace(model, game_when=model.when)
    return moves.with_history(model, History(new_game(players, model.settings.rules))).home()


def may_reseat(model: Model) -> bool:
    return not model.playing or moves.untouched(model)


def next_players(model: Model) -> tuple[Player, ...]:
    """Of the game in which nobody has thrown yet. After a game, the start passes to the next seat."""
    if model.history is None:
        return model.lineup
    if model.playing:
        return moves.seated(model)
    first, *others = model.game.seats
    return people.line_up(model, [seat.player for seat in (*others, first) if seat.presence is not Presence.LEFT])


def sitting_out(model: Model) -> set[str]:
    seats = model.game.seats if model.playing else ()
    return {seat.player.key for seat in seats if seat.presence is Presence.SITTING_OUT}


def reseat(model: Model, players: Sequence[Player]) -> Model:
    """Begins the next game with `next_players` in another order, or with other dice."""
    if not model.playing:
        return begin(model, players)
    out, model = sitting_out(model), begin(model, players, games=0)
    for index, player in enumerate(players):
        if player.key in out:
            model = moves.play(model, SetPresence(index, Presence.SITTING_OUT))
    return model


def put_away(model: Model) -> Model:
    """Back to the start screen, which offers the same players again."""
    save = SaveGame(model.game_number, model.game_history, model.playing, model.game_when)
    if save.abandoned:
        model = model.emit(save)
    if save.history.begun:
        model = replace(model, previous=save, game_number=save.number + 1)
    return _cleared(replace(model, lineup=people.line_up(model, moves.seated(model))))


def go_back(model: Model, previous: SaveGame) -> Model:
    model = model.emit(DropGame(model.game_number))
    model = replace(model, game_number=previous.number, game_when=previous.when, previous=None)
    return moves.with_history(model, previous.history).home()


def left_behind(model: Model, period: Period) -> int:
    """The last evening or season, while no game but the one on the table has been played since. Otherwise 0."""
    whens = [model.game_when] if model.history else []
    whens += [model.previous.when] if model.previous else []
    numbers: list[int] = [getattr(when, period) for when in whens]
    return next((number for number in numbers if number < getattr(model.when, period)), 0)


def go_to(model: Model, period: Period, number: int) -> Model:
    """A game in progress goes along, and so does a finished one that would otherwise be ahead."""
    model = replace(model, evening=number) if period == "evening" else model.choose("season", number)
    if model.history and (model.playing or getattr(model.game_when, period) > number):
        when = model.game_when._replace(**{period: number})
        return replace(model, game_when=when).emit(SaveGame(model.game_number, model.history, when=when))
    return model.emit(ReadRecords())


def _cleared(model: Model) -> Model:
    model = replace(
        model, history=None, pick=(), entry=(), declined=False, skipping=False, lands_ms=0, farkle_seen_ms=0, cues=()
    )
    return replace(model, pacing=model.pacing.deaf_until(0)).home()
