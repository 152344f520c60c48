"""Moves in the game on the table."""

from dataclasses import replace

from device.state.messages import Landed, SaveGame, Throw
from device.state.people import with_id
from device.state.rankings import When
from device.ui.contact import OPEN_MS
from device.ui.model import Happening, Model, Positions
from device.ui.show import moments, occasions
from device.ui.table import coach, this_turn
from farkle import (
    Action,
    Bank,
    Banked,
    Farkled,
    History,
    NotAllowed,
    Player,
    RealBank,
    RealRoll,
    RealTotal,
    Roll,
    SetPlayer,
    dice_to_throw,
)
from farkle.actions import SeatAction
from farkle.dice import Faces
from farkle.history import Step
from farkle.tally import member_tallies
from farkle.words import _

THROW_MS = 460
FARKLE_MS = 1000
"""Presses are dropped for this long."""
FARKLE_SEEN_MS, LAST_FARKLE_MS = 3000, 2000


def seated(model: Model) -> tuple[Player, ...]:
    return tuple(each.player for each in model.game.players)


def is_mid_game(model: Model) -> bool:
    return model.playing and not untouched(model)


def between_games(model: Model) -> Model:
    if is_mid_game(model):
        raise NotAllowed(_("finish or end this game first"))
    return model


def untouched(model: Model) -> bool:
    """Whether there is a game in which nobody has thrown yet."""
    return model.playing and not (model.game_history.begun or model.entry)


def with_pick(model: Model, pick: Positions) -> Model:
    before, after = (tuple(model.game.turn.dice[position] for position in each) for each in (model.pick, pick))
    stumbles = coach.STUMBLES_BEFORE_HELP if coach.is_lost(model) else model.stumbles  # help stays for the whole throw
    return occasions.picked(replace(model, pick=pick, picked_ms=model.now_ms, stumbles=stumbles), before, after)


def with_entry(model: Model, entry: Faces) -> Model:
    after = replace(model, entry=entry, picked_ms=model.now_ms, just_now=None)
    return after.cue(moments.PICK) if this_turn.enters_totals(model) else occasions.picked(after, model.entry, entry)


def throw(model: Model) -> Model:
    return model.emit(Throw(dice_to_throw(model.game, model.pick), model.pick))


def land(model: Model, landed: Landed) -> Model:
    lands_ms = model.now_ms + (0 if model.skipping else THROW_MS)
    model = replace(model, lands_ms=lands_ms)
    if not model.game.seat.player.kind.is_computer:  # a computer's throw can be skipped
        model = replace(model, pacing=model.pacing.deaf_until(lands_ms))
    return play(model, Roll(landed.faces, landed.keep))


def play(model: Model, action: Action) -> Model:
    history = model.game_history.play(action)
    model = _changed(model, action, history)
    for event in history.steps[-1].events:
        if isinstance(event, Banked):  # a slow press that began in this turn must not act in the next
            model = replace(model, pacing=model.pacing.deaf_until(model.now_ms - OPEN_MS))
        elif isinstance(event, Farkled):
            model = _farkled(model)
    step = history.steps[-1]
    return occasions.played(replace(model, just_now=Happening(step)), step, _turn_to_beat(model, step))


def _turn_to_beat(model: Model, step: Step) -> int:
    """A person's best on record. It is 0 in a first game, where too many turns would beat it, and while not saving."""
    person = with_id(model.people, step.before.seat.player.person) if model.machine.saving else None
    records = (each for each in model.records.players if person and each.person == person.id and each.games)
    best = next((record.tally.best_turn for record in records), 0)
    if not any(isinstance(event, Banked) and 0 < best < event.points for event in step.events):
        return best
    so_far = member_tallies(model.game_history.undo())  # the records were read when this game began
    return max(best, so_far[step.before.up][step.before.seat.thrower].best_turn)


def _farkled(model: Model) -> Model:
    if not model.game.is_over:
        pacing = model.pacing.deaf_until(model.settled_ms + FARKLE_MS)
        return replace(model, pacing=pacing, farkle_seen_ms=model.settled_ms + FARKLE_SEEN_MS)
    result_ms = model.settled_ms + LAST_FARKLE_MS
    return replace(model, pacing=model.pacing.deaf_until(result_ms), farkle_seen_ms=result_ms, settled_ms=result_ms)


def undo(model: Model) -> Model:
    """Takes back one action, and restores the pick or entry that went with it."""
    step = model.game_history.steps[-1]
    model = replace(_changed(model, step.action, model.game_history.undo()), just_now=Happening(step, is_undone=True))
    match step.action:
        case Bank(pick):
            model = replace(model, pick=pick)
        case RealRoll(entry) | RealBank(entry):
            model = replace(model, entry=entry)
        case RealTotal(points):
            model = replace(model, entry=this_turn.entry_for(points))
    return replace(model, pacing=model.pacing.deaf_until(0)).home()


def last_real_roll(model: Model) -> int | None:
    """The step of the real-dice Roll that this turn stands on. A player's options may have changed since."""
    steps = model.game_history.steps
    index = next((i for i in reversed(range(len(steps))) if not isinstance(steps[i].action, SetPlayer)), None)
    return index if index is not None and isinstance(steps[index].action, RealRoll) else None


def undo_real_roll(model: Model, index: int) -> Model:
    steps = model.game_history.steps
    model = undo(replace(model, history=History(model.game_history.start, steps[: index + 1])))
    for step in steps[index + 1 :]:
        model = play(model, step.action)
    return model


def when_it_goes_on(model: Model) -> When:
    """A game belongs to the evening in which it ends. Mending a season's last game does not move it to the next."""
    keeps_season = model.history and model.history.begun and model.game_when.evening == model.when.evening
    return model.when._replace(season=model.game_when.season) if keeps_season else model.when


def with_history(model: Model, history: History) -> Model:
    """Saves the game, and clears the table of anything picked or entered."""
    now_ms, when = model.now_ms, when_it_goes_on(model)
    model = replace(model, history=history, pick=(), entry=(), declined=False, farkle_seen_ms=0, picked_ms=now_ms)
    model = replace(model, pacing=model.pacing.touched(now_ms), settled_ms=max(now_ms, model.lands_ms))
    model = replace(model, skipping=model.skipping and history.game.turn.started, cues=(), just_now=None, stumbles=0)
    evening = model.evening._replace(has_games=True) if history.game.is_over else model.evening
    model = replace(model, game_when=when, evening=evening)
    return model.emit(SaveGame(model.game_number, history, when=when, at_s=model.now_s))


def _changed(model: Model, action: Action, history: History) -> Model:
    """A change of players leaves the pick or entry alone, unless it changes who is up or their dice."""
    movers = {(game.up, game.seat.thrower, game.seat.player.kind, game.is_over) for game in (model.game, history.game)}
    after = with_history(model, history)
    if isinstance(action, SeatAction) and len(movers) == 1:
        return replace(after, pick=model.pick, entry=model.entry, declined=model.declined)
    return after
