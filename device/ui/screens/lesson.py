"""How to play, on the ordinary turn screens. They act on a model of the lesson's own, whose effects are dropped."""

from dataclasses import dataclass, replace

from device.state.buttons import BANK, DIE_BUTTONS, ROLL
from device.state.messages import Landed
from device.ui.actions import moves, rules
from device.ui.content import BACK, Banner, Content, Header, Note, Play
from device.ui.explain import refused
from device.ui.model import Model
from device.ui.screen import Light, Lights, Screen, lit
from device.ui.screens.hand_off import farkle_banner
from device.ui.screens.turn import ConsoleTurn, Throwing
from device.ui.show import moments
from device.ui.table import coach
from device.ui.table.lesson import Card, Step, Throw, lesson, wanted
from device.ui.table.status import status
from farkle import Game, History, Refusal, dice_to_throw
from farkle.words import _

_LEAVE = _("Roll+Bank=exit"), _("Both=exit")


def begin_lesson(model: Model) -> Model:
    return model.open(Lesson(lesson(rules.in_force(model)), replace(model, screens=(), answer=None, lands_ms=0)))


@dataclass(frozen=True, eq=False)
class Lesson(Screen):
    name = "lesson"
    is_of_the_game = throws_dice = outlasts_the_menus = True
    repeats = DIE_BUTTONS

    steps: tuple[Step, ...]
    table: Model
    at: int = 0

    @property
    def step(self) -> Step:
        return self.steps[self.at]

    @property
    def _cards(self) -> list[int]:
        return [at for at, each in enumerate(self.steps) if isinstance(each, Card)]

    def press(self, model: Model, button: int) -> Model:
        step, table = self.step, self._table(model)
        if not isinstance(step, Throw) or step.then is None:
            return self._go_back(model) if button == BANK else self._go_on(model, table) if button == ROLL else model
        try:
            after = ConsoleTurn().press(table, button)
        except Refusal as refusal:
            return self._with(model, refused(table, refusal))
        if button in DIE_BUTTONS:
            return self._with(model, after)
        if set(table.pick) != set(wanted(table.game)):
            return model.refuse(_("More dice score"), _("Pick these too"), tuple({*wanted(table.game)} - {*table.pick}))
        if button != step.then:
            return model.refuse(_("Not this time"), step.advice, (step.then,))
        return self._go_on(model, after)

    def deadline_ms(self, model: Model) -> int | None:
        """For each frame of a throw."""
        left_ms = self.table.lands_ms - model.now_ms
        return model.now_ms + (left_ms - 1) % moments.FRAME_MS + 1 if left_ms > 0 else None

    def lights(self, model: Model) -> Lights:
        step, table = self.step, self._table(model)
        if table.now_ms < table.lands_ms:
            return Throwing().lights(table)
        if not isinstance(step, Throw) or step.then is None:
            return lit([ROLL, BANK])
        to_pick = [position for position in wanted(table.game) if position not in table.pick]
        is_ready = set(table.pick) == set(wanted(table.game))
        dice = (Light.WINK if at in to_pick else light for at, light in enumerate(ConsoleTurn().lights(table)[:ROLL]))
        return *dice, *lit([step.then] if is_ready else [])[ROLL:]

    def content(self, model: Model) -> Content:
        if isinstance(step := self.step, Throw):
            turn = self._turn(step, self._table(model))
            assert isinstance(turn, Play | Banner)
            return turn._replace(header=turn.header._replace(title=_LEAVE))  # the way out stands for a player's name
        assert isinstance(step, Card)
        header = Header(step.title, f"{self._cards.index(self.at) + 1}/{len(self._cards)}")
        return Note(header, detail=step.detail, hints=(_("Roll=next"), BACK))

    def _turn(self, step: Throw, table: Model) -> Content:
        if table.now_ms < table.lands_ms:
            return Throwing().content(table)
        if farkled := (now := status(table)).farkled:
            return farkle_banner(now, farkled, step.detail)
        turn, pointers = ConsoleTurn().content(table), wanted(table.game)
        assert isinstance(turn, Play)
        dice = [die._replace(pointed=position in pointers) for position, die in enumerate(turn.dice)]
        if not table.pick:
            return Banner(turn.header, step.title, step.detail, dice)
        if put_back := coach.put_back(table, pointers):
            return turn._replace(dice=dice, remark=put_back)
        is_ready = len(table.pick) == len(pointers)
        return turn._replace(dice=dice, remark=step.advice if is_ready else _("Pick the marked"))

    def _table(self, model: Model) -> Model:
        """It never seems to hesitate, because the lesson has words of its own."""
        return replace(self.table, now_ms=model.now_ms, picked_ms=model.now_ms, settings=model.settings, notice=None)

    def _go_back(self, model: Model) -> Model:
        earlier = [at for at in self._cards if at < self.at]
        return model.swap(replace(self, at=earlier[-1])) if earlier else model.close()

    def _go_on(self, model: Model, table: Model) -> Model:
        if (at := self.at + 1) == len(self.steps):
            return replace(model, cues=()).home()
        if isinstance(step := self.steps[at], Game):
            return replace(self, at=at)._go_on(model, moves.with_history(table, History(step)))
        if isinstance(step, Throw):
            table = moves.land(table, Landed(step.faces[: dice_to_throw(table.game, table.pick)], table.pick))
            model = replace(model, pacing=model.pacing.deaf_until(table.pacing.deaf_until_ms))
        return replace(self, at=at)._with(model, table)

    def _with(self, model: Model, table: Model) -> Model:
        """Of all that the table has done, only its sounds and its refusals are passed on."""
        model = replace(model, cues=table.cues, notice=table.notice, picked_ms=model.now_ms)
        return model.swap(replace(self, table=replace(table, effects=())))
