"""A turn with real dice, where a die button enters a face."""

from dataclasses import replace
from functools import partial
from typing import ClassVar

from device.state.buttons import DIE_BUTTONS, ONE, SIX, TWO
from device.ui.actions import moves
from device.ui.content import Banner, Content, Header, Words
from device.ui.explain import refused
from device.ui.model import Model
from device.ui.screen import Item, Lights, lit
from device.ui.screens.hand_off import HandOff
from device.ui.screens.menu import ask
from device.ui.screens.standings import HeldGlance
from device.ui.screens.turn import TurnScreen
from device.ui.table import status_words, this_turn
from device.ui.table.coach import Coaching
from device.ui.table.status import Status
from farkle import NO_SCORE, RealBank, RealFarkle, RealRoll, Refusal, TooManyDice, is_farkle
from farkle.dice import Faces
from farkle.words import _

SLOW_PRESS_MS = 700
"""From here on, the panel shows what holding will do."""
REMOVE_MS, CLEAR_MS = 1600, 3000
_PROGRESS_STEP_MS = 100


class RealHandOff(HandOff):
    repeats = DIE_BUTTONS
    hint = (_("Enter dice"), _("1-6=dice"))
    spare_hint = (_("Hold=scores"), "")

    def die(self, model: Model, index: int) -> Model:
        return _enter(model, index + 1)

    def leader(self, now: Status) -> tuple[str, ...]:
        return status_words.leader(now)

    def roll(self, model: Model) -> Model:
        return _ask_what_happened(model)

    def lights(self, model: Model) -> Lights:
        return lit([])


class RealTurn(TurnScreen):
    repeats = DIE_BUTTONS
    holds_ms = (REMOVE_MS, CLEAR_MS)
    hand_off: ClassVar[HandOff] = RealHandOff()
    again: ClassVar[Words] = (_("Enter the dice again"), _("Enter them again"))

    def die(self, model: Model, index: int) -> Model:
        return _enter(model, index + 1)

    def hold(self, model: Model, index: int, stage: int) -> Model:
        model, face = replace(model, declined=True), index + 1
        if stage and _is_first_press(model):
            return replace(model, entry=()).open(
                HeldGlance(until_ms=model.now_ms + HeldGlance.FOR_MS, under=self.hand_off)
            )
        if stage:
            return moves.with_entry(model, ()).tell(_("Entry cleared"), self.again)
        kept = self._without_held(model, face)
        if kept is None:
            return model
        more = _("Hold on to clear all"), _("Hold on to clear")
        return moves.with_entry(model, kept).tell(_("Removed a {face}", face=self.worth(face)), more if kept else "")

    def worth(self, number: int) -> int:
        """What the button with this number enters."""
        return number

    def without(self, entry: Faces, number: int) -> Faces | None:
        """The entry less its last die of this face. None if it has no such die."""
        places = [at for at, face in enumerate(entry) if face == number]
        return entry[: places[-1]] + entry[places[-1] + 1 :] if places else None

    def _without_held(self, model: Model, number: int) -> Faces | None:
        """The press that began the hold has entered its number, unless it was refused."""
        return self.without(model.entry if model.pacing.tap and model.pacing.tap.refused else model.entry[:-1], number)

    def roll(self, model: Model) -> Model:
        return _go_on(RealRoll, model)

    def bank(self, model: Model) -> Model:
        return _go_on(RealBank, model)

    def deadline_ms(self, model: Model) -> int | None:
        if not model.pacing.is_holding:
            return None
        return model.now_ms + _PROGRESS_STEP_MS - model.pacing.held_ms(model.now_ms) % _PROGRESS_STEP_MS

    def prompt(self, model: Model) -> tuple[Words, Words]:
        # Translators: follows "Throw 2", on a line of its own. About 10 letters.
        return self.next_throw(len(model.game.turn.in_play)), _("and enter")

    def unfinished(self, model: Model) -> Words:
        """Any entry can go on to be a whole throw, whose best pick is then offered."""
        # Translators: beside the points at stake, in about 10 letters. The second says that the whole throw is entered.
        return _("Enter more") if len(model.entry) < len(model.game.turn.in_play) else _("All entered")

    def next_throw(self, dice: int) -> Words:
        # Translators: how many real dice to throw. About 10 letters.
        return _("Throw {dice}", dice=dice)

    def reminder(self, model: Model, coaching: Coaching) -> Words:
        return _("Hold=remove") if model.entry and not coaching.remark else super().reminder(model, coaching)

    def content(self, model: Model) -> Content:
        held_ms, tap, seat = model.pacing.held_ms(model.now_ms), model.pacing.tap, model.game.seat
        if held_ms < SLOW_PRESS_MS or tap is None or tap.button not in DIE_BUTTONS:
            return self.entered(model)
        face = tap.button + 1
        removes = not tap.holds_done and self._without_held(model, face) is not None
        progress = held_ms / (REMOVE_MS if removes else CLEAR_MS)
        header = Header(seat.player.name, str(seat.score), progress, urgent=True, is_vital=True)
        detail = _("to remove a {face}", face=self.worth(face)) if removes else _("to clear them all")
        detail = _("for the scores") if _is_first_press(model) else detail
        return Banner(header, _("Keep holding"), detail, this_turn.dice(model))

    def entered(self, model: Model) -> Content:
        return super().content(model)


def _is_first_press(model: Model) -> bool:
    """Whether the button that is held began the turn, so that there is nothing for it to take back."""
    has_removed_one = model.notice is not None
    return len(model.entry) == 1 and not (model.game.turn.started or has_removed_one)


def _enter(model: Model, face: int) -> Model:
    left = len(model.game.turn.in_play)
    if len(model.entry) == left:
        raise TooManyDice(left)
    return moves.with_entry(model, (*model.entry, face))


def _go_on(action: type[RealRoll | RealBank], model: Model) -> Model:
    """Someone who cannot score a throw may enter all of it, and is then offered its best pick."""
    entry, game = model.entry, model.game
    if not entry:
        return _ask_what_happened(model)
    if len(entry) < len(game.turn.in_play) or this_turn.picked_turn(model) or this_turn.wins_outright(model):
        return moves.play(model, action(entry))
    allowed = game.picks_from(entry)
    if not allowed:
        # Translators: the second is for a throw in which every pick would pass a target that must be hit exactly.
        heading = _("Nothing scores") if is_farkle(entry, game.rules, game.turn.kept.alike) else _("Too many points")
        return ask(model, heading, _spaced(entry), {ONE: FARKLE})
    keep, points = allowed[0]
    if action is RealBank and points != _room(model):  # a smaller pick may need no confirming
        keep, points = next((pick for pick in allowed if not game.kept_after(pick.faces).unconfirmed), allowed[0])
    if action is RealRoll and (outlook := this_turn.outlook(model)):  # the coach may keep fewer, to roll more
        advised = outlook.best_move(entry, game.turn.at_stake, game.turn.kept)
        keep, points = next((pick for pick in allowed if advised and pick.faces == advised.keep), allowed[0])
    detail: Words = _("For {points}", points=points)
    if action is RealBank and game.bank_loses(game.turn.at_stake + points):
        detail = _("{points}: Bank loses", points=points), _("Bank loses")
    label = _("Yes, and bank") if action is RealBank else _("Yes, and roll on")
    return ask(model, _("Keep {dice}?", dice=_spaced(keep)), detail, {ONE: Item(label, partial(_keep, action(keep)))})


def _room(model: Model) -> float:
    return model.game.room(model.game.up) - model.game.turn.at_stake


def _keep(action: RealRoll | RealBank, model: Model) -> Model:
    """If the rules refuse, the entry is still cut down to what scores."""
    model = replace(model, entry=action.faces)
    try:
        return moves.play(model, action)
    except Refusal as refusal:
        return refused(model, refusal)


def _spaced(faces: Faces) -> str:
    return " ".join(map(str, faces))


FARKLE = Item(_("Farkle"), lambda model: moves.play(model, RealFarkle()))


def _ask_what_happened(model: Model) -> Model:
    game, answers = model.game, {ONE: FARKLE}
    if 0 < game.rules.no_score_bonus <= _room(model) and not game.turn.banked:
        bonus = _("Bonus {points}", points=game.rules.no_score)
        action = RealBank if game.rules.no_score == _room(model) else RealRoll  # a win cannot be thrown on from
        answers[ONE] = Item(bonus, lambda model: moves.play(model, action(NO_SCORE)))
        # A question has room for two answers. Entering the whole throw always leads to this one.
        if game.rules.exact_finish and moves.last_real_roll(model) is None:
            answers[TWO] = Item(_("Too many points"), FARKLE.act)
    if (index := moves.last_real_roll(model)) is not None:
        answers[SIX] = Item(_("Did not throw"), partial(_bank_instead, index))
    # Translators: the first is for when every pick may have passed a target that must be hit exactly.
    heading = _("Nothing fits?") if this_turn.is_near_exact_finish(game) else _("Nothing scored?")
    return ask(model, heading, game.seat.player.name, answers)


def _bank_instead(roll_index: int, model: Model) -> Model:
    """The Roll stays undone even if the Bank is refused: the player did not throw."""
    model = moves.undo_real_roll(model, roll_index)
    return _keep(RealBank(model.entry), model)
