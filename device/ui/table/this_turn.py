"""The dice and points on the table, as every display sees them."""

from collections import Counter
from contextlib import suppress

from device.ui.content import TableDie
from device.ui.model import Model
from farkle import Farkled, Game, PastTarget, PlayerKind, Refusal, Turn, best_pick, farkle_risk, opponents, score
from farkle.advice import Outlook, Plan
from farkle.engine import set_aside, set_aside_real, whole_turn
from farkle.scoring import overshoot_risk, winning_throw
from farkle.tally import rounded

NEAR_FINISH = 2000
"""From here on, the distance to an exact finish is what a player most needs to know."""
ADDENDS = (50, 100, 200, 300, 500, 1000)
"""What each button adds to a total."""


def has_real_dice(model: Model) -> bool:
    return model.game.seat.player.kind is PlayerKind.REAL


def enters_totals(model: Model) -> bool:
    return model.game.seat.player.kind is PlayerKind.TOTALS


def total(model: Model) -> int:
    return sum(ADDENDS[number - 1] for number in model.entry)


def entry_for(points: int) -> tuple[int, ...]:
    """The buttons that add up to a total, largest first."""
    entry: tuple[int, ...] = ()
    for number, addend in reversed(list(enumerate(ADDENDS, 1))):
        times, points = divmod(points, addend)
        entry += (number,) * times
    return entry


def picked_turn(model: Model) -> Turn | None:
    """The turn with the pick banked, if the pick is valid."""
    with suppress(Refusal):
        return _set_aside(model)
    return None


def overshoots(model: Model) -> bool:
    """Whether the pick scores, but would pass an exact finish."""
    try:
        _set_aside(model)
    except Refusal as refusal:
        return isinstance(refusal, PastTarget)
    return False


def wins_outright(model: Model) -> bool:
    """Whether the real dice that are entered do. The console's own win as they land."""
    return has_real_dice(model) and bool(winning_throw(model.entry, model.game.rules))


def _set_aside(model: Model) -> Turn:
    if enters_totals(model):
        return whole_turn(model.game, total(model))
    return set_aside_real(model.game, model.entry) if has_real_dice(model) else set_aside(model.game, model.pick)


def needs_every_die(model: Model) -> bool:
    """Whether a full throw scores only as a whole, as three pairs or the no-score bonus can."""
    game = model.game
    if any(game.rules.alike(face, 1) for face in game.turn.throw) and not game.rules.exact_finish:
        return False  # as most throws do, which saves working out every pick
    return [len(pick) for pick, _points in game.picks] == [game.rules.dice]


def is_near_exact_finish(game: Game) -> bool:
    return game.room(game.up) - game.turn.at_stake <= NEAR_FINISH


def at_stake(model: Model) -> int:
    return (picked_turn(model) or model.game.turn).at_stake


def is_on_its_way(model: Model) -> bool:
    """Whether more dice would make the pick a larger one that scores, as with two 4s of three."""
    picked = Counter(model.game.turn.dice[position] for position in model.pick)
    return any(picked < Counter(faces) for faces, _points in model.game.picks)


def running_total(model: Model) -> int:
    """As `at_stake`, but a pick on its way to a combination keeps its score so far, and a refused total counts."""
    if enters_totals(model):
        return total(model)
    turn, rules = model.game.turn, model.game.rules
    if not model.pick or picked_turn(model) or not is_on_its_way(model):
        return at_stake(model)
    so_far = best_pick([turn.dice[position] for position in model.pick], rules, turn.kept.alike)
    return turn.at_stake + score(so_far, rules, turn.kept.alike)


def next_risk(model: Model) -> float | None:
    """The chance that the next throw loses the turn, once it is known how many dice it has."""
    game, rules = model.game, model.game.rules
    turn = game.turn if not (model.entry or game.turn.throw) else picked_turn(model)
    if turn is None or enters_totals(model) or turn.at_stake == game.room(game.up) or wins_outright(model):
        return None
    count, room = len(turn.in_play) or rules.dice, game.room(game.up) - turn.at_stake
    overshoot = overshoot_risk(count, int(room), rules, turn.kept.alike) if rules.exact_finish else 0
    return farkle_risk(count, rules, turn.kept.alike) + overshoot


def lingering_farkle(model: Model) -> Farkled | None:
    """A farkle stays on the table until the next turn begins."""
    game = model.game
    return game.last if isinstance(game.last, Farkled) and not (game.turn.started or model.entry) else None


def dice(model: Model) -> tuple[TableDie, ...]:
    """One for each die, from the first button. Of real dice that farkled, the kept ones go once it has been seen."""
    farkled = lingering_farkle(model)
    if farkled and (farkled.turn.throw or model.now_ms < model.farkle_seen_ms):
        return dice_of(farkled.turn)
    turn = model.game.turn
    if enters_totals(model):
        return dice_of(turn)
    picked = {at: turn.dice[at] for at in model.pick} | dict(zip(turn.in_play, model.entry, strict=False))
    return tuple(TableDie(picked[at], "picked") if at in picked else die for at, die in enumerate(dice_of(turn)))


def dice_of(turn: Turn) -> tuple[TableDie, ...]:
    return tuple(
        TableDie(face, "banked" if position in turn.banked else "in play" if face else "unknown")
        for position, face in enumerate(turn.dice)
    )


def plan(game: Game) -> Plan | None:
    """What the player who is up needs worked out."""
    player = game.seat.player
    if player.kind is PlayerKind.TOTALS or not (player.kind.is_computer or player.wants_advice):
        return None
    return opponents.plan(player.kind if player.kind.is_computer else PlayerKind.EXPERT, game)


def outlook(model: Model) -> Outlook | None:
    answer = model.answer
    return answer.result if answer and isinstance(answer.result, Outlook) and answer.query == plan(model.game) else None


def percent(chance: float) -> str:
    """Never rounds a possibility away."""
    if 1e-9 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-9 else f"{rounded(100 * chance)}%"
