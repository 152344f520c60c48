"""A turn with the console's dice: the throw, and picking from it."""

from collections.abc import Collection
from contextlib import suppress
from typing import ClassVar

from device.state.buttons import BANK, DIE_BUTTONS, ROLL
from device.ui.actions import moves
from device.ui.content import Banner, Content, Header, Play, TableDie, Words
from device.ui.model import Model
from device.ui.screen import Lights, Screen, lit
from device.ui.show import occasions
from device.ui.table import coach, status_words, this_turn
from device.ui.table.status import PickState, Status, status
from farkle import Bank, DieIsBanked, Game, Refusal
from farkle.dice import FACES
from farkle.engine import check_bank, check_roll
from farkle.words import _, pgettext

TUMBLE_MS = 80


def seat_header(game: Game, index: int) -> Header:
    seat, rules = game.seats[index], game.rules
    return Header(
        seat.player.name, str(seat.score), game.round / rules.rounds if rules.rounds else seat.score / rules.target
    )


class TurnScreen(Screen):
    """What turns with console dice, real dice and computer players have in common."""

    name = "turn"
    inviting_lamps: ClassVar[Collection[int]] = (ROLL, BANK)

    def prompt(self, model: Model) -> tuple[Words, Words]:
        """Two short lines for while nothing is picked."""
        # Translators: these stand beside the points at stake, and have about 10 letters.
        return _("Pick all") if this_turn.needs_every_die(model) else _("Pick dice"), ""

    def unfinished(self, model: Model) -> Words:
        """For a pick that does not score as it stands."""
        return _("Pick more") if this_turn.is_on_its_way(model) else _("No score")

    def next_throw(self, dice: int) -> Words:
        # Translators: how many dice the next throw would have. About 10 letters.
        return _("Roll {dice}", dice=dice)

    def reminder(self, model: Model, coaching: coach.Coaching) -> Words:
        """The aside, while there is nothing more pressing."""
        now, last = model.game.round, model.game.rules.rounds
        return (_("Round {round}/{rounds}", round=now, rounds=last), f"{now}/{last}") if last else ""

    def coaching(self, model: Model, now: Status) -> coach.Coaching:
        return coach.coaching(model, now)

    def lights(self, model: Model) -> Lights:
        dice, turn, game = this_turn.dice(model), this_turn.picked_turn(model), model.game
        on = [position for position, die in enumerate(dice) if die.state == "banked"]
        if this_turn.wins_outright(model):
            on += [ROLL, BANK]
        elif turn and not game.seat.player.kind.is_computer:
            with suppress(Refusal):
                check_roll(game, turn)
                on.append(ROLL)
            with suppress(Refusal):
                check_bank(game, turn)
                if not game.bank_loses(turn.at_stake):
                    on.append(BANK)
        picked = (position for position, die in enumerate(dice) if die.state == "picked")
        return lit(on, picked, wink=self.coaching(model, status(model)).pointers if coach.is_lost(model) else ())

    def content(self, model: Model) -> Content:
        now, game = status(model), model.game
        lines, coaching = self._lines(model, now), self.coaching(model, now)
        shows_risk = now.pick in (PickState.SCORES, PickState.ON_TARGET, PickState.WINS) and not now.hot_dice
        gist = coaching.worth or lines[shows_risk]
        if now.bank_loses and not game.seat.player.kind.is_computer:
            # Translators: in a last turn, banking now cannot win. It stands beside the points: at most 11 letters.
            gist = _("Bank loses")
            lines = gist, lines[1]
        header, goal = seat_header(game, game.up), status_words.goal_in_turn(now)
        aside = goal or self.reminder(model, coaching)
        choice = coach.choice(model, now)
        if goal and (choice or coaching.remark) and not game.seat.player.kind.is_computer:  # they need the whole line
            named = _("{first}: {second}", first=game.seat.player.name, second=goal)
            header, aside = header._replace(title=(named, goal), corner="", is_vital=True), ""
        dice = [die._replace(pointed=position in coaching.pointers) for position, die in enumerate(now.dice)]
        if choice:
            return Banner(header, *choice, dice)
        warns = bool(goal) or now.bank_loses or now.pick in (PickState.TOO_MANY, PickState.ON_TARGET, PickState.WINS)
        return Play(header, now.running_total, dice, lines, gist, aside, coaching.remark, warns)

    def _lines(self, model: Model, now: Status) -> tuple[Words, Words]:
        match now.pick:
            case PickState.NONE:
                return self.prompt(model)
            case PickState.UNFINISHED:
                return self.unfinished(model), ""
            case PickState.TOO_MANY:
                # Translators: the pick would pass a target that must be hit exactly. About 10 letters.
                return _("Too many"), ""
            case PickState.WINS:
                # Translators: the real dice that are entered win the game at once. About 10 letters.
                return _("That wins"), (_("Bank to win"), _("Bank!"))
            case PickState.ON_TARGET:
                return _("On target"), (_("Bank to win"), _("Bank!"))
        coming = (_("Hot dice"), pgettext("short", "Hot dice")) if now.hot_dice else self.next_throw(now.to_throw)
        # Translators: the chance that the next throw is a farkle, as in "44% risk". About 10 letters.
        return coming, _("{percent} risk", percent=this_turn.percent(now.risk or 0))


class ConsoleTurn(TurnScreen):
    repeats = DIE_BUTTONS

    def die(self, model: Model, index: int) -> Model:
        if index in model.game.turn.banked:
            raise DieIsBanked(index)
        if index >= model.game.rules.dice:
            return model.refuse(_("No die there"), (_("This game has five"), _("Five dice")))
        others = tuple(position for position in model.pick if position != index)
        return moves.with_pick(model, others if index in model.pick else (*others, index))

    def roll(self, model: Model) -> Model:
        return moves.throw(model)

    def bank(self, model: Model) -> Model:
        return moves.play(model, Bank(model.pick))


class Throwing(Screen):
    """The dice tumble, and land one by one. The faces are already decided, and saved."""

    name = "throwing"
    inviting_lamps = (ROLL, BANK)

    def lights(self, model: Model) -> Lights:
        return lit(position for position, die in enumerate(status(model).dice) if die.state == "banked")

    def content(self, model: Model) -> Content:
        now, frame = status(model), (model.lands_ms - model.now_ms - 1) // TUMBLE_MS
        header = seat_header(now.game, now.game.up)
        dice = list(this_turn.dice(model))
        for position, landing_ms in occasions.landing_ms(model).items():
            if model.now_ms < landing_ms:
                dice[position] = _tumbling(position, frame, len(model.game_history.steps))
        if now.hot_dice:
            return Banner(header, _("HOT DICE!"), _("{points} at stake", points=now.at_stake), dice)
        return Play(header, now.at_stake, dice)


def _tumbling(position: int, frames_left: int, throw_number: int) -> TableDie:
    """Neighbours run through the faces in opposite directions, and bounce out of step."""
    direction = -1 if position % 2 else 1
    face = FACES[(throw_number + position * position + frames_left * direction) % len(FACES)]
    return TableDie(face, "in play", lift=min(frames_left, (0, 3, 4)[(frames_left + position) % 3]))
