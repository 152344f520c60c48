"""Where the game stands, worked out once. The panel, the scoreboard and speech each put it into their own words.

It keeps pace with the telling, and the engine is ahead of that: a throw is decided before it lands.
"""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from device.ui.content import TableDie
from device.ui.model import Model
from device.ui.table import this_turn
from farkle import Banked, Event, Farkled, FinalRound, Finish, Game, History, HotDice, KnockedBack, Turn


class Stage(Enum):
    HAND_OFF = auto()
    OFFER = auto()
    THROWING = auto()
    TURN = auto()
    FARKLE = auto()
    """Until it has been seen. Its dice stay on through the hand-off."""
    WON = auto()


class Phase(Enum):
    ORDINARY = auto()
    FINAL_ROUND = auto()
    LAST_ROUND = auto()
    PLAY_OFF = auto()


class Aim(Enum):
    WIN = auto()
    LEAD = auto()
    """Others are still to play."""
    STAY_AHEAD = auto()
    OPEN = auto()
    EXACTLY = auto()
    AVOID_PENALTY = auto()
    CONFIRM = auto()


class Goal(NamedTuple):
    aim: Aim
    points: int


class PickState(Enum):
    NONE = auto()
    UNFINISHED = auto()
    TOO_MANY = auto()
    ON_TARGET = auto()
    SCORES = auto()
    WINS = auto()
    """Real dice that win outright."""


class Victory(Enum):
    LEADER = auto()
    THERE_FIRST = auto()
    """Level with someone who reached the score later."""
    TIE_GIVEN_UP = auto()
    OUTRIGHT = auto()


@dataclass(frozen=True)
class Status:
    stage: Stage
    history: History
    """Without a throw that is still in the air."""
    dice: tuple[TableDie, ...]
    at_stake: int
    running_total: int
    """Also counts what a part of a combination has scored so far."""
    to_throw: int
    pick: PickState = PickState.NONE
    hot_dice: bool = False
    risk: float | None = None
    farkled: Farkled | None = None
    """The farkle whose dice are on the table."""
    unconfirmed: bool = False
    """With the pick kept, three or more alike would still wait for a 1 or 5."""

    @property
    def game(self) -> Game:
        return self.history.game

    @property
    def seat(self) -> int:
        """Whom the news is about."""
        if self.stage is Stage.FARKLE and self.farkled:
            return self.farkled.seat
        return self.game.up if self.game.winner is None else self.game.winner

    @property
    def phase(self) -> Phase:
        game = self.game
        if not game.in_final_round:
            return Phase.ORDINARY
        return Phase.PLAY_OFF if game.play_off else Phase.LAST_ROUND if game.rules.rounds else Phase.FINAL_ROUND

    @property
    def goal(self) -> Goal | None:
        """What the player who is up most needs to know."""
        game, up = self.game, self.game.up
        if game.is_over:
            return None
        if game.in_final_round and len(game.present) > 1:
            points = game.needs(up)
            is_answered = game.waiting or (game.must_defend and any(map(game.is_playing, game.others)))
            return Goal(Aim.STAY_AHEAD if not points else Aim.LEAD if is_answered else Aim.WIN, points)
        must_open = not game.has_opened(up) and self.at_stake < game.least_bank(up) < game.room(up)
        if this_turn.is_near_exact_finish(game) and not must_open:
            return Goal(Aim.EXACTLY, int(game.room(up)) - self.at_stake)
        if self.unconfirmed:
            return Goal(Aim.CONFIRM, 0)
        if penalty := game.penalty_due(up):
            return Goal(Aim.AVOID_PENALTY, penalty)
        return Goal(Aim.OPEN, game.least_bank(up)) if must_open else None

    @property
    def bank_loses(self) -> bool:
        return self.pick is PickState.SCORES and self.game.bank_loses(self.at_stake)

    @property
    def offer(self) -> Turn | None:
        """To piggyback on."""
        return self.game.piggyback if self.stage is Stage.OFFER else None

    @property
    def victory(self) -> Victory:
        if self.game.winning_throw:
            return Victory.OUTRIGHT
        winner, *others = (self.game.seats[index] for index in self.game.standings)
        level = [other for other in others if other.score == winner.score]
        if not level:
            return Victory.LEADER
        return Victory.TIE_GIVEN_UP if self.game.rules.plays_off and not self.finished_early else Victory.THERE_FIRST

    @property
    def knocked_back(self) -> tuple[KnockedBack, ...]:
        return tuple(event for event in self._last_bank_events if isinstance(event, KnockedBack))

    @property
    def new_leader(self) -> int | None:
        """Who has just renewed the final round, by taking the lead in it."""
        if not any(isinstance(event, FinalRound) for event in self._last_bank_events):
            return None
        return self.game.closer if self.history.steps[-1].before.closer is not None else None

    @property
    def _last_bank_events(self) -> tuple[Event, ...]:
        """What the Bank that has just been made brought about."""
        events = self.history.steps[-1].events if self.history.steps else ()
        return events if events and isinstance(events[0], Banked) else ()

    @property
    def finished_early(self) -> bool:
        return any(isinstance(step.action, Finish) for step in self.history.steps[-1:])


def stage(model: Model) -> Stage:
    game = model.game
    if model.now_ms < model.lands_ms:
        return Stage.THROWING
    if model.now_ms < model.farkle_seen_ms and this_turn.lingering_farkle(model):
        return Stage.FARKLE
    if game.is_over:
        return Stage.WON
    if game.piggyback and not (model.declined or model.entry or game.seat.player.kind.is_computer):
        return Stage.OFFER
    has_begun = game.turn.throw or model.entry or (this_turn.has_real_dice(model) and game.turn.started)
    return Stage.TURN if has_begun else Stage.HAND_OFF


def status(model: Model) -> Status:
    """For a model with a game. A menu over it makes no difference."""
    now, game = stage(model), model.game
    if now is Stage.THROWING:
        return _in_the_air(model.game_history)
    picked = this_turn.picked_turn(model)
    turn = picked or game.turn
    return Status(
        now,
        model.game_history,
        this_turn.dice(model),
        turn.at_stake,
        picked.at_stake if picked else this_turn.running_total(model),
        len(turn.in_play) or game.rules.dice,
        _pick(model, picked),
        hot_dice=not turn.in_play,
        risk=None if game.is_over else this_turn.next_risk(model),
        farkled=None if now is Stage.WON else this_turn.lingering_farkle(model),
        unconfirmed=turn.kept.unconfirmed,
    )


def _pick(model: Model, picked: Turn | None) -> PickState:
    if not (model.pick or model.entry):
        return PickState.NONE
    if this_turn.wins_outright(model):
        return PickState.WINS
    if picked is None:
        return PickState.TOO_MANY if this_turn.overshoots(model) else PickState.UNFINISHED
    return PickState.ON_TARGET if picked.at_stake == model.game.room(model.game.up) else PickState.SCORES


def _in_the_air(history: History) -> Status:
    step = history.steps[-1]
    turn = next((event.turn for event in step.events if isinstance(event, Farkled)), step.after.turn)
    dice = tuple(die if die.state == "banked" else TableDie(0, "tumbling") for die in this_turn.dice_of(turn))
    before = replace(history, steps=history.steps[:-1])
    hot_dice = any(isinstance(event, HotDice) for event in step.events)
    return Status(Stage.THROWING, before, dice, turn.at_stake, turn.at_stake, len(turn.in_play), hot_dice=hot_dice)
