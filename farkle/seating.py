"""Whose turn it is, and people coming and going, corrections, and how a game ends."""

from dataclasses import replace

from farkle.actions import Event, FinalRound, KnockedBack, PlayOff, Won
from farkle.game import Game
from farkle.keys import RulesError
from farkle.playable import score_step
from farkle.players import MOST_PLAYERS, Player
from farkle.refusals import NotAllowed
from farkle.seat import Member, Presence, Seat, new_seat
from farkle.words import _

MOST_SCORE = 999_950

Outcome = tuple[Game, tuple[Event, ...]]


def reseat(game: Game, index: int, seat: Seat) -> Game:
    return replace(game, seats=(*game.seats[:index], seat, *game.seats[index + 1 :]))


def pass_on(game: Game) -> Outcome:
    """Hand the dice to the next player, or decide the game if nobody has a turn left."""
    waiting = game.waiting
    if game.closer is None and not game.play_off and game.turns_played == game.turns_before_round:
        return replace(game, up=next(filter(game.is_playing, game.others))), ()  # sitting out uses up no round
    if game.in_final_round and not waiting:
        return _decide(game)
    up = waiting[0] if waiting else game.up
    if game.closer is not None and not game.play_off:
        game = replace(game, finished=game.finished.union([game.up], game.others[: game.others.index(up)]))
    if up <= game.up:
        game = replace(game, round=game.round + 1, turns_before_round=game.turns_played)
    return replace(game, up=up), ()


def knock_back(game: Game, banker: int) -> Outcome:
    """Whoever the banker landed on goes back, and so does whoever they land on. Scores only fall, so one pass does."""
    landed_on, events = {game.seats[banker].score}, []
    for index in game.standings:
        seat = game.seats[index]
        if index != banker and seat.score in landed_on and (score := seat.falls_to) is not None:
            earlier = tuple(earlier for earlier in seat.before_banks if earlier < score)
            game = reseat(game, index, replace(seat, score=score, before_banks=earlier, reached=game.next_change))
            landed_on.add(score)
            events.append(KnockedBack(index, score))
    return game, tuple(events)


def finish(game: Game) -> Outcome:
    return _won(game, game.standings[0])


def _decide(game: Game) -> Outcome:
    """The leader wins, unless there is a tie to play off. Whoever sits out gives that up."""
    if not game.rules.plays_off:
        return finish(game)
    top = max(game.scores.values())
    level = tuple(i for i, seat in enumerate(game.seats) if seat.score == top and seat.presence is Presence.PLAYING)
    if len(level) > 1:
        return replace(game, play_off=level, up=level[0]), (PlayOff(level),)
    return _won(game, level[0]) if level else finish(game)


def _won(game: Game, winner: int) -> Outcome:
    return replace(game, winner=winner, play_off=()), (Won(winner),)


def join(game: Game, player: Player, at_lowest: bool) -> Game:
    _require_hand_off(game)
    if game.play_off:
        raise NotAllowed(_("nobody can join in a play-off"))
    if game.closer is not None:
        raise NotAllowed(_("nobody can join in the final round"))
    if len(game.players) == MOST_PLAYERS:
        raise NotAllowed(_("the table is full at {most} players", most=MOST_PLAYERS))
    if any(other.player.is_same_as(player) or other.player.key == player.key for other in game.players):
        raise NotAllowed(_("{name} is already playing", name=player.name))
    for index in game.present:
        if (team := game.seats[index]).team and team.player.team == player.team:
            return reseat(game, index, team.with_member(len(team.team), Member(player)))
    seat, lowest = new_seat(player, game.rules), min(game.scores.values())
    if at_lowest and (lowest > seat.head_start or not seat.head_start):
        seat = replace(seat, score=lowest, has_banked=lowest > 0, head_start=0)
    # Someone who comes back after leaving gets the old seat, so a person has one seat for the whole game.
    own = (index for index, seat in enumerate(game.seats) if seat.player.is_same_as(player) and not seat.team)
    index = next(own, len(game.seats))
    turns = game.seats[index].turns if index < len(game.seats) else 0
    return reseat(game, index, replace(seat, reached=game.next_change, turns=turns))


def set_presence(game: Game, index: int, presence: Presence, member: int) -> Outcome:
    _require_hand_off(game)
    was_at_target = index in _at_target(game)
    changed = Member(_player(game, index, member), Presence(presence))
    game = reseat(game, index, game.seats[index].with_member(member, changed))
    if all(seat.presence is not Presence.PLAYING for seat in game.seats):
        raise NotAllowed(_("someone has to play"))
    if was_at_target and not _at_target(game):
        game = _called_off(game)
    return (game, ()) if game.seat.presence is Presence.PLAYING else pass_on(game)


def set_player(game: Game, index: int, player: Player, member: int) -> Game:
    old, seat = _player(game, index, member), game.seats[index]
    if (index, member) == (game.up, seat.thrower) and player.kind is not old.kind:
        _require_hand_off(game)
    for at, other in enumerate(game.seats):
        if any((at, place) != (index, member) and _clash(each, player) for place, each in enumerate(other.members)):
            raise NotAllowed(_("the name {name} is taken", name=player.name))
    player = player if player.team == old.team else replace(player, team=old.team)
    has_played = seat.turns or seat.score != seat.head_start or (index == game.up and game.turn.started)
    if not has_played:  # otherwise a new head start waits for the next game
        head_start = new_seat(player, game.rules).head_start
        seat = replace(seat, score=head_start, head_start=head_start)
    return reseat(game, index, seat.with_member(member, seat.members[member]._replace(player=player)))


def set_target(game: Game, target: int) -> Game:
    _require_hand_off(game)
    if game.rules.rounds:
        raise NotAllowed(_("a game of rounds has no target"))
    try:
        rules = replace(game.rules, target=target)
    except RulesError as error:
        raise NotAllowed(error.reason) from None
    if target <= (best := max(game.scores.values())):
        raise NotAllowed(_("the target must be above {score}", score=best))
    return replace(_called_off(game), rules=rules)


def set_score(game: Game, index: int, score: int) -> Outcome:
    _require_hand_off(game)
    seat, allowed = _seat(game, index), possible_scores(game)
    if type(score) is not int or score not in allowed:
        raise NotAllowed(
            _(
                "a score is a multiple of {step} from {least:,} to {most:,}, not {score}",
                step=allowed.step,
                least=allowed[0],
                most=allowed[-1],
                score=repr(score),
            )
        )
    if score == seat.score:
        return game, ()
    has_banked = score > seat.head_start or (score < seat.head_start and score != 0 and seat.has_banked)
    was_at_target = index in _at_target(game)
    game = reseat(game, index, replace(seat, score=score, has_banked=has_banked, reached=game.next_change))
    if was_at_target and not _at_target(game):
        return _called_off(game), ()
    return _follow_scores(game, index)


def possible_scores(game: Game) -> range:
    """What a score can be corrected to. Only a penalty makes one negative, and an exact finish must stay in reach."""
    rules = game.rules
    step, most = score_step(rules), rules.target if rules.exact_finish else MOST_SCORE
    least = -(MOST_SCORE // step * step) if rules.three_farkles and not rules.stop_at_zero else 0
    return range(least, most + 1, step)


def possible_totals(game: Game) -> range:
    """What a RealTotal can be, before the minimums and an exact finish have their say."""
    step = score_step(game.rules)
    return range(step, MOST_SCORE + 1, step)


def _follow_scores(game: Game, corrected: int) -> Outcome:
    """Starts or moves the final round, if the correction requires it."""
    at_target = _at_target(game)
    if game.play_off:  # once a turn of it has been played, the others get theirs
        return _decide(game) if game.up == game.play_off[0] else (game, ())
    if game.rules.defend_lead:  # the round is always the leader's
        at_target = [index for index in game.standings[:1] if index in at_target]
    elif game.closer not in (None, corrected):
        return game, ()
    if not at_target or game.closer in at_target:
        return game, ()
    closer = min(at_target, key=lambda index: game.seats[index].reached)
    finished = (index for index, seat in enumerate(game.seats) if seat.played_after >= game.seats[closer].reached)
    game = replace(game, closer=closer, finished=frozenset(finished))
    game, ending = (game, ()) if game.has_turn_due(game.up) else pass_on(game)
    return game, ending or (FinalRound(closer),)


def _at_target(game: Game) -> list[int]:
    """Under `rounds` the target ends nothing, so nobody is at it."""
    present = () if game.rules.rounds else game.present
    return [index for index in present if game.seats[index].score >= game.rules.target]


def _called_off(game: Game) -> Game:
    return replace(game, closer=None, finished=frozenset(), play_off=())


def _clash(other: Member, player: Player) -> bool:
    """The name of someone who has left is free for another person. Whoever left a team can come back in any."""
    if other.presence is Presence.LEFT:
        return other.player.is_same_as(player) and not other.player.team
    return other.player.is_same_as(player) or other.player.key == player.key


def _player(game: Game, index: int, member: int) -> Player:
    for each in game.players:
        if (each.seat, each.member) == (index, member):
            return each.player
    raise NotAllowed(f"nobody has seat {index}" + (f", as member {member}" if member else ""))


def _seat(game: Game, index: int) -> Seat:
    if index not in game.present:
        raise NotAllowed(f"nobody has seat {index}")
    return game.seats[index]


def _require_hand_off(game: Game) -> None:
    if game.turn.started:
        raise NotAllowed(_("finish this turn first"))
