"""From one game to the next, and back again."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from device.state.messages import Answer, DropGame, Saved, SaveGame, SaveLuck
from device.state.rankings import Evening, When
from device.ui.actions import moves, people
from device.ui.model import Model
from device.ui.table import verdicts
from farkle import History, Player, Rules, new_game
from farkle.seat import Presence
from farkle.solo import CHALLENGE, is_challenge


def resume(model: Model, saved: Saved) -> Model:
    """Takes up these saves, and keeps nothing of any others."""
    number = max(saved.settings.evening, saved.last_evening + 1)
    model = replace(
        _cleared(model),
        settings=replace(saved.settings, rules=model.given_rules or saved.settings.rules),
        people=saved.people,
        free_person_id=saved.free_person_id,
        history=saved.game.history if saved.game else None,
        game_number=saved.game.number if saved.game else saved.free_game_number,
        game_when=saved.game.when if saved.game else When(),
        last_paper_game=saved.last_paper_game,
        evening=Evening(number, is_guess=number > saved.settings.evening, cut_s=saved.last_move_s),
        previous=saved.previous,
    )
    model = people.with_configured(model, model.configured_players)
    return _after(model, saved.game) if saved.game and saved.game.abandoned else model


def begin(model: Model, players: Sequence[Player], games: int = 1) -> Model:
    """A game in which nobody has thrown is replaced. Any other is put away first."""
    return _deal(model, players, games, model.settings.rules)


def begin_challenge(model: Model, player: Player) -> Model:
    return _deal(model, [player], 1, CHALLENGE)


def _deal(model: Model, players: Sequence[Player], games: int, rules: Rules) -> Model:
    if model.history and model.history.begun:
        model = put_away(model)
    model, players = people.remember(model, with_teams(players), games)
    if rules is CHALLENGE:  # its scores must compare
        players = [replace(player, head_start=0) for player in players]
    return moves.with_history(model, History(new_game(players, rules))).home()


def with_teams(players: Sequence[Player]) -> list[Player]:
    """Where there are teams, anyone without one goes to the smallest. One team alone is no teams."""
    sizes = Counter(player.team for player in players if player.team)
    if len(sizes) < 2:
        return [replace(player, team=0) for player in players]
    placed = []
    for player in players:
        team = player.team or min(sizes, key=sizes.__getitem__)
        sizes[team] += not player.team
        placed.append(replace(player, team=team))
    return placed


def next_players(model: Model) -> tuple[Player, ...]:
    """Those in the game, or else those of the next. After a game, the start passes to the next seat."""
    if model.history is None:
        return model.lineup
    if model.playing:
        return moves.seated(model)
    first, *others = model.game.seats
    return _lined_up(model, [each.player for each in replace(model.game, seats=(*others, first)).players])


def sitting_out(model: Model) -> set[str]:
    players = model.game.players if model.playing else ()
    return {each.player.key for each in players if each.presence is Presence.SITTING_OUT}


def put_away(model: Model) -> Model:
    """Back to the start screen, which offers the same players again."""
    when = moves.when_it_goes_on(model) if model.playing else model.game_when
    save = SaveGame(model.game_number, model.game_history, model.playing, when, model.now_s)
    return _after(model.emit(save) if save.abandoned else model, save)


def _after(model: Model, save: SaveGame) -> Model:
    if save.history.begun:
        model = replace(model, previous=save, game_number=max(save.number, model.last_paper_game) + 1)
    return _cleared(replace(model, lineup=_lined_up(model, moves.seated(model))))


def go_back(model: Model, previous: SaveGame) -> Model:
    """A finished game stays in the evening in which it ended."""
    model = replace(model.emit(DropGame(model.game_number)), game_number=previous.number, previous=None)
    model = replace(_cleared(model), history=previous.history, game_when=previous.when)
    return moves.with_history(model, previous.history) if model.playing else model


def _cleared(model: Model) -> Model:
    model = replace(
        model, history=None, pick=(), entry=(), declined=False, skipping=False, lands_ms=0, farkle_seen_ms=0, cues=()
    )
    return replace(model, pacing=model.pacing.deaf_until(0), just_now=None).home()


def rematch(model: Model) -> Model:
    """After a Challenge comes another, whatever the house rules."""
    players = next_players(model)
    is_again = model.history is not None and is_challenge(model.game) and len(players) == 1
    return begin_challenge(model, *players) if is_again else begin(model, players)


def _lined_up(model: Model, players: Sequence[Player]) -> tuple[Player, ...]:
    """After a Challenge, its player has their head start back."""
    line_up = people.line_up(model, players)
    return tuple(people.saved_as(model, each.name) or each for each in line_up) if is_challenge(model.game) else line_up


def take_answer(model: Model, answer: Answer) -> Model:
    """From the thinker. A review brings the game's luck, which is then saved."""
    is_new = verdicts.review(model) is None
    review = verdicts.review(model := replace(model, answer=answer))
    if not (review and is_new):
        return model
    luck = tuple(float(fortune.luck if fortune else 0) for fortune in review.fortunes)
    return model.emit(SaveLuck(model.game_number, len(model.game_history.steps), luck))
