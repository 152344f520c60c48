"""What a screen is, and how it lights the buttons."""

from collections.abc import Callable, Collection, Iterable, Mapping
from enum import StrEnum
from typing import Any, ClassVar, NamedTuple

from device.state.book import Lookup
from device.state.buttons import BANK, BUTTONS, ROLL
from device.state.messages import Request
from device.ui.content import Content, Words
from device.ui.model import Model


class Light(StrEnum):
    OFF = "off"
    BLINK = "blink"
    WINK = "wink"
    """A short flash, which points at a button."""
    ON = "on"


Lights = tuple[Light, ...]
"""One for each button: six dice, Roll and Bank."""


def lit(on: Iterable[int], blink: Iterable[int] = (), wink: Iterable[int] = ()) -> Lights:
    modes = dict.fromkeys(wink, Light.WINK) | dict.fromkeys(on, Light.ON) | dict.fromkeys(blink, Light.BLINK)
    return tuple(modes.get(button, Light.OFF) for button in range(8))


Act = Callable[[Model], Model]


class Item(NamedTuple):
    """What a die button chooses."""

    label: Words
    act: Act
    note: Words = ""
    is_idle: bool = False
    """Its note is a value that has no effect."""
    to_languages: bool = False
    """It is the way to the choice of language."""
    other_notes: Collection[Words] = ()
    """It has room for any of these, so that a change of its value moves no item to another button."""


class Screen:
    """What the buttons do and the panel shows. A handler may raise the game's errors; they show as refusals."""

    name: ClassVar[str]
    repeats: ClassVar[Collection[int]] = ()
    """The buttons that people tap quickly on purpose here. Of any other double tap, the second half is dropped."""
    inviting_lamps: ClassVar[Collection[int]] = BUTTONS
    """The lamps that mean "press me". The others stand for dice, or are being tested."""
    is_read_first: ClassVar[bool] = False
    """It appears unasked, so a press that was meant for the screen before must not answer it or sweep it away."""
    outlasts_the_menus: ClassVar[bool] = False
    """People use it with no press, so it stays when the menus close for want of one."""
    is_private: ClassVar[bool] = False
    """The scoreboard, which anyone on the network can follow, must not tell it."""
    is_of_the_game: ClassVar[bool] = False
    """It is no menu, so the scoreboard speaks it."""
    throws_dice: ClassVar[bool] = False
    """As at the table, a press is dropped while they tumble, and until a farkle has been seen."""
    is_last: ClassVar[bool] = False
    """Whether it stays on the panel after the Pi has halted."""
    is_past_the_lock: ClassVar[bool] = False
    """Whether the child lock had to be opened to reach it."""
    reviews: ClassVar[bool] = False
    """Whether it waits for the thinker's review of the game."""
    holds_ms: ClassVar[tuple[int, ...]] = ()
    """How long a die button must be down for each stage of `hold`."""
    holds_typing: ClassVar[bool] = False
    """Whether closing it would lose what someone has entered, so that a phone's change must not."""
    keeps_the_menus_open: ClassVar[bool] = False
    """Whether it holds work that people leave for a while, and then come back to."""
    invites_phones: ClassVar[bool] = False

    def asks(self) -> Request | None:
        """The phone's request that it puts to the table."""
        return None

    def lookup(self) -> Lookup | None:
        """What it needs from the book of games."""
        return None

    def found(self, model: Model) -> Any:
        return model.found.result if model.found and model.found.lookup == self.lookup() else None

    def is_gone(self, model: Model) -> bool:
        """Whether whoever it is about is no longer there, so that it closes."""
        return False

    def named(self, model: Model) -> str:
        """As `farkle script` prints it."""
        return self.name

    def press(self, model: Model, button: int) -> Model:
        if button < ROLL:
            return self.die(model, button)
        return self.roll(model) if button == ROLL else self.bank(model)

    def by_button(self, model: Model) -> Mapping[int, Item]:
        """What each die button chooses now, on a screen that has a choice."""
        return {}

    def pages(self, model: Model) -> int:
        return 1

    def die(self, model: Model, index: int) -> Model:
        item = self.by_button(model).get(index)
        return item.act(model) if item else model

    def hold(self, model: Model, index: int, stage: int) -> Model:
        return model

    def roll(self, model: Model) -> Model:
        return model

    def bank(self, model: Model) -> Model:
        return model.close()

    def deadline_ms(self, model: Model) -> int | None:
        """When `expire` is due."""
        return None

    def expire(self, model: Model) -> Model:
        return model.close()

    def lights(self, model: Model) -> Lights:
        return lit([BANK])

    def content(self, model: Model) -> Content:
        raise NotImplementedError
