"""The rules of a turn."""

from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from farkle import seating
from farkle.actions import (
    NO_SCORE,
    Action,
    Bank,
    Event,
    FinalRound,
    Finish,
    HotDice,
    Join,
    Piggyback,
    RealBank,
    RealFarkle,
    RealRoll,
    RealTotal,
    Roll,
    SetPlayer,
    SetPresence,
    SetScore,
    SetTarget,
    Won,
)
from farkle.dice import Faces, checked, includes, without
from farkle.game import Banked, Farkled, Game, Turn
from farkle.players import PlayerKind
from farkle.refusals import (
    BelowMinimum,
    DieIsBanked,
    DoesNotScore,
    MustBank,
    MustKeepAll,
    MustRollHotDice,
    NotAllowed,
    NothingPicked,
    PastTarget,
    TooManyDice,
    Unconfirmed,
)
from farkle.scoring import best_pick, is_farkle, picks, score, winning_throw
from farkle.seat import Seat
from farkle.seating import Outcome
from farkle.words import _


def apply(game: Game, action: Action) -> Outcome:
    """The next game and what happened. Raises a Refusal if the rules forbid the action."""
    if game.is_over:
        raise NotAllowed(_("the game is over"))
    match action:
        case Roll(faces, keep):
            return _roll(game, faces, keep)
        case Bank(keep):
            return _bank(game, set_aside(game, keep))
        case RealRoll(faces) | RealBank(faces) if winning_throw(faces, game.rules):
            return _win_outright(game, _entered(game, checked(faces)))
        case RealRoll(faces):
            turn = set_aside_real(game, faces)
            check_roll(game, turn)
            turn, events = _release_hot_dice(game, turn)
            return replace(game, turn=turn), events
        case RealBank(faces):
            return _bank(game, set_aside_real(game, faces))
        case RealTotal(points):
            return _bank(game, whole_turn(game, points))
        case RealFarkle() if game.seat.player.kind is PlayerKind.TOTALS:
            return _farkle(game, game.turn)
        case RealFarkle():
            _require_dice(game, real=True)
            if game.rules.no_score_bonus and not (game.turn.banked or game.rules.exact_finish):
                raise NotAllowed(_("six dice cannot farkle: claim the no-score bonus"))
            return _farkle(game, game.turn)
        case Piggyback():
            return _piggyback(game), ()
        case Join(player, at_lowest):
            return seating.join(game, player, at_lowest), ()
        case SetPresence(seat, presence, member):
            return seating.set_presence(game, seat, presence, member)
        case SetPlayer(seat, player, member):
            return seating.set_player(game, seat, player, member), ()
        case SetTarget(target):
            return seating.set_target(game, target), ()
        case SetScore(seat, points):
            return seating.set_score(game, seat, points)
        case Finish():
            return seating.finish(replace(game, turn=Turn()))
        case _:
            assert_never(action)


def dice_to_throw(game: Game, keep: Sequence[int] = ()) -> int:
    """How many faces a Roll with this pick needs. Refuses the pick as the Roll would."""
    return len(_ready_to_throw(game, keep).in_play) or game.rules.dice


def set_aside(game: Game, keep: Sequence[int]) -> Turn:
    """The turn as it would stand with the dice at these positions banked. Refuses an invalid pick."""
    _require_dice(game, real=False)
    turn = game.turn
    if not turn.throw:
        raise NotAllowed(_("throw the dice first"))
    if len(set(keep)) != len(keep) or not set(keep) <= set(range(game.rules.dice)):
        raise NotAllowed(f"a pick is a set of positions from 0 to {game.rules.dice - 1}, not {keep!r}")
    for position in keep:
        if position in turn.banked:
            raise DieIsBanked(position)
    faces = tuple(turn.dice[position] for position in keep)
    points = _points(game, faces)
    if game.rules.keep_all:
        _require_all(game, faces)
    return Turn(turn.dice, turn.banked.union(keep), _staked(game, points), game.kept_after(faces))


def set_aside_real(game: Game, faces: Faces) -> Turn:
    """The turn as it would stand with these real dice banked. Refuses an invalid pick."""
    turn = _entered(game, faces)
    points = game.rules.no_score if faces == NO_SCORE and game.rules.no_score else _points(game, faces)
    return Turn(turn.dice, turn.banked.union(turn.in_play[: len(faces)]), _staked(game, points), game.kept_after(faces))


def _entered(game: Game, faces: Faces) -> Turn:
    """The turn with these real dice laid on the table, from the left."""
    _require_dice(game, real=True)
    turn = game.turn
    if len(faces) > len(turn.in_play):
        raise TooManyDice(len(turn.in_play))
    return replace(turn, dice=_laid(turn.dice, turn.in_play[: len(faces)], faces))


def whole_turn(game: Game, points: int) -> Turn:
    """The turn that a total stands for. Refuses one that is not a score, or passes an exact finish."""
    if game.seat.player.kind is not PlayerKind.TOTALS:
        raise NotAllowed(f"{game.seat.player.name} does not enter totals")
    allowed = seating.possible_totals(game)
    if type(points) is not int or points not in allowed:
        raise NotAllowed(_("a total is a multiple of {step}, up to {most:,}", step=allowed.step, most=allowed[-1]))
    return replace(game.turn, at_stake=_staked(game, points))


def check_bank(game: Game, turn: Turn) -> None:
    """Refuses to bank this turn, with its pick set aside, as a Bank would. Nothing stops an exact finish."""
    if turn.at_stake == game.room(game.up):
        return
    if game.rules.must_roll_hot_dice and not turn.in_play:
        raise MustRollHotDice
    if turn.kept.unconfirmed:
        raise Unconfirmed
    minimum = game.least_bank(game.up)
    if turn.at_stake < minimum:
        raise BelowMinimum(minimum, minimum - turn.at_stake, opening=minimum > game.rules.turn_minimum)


def check_roll(game: Game, turn: Turn) -> None:
    """Refuses to throw on from this turn, with its pick set aside, as a Roll would."""
    if turn.at_stake == game.room(game.up):
        raise MustBank


def _require_dice(game: Game, real: bool) -> None:
    if game.seat.player.kind is PlayerKind.TOTALS:
        raise NotAllowed(_("{name} enters totals", name=game.seat.player.name))
    has_real_dice = game.seat.player.kind is PlayerKind.REAL
    if has_real_dice and not real:
        raise NotAllowed(_("{name} plays with real dice", name=game.seat.player.name))
    if real and not has_real_dice:
        raise NotAllowed(_("{name} plays with console dice", name=game.seat.player.name))


def _staked(game: Game, points: int) -> int:
    """What is at stake with a pick of these points."""
    room = game.room(game.up) - game.turn.at_stake
    if points > room:
        raise PastTarget(int(room), points - int(room))
    return game.turn.at_stake + points


def _points(game: Game, faces: Faces) -> int:
    if not faces:
        raise NothingPicked
    if not (points := score(faces, game.rules, game.turn.kept.alike)):
        raise DoesNotScore(without(faces, best_pick(faces, game.rules, game.turn.kept.alike)))
    return points


def _require_all(game: Game, faces: Faces) -> None:
    full_picks = picks(game.turn.throw, game.rules, game.turn.kept.alike)
    if left := next(without(pick.faces, faces) for pick in full_picks if includes(pick.faces, faces)):
        raise MustKeepAll(left)


def _laid(dice: Faces, positions: Sequence[int], faces: Faces) -> Faces:
    landed = dict(zip(positions, faces, strict=True))
    return tuple(landed.get(position, face) for position, face in enumerate(dice))


def _ready_to_throw(game: Game, keep: Sequence[int]) -> Turn:
    _require_dice(game, real=False)
    turn = set_aside(game, keep) if keep or game.turn.throw else game.turn
    check_roll(game, turn)
    return turn


def _release_hot_dice(game: Game, turn: Turn) -> tuple[Turn, tuple[Event, ...]]:
    if turn.in_play:
        return turn, ()
    return replace(turn, dice=(0,) * game.rules.dice, banked=frozenset()), (HotDice(game.up),)


def _roll(game: Game, faces: Faces, keep: Sequence[int]) -> Outcome:
    turn, events = _release_hot_dice(game, _ready_to_throw(game, keep))
    if len(checked(faces)) != len(turn.in_play):
        raise NotAllowed(f"this throw has {len(turn.in_play)} dice, not {len(faces)}")
    turn = Turn(_laid(turn.dice, turn.in_play, faces), turn.banked, turn.at_stake, turn.kept)
    game, scores = replace(game, turn=turn), not is_farkle(faces, game.rules, turn.kept.alike)
    if winning_throw(faces, game.rules):
        game, ending = _win_outright(game, turn)
    elif scores and (not game.rules.exact_finish or game.picks):
        ending = ()
    else:
        game, ending = _farkle(game, turn, overshot=scores)
    return game, events + ending


def _win_outright(game: Game, turn: Turn) -> Outcome:
    """No score changes, and the dice stay on the table."""
    throw = winning_throw(turn.throw, game.rules)
    return replace(game, turn=turn, last=None, winner=game.up, winning_throw=throw, play_off=()), (Won(game.up),)


def _piggyback(game: Game) -> Game:
    turn = game.piggyback
    if turn is None:
        raise NotAllowed(_("there is nothing to piggyback on"))
    if game.seat.player.kind is PlayerKind.REAL:  # real dice are counted from the left
        kept = tuple(turn.dice[position] for position in sorted(turn.banked))
        turn = Turn(kept + (0,) * len(turn.in_play), frozenset(range(len(kept))), turn.at_stake, turn.kept)
    return replace(game, turn=turn)


def _bank(game: Game, turn: Turn) -> Outcome:
    check_bank(game, turn)
    total = game.seat.score + turn.at_stake
    seat = replace(game.seat, score=total, has_banked=True, farkles=0, reached=game.next_change)
    reaches_target = total >= game.rules.target and game.closer is None and not game.rules.rounds
    closes = reaches_target or (game.must_defend and total > max(game.scores.values()))
    knocks = game.rules.knock_back and not game.in_final_round
    if game.rules.knock_back:
        seat = replace(seat, before_banks=(*seat.before_banks, game.seat.score))
    if closes:
        game = replace(game, closer=game.up, finished=frozenset())
    banked = Banked(game.up, turn)
    game, events = _end_turn(game, seat, banked)
    if closes and not events:  # nothing is decided yet, so others have a last turn
        events = (FinalRound(banked.seat),)
    game, knocked = seating.knock_back(game, banked.seat) if knocks else (game, ())
    return game, (banked, *knocked, *events)


def _farkle(game: Game, turn: Turn, overshot: bool = False) -> Outcome:
    farkled = Farkled(game.up, turn, game.penalty_due(game.up), overshot)
    seat = replace(game.seat, farkles=(game.seat.farkles + 1) % 3)
    if farkled.penalty:
        seat = replace(seat, score=seat.score - farkled.penalty, reached=game.next_change)
    game, events = _end_turn(game, seat, farkled)
    return game, (farkled, *events)


def _end_turn(game: Game, seat: Seat, result: Banked | Farkled) -> Outcome:
    seat = replace(seat, turns=seat.turns + 1, played_after=max(seat.reached, game.next_change - 1))
    game = seating.reseat(game, game.up, replace(seat, threw_last=seat.thrower).passed_to(seat.thrower + 1))
    return seating.pass_on(replace(game, turn=Turn(), last=result, turns_played=game.turns_played + 1))
