"""Who is at the table, in what order and with what options. With no game in progress, a change deals the next."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from device.locale import translate
from device.state.messages import DrawLot
from device.state.options import OPTIONS
from device.ui.actions import games, moves, people
from device.ui.model import Model
from farkle import Join, NotAllowed, Player, PlayerKind, SetPlayer, SetPresence, SetScore
from farkle.game import Seated
from farkle.players import in_teams
from farkle.seat import Presence, new_seat
from farkle.words import _

# Translators: also a computer player's name, so at most 9 letters.
LEVEL_TITLES = {
    PlayerKind.EASY: _("Easy"),
    PlayerKind.CASUAL: _("Casual"),
    PlayerKind.STEADY: _("Steady"),
    PlayerKind.EXPERT: _("Expert"),
}
# Translators: Each stands under a player's name.
_PRESENCE_NEWS = {Presence.PLAYING: _("Is back"), Presence.SITTING_OUT: _("Sits out"), Presence.LEFT: _("Has left")}


def computer(model: Model, level: PlayerKind, others: Sequence[Player]) -> Player:
    """Named after its level."""
    name, taken = translate(LEVEL_TITLES[level], model.settings.language), {other.key for other in others}
    named = (Player(name if number == 1 else f"{name} {number}", level) for number in count(1))
    return next(player for player in named if player.key not in taken)


def person(model: Model, name: str, others: Sequence[Player]) -> Player:
    """A saved name brings back its options. A newcomer gets the dice that most of the others have."""
    kinds = Counter(other.kind for other in others if not other.kind.is_computer)
    newcomer = Player(name, max(kinds, key=kinds.__getitem__, default=PlayerKind.CONSOLE))
    return people.saved_as(model, newcomer.name) or newcomer


def start(model: Model, line_up: Sequence[Player]) -> Model:
    """Whoever sat out the game that this replaces still does."""
    out = games.sitting_out(moves.between_games(model))
    is_same_table = model.playing and {each.key for each in line_up} == {each.key for each in games.next_players(model)}
    model = games.begin(model, line_up, games=not is_same_table)
    for each in model.game.players if is_same_table else ():
        if each.player.key in out:
            model = moves.play(model, SetPresence(each.seat, Presence.SITTING_OUT, each.member))
    return model


def dealt(model: Model) -> Model:
    return model if model.playing else replace(games.begin(model, games.next_players(model)), screens=model.screens)


def find(model: Model, who: Player) -> Seated:
    """In a game in progress."""
    for each in model.game.players:
        if each.player.is_same_as(who):
            return each
    raise NotAllowed(_("{name} is not playing", name=who.name))


def can_pass_to(model: Model, who: Player, name: str) -> bool:
    """Not to someone who has left a seat of their own, nor in mid-turn to someone with other dice."""
    if not (model.playing and (saved := people.saved_as(model, name))):
        return True
    seat, member, _player, _presence = find(model, who)
    try:
        model.game_history.play(SetPlayer(seat, saved, member))
    except NotAllowed:
        return False
    return not saved.is_same_as(who)


def starting_scores(model: Model, player: Player) -> tuple[int, ...]:
    """What someone who joins can start at: their own start, and the lowest score if that is another."""
    own, lowest = new_seat(player, model.game.rules).head_start, min(model.game.scores.values())
    has_choice = moves.is_mid_game(model) and not model.game.seat.team and (lowest > own or (lowest < 0 and not own))
    return (own, lowest) if has_choice else (own,)


def join(model: Model, player: Player, at_lowest: bool = False) -> Model:
    model, (player,) = people.remember(dealt(model), [player], games=1)
    if model.game.seat.team:
        player = games.with_teams([*games.next_players(model), player])[-1]
    return moves.play(model, Join(player, at_lowest)).tell(_("Welcome!"), _("{name} joins", name=player.name))


def set_option(model: Model, who: Player, name: str, value: Any) -> Model:
    seat, member, old, _presence = find(model := dealt(model), who)
    new = replace(old, **{OPTIONS[name].field: value})
    if new == old:
        return model
    model = people.keep_options(moves.play(model, SetPlayer(seat, new, member)), new)
    is_late = model.game.seats[seat].head_start != new_seat(new, model.game.rules).head_start
    return model.tell(_("Head start"), _("From the next game")) if name == "head_start" and is_late else model


def give_dice(model: Model, kind: PlayerKind) -> Model:
    for player in games.next_players(model):
        model = set_option(model, player, "dice", kind) if OPTIONS["dice"].applies_to(player) else model
    return dealt(model)


def set_presence(model: Model, who: Player, presence: Presence) -> Model:
    seat, member, player, _presence = find(model := dealt(model), who)
    model = moves.play(model, SetPresence(seat, presence, member))
    game, news = model.game, _PRESENCE_NEWS[presence]
    if presence is Presence.PLAYING and game.in_final_round and seat not in (game.closer, game.up, *game.waiting):
        news = _("Is back, too late for a last turn")
    return model if game.is_over else model.tell(player.name, news)


def set_score(model: Model, who: Player, score: int) -> Model:
    index = find(model, who).seat
    if score == (seat := model.game.seats[index]).score:
        return model
    model = moves.play(model, SetScore(index, score))
    return model.tell(seat.name, _("{old} is now {new}", old=seat.score, new=score)) if model.playing else model


def move(model: Model, who: Player, to: int) -> Model:
    """Those in between move along."""
    order = [player for player in games.next_players(model) if not player.is_same_as(who)]
    order.insert(to, find(model := dealt(model), who).player)
    return start(model, order).tell(who.name, _("Now in seat {number}", number=to + 1))


def start_with(model: Model, who: Player) -> Model:
    order = games.next_players(model := dealt(model))
    at = order.index(find(model, who).player)
    return start(model, order[at:] + order[:at])


def draw_lot(model: Model) -> Model:
    out = games.sitting_out(moves.between_games(model))
    return model.emit(
        DrawLot(tuple(at for at, player in enumerate(games.next_players(model)) if player.key not in out))
    )


def deal_teams(model: Model, teams: int) -> Model:
    return start(model, in_teams(games.next_players(model), teams))


def change_team(model: Model, who: Player, team: int) -> Model:
    return start(
        model, [replace(each, team=team) if each.is_same_as(who) else each for each in games.next_players(model)]
    )
