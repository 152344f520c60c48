"""A turn that the player scores in the head. Die buttons add up its total, and a held one takes back, as for dice."""

from device.state.buttons import BANK, BUTTONS, DIE_BUTTONS, ONE, ROLL
from device.ui.actions import moves
from device.ui.content import Content, Keypad, Words
from device.ui.model import Model
from device.ui.screen import Lights, lit
from device.ui.screens.hand_off import header
from device.ui.screens.menu import ask
from device.ui.screens.real_dice import FARKLE, RealHandOff, RealTurn
from device.ui.screens.turn import seat_header
from device.ui.screens.undo import undo_hint
from device.ui.table import status_words, this_turn
from device.ui.table.status import PickState, Stage, Status, status
from device.ui.table.this_turn import ADDENDS
from farkle import RealTotal
from farkle.dice import Faces
from farkle.words import _

_ROLL_FOR_A_FARKLE = _("Roll=farkle"), _("Roll=0")


class TotalHandOff(RealHandOff):
    hint = _ROLL_FOR_A_FARKLE

    def die(self, model: Model, index: int) -> Model:
        return _add(model, index)

    def roll(self, model: Model) -> Model:
        return _confirm_farkle(model)

    def lights(self, model: Model) -> Lights:
        return lit([*DIE_BUTTONS, ROLL])

    def content(self, model: Model) -> Content:
        now, seat = status(model), model.game.seat
        if now.stage is Stage.FARKLE:
            return super().content(model)
        title = _("{name} {score}", name=seat.player.name, score=seat.score), seat.player.name
        detail = status_words.news(now) if now.knocked_back else status_words.goal(now) or self.leader(now)
        return Keypad(header(now), title, detail, ADDENDS, (self.hint, undo_hint(model) or self.spare_hint))


class TotalTurn(RealTurn):
    inviting_lamps = BUTTONS
    hand_off = TotalHandOff()
    again = _("Enter it again")

    def die(self, model: Model, index: int) -> Model:
        return _add(model, index)

    def worth(self, number: int) -> int:
        return ADDENDS[number - 1]

    def without(self, entry: Faces, number: int) -> Faces | None:
        """Any button's points can come off, however the total was made up."""
        left = sum(map(self.worth, entry)) - self.worth(number)
        return this_turn.entry_for(left) if left >= 0 else None

    def roll(self, model: Model) -> Model:
        return _confirm_farkle(model)

    def bank(self, model: Model) -> Model:
        return moves.play(model, RealTotal(this_turn.total(model)))

    def lights(self, model: Model) -> Lights:
        return (*lit([*DIE_BUTTONS, ROLL])[:BANK], super().lights(model)[BANK])

    def entered(self, model: Model) -> Content:
        hints = _("Hold=remove"), (_("Bank=done"), _("Bank"))
        top = seat_header(model.game, model.game.up)
        return Keypad(top, f"+{this_turn.total(model)}", _verdict(status(model)), ADDENDS, hints)


def _add(model: Model, index: int) -> Model:
    return moves.with_entry(model, (*model.entry, index + 1))


def _confirm_farkle(model: Model) -> Model:
    return ask(model, _("Nothing scored?"), model.game.seat.player.name, {ONE: FARKLE})


def _verdict(now: Status) -> Words:
    if now.pick is PickState.TOO_MANY:
        return _("Too many")
    if now.pick is PickState.ON_TARGET:
        return _("Bank to win")
    if now.bank_loses:
        return _("Bank loses")
    return _("Makes {score}", score=now.game.seat.score + now.at_stake) if now.pick is PickState.SCORES else ""
