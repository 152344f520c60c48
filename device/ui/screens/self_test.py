"""Walks through every part, and names the header pin of any that does not work."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from device.state.buttons import BANK, ROLL, Wiring
from device.ui.content import Content, Header, Row, Trial
from device.ui.model import Model
from device.ui.screen import Lights, Screen, lit
from device.ui.screens.menu import Reading
from device.ui.show.moments import TEST_TUNE
from farkle.words import _, pgettext

STEP_MS = 5000
REPORT_MS = 30_000
_SHIFT, _FLIP = 0, 1
"""The die buttons that move the picture."""
_ANSWERS = _("Roll=YES  Bank=NO")


class Part(Enum):
    BUTTON = auto()
    LIGHT = auto()
    BUZZER = auto()
    EDGES = auto()


class Check(NamedTuple):
    part: Part
    button: int | None = None
    pin: int | None = None

    @property
    def label(self) -> str:
        if self.button is None:
            return _("Buzzer") if self.part is Part.BUZZER else _("Panel edges")
        name = _button_name(self.button)
        return _("Button {button}", button=name) if self.part is Part.BUTTON else _("Light {button}", button=name)

    @property
    def question(self) -> str:
        if self.button is None:
            # Translators: the second asks whether a frame shows along every edge of the panel.
            return _("Hear a tune?") if self.part is Part.BUZZER else _("All 4 edges?")
        name = _button_name(self.button)
        return _("Press {button}", button=name) if self.part is Part.BUTTON else _("Is {button} lit?", button=name)

    @property
    def remedy(self) -> str:
        # Translators: a pin of the Pi's header, and the button that moves the picture sideways.
        return _("pin {pin}", pin=self.pin) if self.pin else _("1=shift")


_EDGES = Check(Part.EDGES)


class Failure(NamedTuple):
    check: Check
    answered: bool
    """With NO. Otherwise the step ran out of time."""


def _button_name(button: int) -> str:
    return {ROLL: pgettext("button", "Roll"), BANK: pgettext("button", "Bank")}.get(button, str(button + 1))


def _checks(wiring: Wiring) -> list[Check]:
    return [
        *(Check(Part.BUTTON, button, pin) for button, pin in enumerate(wiring.buttons)),
        *(Check(Part.LIGHT, button, pin) for button, pin in enumerate(wiring.leds) if pin),
        *([Check(Part.BUZZER, pin=wiring.buzzer)] if wiring.buzzer else []),
        _EDGES,
    ]


def start_self_test(model: Model) -> Model:
    return model.open(SelfTest(model.now_ms + STEP_MS))


@dataclass(frozen=True)
class SelfTest(Screen):
    """Every single press is an answer, so the way out is the chord that opens the menu."""

    name = "self-test"
    inviting_lamps = ()
    outlasts_the_menus = True
    until_ms: int
    step: int = 0
    failures: tuple[Failure, ...] = ()

    def press(self, model: Model, button: int) -> Model:
        check = self._check(model)
        if check.part is not Part.BUTTON:  # any other button is a yes, in case Roll is the one that is broken
            return self._next(model, Failure(check, answered=True) if button == BANK else None)
        if button == check.button:
            return self._next(model, None)
        return model.tell(_("That was {button}", button=_button_name(button)), _("Are wires swapped?"), for_ms=1200)

    def deadline_ms(self, model: Model) -> int:
        return self.until_ms

    def expire(self, model: Model) -> Model:
        return self._next(model, Failure(self._check(model), answered=False))

    def lights(self, model: Model) -> Lights:
        button = self._check(model).button
        return lit([] if button is None else [button])

    def content(self, model: Model) -> Content:
        check = self._check(model)
        if check.part is Part.EDGES:
            return Trial(None, check.question, (_ANSWERS, (_("NO lets you shift it"), _("NO=shift it"))))
        header = Header(_("Self-test"), f"{self.step + 1}/{len(_checks(model.wiring))}")
        where = _("{part}, pin {pin}", part=check.label, pin=check.pin), check.remedy
        return Trial(header, check.question, (where, "" if check.part is Part.BUTTON else _ANSWERS))

    def _check(self, model: Model) -> Check:
        return _checks(model.wiring)[self.step]

    def _next(self, model: Model, failure: Failure | None) -> Model:
        checks, step = _checks(model.wiring), self.step + 1
        failures = (*self.failures, failure) if failure else self.failures
        nobody_there = len(failures) == step == len(model.wiring.buttons)
        if step == len(checks) or nobody_there:
            return model.swap(Report(failures, model.now_ms + REPORT_MS))
        if checks[step].part is Part.BUZZER:
            model = model.cue(TEST_TUNE)
        return model.swap(SelfTest(model.now_ms + STEP_MS, step, failures))


class EdgesAgain(SelfTest):
    """The last step after a NO, now with a button that moves the picture by the two pixels that an SH1106 differs."""

    def press(self, model: Model, button: int) -> Model:
        return _shift(model, self.failures) if button == _SHIFT else super().press(model, button)

    def lights(self, model: Model) -> Lights:
        return lit([_SHIFT, ROLL, BANK])

    def content(self, model: Model) -> Content:
        return Trial(None, _EDGES.question, (_ANSWERS, _("1=shift it again")))


def _shift(model: Model, failures: tuple[Failure, ...]) -> Model:
    step = _checks(model.wiring).index(_EDGES)
    return model.choose("shifted", not model.machine.panel_shifted).swap(
        EdgesAgain(model.now_ms + REPORT_MS, step, failures)
    )


@dataclass(frozen=True)
class Report(Reading):
    name = "self-test report"
    repeats = ()
    outlasts_the_menus = True
    failures: tuple[Failure, ...]
    until_ms: int

    def title(self, model: Model) -> str:
        if any(failure.answered for failure in self.failures):
            # Translators: heads a list of parts that did not work.
            return _("Check these")
        return _("No answer") if self.failures else _("Self-test")

    def rows(self, model: Model) -> Sequence[Row]:
        rows = [(failure.check.label, failure.check.remedy) for failure in self.failures]
        # Translators: the die button that turns the picture upside down.
        return [*(rows or [(_("Everything works"), "")]), (_("2=flip the panel"), "")]

    def die(self, model: Model, index: int) -> Model:
        if index == _FLIP:
            return model.choose("flipped", not model.settings.flipped)
        others = tuple(failure for failure in self.failures if failure.check != _EDGES)
        return _shift(model, others) if index == _SHIFT and self._offers_shift else model

    def lights(self, model: Model) -> Lights:
        return lit([_SHIFT, _FLIP, ROLL, BANK] if self._offers_shift else [_FLIP, ROLL, BANK])

    def deadline_ms(self, model: Model) -> int:
        """Pages turn by themselves, since the buttons may be what is broken."""
        return self.until_ms - REPORT_MS * (self.pages(model) - 1 - self.page) // self.pages(model)

    def expire(self, model: Model) -> Model:
        return self.roll(model)

    def roll(self, model: Model) -> Model:
        """After the last page it leaves, in case Bank is the button that is broken."""
        return super().roll(model) if self.page + 1 < self.pages(model) else model.close()

    @property
    def _offers_shift(self) -> bool:
        return any(failure.check == _EDGES for failure in self.failures)
