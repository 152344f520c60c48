"""Ending the game, and powering off."""

from collections.abc import Sequence
from dataclasses import replace

from device.state.messages import PowerOff
from device.ui.actions import book, games, moves
from device.ui.content import Content, Header, Note, Words
from device.ui.model import Model
from device.ui.screen import Item, Lights, Screen, lit
from device.ui.screens.menu import Menu, confirms
from device.ui.table import this_turn
from farkle import Finish
from farkle.words import _


class End(Menu):
    name = "end"

    def title(self, model: Model) -> str:
        return _("End")

    def items(self, model: Model) -> Sequence[Item]:
        detail = _("NOT SAVING") if not model.machine.saving else _("The game is saved") if model.playing else ""
        power_off = Item(_("Power off"), confirms(_("Power off?"), detail, _("Yes, power off"), _off))
        if not model.playing:
            return [power_off]
        end = confirms(_("End the game?"), _("It will not count"), _("Yes, end it"), games.put_away)
        # Translators: Beside "End the game". Nobody wins it, and it goes in no table.
        uncounted = Item(_("End the game"), end, _("does not count"))
        return [uncounted, _finish_now(model), power_off] if model.game_history.begun else [uncounted, power_off]


def _finish_now(model: Model) -> Item:
    first, *others = (model.game.seats[index] for index in model.game.standings)
    is_tied = any(other.score == first.score for other in others)
    wins = _("{name} wins the tie", name=first.name) if is_tied else _("{name} wins", name=first.name)
    detail = wins, _("1st: {name}", name=first.name)
    answer: Words = _("Yes, finish")
    if points := this_turn.at_stake(model):
        answer = _("Yes, and lose the {points} at stake", points=points)
        if model.settings.large_print:  # its one spare line is needed for the winner
            # Translators: the points at stake are lost. About 16 letters.
            answer = _("Yes, lose {points}", points=points)
    # Translators: Beside "Finish now". The leader wins, and the game goes in the tables.
    return Item(_("Finish now"), confirms(_("Finish now?"), detail, answer, _finish), _("counts"))


def _finish(model: Model) -> Model:
    return replace(moves.play(model, Finish()), lands_ms=0).home()


def _off(model: Model) -> Model:
    return book.new_evening(model).home().open(Goodbye()).emit(PowerOff())


class Goodbye(Screen):
    """The last frame. It stays on the panel after the Pi has halted."""

    name = "goodbye"
    is_last = outlasts_the_menus = True

    def bank(self, model: Model) -> Model:
        return model

    def lights(self, model: Model) -> Lights:
        return lit([])

    def content(self, model: Model) -> Content:
        detail = _("Wait 30 seconds, then unplug. Plug in again to start"), _("Unplug in 30 s. Replug to start")
        return Note(Header(_("Powering off")), detail=detail)
